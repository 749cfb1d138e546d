"""The body of the step card: the sentence, then the formula with its numbers."""

from PySide6.QtCore import QRectF

from explorer.plotspec.marks import ColourRole
from explorer.plotspec.plots import Caption, PlotGrid
from explorer.render.context import PaintContext
from explorer.render.formula import formula_size, paint_formula
from explorer.render.grid_item import paint_grid
from explorer.render.text import LEADING, elided, width_of, wrapped
from explorer.render.theme import LARGE, SMALL

CARD_HEIGHT = 70
_GAP = 26.0
_INSET_WIDTH = 125.0
_WIDEST, _MAX_LINES = 300.0, 3
"""Of the numbers."""


def paint_caption(context: PaintContext, caption: Caption, rect: QRectF) -> None:
    has_working = caption.formula or caption.numbers
    sentence = QRectF(rect)
    sentence.setWidth(
        max(rect.width() * 0.38, rect.width() - 560, 250) if has_working else rect.width()
    )
    sizes = range(LARGE + (rect.width() > 900), SMALL - 2, -1)
    fitting = (
        s
        for s in sizes
        if len(wrapped(caption.sentence, sentence.width(), s)) * LEADING * s <= rect.height()
    )
    context.paragraph(sentence, caption.sentence, ColourRole.INK, next(fitting, sizes[-1]))
    working = rect.adjusted(sentence.width() + _GAP * 0.7, 0, -4, 0)
    if caption.inset:
        width = min(_INSET_WIDTH, working.width() / 4)
        inset = working.adjusted(working.width() - width, 0, 0, 0).toRect()
        paint_grid(context, PlotGrid((caption.inset,)), QRectF(inset))
        working.adjust(0, 0, -width - 8, 0)
    if has_working:
        _paint_working(context, caption, working)


def _paint_working(context: PaintContext, caption: Caption, rect: QRectF) -> None:
    """The formula and the numbers, centred, and made smaller together if they must be."""
    numbers = [part for line in caption.numbers if line for part in wrapped(line, _WIDEST, LARGE)]
    if len(numbers) > _MAX_LINES:
        numbers = [elided(line, _WIDEST, LARGE) for line in caption.numbers if line]
    formula = formula_size(caption.formula)
    fit = min(rect.height() / max(formula.height(), 1), 1.0)
    before = formula.width() * fit + (_GAP if numbers and caption.formula else 0)
    length = before + max((width_of(line, LARGE) for line in numbers), default=0)
    scale = min(rect.width() / max(length, 1), 1.0)
    with context.saved() as painter:
        painter.translate(rect.center().x() - scale * length / 2, rect.center().y())
        painter.scale(scale, scale)
        paint_formula(context, caption.formula, 0, 0, fit)
        for row, line in enumerate(numbers):
            context.write(before, (row - (len(numbers) - 1) / 2) * 23, line, ColourRole.INK, LARGE)
