"""The stumps that a round chose among, for looking at afterwards."""

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import lean_kernel
from ensembles.arrays import Floats
from ensembles.trees.criteria import midpoint
from ensembles.trees.nodes import Indices
from ensembles.trees.sorted_data import Training
from ensembles.trees.structure import Stump
from ensembles.trees.stumps import GRAINS, Search, empty_search, find_stumps


def best_stumps(training: Training, weights: Floats, limit: int) -> list[Stump]:
    """The first `limit` stumps of least error, in tie order."""
    search = empty_search(training, limit)
    ties = _search(training, weights, search)
    return [Stump(*fields) for fields in search.found[:ties].tolist()]


def error_curves(training: Training, weights: Floats) -> list[tuple[Floats, Floats]]:
    """For each feature, its candidate thresholds and the least weighted error at each."""
    search = empty_search(training, thorough=True)
    _search(training, weights, search)
    curves = []
    for f, blocked in enumerate(search.blocked):
        cuts = np.flatnonzero(~blocked)
        thresholds = np.empty(len(cuts))
        _thresholds(training.columns[f], training.order[f], cuts, thresholds)
        curves.append((thresholds, search.errors[f, cuts] / GRAINS))
    return curves


@lean_kernel
def _search(training: Training, weights: Floats, search: Search) -> int:
    return find_stumps(training, weights, search)


@lean_kernel
def _thresholds(x: Floats, order: Indices, cuts: NDArray[np.intp], thresholds: Floats) -> None:
    for j in range(len(cuts)):
        thresholds[j] = midpoint(x[order[cuts[j]]], x[order[cuts[j] + 1]])
