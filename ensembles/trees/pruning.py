"""Pruning a tree of a sum, to its best leaves or to the splits that gain enough."""

from ensembles._numba.jit import compiled
from ensembles.arrays import ROUNDING, Ints
from ensembles.trees.gains import GainRule
from ensembles.trees.nodes import LEAF, Nodes, is_last_split, set_leaf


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
