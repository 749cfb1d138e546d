"""The rectangle that a plot's data is drawn in, and the way between data and pixels."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from ensembles.arrays import Floats
from explorer.document.bounds import Bounds, Span

_FAR = 20.0
"""Positions are held within this many frames of the view, where Qt still draws reliably."""


@dataclass(frozen=True)
class Frame:
    rect: QRectF
    bounds: Bounds
    log: bool = False

    def x(self, values: Floats | float) -> Floats:
        shares = self._across.share(np.log10(values) if self.log else values)
        return self.rect.left() + _near(shares) * self.rect.width()

    def y(self, values: Floats | float) -> Floats:
        return self.rect.bottom() - _near(self.bounds.y.share(values)) * self.rect.height()

    def point(self, x: float, y: float) -> QPointF:
        return QPointF(float(self.x(x)), float(self.y(y)))

    def shares(self, position: QPointF) -> tuple[float, float]:
        """How far across and up a position is, from 0 to 1 inside the frame."""
        across = (position.x() - self.rect.left()) / self.rect.width()
        return across, (self.rect.bottom() - position.y()) / self.rect.height()

    def data_at(self, position: QPointF) -> tuple[float, float]:
        across, up = self.shares(position)
        x = self._across.at(across)
        return 10**x if self.log else x, self.bounds.y.at(up)

    @cached_property
    def _across(self) -> Span:
        return Span(*map(math.log10, self.bounds.x.ends)) if self.log else self.bounds.x


def _near(shares: Floats) -> Floats:
    return shares.clip(-_FAR, _FAR)
