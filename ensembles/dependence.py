"""Partial dependence (Friedman, 2001): a model's mean score with one or two features set.

Every row goes down every tree. A split on a feature that is set lets all the rows go both ways,
and a split on any other parts them. A leaf then counts by the share of the rows that reach it, so
the work does not grow with the values that are asked about. Over a single row it is a slice.
"""

import sys
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.jit import compiled, lean_kernel
from ensembles.arrays import MAX_CATEGORIES, Floats, Ints
from ensembles.checks import as_points, packed, whole_number
from ensembles.ensemble import Combiner, Ensemble
from ensembles.estimators.base import Estimator
from ensembles.trees.nodes import (
    LEAF,
    WORD,
    Indices,
    Nodes,
    empty_nodes,
    goes_left,
    partition,
    set_leaf,
    set_split,
)
from ensembles.trees.regions import FORK, grid_scores
from ensembles.trees.structure import Trees

_LOWEST = -sys.float_info.max
_MAX_NEW_NODES = 260
"""That one split can become: a node for each border between its categories, and two children."""


def partial_dependence(
    model: Estimator | Ensemble, X: ArrayLike, features: Sequence[int], grids: Sequence[ArrayLike]
) -> Floats:
    """The mean of `Ensemble.scores` over the rows of X, with each feature set to each grid value.

    The result has an axis for each of the one or two grids, and a last one if each class has a
    score. NaN in a grid is a missing value. A median does not add up, so it takes only one row.
    An estimator takes categories and dates as it was fitted on them, and an `Ensemble` as numbers.
    """
    if len(grids) != len(features):
        raise ValueError(f"{len(features)} features need a grid each, not {len(grids)}.")
    ensemble = model
    if isinstance(model, Estimator):
        X, ensemble = model._points(X), model.ensemble_
        grids = [model._column(f, grid) for f, grid in zip(features, grids, strict=True)]
    if not isinstance(ensemble, Ensemble):
        raise TypeError(f"model must be an estimator of this package, not {type(model).__name__}.")
    on_axes = restricted(ensemble, features, as_points(X).T, [_LOWEST] * len(features))
    values = (np.nan_to_num(packed(grid), nan=_LOWEST) for grid in (*grids, [0.0]))
    (xs, x_order), (ys, y_order), *_ = (np.unique(each, return_inverse=True) for each in values)
    scores = grid_scores(on_axes, xs, ys)[y_order][:, x_order].swapaxes(0, 1)
    return scores if len(features) == 2 else scores[:, 0]


def restricted(
    ensemble: Ensemble, features: Sequence[int], columns: Floats, gap_edges: Sequence[float]
) -> Ensemble:
    """The ensemble averaged over the rows of columns (d, n), as trees on `features` alone.

    Those become features 0 and 1, with nothing but thresholds: category k lies within ½ of k, and
    a missing value at or below the feature's gap edge. Where the rows part, there is a `FORK`.
    """
    (d, n), trees = columns.shape, ensemble.trees
    if not 0 < len({whole_number("A feature", f, 0, d - 1) for f in features}) == len(features) < 3:
        raise ValueError(f"Give one feature or two different ones, not {list(features)}.")
    if n == 0 or (n > 1 and d > len(features) and ensemble.combiner is Combiner.MEDIAN):
        raise ValueError("Partial dependence needs at least one row, and for a median just one.")
    axes, edges = np.full(d, -1, np.int64), packed(gap_edges)
    axes[list(features)] = range(len(features))
    rows, roots = np.arange(n, dtype=np.uint32), np.empty(len(trees), np.int32)
    # Only the part that is written to takes up memory.
    size, room = 0, len(trees.feature) + _MAX_NEW_NODES
    while not size:
        room *= 2
        nodes, pending = empty_nodes(room), np.empty((room, 4), np.int64)
        given = trees.nodes, trees.roots, packed(columns), axes, edges
        size = _restrict(*given, rows, np.empty_like(rows), pending, nodes, roots)
    return replace(ensemble, trees=Trees(roots, *(array[:size].copy() for array in nodes)))


@lean_kernel
def _restrict(
    source: Nodes,
    source_roots: Ints,
    columns: Floats,
    axes: Ints,
    gap_edges: Floats,
    rows: Indices,
    spare: Indices,
    pending: Ints,
    nodes: Nodes,
    roots: Ints,
) -> int:
    """Write the restricted trees, and count their nodes; 0 if there is no room for them.

    `pending` is a stack of (source node, its copy, start, end): rows[start:end] have reached it.
    """
    set_leaf(nodes, 0, 0.0, 0.0, 0.0)
    free = 1
    for tree in range(len(roots)):
        roots[tree], free = free, free + 1
        height = _push(pending, 0, source_roots[tree], roots[tree], 0, len(rows))
        while height:
            if free + _MAX_NEW_NODES > len(nodes.feature):
                return 0
            height -= 1
            node, copy, start, end = pending[height]
            set_leaf(nodes, copy, source.value[node], 0.0, 0.0)
            feature = source.feature[node]
            if feature == LEAF:
                continue
            if feature >= len(axes):
                raise ValueError("X lacks a feature that the trees split on.")
            axis, children, left_end, right_start = axes[feature], free, end, start
            if axis >= 0:
                free = _write_cuts(source, node, axis, gap_edges[axis], nodes, copy, free)
            else:
                n_left = partition(rows[start:end], columns[feature], source, node, spare)
                left_end = right_start = start + n_left
                if left_end in (start, end):
                    child = source.left[node] if left_end == end else source.right[node]
                    height = _push(pending, height, child, copy, start, end)
                    continue
                set_split(nodes, copy, FORK, (left_end - start) / (end - start), children)
                free += 2
            height = _push(pending, height, source.right[node], children + 1, right_start, end)
            height = _push(pending, height, source.left[node], children, start, left_end)
    return free


@compiled
def _push(pending: Ints, height: int, node: int, copy: int, start: int, end: int) -> int:
    top = pending[height]
    top[0], top[1], top[2], top[3] = node, copy, start, end
    return height + 1


@compiled
def _write_cuts(
    source: Nodes, node: int, axis: int, gap_edge: float, nodes: Nodes, copy: int, children: int
) -> int:
    """Write a split as a chain of thresholds, one wherever the side changes along the axis.

    The two children are `children` and the node after it. Returns the first node left free.
    """
    threshold, free = source.threshold[node], children + 2
    has_categories = np.isnan(threshold)
    n_bands = min(WORD * source.categories.shape[1], MAX_CATEGORIES) + 1 if has_categories else 2
    left = goes_left(source, node, np.nan) if gap_edge > -np.inf else True
    set_split(nodes, copy, axis, gap_edge, children)
    nodes.left[copy] = children + (not left)
    nodes.right[copy] = nodes.left[copy]
    for band in range(n_bands):
        if left == (goes_left(source, node, float(band)) if has_categories else band == 0):
            continue
        if nodes.left[copy] != nodes.right[copy]:  # That link is taken, so add another.
            set_leaf(nodes, free, 0.0, 0.0, 0.0)
            nodes.right[copy], copy, free = free, free, free + 1
        edge = gap_edge if band == 0 else band - 0.5 if has_categories else max(threshold, gap_edge)
        set_split(nodes, copy, axis, edge, children)
        nodes.left[copy], nodes.right[copy] = children + (not left), children + left
        left = not left
    return free
