"""The cuts that a node could choose from, and their scores, worked out afterwards to be shown."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import lean_kernel
from ensembles.arrays import ROUNDING, Bools, Floats
from ensembles.checks import packed, whole_number
from ensembles.trees.arrangements import Response, arrange, count_variants, empty_arrangement
from ensembles.trees.bins import NO_BINS, Bins
from ensembles.trees.candidates import thresholds_after
from ensembles.trees.criteria import GINI
from ensembles.trees.gains import GainParams, Sums, gain, is_allowed
from ensembles.trees.grower import TreeParams
from ensembles.trees.nodes import Indices
from ensembles.trees.sorted_data import SortedData, TrainingSet
from ensembles.trees.structure import Trees
from ensembles.trees.stumps import FIXED_POINT_SCALE

MISSING = -1
"""Stands for the missing values in `Cuts.order`."""

_arrange = lean_kernel(arrange)


@dataclass(frozen=True, eq=False)
class Cuts:
    """The cuts of one feature at one node.

    Attributes
    ----------
    thresholds : array of shape (cuts,)
        In rising order. ∞ parts the present values from the missing. For categories, k + 0.5
        parts `order[: k + 1]` from the rest.
    scores : array of shape (cuts,)
        Gains, or the weighted errors of stumps. Missing numbers count on their better side.
    order : tuple of int, or None
        The codes of the node's categories as they were tried, where −1 is "missing". With more
        than two classes it is the order that holds the best cut. None for numbers.
    """

    thresholds: Floats
    scores: Floats
    order: tuple[int, ...] | None = None


def reaching(tree: Trees, node: int | None, X: SortedData) -> Bools:
    """(n,) the points that reach a node of one tree. None is the root."""
    if node is None:
        return np.ones(X.columns.shape[1], np.bool_)
    if whole_number("node", node, 0) not in np.concatenate([*tree.levels()]):
        raise ValueError(f"The tree has no node {node}.")
    return tree.reaches(node, X.columns.T)


def node_cuts(
    data: TrainingSet, params: TreeParams, tree: Trees, w: Floats, feature: int, node: int | None
) -> Cuts:
    """`impurity_cuts` at a node of a tree that was grown with the weights w (n,)."""
    return impurity_cuts(data, params, w * reaching(tree, node, data.X), feature)


def impurity_cuts(data: TrainingSet, params: TreeParams, weights: Floats, feature: int) -> Cuts:
    """Scores are the node's impurity less the weighted mean of its children's.

    The weights (n,) are 0 outside the node.
    """

    def part(of_class: Floats, of_side: Floats) -> Floats:
        """One class's part in a side's weight times its impurity."""
        p = np.where(of_class > 0, of_class / of_side, 1.0)
        return np.asarray(of_class * (1 - p if params.criterion == GINI else -np.log2(p)))

    def gains(points: Indices) -> Floats:
        w, y = weights[points], data.y[points]
        (left, right), total = _sides(w), w.sum()
        if data.n_classes:
            fall = np.zeros(len(left))
            for label in np.unique(y):
                own = w * (y == label)
                own_left, own_right = _sides(own)
                fall += part(own.sum(), total) - part(own_left, left) - part(own_right, right)
        else:
            excess_left, excess_right = _sides(w * (y - np.average(y, weights=w)))
            fall = (excess_left**2 / left + excess_right**2 / right) * data.unit * data.unit
        sizes = _sides(np.ones(len(w))) if params.counts_rows else (left, right)
        is_big_enough = np.minimum(*sizes) >= params.min_leaf
        return np.where(is_big_enough, np.maximum(fall, 0) / total, np.nan)

    response = Response(data.y, packed(weights), True, data.n_classes)
    return _cuts(data.X, feature, weights > 0, response, gains)


def stump_cuts(data: TrainingSet, weights: Floats, feature: int) -> Cuts:
    """Scores are the least weighted error of a stump that names two different classes."""

    def negative_errors(points: Indices) -> Floats:
        w, y = (weights[points] * FIXED_POINT_SCALE).astype(np.int64), data.y[points]
        best_left, best_right = _sides(w * (y == 0))
        correct = np.zeros_like(best_left)
        for label in range(1, data.n_classes):
            left, right = _sides(w * (y == label))
            correct = np.maximum(correct, np.maximum(best_left + right, left + best_right))
            best_left, best_right = np.maximum(best_left, left), np.maximum(best_right, right)
        return np.asarray((correct - w.sum()) / FIXED_POINT_SCALE)

    response = Response(data.y, packed(weights), True, data.n_classes)
    cuts = _cuts(data.X, feature, np.ones(len(weights), np.bool_), response, negative_errors)
    return replace(cuts, scores=np.abs(cuts.scores))


def gain_cuts(
    X: SortedData, params: GainParams, bins: Bins, a: Floats, b: Floats, inside: Bools, feature: int
) -> Cuts:
    """Scores are the gains of `gains.py`, for the node that holds the points `inside` (n,)."""

    def gains(points: Indices) -> Floats:
        A, B = a[points].cumsum(), b[points].cumsum()
        sums = Sums(A[-1], B[-1], ROUNDING * np.abs(a[points]).sum())
        return np.where(is_allowed(params, sums, B), gain(params, sums, A, B), np.nan)[:-1]

    return _cuts(X, feature, inside, Response(packed(a), packed(b), False, 0), gains, bins)


def _sides(values: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
    """The sums before and after each cut."""
    return values[:-1].cumsum(), values[:0:-1].cumsum()[::-1]


@np.errstate(all="ignore")
def _cuts(
    X: SortedData,
    feature: int,
    inside: Bools,
    response: Response,
    score: Callable[[Indices], Floats],
    bins: Bins = NO_BINS,
) -> Cuts:
    """score(points) is higher for a better cut between two of them, and NaN if it is forbidden."""
    f = whole_number("feature", feature, 0, len(X.columns) - 1)
    x, n_categories, is_binned = X.columns[f], int(X.n_categories[f]), len(bins.edges) > 0
    if is_binned:
        x = bins.values[f, bins.codes[:, f]]
    rising = X.order[0, np.argsort(x[X.order[0]])] if is_binned else X.order[f]
    rising = rising[inside[rising]]
    if not len(rising):
        return Cuts(np.empty(0), np.empty(0), () if n_categories else None)

    arranged, tried = empty_arrangement(len(x)), []
    for variant in range(count_variants(x, n_categories, rising, response.n_classes)):
        _arrange(x, n_categories, rising, response, variant, arranged)
        points = arranged.points[: len(rising)]
        keys = arranged.x[points]
        places = np.flatnonzero(keys[:-1] < keys[1:])
        if n_categories:
            codes = np.nan_to_num(x[points[[*places, -1]]], nan=MISSING).astype(int)
            thresholds, order = np.arange(0.5, len(places), dtype=np.float64), tuple(codes.tolist())
        else:
            thresholds, order = thresholds_after(x, points, places), None
            if is_binned:
                thresholds = bins.edges[f, keys[places].astype(int)]
            thresholds[np.isinf(keys[places + 1])] = math.inf
        tried.append(Cuts(thresholds, score(points)[places], order))

    cuts = tried[0]
    if n_categories:
        cuts = max(tried, key=lambda each: np.fmax.reduce(each.scores, initial=-math.inf))
    elif len(tried) > 1:  # The missing on the left, at every threshold but ∞.
        shared = cuts.scores[: len(tried[1].scores)]
        np.fmax(shared, tried[1].scores, out=shared)
    allowed = ~np.isnan(cuts.scores)
    return Cuts(cuts.thresholds[allowed], cuts.scores[allowed], cuts.order)
