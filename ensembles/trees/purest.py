"""The stumps of least Gini impurity or entropy, worked out afterwards to be shown.

The grower finds only the first of them. Each side of such a stump names its heaviest class, so
both sides may name the same one.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from ensembles.arrays import ROUNDING, Floats
from ensembles.trees.candidates import settled
from ensembles.trees.criteria import summarise_classes
from ensembles.trees.cuts import MISSING, Cuts, impurity_cuts
from ensembles.trees.grower import TreeParams
from ensembles.trees.nodes import LEAF, is_heavier
from ensembles.trees.sorted_data import TrainingSet
from ensembles.trees.structure import Stump


def purest_stumps(data: TrainingSet, params: TreeParams, w: Floats, limit: int) -> list[Stump]:
    """The first `limit` of them, in tie order. With no cut to make, it is the constant stump."""
    stumps = [_stump(data, params, w, *cut) for cut in islice(_best_cuts(data, params, w), limit)]
    return stumps or [by_majority(Stump(LEAF, 0.0, 0, 0), data, params, w)[0]][:limit]


def count_purest(data: TrainingSet, params: TreeParams, w: Floats) -> int:
    return max(1, sum(1 for _ in _best_cuts(data, params, w)))


def by_majority(
    stump: Stump, data: TrainingSet, params: TreeParams, w: Floats
) -> tuple[Stump, float]:
    """The same cut with each side naming its heaviest class, and the sides' mean impurity."""
    on_left = np.ones(len(w), np.bool_)
    if stump.feature != LEAF:
        on_left = settled(stump, data, w).goes_left(0, data.X.columns[int(stump.feature)])
    labels = data.y.astype(np.intp)
    sums = (np.bincount(labels, w * side, data.n_classes) for side in (on_left, ~on_left))
    left, right = (summarise_classes(each.astype(np.float64), params.criterion) for each in sums)
    impurity = (left.weight * left.impurity + right.weight * right.impurity) / w.sum()
    says_left, says_right = left if left.weight else right, right if right.weight else left
    return replace(stump, left=int(says_left.value), right=int(says_right.value)), float(impurity)


def _best_cuts(data: TrainingSet, params: TreeParams, w: Floats) -> Iterator[tuple[int, Cuts, int]]:
    """The feature, its cuts and the place among them, of each cut that gains most."""
    if np.ptp(data.y[w > 0]) == 0:  # A pure node is never split.
        return
    each = [impurity_cuts(data, params, w, f) for f in range(len(data.X.columns))]
    most = max(cuts.scores.max(initial=0.0) for cuts in each)
    for feature, cuts in enumerate(each):
        for k in np.flatnonzero(cuts.scores >= most - ROUNDING).tolist():
            yield feature, cuts, k


def _stump(
    data: TrainingSet, params: TreeParams, w: Floats, feature: int, cuts: Cuts, k: int
) -> Stump:
    x, threshold = data.X.columns[feature], float(cuts.thresholds[k])
    has_missing = bool(np.isnan(x[w > 0]).any())
    if cuts.order is not None:
        first, rest = np.split(np.array(cuts.order), [math.ceil(threshold)])
        weight = w[np.isin(np.nan_to_num(x, nan=MISSING), first)].sum()
        left = (rest if is_heavier(weight, w.sum()) else first).tolist()
        codes = tuple(sorted(set(left) - {MISSING}))
        missing_left = MISSING in left if has_missing else None
        stump = Stump(feature, 0.0, 0, 0, missing_left=missing_left, categories=codes)
        return by_majority(stump, data, params, w)[0]
    if not has_missing:
        return by_majority(Stump(feature, threshold, 0, 0), data, params, w)[0]
    (to_right, if_right), (to_left, if_left) = (
        by_majority(Stump(feature, threshold, 0, 0, missing_left=side), data, params, w)
        for side in (False, True)
    )
    return to_left if if_left < if_right - ROUNDING else to_right
