"""Delimited text as a grid."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import cache, partial
from itertools import accumulate

import numpy as np

from ensembles.arrays import Ints
from explorer.data.dataset import MAX_ROWS, InputError, Layout
from explorer.data.readers.cells import Row
from explorer.data.readers.dialect import Dialect, OpenQuoteError, closed
from explorer.data.readers.grid import (
    HEAD_ROWS,
    SPREAD_ROWS,
    Block,
    Grid,
    RowBatch,
    Wanted,
    check_width,
    too_many_rows,
)
from explorer.data.readers.numerals import is_number
from explorer.data.readers.quotes import double_quoted, has_single_quotes
from explorer.data.readers.separator import find_separator

_EMPTY = ",; \t\n"
_BLOCK_CHARACTERS = 1 << 20
_BLOCK_CELLS = 1 << 22
_READERS = 2
_LONGEST_LINE = 1 << 22
_SAMPLE_CHARACTERS = 400_000


def text_grid(text: str, layout: Layout, first_line: int = 1) -> Grid:
    """The text's lines end in line feeds, and the first is `first_line` of its file."""
    text = _without_empty_end(text)
    line_count = _line_count(text)
    if line_count > 3 * MAX_ROWS:  # Room for blank lines and for cells of several lines.
        raise too_many_rows()
    head = _head(text)
    dialect = Dialect(layout.separator or find_separator(head))
    if has_single_quotes(head, dialect.separator):
        text = double_quoted(text, dialect.separator)
        head = _head(text)
    rows = dialect.rows(head)
    starts = _starts(rows, first_line, dialect)[:-1]
    rest = dialect.rows(_spread(text, head))
    sample = RowBatch([*starts, *[0] * len(rest)], [*rows, *rest])
    check_width(max(map(len, sample.rows)) - 1)  # One more may be a trailing separator.
    layout = replace(layout, separator=dialect.separator)
    blocks = partial(_blocks, text, first_line, dialect)
    return Grid(sample, len(rows), blocks, line_count, layout)


def _without_empty_end(text: str) -> str:
    """A spreadsheet may write a million rows of bare separators below its data."""
    if not text.endswith("\n"):
        text += "\n"
    if text[-100:].strip(_EMPTY):
        return text
    return text[: text.find("\n", len(text.rstrip(_EMPTY))) + 1]


def _line_count(text: str) -> int:
    """Several times as quick as `text.count`, and without the GIL."""
    step = _BLOCK_CHARACTERS
    parts = (text[i : i + step].encode(errors="replace") for i in range(0, len(text), step))
    return sum(int(np.count_nonzero(np.frombuffer(part, np.uint8) == 10)) for part in parts)


def _end_of_line(text: str, position: int) -> int:
    """Just after the first line feed from this position on."""
    if position >= len(text):
        return len(text)
    end = text.find("\n", position, position + _LONGEST_LINE) + 1
    if not end:
        raise InputError("A line has millions of characters: too long for a row of a table.")
    return end


def _head(text: str) -> str:
    end = 0
    for count in range(HEAD_ROWS):
        if end > _SAMPLE_CHARACTERS and count >= 10:
            break
        end = _end_of_line(text, end)
    return text[:end]


def _spread(text: str, head: str) -> str:
    """Single lines from all over the rest, since many files are sorted by class."""
    step = (len(text) - len(head)) // min(SPREAD_ROWS, head.count("\n")) + 1
    begins = {_end_of_line(text, offset) for offset in range(len(head), len(text), step)}
    lines = (text[begin : _end_of_line(text, begin)] for begin in sorted(begins))
    return "".join(line for line in lines if line.count('"') % 2 == 0)


