"""Quiet axes. pyqtgraph chooses the ticks; here they are worded and drawn."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from explorer.plotspec.dates import date_ticks
from explorer.plotspec.digits import MISSING
from explorer.plotspec.formatting import coordinate
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import Axis
from explorer.render.context import PaintContext, context_of
from explorer.render.mapping import ViewUnit
from explorer.render.text import elided, width_of

_ROW = 17.0
_GAP = 6.0
_TICK_LENGTH, _SLACK = 3, 1.0
_MAX_TICK_WIDTH, _MIN_NAME_WIDTH, _DATE_WIDTH = 140.0, 48.0, 85.0
_TICK = Stroke(ColourRole.FAINT, 1.0)


class PlotAxis(pg.AxisItem):
    picture: list[tuple[float, str]] | None
    """The ticks. pyqtgraph forgets its picture whenever they may have changed."""

    def __init__(self, side: str) -> None:
        super().__init__(side)
        self._axis, self._unit, self._length = Axis(), ViewUnit(), 1.0
        self._overhang = 0.0
        self.enableAutoSIPrefix(False)
        self.setStyle(maxTickLevel=0)

    def show_axis(
        self, axis: Axis | None, unit: ViewUnit, length: float, overhang: float = 0.0
    ) -> None:
        """`length` is in logical pixels, so that a larger figure has no more ticks.

        The first category's name may begin `overhang` before the axis does.
        """
        self.setVisible(axis is not None)
        shown = self._axis, self._unit, self._length, self._overhang
        if axis is None or (axis, unit, length, overhang) == shown:
            return
        self._axis, self._unit, self._length, self._overhang = axis, unit, length, overhang
        self.picture = None
        self.setLogMode(axis.log)
        # pyqtgraph's count grows with the root of the length, and this makes it proportional.
        self.setTickDensity(math.sqrt(length / 300) * (1.32 if self.orientation == "left" else 1))

    def needed_width(self, least: float) -> float:
        """Of an upright axis. It grows in steps, so that panning seldom moves the frame."""
        texts = [text for _, text in self._ticks()] + [self._axis.label] * _is_symbol(self._axis)
        widest = math.ceil(max(map(width_of, texts), default=0.0) / 8) * 8
        return max(widest, least) + _GAP + _ROW * _needs_a_row(self._axis)

    def ruling(self) -> list[float]:
        """How far up an upright axis each faint line crosses the plot, from 0 to 1."""
        axis = self._axis
        is_ruled = self.isVisible() and axis.ruled and not axis.names and axis.ticks is None
        return [share for share, _ in self._ticks()] if is_ruled else []

    def label_rect(self) -> QRectF:
        """Where a name with a row of its own stands, in the axis's pixels."""
        length, width, height = width_of(self._axis.label) + 4, self.width(), self.height()
        if self.orientation == "left":
            return QRectF(-3, (height - min(length, height)) / 2, _ROW + 1, min(length, height))
        return QRectF((width - min(length, width)) / 2, _ROW + 1, min(length, width), _ROW + 1)

    def boundingRect(self) -> QRectF:
        """Labels overhang the ends, and the first may reach under the upright axis."""
        return QRectF(self.rect().adjusted(-self.x() - 1, -3, 1, 3))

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
        return [coordinate(self._unit.to_data(value), span) for value in values]

    def paint(self, painter: QPainter, *_: object) -> None:
        """pyqtgraph's own takes 1 ms, and its QPicture is rescaled on a page of another DPI."""
        paint = self._paint_y if self.orientation == "left" else self._paint_x
        paint(context_of(self, painter))

    def _ticks(self) -> list[tuple[float, str]]:
        """Each tick's share of the way along the axis, and its label."""
        if self.picture is None:
            low, high = self.range
            ticks = self._chosen_ticks()
            if gap := self._axis.gap:
                edge, middle = self._unit.to_view(np.array([gap.high, gap.at(0.5)])).tolist()
                ticks = [(middle, MISSING), *(tick for tick in ticks if tick[0] > edge)]
            shares = [((value - low) / (high - low), text) for value, text in ticks]
            ticks = [(share, text) for share, text in shares if abs(share - 0.5) < 0.501]
            width = _MAX_TICK_WIDTH
            if self._axis.names and self.orientation == "bottom" and not self._packed(ticks):
                # Each name keeps to its own band.
                band = self._length / (high - low) * (2 if _may_stagger(self._axis) else 1)
                width = max(band - _GAP - 1, _MIN_NAME_WIDTH)
            self.picture = [(share, elided(text, width)) for share, text in ticks]
        return self.picture

    def _packed(self, ticks: list[tuple[float, str]]) -> list[float]:
        """Where the names of categories start, if long ones can push their neighbours aside.

        Each must stay under its tick. If they cannot all, this is empty.
        """
        if not self._axis.names or _may_stagger(self._axis):
            return []
        starts, free_to = [], self._length + 1
        for share, text in reversed(ticks):
            x, width = share * self._length, width_of(text)
            end = min(x + width / 2, free_to)
            if end < x + _TICK_LENGTH or end - width < -self._overhang or width > _MAX_TICK_WIDTH:
                return []
            starts.append(end - width)
            free_to = end - width - _GAP - 1
        return starts[::-1]

    def _chosen_ticks(self) -> list[tuple[float, str]]:
        """In the units of the view."""
        axis = self._axis
        given = (
            [(float(k), name) for k, name in enumerate(axis.names)] if axis.names else axis.ticks
        )
        if axis.dates:
            room = _DATE_WIDTH if self.orientation == "bottom" else 2 * _ROW
            given = date_ticks(self._unit.span(*self.range), max(int(self._length // room), 2))
        if given is not None:
            return [(self._unit.to_view(at).item(), text) for at, text in given]
        ((spacing, values),) = self.tickValues(*self.range, self._length)
        return list(zip(values, self.tickStrings(values, 1, spacing), strict=True))

    def _paint_x(self, context: PaintContext) -> None:
        label, width, y = self._axis.label, self.width(), 12
        ticks = [(share * width, text) for share, text in self._ticks()]
        left, right = -self.x(), width + 1
        if _is_symbol(self._axis):
            context.write(right, y, label, ColourRole.INK, align=1)
            right -= width_of(label) + _GAP
        else:
            context.write(width / 2, y + _ROW - 2, elided(label, width), align=0.5)
        free_from = [left] * (2 if _may_stagger(self._axis) else 1)
        centred = [min(x - width_of(text) / 2, width + 1 - width_of(text)) for x, text in ticks]
        for start, (_, text) in zip(self._packed(self._ticks()) or centred, ticks, strict=True):
            for row, free in enumerate(free_from):
                if free <= start <= right - width_of(text) + _SLACK:
                    context.write(start, y + row * (_ROW - 2), text)
                    free_from[row] = start + width_of(text) + _GAP
                    break
        context.use(_TICK).drawLines([QLineF(x, 0, x, _TICK_LENGTH) for x, _ in ticks])

    def _paint_y(self, context: PaintContext) -> None:
        label, right, height = self._axis.label, self.width(), self.height()
        taken = []
        if _is_symbol(self._axis):
            taken.append(5.0)
            context.write(right - _GAP, taken[0], label, ColourRole.INK, align=1)
        elif label:
            with context.saved() as painter:
                painter.translate(6, height / 2)
                painter.rotate(-90)
                context.write(0, 0, elided(label, height), align=0.5)
        for share, text in self._ticks():
            y = (1 - share) * height
            middle = min(max(y, 3), height - 4)
            if all(abs(middle - other) >= 13 for other in taken):
                taken.append(middle)
                context.write(right - _GAP, middle, text, align=1)
                if not self._axis.ruled:
                    context.use(_TICK).drawLine(QLineF(right - _TICK_LENGTH, y, right, y))


def needed_height(axis: Axis | None) -> float:
    """Of a level axis."""
    return 0.0 if axis is None else _ROW + _TICK_LENGTH + (_ROW - 2) * _needs_a_row(axis)


def _is_symbol(axis: Axis) -> bool:
    """A name as short as x₁ stands at the end of the ticks and needs no row of its own."""
    return 0 < len(axis.label) <= 2 and not axis.roomy


def _needs_a_row(axis: Axis) -> bool:
    return _may_stagger(axis) or (bool(axis.label) and not _is_symbol(axis))


def _may_stagger(axis: Axis) -> bool:
    """Whether a category's name that has no room beside the one before goes on a second row."""
    return bool(axis.names) and axis.roomy and not axis.label


def _power_text(power: int) -> str:
    if 0 <= power <= 4:
        return f"{10**power:,}"
    return "10" + str(power).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
