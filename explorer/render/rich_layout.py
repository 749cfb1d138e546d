"""Where each word and formula of a text stands. Lengths in constants are in text sizes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QRectF

from explorer.lessons.markdown import Block, BlockKind, Blocks, Span
from explorer.plotspec.marks import ColourRole
from explorer.render.formula import SIZE, formula_box
from explorer.render.latex_errors import why_not_typeset
from explorer.render.text import LEADING, cap_height, width_of, wrapped

CODE_PADDING, QUOTE_PADDING = 0.25, 0.5
_INLINE, _DISPLAY = 1.13, 1.25
"""The size of formulas. Inline, their small letters are as tall as the text's."""
_HEADINGS = {BlockKind.TITLE: 1.5, BlockKind.HEADING: 1.15}
_INDENT, _QUOTE_INDENT = 1.4, 1.0
_SHORT_LINE, _NARROWER = 6, (0.92, 0.84, 0.76)
_BREAKS = re.compile(r"([ \t]+|\n)")
_AMPERSAND = re.compile(r"(?<!\\)&")


@dataclass(frozen=True)
class Piece:
    """A run of text in one style, or a formula."""

    span: Span
    size: float
    width: float
    ascent: float
    descent: float
    x: float = 0.0
    colour: ColourRole | None = None
    """None is the colour of the text as a whole."""
    display: bool = False

    @property
    def right(self) -> float:
        return self.x + self.width


@dataclass(frozen=True)
class Line:
    block: Block
    pieces: tuple[Piece, ...]
    top: float
    baseline: float
    bottom: float


@dataclass(frozen=True)
class RichText:
    lines: tuple[Line, ...]
    size: int
    width: float
    """What it needs of the width that it was given."""
    height: float
    squeeze: float = 1.0
    """Below 1, how far a formula had to shrink to fit the width."""
    cut: bool = False
    """Whether lines were left out for lack of room."""

    def box(self, line: Line, piece: Piece) -> QRectF:
        top = line.baseline - piece.ascent
        return QRectF(piece.x, top, piece.width, piece.ascent + piece.descent)


_Row = list[Piece]


@lru_cache(maxsize=512)
def lay_out(blocks: Blocks, width: float, size: int) -> RichText:
    """Text is wrapped and set flush left. Display formulas are centred under it."""
    set_blocks = list(_set_blocks(blocks, width, size))
    needed = max((_right(rows) + _inset(b, size) for b, rows, _ in set_blocks), default=0.0)
    lines: list[Line] = []
    y, before = 0.0, None
    for block, rows, spare in set_blocks:
        y += _gap(before, block) * size
        shift = 0.0 if spare is None else max(spare - (width - needed), 0) / 2
        for number, row in enumerate(rows):
            pieces = [replace(piece, x=piece.x + shift) for piece in row]
            if block.marker and not number:
                pieces.insert(0, _marker(block, size))
            lines.append(line := _line(block, pieces, y, _size_of(block, size)))
            y = line.bottom
        before = block
    y += QUOTE_PADDING * size * bool(before and before.quoted)
    shares = (
        piece.size / (_size_of(line.block, size) * (_DISPLAY if piece.display else _INLINE))
        for line in lines
        for piece in line.pieces
        if piece.span.math
    )
    return RichText(tuple(lines), size, needed, y, min(shares, default=1.0))


def formula_errors(blocks: Blocks) -> list[str]:
    """Why each formula that cannot be typeset cannot. The others are then ready to be painted.

    It touches no Qt, so a worker may call it ahead of the painting.
    """
    causes = (_why_not(span, block) for block in blocks for span in block.spans if span.math)
    return [cause for cause in causes if cause]


def as_written(formula: Span, block: Block) -> str:
    """A formula between its dollars."""
    dollars = "$$" if block.kind is BlockKind.FORMULA else "$"
    return f"{dollars}{formula.text}{dollars}"


def is_aligned(block: Block) -> bool:
    """Whether it is a display formula that lines up with others at its &."""
    return _is_display(block) and _halves(block.spans[0].text)[1] != block.spans[0].text


def _is_display(block: Block) -> bool:
    return block.kind is BlockKind.FORMULA and not _why_not(block.spans[0], block)


def _why_not(span: Span, block: Block) -> str:
    if block.kind is not BlockKind.FORMULA:
        return why_not_typeset(span.text, True)
    causes = (why_not_typeset(half, False) for half in _halves(span.text) if half)
    return next(filter(None, causes), "")


def _halves(latex: str) -> tuple[str, str]:
    """What stands before and after the & at which a display formula is aligned."""
    parts = _AMPERSAND.split(latex)
    if len(parts) != 2 or r"\begin" in latex:
        return "", latex
    return parts[0].strip(), parts[1].strip()


def _set_blocks(
    blocks: Blocks, width: float, size: int
) -> Iterator[tuple[Block, list[_Row], float | None]]:
    """Each block with its rows and, if it is to be centred, the width that it leaves free."""
    aligned = [block for block in blocks if is_aligned(block)]
    for block in blocks:
        left, right = _left(block, size), width - _inset(block, size)
        if not _is_display(block):
            yield block, _balanced(block, left, right, _size_of(block, size)), None
            continue
        peers = aligned if block in aligned else [block]
        row, used = _display(block, peers, left, max(right - left, 1), size)
        yield block, [row], right - left - used


