"""Permutation importance (Breiman, 2001): how much the error rises when a column is shuffled.

A shuffled column changes a tree's answer only for the rows whose path asks about that column, and
only from the first node at which the new value goes the other way. So each row goes down each
tree once, and is sent on afresh from just those nodes.
"""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.rng import seed_of
from ensembles.arrays import Bools, Floats, Ints
from ensembles.checks import as_points, as_targets, as_weights, packed, whole_number
from ensembles.combiners import Sum, winners
from ensembles.ensemble import Combiner, Ensemble
from ensembles.estimators.bagging import Bagging
from ensembles.estimators.base import Estimator
from ensembles.median import medians
from ensembles.parallel import thread_count
from ensembles.progress import Progress
from ensembles.trees.nodes import LEAF, Nodes, goes_left
from ensembles.trees.sorted_data import unit_of

_MAX_BLOCK = 2**18
"""The most scores, and the most paths, that a thread works on between two reports."""
_MIN_BLOCKS = 4
"""So that the threads have work to share."""


@dataclass(frozen=True, eq=False)
class PermutationImportance:
    """The error is the share of mistakes, or the mean squared error.

    Attributes
    ----------
    error : float
        With nothing shuffled.
    importances : array of shape (d, n_repeats)
        The rise in the error at each shuffle of each column.
    importances_mean, importances_std : arrays of shape (d,)
    n_rows : int
        The rows that were judged. Out of bag, a row that every tree drew is not.
    """

    error: float
    importances: Floats
    n_rows: int

    @property
    def importances_mean(self) -> Floats:
        return np.asarray(self.importances.mean(axis=1))

    @property
    def importances_std(self) -> Floats:
        unit = unit_of(self.importances)
        return np.asarray((self.importances / unit).std(axis=1) * unit)


