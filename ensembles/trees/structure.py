"""The one tree type: any number of trees, packed into shared arrays."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Bools, Floats, Ints
from ensembles.checks import as_matrix, as_points, packed, refuse_infinite
from ensembles.trees.nodes import (
    LEAF,
    WORD,
    Nodes,
    add_category,
    copy_nodes,
    each_goes_left,
    empty_nodes,
    evaluate_each,
    evaluate_rows,
    set_leaf,
    set_split,
    traversal_buffers,
)

BLOCK = 16_000
"""Points handled at a time, so that their columns stay in the processor's cache."""
TILE = 2**18
"""Predictions held at a time, so that memory is never points × trees."""
WIDE = 8
"""From this many features, turning rows into columns costs more than one tree gains by it."""

Tiles = Iterator[tuple[slice, Floats]]


@dataclass(frozen=True)
class Stump:
    """A tree with one split.

    Parameters
    ----------
    feature, threshold : int, float
        x[feature] ≤ threshold goes left. A constant stump has the feature −1.
    left, right : int
        The class on each side, as an index into `classes_`.
    missing_left : bool or None
        Whether a missing value goes left. With None it goes to the heavier side.
    categories : tuple of int, or None
        For a feature that holds categories, the codes that go left. The threshold is then unused.
    """

    feature: int
    threshold: float
    left: int
    right: int
    _: KW_ONLY
    missing_left: bool | None = None
    categories: tuple[int, ...] | None = None

    def __repr__(self) -> str:
        given = (f"{name}={value!r}" for name, value in vars(self).items() if value is not None)
        return f"Stump({', '.join(given)})"


