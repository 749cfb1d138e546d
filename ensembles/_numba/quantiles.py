"""Weighted medians and quantiles for kernels. They reorder both arrays, and allocate nothing."""

import numpy as np

from ensembles._numba.jit import compiled, compiled_loop, compiled_sum
from ensembles._numba.sums import total
from ensembles.arrays import ROUNDING, Floats


@compiled
def lower_quantile(values: Floats, weights: Floats, q: float) -> float:
    """The least value that a share q of the weight does not exceed."""
    return select(values, weights, q * total(weights) * (1 - ROUNDING))


@compiled
def median(values: Floats, weights: Floats) -> float:
    """Where exactly half the weight lies on each side of a gap, its midpoint."""
    half = total(weights) / 2
    lower = select(values, weights, half * (1 - ROUNDING))
    return (lower + select(values, weights, half * (1 + ROUNDING))) / 2


@compiled_loop
def select(values: Floats, weights: Floats, needed: float) -> float:
    """The least value with the `needed` weight at or below it.

    Quickselect: weigh the values below a guess, and keep the side that holds the answer.
    """
    count = len(values)
    while True:
        guess = values[count // 2]
        below, up_to = _weigh(values[:count], weights, guess)
        if below >= needed:
            side = -1.0
        elif up_to < needed:
            side, needed = 1.0, needed - up_to
        else:
            return float(guess)
        kept = np.uint64(0)
        for k in range(count):
            value, weight = values[k], weights[k]
            values[k], weights[k] = values[kept], weights[kept]
            values[kept], weights[kept] = value, weight
            kept += np.uint64(side * value > side * guess)
        if not kept:  # Rounding left `needed` a hair above all that remained.
            return float(guess)
        count = np.int64(kept)  # type: ignore[assignment]


@compiled_sum
def _weigh(values: Floats, weights: Floats, guess: float) -> tuple[float, float]:
    below = up_to = 0.0
    for k in range(len(values)):
        weight = weights[k]
        below += weight if values[k] < guess else 0.0
        up_to += weight if values[k] <= guess else 0.0
    return below, up_to
