"""The one grower, behind the single tree, Bagging, the forest and every kind of boosting.

Each feature is sorted once per fit. A node owns the same stretch of every feature's order, and
a split parts each stretch without disturbing it, so nothing is ever sorted again. A forest that
tries few of many features keeps just one stretch, and sorts what it tries: see `ranks.py`.
"""

import math
from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled
from ensembles._numba.rng import LEFT, RIGHT, RandomKey, branch, shuffle_features
from ensembles.arrays import ROUNDING, Bools, Floats
from ensembles.checks import one_of, whole_number
from ensembles.trees.arrangements import (
    Arrangement,
    Response,
    arrange,
    count_variants,
    empty_arrangement,
    is_plain,
    write_cut,
)
from ensembles.trees.criteria import (
    CRITERIA,
    NodeSummary,
    ScanParams,
    entropy_table,
    forbid_small_sides,
    midpoint,
    needs_logarithms,
    scan_classes,
    scan_numbers,
    scan_two_classes,
    scan_two_counts,
    summarise_classes,
    summarise_numbers,
    weigh_classes,
)
from ensembles.trees.nodes import (
    LEAF,
    Indices,
    Nodes,
    TraversalBuffers,
    is_heavier,
    partition,
    pop,
    push,
    set_leaf,
    set_split,
    traversal_buffers,
)
from ensembles.trees.ranks import NO_RANKS, SortBuffers, sort_buffers, sort_by_rank
from ensembles.trees.sorted_data import SortedData, TrainingSet

UNLIMITED = 2**31


class TreeParams(NamedTuple):
    criterion: int
    max_depth: int
    min_leaf: float
    """The least weight a leaf may have; −∞ for no limit."""
    max_features: int
    table: Floats
    """`entropy_table`, if the weights are counts; otherwise empty."""
    n_classes: int
    unit: float
    ranks: Indices = NO_RANKS
    """(d, n) if each node sorts the features that it tries."""
    min_split: float = 0.0
    """The least weight of a node that may split."""
    max_leaves: int = UNLIMITED
    counts_rows: bool = False
    """Whether `min_leaf` and `min_split` count points, as they must where weights are boosted."""


class TreeBuffers(NamedTuple):
    """Reused from one tree to the next."""

    order: Indices
    """(d, n) the points that have weight, in each feature's order. With ranks or bins, (1, n)."""
    rising: Indices
    """(d, n) the current node's stretch of each tried feature. Without ranks, this is `order`."""
    skipped: NDArray[np.int64]
    """(d,) how many places at the front of that stretch `sort_by_rank` left unwritten."""
    scores: Floats
    """(d, n) of the current node's cuts, for the features in the order in which they were tried."""
    least: Floats
    """(d,) the least score of each feature."""
    features: NDArray[np.int64]
    labels: Indices
    """(n,) y as integers, if it holds classes."""
    classes: Floats
    arrangement: Arrangement
    sorting: SortBuffers
    traversal: TraversalBuffers
    depths: NDArray[np.int64]
    """The depth of each node on the traversal's stack."""
    keys: NDArray[np.uint64]
    """Its random key."""
    rows: NDArray[np.int64]
    """A row of `order` that is sure to hold its points."""
    cancelled: Bools
    """(1,) set by another thread to end the growing."""


def tree_params(
    data: TrainingSet, criterion: str, max_depth: int | None, min_leaf: int | None = None
) -> TreeParams:
    """Give `min_leaf` if the weights count how often each point was drawn, and not otherwise."""
    one_of("criterion", criterion, ("entropy", "gini") if data.n_classes else ("squared_error",))
    depth = UNLIMITED if max_depth is None else whole_number("max_depth", max_depth, 1)
    d, n = data.X.columns.shape
    return TreeParams(
        criterion=CRITERIA[criterion],
        max_depth=min(depth, UNLIMITED),
        min_leaf=-math.inf if min_leaf is None else float(min(min_leaf, UNLIMITED)),
        max_features=d,
        table=entropy_table(n) if min_leaf and criterion == "entropy" else np.empty(0),
        n_classes=data.n_classes,
        unit=data.unit,
    )


