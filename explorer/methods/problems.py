"""What the methods share in drawing a problem to do by hand.

Only `Random.random` is called, as Python promises the same numbers from it in every version.
"""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from explorer.data.examples.generators import SIGNS
from explorer.data.points import Points

if TYPE_CHECKING:
    from ensembles.trees.cuts import Cuts

_LEAD = 1.05
"""The best cut gains this many times as much as the next, so that rounding cannot hide it."""


def whole(rng: Random, low: int, high: int) -> int:
    """From `low` to `high`, both included."""
    return low + int(rng.random() * (high - low + 1))


def some_of(rng: Random, count: int, size: int) -> list[int]:
    """So many different numbers below `size`, in rising order."""
    return sorted(sorted(range(size), key=lambda _: rng.random())[:count])


def numbers_on_a_line(rng: Random, n: int, highest: int) -> Points:
    """Whole x from 1 to 9, and whole y from 1 to `highest` with a whole mean."""
    while sum(y := [whole(rng, 1, highest) for _ in range(n)]) % n or len(set(y)) < n - 1:
        pass
    return Points.of([1 + x for x in some_of(rng, n, 9)], y)


def classes_on_a_line(rng: Random, n: int) -> Points:
    """Whole x from 1 to 9."""
    return Points.of([1 + x for x in some_of(rng, n, 9)], _labels(rng, n), SIGNS)


def classes_on_a_grid(rng: Random, n: int, side: int) -> Points:
    """At different places, with whole coordinates from 1 to `side`."""
    places = np.array([divmod(cell, side) for cell in some_of(rng, n, side * side)])
    return Points.of(1 + places, _labels(rng, n), SIGNS)


def _labels(rng: Random, n: int) -> list[bool]:
    """Two at least of each class, and never as many of one as of the other."""
    while 2 * (count := whole(rng, 2, n - 2)) == n:
        pass
    positive = some_of(rng, count, n)
    return [row in positive for row in range(n)]


def are_multiples(values: ArrayLike, step: ArrayLike) -> bool:
    ratios = np.divide(values, step)
    return bool(np.abs(ratios - ratios.round()).max() < 1e-9)


def has_clear_winner(cuts: Iterable["Cuts"]) -> bool:
    """Whether one of these cuts gains something, and plainly more than any other."""
    *_, second, best = sorted([0.0, 0.0, *(gain for each in cuts for gain in each.scores)])
    return bool(best > max(_LEAD * second, 1e-3))
