"""Adding up weights, inside kernels."""

from ensembles._numba.jit import compiled, compiled_sum
from ensembles.arrays import Floats


@compiled
def normalise(weights: Floats) -> float:
    """wᵢ ← wᵢ / Z, where Z, which is returned, is their sum."""
    Z = total(weights)
    for i in range(len(weights)):
        weights[i] /= Z
    return Z


@compiled
def total(values: Floats) -> float:
    """Summed in short stretches, which keeps the rounding of a million terms negligible."""
    whole = 0.0
    for start in range(0, len(values), 512):
        whole += _sum(values[start : start + 512])
    return whole


@compiled_sum
def _sum(values: Floats) -> float:
    whole = 0.0
    for i in range(len(values)):
        whole += values[i]
    return whole
