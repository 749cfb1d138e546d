"""A fitted AdaBoost, round by round, in the terms that its pictures and words need."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from ensembles.adaboost import beats_chance, factor
from ensembles.arrays import Bools, Floats
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from ensembles.fractions import ExactWeights, exact_weights
from ensembles.stops import StopReason
from ensembles.trees.structure import Stump, Trees
from explorer.document.scene import Pick
from explorer.methods.label_encoding import LabelEncoding

_MAX_EXACT_POINTS = 9999


@dataclass(frozen=True, eq=False)
class Round:
    number: int
    tree: Trees
    wrong: Bools
    error: float
    vote: float | None
    """None when the learner is dropped."""
    weights: Floats
    """As the round finds them."""
    exact: ExactWeights | None
    ties: int = 1
    by_hand: bool = False
    on_trial: bool = False

    @property
    def stump(self) -> Stump | None:
        return self.tree.stump(0)

    @cached_property
    def mistakes(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @property
    def exact_error(self) -> Fraction | None:
        return self.exact.total(self.wrong) if self.exact else None

    @cached_property
    def reweighted(self) -> Floats:
        """The weights before they are normalised. A perfect round leaves them alone."""
        if self.vote is None or self.mistakes == 0:
            return self.weights
        return np.asarray(self.weights * factor(self.vote, np.where(self.wrong, -1, 1)))


class Rounds:
    def __init__(self, model: AdaBoostClassifier, encoding: LabelEncoding, n_points: int) -> None:
        self.model = model
        self.encoding = encoding
        self.n_points = n_points
        self.kept = len(model.trees_)
        self.perfect = model.stop_reason_ is StopReason.PERFECT
        self.counted = model.sample_weights(0) > 0
        """The rows that weigh something. The others are never right or wrong."""
        self._latest: Round | None = None

    def __getitem__(self, number: int) -> Round:
        """Round `number`, from 1 up to a dropped one. The canvas, card and panels all ask."""
        latest = self._latest  # Another thread may replace it.
        if latest is None or latest.number != number:
            latest = self._latest = self._round(number)
        return latest

    @property
    def chance(self) -> Fraction:
        return 1 - Fraction(1, len(self.encoding))

    @cached_property
    def losses(self) -> Floats | None:
        """∏Z after each round, where that is the mean exponential loss."""
        if len(self.encoding) != 2:
            return None
        return np.cumprod(self.model.normalisers_[: self.kept - self.perfect], dtype=np.float64)

    @cached_property
    def bounds(self) -> Floats | None:
        """exp(−2Σγ²) after each round, where that bounds the loss."""
        if self.losses is None or self.model.learning_rate != 1:
            return None
        edges = 0.5 - self.model.estimator_errors_[: len(self.losses)]
        return np.asarray(np.exp(-2 * np.cumsum(edges**2)))

    def exact_after(self, number: int) -> ExactWeights | None:
        return self._exact[number] if number < len(self._exact) else None

    def tried(self, pick: Pick) -> Round:
        """The round as it would be with this stump."""
        stump, number = stump_of(pick, self.encoding), pick.round
        wrong, error, vote = self.model.try_stump(number, stump)
        useful = beats_chance(error, len(self.encoding))
        weights, exact = self.model.sample_weights(number - 1), self.exact_after(number - 1)
        tree = Trees.of_stump(stump)
        return Round(
            number,
            tree,
            wrong & self.counted,
            error,
            vote if useful else None,
            weights,
            exact,
            by_hand=True,
            on_trial=True,
        )

    def pick_of(self, number: int, stump: Stump) -> Pick:
        left, right = (self.encoding.class_indices[code] for code in (stump.left, stump.right))
        return Pick(number, stump.feature, stump.threshold, left, right)

    def _round(self, number: int) -> Round:
        model, dropped = self.model, self.model.dropped_
        wrong, weights = model.mistakes(number) & self.counted, model.sample_weights(number - 1)
        exact = self.exact_after(number - 1)
        if number > self.kept and dropped:
            return Round(
                number, dropped.tree, wrong, dropped.error, None, weights, exact, dropped.ties
            )
        t = number - 1
        error, vote = float(model.estimator_errors_[t]), float(model.estimator_weights_[t])
        ties, by_hand = int(model.ties_[t]), number in model.hand_picked_
        return Round(
            number, model.trees_[t:number], wrong, error, vote, weights, exact, ties, by_hand
        )

    @cached_property
    def _exact(self) -> list[ExactWeights]:
        if self.n_points > _MAX_EXACT_POINTS:
            return []
        exact_rounds = self.kept if self.model.learning_rate == 1 else 0
        mistakes = (self.model.mistakes(t) for t in range(1, exact_rounds + 1))
        return exact_weights(
            mistakes, self.n_points, len(self.encoding), self.model.sample_weights(0)
        )


def stump_of(pick: Pick, encoding: LabelEncoding) -> Stump:
    return Stump(
        pick.feature, pick.threshold, encoding.code_of(pick.left), encoding.code_of(pick.right)
    )
