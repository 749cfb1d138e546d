"""A ViewBox's mapping as an immutable value, which takes arrays and can go to a worker."""

import math
import sys
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QTransform

from ensembles.arrays import Floats
from explorer.document.bounds import Bounds, Span

MAX_FRAMES_AWAY = 20.0
"""Positions are held within this many frames of the view, where Qt still draws reliably."""


@dataclass(frozen=True)
class ViewUnit:
    """How a ViewBox counts along one axis: in multiples of `size`, or in powers of ten."""

    size: float = 1.0
    log: bool = False

    @classmethod
    def of(cls, span: Span) -> Self:
        """1 for ordinary data. pyqtgraph's arithmetic overflows on spans near 1e±308."""
        return cls(10.0 ** (100 * round(math.log10(span.half) / 100)))

    def to_view(self, values: Floats | float) -> Floats:
        return np.asarray(np.log10(values) if self.log else values / self.size)

    def to_data(self, value: float) -> float:
        value = 10**value if self.log else value * self.size
        return min(max(value, -sys.float_info.max), sys.float_info.max)

    def range(self, span: Span) -> list[float]:
        return [float(self.to_view(end)) for end in span.ends]

    def span(self, low: float, high: float) -> Span:
        return Span(self.to_data(low), self.to_data(high))


@dataclass(frozen=True)
class Frame:
    """The rectangle of pixels in which `bounds` is drawn."""

    rect: QRectF
    bounds: Bounds
    units: tuple[ViewUnit, ViewUnit]
    transform: QTransform
    """From the ViewBox's coordinates to pixels."""

    def x(self, values: Floats | float) -> Floats:
        return self._pixels(0, values)

    def y(self, values: Floats | float) -> Floats:
        return self._pixels(1, values)

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.x(x)), float(self.y(y)))

    def data_at(self, position: QPointF) -> tuple[float, float]:
        x = (position.x() - self.transform.dx()) / self.transform.m11()
        y = (position.y() - self.transform.dy()) / self.transform.m22()
        return self.units[0].to_data(x), self.units[1].to_data(y)

    def translated(self, offset: QPointF) -> Self:
        transform = self.transform * QTransform.fromTranslate(offset.x(), offset.y())
        return replace(self, rect=self.rect.translated(offset), transform=transform)

    @np.errstate(over="ignore")
    def _pixels(self, axis: int, values: Floats | float) -> Floats:
        scale, offset, low, high = self._axes[axis]
        return np.minimum(np.maximum(self.units[axis].to_view(values) * scale + offset, low), high)

    @cached_property
    def _axes(self) -> tuple[tuple[float, float, float, float], ...]:
        """For x and for y: the scale, the offset, and the least and the greatest pixel."""
        rect, to = self.rect, self.transform
        x, y = MAX_FRAMES_AWAY * rect.width(), MAX_FRAMES_AWAY * rect.height()
        return (
            (to.m11(), to.dx(), rect.left() - x, rect.left() + x),
            (to.m22(), to.dy(), rect.top() - y, rect.top() + y),
        )
