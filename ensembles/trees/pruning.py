"""Pruning a tree to its best leaves, or a tree of a sum to the splits that gain enough."""

import math
from collections.abc import Callable
from typing import Any

from ensembles._numba.jit import compiled, compiled_loop
from ensembles.arrays import ROUNDING, Ints
from ensembles.trees.gains import GainParams, GainRule
from ensembles.trees.grower import TreeParams
from ensembles.trees.nodes import LEAF, Nodes, is_last_split, move_node, set_leaf


@compiled_loop
def limit_leaves(params: TreeParams, nodes: Nodes, root: int, spare: Ints) -> int:
    """Keep the best `max_leaves` leaves of a tree grown by impurity. Return the first free node."""
    _find_best_leaves(_fall_in_impurity, params, nodes, root, spare[: params.max_leaves])
    for leaf in spare[: params.max_leaves]:
        set_leaf(nodes, leaf, nodes.value[leaf], nodes.impurity[leaf], nodes.weight[leaf])
    # Close the gaps. In the order of growing, no node moves onto one that is still to be moved.
    spare[0], height, free = root, 1, root + 1
    while height:
        height -= 1
        node = spare[height]
        if nodes.feature[node] != LEAF:
            for side in range(2):
                move_node(nodes, nodes.left[node] + side, free + side)
            nodes.left[node], nodes.right[node] = free, free + 1
            spare[height], spare[height + 1] = free + 1, free
            height, free = height + 2, free + 2
    return free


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
    _find_best_leaves(_stored_gain, rule.params, nodes, rule.root, leaves[: rule.params.max_leaves])
    for k in range(rule.params.max_leaves):
        nodes.impurity[leaves[k]] = 0.0
    for node in range(rule.root, end):  # Parents come first, and pass the gain of 0 down.
        if nodes.feature[node] != LEAF and nodes.impurity[node] == 0:
            _undo_split(rule, nodes, node)


@compiled
def _find_best_leaves(
    gain: Callable[..., float], params: Any, nodes: Nodes, root: int, leaves: Ints
) -> None:
    """Fill `leaves` with those that come of always splitting the leaf that gains most."""
    leaves[0] = root
    for size in range(1, len(leaves)):
        best, most = 0, -math.inf
        for k in range(size):
            gained = gain(params, nodes, leaves[k])
            if gained > most * (1 + ROUNDING):
                best, most = k, gained
        leaves[size], leaves[best] = nodes.right[leaves[best]], nodes.left[leaves[best]]


@compiled
def _stored_gain(params: GainParams, nodes: Nodes, node: int) -> float:
    return float(nodes.impurity[node])


@compiled
def _fall_in_impurity(params: TreeParams, nodes: Nodes, node: int) -> float:
    """W·I(node) − W·I(left) − W·I(right), or −∞ at a leaf."""
    if nodes.feature[node] == LEAF:
        return -math.inf
    left, right, W, impurity = nodes.left[node], nodes.right[node], nodes.weight, nodes.impurity
    if params.n_classes:
        sides = W[left] * impurity[left] + W[right] * impurity[right]
        return float(max(W[node] * impurity[node] - sides, 0.0))
    # The same from the two means, which hold even where a variance overflows.
    gap = nodes.value[left] / params.unit - nodes.value[right] / params.unit
    return float(W[left] * (W[right] / W[node]) * gap * gap)


@compiled
def _undo_split(rule: GainRule, nodes: Nodes, node: int) -> None:
    for child in (nodes.left[node], nodes.right[node]):
        nodes.impurity[child] = 0.0
        rule.spans[child - rule.root, 1] = rule.spans[child - rule.root, 2]
    set_leaf(nodes, node, nodes.value[node], 0.0, nodes.weight[node])
