"""What stands above a plot: its title, its headline figure and its legend."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF

from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import LegendEntry, Plot, Sign
from explorer.render.context import PaintContext
from explorer.render.glyphs import Look, paint_glyph
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY

_ROW, _CANVAS_ROW = 19.0, 25.0
_GAP = 13.0
_HEADLINE_ROOM, _SUBJECT_ROOM = 190.0, 520.0
"""Kept on the canvas whatever this step puts there, so that the frame holds still."""
_LONGEST_KEY = 230.0
_LOOKS = {Sign.HOLLOW: Look.HOLLOW, Sign.FLIPPED: Look.FLIPPED, Sign.BEFORE: Look.BEFORE}


@dataclass(frozen=True)
class Header:
    """Where each part starts, as (x, row)."""

    height: float
    row_height: float
    headline: tuple[float, int]
    keys: tuple[tuple[float, int], ...]
    subject: tuple[float, int]


def lay_out_header(plot: Plot, width: float) -> Header:
    """Flow the parts from left to right, starting a new row where one does not fit."""
    x, row = width_of(plot.title, BODY, True) + _GAP if plot.title else 0.0, 0

    def place(length: float) -> tuple[float, int]:
        nonlocal x, row
        if x > 0 and x + length > width:
            x, row = 0.0, row + 1
        x += length + _GAP
        return x - length - _GAP, row

    on_canvas, headline = plot.subject is not None, (0.0, 0)
    if on_canvas:
        headline = place(_HEADLINE_ROOM)
    elif plot.headline:
        start, _ = place(length := width_of(plot.headline))
        headline, x = (width - length if start else 0.0, row), width
    if not on_canvas and x + sum(_key_width(key) + _GAP for key in plot.legend) > width + _GAP:
        x = width if x else 0.0
    keys = tuple(place(_key_width(key)) for key in plot.legend)
    subject = place(_SUBJECT_ROOM) if on_canvas else (0.0, 0)
    row_height = _CANVAS_ROW if on_canvas else _ROW
    height = (row + 1) * row_height + 3 if x else 0.0
    return Header(height, row_height, headline, keys, subject)


def paint_header(
    context: PaintContext, plot: Plot, header: Header, rect: QRectF, unit: float
) -> None:
    """`unit` is the diameter of a marker of area 1."""

    def at(place: tuple[float, int]) -> QPointF:
        return rect.topLeft() + QPointF(place[0], (place[1] + 0.5) * header.row_height)

    fits = width_of(plot.title, BODY, True) <= rect.width()
    title = elided(plot.title if fits else plot.title.partition(" · ")[0], rect.width(), BODY, True)
    context.write(rect.left(), at((0, 0)).y(), title, ColourRole.INK, BODY, True)
    start = at(header.headline)
    if not plot.veiled:
        context.write(start.x(), start.y(), elided(plot.headline, rect.width()), ColourRole.INK)
    for key, place in zip(plot.legend, header.keys, strict=True):
        _paint_key(context, key, at(place), unit)
    if plot.subject:
        length = sum(_key_width(key, unit) + _GAP for key in plot.subject) - _GAP
        squeeze = min((rect.width() - header.subject[0]) / length, 1.0)
        with context.saved() as painter:
            painter.translate(rect.right(), at(header.subject).y())
            painter.scale(squeeze, squeeze)
            x = -length
            for key in plot.subject:
                _paint_key(context, key, QPointF(x, 0), unit)
                x += _key_width(key, unit) + _GAP


def _sign_width(key: LegendEntry, unit: float) -> float:
    if isinstance(key.sign, Stroke):
        return 19.0
    return {Sign.NONE: 0.0, Sign.UNIT: unit + 5, Sign.RING: 18.0}.get(key.sign, 15.0)


def _key_width(key: LegendEntry, unit: float = 0.0) -> float:
    return _sign_width(key, unit) + min(width_of(key.text), _LONGEST_KEY)


def _paint_key(context: PaintContext, key: LegendEntry, start: QPointF, unit: float) -> None:
    width = _sign_width(key, unit)
    middle, sign = start + QPointF(width / 2 - 2.5, 0), key.sign
    if isinstance(sign, Stroke):
        context.use(sign).drawLine(QLineF(start + QPointF(1, 0), start + QPointF(14, 0)))
    elif sign is Sign.RING:
        context.use(
            Stroke(ColourRole.INK if key.colour is ColourRole.MUTED else key.colour, 1.5)
        ).drawEllipse(middle, 6, 6)
    elif sign is Sign.PATCH:
        context.use(None, context.theme.colour(key.colour)).drawRect(
            QRectF(start.x(), start.y() - 5, 10, 10)
        )
    elif sign is Sign.UNIT:
        paint_glyph(context, middle, 0, unit, colour=ColourRole.FAINT)
    elif sign is not Sign.NONE:
        place = key.colour if isinstance(key.colour, int) else 0
        paint_glyph(context, middle, place, 10, _LOOKS.get(sign, Look.PLAIN), key.colour)
    context.write(start.x() + width, start.y(), elided(key.text, _LONGEST_KEY))
