"""Medians and quantiles for kernels. They reorder the values, and allocate nothing."""

import math

from ensembles._numba.jit import compiled, compiled_sum
from ensembles.arrays import ROUNDING, Floats


@compiled
def lower_quantile(values: Floats, q: float) -> float:
    """The least value that a share q of them do not exceed."""
    return _select(values, max(0, math.ceil(q * len(values) * (1 - ROUNDING)) - 1))


@compiled
def median(values: Floats) -> float:
    """Of an even count, the midpoint."""
    n = len(values)
    return (_select(values, (n - 1) // 2) + _select(values, n // 2)) / 2


@compiled_sum
def _select(values: Floats, k: int) -> float:
    """The k-th smallest, from 0, by Hoare's quickselect."""
    low, high = 0, len(values) - 1
    while low < high:
        pivot, i, j = values[k], low, high
        while i <= j:
            while values[i] < pivot:
                i += 1
            while values[j] > pivot:
                j -= 1
            if i <= j:
                values[i], values[j] = values[j], values[i]
                i, j = i + 1, j - 1
        low, high = (i if j < k else low), (j if k < i else high)
    return float(values[k])
