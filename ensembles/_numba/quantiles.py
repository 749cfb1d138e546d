"""Weighted medians and quantiles for kernels. They reorder both arrays, and allocate nothing."""

from ensembles._numba.jit import compiled, compiled_sum
from ensembles.arrays import ROUNDING, Floats


@compiled
def lower_quantile(values: Floats, weights: Floats, q: float) -> float:
    """The least value that a share q of the weight does not exceed."""
    return _select(values, weights, q * _total(weights) * (1 - ROUNDING))


@compiled
def median(values: Floats, weights: Floats) -> float:
    """Where exactly half the weight lies on each side of a gap, its midpoint."""
    half = _total(weights) / 2
    lower = _select(values, weights, half * (1 - ROUNDING))
    return (lower + _select(values, weights, half * (1 + ROUNDING))) / 2


@compiled_sum
def _select(values: Floats, weights: Floats, wanted: float) -> float:
    """The least value with the `wanted` weight at or below it, by Hoare's quickselect."""
    low, high = 0, len(values) - 1
    while low < high:
        pivot, i, j = values[(low + high) // 2], low, high
        while i <= j:
            while values[i] < pivot:
                i += 1
            while values[j] > pivot:
                j -= 1
            if i <= j:
                values[i], values[j] = values[j], values[i]
                weights[i], weights[j] = weights[j], weights[i]
                i, j = i + 1, j - 1
        # Up to j nothing is above the pivot, and from i on nothing is below it.
        below, equal = _total(weights[low : j + 1]), _total(weights[j + 1 : i])
        if j >= low and wanted <= below:
            high = j
        elif i > high or wanted <= below + equal:
            return float(pivot)
        else:
            low, wanted = i, wanted - below - equal
    return float(values[low])


@compiled_sum
def _total(weights: Floats) -> float:
    total = 0.0
    for i in range(len(weights)):
        total += weights[i]
    return total
