"""How the values of one column lie along an axis."""

from dataclasses import dataclass

import numpy as np

from ensembles.arrays import Floats
from explorer.data.memo import per_points
from explorer.data.points import ColumnKind, Feature, Points
from explorer.document.bounds import Span

_SPREAD = 0.7
"""The share of a category's band, or of the gap, over which its points are spread."""
_FEW_DAYS, _LEAST_FOR_A_TAIL = 20, 500
_STRIDES = 0.7548776662466927, 0.5698402909980532
"""Multiples of these two fill a square more evenly than random numbers do."""


@dataclass(frozen=True)
class Scale:
    """Category k has the band from k − ½ to k + ½. Missing values have a band below all others."""

    column: Feature
    extremes: tuple[float, float]
    gap: Span | None
    """The band of the missing values, if there are any."""
    tail: float | None = None
    """Where a thin tail begins that is so long that showing it would squeeze the rest to a line."""

    @property
    def has_categories(self) -> bool:
        return self.column.kind is ColumnKind.CATEGORY

    @property
    def is_plain(self) -> bool:
        """Whether every value is its own position."""
        return self.gap is None and not self.has_categories

    @property
    def gap_edge(self) -> float:
        return self.gap.high if self.gap else -np.inf

    def span(self, margin: float = 0.04, with_tail: bool = False) -> Span:
        """What shows every value but those of a long tail."""
        low, high = self.extremes
        high = high if with_tail or self.tail is None else self.tail
        known = (
            Span(low, high) if self.has_categories else Span.around(np.array([low, high]), margin)
        )
        return Span(self.gap.low, known.high) if self.gap else known

    def positions(self, values: Floats, axis: int = 0) -> Floats:
        """Points that share a band are spread across it, each by its row."""
        if self.is_plain:
            return values
        offsets = _SPREAD * (scatter(len(values), axis) - 0.5)
        positions = values + offsets if self.has_categories else values
        if self.gap is None:
            return positions
        return np.where(
            np.isnan(values), self.gap.at(0.5) + self.gap.half * (2 * offsets), positions
        )

    def values(self, positions: Floats | float) -> Floats:
        return np.where(positions <= self.gap_edge, np.nan, self.column.nearest(positions))

    def entered(self, positions: Floats | float) -> Floats:
        """`values` for the mouse, which gives whole days where there are many."""
        low, high = self.extremes
        is_long = self.column.kind is ColumnKind.DATE and high - low > _FEW_DAYS
        return self.values(positions).round() if is_long else self.values(positions)

    def borders(self) -> Floats:
        """Where one band ends and the next begins."""
        between = np.arange(1, len(self.column.categories)) - 0.5
        return np.asarray(np.append(self.gap_edge, between) if self.gap else between, np.float64)


def scatter(n: int, axis: int) -> Floats:
    """(n,) from 0 to 1, evenly spread, and unrelated between the two axes."""
    return (0.5 + _STRIDES[axis] * np.arange(n, dtype=np.float64)) % 1


@per_points
def scale_of(points: Points, feature: int, test: Points | None = None) -> Scale:
    column = points.columns[feature]
    values = np.concatenate(
        [each.features[:, feature] for each in (points, test) if each is not None]
    )
    known, tail = values[~np.isnan(values)], None
    if column.kind is ColumnKind.CATEGORY:
        extremes, gap = (-0.5, max(len(column.categories), 1) - 0.5), Span(-1.5, -0.5)
    else:
        extremes = (float(known.min()), float(known.max())) if len(known) else (0.0, 1.0)
        tail = _tail_of(known) if len(points.columns) > 2 else None
        bulk = np.array([extremes[0], extremes[1] if tail is None else tail])
        gap = Span.around(bulk, 0.04).part(-0.1, 0)
    return Scale(column, extremes, gap if len(known) < len(values) else None, tail)


def _tail_of(values: Floats) -> float | None:
    """The highest 2% are a tail if they take up more than two thirds of the range."""
    if len(values) < _LEAST_FOR_A_TAIL or values.min() == values.max():
        return None
    start = float(np.quantile(values, 0.98, method="higher"))
    return start if 0 < Span(values.min(), values.max()).share(start) < 1 / 3 else None
