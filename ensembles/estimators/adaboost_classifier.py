"""AdaBoost as an estimator: it checks the input, runs `boost` and revisits the rounds."""

from collections.abc import Mapping
from dataclasses import astuple, dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.jit import lean_kernel
from ensembles._numba.sums import normalise
from ensembles.adaboost import (
    LARGEST_EXPONENT,
    Scratch,
    Settings,
    State,
    beats_chance,
    boost,
    factor,
    reweight,
    vote,
)
from ensembles.arrays import Bools, Floats, Ints
from ensembles.checks import positive_number, whole_number
from ensembles.combiners import add_votes, margins_of
from ensembles.ensemble import Combiner, Ensemble
from ensembles.estimators.base import Classifier
from ensembles.estimators.picks import can_serve, exists, mistakes_of
from ensembles.progress import Progress
from ensembles.rounds import LARGEST_RATE, Batch, Log, run_rounds
from ensembles.trees.candidates import best_stumps, error_curves
from ensembles.trees.criteria import ENTROPY
from ensembles.trees.grower import boosting_rules, empty_bench
from ensembles.trees.structure import Stump
from ensembles.trees.stumps import STUMP, empty_search

_WEIGHTS, _TALLY = 0, 1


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
        state = State(weights, tally, leaders=np.zeros((3, n)))
        scratch = Scratch(np.empty(n), np.empty(n), empty_search(training), empty_bench(training))
        accepted: dict[int, bool] = {}

        def run_batch(batch: Batch) -> int:
            t = batch.done + 1
            if t in picked:
                accepted[t] = can_serve(picked[t], training, weights)
            pick = np.array([astuple(picked[t])] if accepted.get(t) else [], STUMP)
            return boost(training, Settings(rate, rules, pick), state, scratch, batch)

        pauses = [t - 1 for t in picked]
        history = run_rounds(run_batch, training, rules, rounds, (weights, tally), progress, pauses)
        trees, votes = history.learners[: history.kept], history.of_kept("vote")
        self._keep(learnt, Ensemble(trees, votes, Combiner.VOTE, training.n_classes))
        self._history, self._rate = history, rate
        self.estimator_errors_: Floats = history.of_kept("error")
        self.training_errors_: Floats = history.of_kept("training_error")
        self.ties_: Ints = history.of_kept("ties")
        self.stop_reason_ = history.stop_reason
        self.dropped_ = history.dropped()
        self.hand_picked_ = frozenset(t for t in accepted if accepted[t])
        self.set_aside_ = frozenset(accepted) - self.hand_picked_
        return self

    @cached_property
    def normalisers_(self) -> Floats:
        """(T,) Z, with any part of α that `factor` held back. A perfect round's is e^−α."""
        Z, alpha, error = map(self._history.of_kept, ("Z", "vote", "error"))
        with np.errstate(over="ignore"):
            held_back = np.exp(np.maximum(alpha - LARGEST_EXPONENT, 0))
            return np.asarray(np.multiply(Z, held_back, out=np.exp(-alpha), where=error > 0))

    def sample_weights(self, t: int) -> Floats:
        """(n,) the weights after t rounds, which sum to 1. A perfect round leaves them alone."""
        y = self._history.training.y
        return self._history.replay(
            t, _WEIGHTS, lambda says, log, weights: _reweight_again(says, log, y, weights)
        )

    def training_votes(self, t: int) -> Floats:
        """(n, K) the votes for each class at each training point after t rounds."""
        return self._history.replay(
            t, _TALLY, lambda says, log, tally: add_votes(says, log["vote"].copy(), 0.0, tally)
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
        training, votes = self._history.training, self.estimator_weights_
        n = len(training.y)
        i = whole_number("i", i, 0, n - 1)
        says = self.trees_.at(training.columns[:, i : i + 1].copy())[:, 0]
        agreement, Z = np.where(says == training.y[i], 1, -1), self._history.of_kept("Z")
        reweighted = self.estimator_errors_ > 0
        growth = np.divide(factor(votes, agreement), Z, out=np.ones_like(Z), where=reweighted)
        weights = np.cumprod(np.append(1 / n, growth))
        tally = np.cumsum((np.arange(training.n_classes)[:, None] == says) * votes, axis=1)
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


@lean_kernel
def _reweight_again(says: Floats, log: Log, y: Floats, weights: Floats) -> None:
    """Take the weights through rounds already fitted, whose learners predict says (rounds, n)."""
    for t in range(len(log)):
        if log[t]["error"] > 0:
            reweight(weights, says[t], y, log[t]["vote"])
            normalise(weights)
