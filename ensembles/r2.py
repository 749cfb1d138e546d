"""AdaBoost.R2 (Drucker, 1997), phase by phase.

`boost` holds five of the phases, and the formulas follow it in their order. The sixth, combine,
waits for a point to predict: it is the weighted median of `median.py`.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.rng import resample
from ensembles._numba.sums import normalise, total
from ensembles.arrays import EPSILON, ROUNDING, Floats
from ensembles.checks import one_of, packed
from ensembles.rounds import (
    COMPLETED,
    NO_BETTER_THAN_CHANCE,
    PERFECT,
    WEIGHTS_COLLAPSED,
    Batch,
    first_free_node,
)
from ensembles.trees.grower import NO_KEY, Bench, Rules, grow
from ensembles.trees.nodes import Indices, evaluate
from ensembles.trees.sorted_data import Training

LOSSES = ("linear", "square", "exponential")
LINEAR, SQUARE, EXPONENTIAL = range(len(LOSSES))


class Settings(NamedTuple):
    learning_rate: float
    loss: int
    resample: bool
    seed: int


class Scratch(NamedTuple):
    """Room that every round writes over."""

    draws: Floats
    """(n,) how often each point is drawn."""
    says: Floats
    """(n,) hₜ(xᵢ)."""
    losses: Floats
    """(n,) Lᵢ."""
    terms: Floats
    """(n,) of a sum."""
    guide: Indices
    """(n,) for `resample`."""
    bench: Bench


@lean_kernel
def boost(
    training: Training, settings: Settings, rules: Rules, p: Floats, scratch: Scratch, batch: Batch
) -> int:
    """Run a batch of rounds, noting each in its record, and return the reason for stopping.

    p (n,) holds the weights, kept normalised, and is all that one round hands to the next.
    """
    says, losses, votes_cast = scratch.says, scratch.losses, batch.votes_cast
    for t in range(len(batch.log)):
        record, done = batch.log[t], batch.done + t

        # Sample: draw n points, each with probability pᵢ; or else let p weigh them all.
        sample = p
        if settings.resample:
            sample = scratch.draws
            resample(settings.seed, done, p, sample, scratch.terms, scratch.guide)

        # Fit: hₜ is a regression tree on that sample.
        fit_learner(training, sample, rules, scratch, batch, t)

        # Loss: Lᵢ from each residual as a share of the largest, D.
        D = measure(says, training, settings.loss, losses)
        record["D"] = D * training.unit
        if D == 0:
            record["vote"] = 1 + votes_cast  # A perfect learner outvotes all the others.
            return PERFECT

        # Vote: ν ln(1/β), where β = L̄/(1 − L̄).
        mean_loss = weighted_loss(p, losses, scratch.terms)
        beta = mean_loss / (1 - mean_loss) if mean_loss < 1 else math.inf
        record["error"], record["beta"] = mean_loss, beta
        if mean_loss < ROUNDING:
            return WEIGHTS_COLLAPSED
        if not beats_chance(mean_loss):
            if done == 0:
                record["vote"] = 1.0  # Without the first learner there would be no prediction.
            return NO_BETTER_THAN_CHANCE
        record["vote"] = vote = settings.learning_rate * math.log(1 / beta)
        votes_cast += vote

        # Reweight: wᵢ ← wᵢ · β^(ν(1 − Lᵢ)), then normalise.
        reweight(p, losses, beta, settings.learning_rate)
        normalise(p)
    return COMPLETED


@compiled
def fit_learner(
    training: Training, sample: Floats, rules: Rules, scratch: Scratch, batch: Batch, t: int
) -> None:
    """Add a tree to the batch, and put its prediction for each point, drawn or not, in `says`."""
    nodes, root = batch.nodes, first_free_node(batch, t)
    batch.log[t]["end"] = grow(training, sample, rules, NO_KEY, scratch.bench, nodes, root)
    evaluate(nodes, root, training.columns, scratch.says, scratch.bench.walk)


@compiled
def measure(says: Floats, training: Training, loss: int, losses: Floats) -> float:
    """Fill losses (n,), and return D = max |yᵢ − h(xᵢ)| in `unit`s, or 0 if it is only rounding."""
    D, low, high = 0.0, training.y[0], training.y[0]
    for i in range(len(says)):
        losses[i] = abs(training.y[i] - says[i] / training.unit)
        D = max(D, losses[i])
        low, high = min(low, training.y[i]), max(high, training.y[i])
    if ROUNDING * (high - low) + EPSILON * max(-low, high) >= D:
        return 0.0
    for i in range(len(says)):
        losses[i] = _loss(losses[i] / D, loss)
    return D


@compiled
def _loss(relative_residual: float, loss: int) -> float:
    if loss == LINEAR:
        return relative_residual
    if loss == SQUARE:
        return relative_residual * relative_residual
    return 1 - math.exp(-relative_residual)


@compiled
def weighted_loss(p: Floats, losses: Floats, terms: Floats) -> float:
    """L̄ = Σ pᵢLᵢ."""
    for i in range(len(p)):
        terms[i] = p[i] * losses[i]
    return total(terms)


@compiled
def beats_chance(mean_loss: float) -> bool:
    """L̄ < ½, by more than rounding."""
    return mean_loss < 0.5 - ROUNDING


@compiled
def reweight(weights: Floats, losses: Floats, beta: float, learning_rate: float) -> None:
    """wᵢ ← wᵢ · β^(ν(1 − Lᵢ)), but for a common factor, which normalising cancels.

    The worst loss that still has weight stands in for the 1, so not every weight can underflow.
    """
    worst = 0.0
    for i in range(len(weights)):
        worst = max(worst, losses[i] * (weights[i] > 0))
    ln_beta = math.log(beta)
    for i in range(len(weights)):
        power = learning_rate * max(worst - losses[i], 0.0)
        weights[i] *= math.exp(power * ln_beta)  # beta**power, but quicker.


def loss_of(relative_residuals: ArrayLike, loss: str) -> Floats:
    """L for each r/D: itself (`linear`), its square, or 1 − exp(−r/D) (`exponential`)."""
    losses = packed(relative_residuals).flatten()
    _to_losses(losses, LOSSES.index(one_of("loss", loss, LOSSES)))
    return losses.reshape(np.shape(relative_residuals))


@lean_kernel
def _to_losses(values: Floats, loss: int) -> None:
    for i in range(len(values)):
        values[i] = _loss(values[i], loss)
