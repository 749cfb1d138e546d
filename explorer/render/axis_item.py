"""Quiet axes. pyqtgraph chooses and places the ticks; here they are worded and drawn."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from explorer.plotspec.formatting import coordinate
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import Axis
from explorer.render.context import PaintContext, context_of
from explorer.render.mapping import ViewUnit
from explorer.render.text import elided, width_of
from explorer.render.theme import SMALL, font

_ROW = 17.0
_GAP = 6.0
_TICK_LENGTH = 3
_MAX_TICK_WIDTH = 120.0
_TICK = Stroke(ColourRole.FAINT, 1.0)


class PlotAxis(pg.AxisItem):
    picture: list[tuple[QRectF, object, str]] | None
    """The tick labels. pyqtgraph forgets its picture whenever they may have changed."""

    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=_TICK_LENGTH)
        self._axis, self._unit, self._length = Axis(), ViewUnit(), 1.0
        self.enableAutoSIPrefix(False)
        self.setStyle(
            maxTickLevel=0,
            tickFont=font(SMALL),
            tickTextOffset=0,
            autoExpandTextSpace=False,
            # How far a label may overhang the axis. Those that do are moved in when painted.
            hideOverlappingLabels=10 if side == "left" else 60,
        )

    def show_axis(self, axis: Axis | None, unit: ViewUnit, length: float) -> None:
        """`length` is in logical pixels, so that a larger figure has no more ticks."""
        self.setVisible(axis is not None)
        if axis is None or (axis, unit, length) == (self._axis, self._unit, self._length):
            return
        self._axis, self._unit, self._length = axis, unit, length
        self.setLogMode(axis.log)
        # pyqtgraph's count grows with the root of the length, and this makes it proportional.
        self.setTickDensity(math.sqrt(length / 300) * (1.2 if self.orientation == "left" else 1))
        given = [(unit.to_view(value).item(), _short(text)) for value, text in axis.ticks or ()]
        self.setTicks(None if axis.ticks is None else [given])

    def needed_width(self, least: float) -> float:
        """Of an upright axis. It grows in steps, so that panning seldom moves the frame."""
        if self._axis.ticks is None:
            ((spacing, values),) = self.tickValues(*self.range, self._length)
            texts = self.tickStrings(values, 1, spacing)
        else:
            texts = [_short(text) for _, text in self._axis.ticks]
        texts += [self._axis.label] * _is_symbol(self._axis)
        widest = math.ceil(max(map(width_of, texts), default=0.0) / 8) * 8
        return max(widest, least) + _GAP + _ROW * _needs_a_row(self._axis)

    def tickSpacing(self, low: float, high: float, _: float) -> list[tuple[float, float]]:
        ((spacing, offset),) = super().tickSpacing(low, high, self._length)
        return [(max(spacing, 1.0) if self._axis.whole or self._axis.log else spacing, offset)]

    def logTickValues(self, low: float, high: float, size: float, powers: Any) -> Any:
        return powers

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        if self._axis.log:
            return [_power_text(round(value)) for value in values]
        if self._axis.percent:
            return [f"{100 * value:.6g}%" for value in values]
        span = self._unit.span(*self.range)
        return [_short(coordinate(self._unit.to_data(value), span)) for value in values]

    def paint(self, painter: QPainter, *_: object) -> None:
        """Without pyqtgraph's QPicture, which is rescaled on a page of another resolution."""
        if self.picture is None:
            self.picture = self.generateDrawSpecs(painter)[2]
        context, centres = context_of(self, painter), [(r.center(), t) for r, _, t in self.picture]
        if self.orientation == "left":
            self._paint_y(context, [(centre.y(), text) for centre, text in centres])
        else:
            self._paint_x(context, [(centre.x(), text) for centre, text in centres])

    def _paint_x(self, context: PaintContext, ticks: list[tuple[float, str]]) -> None:
        label, width, y = self._axis.label, self.width(), 12
        left, right = -self.x(), width + 1
        if _is_symbol(self._axis):
            context.write(right, y, label, ColourRole.INK, align=1)
            right -= width_of(label) + _GAP
        else:
            context.write(width / 2, y + _ROW - 2, elided(label, width), ColourRole.INK, align=0.5)
        for x, text in ticks:
            start = min(x - width_of(text) / 2, width + 1 - width_of(text))
            if left <= start <= right - width_of(text):
                context.write(start, y, text)
                left = start + width_of(text) + _GAP
        context.use(_TICK).drawLines([QLineF(x, 0, x, _TICK_LENGTH) for x, _ in ticks])

    def _paint_y(self, context: PaintContext, ticks: list[tuple[float, str]]) -> None:
        label, right, height = self._axis.label, self.width(), self.height()
        taken = []
        if _is_symbol(self._axis):
            taken.append(5.0)
            context.write(right - _GAP, taken[0], label, ColourRole.INK, align=1)
        elif label:
            with context.saved() as painter:
                painter.translate(6, height / 2)
                painter.rotate(-90)
                context.write(0, 0, elided(label, height), ColourRole.INK, align=0.5)
        for y, text in ticks:
            middle = min(max(y, 3), height - 4)
            if all(abs(middle - other) >= 13 for other in taken):
                taken.append(middle)
                context.write(right - _GAP, middle, text, align=1)
                context.use(_TICK).drawLine(QLineF(right - _TICK_LENGTH, y, right, y))


def needed_height(axis: Axis | None) -> float:
    """Of a level axis."""
    return 0.0 if axis is None else _ROW + _TICK_LENGTH + (_ROW - 2) * _needs_a_row(axis)


def _is_symbol(axis: Axis) -> bool:
    """A name as short as x₁ stands at the end of the ticks and needs no row of its own."""
    return 0 < len(axis.label) <= 2


def _needs_a_row(axis: Axis) -> bool:
    return len(axis.label) > 2


def _short(text: str) -> str:
    return elided(text, _MAX_TICK_WIDTH)


def _power_text(power: int) -> str:
    if 0 <= power <= 4:
        return f"{10**power:,}"
    return "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