class Trees:
    """Any number of trees, whose nodes share arrays.

    Attributes
    ----------
    roots : array of shape (trees,)
        The first node of each tree.
    nodes : Nodes
        Its arrays are attributes here too: `feature`, `threshold`, `left`, `right`, `value`,
        `impurity`, `weight`, `missing_left`, `saw_missing` and `categories`.
    """

    def __init__(self, roots: NDArray[np.int32], *nodes: Any) -> None:
        self.roots, self.nodes = roots, Nodes(*nodes)

    def __getattr__(self, name: str) -> NDArray[Any]:
        if name not in Nodes._fields:
            raise AttributeError(f"Trees has no attribute {name!r}.")
        return np.asarray(getattr(self.nodes, name))

    @staticmethod
    def joined(parts: Sequence["Trees"]) -> "Trees":
        """The trees of all the parts, in order."""
        words = max((part.categories.shape[1] for part in parts), default=0)
        nodes = empty_nodes(sum(len(part.feature) for part in parts), words * WORD)
        roots, start = [np.empty(0, np.int32)], 0
        for part in parts:
            copy_nodes(part.nodes, len(part.feature), nodes, start)
            roots.append(part.roots + start)
            start += len(part.feature)
        return Trees(np.concatenate(roots), *nodes)

    @staticmethod
    def of_stump(stump: Stump) -> "Trees":
        """One tree that predicts what the stump does. Its impurities and weights are 0.

        So neither side is heavier, and missing values go right unless the stump says otherwise.
        """
        nodes = empty_nodes(3, int(max(stump.categories or (), default=-1)) + 1)
        for node, value in enumerate((stump.left, stump.left, stump.right)):
            set_leaf(nodes, node, value, 0.0, 0.0)
        if stump.feature != LEAF:
            threshold = stump.threshold if stump.categories is None else math.nan
            set_split(nodes, 0, stump.feature, threshold, 1)
            nodes.missing_left[0] = bool(stump.missing_left)
            nodes.saw_missing[0] = stump.missing_left is not None
            for code in stump.categories or ():
                add_category(nodes, 0, int(code))
        return Trees(np.zeros(1, np.int32), *nodes)

    @property
    def nbytes(self) -> int:
        return self.roots.nbytes + sum(array.nbytes for array in self.nodes)

    def __len__(self) -> int:
        return len(self.roots)

    def __getitem__(self, which: slice) -> "Trees":
        if not isinstance(which, slice):
            raise TypeError("Trees are taken by slice: tree i is trees[i : i + 1].")
        return Trees(np.ascontiguousarray(self.roots[which]), *self.nodes)

    def stump(self, i: int) -> Stump | None:
        """Tree i as a stump, or None if it is deeper than 1."""
        root, (feature, threshold, left, right, value, *_) = self.roots[i], self.nodes
        if feature[root] == LEAF:
            return Stump(LEAF, 0.0, int(value[root]), int(value[root]))
        if feature[left[root]] != LEAF or feature[right[root]] != LEAF:
            return None
        sides = int(value[left[root]]), int(value[right[root]])
        categories = self.categories_left(root)
        return Stump(
            int(feature[root]),
            float(threshold[root]) if categories is None else 0.0,
            *sides,
            missing_left=bool(self.missing_left[root]) if self.saw_missing[root] else None,
            categories=categories,
        )

    def categories_left(self, node: int) -> tuple[int, ...] | None:
        """The codes that a node sends left, or None if it does not split on categories.

        There are none if only the missing values go left.
        """
        if not math.isnan(self.threshold[node]):
            return None
        codes = np.arange(WORD * self.categories.shape[1])
        return tuple(codes[self.goes_left(node, codes)].tolist())

    def goes_left(self, node: int, values: ArrayLike) -> Bools:
        """Which way each of these values of the node's feature goes, in the shape they came in."""
        result = np.empty(np.shape(values), np.bool_)
        node = range(len(self.feature))[node]  # Compiled code would not check it.
        each_goes_left(self.nodes, node, packed(values).ravel(), result.ravel())
        return result

    def predict(self, X: ArrayLike) -> Floats:
        """(trees, n) each tree's leaf value at each point."""
        points = as_matrix(X)
        result = np.empty((len(self), len(points)))
        if len(self) == 1 and points.shape[1] >= WIDE and points.flags.carray:
            buffers = traversal_buffers(BLOCK)
            for start in range(0, len(points), BLOCK):
                rows = slice(start, start + BLOCK)
                refuse_infinite(points, rows)  # This also brings them into the cache.
                evaluate_rows(self.nodes, self.roots[0], points[rows], result[0, rows], buffers)
            return result
        for rows, columns in blocks(as_points(points)):
            for trees, predictions in self.tiles(columns):
                result[trees, rows] = predictions
        return result

    def leaves(self, X: ArrayLike) -> Ints:
        """(trees, n) the node that each point ends in."""
        numbered = self.nodes._replace(value=np.arange(len(self.value), dtype=np.float64))
        return Trees(self.roots, *numbered).predict(X).astype(np.intp)

    def tally(self, X: ArrayLike, votes: ArrayLike, n_classes: int) -> Floats:
        """(n, K) the sum of the votes that each class gets at each point."""
        from ensembles.ensemble import Combiner, Ensemble  # That module imports this one.

        return Ensemble(self, packed(votes), Combiner.VOTE, n_classes).scores(X)

    def mean(self, X: ArrayLike, votes: ArrayLike) -> Floats:
        """(n,) Σ vote · h(x) / Σ vote."""
        from ensembles.ensemble import Combiner, Ensemble

        return Ensemble(self, packed(votes), Combiner.MEAN).scores(X)

    def reaches(self, node: int, X: Floats) -> Bools:
        """(n,) the rows of X that pass a node of the first tree."""
        below = np.concatenate([*Trees(np.array([node], np.int32), *self.nodes).levels()])
        return np.isin(self.leaves(X)[0], below)

    def levels(self) -> Iterator[Ints]:
        """The roots, then their children, and so on down."""
        level: Ints = self.roots
        while len(level):
            yield level
            splits = level[self.feature[level] != LEAF]
            level = np.column_stack([self.left[splits], self.right[splits]]).ravel()

    def tiles(self, columns: Floats, size: int | None = None) -> Tiles:
        """A few trees at a time: which, and until the next tile their predictions at columns."""
        n = columns.shape[1]
        size = max(1, size or TILE // max(1, n))
        predictions, buffers = np.empty((min(size, len(self)), n)), traversal_buffers(n)
        for first in range(0, len(self), size):
            roots = self.roots[first : first + size]
            evaluate_each(self.nodes, roots, columns, predictions, buffers)
            yield slice(first, first + len(roots)), predictions[: len(roots)]


@dataclass(frozen=True)
class Dropped:
    """The learner that ended boosting without joining the ensemble.

    Attributes
    ----------
    tree : Trees
    error : float
        Its weighted error ε, or its mean loss L̄.
    ties : int
    """

    tree: Trees
    error: float
    ties: int


def blocks(points: Floats, size: int = BLOCK) -> Iterator[tuple[slice, Floats]]:
    """At least one block of the points (n, d): its rows, and its columns until the next block."""
    n, d = points.shape
    buffer, step = np.empty(d * min(n, size)), max(64, 2**14 // max(1, d))
    for start in range(0, max(1, n), max(1, size)):
        block = points[start : start + size]
        columns = buffer[: block.size].reshape(d, len(block))
        for first in range(0, len(block), step):  # In pieces small enough to stay in the cache.
            columns[:, first : first + step] = block[first : first + step].T
        yield slice(start, start + size), columns
