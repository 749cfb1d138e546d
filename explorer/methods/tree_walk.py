"""Walking one tree: its leaves, its splits, and the rectangles that they make on the plane."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.trees.regions import FORK
from ensembles.trees.structure import Trees
from explorer.document.bounds import Bounds, Span


def splits_of(tree: Trees) -> Ints:
    """From the root down."""
    nodes = np.concatenate([*tree.levels()])
    return np.asarray(nodes[tree.feature[nodes] >= 0])


def leaves_of(tree: Trees) -> list[int]:
    """From left to right."""
    leaves, pending = [], [int(tree.roots[0])]
    feature, left, right = tree.feature, tree.left, tree.right
    while pending:
        if feature[node := pending.pop()] < 0:
            leaves.append(node)
        else:
            pending += [right[node], left[node]]
    return leaves


def path_to(tree: Trees, x: Floats) -> list[int]:
    """The nodes that a point passes, its leaf last."""
    path = [int(tree.roots[0])]
    while (feature := tree.feature[node := path[-1]]) >= 0:
        path.append(int((tree.left if tree.goes_left(node, x[[feature]])[0] else tree.right)[node]))
    return path


def rectangles(tree: Trees, node: int, view: Bounds) -> Iterator[tuple[float | None, Bounds]]:
    """The value of each leaf below a node of a tree on the plane, with its part of the view.

    Leaves below a fork share their parts with others, so they have no value to show.
    """
    if (axis := int(tree.feature[node])) == FORK:
        for child in (tree.left[node], tree.right[node]):
            yield from ((None, part) for _, part in rectangles(tree, int(child), view))
        return
    if axis < 0:
        yield float(tree.value[node]), view
        return
    (low, high), cut = view.span(axis).ends, float(tree.threshold[node])
    sides = (tree.left, Span(low, min(cut, high))), (tree.right, Span(max(cut, low), high))
    for children, span in sides:
        if span.low < span.high:
            yield from rectangles(tree, int(children[node]), replace(view, **{"xy"[axis]: span}))
