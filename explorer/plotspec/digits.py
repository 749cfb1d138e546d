"""Writing a number that is in the units of a column, with as many digits as its values need."""

import math
from functools import cached_property

import numpy as np

from ensembles.arrays import Floats
from explorer.data.memo import per_points
from explorer.data.points import ColumnKind, Points
from explorer.document.bounds import Span
from explorer.plotspec.formatting import FLOAT_DIGITS, date_text, exponent, fixed, in_full

MISSING = "missing"
_TYPED_DIGITS = 12
"""A number with no more digits than this was written by someone, and is not rounded."""


class Digits:
    """Every threshold, prediction, residual and error of one column is written here."""

    def __init__(self, values: Floats) -> None:
        self._values = values

    def threshold(self, cut: float) -> str:
        """Text that, read back, has the same values of the column at or below it as the cut has."""
        low, high = self._neighbours(cut)
        gap = high / 2 - low / 2
        near = gap / 10 if math.isfinite(gap) else abs(cut) * 1e-9
        for digits in range(4, 18):
            rounded = _significant(cut, digits)
            if low <= rounded < high and abs(rounded - cut) <= near:
                break
        # On paper it is the midpoint itself, which is worth two more digits.
        longer = _significant(cut, digits + 2)
        is_midpoint = abs(longer - cut) <= 2 * math.ulp(cut) and low <= longer < high
        return in_full(longer if is_midpoint else rounded)

    def value(self, value: float, finer: int = 5) -> str:
        """A prediction, to `finer` digits of the column's spread."""
        digits = exponent(value) - exponent(self._spread) + finer
        # Among values far smaller than the rest, the spread is no guide.
        low, high = self._neighbours(value)
        if math.isfinite(gap := high / 2 - low / 2):
            digits = max(digits, min(exponent(value) - exponent(gap) + 2, finer - 1))
        return in_full(_significant(value, min(digits, FLOAT_DIGITS)))

    def datum(self, value: float) -> str:
        """One of the column's own values: as it was typed, or else told from its neighbours."""
        if math.isnan(value):
            return MISSING
        if _significant(value, _TYPED_DIGITS) == value:
            return in_full(value)
        low, high = (
            self._neighbours(math.nextafter(value, -math.inf))[0],
            self._neighbours(value)[1],
        )
        gap = min(value / 2 - low / 2, high / 2 - value / 2, self._spread / 1e4)
        digits = exponent(value) - exponent(gap) + 1
        return in_full(_significant(value, min(max(digits, 4), 17)))

    def amount(self, value: float) -> str:
        """A residual or an error, or a prediction in a table, where the decimals line up."""
        return fixed(value, max(4 - exponent(self._spread), 2 - exponent(value), 0))

    def rounded(self, position: float, view: Span) -> float:
        """The position with no more digits than the view or the column can tell apart."""
        if _significant(position, _TYPED_DIGITS) == position:
            return position
        low, high = self._neighbours(position)
        finest = min(view.half / 10, self._spread / 10, high / 2 - low / 2)
        return _significant(position, exponent(position) - exponent(finest) + 2)

    def _neighbours(self, value: float) -> tuple[float, float]:
        """The column's greatest value at or below this one, and its least above; or ±∞."""
        distinct = self._distinct
        k = int(np.searchsorted(distinct, value, side="right"))
        low = float(distinct[k - 1]) if k else -math.inf
        return low, float(distinct[k]) if k < len(distinct) else math.inf

    @cached_property
    def _distinct(self) -> Floats:
        return np.unique(self._values[~np.isnan(self._values)])

    @cached_property
    def _spread(self) -> float:
        """The range of the values or, if outliers stretch it, what it would be without them."""
        halves = self._distinct / 2
        if len(halves) < 2:
            return float(abs(self._distinct).max(initial=0)) or 1.0
        gaps = np.diff(halves[:: len(halves) // 1000 + 1])
        usual = float(np.partition(gaps, (len(gaps) - 1) // 2)[(len(gaps) - 1) // 2])
        return min(2 * min(float(halves[-1] - halves[0]), 4 * usual * len(gaps)), 1e308) or 5e-324


class CategoryNames(Digits):
    def __init__(self, values: Floats, names: tuple[str, ...]) -> None:
        super().__init__(values)
        self._names = names

    def datum(self, value: float) -> str:
        return MISSING if math.isnan(value) else self._names[round(value)]

    def rounded(self, position: float, view: Span) -> float:
        return position


class Dates(Digits):
    def threshold(self, cut: float) -> str:
        """The last day that is at or below it or, if times of day matter, the very moment."""
        day = math.floor(cut)
        return self.datum(day if self._neighbours(cut)[0] <= day else cut)

    def datum(self, value: float) -> str:
        return MISSING if math.isnan(value) else date_text(value)

    def rounded(self, position: float, view: Span) -> float:
        return float(round(position)) if view.half > 10 else position


@per_points
def digits_of(points: Points, column: int) -> Digits:
    """For a feature or, after the last feature, for the target."""
    if column == len(points.columns):
        return Digits(points.target)
    feature, values = points.columns[column], points.features[:, column]
    if feature.kind is ColumnKind.CATEGORY:
        return CategoryNames(values, feature.categories)
    return Dates(values) if feature.kind is ColumnKind.DATE else Digits(values)


def _significant(value: float, digits: int) -> float:
    """Rounded to so many significant digits. With none left it is 0, or the next power of ten."""
    try:
        return round(float(value), digits - 1 - exponent(value)) + 0.0
    except OverflowError:  # Rounding up would pass the largest float.
        return float(value)
