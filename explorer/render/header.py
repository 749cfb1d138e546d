"""What stands above a plot: its title, its headline figure and its legend."""

from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, QRectF

from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import LegendEntry, Plot, Sign
from explorer.render.context import PaintContext
from explorer.render.glyphs import Decoration, paint_glyph
from explorer.render.shading import paint_scale
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY, LARGE

_ROW, _CANVAS_ROW = 19.0, 25.0
_GAP, _MENU_ARROW = 13.0, 12.0
_HEADLINE_WIDTH, _SUBJECT_WIDTH = 190.0, 520.0
"""Kept on the canvas whatever this step puts there, so that the frame holds still."""
_SUBJECT_WIDTH_OF_CURVES = 210.0
"""Less, where most names stand at the ends of curves and no column is hidden."""
_MAX_ENTRY_WIDTH = 230.0
_SCALE_BAR, _SCALE_GAP = 51.0, 4.0
_DECORATIONS = {
    Sign.HOLLOW: Decoration.HOLLOW,
    Sign.PALE: Decoration.PALE,
    Sign.FLIPPED: Decoration.FLIPPED,
    Sign.BEFORE: Decoration.BEFORE,
}


@dataclass(frozen=True)
class HeaderLayout:
    """Where each part starts, as (x, row)."""

    height: float
    row_height: float
    headline: tuple[float, int]
    entries: tuple[tuple[float, int], ...]
    subject: tuple[float, int]


def title_size(plot: Plot) -> int:
    return BODY if plot.subject is None else LARGE


def lay_out_header(plot: Plot, width: float) -> HeaderLayout:
    """Flow the parts from left to right, starting a new row where one does not fit."""
    on_canvas, headline = plot.subject is not None, (0.0, 0)
    gap = _GAP + _MENU_ARROW * on_canvas + plot.title_room
    x, row = width_of(plot.title, title_size(plot), True) + gap if plot.title else 0.0, 0

    def advance(length: float) -> tuple[float, int]:
        nonlocal x, row
        if x > 0 and x + length > width:
            x, row = 0.0, row + 1
        x += length + _GAP
        return x - length - _GAP, row

    if on_canvas:
        headline = advance(_HEADLINE_WIDTH)
    elif plot.headline:
        start, _ = advance(length := width_of(plot.headline))
        headline, x = (width - length if start else 0.0, row), width
    if x + sum(_entry_width(entry) + _GAP for entry in plot.legend) > width + _GAP:
        x = width if x else 0.0
    entries = tuple(advance(_entry_width(entry)) for entry in plot.legend)
    is_brief = plot.end_room and not (plot.y and plot.y.roomy)
    subject_width = _SUBJECT_WIDTH_OF_CURVES if is_brief else _SUBJECT_WIDTH
    subject = advance(subject_width) if on_canvas else (0.0, 0)
    row_height = _CANVAS_ROW if on_canvas else _ROW
    height = (row + 1) * row_height + 3 if x else 0.0
    return HeaderLayout(height, row_height, headline, entries, subject)


def paint_header(context: PaintContext, plot: Plot, width: float, unit: float) -> None:
    """`unit` is the diameter of a marker of area 1."""
    header = lay_out_header(plot, width)

    def at(start: tuple[float, int]) -> QPointF:
        return QPointF(start[0], (start[1] + 0.5) * header.row_height)

    size = title_size(plot)
    fits = width_of(plot.title, size, True) <= width
    title = elided(plot.title if fits else plot.title.partition(" · ")[0], width, size, True)
    context.write(0, at((0, 0)).y(), title, ColourRole.INK, size, True)
    start = at(header.headline)
    if not plot.veiled:
        context.write(start.x(), start.y(), elided(plot.headline, width), ColourRole.INK)
    for entry, position in zip(plot.legend, header.entries, strict=True):
        _paint_entry(context, entry, at(position), unit)
    if plot.subject:
        length = sum(_entry_width(entry, unit) + _GAP for entry in plot.subject) - _GAP
        squeeze = min((width - header.subject[0]) / length, 1.0)
        with context.saved() as painter:
            painter.translate(width, at(header.subject).y())
            painter.scale(squeeze, squeeze)
            x = -length
            for entry in plot.subject:
                _paint_entry(context, entry, QPointF(x, 0), unit)
                x += _entry_width(entry, unit) + _GAP


def _sign_width(entry: LegendEntry, unit: float) -> float:
    if isinstance(entry.sign, Stroke):
        return 19.0
    if entry.sign in {Sign.SCALE, Sign.HEAT}:
        return _SCALE_BAR + sum(width_of(end) + _SCALE_GAP for end in entry.ends) + 6
    widths = {Sign.NONE: 0.0, Sign.UNIT: unit + 5, Sign.RING: 18.0}
    return widths.get(entry.sign, 15.0)


def _entry_width(entry: LegendEntry, unit: float = 0.0) -> float:
    return _sign_width(entry, unit) + min(width_of(entry.text), _MAX_ENTRY_WIDTH)


def _paint_entry(context: PaintContext, entry: LegendEntry, start: QPointF, unit: float) -> None:
    width = _sign_width(entry, unit)
    middle, sign = start + QPointF(width / 2 - 2.5, 0), entry.sign
    if isinstance(sign, Stroke):
        context.use(sign).drawLine(QLineF(start + QPointF(1, 0), start + QPointF(14, 0)))
    elif sign is Sign.RING:
        context.use(
            Stroke(ColourRole.INK if entry.colour is ColourRole.MUTED else entry.colour, 1.5)
        ).drawEllipse(middle, 6, 6)
    elif sign is Sign.PATCH:
        context.use(None, context.theme.colour(entry.colour)).drawRect(
            QRectF(start.x(), start.y() - 5, 10, 10)
        )
    elif sign in {Sign.SCALE, Sign.HEAT}:
        end, width = start.x() + _entry_width(entry) - width_of(entry.ends[1]) - _SCALE_GAP, 0.0
        bar = QRectF(round(end - _SCALE_BAR), start.y() - 5, _SCALE_BAR, 10)
        paint_scale(context, entry, bar)
        context.write(bar.left() - _SCALE_GAP, start.y(), entry.ends[0], align=1)
        context.write(bar.right() + _SCALE_GAP, start.y(), entry.ends[1])
    elif sign is Sign.UNIT:
        paint_glyph(context, middle, 0, unit, colour=ColourRole.FAINT)
    elif sign is not Sign.NONE:
        symbol = entry.colour if isinstance(entry.colour, int) else 0
        paint_glyph(
            context, middle, symbol, 10, _DECORATIONS.get(sign, Decoration.PLAIN), entry.colour
        )
    context.write(start.x() + width, start.y(), elided(entry.text, _MAX_ENTRY_WIDTH))
