"""The body of the step card: the sentence, then the formula with its numbers."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF

from explorer.plotspec.marks import ColourRole
from explorer.plotspec.plots import Caption, PlotGrid
from explorer.render.context import PaintContext
from explorer.render.formula import formula_size, paint_formula
from explorer.render.grid_item import paint_grid
from explorer.render.text import LEADING, elided, width_of, wrapped
from explorer.render.theme import LARGE, SMALL

CARD_HEIGHT, LOW_CARD_HEIGHT, TALL_CARD_HEIGHT = 70, 56, 98
"""A tall card has the sentence above the working, for where there is no room beside it."""
_SENTENCE_HEIGHT = 44
MIN_TEXT = SMALL - 1
_SENTENCE_SHARES = (0.36, 0.44, 0.52, 0.6)
_MIN_FORMULA_SCALE = 0.7
_GAP = 26.0
_INSET_WIDTH = 125.0
_WIDEST, _MAX_LINES = 300.0, 3
"""Of the numbers."""


@dataclass(frozen=True)
class CardLayout:
    sentence: QRectF
    working: QRectF
    inset: QRectF
    formula_scale: float
    numbers_scale: float


def lay_out_card(caption: Caption, rect: QRectF) -> CardLayout:
    """Where the room is short the formula shrinks, then is left out; the numbers shrink last."""
    formula, lines = formula_size(caption.formula), _numbers(caption)
    numbers = max((width_of(line, LARGE) for line in lines), default=0)
    gap = _GAP if lines and caption.formula else 0
    if gap and lines[0].startswith("="):  # The numbers carry on the formula's own line.
        gap /= 4
    free, inset = QRectF(rect), QRectF()
    if caption.inset:
        width = min(_INSET_WIDTH, rect.width() / 6)
        inset = QRectF(rect.adjusted(rect.width() - width, 0, 0, 0).toRect())
        free.setRight(inset.left() - _GAP / 2)
    if not (lines or caption.formula):
        return CardLayout(free, QRectF(), inset, 1.0, 1.0)

    is_tall = rect.height() >= TALL_CARD_HEIGHT
    height = rect.height() - _SENTENCE_HEIGHT * is_tall
    room = free.width() - (0 if is_tall else _sentence_width(caption.sentence, free) + _GAP)
    fitting = (room - gap - numbers) / max(formula.width(), 1)
    formula_scale = min(1.0, height / max(formula.height(), 1), max(fitting, _MIN_FORMULA_SCALE))
    if fitting < formula_scale and gap == _GAP:
        formula_scale = gap = 0
    length = formula.width() * formula_scale + gap + numbers
    scale = min(room / length, 1.0) if length > room + 0.5 else 1.0
    if is_tall:
        sentence = free.adjusted(0, 0, 0, -height)
        working = QRectF(free.left(), sentence.bottom(), length * scale, height)
    else:
        working = free.adjusted(free.width() - length * scale, 0, 0, 0)
        sentence = free.adjusted(0, 0, -working.width() - _GAP, 0)
    return CardLayout(sentence, working, inset, formula_scale * scale, scale)


def paint_caption(context: PaintContext, caption: Caption, rect: QRectF) -> None:
    layout = lay_out_card(caption, rect)
    size = _fitting_size(caption.sentence, layout.sentence)
    context.paragraph(layout.sentence, caption.sentence, ColourRole.INK, size)
    if caption.inset:
        paint_grid(context, PlotGrid((caption.inset,)), layout.inset)
    working, lines = layout.working, _numbers(caption)
    if layout.formula_scale:
        paint_formula(
            context, caption.formula, working.left(), working.center().y(), layout.formula_scale
        )
    width = max((width_of(line, LARGE) for line in lines), default=0)
    pitch = min(23.0, working.height() / max(len(lines), 1))
    with context.saved() as painter:
        painter.translate(working.right(), working.center().y())
        painter.scale(layout.numbers_scale, layout.numbers_scale)
        for row, line in enumerate(lines):
            context.write(-width, (row - (len(lines) - 1) / 2) * pitch, line, ColourRole.INK, LARGE)


def _numbers(caption: Caption) -> list[str]:
    lines = [part for line in caption.numbers if line for part in wrapped(line, _WIDEST, LARGE)]
    if len(lines) <= _MAX_LINES:
        return lines
    return [elided(line, _WIDEST, LARGE) for line in caption.numbers if line]


def _sentence_width(sentence: str, rect: QRectF) -> float:
    """The least share of the rect in which it fits at a small size."""
    widths = (rect.width() * share for share in _SENTENCE_SHARES)
    fitting = (width for width in widths if fits(sentence, width, rect.height(), SMALL))
    return next(fitting, rect.width() * _SENTENCE_SHARES[-1])


def _fitting_size(sentence: str, rect: QRectF) -> int:
    sizes = range(LARGE, MIN_TEXT - 1, -1)
    return next((s for s in sizes if fits(sentence, rect.width(), rect.height(), s)), MIN_TEXT)


def fits(sentence: str, width: float, height: float, size: int) -> bool:
    return len(wrapped(sentence, width, size)) * LEADING * size <= height
