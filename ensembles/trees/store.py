"""Where trees are put as they are grown, and the limit on a model's size.

Space for the largest possible trees is reserved at the start. Only the part that is written to
takes up memory, and the rest is cut off at the end, so a model is never copied.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles.trees.nodes import Nodes, copy_nodes, empty_nodes
from ensembles.trees.sorted_data import TrainingSet
from ensembles.trees.structure import Trees

MAX_MODEL_NODES = 2 * 10**9 // sum(array.nbytes for array in empty_nodes(1))
"""2 GB. A model that has this many nodes gets no further tree."""

_LARGE_MODEL_NODES = 2**19
_SEPARATELY_MAPPED_NODES = 2**23
"""glibc maps an array this long by itself, and so gives it back to the system when it is freed.
A shorter one may stay behind in the arena of the thread that fitted the model."""


class TreeStore(NamedTuple):
    nodes: Nodes
    starts: NDArray[np.int32]
    """The k-th tree has the nodes from starts[k] up to starts[k + 1], which until then is 0."""
    first: int
    """The round, or member, that the first tree belongs to."""

    def trees_that_fit(self, done: int, tree_size: int) -> int:
        """How many more trees of up to `tree_size` nodes will surely begin within the limit."""
        return max(0, -((int(self.starts[done]) - MAX_MODEL_NODES) // tree_size))

    def extend(self, done: int, trees: Trees) -> int:
        """Append those of the trees that begin within the limit, and count them."""
        starts = self.starts[done] + np.append(trees.roots, len(trees.feature))
        count = int(np.searchsorted(starts[:-1], MAX_MODEL_NODES))
        copy_nodes(trees.nodes, starts[count] - starts[0], self.nodes, starts[0])
        self.starts[done : done + count + 1] = starts[: count + 1]
        return count

    def finish(self) -> Trees:
        """The trees so far. The store must not be used again."""
        count = np.count_nonzero(self.starts)
        for array in self.nodes:
            array.resize((self.starts[count], *array.shape[1:]), refcheck=False)
        return Trees(self.starts[:count].copy(), *self.nodes)


def empty_store(data: TrainingSet, count: int, tree_size: int, first: int) -> TreeStore:
    """For a batch of `count` trees of up to `tree_size` nodes."""
    nodes = empty_nodes(count * tree_size, data.X.n_categories.max())
    return TreeStore(nodes, np.zeros(count + 1, np.int32), first)


def model_store(data: TrainingSet, count: int, tree_size: int, width: int = 1) -> TreeStore:
    """For all the trees of a model: `count` rounds, each of `width` trees."""
    size = min(count * width * tree_size, MAX_MODEL_NODES + width * tree_size)
    if size > _LARGE_MODEL_NODES:
        size = max(size, _SEPARATELY_MAPPED_NODES)
    nodes = empty_nodes(size, data.X.n_categories.max())
    return TreeStore(nodes, np.zeros(min(count, size // width) * width + 1, np.int32), 0)
