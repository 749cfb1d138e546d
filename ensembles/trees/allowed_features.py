"""The features that each split of a forest's tree could choose from, worked out afterwards."""

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import lean_kernel
from ensembles._numba.rng import LEFT, RIGHT, SPLITS, branch, member_key, shuffle_features
from ensembles.arrays import Ints
from ensembles.trees.nodes import LEAF, Nodes
from ensembles.trees.structure import Trees


def allowed_features(
    tree: Trees, seed: int, member: int, d: int, max_features: int
) -> dict[int, tuple[int, ...]]:
    """By node."""
    root, size = int(tree.roots[0]), sum(map(len, tree.levels()))
    orders = np.empty((size, d), np.int64)
    _shuffle_again(tree.nodes, root, seed, member, np.empty(size, np.uint64), orders)
    allowed = {}
    for k in np.flatnonzero(tree.feature[root : root + size] != LEAF).tolist():
        order = orders[k].tolist()
        tried = max(max_features, order.index(tree.feature[root + k]) + 1)
        allowed[root + k] = tuple(sorted(order[:tried]))
    return allowed


@lean_kernel
def _shuffle_again(
    nodes: Nodes, root: int, seed: int, member: int, keys: NDArray[np.uint64], orders: Ints
) -> None:
    """A tree's nodes lie together with parents first, so one pass hands every key down."""
    keys[0] = member_key(seed, member, SPLITS)
    for k in range(len(keys)):
        if nodes.feature[root + k] != LEAF:
            shuffle_features(keys[k], orders[k])
            keys[nodes.left[root + k] - root] = branch(keys[k], LEFT)
            keys[nodes.right[root + k] - root] = branch(keys[k], RIGHT)
