"""Arithmetic for kernels. Sums go in short stretches, so a million terms round like a few."""

import math

import numpy as np

from ensembles._numba.jit import compiled, compiled_sum
from ensembles.arrays import Floats, Ints

_STRETCH = 512


@compiled_sum
def normalise(w: Floats) -> float:
    """wᵢ ← wᵢ / Z, where Z, which is returned, is their sum."""
    Z = 0.0
    for start in range(0, len(w), _STRETCH):
        stretch, part = w[start : start + _STRETCH], 0.0
        for i in range(len(stretch)):
            part += stretch[i]
        Z += part
    for i in range(len(w)):
        w[i] /= Z
    return Z


@compiled_sum
def dot(a: Floats, b: Floats) -> float:
    """Σ aᵢbᵢ."""
    total = 0.0
    for start in range(0, len(a), _STRETCH):
        some_a, some_b, part = a[start : start + _STRETCH], b[start:], 0.0
        for i in range(len(some_a)):
            part += some_a[i] * some_b[i]
        total += part
    return total


@compiled_sum
def sum_where_different(w: Floats, a: Floats, b: Floats) -> float:
    """Σ wᵢ where aᵢ ≠ bᵢ."""
    total = 0.0
    for start in range(0, len(w), _STRETCH):
        some_w, some_a, some_b, part = w[start : start + _STRETCH], a[start:], b[start:], 0.0
        for i in range(len(some_w)):
            part += some_w[i] * (some_a[i] != some_b[i])
        total += part
    return total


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
