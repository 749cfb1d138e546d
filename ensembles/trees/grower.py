"""The one grower, behind the single tree, Bagging, the forest and both kinds of boosting.

Each feature is sorted once per fit. A node owns the same stretch of every feature's order, and
a split parts each stretch without disturbing it, so nothing is ever sorted again.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled
from ensembles._numba.rng import LEFT, RIGHT, Key, branch, shuffle_features
from ensembles.arrays import ROUNDING, Floats
from ensembles.checks import one_of, whole_number
from ensembles.trees.criteria import (
    CRITERIA,
    Scan,
    Summary,
    entropy_table,
    midpoint,
    needs_logarithms,
    scan_classes,
    scan_numbers,
    scan_two_classes,
    summarise_classes,
    summarise_numbers,
    weigh_classes,
)
from ensembles.trees.nodes import (
    LEAF,
    Indices,
    Nodes,
    Walk,
    empty_walk,
    partition,
    pop,
    push,
    set_leaf,
    set_split,
)
from ensembles.trees.sorted_data import Training

UNLIMITED = 2**31
NO_KEY = Key(0)
"""For a tree that tries every feature, and so leaves nothing to chance."""


class Rules(NamedTuple):
    criterion: int
    max_depth: int
    min_leaf: float
    """The least weight a leaf may have; −∞ for no limit."""
    max_features: int
    table: Floats
    """`entropy_table`, if the weights are counts; otherwise empty."""


class Bench(NamedTuple):
    """Room to grow a tree in, reused from one tree to the next."""

    members: Indices
    """(d, n) the points that have weight, in each feature's order."""
    scores: Floats
    """(d, n) of the current node's cuts."""
    least: Floats
    """(d,) the least score of each feature."""
    features: NDArray[np.int64]
    classes: Floats
    walk: Walk
    depths: NDArray[np.int64]
    """The depth of each node on the walk's stack."""
    keys: NDArray[np.uint64]
    """Its random key."""
    rows: NDArray[np.int64]
    """A row of `members` that is sure to hold its points."""


def depth_limit(max_depth: int | None) -> int:
    if max_depth is None:
        return UNLIMITED
    return min(whole_number("max_depth", max_depth, 1), UNLIMITED)


def tree_rules(training: Training, criterion: str, max_depth: int | None, min_leaf: int) -> Rules:
    """For weights that count how often each point was drawn."""
    one_of(
        "criterion", criterion, ("entropy", "gini") if training.n_classes else ("squared_error",)
    )
    min_leaf = min(whole_number("min_samples_leaf", min_leaf, 1), UNLIMITED)
    d, n = training.columns.shape
    table = entropy_table(n) if criterion == "entropy" else np.empty(0)
    return Rules(CRITERIA[criterion], depth_limit(max_depth), float(min_leaf), d, table)


def boosting_rules(criterion: int, max_depth: int | None, training: Training) -> Rules:
    """For weights that are not counts."""
    return Rules(criterion, depth_limit(max_depth), -math.inf, len(training.columns), np.empty(0))


def most_nodes(training: Training, rules: Rules) -> int:
    """A bound on the size of one tree, or of a stump."""
    return 2 * min(max(len(training.y), 2), 1 << min(rules.max_depth, 32)) - 1


