"""Operations that numba would not do on several numbers at once, without `vector_code.py`."""

import math
from typing import Any

import numpy as np

from ensembles.arrays import Floats

_LN2_HIGH, _LN2_LOW = 0.6931471803691238, 1.9082149292705877e-10
"""They add up to ln 2, and the first has few enough bits to be multiplied exactly."""
_ROUNDER = 1.5 * 2.0**52
"""Adding this rounds to a whole number, and leaves that in the low bits."""
_SERIES = tuple((1 / math.factorial(k), 1 / math.factorial(k + 1)) for k in range(12, -1, -2))


def exp(x: Any) -> Any:
    """eˣ for |x| ≤ 700. One number has the same bits in Python as in a kernel."""
    return np.exp(x) if np.ndim(x) else exp_by_series(x)


def exp_by_series(x: Any) -> Any:
    """eˣ = 2ᵏeʳ with |r| ≤ ½ ln 2, where Taylor's series is exact to rounding after 14 terms."""
    shifted = np.float64(x * (1 / math.log(2)) + _ROUNDER)
    k = shifted - _ROUNDER
    r, total = x - k * _LN2_HIGH - k * _LN2_LOW, 0.0
    for even, odd in _SERIES:  # Two terms at a time halve the chain of steps that must wait.
        total = total * (r * r) + (even + odd * r)
    return total * np.int64((shifted.view(np.int64) + 1023) << 52).view(np.float64)


def add_pair(pairs: Floats, k: int, first: float, second: float) -> None:
    """Add to the k-th pair of a contiguous array. Compiled, both sums take one instruction."""
    pairs[2 * int(k) : 2 * int(k) + 2] += first, second


def copy_row(source: Any, target: Any) -> None:
    """numba's own assignment to a slice is slow, and so is Python's loop."""
    target[:] = source