def with_max_leaves(params: TreeParams, max_leaves: int) -> TreeParams:
    """A tree of so few leaves can only be so deep, and need not be grown any deeper."""
    max_leaves = min(max_leaves, UNLIMITED)
    return params._replace(max_leaves=max_leaves, max_depth=min(params.max_depth, max_leaves - 1))


def max_nodes(data: TrainingSet, params: TreeParams) -> int:
    """A bound on the size of one tree, or of a stump."""
    return 2 * min(max(len(data.y), 2), 1 << min(params.max_depth, 32)) - 1


def effort(data: TrainingSet, params: TreeParams) -> int:
    """Roughly how many steps of a few nanoseconds one tree takes."""
    d, n = len(data.X.columns), len(data.y)
    if len(params.ranks):
        d = 2 * params.max_features
    slow = params.max_depth > 1 and needs_logarithms(params.criterion, params.table)
    per_cut = (4 if slow else 1) * (1 + data.n_classes // 3)
    return n * (d + 1) * min(params.max_depth, n.bit_length()) * per_cut


def tree_buffers(data: TrainingSet, params: TreeParams, cancelled: Bools) -> TreeBuffers:
    d, n = data.X.columns.shape
    rising = np.empty_like(data.X.order)
    return TreeBuffers(
        order=np.empty_like(rising[:1]) if len(params.ranks) else rising,
        rising=rising,
        skipped=np.zeros(d, np.int64),
        scores=np.empty((d, n)),
        least=np.empty(d),
        features=np.arange(d, dtype=np.int64),
        labels=data.y.astype(np.uint32) if data.n_classes else np.empty(0, np.uint32),
        classes=np.empty((4, data.n_classes)),
        arrangement=empty_arrangement(n),
        sorting=sort_buffers(n),
        traversal=traversal_buffers(n),
        depths=np.empty(n + 1, np.int64),
        keys=np.empty(n + 1, np.uint64),
        rows=np.empty(n + 1, np.int64),
        cancelled=cancelled,
    )


Split = tuple[int, float, int]
"""The feature, or LEAF; the threshold; and where the right side begins in that feature's order."""


@compiled
def grow(
    X: SortedData,
    weights: Floats,
    split: Callable[..., Split],
    rule: Any,
    max_depth: int,
    key: RandomKey,
    buffers: TreeBuffers,
    nodes: Nodes,
    root: int,
) -> int:
    """Write a tree on the points that have weight, from `root` on. Return the first free node.

    `split` fills in a node and chooses its cut by `rule`: see `split_by_impurity`. Empty
    weights keep every point.
    """
    free = root + 1
    height = push(buffers.traversal, 0, root, 0, _gather(X.order, weights, buffers.order))
    buffers.depths[0], buffers.keys[0], buffers.rows[0] = 0, key, 0
    while height:
        height, node, start, end = pop(buffers.traversal, height)
        depth, key = buffers.depths[height], buffers.keys[height]
        feature, threshold, middle = split(X, rule, buffers, nodes, height, max_depth - depth)
        if feature == LEAF:
            continue
        set_split(nodes, node, feature, threshold, free)
        x, row = X.columns[feature], min(feature, len(buffers.order) - 1)  # There may be just one.
        if depth + 1 < max_depth and end - start > 2:  # Otherwise both children are leaves.
            for other in range(len(buffers.order)):
                if other != row:
                    partition(
                        buffers.order[other][start:end], x, nodes, node, buffers.traversal.spare
                    )
        for side, first, last in ((RIGHT, middle, end), (LEFT, start, middle)):
            buffers.depths[height], buffers.rows[height] = depth + 1, row
            buffers.keys[height] = branch(key, side)
            height = push(buffers.traversal, height, free + side, first, last)
        free += 2
    for node in range(root, free):
        if nodes.feature[node] != LEAF and not nodes.saw_missing[node]:
            nodes.missing_left[node] = is_heavier(
                nodes.weight[nodes.left[node]], nodes.weight[node]
            )
    return free


@compiled
def split_by_impurity(
    X: SortedData,
    rule: tuple[Floats, Floats, TreeParams],
    buffers: TreeBuffers,
    nodes: Nodes,
    height: int,
    levels_left: int,
) -> Split:
    """Make a leaf of the node at this height of the stack, and find the cut of least impurity."""
    y, weights, params = rule
    _, node, start, end = pop(buffers.traversal, height + 1)
    points, key = buffers.order[buffers.rows[height]][start:end], buffers.keys[height]
    summary, excess = _summarise(y, weights, params, buffers, points)
    unit = params.unit
    set_leaf(nodes, node, summary.value * unit, summary.impurity * unit * unit, summary.weight)
    size = len(points) if params.counts_rows else summary.weight
    if summary.impurity == 0 or not levels_left or size < params.min_split:
        return LEAF, 0.0, 0
    response = Response(y, weights, True, params.n_classes)
    feature, cut = _best_cut(X, response, params, key, buffers, start, end, summary, excess)
    return make_split(X, response, buffers, nodes, node, feature, start, end, cut + 1)


@compiled
def make_split(
    X: SortedData,
    response: Response,
    buffers: TreeBuffers,
    nodes: Nodes,
    node: int,
    feature: int,
    start: int,
    end: int,
    n_before: int,
) -> Split:
    """The split after the first `n_before` of the node's points, in the feature's order.

    Unless the feature is plain, that order is the one that was arranged last.
    """
    if feature == LEAF:
        return LEAF, 0.0, 0
    x, points = X.columns[feature], buffers.rising[feature][start:end]
    if is_plain(x, X.n_categories[feature], points):
        nodes.threshold[node] = midpoint(x[points[n_before - 1]], x[points[n_before]])
        if len(buffers.order) == len(X.columns):  # In its own order, the sides are apart already.
            return feature, nodes.threshold[node], start + n_before
    else:
        arranged = buffers.arrangement.points[: len(points)]
        write_cut(x, X.n_categories[feature], arranged, n_before, response, nodes, node)
    kept = buffers.order[min(feature, len(buffers.order) - 1)][start:end]
    n_left = partition(kept, x, nodes, node, buffers.traversal.spare)
    return feature, nodes.threshold[node], start + n_left


@compiled
def _gather(order: Indices, weights: Floats, out: Indices) -> int:
    """Copy as many orders as `out` has rows, without the weightless points. Count the rest."""
    count = np.uint64(0)
    if not len(weights):
        for f in range(len(out)):
            for k in range(order.shape[1]):
                out[f, k] = order[f, k]
        return int(order.shape[1])
    for f in range(len(out)):
        all_points, kept, count = order[f], out[f], np.uint64(0)
        for k in range(len(all_points)):
            kept[count] = all_points[k]
            count += np.uint64(weights[all_points[k]] > 0)
    return np.int64(count)  # type: ignore[return-value]


@compiled
def _summarise(
    y: Floats, weights: Floats, params: TreeParams, buffers: TreeBuffers, points: Indices
) -> tuple[NodeSummary, float]:
    if not params.n_classes:
        return summarise_numbers(points, y, weights)
    weigh_classes(points, buffers.labels, weights, buffers.classes[0])
    return summarise_classes(buffers.classes[0], params.criterion), 0.0


@compiled
def _best_cut(
    X: SortedData,
    response: Response,
    params: TreeParams,
    key: RandomKey,
    buffers: TreeBuffers,
    start: int,
    end: int,
    node: NodeSummary,
    excess: float,
) -> tuple[int, int]:
    """(feature, k) to cut after the node's k-th point in that feature's order, or (LEAF, 0)."""
    d = len(buffers.features)
    if params.max_features < d:
        shuffle_features(key, buffers.features)
    min_weight = -math.inf if params.counts_rows else params.min_leaf
    min_rows = params.min_leaf if params.counts_rows else 0.0
    # With a limit on rows, the least score so far may yet be ruled out, so no cut is skipped.
    slack = math.inf if min_rows > 1 else 2 * ROUNDING * node.weight
    scan = ScanParams(
        response.b, node.weight, min_weight, params.criterion, params.table, min_rows, slack
    )
    least, tried = math.inf, 0
    # Beyond its allowance a node tries one more feature at a time, until one can split it.
    while tried < d and (tried < params.max_features or least == math.inf):
        if buffers.cancelled[0]:
            raise CancelledError
        f = buffers.features[tried]
        points = buffers.rising[f][start:end]
        if len(params.ranks):
            unsorted = buffers.order[0][start:end]
            buffers.skipped[f] = sort_by_rank(unsorted, params.ranks[f], points, buffers.sorting)
            points = points[buffers.skipped[f] :]
            if buffers.skipped[f]:  # Scanned from the top down, those points are never reached.
                _reverse(points)
        score = _scan(X, tried, points, response, scan, buffers, node.value, excess, -math.inf)
        buffers.least[tried] = score
        least = min(least, score)
        tried += 1
    if least == math.inf:
        return LEAF, 0
    # Ties go to the lowest feature, then to the lowest threshold.
    tied = least + ROUNDING * node.weight * (1.0 if params.n_classes else node.impurity)
    feature, best, cut = d, 0, 0
    for k in range(tried):
        if buffers.least[k] <= tied and buffers.features[k] < feature:
            feature, best = buffers.features[k], k
    skipped = buffers.skipped[feature]
    points = buffers.rising[feature][start + skipped : end]
    if skipped:
        _reverse(points)
        _reverse(buffers.scores[best][: len(points) - 1])
    elif not is_plain(X.columns[feature], X.n_categories[feature], points):
        _scan(X, best, points, response, scan, buffers, node.value, excess, tied)
    while buffers.scores[best, cut] > tied:
        cut += 1
    return feature, skipped + cut


@compiled
def _reverse(values: NDArray[Any]) -> None:
    for k in range(len(values) // 2):
        values[k], values[-1 - k] = values[-1 - k], values[k]


@compiled
def _scan(
    X: SortedData,
    tried: int,
    rising: Indices,
    response: Response,
    scan: ScanParams,
    buffers: TreeBuffers,
    mean: float,
    excess: float,
    enough: float,
) -> float:
    """The least score of features[tried]. It stops at the first order that scores low enough."""
    f = buffers.features[tried]
    column, n_categories, n_classes = X.columns[f], X.n_categories[f], response.n_classes
    points, x, y, scores, least = rising, column, response.a, buffers.scores[tried], math.inf
    for variant in range(count_variants(column, n_categories, rising, n_classes)):
        if not is_plain(column, n_categories, rising):
            arrange(column, n_categories, rising, response, variant, buffers.arrangement)
            points, x = buffers.arrangement.points[: len(rising)], buffers.arrangement.x
        if n_classes == 2 and len(scan.table):
            score = scan_two_counts(scan, points, x, buffers.labels, buffers.classes[0, 1], scores)
        elif n_classes == 2:
            score = scan_two_classes(scan, points, x, y, buffers.classes[0, 1], scores)
        elif n_classes:
            score = scan_classes(scan, points, x, buffers.labels, buffers.classes, scores)
        else:
            score = scan_numbers(scan, points, x, y, mean, excess, scores)
        if scan.min_rows > 1:
            score = forbid_small_sides(scores[: len(points) - 1], scan.min_rows)
        least = min(least, score)
        if least <= enough:
            break
    return least
