"""AdaBoost.R2 (Drucker, 1997): boosting for regression."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.rng import Sampler, resample
from ensembles._numba.sums import dot, normalise, power, total
from ensembles._numba.vectors import exp
from ensembles.arrays import EPSILON, ROUNDING, Floats, Ints
from ensembles.checks import one_of
from ensembles.rounds import COMPLETED, NO_BETTER_THAN_CHANCE, PERFECT, WEIGHTS_COLLAPSED, RoundLog
from ensembles.trees.learners import TreeLearner, fit_tree
from ensembles.trees.sorted_data import SortedData


@lean_kernel
def boost(
    X: SortedData,
    y: Floats,
    negligible: Floats,
    w: Floats,
    loss: int,
    learning_rate: float,
    sampler: Sampler,
    learner: TreeLearner,
    log: RoundLog,
    start: int,
    stop: int,
) -> int:
    """Run the rounds from `start` up to `stop`, and return the reason for stopping.

    Only the weights w pass from round to round. They start at 1/n each, or at the shares of the
    sample weights, and always sum to 1. X.order lists the points whose sample weight is not 0.
    The last phase, combine, waits for a point to predict: it is the weighted median of `median.py`.
    """
    for t in range(start, stop):
        # Sample: draw n points, each with probability wᵢ; or else let w weigh them all.
        sample = resample(sampler, t, w) if sampler.enabled else w

        # Fit: hₜ is a regression tree on that sample, and h[i] is hₜ(xᵢ), drawn or not.
        h = fit_tree(learner, t, X, y, sample)

        # Loss: Lᵢ comes from the residual |yᵢ − hₜ(xᵢ)| as a share of the largest, D.
        if _fits_every_point(y, h, negligible):
            log.vote[t] = 1 + total(log.vote[:t])  # A perfect learner outvotes all the others.
            return PERFECT
        D = largest_residual(y, h, X.order[0])
        L = point_losses(y, h, D, loss, learner.losses)

        # Vote: ν ln(1/β), where β = L̄/(1 − L̄) and L̄ = Σ wᵢLᵢ.
        mean_loss = dot(w, L)
        beta = mean_loss / (1 - mean_loss) if mean_loss < 1 else math.inf
        log.D[t], log.error[t], log.beta[t] = D, mean_loss, beta
        if mean_loss < ROUNDING:
            return WEIGHTS_COLLAPSED
        if not beats_chance(mean_loss):
            if t == 0:
                log.vote[t] = 1.0  # Without the first learner there would be no prediction.
            return NO_BETTER_THAN_CHANCE
        log.vote[t] = learning_rate * math.log(1 / beta)

        # Reweight: wᵢ ← wᵢ · β^(ν(1 − Lᵢ)), then normalise.
        reweight(w, L, beta, learning_rate)
        normalise(w)
    return COMPLETED


@compiled
def largest_residual(y: Floats, h: Floats, among: Ints) -> float:
    """D = max |yᵢ − h(xᵢ)|."""
    D = 0.0
    for i in among:
        D = max(D, abs(y[i] - h[i]))
    return D


@compiled
def point_losses(y: Floats, h: Floats, D: float, loss: int, out: Floats) -> Floats:
    """Lᵢ for each point. Only one without sample weight can have a residual above D."""
    for i in range(len(y)):
        out[i] = _loss(min(abs(y[i] - h[i]) / D, 1.0), loss)
    return out


LOSSES = ("linear", "square", "exponential")
LINEAR, SQUARE, EXPONENTIAL = range(len(LOSSES))


@compiled
def _loss(relative_residual: Any, loss: int) -> Any:
    if loss == LINEAR:
        return relative_residual
    if loss == SQUARE:
        return relative_residual * relative_residual
    return 1 - exp(-relative_residual)


@compiled
def beats_chance(mean_loss: float) -> bool:
    """L̄ < ½, by more than rounding."""
    return mean_loss < 0.5 - ROUNDING


@compiled
def reweight(w: Floats, L: Floats, beta: float, learning_rate: float) -> None:
    """wᵢ ← wᵢ · β^(ν(1 − Lᵢ))."""
    _prevent_underflow(w, L)
    for i in range(len(w)):
        w[i] *= power(beta, learning_rate * (1 - L[i]))


def loss_of(relative_residuals: ArrayLike, loss: str) -> Floats:
    """L for each r/D: itself (`linear`), its square, or 1 − exp(−r/D) (`exponential`)."""
    which = LOSSES.index(one_of("loss", loss, LOSSES))
    return np.asarray(_loss(np.array(relative_residuals, np.float64), which))


@compiled
def _prevent_underflow(w: Floats, L: Floats) -> None:
    """Raise all the losses alike until the worst that has any weight is 1.

    That point's weight then cannot vanish. The weights gain a common factor, which normalising
    cancels.
    """
    worst = 0.0
    for i in range(len(w)):
        worst = max(worst, L[i] * (w[i] > 0))
    for i in range(len(w)):
        L[i] = min(L[i] + (1 - worst), 1.0)


def negligible_residuals(y: Floats, weights: Floats) -> Floats:
    """(n,) the largest residual at each point that may be nothing but rounding.

    It follows the point's own size, or the typical one, so that an outlier excuses no other point.
    """
    size, counted = np.abs(y), weights > 0
    typical = np.quantile(size, 0.5, weights=weights, method="inverted_cdf")
    scale = np.minimum(np.maximum(size, typical), np.ptp(y[counted]))
    return np.where(counted, ROUNDING * scale + EPSILON * size, np.inf)


@compiled
def _fits_every_point(y: Floats, h: Floats, negligible: Floats) -> bool:
    for i in range(len(y)):  # noqa: SIM110 (numba compiles no generator)
        if abs(y[i] - h[i]) > negligible[i]:
            return False
    return True


@lean_kernel
def reweight_again(
    y: Floats, loss: int, rate: float, log: RoundLog, w: Floats, predictions: Floats, start: int
) -> None:
    """Take w through rounds already fitted. Their predictions (rounds, n) are overwritten."""
    for t in range(start, start + len(predictions)):
        if log.error[t] > 0 and beats_chance(log.error[t]):
            h = predictions[t - start]
            reweight(w, point_losses(y, h, log.D[t], loss, h), log.beta[t], rate)
            normalise(w)
