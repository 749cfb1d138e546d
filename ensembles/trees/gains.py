"""Splitting and pruning by gain, for the trees of a sum.

Each point has two numbers a and b, with sums A and B over a node. A cut gains
S(left) + S(right) − S(node), where S = A²/(B + λ), or −√(B² − A²) for Real AdaBoost.
"""

import math
from concurrent.futures import CancelledError
from typing import Any, NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, compiled_sum
from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.trees.grower import UNLIMITED, Split, TreeBuffers, cut_before
from ensembles.trees.nodes import LEAF, Indices, Nodes, is_last_split, pop, set_leaf
from ensembles.trees.sorted_data import SortedData

VANISHING = 1e-150
"""A leaf with a smaller denominator is 0."""


class GainParams(NamedTuple):
    reg_lambda: float = 0.0
    gamma: float = 0.0
    min_weight: float = 0.0
    """The least B on each side of a cut."""
    max_leaves: int = UNLIMITED
    smoothing: float = 0.0
    """Real AdaBoost's s, and 0 for every other method."""
    counts: bool = False
    """Whether each b counts as 1."""


class Sums(NamedTuple):
    A: float
    B: float
    rounding: float
    """How far rounding may have moved A."""


class GainRule(NamedTuple):
    """What one tree is fitted to."""

    params: GainParams
    a: Floats
    b: Floats
    root: int
    spans: Ints
    """(nodes, 3) filled in for node − root: its points are order[row, start:end]."""


@compiled
def node_value(params: GainParams, A: float, B: float) -> float:
    """A/(B + λ), or Real AdaBoost's ½ ln((W₊ + s)/(W₋ + s)), where W± = (B ± A)/2."""
    if params.smoothing:
        return math.log((B + A + 2 * params.smoothing) / (B - A + 2 * params.smoothing)) / 2
    return A / (B + params.reg_lambda) if B + params.reg_lambda > VANISHING else 0.0


@compiled
def gain(params: GainParams, node: Sums, A: Any, B: Any) -> Any:
    """Of the cut, or cuts, with the sums A and B on the left."""
    if params.smoothing:
        sides = _mixture(A, B, node) + _mixture(node.A - A, node.B - B, node)
        return _mixture(node.A, node.B, node) - sides
    excess, spread, penalty = _terms(params, node, A, B)
    return excess * excess / spread - penalty


@compiled
def is_allowed(params: GainParams, node: Sums, B: Any) -> Any:
    """Whether both sides are heavy enough, and heavier than rounding."""
    lighter, rounding = np.minimum(B, node.B - B), ROUNDING * node.B
    return (lighter >= params.min_weight - rounding) & (lighter + params.reg_lambda > rounding)


@compiled
def beats(params: GainParams, node: Sums, A: float, B: float, best: float) -> bool:
    """Whether the gain is above `best` by more than rounding. It spares the scan a division."""
    if params.smoothing:
        return bool(gain(params, node, A, B) > best + node.rounding)
    excess, spread, penalty = _terms(params, node, A, B)
    surely = abs(excess) - node.rounding
    return bool(surely * abs(surely) > (best + penalty) * spread)


@compiled
def _terms(params: GainParams, node: Sums, A: Any, B: Any) -> tuple[Any, Any, float]:
    """The gain is excess²/spread − penalty, which loses no digits to a large mean.

    The excess is how far the left's A lies above its share, and the penalty pays for a second λ.
    """
    left, both = B + params.reg_lambda, node.B + 2 * params.reg_lambda
    penalty = node.A * (node.A / both) * (params.reg_lambda / (node.B + params.reg_lambda))
    return A - left * (node.A / both), left * (1 - left * (1 / both)), penalty


@compiled
def _mixture(A: Any, B: Any, node: Sums) -> Any:
    """√(B² − A²) = 2√(W₊W₋). The root would magnify rounding, so a side that near pure is pure."""
    minority = B - np.abs(A)
    return np.sqrt(minority * (minority > node.rounding) * np.abs(B + np.abs(A)))


@compiled_sum
def sum_over(points: Indices, a: Floats, b: Floats, counts: bool) -> Sums:
    A = B = size = 0.0
    for k in range(len(points)):
        A += a[points[k]]
        size += abs(a[points[k]])
        B += 1.0 if counts else b[points[k]]
    return Sums(A, B, ROUNDING * size)


@compiled
def split_by_gain(
    X: SortedData, rule: GainRule, buffers: TreeBuffers, nodes: Nodes, height: int, levels_left: int
) -> Split:
    """For `grow`. Ties go to the lowest feature, then to the lowest threshold."""
    params, a, b, root, spans = rule
    _, node, start, end = pop(buffers.traversal, height + 1)
    row = buffers.rows[height]
    spans[node - root, 0], spans[node - root, 1], spans[node - root, 2] = row, start, end
    sums = sum_over(buffers.order[row][start:end], a, b, params.counts)
    best, feature, middle = 0.0, LEAF, 0
    for f in range(len(X.columns) if levels_left and sums.B > VANISHING else 0):
        if buffers.cancelled[0]:
            raise CancelledError
        points, x, A, B = buffers.order[f][start:end], X.columns[f], 0.0, 0.0
        for k in range(len(points) - 1):
            i = points[k]
            A += a[i]
            B += 1.0 if params.counts else b[i]
            if (
                beats(params, sums, A, B, best)
                and x[i] < x[points[k + 1]]
                and is_allowed(params, sums, B)
            ):
                best, feature, middle = gain(params, sums, A, B), f, start + k + 1
    set_leaf(nodes, node, node_value(params, sums.A, sums.B), best, sums.B)
    return cut_before(X, buffers, feature, middle)


@compiled
def prune(rule: GainRule, nodes: Nodes, end: int, spare: Ints) -> None:
    """Keep the best `max_leaves` leaves. Then, from the bottom up, undo splits that gain under γ.

    The nodes that are cut off stay in the arrays, as leaves that no point reaches.
    """
    if end - rule.root >= 2 * rule.params.max_leaves:
        _keep_best_first(rule, nodes, end, spare)
    for node in range(end - 1, rule.root - 1, -1):
        is_weak = nodes.impurity[node] < rule.params.gamma * (1 - ROUNDING)
        if is_weak and nodes.feature[node] != LEAF and is_last_split(nodes, node):
            _undo_split(rule, nodes, node)


@compiled
def _keep_best_first(rule: GainRule, nodes: Nodes, end: int, leaves: Ints) -> None:
    """Leave the tree that comes of always splitting the leaf that gains most."""
    leaves[0] = rule.root
    for size in range(1, rule.params.max_leaves):
        best = 0
        for k in range(size):
            if nodes.impurity[leaves[k]] > nodes.impurity[leaves[best]] * (1 + ROUNDING):
                best = k
        leaves[size], leaves[best] = nodes.right[leaves[best]], nodes.left[leaves[best]]
    for k in range(rule.params.max_leaves):
        nodes.impurity[leaves[k]] = 0.0
    for node in range(rule.root, end):  # Parents come first, and pass the gain of 0 down.
        if nodes.feature[node] != LEAF and nodes.impurity[node] == 0:
            _undo_split(rule, nodes, node)


@compiled
def _undo_split(rule: GainRule, nodes: Nodes, node: int) -> None:
    for child in (nodes.left[node], nodes.right[node]):
        nodes.impurity[child] = 0.0
        rule.spans[child - rule.root, 1] = rule.spans[child - rule.root, 2]
    set_leaf(nodes, node, nodes.value[node], 0.0, nodes.weight[node])
