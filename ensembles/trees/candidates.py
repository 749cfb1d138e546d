"""The stumps that a round chose among, and those that a user may try in their place."""

import math

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import lean_kernel
from ensembles.arrays import Bools, Floats
from ensembles.trees.criteria import midpoint
from ensembles.trees.nodes import LEAF, Indices
from ensembles.trees.sorted_data import SortedData, TrainingSet
from ensembles.trees.structure import Stump
from ensembles.trees.stumps import FIXED_POINT_SCALE, StumpSearch, find_stumps, stump_search


def best_stumps(data: TrainingSet, weights: Floats, limit: int) -> list[Stump]:
    """The first `limit` stumps of least error, in tie order."""
    search = stump_search(data, limit)
    ties = _search(data.X, data.y, weights, search)
    return [Stump(*fields) for fields in search.found[:ties].tolist()]


def error_curves(data: TrainingSet, weights: Floats) -> list[tuple[Floats, Floats]]:
    """For each feature, its candidate thresholds and the least weighted error at each."""
    search = stump_search(data, exhaustive=True)
    _search(data.X, data.y, weights, search)
    curves = []
    for f, blocked in enumerate(search.blocked):
        cuts = np.flatnonzero(~blocked)
        thresholds = thresholds_after(data.X.columns[f], data.X.order[f], cuts)
        curves.append((thresholds, search.errors[f, cuts] / FIXED_POINT_SCALE))
    return curves


def thresholds_after(x: Floats, order: Indices, cuts: NDArray[np.intp]) -> Floats:
    """The thresholds that follow these places in the order."""
    thresholds = np.empty(len(cuts))
    _thresholds(x, order, cuts, thresholds)
    return thresholds


def is_valid(stump: Stump, data: TrainingSet) -> bool:
    """Whether the stump names only a feature and classes that the points have."""
    classes = range(data.n_classes)
    if stump.left not in classes or stump.right not in classes:
        return False
    if stump.feature == LEAF:
        return stump.left == stump.right
    return stump.feature in range(len(data.X.columns)) and math.isfinite(stump.threshold)


def mistakes_of(stump: Stump, data: TrainingSet) -> Bools:
    goes_left = data.X.columns[stump.feature] <= stump.threshold
    return np.asarray(np.where(goes_left, stump.left, stump.right) != data.y)


@lean_kernel
def _search(X: SortedData, y: Floats, weights: Floats, search: StumpSearch) -> int:
    return find_stumps(X, y, weights, search)


@lean_kernel
def _thresholds(x: Floats, order: Indices, cuts: NDArray[np.intp], thresholds: Floats) -> None:
    for j in range(len(cuts)):
        thresholds[j] = midpoint(x[order[cuts[j]]], x[order[cuts[j] + 1]])
