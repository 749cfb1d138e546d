"""Seeded samples of rows, for measurements that would be slow on all of them."""

import numpy as np

from ensembles.arrays import Ints
from explorer.data.points import Points

MAX_MEASURED = 5_000
"""The most rows that are averaged over, shuffled, or drawn in a strip."""


def some_rows(n: int, most: int = MAX_MEASURED) -> Ints:
    """All of n rows, or always the same `most` of them, in order."""
    return np.arange(n) if n <= most else np.sort(np.random.default_rng(0).choice(n, most, False))


def averaged_rows(points: Points) -> Ints:
    """Rows whose plain mean is the weighted mean of all. Failing that, they are drawn by weight."""
    n, weights = len(points), points.usable_weights
    if weights is None:
        return some_rows(n)
    if (weights % 1 == 0).all() and weights.sum() <= MAX_MEASURED:
        return np.repeat(np.arange(n), weights.astype(np.intp))
    return np.random.default_rng(0).choice(n, MAX_MEASURED, p=points.shares)
