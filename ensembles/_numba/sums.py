"""Arithmetic for kernels."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ensembles._numba.jit import compiled, compiled_loop
from ensembles.arrays import Floats, Ints

_STRETCH = 512


@compiled
def _sum(term: Callable[..., float], n: int, arrays: Any) -> float:
    """Σ term(i, arrays) for i < n, in an order that is the same on every machine and in Python.

    Four running sums keep the processor busy, and short stretches keep the rounding small.
    """
    result, whole = 0.0, n - n % 4
    for start in range(0, whole, _STRETCH):
        first = second = third = fourth = 0.0
        for i in range(start, min(start + _STRETCH, whole), 4):
            first += term(np.uint64(i), arrays)
            second += term(np.uint64(i + 1), arrays)
            third += term(np.uint64(i + 2), arrays)
            fourth += term(np.uint64(i + 3), arrays)
        result += (first + second) + (third + fourth)
    for i in range(whole, n):
        result += term(np.uint64(i), arrays)
    return result


@compiled
def _value(i: np.uint64, values: Floats) -> Any:
    return values[i]


@compiled
def _product(i: np.uint64, arrays: tuple[Floats, Floats]) -> Any:
    a, b = arrays
    return a[i] * b[i]


@compiled
def _weight_if_different(i: np.uint64, arrays: tuple[Floats, Floats, Floats]) -> Any:
    w, a, b = arrays
    return w[i] * (a[i] != b[i])


@compiled_loop
def total(values: Floats) -> float:
    """Σ vᵢ."""
    return _sum(_value, len(values), values)


@compiled_loop
def dot(a: Floats, b: Floats) -> float:
    """Σ aᵢbᵢ."""
    return _sum(_product, len(a), (a, b))


@compiled_loop
def sum_where_different(w: Floats, a: Floats, b: Floats) -> float:
    """Σ wᵢ where aᵢ ≠ bᵢ."""
    return _sum(_weight_if_different, len(w), (w, a, b))


@compiled_loop
def normalise(w: Floats) -> float:
    """wᵢ ← wᵢ / Z, where Z, which is returned, is their sum."""
    Z = total(w)
    for i in range(len(w)):
        w[i] /= Z
    return Z


@compiled
def count_different(a: Floats, b: Floats, among: Ints) -> int:
    count = 0
    for i in among:
        count += a[i] != b[i]
    return count


@compiled
def largest(values: Floats) -> float:
    """The largest size in a matrix. Sizes are ordered as their bits are, which compare faster."""
    most = np.int64(0)
    for k in range(len(values)):
        row = values[k]
        for i in range(len(row)):
            most = max(most, np.float64(abs(row[i])).view(np.int64))
    return np.int64(most).view(np.float64)


@compiled
def power(base: float, exponent: float) -> float:
    """base ** exponent, but quicker in a loop, where the logarithm is taken once."""
    return math.exp(exponent * math.log(base))
