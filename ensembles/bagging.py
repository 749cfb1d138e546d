"""Bagging (Breiman, 1996) and the random forest (Breiman, 2001)."""

from ensembles._numba.jit import lean_kernel
from ensembles._numba.rng import SPLITS, Sampler, bootstrap, member_key
from ensembles.arrays import Floats
from ensembles.trees.learners import TreeLearner, grow_tree
from ensembles.trees.sorted_data import SortedData


@lean_kernel
def bag(
    X: SortedData, y: Floats, sampler: Sampler, learner: TreeLearner, start: int, stop: int
) -> None:
    """Grow the members from `start` up to `stop`.

    Nothing passes from one member to the next, so any thread can grow any of them. The last phase,
    combine, waits for a point to predict: it is the majority vote, or the mean, of the members.
    """
    for m in range(start, stop):
        # Sample: draw n points with replacement. A point's weight is how often it came up.
        w = bootstrap(sampler, m)

        # Fit: hₘ is a tree on that sample. In a forest, each of its splits may choose only among
        # `max_features` features, drawn afresh.
        grow_tree(learner, m, X, y, w, member_key(sampler.seed, m, SPLITS))
