"""The filmstrip: the ensemble as a sum of pictures up to the current round."""

from dataclasses import replace
from functools import cache

import pyqtgraph as pg
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from explorer.plotspec.marks import ColourRole, Dash, Stroke
from explorer.plotspec.plots import Film, Term
from explorer.render.context import PaintContext, context_of
from explorer.render.formula import formula_size, paint_formula
from explorer.render.scene_view import SceneView
from explorer.render.text import width_of
from explorer.render.theme import LARGE, SMALL
from explorer.render.view_box import NO_PLOT, PlotBox

FILM_HEIGHT, LOW_FILM_HEIGHT = 80, 42
_NAME_HEIGHT = 17
_ASPECT, _MIN_TERM = 1.35, 50
"""A thumbnail's width over its height, and the least width that holds a name under it."""
_MIN_OPENING, _JOINER, _ELLIPSIS, _CLOSING = 55, 20, 22, 40
_GAP = 6
_SCALE = 0.8
_RESULT = 0
"""The ensemble's thumbnail is kept among those of the rounds, which count from 1."""


def with_terms(
    film: Film | None, width: float, last: int = 0, height: float = FILM_HEIGHT
) -> Film | None:
    """The film, having built every term that this width could show. For a worker to call."""
    if film is None:
        return None
    film = replace(film, term=cache(film.term))
    for number in _rounds_in_sight(film, width - _MIN_OPENING, height, last or film.current):
        film.term(number)
    return film


def _term_width(height: float) -> int:
    return max(round((height - _NAME_HEIGHT) * _ASPECT), _MIN_TERM)


def _rounds_in_sight(film: Film, width: float, height: float, last: int) -> range:
    """As many as fit, up to round `last` or, if that leaves space, beyond it."""
    term = _term_width(height)
    length, width = max(film.current, 1), width - _CLOSING - term + _JOINER
    paged = length * (term + _JOINER) > width
    slots = max(int((width - paged * 2 * _ELLIPSIS) // (term + _JOINER)), 1)
    last = min(max(last, slots), length)
    return range(max(last - slots + 1, 1), last + 1)


class FilmItem(pg.GraphicsWidget):
    def __init__(self) -> None:
        super().__init__()
        self.film: Film | None = None
        self.terms: dict[int, QRectF] = {}
        """Where each round in sight stands."""
        self.ellipses: dict[int, QRectF] = {}
        """They lead to the pages before (−1) and after (+1)."""
        self._result, self._opening_scale = QRectF(), _SCALE
        self._boxes: dict[int, PlotBox] = {}
        self._spare: list[PlotBox] = []

    @property
    def boxes(self) -> list[PlotBox]:
        return list(self._boxes.values())

    def show_film(self, film: Film | None, size: QSizeF, last: int) -> None:
        self.film, self.terms, self.ellipses = film, {}, {}
        plots = {}
        if film:
            self._lay_out(film, size, last)
            plots = {t: film.term(t).plot for t in self.terms} | {_RESULT: film.result}
        # A round keeps its box, and so its image, as it shifts along.
        for number in [number for number in self._boxes if not plots.get(number)]:
            self._spare.append(box := self._boxes.pop(number))
            box.marks_item.forget_image()
        for number, plot in plots.items():
            if plot:
                box = self._boxes[number] = self._boxes.get(number) or self._free_box()
                box.setGeometry(self.terms.get(number, self._result).adjusted(1, 1, -1, -1))
                box.show_plot(plot)
        for box in self._spare:
            box.show_plot(NO_PLOT)
            box.hide()
        self.resize(size)
        self.update()

    def paint(self, painter: QPainter, *_: object) -> None:
        context, film, middle = context_of(self, painter), self.film, self._result.center().y()
        if film is None:
            return
        paint_formula(context, film.opening, 0, middle, self._opening_scale)
        for number, rect in self.terms.items():
            _paint_term(context, film.term(number), rect, number == film.current)
            if number + 1 in self.terms:
                x = rect.right() + _JOINER / 2
                context.write(x, middle, film.joiner, ColourRole.INK, LARGE, align=0.5)
        for rect in self.ellipses.values():
            context.write(rect.center().x(), middle, "⋯", ColourRole.INK, LARGE, align=0.5)
        paint_formula(context, r")\!=", self._result.left() - _CLOSING + 5, middle, _SCALE)
        _paint_term(context, Term(film.result_name, film.result), self._result, False)

    def _lay_out(self, film: Film, size: QSizeF, last: int) -> None:
        term, opening = _term_width(size.height()), max(formula_size(film.opening).width(), 1)
        spare = size.width() - 2 * (term + _ELLIPSIS) - _CLOSING - _GAP
        self._opening_scale = min(max(spare / opening, _SCALE / 2), _SCALE)
        x = int(opening * self._opening_scale) + _GAP
        rounds = _rounds_in_sight(film, size.width() - x, size.height(), last)

        def take(length: int, gap: int = 0) -> QRectF:
            nonlocal x
            x += gap + length
            return QRectF(x - length, 0, length, size.height() - _NAME_HEIGHT)

        if rounds[0] > 1:
            self.ellipses[-1] = take(_ELLIPSIS)
        self.terms = {number: take(term, _JOINER * (number > rounds[0])) for number in rounds}
        if rounds[-1] < film.current:
            self.ellipses[1] = take(_ELLIPSIS)
        self._result = take(term, _CLOSING)

    def _free_box(self) -> PlotBox:
        box = self._spare.pop() if self._spare else PlotBox(self)
        box.setFlag(box.GraphicsItemFlag.ItemStacksBehindParent)
        box.show()
        return box


def _paint_term(context: PaintContext, term: Term, rect: QRectF, current: bool) -> None:
    x, y = rect.center().x(), rect.center().y()
    if not term.plot:
        outline = Stroke(ColourRole.FAINT, 1.0, Dash.DASHED)
        context.use(outline).drawRect(rect.adjusted(0.5, 0.5, -0.5, -0.5))
        context.write(x, y, "?", size=LARGE, align=0.5)
    if current:
        outline = Stroke(ColourRole.ACCENT, 2.0)
        context.use(outline).drawRect(rect.adjusted(1, 1, -1, -1))
    colour = ColourRole.ACCENT if current else ColourRole.MUTED
    name = term.name
    if term.short_name and width_of(name, SMALL, True) > rect.width() + _JOINER - _GAP:
        name = term.short_name  # In a low filmstrip the name would run into its neighbours.
    context.write(x, rect.bottom() + 10, name, colour, SMALL, current, align=0.5)
    if term.by_hand:
        tag = QRectF(rect.left() + 2, rect.top() + 2, 46, 15)
        context.use(None, context.theme.colour(ColourRole.ACCENT)).drawRect(tag)
        context.paragraph(tag, "by hand", ColourRole.PAPER, 11, align=0.5)


def paint_film(context: PaintContext, film: Film, rect: QRectF) -> None:
    view = _hidden_view()
    view.item.show_film(film, rect.size(), film.current)
    view.paint_on(context, rect)
    view.item.show_film(None, rect.size(), 0)  # Or the view would keep the model in memory.


@cache
def _hidden_view() -> SceneView[FilmItem]:
    return SceneView(FilmItem())
