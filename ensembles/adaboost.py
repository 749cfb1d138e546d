"""AdaBoost, phase by phase. With K > 2 classes it is SAMME, halved so that K = 2 is AdaBoost.

The formulas come first, from `boost` on. `AdaBoostClassifier`, at the end, checks the input, runs
them and answers questions about the result.
"""

import math
from collections.abc import Mapping
from dataclasses import astuple, dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import ROUNDING, Bools, Floats, Ints
from ensembles.checks import packed, positive_number, whole_number
from ensembles.criteria import ENTROPY
from ensembles.estimator import Classifier
from ensembles.grower import Bench, Rules, boosting_rules, empty_bench, grow
from ensembles.jit import compiled, lean_kernel
from ensembles.nodes import Nodes, evaluate
from ensembles.picks import exists, mistakes_of
from ensembles.progress import Progress
from ensembles.rounds import (
    COMPLETED,
    LARGEST_RATE,
    NO_BETTER_THAN_CHANCE,
    PERFECT,
    WEIGHTS_COLLAPSED,
    Log,
    Outcome,
    run_rounds,
    total,
)
from ensembles.stumps import (
    Search,
    best_stumps,
    empty_search,
    error_curves,
    find_stumps,
    plant_stump,
)
from ensembles.training import Training
from ensembles.trees import Stump
from ensembles.voting import add_votes, cast_votes, count_mistakes, margins_of

LARGEST_EXPONENT = 600.0
"""Much beyond this e^α overflows, and by then the right points have lost all their weight."""
_WEIGHTS, _TALLY = 0, 1


class State(NamedTuple):
    """What one round hands to the next."""

    weights: Floats
    """(n,) wᵢ."""
    tally: Floats
    """(K, n) the votes for each class at each point."""
    votes_cast: Floats
    """(1,) Σα."""
    leaders: Floats
    """(3, n) what `count_mistakes` remembers."""


@lean_kernel
def boost(
    training: Training,
    learning_rate: float,
    rules: Rules,
    pick: Floats,
    state: State,
    search: Search,
    bench: Bench,
    room: Floats,
    nodes: Nodes,
    log: Log,
) -> Outcome:
    """Run a round for each record of the log. `pick`, unless empty, is the first one's stump."""
    weights, tally, votes_cast, leaders = state
    y, n_classes, says = training.y, training.n_classes, room[0]
    free = 0
    for t in range(len(log)):
        record = log[t]

        # Fit: hₜ is the learner of least weighted error.
        record["root"] = root = free
        by_hand = t == 0 and len(pick) > 0
        if rules.max_depth == 1 or by_hand:
            record["ties"] = find_stumps(training, weights, search)
            free = plant_stump(training, search, pick if by_hand else search.found[0], nodes, root)
        else:
            free = grow(training, weights, rules, np.uint64(0), bench, nodes, root)
        evaluate(nodes, root, training.columns, says, bench.walk)

        # Error: εₜ = Σ wᵢ over the points that hₜ gets wrong.
        mistakes, error = weighted_error(says, y, weights, room[1])
        record["error"] = error
        if mistakes and error < ROUNDING:
            return Outcome(t + 1, t, free, WEIGHTS_COLLAPSED)
        if mistakes and not beats_chance(error, n_classes):
            return Outcome(t + 1, t, free, NO_BETTER_THAN_CHANCE)

        # Vote. A perfect learner's would be infinite; outvoting all the others does the same.
        alpha = vote(error, n_classes, learning_rate) if mistakes else 1 + votes_cast[0]
        record["vote"] = alpha

        # Reweight and normalise.
        record["Z"] = reweight(weights, says, y, alpha) if mistakes else math.exp(-alpha)

        # Combine: H(x) is the class with the most votes, which for two is sign(Σ αₜ hₜ(x)).
        cast_votes(tally, says, alpha)
        votes_cast[0] += alpha
        still_wrong, _ = count_mistakes(tally, says, votes_cast[0], y, leaders)
        record["training_error"] = still_wrong / len(y)
        if not mistakes:
            return Outcome(t + 1, t + 1, free, PERFECT)
    return Outcome(len(log), len(log), free, COMPLETED)


@compiled
def weighted_error(says: Floats, y: Floats, weights: Floats, room: Floats) -> tuple[int, float]:
    """How many points are wrong, and ε = Σ wᵢ over them."""
    mistakes = 0
    for i in range(len(y)):
        mistakes += says[i] != y[i]
        room[i] = weights[i] * (says[i] != y[i])
    return mistakes, total(room)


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
def reweight(weights: Floats, says: Floats, y: Floats, alpha: float) -> float:
    """wᵢ ← wᵢ · exp(−α yᵢ h(xᵢ)) / Z, where Z, which is returned, makes them sum to 1."""
    exponent = min(alpha, LARGEST_EXPONENT)
    if_wrong, if_right = math.exp(exponent), math.exp(-exponent)
    for i in range(len(y)):
        weights[i] *= if_wrong if says[i] != y[i] else if_right
    Z = total(weights)
    for i in range(len(y)):
        weights[i] /= Z
    return float(Z * np.exp(alpha - exponent))


@lean_kernel
def reweight_again(says: Floats, log: Log, y: Floats, weights: Floats) -> None:
    """Take the weights through rounds already fitted, whose learners predict says (rounds, n)."""
    for t in range(len(log)):
        if log[t]["error"] > 0:
            reweight(weights, says[t], y, log[t]["vote"])


