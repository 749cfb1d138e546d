"""AdaBoost. With K > 2 classes it is SAMME, halved so that K = 2 is AdaBoost.

Some books, and scikit-learn, leave the ½ out of α and multiply only the wrong points by e^α. That
is `half=False`. Once normalised the weights are the same, so the learners and H are too.
"""

import math
from typing import Any

import numpy as np

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.sums import count_different, normalise, sum_where_different, total
from ensembles._numba.vectors import exp
from ensembles.arrays import ROUNDING, Floats
from ensembles.combiners import cast_votes
from ensembles.rounds import COMPLETED, NO_BETTER_THAN_CHANCE, PERFECT, WEIGHTS_COLLAPSED, RoundLog
from ensembles.trees.learners import WeakLearner, fit_weak_learner
from ensembles.trees.sorted_data import SortedData


@lean_kernel
def boost(
    X: SortedData,
    y: Floats,
    w: Floats,
    tally: Floats,
    learning_rate: float,
    half: bool,
    learner: WeakLearner,
    log: RoundLog,
    start: int,
    stop: int,
) -> int:
    """Run the rounds from `start` up to `stop`, and return the reason for stopping.

    y holds the classes, 0 … K − 1. Two things pass from round to round: the weights w, at first
    1/n each or the shares of the sample weights, and the tally (K, n) of the votes for each class
    at each point, at first 0.
    """
    K = len(tally)
    for t in range(start, stop):
        # Fit: hₜ is the learner of least weighted error (or impurity), and h[i] is hₜ(xᵢ).
        h = fit_weak_learner(learner, t, X, y, w)

        # Error: εₜ = Σ wᵢ over the points where hₜ(xᵢ) ≠ yᵢ.
        error = log.error[t] = sum_where_different(w, h, y)
        if error == 0 and count_different(h, y, X.order[0]) == 0:
            # Its vote would be infinite. Outvoting all the others does the same.
            log.vote[t] = 1 + total(log.vote[:t])
            cast_votes(tally, h, log.vote[t])
            return PERFECT
        if error < ROUNDING:
            return WEIGHTS_COLLAPSED
        if not beats_chance(error, K):
            return NO_BETTER_THAN_CHANCE

        # Vote: αₜ = ν · ½ ln((1 − εₜ)/εₜ).
        alpha = log.vote[t] = vote(error, K, learning_rate, half)

        # Reweight: wᵢ ← wᵢ · exp(−αₜ yᵢ hₜ(xᵢ)).
        reweight(w, h, y, alpha, half)

        # Normalise: wᵢ ← wᵢ / Zₜ.
        log.Z[t] = normalise(w)

        # Combine: H(x) is the class with the most votes, which for two is sign(Σ αₜ hₜ(x)).
        cast_votes(tally, h, alpha)
    return COMPLETED


@compiled
def beats_chance(error: float, n_classes: int) -> bool:
    """ε < 1 − 1/K, by more than rounding."""
    return error < 1 - 1 / n_classes - ROUNDING


@compiled
def vote(error: float, n_classes: int, learning_rate: float, half: bool = True) -> float:
    """α = ν · ½[ln((1 − ε)/ε) + ln(K − 1)], where the second term is 0 for two classes."""
    if error <= 0:
        return math.inf
    if error >= 1:
        return -math.inf
    log_odds = math.log((1 - error) / error) + math.log(n_classes - 1)
    return learning_rate * (0.5 * log_odds if half else log_odds)


@compiled
def reweight(w: Floats, h: Floats, y: Floats, alpha: float, half: bool) -> None:
    """wᵢ ← wᵢ · exp(−α yᵢ h(xᵢ)), which takes only two values of the exponential."""
    if_right, if_wrong = factor(alpha, +1, half), factor(alpha, -1, half)
    for i in range(len(w)):
        w[i] *= if_wrong if h[i] != y[i] else if_right


@compiled
def factor(alpha: Any, agreement: Any, half: bool = True) -> Any:
    """exp(−α y h(x)), of numbers or arrays. The agreement y h(x) is +1 if h is right, else −1.

    Without the ½ it is e^α where h is wrong, and 1 where it is right.
    """
    exponent = -agreement if half else agreement < 0
    return exp(np.minimum(alpha, MAX_EXPONENT) * exponent)


MAX_EXPONENT = 600.0
"""Much beyond this e^α overflows, and by then the right points have lost all their weight."""


@lean_kernel
def reweight_again(
    y: Floats, half: bool, log: RoundLog, w: Floats, predictions: Floats, start: int
) -> None:
    """Take w through rounds already fitted, whose learners give the predictions (rounds, n)."""
    for t in range(start, start + len(predictions)):
        if log.error[t] > 0:
            reweight(w, predictions[t - start], y, log.vote[t], half)
            normalise(w)
