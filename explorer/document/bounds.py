"""Rectangles in the units of the data. Sums are taken in halves, so ±1e308 does not overflow."""

import sys
from dataclasses import dataclass
from typing import Self

import numpy as np

from ensembles.arrays import Floats

_LARGEST = sys.float_info.max


@dataclass(frozen=True)
class Span:
    low: float
    high: float

    @classmethod
    def around(cls, values: Floats, margin: float = 0.06) -> Self:
        """The values with a margin that is a share of their own range."""
        low, high = np.nan_to_num([values.min(), values.max()]).astype(float).tolist()
        size = max(abs(low), abs(high))
        pad = (high / 2 - low / 2) * margin * 2 if high > low else (size / 10 or 1.0)
        pad = max(pad, size * 1e-14, 1e-300)
        return cls(max(low - pad, -_LARGEST), min(high + pad, _LARGEST))

    @property
    def half(self) -> float:
        return self.high / 2 - self.low / 2

    @property
    def ends(self) -> tuple[float, float]:
        return self.low, self.high

    def at(self, share: float) -> float:
        return min(max(self.low + self.half * share + self.half * share, -_LARGEST), _LARGEST)

    def evenly(self, count: int) -> Floats:
        """So many values from end to end. Halving them first keeps their range from overflowing."""
        return 2 * np.linspace(self.low / 2, self.high / 2, count)

    def share(self, values: Floats | float) -> Floats:
        """0 at the low end and 1 at the high end."""
        with np.errstate(over="ignore"):
            return np.asarray((np.divide(values, 2) - self.low / 2) / self.half)

    def part(self, start: float, end: float) -> "Span":
        """The span between two shares of this one, unless floats could not resolve it."""
        part = Span(self.at(start), self.at(end))
        return part if part.half > max(abs(part.low) * 1e-15, 1e-300) else self


@dataclass(frozen=True)
class Bounds:
    x: Span
    y: Span

    @classmethod
    def of(cls, x_low: float, x_high: float, y_low: float, y_high: float) -> Self:
        return cls(Span(x_low, x_high), Span(y_low, y_high))

    @property
    def centre(self) -> tuple[float, float]:
        return self.x.at(0.5), self.y.at(0.5)

    def span(self, axis: int) -> Span:
        return self.y if axis else self.x