def _blocks(text: str, first_line: int, dialect: Dialect, wanted: Wanted) -> Iterator[Block]:
    """Pieces are parsed a little ahead, on threads, since pandas lets go of the GIL."""
    pieces = _pieces(text, first_line, wanted)
    ahead: deque[tuple[str, int, Future[Block]]] = deque()
    with ThreadPoolExecutor(_READERS) as pool:

        def read_ahead() -> None:
            while len(ahead) <= _READERS and (next_piece := next(pieces, None)):
                ahead.append((*next_piece, pool.submit(_block, *next_piece, dialect, wanted)))

        read_ahead()
        while ahead:
            piece, line, block = ahead.popleft()
            read_ahead()
            if not isinstance(block.exception(), OpenQuoteError):
                yield block.result()
                continue
            # A quoted cell runs over the piece's end, so the next piece is joined to it.
            opened = _starts(dialect.rows(piece), line, dialect)[-2]
            cell = piece.split("\n", opened - line)[-1]
            if len(cell) > _LONGEST_LINE or (not ahead and cell.count("\n") > 1):
                raise _open_quote(opened)
            piece = piece + ahead.popleft()[0] if ahead else closed(piece)
            ahead.appendleft((piece, line, pool.submit(_block, piece, line, dialect, wanted)))


def _pieces(text: str, first_line: int, wanted: Wanted) -> Iterator[tuple[str, int]]:
    """Whole lines from the first that is wanted, each piece with the number of its first."""
    start, line = 0, wanted.first_line
    for _ in range(line - first_line):
        start = _end_of_line(text, start)
    while start < len(text):
        # pandas has a cost for each column of each piece, and pads even blank lines in full.
        size = _BLOCK_CHARACTERS * (1 + wanted.width // 100)
        while True:
            piece = text[start : _end_of_line(text, start + size)]
            count = _line_count(piece)
            if count * wanted.width <= _BLOCK_CELLS:
                break
            size //= 2
        yield piece, line
        start, line = start + len(piece), line + count


def _block(text: str, first_line: int, dialect: Dialect, wanted: Wanted) -> Block:
    columns, regular = dialect.columns(text, wanted)
    starts: Sequence[int] = range(first_line, first_line + len(regular) + 1)
    one_line_each = '"' not in text or len(regular) == _line_count(text)
    if not one_line_each:
        starts = _starts(dialect.rows(text), first_line, dialect)

    @cache
    def row_bounds() -> tuple[bytes, Ints]:
        data = text.encode(errors="replace")
        line_starts = np.flatnonzero(np.frombuffer(b"\n" + data, np.uint8) == 10)
        return data, line_starts if one_line_each else line_starts[np.subtract(starts, first_line)]

    def rows(indices: Sequence[int]) -> list[Row]:
        data, bounds = row_bounds()
        return dialect.rows(b"".join(data[bounds[i] : bounds[i + 1]] for i in indices).decode())

    if "#" in text:
        data, bounds = row_bounds()
        regular = regular & (np.frombuffer(data, np.uint8)[bounds[:-1]] != ord("#"))
    return Block(starts[:-1], regular, columns, rows)


def _starts(rows: list[Row], first_line: int, dialect: Dialect) -> list[int]:
    """The line on which each row starts, and the one after the last.

    A cell may span lines, but one that holds whole rows comes from a stray quote.
    """
    heights = [1 + "".join(map(str, row)).count("\n") for row in rows]
    starts = list(accumulate(heights, initial=first_line))
    inner = [
        (start, line)
        for start, height, row in zip(starts, heights, rows, strict=False)
        if height > 1
        for cell in row
        for line in str(cell).split("\n", 4)[1:4]
    ]
    if not inner:
        return starts
    widths = set(map(len, rows[:50]))
    known = {place for row in rows[:50] for place in enumerate(row) if place[1]}
    inner_rows = dialect.rows("".join(line.replace('"', "") + "\n" for _, line in inner))
    for (start, _), cells in zip(inner, inner_rows, strict=True):
        numbers = sum(map(is_number, cells))
        like_row = len(cells) in widths and (numbers or not known.isdisjoint(enumerate(cells)))
        if len(cells) > 1 and (like_row or 2 * numbers > len(cells)):
            raise _open_quote(start)
    return starts


def _open_quote(line: int) -> InputError:
    return InputError(
        f"A quote opens in line {line:,} and is not closed there, so it swallows "
        "the rows below. Close it or remove it."
    )
