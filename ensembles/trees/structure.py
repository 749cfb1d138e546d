"""The one tree type: any number of trees, packed into shared arrays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats, Ints
from ensembles.checks import as_points, packed
from ensembles.combiners import winners
from ensembles.trees.nodes import (
    LEAF,
    Nodes,
    empty_nodes,
    empty_walk,
    evaluate_each,
    set_leaf,
    set_split,
)

__all__ = ["Dropped", "Stump", "Tiles", "Trees", "as_columns", "blocks", "winners"]

BLOCK = 16_000
"""Points handled at a time, so that their columns stay in the processor's cache."""
TILE = 2**18
"""Predictions held at a time, so that memory is never points × trees."""

Tiles = Iterator[tuple[slice, Floats]]


@dataclass(frozen=True)
class Stump:
    """Class `left` where x[feature] ≤ threshold, else class `right`, as indices into `classes_`.

    A constant stump has feature −1 and the same class on both sides.
    """

    feature: int
    threshold: float
    left: int
    right: int


@dataclass(frozen=True, eq=False)
class Trees:
    """Trees whose nodes share arrays. `roots` has an entry per tree, the rest per node."""

    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    """−1 at a leaf."""
    threshold: Floats
    """x[feature] ≤ threshold goes left."""
    left: NDArray[np.int32]
    right: NDArray[np.int32]
    value: Floats
    """An index into `classes_`, or the mean target."""
    impurity: Floats
    """Entropy in bits, Gini impurity or variance."""
    weight: Floats
    """The weight, or the number of draws, that reaches the node."""

    @staticmethod
    def grown(roots: NDArray[np.int32], nodes: Nodes, used: int) -> "Trees":
        """The trees that a kernel left in the first `used` nodes, without the spare room."""
        return Trees(roots.copy(), *(array[:used].copy() for array in nodes))  # type: ignore[arg-type]

    @staticmethod
    def joined(parts: Sequence["Trees"]) -> "Trees":
        """The trees of all the parts, in order."""
        if len(parts) == 1:
            return parts[0]
        nodes = empty_nodes(sum(len(part.feature) for part in parts))
        whole: list[Any] = list(nodes)
        roots, start = [np.empty(0, np.int32)], 0
        for part in parts:
            end = start + len(part.feature)
            for k, array in enumerate(part.nodes):
                whole[k][start:end] = array
            shift = (part.feature != LEAF) * np.int32(start)
            nodes.left[start:end] += shift
            nodes.right[start:end] += shift
            roots.append(part.roots + start)
            start = end
        return Trees(np.concatenate(roots), *nodes)

    @staticmethod
    def of_stump(stump: Stump) -> "Trees":
        """One tree that predicts what the stump does. Its impurities and weights are 0."""
        nodes = empty_nodes(3)
        for node, value in enumerate((stump.left, stump.left, stump.right)):
            set_leaf(nodes, node, value, 0.0, 0.0)
        if stump.feature != LEAF:
            set_split(nodes, 0, stump.feature, stump.threshold, 1)
        return Trees(np.zeros(1, np.int32), *nodes)

    @property
    def nbytes(self) -> int:
        return self.roots.nbytes + sum(array.nbytes for array in self.nodes)

    @property
    def nodes(self) -> Nodes:
        arrays = self.left, self.right, self.value, self.impurity, self.weight
        return Nodes(self.feature, self.threshold, *arrays)

    def __len__(self) -> int:
        return len(self.roots)

    def __getitem__(self, which: slice) -> "Trees":
        if not isinstance(which, slice):
            raise TypeError("Trees are taken by slice: tree i is trees[i : i + 1].")
        return Trees(np.ascontiguousarray(self.roots[which]), *self.nodes)

    def stump(self, i: int) -> Stump | None:
        """Tree i as a stump, or None if it is deeper than 1."""
        root = self.roots[i]
        if self.feature[root] == LEAF:
            return Stump(LEAF, 0.0, int(self.value[root]), int(self.value[root]))
        children = [self.left[root], self.right[root]]
        if (self.feature[children] != LEAF).any():
            return None
        left, right = map(int, self.value[children])
        return Stump(int(self.feature[root]), float(self.threshold[root]), left, right)

    def predict(self, X: ArrayLike) -> Floats:
        """(trees, n) each tree's leaf value at each point."""
        parts = [self.at(columns) for _, columns in blocks(as_points(X))]
        return parts[0] if len(parts) == 1 else np.hstack(parts)

    def tally(self, X: ArrayLike, votes: ArrayLike, n_classes: int) -> Floats:
        """(n, K) the sum of the votes that each class gets at each point."""
        from ensembles.ensemble import Combiner, Ensemble  # That module imports this one.

        return Ensemble(self, packed(votes), Combiner.VOTE, n_classes).scores(X)

    def mean(self, X: ArrayLike, votes: ArrayLike) -> Floats:
        """(n,) Σ vote · h(x) / Σ vote."""
        from ensembles.ensemble import Combiner, Ensemble

        return Ensemble(self, packed(votes), Combiner.MEAN).scores(X)

    def levels(self) -> Iterator[Ints]:
        """The roots, then their children, and so on down."""
        level: Ints = self.roots
        while len(level):
            yield level
            splits = level[self.feature[level] != LEAF]
            level = np.column_stack([self.left[splits], self.right[splits]]).ravel()

    def restricted(self, features: Sequence[int], reference: ArrayLike) -> "Trees":
        """The slice through the point `reference` (d,), as trees on only `features`.

        Those become features 0, 1, …. A split on another feature gets a threshold of ±∞, which
        sends every point the way that the reference goes. Nodes keep their indices.
        """
        point = packed(reference)
        if tuple(features) == tuple(range(len(point))):
            return self
        # The extra last entry is the one that a leaf's feature, −1, looks up.
        renumbered, is_hidden = np.zeros(len(point) + 1, np.int32), np.ones(len(point) + 1, bool)
        renumbered[[*features, LEAF]] = [*range(len(features)), LEAF]
        is_hidden[[*features, LEAF]] = False
        hidden, threshold = is_hidden[self.feature], self.threshold.copy()
        goes_left = point[self.feature[hidden]] <= threshold[hidden]
        threshold[hidden] = np.where(goes_left, np.inf, -np.inf)
        return replace(self, feature=renumbered[self.feature], threshold=threshold)

    def at(self, columns: Floats) -> Floats:
        """`predict` for points already checked and packed as columns (d, n)."""
        says = np.empty((len(self), columns.shape[1]))
        evaluate_each(self.nodes, self.roots, columns, says, empty_walk(columns.shape[1]))
        return says

    def tiles(self, columns: Floats, size: int | None = None) -> Tiles:
        """`at`, a few trees at a time: which trees, and their predictions until the next tile."""
        n = columns.shape[1]
        size = max(1, size or TILE // max(1, n))
        room, walk = np.empty((min(size, len(self)), n)), empty_walk(n)
        for first in range(0, len(self), size):
            roots = self.roots[first : first + size]
            evaluate_each(self.nodes, roots, columns, room, walk)
            yield slice(first, first + len(roots)), room[: len(roots)]


@dataclass(frozen=True)
class Dropped:
    """The learner that ended boosting without joining the ensemble."""

    tree: Trees
    error: float
    """Its weighted error ε, or its mean loss L̄."""
    ties: int


def blocks(points: Floats, size: int = BLOCK) -> Iterator[tuple[slice, Floats]]:
    """points (n, d) in at least one block: which rows, and those rows as columns (d, size)."""
    for start in range(0, max(1, len(points)), max(1, size)):
        rows = slice(start, start + size)
        yield rows, as_columns(points[rows])


def as_columns(points: Floats) -> Floats:
    """A copy of points (n, d) as (d, n), turned in pieces small enough to stay in the cache."""
    n, d = points.shape
    columns, step = np.empty((d, n)), max(64, 2**14 // max(1, d))
    for start in range(0, n, step):
        columns[:, start : start + step] = points[start : start + step].T
    return columns
