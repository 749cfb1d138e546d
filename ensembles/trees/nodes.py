"""The nodes of trees as the kernels see them, and how points find their leaves."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles.arrays import ROUNDING, Bools, Floats

Indices = NDArray[np.uint32]
"""Indices of points. Being unsigned, they spare numba its test for counting from the end."""

LEAF = -1
"""The feature, and the children, of a node that does not split."""

WORD = 64
"""The categories in each word of `Nodes.categories`."""


class Nodes(NamedTuple):
    """An entry for each node."""

    feature: NDArray[np.int32]
    """−1 at a leaf."""
    threshold: Floats
    """x[feature] ≤ threshold goes left. It is ∞ to part the present values from the missing, and
    NaN in a split on categories."""
    left: NDArray[np.int32]
    right: NDArray[np.int32]
    value: Floats
    """An index into the classes, the mean target, or a step of gradient boosting."""
    impurity: Floats
    """Entropy in bits, Gini impurity or variance. In a sum of trees, the gain of the split."""
    weight: Floats
    """The weight, or the number of draws, that reaches the node. In a sum of trees, B."""
    missing_left: Bools
    """Whether a missing value, NaN, goes left."""
    saw_missing: Bools
    """Whether the split was fitted to any. If not, they go to the heavier child."""
    categories: NDArray[np.uint64]
    """(nodes, words) a bit for each category that goes left. A search puts the lighter side on
    the left, so a category that the node never saw goes to the heavier child."""


def empty_nodes(count: int, n_categories: int = 0) -> Nodes:
    """With room for splits on a feature that has this many categories."""
    feature, left, right = (np.empty(count, np.int32) for _ in range(3))
    threshold, value, impurity, weight = (np.empty(count) for _ in range(4))
    missing = np.empty(count, np.bool_), np.empty(count, np.bool_)
    categories = np.empty((count, -(-n_categories // WORD)), np.uint64)
    return Nodes(feature, threshold, left, right, value, impurity, weight, *missing, categories)


def copy_nodes(source: Nodes, count: int, target: Nodes, start: int) -> None:
    """Put the first `count` nodes into the target from `start` on, and renumber their children."""
    span = slice(start, start + count)
    for name in Nodes._fields[:-1]:
        getattr(target, name)[span] = getattr(source, name)[:count]
    words = source.categories.shape[1]
    target.categories[span, :words], target.categories[span, words:] = source.categories[:count], 0
    shift = (source.feature[:count] != LEAF) * np.int32(start)
    target.left[span] += shift
    target.right[span] += shift


class TraversalBuffers(NamedTuple):
    """For taking n points down a tree."""

    points: Indices
    spare: Indices
    pending: NDArray[np.int64]
    """A stack of (node, start, end): points[start:end] have reached that node."""


def traversal_buffers(n: int) -> TraversalBuffers:
    return TraversalBuffers(
        np.empty(n, np.uint32), np.empty(n, np.uint32), np.empty((n + 1, 3), np.int64)
    )


@compiled
def set_leaf(nodes: Nodes, node: int, value: float, impurity: float, weight: float) -> None:
    nodes.feature[node] = nodes.left[node] = nodes.right[node] = LEAF
    nodes.threshold[node] = 0.0
    nodes.value[node] = value
    nodes.impurity[node] = impurity
    nodes.weight[node] = weight
    nodes.missing_left[node] = nodes.saw_missing[node] = False
    for word in range(nodes.categories.shape[1]):
        nodes.categories[node, word] = 0


@compiled
def set_split(nodes: Nodes, node: int, feature: int, threshold: float, left: int) -> None:
    nodes.feature[node] = feature
    nodes.threshold[node] = threshold
    nodes.left[node] = left
    nodes.right[node] = left + 1


@compiled
def move_node(nodes: Nodes, old: int, new: int) -> None:
    nodes.feature[new], nodes.threshold[new] = nodes.feature[old], nodes.threshold[old]
    nodes.left[new], nodes.right[new] = nodes.left[old], nodes.right[old]
    nodes.value[new], nodes.impurity[new] = nodes.value[old], nodes.impurity[old]
    nodes.weight[new] = nodes.weight[old]
    nodes.missing_left[new] = nodes.missing_left[old]
    nodes.saw_missing[new] = nodes.saw_missing[old]
    for word in range(nodes.categories.shape[1]):
        nodes.categories[new, word] = nodes.categories[old, word]


@compiled
def add_category(nodes: Nodes, node: int, code: int) -> None:
    """Send one more category left."""
    nodes.categories[node, code // WORD] |= np.uint64(1) << np.uint64(code % WORD)


@compiled
def is_heavier(part: float, whole: float) -> bool:
    """Whether the part outweighs the rest by more than rounding."""
    return part > whole * (0.5 + ROUNDING)


@compiled
def goes_left(nodes: Nodes, node: int, x: float) -> bool:
    """Which way a value of the node's feature goes."""
    threshold, missing_left = nodes.threshold[node], nodes.missing_left[node]
    if not math.isnan(threshold):
        return is_below(threshold, missing_left, x)
    if 0 <= x < WORD * nodes.categories.shape[1]:
        word, bit = divmod(np.uint64(x), np.uint64(WORD))
        return bool((nodes.categories[node, word] >> bit) & np.uint64(1))
    return bool(missing_left and math.isnan(x))


