"""Looking inside one round of a sum of trees, by growing it again."""

from dataclasses import dataclass, replace

import numpy as np

from ensembles.arrays import Bools, Floats
from ensembles.checks import whole_number
from ensembles.gradient import GRADIENT, NEWTON, REAL, Plan, boost
from ensembles.losses import Loss, Squared
from ensembles.progress import Monitor
from ensembles.recipe import Setup
from ensembles.trees.cuts import Cuts, gain_cuts, reaching
from ensembles.trees.grower import UNLIMITED
from ensembles.trees.learners import tree_learner
from ensembles.trees.store import empty_store
from ensembles.trees.structure import Trees


@dataclass(frozen=True, eq=False)
class Stage:
    """The inside of one round.

    Attributes
    ----------
    before : array of shape (n, width)
        F as the round begins.
    a, b : arrays of shape (n, width)
        What the trees are fitted to: r and 1; Newton's g and h; wy and w; or LogitBoost's wz and w.
    weights : array of shape (n,)
        What each a and b is multiplied by in a sum: the sample weights, or 1 for AdaBoost's
        variants, whose w includes them.
    used : array of shape (n,)
        The rows that the round fits.
    loss : Loss
        With this round's δ, if it is Huber's.
    trees, grown : Trees
        The round's trees, and the same before they were pruned and the loss set their leaves.
        A node has the same index in both. They are one object if the method does neither.
    """

    before: Floats
    a: Floats
    b: Floats
    weights: Floats
    used: Bools
    loss: Loss
    trees: Trees
    grown: Trees

    @property
    def gains(self) -> Floats:
        """By node of `grown`, and 0 at a leaf."""
        return self.grown.impurity

    def sums(self, rows: Bools, k: int) -> tuple[float, float]:
        """A and B: the weighted sums of a and b over some rows, for the round's k-th tree."""
        weights = self.weights[rows]
        return float(weights @ self.a[rows, k]), float(weights @ self.b[rows, k])


@np.errstate(over="ignore")
def grow_stage(setup: Setup, t: int, before: Floats) -> Stage:
    """Round t, from the scores (n, width) before it."""
    data, plan, work = setup.data, setup.plan, setup.new_work(1)

    def grow(plan: Plan, leaf_unit: float) -> Trees:
        store = empty_store(data, setup.width, len(work.spans), t - 1)
        learner = tree_learner(data, setup.params, store, Monitor(None))
        boost(data.X, data.y, before.T.copy() / data.unit, plan, work, learner, t - 1, t)
        return setup.to_user_units(store.finish(), leaf_unit)

    trees = grown = grow(plan, data.unit)
    sets_leaves = plan.method == GRADIENT and not isinstance(setup.loss, Squared)
    if sets_leaves or plan.gain.gamma or plan.gain.max_leaves < UNLIMITED:
        grown = grow(plan._replace(only_grow=True), setup.residual_unit)
    if plan.method >= REAL:
        a, b, weights = work.weighted_a.T, work.weighted_b.T, np.ones_like(data.weights)
    else:
        a, weights = work.a.T * setup.residual_unit, data.weights.copy()
        b = np.ones_like(a) if plan.least_squares else work.b.T
    a = 0 - a if plan.method == NEWTON else a
    loss = setup.loss_with(float(work.deltas[0]) * data.unit)
    return Stage(before, a, b, weights, work.used > 0, loss, trees, grown)


@np.errstate(over="ignore", invalid="ignore")
def stage_cuts(setup: Setup, stage: Stage, k: int, feature: int, node: int | None) -> Cuts:
    """The cuts of one feature at a node of the stage's k-th grown tree, with their gains."""
    X, plan, unit = setup.data.X, setup.plan, setup.residual_unit
    k = whole_number("k", k, 0, setup.width - 1)
    inside = stage.used & reaching(stage.grown[k : k + 1], node, X)
    a, b = stage.weights * (stage.a[:, k] / unit), stage.weights * stage.b[:, k]
    a = -a if plan.method == NEWTON else a
    cuts = gain_cuts(X, plan.gain, plan.bins, a, b, inside, feature)
    return replace(cuts, scores=cuts.scores * unit * unit)