@dataclass(eq=False)
class AdaBoostClassifier(Classifier):
    """AdaBoost with stumps of least weighted error, or with deeper trees split on entropy.

    Rounds count from 1. "After t rounds" takes t from 0 to the number kept; a question about
    round t itself can also be asked of the round after the last one kept.
    """

    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 1

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        progress: Progress | None = None,
        picks: Mapping[int, Stump] | None = None,
    ) -> Self:
        """`picks` gives stumps chosen by hand, by round. One that cannot serve is set aside."""
        rounds = whole_number("n_estimators", self.n_estimators, 1)
        rate = positive_number("learning_rate", self.learning_rate, LARGEST_RATE)
        picked = {whole_number("A pick's round", t, 1): pick for t, pick in (picks or {}).items()}
        training, learnt = self._prepare(X, y)
        rules, n = boosting_rules(ENTROPY, self.max_depth, training), len(training.y)
        weights, tally = np.full(n, 1 / n), np.zeros((training.n_classes, n))
        state = State(weights, tally, np.zeros(1), np.zeros((3, n)))
        rooms = empty_search(training), empty_bench(training), np.empty((2, n))
        accepted: dict[int, bool] = {}

        def run_batch(done: int, nodes: Nodes, log: Log) -> Outcome:
            t, pick = done + 1, np.empty(0)
            if t in picked:
                accepted[t] = _can_serve(picked[t], training, weights)
                pick = packed(astuple(picked[t])) if accepted[t] else pick
            return boost(training, rate, rules, pick, state, *rooms, nodes, log)

        pauses = [t - 1 for t in picked]
        history = run_rounds(run_batch, training, rules, rounds, (weights, tally), progress, pauses)
        self._keep(learnt, history.learners[: history.kept], history.of_kept("vote"))
        self._history, self._rate = history, rate
        self.estimator_errors_: Floats = history.of_kept("error")
        self.normalisers_: Floats = history.of_kept("Z")
        self.training_errors_: Floats = history.of_kept("training_error")
        self.ties_: Ints = history.of_kept("ties")
        self.stop_reason_ = history.stop_reason
        self.dropped_ = history.dropped()
        self.hand_picked_ = frozenset(t for t in accepted if accepted[t])
        self.set_aside_ = frozenset(accepted) - self.hand_picked_
        return self

    def sample_weights(self, t: int) -> Floats:
        """(n,) the weights after t rounds, which sum to 1. A perfect round leaves them alone."""
        y = self._history.training.y
        return self._history.replay(
            t, _WEIGHTS, lambda says, log, weights: reweight_again(says, log, y, weights)
        )

    def training_votes(self, t: int) -> Floats:
        """(n, K) the votes for each class at each training point after t rounds."""
        return self._history.replay(
            t, _TALLY, lambda says, log, tally: add_votes(says, log["vote"].copy(), tally)
        ).T

    def margins(self, t: int) -> Floats:
        """(n,) (votes for the point's own class − the best other's) / Σα after t rounds."""
        tally, labels = self.training_votes(t).T, self._history.training.labels
        return margins_of(tally, labels, self.estimator_weights_[:t].sum())

    def mistakes(self, t: int) -> Bools:
        """(n,) the training points that the learner of round t gets wrong."""
        return np.asarray(self._history.says(t) != self._history.training.y)

    def point_history(self, i: int) -> tuple[Floats, Floats]:
        """Point i's weight after 0 … T rounds, and its margin after 1 … T rounds."""
        training, votes, errors = (
            self._history.training,
            self.estimator_weights_,
            self.estimator_errors_,
        )
        n = len(training.y)
        i = whole_number("i", i, 0, n - 1)
        says = self.trees_.at(training.columns[:, i : i + 1].copy())[:, 0]
        gain = np.exp(np.minimum(votes, LARGEST_EXPONENT))
        Z = errors * gain + (1 - errors) / gain
        factors = np.where(says != training.y[i], gain, 1 / gain) / Z
        tally = np.cumsum((np.arange(training.n_classes)[:, None] == says) * votes, axis=1)
        weights = np.cumprod(np.concatenate([[1 / n], factors]))
        return weights, margins_of(tally, training.labels[i : i + 1], np.cumsum(votes))

    def stump_errors(self, t: int) -> list[tuple[Floats, Floats]]:
        """For each feature, its candidate thresholds and the least error at each in round t."""
        return error_curves(self._history.training, self._weights_entering(t))

    def tied_stumps(self, t: int, limit: int = 20) -> list[Stump]:
        """Up to `limit` of the stumps that share the least error in round t, the winner first."""
        limit = whole_number("limit", limit, 0)
        return best_stumps(self._history.training, self._weights_entering(t), limit)

    def try_stump(self, t: int, stump: Stump) -> tuple[Bools, float, float]:
        """The (n,) mistakes, ε and α that a stump would have in round t.

        α is not positive if the stump is no better than chance. A perfect one's is 1 + Σ earlier α.
        """
        training, weights = self._history.training, self._weights_entering(t)
        if not exists(stump, training):
            raise ValueError(f"{stump} names a feature, threshold or class that does not exist.")
        wrong = mistakes_of(stump, training)
        if not wrong.any():
            return wrong, 0.0, 1 + float(self.estimator_weights_[: t - 1].sum())
        error = float(weights[wrong].sum())
        alpha = vote(error, training.n_classes, self._rate)
        return wrong, error, alpha if beats_chance(error, training.n_classes) else min(alpha, 0.0)

    def _weights_entering(self, t: int) -> Floats:
        return self.sample_weights(whole_number("t", t, 1, len(self.trees_) + 1) - 1)


def _can_serve(stump: Stump, training: Training, weights: Floats) -> bool:
    if not exists(stump, training):
        return False
    wrong = mistakes_of(stump, training)
    return not wrong.any() or beats_chance(weights[wrong].sum(), training.n_classes)
