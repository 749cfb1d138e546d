"""Gradient boosting (Friedman, 2001).

    Start with F = the best constant. Then, for t = 1 … T:
        rᵢ = −∂L(yᵢ, F)/∂F at F(xᵢ)          the pseudo-residuals
        fit a regression tree hₜ to r          by least squares, whatever the loss
        set each leaf to the step that lowers its points' loss most
        F ← F + ν hₜ

Newton boosting (XGBoost) and Real, Gentle and LogitBoost are the same loop. They differ in the
two numbers, a and b, that each point gives the tree, and they keep the tree's own leaves.
"""

import math
from typing import NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.quantiles import lower_quantile
from ensembles._numba.rng import NO_KEY, draw_subset
from ensembles._numba.sums import dot, largest
from ensembles.arrays import Floats, Ints
from ensembles.losses import (
    EXPONENTIAL,
    HUBER,
    LOGISTIC,
    MULTINOMIAL,
    SQUARED,
    LossParams,
    clip,
    curvature_of,
    leaf_of,
    residual_of,
    signed,
)
from ensembles.rounds import COMPLETED, DIVERGED
from ensembles.trees.bins import Bins
from ensembles.trees.gain_search import split_by_gain
from ensembles.trees.gains import GainParams, GainRule, node_value, sum_over
from ensembles.trees.grower import grow
from ensembles.trees.learners import TreeLearner
from ensembles.trees.nodes import LEAF, evaluate
from ensembles.trees.pruning import prune
from ensembles.trees.sorted_data import SortedData

GRADIENT, NEWTON, REAL, GENTLE, LOGIT = range(5)


@lean_kernel
def boost(
    X: SortedData,
    y: Floats,
    F: Floats,
    plan: "Plan",
    work: "Work",
    learner: TreeLearner,
    start: int,
    stop: int,
) -> int:
    """Run the rounds from `start` up to `stop`, and return the reason for stopping.

    Only the scores F pass from round to round: (1, n), or (K, n) for K > 2 classes.
    """
    nodes, starts, first = learner.store
    sample = work.used if plan.sample_size < len(y) else work.used[:0]
    for t in range(start, stop):
        # Sample: the rows that this round's trees see, drawn without replacement.
        if plan.sample_size < plan.n_training:
            draw_subset(plan.seed, t, work.training, plan.n_training, plan.sample_size, work.used)

        # Residuals: a = −∂L/∂F and b = ∂²L/∂F², at every point.
        loss = _loss_of_round(plan.loss, y, F[0], work, learner.losses)
        _differentiate(plan, loss, y, F, work)
        work.deltas[t - first] = loss.delta

        # Weigh: in every sum, a point's a and b count as often as its sample weight says.
        if plan.is_weighted:
            _weigh(work)
        size = largest(work.weighted_b if plan.method >= REAL else work.weighted_a)
        is_own = plan.method >= REAL or not plan.is_weighted
        work.largest[t - first] = size if is_own else largest(work.a)

        for k in range(len(F)):
            # Fit: a tree on the residuals of class k.
            tree = (t - first) * len(F) + k
            root, depth = starts[tree], learner.params.max_depth
            rule = GainRule(
                plan.gain,
                work.weighted_a[k],
                work.weights if plan.least_squares else work.weighted_b[k],
                root,
                work.spans,
                plan.bins,
                work.histograms,
                work.pending,
                size,
            )
            end = grow(X, sample, split_by_gain, rule, depth, NO_KEY, learner.buffers, nodes, root)
            starts[tree + 1] = end
            if plan.only_grow:
                continue
            prune(rule, nodes, end, learner.buffers.depths)

            # Leaves: the step that lowers the loss most. The tree's predictions are h.
            h = learner.predictions
            _set_leaves(plan, loss, y, F[k], work, k, rule, learner, end)
            if len(sample):
                evaluate(nodes, root, X.columns, h, learner.buffers.traversal)

            # Shrink and combine: F ← F + νh.
            if not _step(plan, y, work.weights, F[k], h):
                for unfinished in range(tree - k, tree + 1):
                    starts[unfinished + 1] = 0
                return DIVERGED
    return COMPLETED


class Plan(NamedTuple):
    """What stays the same from round to round."""

    method: int
    loss: LossParams
    gain: GainParams
    bins: Bins
    rate: float
    seed: int
    n_training: int
    sample_size: int
    leaf_factor: float
    """(K − 1)/K for K > 2 classes."""
    max_score: float
    """A fit with a larger |F| has diverged."""
    max_response: float
    """LogitBoost's limit on |z|."""
    is_weighted: bool
    """Whether any sample weight is not 1."""
    least_squares: bool
    """Whether the trees take 1 for every b. Only the leaves may then use the real b."""
    only_grow: bool = False
    """Leave each tree as it was fitted, and F as it is, for a look inside a round."""


class Work(NamedTuple):
    """The arrays that the rounds fill in."""

    weights: Floats
    """(n,) the sample weights. No round changes them."""
    training: Floats
    """(n,) 1, or 0 for a validation row or one without weight. No round changes it either."""
    used: Floats
    """(n,) 1 for the rows of this round's sample."""
    a: Floats
    b: Floats
    weighted_a: Floats
    weighted_b: Floats
    """Times the sample weights. If those are all 1, these two are the arrays a and b."""
    spare: Floats
    """(n,)"""
    spans: Ints
    histograms: Floats
    pending: Floats
    deltas: Floats
    """(rounds,) Huber's δ."""
    largest: Floats
    """(rounds,) the largest |a|, or the largest weight."""