def permutation_importance(
    model: Estimator | Ensemble,
    X: ArrayLike,
    y: ArrayLike,
    *,
    out_of_bag: bool | Bools = False,
    n_repeats: int = 5,
    random_state: int | None = 0,
    sample_weight: ArrayLike | None = None,
    root: bool = False,
    n_jobs: int | None = None,
    progress: Progress | None = None,
) -> PermutationImportance:
    """The rise in a model's error on X and y when each column in turn is shuffled.

    Parameters
    ----------
    model : fitted estimator, or Ensemble
        An `Ensemble` takes X as coded numbers, and classes as their indices.
    X, y : arrays of shape (n, d) and (n,)
        Test rows or, with `out_of_bag`, the rows that the model was fitted on, in their order.
    out_of_bag : bool, or array of shape (trees, n)
        For Bagging and forests: judge each row only by the trees that never drew it. An array
        marks those trees itself.
    n_repeats : int
        The number of shuffles. Each is the next `default_rng(random_state).permutation(n)`, and
        serves every column.
    random_state : int or None
    sample_weight : array of shape (n,), optional
        How much each row counts in the error.
    root : bool
        For numbers, take the root of each mean squared error.
    n_jobs : int or None
        The most threads to use; None or −1 for one per core. It never changes the result.
    progress : callable, optional
        Called with the share done. Raising from it cancels.
    """
    ensemble, X, y = _coded(model, X, y)
    (n, d), trees = X.shape, ensemble.trees
    judges = _judges(model, ensemble, out_of_bag, n)
    judged = judges.any(axis=1) if len(judges) else np.ones(n, np.bool_)
    weights = judged * as_weights(sample_weight, n)
    if not weights.any():
        raise ValueError("No row is left to judge: each has weight 0, or was drawn by every tree.")
    rng = np.random.default_rng(seed_of(random_state))
    n_repeats = whole_number("n_repeats", n_repeats, 1)
    donors = np.column_stack([rng.permutation(n) for _ in range(n_repeats)])

    # Variant 0 is the table as it is, and stands for every column that no tree asks about.
    used = np.setdiff1d(trees.feature[np.concatenate([trees.roots, *trees.levels()])], [LEAF])
    if len(used) and used[-1] >= d:
        raise ValueError("X lacks a feature that the trees split on.")
    variants = np.zeros(d, np.int64)
    variants[used] = np.arange(1, len(used) + 1)
    unit = 1.0 if ensemble.n_classes else unit_of(np.append(y, trees.value))
    places, amounts = _contributions(ensemble, unit)
    shape = len(used) + 1, n_repeats, ensemble.n_classes or int(places.max(initial=0)) + 1
    size = max(
        1, min(_MAX_BLOCK // max(math.prod(shape), len(trees) * n_repeats), n // _MIN_BLOCKS)
    )

    def total_loss(start: int) -> Floats:
        rows = slice(start, start + size)
        scores = np.zeros((len(y[rows]), *shape))
        buffers = np.full(shape[:2], -1, np.int64), scores
        model = trees.nodes, trees.roots, places, amounts, ensemble.combiner is Combiner.VOTE
        _add_trees(*model, X[rows], X[donors[rows]], judges[rows], variants, *buffers)
        scores[:, 0] = scores[:, :1, 0]
        scores[:, 1:] += scores[:, :1]
        predictions = _predictions(ensemble, scores, judges[rows], unit)
        truth = y[rows, None, None] / unit
        losses = predictions != truth if ensemble.n_classes else (predictions - truth) ** 2
        return np.asarray((weights[rows, None, None] * losses).sum(axis=0))

    errors, starts = np.zeros(shape[:2]), range(0, n, size)
    threads = min(thread_count(n_jobs), len(starts))
    pool = ThreadPoolExecutor(threads)
    try:
        for done, loss in enumerate((pool.map if threads > 1 else map)(total_loss, starts), 1):
            errors += loss
            if progress:
                progress(done / len(starts))
    finally:
        pool.shutdown(cancel_futures=True)
    errors /= weights.sum()
    errors, scale = (np.sqrt(errors), 1.0) if root and not ensemble.n_classes else (errors, unit)
    rises = (errors[variants] - errors[0]) * unit * scale
    return PermutationImportance(float(errors[0, 0] * unit * scale), rises, int(judged.sum()))


def _coded(
    model: Estimator | Ensemble, X: ArrayLike, y: ArrayLike
) -> tuple[Ensemble, Floats, Floats]:
    if isinstance(model, Estimator):
        X, y, _ = model._scoring_set(X, y, None)
        model = model.ensemble_
    if not isinstance(model, Ensemble):
        raise TypeError(f"model must be an estimator of this package, not {type(model).__name__}.")
    points = packed(as_points(X))
    if not points.size or not (len(model) or model.combiner is Combiner.SUM):
        raise ValueError("Importance needs at least one tree, one row and one column.")
    return model, points, as_targets(y, len(points))


def _judges(model: object, ensemble: Ensemble, out_of_bag: bool | Bools, n: int) -> Bools:
    """(n, trees) which trees have a say at each row, or no rows if all of them always do."""
    if np.ndim(out_of_bag) == 0:
        if not out_of_bag:
            return np.empty((0, 0), np.bool_)
        if not isinstance(model, Bagging):
            raise ValueError(f"A {type(model).__name__} has no bag. Measure it on test rows.")
        out_of_bag = np.array([model.bootstrap_counts(t) == 0 for t in range(len(ensemble))])
    if ensemble.combiner not in (Combiner.VOTE, Combiner.MEAN):
        raise ValueError(f"A {ensemble.combiner} needs all its trees, so none can be out of bag.")
    if (shape := np.shape(out_of_bag)) != (len(ensemble), n):
        raise ValueError(
            f"Out of bag, X must be the rows that were fitted. The bags have the shape {shape}, "
            f"but there are {len(ensemble)} trees and {n} rows."
        )
    return np.ascontiguousarray(np.transpose(out_of_bag), np.bool_)


def _contributions(ensemble: Ensemble, unit: float) -> tuple[Ints, Floats]:
    """For each tree, which of a row's scores it adds to, and what its leaf is multiplied by.

    A median keeps the trees' answers apart. In a vote, the leaf itself says which score.
    """
    trees = np.arange(len(ensemble.trees))
    if ensemble.combiner is Combiner.MEDIAN:
        return trees, np.full(len(trees), 1 / unit)
    return trees % ensemble.width, np.repeat(ensemble.weights, ensemble.width) / unit


def _predictions(ensemble: Ensemble, scores: Floats, judges: Bools, unit: float) -> NDArray[Any]:
    """(rows, variants, repeats) the ensemble's answers, from the scores along the last axis."""
    each, weights = scores.reshape(-1, scores.shape[-1]), packed(ensemble.weights)
    answers: NDArray[Any]
    match ensemble.combiner:
        case Combiner.VOTE:
            answers = winners(each, weights.sum())
        case Combiner.MEAN:
            totals = (judges * weights).sum(axis=1) if len(judges) else weights.sum(keepdims=True)
            answers = scores[..., 0] / np.where(totals > 0, totals, 1)[:, None, None]
        case Combiner.MEDIAN:
            answers = medians(packed(each.T), weights)
        case Combiner.SUM:
            start = np.full(ensemble.width, ensemble.intercept / unit)
            combination = Sum(len(each), start, ensemble.n_classes)
            combination.sums += each.T[: ensemble.width]
            combination.total += np.abs(weights).sum()
            answers = combination.predict()
    return answers.reshape(scores.shape[:-1])


@lean_kernel
def _add_trees(
    nodes: Nodes,
    roots: NDArray[np.int32],
    places: Ints,
    amounts: Floats,
    votes: bool,
    X: Floats,
    donors: Floats,
    judges: Bools,
    variants: Ints,
    last_left: Ints,
    scores: Floats,
) -> None:
    """Add each row's scores to scores[row, 0, 0], and their changes to [row, variant, repeat].

    donors (rows, repeats, d) has the values that each shuffle gives each row. `last_left` notes
    the last path that each shuffle has left, since further nodes of that path are not reached.
    """
    for t in range(len(roots)):
        root: Any = np.uint32(roots[t])
        place, amount = places[t], amounts[t]
        for i in range(len(X)):
            if len(judges) and not judges[i, t]:
                continue
            row, node, path = X[i], root, t * len(X) + i
            own = _leaf_value(nodes, root, row, LEAF, 0.0)
            _add(scores[i, 0, 0], place, amount, own, votes)
            while nodes.feature[node] != LEAF:
                f = np.uint32(nodes.feature[node])
                left, v = goes_left(nodes, node, row[f]), np.uint32(variants[f])
                for r in range(donors.shape[1]):
                    x = donors[i, r, f]
                    if (goes_left(nodes, node, x) != left) & (last_left[v, r] != path):
                        last_left[v, r] = path
                        new = _leaf_value(nodes, _child(nodes, node, not left), row, f, x)
                        if new != own:
                            _add(scores[i, v, r], place, -amount, own, votes)
                            _add(scores[i, v, r], place, amount, new, votes)
                node = _child(nodes, node, left)


@compiled
def _leaf_value(nodes: Nodes, node: Any, row: Floats, shuffled: Any, x: float) -> float:
    """Where a row ends from this node on, with x in place of its feature `shuffled`."""
    while nodes.feature[node] != LEAF:
        f = np.uint32(nodes.feature[node])
        value = x if f == shuffled else row[f]
        node = _child(nodes, node, goes_left(nodes, node, value))
    return float(nodes.value[node])


@compiled
def _child(nodes: Nodes, node: Any, left: bool) -> Any:
    """Unsigned, which spares numba its test for counting from the end."""
    return np.uint32(nodes.left[node] if left else nodes.right[node])


@compiled
def _add(scores: Floats, place: int, amount: float, value: float, votes: bool) -> None:
    if not votes:
        scores[place] += amount * value
    elif 0 <= value < len(scores):
        scores[int(value)] += amount
