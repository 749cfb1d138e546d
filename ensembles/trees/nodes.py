"""The nodes of trees as the kernels see them, and how points find their leaves."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles.arrays import Floats

Indices = NDArray[np.uint32]
"""Numbers of points. Being unsigned, they spare numba its test for counting from the end."""

LEAF = -1
"""The feature, and the children, of a node that does not split."""


class Nodes(NamedTuple):
    """One entry for each node; `Trees` says what they mean."""

    feature: NDArray[np.int32]
    threshold: Floats
    left: NDArray[np.int32]
    right: NDArray[np.int32]
    value: Floats
    impurity: Floats
    weight: Floats


def empty_nodes(count: int) -> Nodes:
    feature, left, right = np.empty((3, count), np.int32)
    threshold, value, impurity, weight = np.empty((4, count))
    return Nodes(feature, threshold, left, right, value, impurity, weight)


class Walk(NamedTuple):
    """Room to take n points down a tree."""

    points: Indices
    spare: Indices
    pending: NDArray[np.int64]
    """A stack of (node, start, end): points[start:end] have reached that node."""


def empty_walk(n: int) -> Walk:
    return Walk(np.empty(n, np.uint32), np.empty(n, np.uint32), np.empty((n + 1, 3), np.int64))


@compiled
def set_leaf(nodes: Nodes, node: int, value: float, impurity: float, weight: float) -> None:
    nodes.feature[node] = nodes.left[node] = nodes.right[node] = LEAF
    nodes.threshold[node] = 0.0
    nodes.value[node] = value
    nodes.impurity[node] = impurity
    nodes.weight[node] = weight


@compiled
def set_split(nodes: Nodes, node: int, feature: int, threshold: float, left: int) -> None:
    nodes.feature[node] = feature
    nodes.threshold[node] = threshold
    nodes.left[node] = left
    nodes.right[node] = left + 1


@compiled
def push(walk: Walk, height: int, node: int, start: int, end: int) -> int:
    """Put a node on the stack unless no point reaches it, and return the stack's new height."""
    walk.pending[height, 0] = node
    walk.pending[height, 1] = start
    walk.pending[height, 2] = end
    return height + (end > start)


@compiled
def pop(walk: Walk, height: int) -> tuple[int, int, int, int]:
    """The stack's new height, and the node, start and end that were on top."""
    top = height - 1
    return top, walk.pending[top, 0], walk.pending[top, 1], walk.pending[top, 2]


@compiled
def partition(points: Indices, x: Floats, threshold: float, spare: Indices) -> int:
    """Bring the points with x ≤ threshold to the front, keeping their order, and count them."""
    lefts = rights = np.uint64(0)
    for k in range(len(points)):
        # Writing to both sides and advancing one leaves the processor no branch to guess.
        i = points[k]
        points[lefts] = spare[rights] = i
        goes_right = np.uint64(x[i] > threshold)
        lefts += np.uint64(1) - goes_right
        rights += goes_right
    back = points[np.int64(lefts) :]
    for k in range(len(back)):
        back[k] = spare[k]
    return len(points) - len(back)


@compiled
def evaluate(nodes: Nodes, root: int, columns: Floats, says: Floats, walk: Walk) -> None:
    """Fill says (n,) with one tree's leaf value for each point of columns (d, n).

    The points go down together, parted at each node, which is quicker than one at a time.
    """
    n = len(says)
    if nodes.feature[root] != LEAF and _is_last_split(nodes, root):
        x, threshold = columns[_feature(nodes, root, columns)], nodes.threshold[root]
        low, high = nodes.value[nodes.left[root]], nodes.value[nodes.right[root]]
        for i in range(n):
            says[i] = low if x[i] <= threshold else high
        return
    for i in range(n):
        walk.points[i] = i
    height = push(walk, 0, root, 0, n)
    while height:
        height, node, start, end = pop(walk, height)
        points = walk.points[start:end]
        if nodes.feature[node] == LEAF:
            value = nodes.value[node]
            for k in range(len(points)):
                says[points[k]] = value
        else:
            x = columns[_feature(nodes, node, columns)]
            middle = start + partition(points, x, nodes.threshold[node], walk.spare)
            height = push(walk, height, nodes.right[node], middle, end)
            height = push(walk, height, nodes.left[node], start, middle)


@lean_kernel
def evaluate_each(
    nodes: Nodes, roots: NDArray[np.int32], columns: Floats, says: Floats, walk: Walk
) -> None:
    """Fill says (trees, n)."""
    for t in range(len(roots)):
        evaluate(nodes, roots[t], columns, says[t], walk)


@compiled
def _is_last_split(nodes: Nodes, node: int) -> bool:
    left, right = nodes.left[node], nodes.right[node]
    return bool(nodes.feature[left] == LEAF and nodes.feature[right] == LEAF)


@compiled
def _feature(nodes: Nodes, node: int, columns: Floats) -> int:
    if nodes.feature[node] >= len(columns):
        raise ValueError("X lacks a feature that the trees split on.")
    return int(nodes.feature[node])