def _display(
    block: Block, peers: Sequence[Block], left: float, room: float, size: int
) -> tuple[_Row, float]:
    """The formula's halves on either side of the axis that it shares, and the width of them all."""
    halves = [_halves(peer.spans[0].text) for peer in peers]
    before, after = (
        max(formula_box(half).width() if half else 0.0 for half in side)
        for side in zip(*halves, strict=True)
    )
    gap = 0.17 * SIZE * bool(before)
    scale = min(size * _DISPLAY / SIZE, room / max(before + gap + after, 1))
    first, second = _halves(block.spans[0].text)
    row = []
    if first:
        piece = _formula(first, scale, display=True)
        row.append(replace(piece, x=left + before * scale - piece.width))
    if second:
        row.append(replace(_formula(second, scale, display=True), x=left + (before + gap) * scale))
    return row, (before + gap + after) * scale


def _balanced(block: Block, left: float, right: float, size: int) -> list[_Row]:
    """Wrapped a little narrower, if that spares a very short last line and adds none."""
    rows = list(_wrapped(block, left, right, size))
    for share in _NARROWER if len(rows) > 1 else ():
        if _right(rows[-1:]) - left > _SHORT_LINE * size:
            break
        narrower = list(_wrapped(block, left, right, size, share))
        rows = narrower if len(narrower) == len(rows) else rows
    return rows


def _wrapped(
    block: Block, left: float, right: float, size: int, share: float = 1.0
) -> Iterator[_Row]:
    """Lines break between words at this share of the width."""
    row: _Row = []
    for space, word in _words(block, max(right - left, size), size):
        x = row[-1].right + width_of(" ", size) if row else left
        if row and (space == "\n" or x + sum(piece.width for piece in word) > share * right):
            yield row
            row, x = [], left
        for number, piece in enumerate(word):
            if row and x + piece.width > right:
                yield row
                row, x = [], left
            if row and not number and _same_style(row[-1], piece):
                last = row.pop()
                joined = replace(piece.span, text=f"{last.span.text} {piece.span.text}")
                piece, x = _text(joined, size, piece.colour), last.x
            row.append(replace(piece, x=x))
            x += piece.width
    yield row


def _words(block: Block, room: float, size: int) -> Iterator[tuple[str, _Row]]:
    """What stays together on a line, such as a formula and its comma, and the space before it."""
    space = ""
    parts = (part for span in block.spans for part in _parts(span, block, room, size))
    for is_space, run in groupby(parts, lambda part: isinstance(part, str)):
        if is_space:
            space = "\n" if "\n" in run else " "
        else:
            yield space, [part for part in run if isinstance(part, Piece)]


def _parts(span: Span, block: Block, room: float, size: int) -> Iterator[Piece | str]:
    """The pieces of a span, none wider than `room`, and the spaces between them."""
    runs: list[tuple[Span, ColourRole | None]]
    if not span.math:
        runs = [(replace(span, bold=span.bold or block.is_heading), None)]
    elif cause := _why_not(span, block):
        written = Span(as_written(span, block), code=True)
        runs = [(written, None), (Span(f" ({cause})", italic=True), ColourRole.ACCENT)]
    else:
        scale = min(size * _INLINE / SIZE, room / formula_box(span.text, True).width())
        yield _formula(span.text, scale)
        return
    for run, colour in runs:
        for text in filter(None, _BREAKS.split(run.text)):
            if _BREAKS.fullmatch(text):
                yield text
            elif (whole := _text(replace(run, text=text), size, colour)).width <= room:
                yield whole
            else:  # `wrapped` measures the regular weight, which is narrower
                for part in wrapped(text, room * 0.85 - size * run.code, size):
                    yield from (_text(replace(run, text=part), size, colour), "\n")


def _same_style(a: Piece, b: Piece) -> bool:
    alike = replace(a.span, text="") == replace(b.span, text="") and a.colour == b.colour
    return alike and not a.span.math


def _text(span: Span, size: int, colour: ColourRole | None = None) -> Piece:
    width = width_of(span.text, size, span.bold) + 2 * CODE_PADDING * size * span.code
    ascent = (LEADING * size + cap_height(size, span.bold)) / 2
    return Piece(span, size, width, ascent, LEADING * size - ascent, colour=colour)


def _formula(latex: str, scale: float, display: bool = False) -> Piece:
    box = formula_box(latex, not display)
    extent = box.width() * scale, -box.top() * scale, box.bottom() * scale
    return Piece(Span(latex, math=True), scale * SIZE, *extent, display=display)


def _marker(block: Block, size: int) -> Piece:
    piece = _text(Span(block.marker, bold=True), size, ColourRole.ACCENT)
    return replace(piece, x=_left(block, size) - _indent(block, size))


def _line(block: Block, pieces: _Row, top: float, size: int) -> Line:
    with_strut = *pieces, _text(Span(""), size)
    baseline = top + max(piece.ascent for piece in with_strut)
    return Line(block, tuple(pieces), top, baseline, baseline + max(p.descent for p in with_strut))


def _size_of(block: Block, size: int) -> int:
    return round(size * _HEADINGS.get(block.kind, 1))


def _indent(block: Block, size: int) -> float:
    """Of the innermost list, which a long number widens."""
    return max(_INDENT * size, width_of(f"{block.marker} ", size, True))


def _left(block: Block, size: int) -> float:
    lists = (block.depth - 1) * _INDENT * size + _indent(block, size) if block.depth else 0
    return _inset(block, size) + lists


def _inset(block: Block, size: int) -> float:
    return _QUOTE_INDENT * size * block.quoted


def _right(rows: Sequence[_Row]) -> float:
    return max((piece.right for row in rows for piece in row), default=0.0)


def _gap(before: Block | None, block: Block) -> float:
    if before is None:
        return QUOTE_PADDING * block.quoted
    edge = 1.4 * QUOTE_PADDING * (before.quoted != block.quoted)
    if block.is_heading or before.kind is BlockKind.TITLE:
        return edge + 0.9
    return edge + (0.5 if before.depth and block.depth else 0.7)
