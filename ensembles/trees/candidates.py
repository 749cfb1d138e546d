"""The stumps that a round chose among, and those that a user may try in their place."""

import math
from dataclasses import replace
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import lean_kernel
from ensembles.arrays import Bools, Floats
from ensembles.trees.criteria import midpoint
from ensembles.trees.nodes import LEAF, Indices, is_heavier
from ensembles.trees.sorted_data import SortedData, TrainingSet
from ensembles.trees.structure import Stump, Trees
from ensembles.trees.stumps import StumpSearch, find_stumps, stump_search


def best_stumps(data: TrainingSet, weights: Floats, limit: int) -> list[Stump]:
    """The first `limit` stumps of least error, in tie order."""
    search = stump_search(data, limit)
    ties = _search(data.X, data.y, weights, search)
    found = Trees(3 * np.arange(min(ties, limit), dtype=np.int32), *search.found)
    return [cast(Stump, found.stump(i)) for i in range(len(found))]


def thresholds_after(x: Floats, order: Indices, cuts: NDArray[np.intp]) -> Floats:
    """The thresholds that follow these places in the order."""
    thresholds = np.empty(len(cuts))
    _thresholds(x, order, cuts, thresholds)
    return thresholds


def is_valid(stump: Stump, data: TrainingSet) -> bool:
    """Whether the stump names only a feature, categories and classes that the points have."""
    classes = range(data.n_classes)
    if stump.left not in classes or stump.right not in classes:
        return False
    if stump.feature == LEAF:
        return stump.left == stump.right
    if stump.feature not in range(len(data.X.columns)):
        return False
    codes = range(data.X.n_categories[int(stump.feature)])
    if stump.categories is not None:
        return bool(codes) and all(code in codes for code in stump.categories)
    parts_the_missing = stump.threshold == math.inf and stump.missing_left is False
    return not codes and (math.isfinite(stump.threshold) or parts_the_missing)


def settled(stump: Stump, data: TrainingSet, weights: Floats) -> Trees:
    """The stump as a tree. Unless it says where the missing go, they join the heavier side."""
    x = data.X.columns[int(stump.feature)]
    present = ~np.isnan(x)
    if stump.missing_left is None and not present.all():
        left = weights[Trees.of_stump(stump).goes_left(0, x)].sum()
        stump = replace(stump, missing_left=bool(is_heavier(left, weights[present].sum())))
    return Trees.of_stump(stump)


def mistakes_of(stump: Stump, data: TrainingSet, weights: Floats) -> Bools:
    _, predictions = next(settled(stump, data, weights).tiles(data.X.columns))
    return np.asarray(predictions[0] != data.y)


@lean_kernel
def _search(X: SortedData, y: Floats, weights: Floats, search: StumpSearch) -> int:
    return find_stumps(X, y, weights, search)


@lean_kernel
def _thresholds(x: Floats, order: Indices, cuts: NDArray[np.intp], thresholds: Floats) -> None:
    for j in range(len(cuts)):
        thresholds[j] = midpoint(x[order[cuts[j]]], x[order[cuts[j] + 1]])
