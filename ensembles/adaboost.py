"""AdaBoost, phase by phase. With K > 2 classes it is SAMME, halved so that K = 2 is AdaBoost.

`boost` is the whole method, and the formulas follow it in the order of the phases.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.sums import normalise, total
from ensembles.arrays import ROUNDING, Floats
from ensembles.combiners import cast_votes, count_mistakes
from ensembles.rounds import (
    COMPLETED,
    NO_BETTER_THAN_CHANCE,
    PERFECT,
    WEIGHTS_COLLAPSED,
    Batch,
    first_free_node,
)
from ensembles.trees.grower import NO_KEY, Bench, Rules, grow
from ensembles.trees.nodes import evaluate
from ensembles.trees.sorted_data import Training
from ensembles.trees.stumps import Search, Stumps, find_stumps, plant_stump

LARGEST_EXPONENT = 600.0
"""Much beyond this e^α overflows, and by then the right points have lost all their weight."""


class Settings(NamedTuple):
    learning_rate: float
    rules: Rules
    pick: Stumps
    """The stump chosen by hand for the first round of the batch, or none."""


class State(NamedTuple):
    """What one round hands to the next."""

    weights: Floats
    """(n,) wᵢ, at first 1/n."""
    tally: Floats
    """(K, n) the votes for each class at each point."""
    leaders: Floats
    """(3, n) what `count_mistakes` remembers."""


class Scratch(NamedTuple):
    """Room that every round writes over."""

    says: Floats
    """(n,) hₜ(xᵢ)."""
    terms: Floats
    """(n,) of a sum."""
    search: Search
    bench: Bench


@lean_kernel
def boost(
    training: Training, settings: Settings, state: State, scratch: Scratch, batch: Batch
) -> int:
    """Run a batch of rounds, noting each in its record, and return the reason for stopping."""
    weights, tally, leaders = state
    y, K = training.y, training.n_classes
    says, votes_cast = scratch.says, batch.votes_cast
    for t in range(len(batch.log)):
        record = batch.log[t]

        # Fit: hₜ is the learner of least weighted error.
        fit_learner(training, weights, settings, scratch, batch, t)

        # Error: εₜ = Σ wᵢ over the points that hₜ gets wrong.
        mistakes, error = weighted_error(says, y, weights, scratch.terms)
        record["error"] = error
        perfect = mistakes == 0
        if not perfect and error < ROUNDING:
            return WEIGHTS_COLLAPSED
        if not perfect and not beats_chance(error, K):
            return NO_BETTER_THAN_CHANCE

        # Vote: αₜ. A perfect learner's would be infinite; outvoting all the others does the same.
        alpha = 1 + votes_cast if perfect else vote(error, K, settings.learning_rate)
        record["vote"] = alpha
        votes_cast += alpha

        if not perfect:
            # Reweight: wᵢ ← wᵢ · exp(−αₜ yᵢ hₜ(xᵢ)).
            reweight(weights, says, y, alpha)

            # Normalise: wᵢ ← wᵢ / Zₜ.
            record["Z"] = normalise(weights)

        # Combine: H(x) is the class with the most votes, which for two is sign(Σ αₜ hₜ(x)).
        cast_votes(tally, says, alpha)
        still_wrong, _ = count_mistakes(tally, says, votes_cast, y, leaders)
        record["training_error"] = still_wrong / len(y)
        if perfect:
            return PERFECT
    return COMPLETED


@compiled
def fit_learner(
    training: Training, weights: Floats, settings: Settings, scratch: Scratch, batch: Batch, t: int
) -> None:
    """Add a stump or a deeper tree to the batch, and put its class for each point in `says`."""
    record, nodes, root = batch.log[t], batch.nodes, first_free_node(batch, t)
    by_hand = t == 0 and len(settings.pick) > 0
    if by_hand or settings.rules.max_depth == 1:
        record["ties"] = find_stumps(training, weights, scratch.search)
        stump = settings.pick[0] if by_hand else scratch.search.found[0]
        end = plant_stump(training, scratch.search, stump, nodes, root)
    else:
        end = grow(training, weights, settings.rules, NO_KEY, scratch.bench, nodes, root)
    record["end"] = end
    evaluate(nodes, root, training.columns, scratch.says, scratch.bench.walk)


@compiled
def weighted_error(says: Floats, y: Floats, weights: Floats, terms: Floats) -> tuple[int, float]:
    """How many points are wrong, and ε = Σ wᵢ over them."""
    mistakes = 0
    for i in range(len(y)):
        mistakes += says[i] != y[i]
        terms[i] = weights[i] * (says[i] != y[i])
    return mistakes, total(terms)


@compiled
def beats_chance(error: float, n_classes: int) -> bool:
    """ε < 1 − 1/K, by more than rounding."""
    return error < 1 - 1 / n_classes - ROUNDING


@compiled
def vote(error: float, n_classes: int, learning_rate: float) -> float:
    """α = ν · ½[ln((1 − ε)/ε) + ln(K − 1)], where the second term is 0 for two classes."""
    if error <= 0:
        return math.inf
    if error >= 1:
        return -math.inf
    return learning_rate * 0.5 * (math.log((1 - error) / error) + math.log(n_classes - 1))


@compiled
def reweight(weights: Floats, says: Floats, y: Floats, alpha: float) -> None:
    """wᵢ ← wᵢ · exp(−α yᵢ h(xᵢ)), which takes only two values of the exponential."""
    if_right, if_wrong = factor(alpha, +1), factor(alpha, -1)
    for i in range(len(y)):
        weights[i] *= if_wrong if says[i] != y[i] else if_right


@compiled
def factor(alpha: Any, agreement: Any) -> Any:
    """exp(−α y h(x)), of numbers or arrays. The agreement y h(x) is +1 if h is right, else −1."""
    return np.exp(-np.minimum(alpha, LARGEST_EXPONENT) * agreement)
