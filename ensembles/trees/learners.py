"""The base learners as the ensemble methods see them: fit one, and get its predictions."""

from typing import NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, compiled_view
from ensembles._numba.rng import NO_KEY, RandomKey
from ensembles.arrays import Floats, Ints
from ensembles.progress import Monitor
from ensembles.trees.grower import (
    TreeBuffers,
    TreeParams,
    effort,
    grow,
    max_nodes,
    split_by_impurity,
    tree_buffers,
)
from ensembles.trees.nodes import Nodes, evaluate
from ensembles.trees.pruning import limit_leaves
from ensembles.trees.sorted_data import SortedData, TrainingSet
from ensembles.trees.store import TreeStore, model_store
from ensembles.trees.stumps import StumpSearch, find_stumps, write_stump


class TreeLearner(NamedTuple):
    """How trees are grown and where they are kept, with buffers that every round writes over."""

    params: TreeParams
    store: TreeStore
    buffers: TreeBuffers
    predictions: Floats
    """(n,)"""
    losses: Floats
    """(n,)"""
    effort: int
    """Of filling the store, which decides whether that is worth a compile."""


class WeakLearner(NamedTuple):
    """AdaBoost's learner: the stump of least weighted error, a stump chosen by hand, or a tree."""

    trees: TreeLearner
    by_error: bool
    """Whether to search for the stump of least error, and not to grow a tree by impurity."""
    search: StumpSearch
    ties: Ints
    """For each round, how many stumps shared the least error."""
    pick: Nodes
    """The stump for round `pick_round`."""
    pick_round: int = -1


def tree_learner(
    data: TrainingSet, params: TreeParams, store: TreeStore, monitor: Monitor
) -> TreeLearner:
    predictions, losses = np.empty((2, len(data.y)))
    buffers, n_trees = tree_buffers(data, params, monitor.cancelled), len(store.starts) - 1
    return TreeLearner(params, store, buffers, predictions, losses, n_trees * effort(data, params))


def model_learner(
    data: TrainingSet, params: TreeParams, count: int, monitor: Monitor, width: int = 1
) -> TreeLearner:
    """One that grows its trees straight into a model of up to `count` rounds of `width`."""
    return tree_learner(
        data, params, model_store(data, count, max_nodes(data, params), width), monitor
    )


@compiled
def grow_tree(
    learner: TreeLearner, t: int, X: SortedData, y: Floats, w: Floats, key: RandomKey
) -> None:
    """Grow tree t into the store."""
    nodes, starts, first = learner.store
    root = starts[t - first]
    rule, depth = (y, w, learner.params), learner.params.max_depth
    free = grow(X, w, split_by_impurity, rule, depth, key, learner.buffers, nodes, root)
    if free - root >= 2 * learner.params.max_leaves:
        free = limit_leaves(learner.params, nodes, root, learner.buffers.depths)
    starts[t - first + 1] = free


@compiled_view
def fit_tree(learner: TreeLearner, t: int, X: SortedData, y: Floats, w: Floats) -> Floats:
    """Grow tree t, and return (n,) its predictions at X, in the units of y."""
    grow_tree(learner, t, X, y, w, NO_KEY)
    return _predict(learner, t, X)


@compiled_view
def fit_weak_learner(learner: WeakLearner, t: int, X: SortedData, y: Floats, w: Floats) -> Floats:
    """Fit the learner of round t, and return (n,) the classes that it predicts at X."""
    nodes, starts, _ = learner.trees.store
    if t == learner.pick_round or learner.by_error:
        learner.ties[t] = find_stumps(X, y, w, learner.search)
        stump = learner.pick if t == learner.pick_round else learner.search.found
        criterion = learner.trees.params.criterion
        starts[t + 1] = write_stump(X, y, learner.search, stump, criterion, nodes, starts[t])
    else:
        learner.ties[t] = 1
        grow_tree(learner.trees, t, X, y, w, NO_KEY)
    return _predict(learner.trees, t, X)


@compiled_view
def _predict(learner: TreeLearner, t: int, X: SortedData) -> Floats:
    (nodes, starts, first), predictions = learner.store, learner.predictions
    evaluate(nodes, starts[t - first], X.columns, predictions, learner.buffers.traversal)
    if learner.params.unit != 1:
        for i in range(len(predictions)):
            predictions[i] /= learner.params.unit
    return predictions
