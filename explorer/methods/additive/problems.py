"""What makes a sum of stumps fit to do by hand."""

from random import Random
from typing import TYPE_CHECKING

from explorer.data.points import Points
from explorer.methods import problems

if TYPE_CHECKING:
    from ensembles.additive import Additive

ROUNDS, RATE = 2, 0.5
_LEAF_STEPS = 0.5, 0.05
"""In each round, what the leaves are multiples of."""


def candidate(rng: Random, classifies: bool) -> Points:
    if classifies:
        return problems.classes_on_a_line(rng, problems.whole(rng, 5, 7))
    return problems.numbers_on_a_line(rng, problems.whole(rng, 4, 6), 20)


def is_fair(additive: "Additive") -> bool:
    """Each round has a cut of its own that plainly wins. Of numbers, the leaves are short."""
    trees = additive.ensemble.trees
    if (trees.feature[trees.roots] < 0).any() or len(set(trees.threshold[trees.roots])) < ROUNDS:
        return False
    leaves = trees.value[[trees.left[trees.roots], trees.right[trees.roots]]]
    if not additive.data.n_classes and not problems.are_multiples(leaves, _LEAF_STEPS):
        return False
    return all(problems.has_clear_winner([additive.cuts(t + 1, 0, 0)]) for t in range(ROUNDS))
