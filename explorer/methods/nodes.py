"""Walking the nodes of some trees, whose arrays are shared with others."""

from collections.abc import Iterator

import numpy as np

from ensembles.arrays import Ints
from ensembles.trees.structure import Trees


def levels_of(trees: Trees) -> Iterator[Ints]:
    """The roots, then their children, and so on down."""
    nodes: Ints = trees.roots
    while len(nodes):
        yield nodes
        splits = nodes[trees.feature[nodes] >= 0]
        nodes = np.column_stack([trees.left[splits], trees.right[splits]]).ravel()
