"""Text with styles and formulas, fitted to a rect and painted. The same on every device."""

from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont

from explorer.lessons.markdown import Blocks, Span
from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext
from explorer.render.formula import SIZE, paint_on_baseline
from explorer.render.rich_layout import CODE_PADDING, QUOTE_PADDING, Line, Piece, RichText, lay_out
from explorer.render.text import width_of
from explorer.render.theme import SMALL, font

_MAX_SQUEEZE = 0.85
"""A formula may be this much smaller than its text before the text shrinks with it."""


@lru_cache(maxsize=256)
def fitted(
    blocks: Blocks, width: float, height: float, largest: int, smallest: int = SMALL
) -> RichText:
    """At the largest size that fits. What fits at no size ends in "…"."""
    largest = max(largest, smallest)
    overflows = (lay_out(blocks, width, size).height > 2 * height for size in (largest, smallest))
    for size in range(smallest if all(overflows) else largest, smallest - 1, -1):
        text = lay_out(blocks, width, size)
        if text.height <= height and (text.squeeze >= _MAX_SQUEEZE or size == smallest):
            return text
    text = lay_out(blocks, width - (mark := width_of(" …", size)), size)
    *lines, last = [line for line in text.lines if line.bottom <= height] or text.lines[:1]
    end = max((piece.right for piece in last.pieces), default=0)
    last = replace(last, pieces=(*last.pieces, Piece(Span(" …"), size, mark, size, 0, end)))
    return replace(text, lines=(*lines, last), height=last.bottom, cut=True)


def paint_text(
    context: PaintContext,
    text: RichText,
    corner: QPointF,
    colour: ColourRole = ColourRole.INK,
    revealed: int | None = None,
) -> None:
    """From its top left corner. With `revealed`, the blocks of later presses are left blank."""
    lines = [line for line in text.lines if revealed is None or line.block.step <= revealed]
    with context.saved() as painter:
        painter.translate(corner)
        for quoted, run in groupby(lines, lambda line: line.block.quoted):
            if quoted:
                _paint_band(context, text, list(run))
        for line in lines:
            for piece in line.pieces:
                _paint_piece(context, piece, line.baseline, piece.colour or colour)


def _paint_band(context: PaintContext, text: RichText, lines: list[Line]) -> None:
    padding, theme = QUOTE_PADDING * text.size, context.theme
    top = lines[0].top - padding
    band = QRectF(0, top, text.width, lines[-1].bottom + padding - top)
    context.painter.fillRect(band, theme.colour(ColourRole.ACCENT, 0.09))
    band.setWidth(text.size / 7)
    context.painter.fillRect(band, theme.colour(ColourRole.ACCENT))


def _paint_piece(context: PaintContext, piece: Piece, baseline: float, colour: ColourRole) -> None:
    span, size, x = piece.span, piece.size, piece.x
    if span.math:
        paint_on_baseline(context, span.text, x, baseline, size / SIZE, not piece.display, colour)
        return
    if span.code:
        patch = QRectF(x, baseline - 0.95 * size, piece.width, 1.2 * size)
        painter = context.use(None, context.theme.colour(ColourRole.MUTED, 0.13))
        painter.drawRoundedRect(patch, size / 5, size / 5)
        x += CODE_PADDING * size
    face = QFont(font(int(size), span.bold))
    face.setItalic(span.italic)
    context.painter.setFont(face)
    context.painter.setPen(context.theme.colour(colour))
    context.painter.drawText(QPointF(x, baseline), span.text)
