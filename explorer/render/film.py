"""The filmstrip: the ensemble as a sum of pictures up to the current round."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QRectF

from explorer.plotspec.marks import ColourRole, Dash, Stroke
from explorer.plotspec.plots import Film, Plot
from explorer.render.context import PaintContext
from explorer.render.formula import formula_size, paint_formula
from explorer.render.plot import Cell, placed
from explorer.render.theme import BODY, LARGE

FILM_HEIGHT = 80
_NAME_ROW = 17.0
_JOINER, _ELLIPSIS, _CLOSING = 20.0, 26.0, 46.0
_SCALE = 0.9


@dataclass(frozen=True)
class Strip:
    """Where the parts of a film stand."""

    rect: QRectF
    terms: dict[int, QRectF]
    """By round."""
    earlier: QRectF | None
    later: QRectF | None
    """The ellipses, which lead to the pages either side."""
    result: QRectF


def lay_out_film(film: Film, rect: QRectF, last: int) -> Strip:
    """As many terms as fit, up to round `last` or, if that leaves room, beyond it."""
    height = rect.height() - _NAME_ROW
    width, x = (
        round(height * 1.35),
        rect.left() + round(formula_size(film.opening).width() * _SCALE) + 6,
    )
    room = rect.right() - x - _CLOSING - width + _JOINER
    length = max(film.current, 1)
    paged = length * (width + _JOINER) > room
    slots = max(int((room - paged * 2 * _ELLIPSIS) // (width + _JOINER)), 1)
    last = min(max(last, slots), length)
    first = max(last - slots + 1, 1)

    def take(length: float) -> QRectF:
        nonlocal x
        x += length
        return QRectF(x - length, rect.top(), length, height)

    earlier = take(_ELLIPSIS) if first > 1 else None
    terms = {t: take(width + _JOINER).adjusted(0, 0, -_JOINER, 0) for t in range(first, last + 1)}
    x -= _JOINER
    later = take(_ELLIPSIS) if last < length else None
    take(_CLOSING)
    return Strip(rect, terms, earlier, later, take(width))


def paint_film(
    context: PaintContext, film: Film, strip: Strip, draw: Callable[[Cell], None]
) -> None:
    """`draw` paints a thumbnail, so that a widget can keep those that have not changed."""
    middle = strip.result.center().y()

    def picture(plot: Plot | None, rect: QRectF, name: str, current: bool = False) -> None:
        if plot:
            draw(placed(plot, rect))
        else:
            context.use(Stroke(ColourRole.FAINT, 1.0, Dash.DASHED)).drawRect(
                rect.adjusted(0.5, 0.5, -0.5, -0.5)
            )
            context.write(rect.center().x(), middle, "?", size=LARGE, align=0.5)
        if current:
            context.use(Stroke(ColourRole.ACCENT, 2.5)).drawRect(
                rect.adjusted(1.25, 1.25, -1.25, -1.25)
            )
        colour = ColourRole.ACCENT if current else ColourRole.INK if plot else ColourRole.MUTED
        context.write(rect.center().x(), rect.bottom() + 10, name, colour, BODY, current, align=0.5)

    paint_formula(context, film.opening, strip.rect.left(), middle, _SCALE)
    for number, rect in strip.terms.items():
        term = film.term(number)
        picture(term.plot, rect, term.name, number == film.current)
        if term.by_hand:
            tag = QRectF(rect.left() + 2, rect.top() + 2, 52, 15)
            context.use(None, context.theme.colour(ColourRole.ACCENT)).drawRect(tag)
            context.write(
                tag.center().x(), tag.center().y(), "by hand", ColourRole.PAPER, 11, align=0.5
            )
        if number + 1 in strip.terms:
            context.write(
                rect.right() + _JOINER / 2, middle, film.joiner, ColourRole.INK, LARGE, align=0.5
            )
    for dots in filter(None, (strip.earlier, strip.later)):
        context.write(dots.center().x(), middle, "⋯", ColourRole.INK, LARGE, align=0.5)
    paint_formula(context, r")\;=", strip.result.left() - _CLOSING + 5, middle, _SCALE)
    picture(film.result, strip.result, "H")
