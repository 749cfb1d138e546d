"""A fitted AdaBoost, round by round, in the terms that its pictures and words need."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from ensembles.adaboost import beats_chance, factor
from ensembles.arrays import ROUNDING, Bools, Floats
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from ensembles.fractions import ExactWeights, exact_weights
from ensembles.stops import StopReason
from ensembles.trees.cuts import Cuts
from ensembles.trees.nodes import LEAF
from ensembles.trees.structure import Stump, Trees
from explorer.document.scene import Pick
from explorer.methods.label_encoding import LabelEncoding

_MAX_EXACT_POINTS = 9999
_MAX_CELLS_FOR_TIES = 20_000
"""Ties in impurity are counted afresh for each step. In a larger table they go unmentioned."""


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
    half: bool
    """Whether the vote has the ½."""
    impurity: float | None
    """The weighted mean over a stump's sides, if stumps are chosen by it."""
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
        agreement = np.where(self.wrong, -1, 1)
        return np.asarray(self.weights * factor(self.vote, agreement, self.half))


class Rounds:
    def __init__(self, model: AdaBoostClassifier, encoding: LabelEncoding, n_points: int) -> None:
        self.model = model
        self.encoding = encoding
        self.n_points = n_points
        self.kept = len(model.trees_)
        self.perfect = model.stop_reason_ is StopReason.PERFECT
        self.counted = model.sample_weights(0) > 0
        """The rows that weigh something. The others are never right or wrong."""
        self.by_impurity = model.max_depth == 1 and model.criterion in ("gini", "entropy")
        """Whether the learners are stumps that go by impurity, and not by error."""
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
    def loss_factors(self) -> Floats:
        """With two classes, what each round multiplies the loss by: Z, or with no ½, Z·e^(−α/2)."""
        Z, alpha = self.model.normalisers_, self.model.estimator_weights_
        return (Z if self.model.half else Z * np.exp(-alpha / 2))[: self.kept - self.perfect]

    @cached_property
    def losses(self) -> Floats | None:
        """After each round, the mean of exp(−yF), or with no ½ of exp(−yF/2). For two classes."""
        return np.cumprod(self.loss_factors, dtype=np.float64) if len(self.encoding) == 2 else None

    @cached_property
    def bounds(self) -> Floats | None:
        """exp(−2Σγ²) after each round, where that bounds the loss."""
        if self.losses is None or self.model.learning_rate != 1:
            return None
        edges = 0.5 - self.model.estimator_errors_[: len(self.losses)]
        return np.asarray(np.exp(-2 * np.cumsum(edges**2)))

    def exact_after(self, number: int) -> ExactWeights | None:
        return self._exact[number] if number < len(self._exact) else None

    def exact_normaliser(self, now: Round) -> Fraction | None:
        """With no ½ and learning rate 1, Z is K(1 − ε), which needs no root."""
        if now.half or self.model.learning_rate != 1 or not now.exact_error:
            return None
        return len(self.encoding) * (1 - now.exact_error)

    def impurity_uncut(self, number: int) -> float:
        """Of all the points, with the weights that the round finds."""
        return self.model.stump_impurity(number, Stump(LEAF, 0.0, 0, 0))[1]

    def cuts(self, number: int, feature: int) -> Cuts:
        """The stumps on a feature, each with the error or impurity that it leaves."""
        cuts = self.model.cuts(number, feature)
        if not self.by_impurity:
            return cuts
        left = self.impurity_uncut(number) - cuts.scores
        return replace(cuts, scores=np.where(left > ROUNDING, left, 0.0))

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
            self.model.half,
            self._impurity(number, stump),
            by_hand=True,
            on_trial=True,
        )

    def pick_of(self, number: int, stump: Stump) -> Pick:
        left, right = (self.encoding.class_indices[code] for code in (stump.left, stump.right))
        return Pick(number, stump.feature, stump.threshold, left, right, stump.categories or ())

    def _round(self, number: int) -> Round:
        model, dropped = self.model, self.model.dropped_
        wrong, weights = model.mistakes(number) & self.counted, model.sample_weights(number - 1)
        t = number - 1
        if number > self.kept and dropped:
            tree, error, vote = dropped.tree, dropped.error, None
        else:
            tree = model.trees_[t:number]
            error, vote = float(model.estimator_errors_[t]), float(model.estimator_weights_[t])
        is_large = self.n_points * model.n_features_in_ > _MAX_CELLS_FOR_TIES
        return Round(
            number,
            tree,
            wrong,
            error,
            vote,
            weights,
            self.exact_after(t),
            model.half,
            self._impurity(number, tree.stump(0)),
            ties=1 if self.by_impurity and is_large else model.n_ties(number),
            by_hand=number in model.hand_picked_,
        )

    def _impurity(self, number: int, stump: Stump | None) -> float | None:
        return self.model.stump_impurity(number, stump)[1] if stump and self.by_impurity else None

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
    left, right = encoding.code_of(pick.left), encoding.code_of(pick.right)
    return Stump(pick.feature, pick.threshold, left, right, categories=pick.categories or None)
