"""The rows that a tree was grown on, and sums over the rows that reach each of its nodes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ensembles.arrays import Bools, Floats, Ints
from ensembles.trees.structure import Trees


@dataclass(frozen=True)
class TreeSample:
    """Each array has an entry for each fitted point."""

    counts: Ints | Floats
    """How often the point is in the sample."""
    weights: Floats | Ints
    """How much it counts in all."""
    target: Floats | Ints
    """The code of its class, or the number that the tree is fitted to."""
    unit: str = "row"
    mean_name: str = "mean"

    def drawn(self, draws: Ints) -> Self:
        """A sample that was drawn with replacement."""
        return replace(self, counts=draws, weights=draws, unit="draw")


class NodeSums:
    """A tree's nodes are numbered here from 0 at its root, as they lie together after it."""

    def __init__(self, tree: Trees, X: Floats) -> None:
        self.root = int(tree.roots[0])
        levels = list(tree.levels())
        self.size = max(int(level.max()) for level in levels) + 1 - self.root
        self.depth = len(levels) - 1
        self.parent = np.full(self.size, -1)
        self.is_leaf = np.zeros(self.size, bool)
        self.is_leaf[np.concatenate(levels) - self.root] = True
        self._families = []
        for level in levels[:-1]:
            splits = level[tree.feature[level] >= 0]
            node, left, right = (
                np.array([splits, tree.left[splits], tree.right[splits]]) - self.root
            )
            self.parent[left] = self.parent[right] = node
            self.is_leaf[node] = False
            self._families.append((node, left, right))
        self._leaves = tree.leaves(X)[0] - self.root

    def of_rows(self, values: Floats | Ints) -> Floats:
        """(size,) the sum of the values (n,) of the rows that reach each node."""
        return self.of_leaves(np.bincount(self._leaves, values, self.size))

    def of_leaves(self, values: Floats | Ints | Bools) -> Floats:
        """(size,) the sum of the values (size,) of the leaves below each node."""
        sums = values.astype(np.float64)
        for node, left, right in reversed(self._families):
            sums[node] = sums[left] + sums[right]
        return sums

    def visits(self) -> Iterator[tuple[Ints, Ints]]:
        """Rows, and a node that each of them passes: first its leaf, and so on up to the root."""
        rows, nodes = np.arange(len(self._leaves)), self._leaves
        while len(rows):
            yield rows, nodes
            rows, nodes = rows[nodes > 0], self.parent[nodes[nodes > 0]]

    def has(self, node: int) -> bool:
        k = node - self.root
        return k == 0 or (0 < k < self.size and bool(self.parent[k] >= 0))

    def path_to(self, node: int) -> tuple[int, ...]:
        """From the root to a node. Both are by the tree's own numbers."""
        path = [node]
        while path[-1] != self.root:
            path.append(int(self.parent[path[-1] - self.root]) + self.root)
        return tuple(reversed(path))