def effort(training: Training, rules: Rules) -> int:
    """Roughly how many steps of a few nanoseconds one tree takes."""
    d, n = len(training.columns), len(training.y)
    slow = rules.max_depth > 1 and needs_logarithms(rules.criterion, rules.table)
    per_cut = (4 if slow else 1) * (1 + training.n_classes // 3)
    return n * (d + 1) * min(rules.max_depth, n.bit_length()) * per_cut


def empty_bench(training: Training) -> Bench:
    d, n = training.columns.shape
    return Bench(
        members=np.empty((d, n), np.uint32),
        scores=np.empty((d, n)),
        least=np.empty(d),
        features=np.arange(d, dtype=np.int64),
        classes=np.empty((4, training.n_classes)),
        walk=empty_walk(n),
        depths=np.empty(n + 1, np.int64),
        keys=np.empty(n + 1, np.uint64),
        rows=np.empty(n + 1, np.int64),
    )


@compiled
def grow(
    training: Training,
    weights: Floats,
    rules: Rules,
    key: Key,
    bench: Bench,
    nodes: Nodes,
    root: int,
) -> int:
    """Write a tree into the nodes from `root` on, and return the first node left free."""
    free = root + 1
    height = push(bench.walk, 0, root, 0, _gather(training.order, weights, bench.members))
    bench.depths[0], bench.keys[0], bench.rows[0] = 0, key, 0
    while height:
        height, node, start, end = pop(bench.walk, height)
        depth, key = bench.depths[height], bench.keys[height]
        points = bench.members[bench.rows[height]][start:end]
        summary, excess = _summarise(training, weights, rules, bench, points)
        unit = training.unit
        set_leaf(nodes, node, summary.value * unit, summary.impurity * unit * unit, summary.weight)
        if summary.impurity == 0 or depth == rules.max_depth:
            continue
        feature, cut = _best_cut(training, weights, rules, key, bench, start, end, summary, excess)
        if feature == LEAF:
            continue
        x, ordered, middle = training.columns[feature], bench.members[feature], start + cut + 1
        threshold = midpoint(x[ordered[middle - 1]], x[ordered[middle]])
        set_split(nodes, node, feature, threshold, free)
        if depth + 1 < rules.max_depth:
            for other in range(len(bench.members)):
                if other != feature:
                    partition(bench.members[other][start:end], x, threshold, bench.walk.spare)
        for side, first, last in ((RIGHT, middle, end), (LEFT, start, middle)):
            bench.depths[height], bench.rows[height] = depth + 1, feature
            bench.keys[height] = branch(key, side)
            height = push(bench.walk, height, free + side, first, last)
        free += 2
    return free


@compiled
def _gather(order: Indices, weights: Floats, members: Indices) -> int:
    """Copy each feature's order without the weightless points, and count those that remain."""
    count = np.uint64(0)
    for f in range(len(order)):
        everyone, kept, count = order[f], members[f], np.uint64(0)
        for k in range(len(everyone)):
            kept[count] = everyone[k]
            count += np.uint64(weights[everyone[k]] > 0)
    return np.int64(count)  # type: ignore[return-value]


@compiled
def _summarise(
    training: Training, weights: Floats, rules: Rules, bench: Bench, points: Indices
) -> tuple[Summary, float]:
    if not training.n_classes:
        return summarise_numbers(points, training.y, weights)
    weigh_classes(points, training.labels, weights, bench.classes[0])
    return summarise_classes(bench.classes[0], rules.criterion), 0.0


@compiled
def _best_cut(
    training: Training,
    weights: Floats,
    rules: Rules,
    key: Key,
    bench: Bench,
    start: int,
    end: int,
    node: Summary,
    excess: float,
) -> tuple[int, int]:
    """(feature, k) to cut after the node's k-th point in that feature's order, or (LEAF, 0)."""
    d = len(bench.features)
    if rules.max_features < d:
        shuffle_features(key, bench.features)
    scan = Scan(weights, node.weight, rules.min_leaf, rules.criterion, rules.table)
    least, tried = math.inf, 0
    # Beyond its allowance a node tries one more feature at a time, until one can split it.
    while tried < d and (tried < rules.max_features or least == math.inf):
        f = bench.features[tried]
        points, x, scores = bench.members[f][start:end], training.columns[f], bench.scores[f]
        if training.n_classes == 2:
            score = scan_two_classes(scan, points, x, training.y, bench.classes[0, 1], scores)
        elif training.n_classes:
            score = scan_classes(scan, points, x, training.labels, bench.classes, scores)
        else:
            score = scan_numbers(scan, points, x, training.y, node.value, excess, scores)
        bench.least[tried] = score
        least = min(least, score)
        tried += 1
    if least == math.inf:
        return LEAF, 0
    # Ties go to the lowest feature, then to the lowest threshold.
    tied = least + ROUNDING * node.weight * (1.0 if training.n_classes else node.impurity)
    feature, cut = d, 0
    for k in range(tried):
        if bench.least[k] <= tied:
            feature = min(feature, bench.features[k])
    while bench.scores[feature, cut] > tied:
        cut += 1
    return feature, cut