@compiled
def is_below(threshold: float, missing_left: bool, x: float) -> bool:
    """Every comparison with NaN is false, so either way it takes only one."""
    return not x > threshold if missing_left else x <= threshold


@compiled
def push(buffers: TraversalBuffers, height: int, node: int, start: int, end: int) -> int:
    """Put a node on the stack unless no point reaches it, and return the stack's new height."""
    buffers.pending[height, 0] = node
    buffers.pending[height, 1] = start
    buffers.pending[height, 2] = end
    return height + (end > start)


@compiled
def pop(buffers: TraversalBuffers, height: int) -> tuple[int, int, int, int]:
    """The stack's new height, and the node, start and end that were on top."""
    top = height - 1
    return top, buffers.pending[top, 0], buffers.pending[top, 1], buffers.pending[top, 2]


@compiled
def partition(points: Indices, x: Floats, nodes: Nodes, node: int, spare: Indices) -> int:
    """Bring the points that go left to the front, keeping their order, and count them."""
    threshold, missing_left = nodes.threshold[node], nodes.missing_left[node]
    if math.isnan(threshold):
        return partition_by(points, x, goes_left, (nodes, node), spare)
    if missing_left:  # Passing a constant takes this test out of the loop.
        return partition_by(points, x, is_below, (threshold, True), spare)
    return partition_by(points, x, is_below, (threshold, False), spare)


@compiled
def partition_by(
    points: Indices, x: NDArray[Any], test: Callable[..., bool], rule: Any, spare: Indices
) -> int:
    """`partition`, where a point goes left if test(*rule, x) holds."""
    lefts = rights = np.uint64(0)
    for k in range(len(points)):
        # Writing to both sides and advancing one leaves the processor no branch to guess.
        i = points[k]
        points[lefts] = spare[rights] = i
        is_left = np.uint64(test(rule[0], rule[1], x[i]))
        lefts += is_left
        rights += np.uint64(1) - is_left
    back = points[np.int64(lefts) :]
    for k in range(len(back)):
        back[k] = spare[k]
    return len(points) - len(back)


@compiled
def evaluate(
    nodes: Nodes, root: int, columns: Floats, out: Floats, buffers: TraversalBuffers
) -> None:
    """Fill out (n,) with one tree's leaf value for each point of columns (d, n).

    The points go down together, parted at each node, which is quicker than one at a time.
    """
    n = len(out)
    threshold, missing_left = nodes.threshold[root], nodes.missing_left[root]
    if nodes.feature[root] != LEAF and is_last_split(nodes, root) and not math.isnan(threshold):
        x = columns[_feature(nodes, root, columns)]
        low, high = nodes.value[nodes.left[root]], nodes.value[nodes.right[root]]
        for i in range(n):
            out[i] = low if is_below(threshold, missing_left, x[i]) else high
        return
    for i in range(n):
        buffers.points[i] = i
    height = push(buffers, 0, root, 0, n)
    while height:
        height, node, start, end = pop(buffers, height)
        points = buffers.points[start:end]
        if nodes.feature[node] == LEAF:
            value = nodes.value[node]
            for k in range(len(points)):
                out[points[k]] = value
        else:
            x = columns[_feature(nodes, node, columns)]
            middle = start + partition(points, x, nodes, node, buffers.spare)
            height = push(buffers, height, nodes.right[node], middle, end)
            height = push(buffers, height, nodes.left[node], start, middle)


@lean_kernel
def evaluate_each(
    nodes: Nodes, roots: NDArray[np.int32], columns: Floats, out: Floats, buffers: TraversalBuffers
) -> None:
    """Fill out (trees, n)."""
    for t in range(len(roots)):
        evaluate(nodes, roots[t], columns, out[t], buffers)


@lean_kernel
def each_goes_left(nodes: Nodes, node: int, values: Floats, out: Bools) -> None:
    for i in range(len(values)):
        out[i] = goes_left(nodes, node, values[i])


@lean_kernel
def evaluate_rows(
    nodes: Nodes, root: int, points: Floats, out: Floats, buffers: TraversalBuffers
) -> None:
    """`evaluate`, for points (n, d) as they come."""
    evaluate(nodes, root, points.T, out, buffers)


@compiled
def is_last_split(nodes: Nodes, node: int) -> bool:
    left, right = nodes.left[node], nodes.right[node]
    return bool(nodes.feature[left] == LEAF and nodes.feature[right] == LEAF)


@compiled
def _feature(nodes: Nodes, node: int, columns: Floats) -> int:
    if nodes.feature[node] >= len(columns):
        raise ValueError("X lacks a feature that the trees split on.")
    return int(nodes.feature[node])
