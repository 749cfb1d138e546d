"""The training points, laid out once for every round and tree of a fit."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import Floats, Ints
from ensembles.trees.nodes import Indices


class SortedData(NamedTuple):
    """X, sorted along each feature."""

    columns: Floats
    """(d, n) a row for each feature. NaN is missing, and a category is its code."""
    order: Indices
    """(d, m) the points that have weight, in rising order of each feature, with the missing
    last. For bins, (1, m) in any order."""
    n_categories: Ints
    """(d,) 0 for a feature that holds numbers."""


class TrainingSet(NamedTuple):
    X: SortedData
    y: Floats
    """(n,) indices into the classes, or targets in `unit`s."""
    n_classes: int
    """0 for regression."""
    unit: float
    """See `unit_of`; 1 for classes."""
    weights: Floats
    """(n,) the sample weights, which are 1 unless others were given."""

    @property
    def is_weighted(self) -> bool:
        return bool((self.weights != 1).any())

    @property
    def row_weight(self) -> float:
        """What counts as one row: 1, or the mean of the weights above 0 if that is less."""
        return min(1.0, float(self.weights[self.weights > 0].mean()))

    def least_weight(self, min_samples_leaf: int) -> float:
        """What a leaf must weigh, with room for rounding. A limit of 1 admits any single point."""
        if min_samples_leaf == 1:
            return float(self.weights[self.weights > 0].min()) / 2
        return (min_samples_leaf - 1e-6) * self.row_weight


def training_set(
    points: Floats,
    y: Floats,
    n_classes: int,
    *,
    sort: bool = True,
    n_categories: ArrayLike | None = None,
    weights: Floats | None = None,
) -> TrainingSet:
    columns = np.array(points.T, order="C")  # A copy, as the caller may change X afterwards.
    order = np.argsort(columns, axis=1) if sort else np.arange(len(y))[None]
    if weights is not None and not weights.all():
        order = order[weights[order] > 0].reshape(len(order), -1)
    counts = np.zeros(len(columns)) if n_categories is None else n_categories
    X = SortedData(columns, order.astype(np.uint32), np.array(counts, np.int64))
    unit = 1.0 if n_classes else unit_of(y)
    return TrainingSet(
        X, y / unit, n_classes, unit, np.ones(len(y)) if weights is None else weights
    )


def unit_of(targets: Floats) -> float:
    """A power of two near the largest target. In such units no square overflows or vanishes."""
    return math.ldexp(0.5, math.frexp(np.abs(targets).max())[1])