@compiled
def _loss_of_round(loss: LossParams, y: Floats, F: Floats, work: Work, sizes: Floats) -> LossParams:
    """Huber's δ is a quantile of |y − F|, afresh each round."""
    if loss.kind != HUBER:
        return loss
    count = 0
    for i in range(len(y)):
        sizes[count], work.spare[count] = abs(y[i] - F[i]), work.weights[i]
        count += work.training[i] > 0
    delta = lower_quantile(sizes[:count], work.spare[:count], loss.alpha)
    return LossParams(HUBER, loss.alpha, delta, loss.scale)


@compiled
def _differentiate(plan: Plan, loss: LossParams, y: Floats, F: Floats, work: Work) -> None:
    scores, r, w = F[0], work.a[0], work.b[0]
    if loss.kind == MULTINOMIAL:
        _differentiate_softmax(y, F, work.a, work.b, 2.0 if plan.method == NEWTON else 1.0)
    elif plan.method == REAL or plan.method == GENTLE:
        # a = wy and b = w, where w ∝ e^−yF. Measured from the worst point, not all can vanish.
        worst = -math.inf
        for i in range(len(y)):
            worst = max(worst, -signed(y[i]) * scores[i] if work.weights[i] else -math.inf)
        for i in range(len(y)):
            w[i] = math.exp(min(-signed(y[i]) * scores[i] - worst, 0.0))
        total = dot(work.weights, w)
        for i in range(len(y)):
            w[i] /= total
            r[i] = w[i] * signed(y[i])
    elif loss.kind < LOGISTIC:
        for i in range(len(y)):
            r[i] = residual_of(loss, y[i], scores[i])
    elif loss.kind == EXPONENTIAL:
        _differentiate_twice(LossParams(EXPONENTIAL, 0.0, 0.0, 1.0), y, scores, r, w)
    else:
        _differentiate_twice(LossParams(LOGISTIC, 0.0, 0.0, loss.scale), y, scores, r, w)
        if plan.method == LOGIT:
            # a = wz and b = w = p(1 − p), where z = (y − p)/w is clamped. The loss is on 2F.
            for i in range(len(y)):
                w[i] /= 4
                r[i] = clip(r[i] / 2, plan.max_response * w[i])


@compiled
def _differentiate_twice(loss: LossParams, y: Floats, F: Floats, r: Floats, h: Floats) -> None:
    """Given a kind that is known as it is compiled, this takes several points at once."""
    for i in range(len(y)):
        r[i] = residual_of(loss, y[i], F[i])
        h[i] = curvature_of(loss, r[i])


@compiled
def _differentiate_softmax(y: Floats, F: Floats, a: Floats, b: Floats, factor: float) -> None:
    """a = [y = k] − pₖ and b = factor · pₖ(1 − pₖ)."""
    for i in range(len(y)):
        most, total = -math.inf, 0.0
        for k in range(len(F)):
            most = max(most, F[k, i])
        for k in range(len(F)):
            a[k, i] = math.exp(F[k, i] - most)
            total += a[k, i]
        for k in range(len(F)):
            p = a[k, i] / total
            a[k, i], b[k, i] = (y[i] == k) - p, factor * p * (1 - p)


@compiled
def _weigh(work: Work) -> None:
    """A point without weight may have strayed so far that its own a is infinite."""
    for k in range(len(work.a)):
        for i, weight in enumerate(work.weights):
            work.weighted_a[k, i] = weight * work.a[k, i] if weight else 0.0
            work.weighted_b[k, i] = weight * work.b[k, i] if weight else 0.0


@compiled
def _set_leaves(
    plan: Plan,
    loss: LossParams,
    y: Floats,
    F: Floats,
    work: Work,
    k: int,
    rule: GainRule,
    learner: TreeLearner,
    end: int,
) -> None:
    """Give gradient boosting's leaves their values, and predict at the rows that were fitted."""
    nodes, h, spans = learner.store.nodes, learner.predictions, rule.spans
    for node in range(rule.root, end):
        row, first, last = spans[node - rule.root]
        if nodes.feature[node] != LEAF or first == last:
            continue
        points = learner.buffers.order[row][first:last]
        if plan.method == GRADIENT and loss.kind >= LOGISTIC:
            A, B, _ = sum_over(points, rule.a, work.weighted_b[k], False)
            nodes.value[node] = plan.leaf_factor * node_value(plan.gain, A, B)
        elif plan.method == GRADIENT and loss.kind != SQUARED:
            errors, weights = learner.losses[: len(points)], work.spare[: len(points)]
            for j in range(len(points)):
                errors[j], weights[j] = y[points[j]] - F[points[j]], work.weights[points[j]]
            nodes.value[node] = leaf_of(loss, errors, weights)
        value = nodes.value[node]
        for j in range(len(points)):
            h[points[j]] = value


@compiled
def _step(plan: Plan, y: Floats, weights: Floats, F: Floats, h: Floats) -> bool:
    """F ← F + νh. Whether F, and its loss, are still far from overflowing."""
    is_sound, max_leaf = True, plan.max_score / max(plan.rate, 1.0)
    for i in range(len(F)):
        F[i] += plan.rate * h[i]
        is_sound &= (abs(F[i]) <= plan.max_score) & (abs(h[i]) <= max_leaf)
    if plan.loss.kind == EXPONENTIAL:
        for i in range(len(F)):
            is_sound &= (weights[i] == 0) | (-signed(y[i]) * F[i] <= _MAX_EXPONENT)
    return is_sound


_MAX_EXPONENT = np.log(1e100)
