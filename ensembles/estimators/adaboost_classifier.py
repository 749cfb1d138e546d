"""AdaBoost as an estimator: it checks the input, runs `boost` and revisits the rounds."""

from collections.abc import Mapping
from dataclasses import KW_ONLY
from functools import cached_property, partial
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.rng import RandomSource, seed_of
from ensembles.adaboost import (
    MAX_EXPONENT,
    beats_chance,
    boost,
    factor,
    reweight_again,
    vote,
)
from ensembles.additive import Additive
from ensembles.arrays import Bools, Floats, Ints
from ensembles.checks import one_of, positive_number, whole_number
from ensembles.combiners import Vote, margins_of
from ensembles.ensemble import Combiner, Ensemble
from ensembles.estimators.base import flag
from ensembles.estimators.base_tree import settings_of_trees, usual_name
from ensembles.estimators.classifier import Classifier
from ensembles.estimators.decision_tree import DecisionTree, LeafShares, member_of
from ensembles.estimators.members import Members
from ensembles.estimators.sklearn_protocol import FixedSettings, estimator_class
from ensembles.estimators.tree_limits import checked_params
from ensembles.gradient import GENTLE, LOGIT, REAL
from ensembles.losses import Exponential, Logistic, Loss, softmax
from ensembles.progress import Monitor, Progress
from ensembles.recipe import Recipe
from ensembles.rounds import MAX_LEARNING_RATE, BoostingHistory, RoundLog, run_rounds
from ensembles.trees.candidates import best_stumps, is_valid, mistakes_of, settled
from ensembles.trees.cuts import Cuts, impurity_cuts, node_cuts, stump_cuts
from ensembles.trees.learners import WeakLearner, model_learner
from ensembles.trees.nodes import empty_nodes
from ensembles.trees.purest import by_majority, count_purest, purest_stumps
from ensembles.trees.sorted_data import TrainingSet
from ensembles.trees.structure import Stump
from ensembles.trees.stumps import stump_search

_WEIGHTS, _TALLY = 0, 1
_VARIANTS: dict[str, tuple[int, Loss]] = {
    "real": (REAL, Exponential()),
    "gentle": (GENTLE, Exponential()),
    "logit": (LOGIT, Logistic(scale=2.0)),
}


@estimator_class
class AdaBoostClassifier(Members, Classifier):
    """AdaBoost, by default with the stumps of least weighted error.

    Rounds count from 1. "After t rounds" takes t from 0 to the number kept; a question about
    round t itself can also be asked of the round after the last one kept.

    Parameters
    ----------
    n_estimators : int
        The most rounds to run.
    learning_rate : float
        ν, which scales each vote α = ν · ½[ln((1 − ε)/ε) + ln(K − 1)].
    max_depth : int or None
        1 for stumps. None sets no limit.
    variant : "discrete", "real", "gentle" or "logit"
        Real AdaBoost, Gentle AdaBoost and LogitBoost take two classes and have no α. In place of
        the attributes and methods about ε and α they have `additive_`.
    criterion : None, "error", "gini" or "entropy"
        What a learner's cuts minimise. "error" is for stumps only. None is "error" for stumps and
        "entropy" for deeper trees. By impurity, both sides of a stump may name the same class.
    half : bool
        False leaves the ½ out of α and multiplies only the wrong points by e^α, as scikit-learn
        does. That changes α and Z, but not the normalised weights, ε or the predictions.
    estimator : DecisionTreeClassifier or None
        Ours or scikit-learn's, whose settings take the place of `max_depth` and `criterion`. It may
        also be given as the first argument.
    random_state : int, RandomState or None
        Changes nothing, as nothing is drawn and the first of tied cuts always wins.

    Attributes
    ----------
    ensemble_ : Ensemble
        The T `trees_` that were kept, and their votes α as `estimator_weights_`.
    estimators_ : list
        Each learner as an estimator.
    feature_importances_ : array of shape (d,)
        Each feature's share of the impurity removed, with each learner counting as its vote.
    estimator_errors_, normalisers_, training_errors_, ties_ : arrays of shape (T,)
        ε, Z, the ensemble's error after the round, and how many stumps tied for the best.
    stop_reason_ : StopReason
    dropped_ : Dropped or None
        The learner that ended the boosting without joining the ensemble.
    hand_picked_, set_aside_ : sets of rounds
        Where a stump from `picks` was used, and where one could not be.
    """

    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 1
    _: KW_ONLY
    variant: str = "discrete"
    criterion: str | None = None
    half: bool = True
    estimator: Any = None
    random_state: RandomSource = 0

    _fixed: ClassVar[FixedSettings] = {"algorithm": ("SAMME",)}

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        progress: Progress | None = None,
        picks: Mapping[int, Stump] | None = None,
    ) -> Self:
        """`picks` gives stumps chosen by hand, by round. One that cannot be used is set aside."""
        return self._fit_a_copy(X, y, sample_weight, progress, picks=picks)

    def _fit(
        self, data: TrainingSet, monitor: Monitor, picks: Mapping[int, Stump] | None = None
    ) -> Ensemble:
        seed_of(self.random_state)  # Only to refuse what is no seed.
        self.additive_: Additive | None = None
        self._tree_settings = settings = settings_of_trees(self, unsupported=("max_features",))
        if one_of("variant", self.variant, ("discrete", *_VARIANTS)) != "discrete":
            return self._fit_variant(data, monitor, picks)
        rounds = whole_number("n_estimators", self.n_estimators, 1)
        self._rate = positive_number("learning_rate", self.learning_rate, MAX_LEARNING_RATE)
        picked = {whole_number("A pick's round", t, 1): pick for t, pick in (picks or {}).items()}
        settings["criterion"] = criterion = _chosen_criterion(settings)
        self._half, self._by_error = flag("half", self.half), criterion == "error"
        if self._by_error:  # Its nodes still record their entropy.
            settings = settings | {"criterion": "entropy"}
        self._params = checked_params(data, settings, "rows")
        trees = model_learner(data, self._params, rounds, monitor)
        ties, n = np.empty(len(trees.store.starts), np.int64), len(data.y)
        best = WeakLearner(trees, self._by_error, stump_search(data), ties, empty_nodes(0))
        w, tally = data.weights / data.weights.sum(), np.zeros((data.n_classes, n))
        accepted: dict[int, bool] = {}

        def run_batch(log: RoundLog, start: int, stop: int) -> int:
            learner, t = best, start + 1
            if t in picked:
                accepted[t] = _is_usable(picked[t], data, w)
            if accepted.get(t):
                learner = best._replace(pick=settled(picked[t], data, w).nodes, pick_round=start)
            return boost(
                data.X, data.y, w, tally, self._rate, self._half, learner, log, start, stop
            )

        pauses = [t - 1 for t in picked]
        self._history = history = run_rounds(run_batch, data, trees, (w, tally), monitor, pauses)

        T, log = history.kept, history.kept_log()
        self.estimator_errors_, self._ties = log.error, ties[: len(history.learners)].copy()
        self.stop_reason_ = history.stop_reason
        self.dropped_ = history.dropped(self.n_ties(T + 1)) if len(self._ties) > T else None
        self.hand_picked_ = frozenset(t for t in accepted if accepted[t])
        self.set_aside_ = frozenset(accepted) - self.hand_picked_
        return Ensemble(history.learners[:T], log.vote, Combiner.VOTE, data.n_classes)

    def _fit_variant(self, data: TrainingSet, monitor: Monitor, picks: object) -> Ensemble:
        if self.criterion is not None or not flag("half", self.half):
            raise ValueError("criterion and half can be chosen only with variant='discrete'.")
        if self.estimator is not None:
            raise ValueError("An estimator needs variant='discrete'. Give max_depth instead.")
        if picks:
            raise ValueError("Stumps can be picked by hand only with variant='discrete'.")
        vars(self).pop("_history", None)
        method, loss = _VARIANTS[self.variant]
        recipe = Recipe(method, loss, self.n_estimators, self.learning_rate, self.max_depth, 0.0)
        self.additive_ = fit = Additive(data, recipe, monitor)
        self.stop_reason_, self.feature_importances_ = fit.stop_reason, fit.importances
        return fit.ensemble

    @cached_property
    def _history(self) -> BoostingHistory:
        raise AttributeError("This needs a model that was fitted with variant='discrete'.")

    @property
    def _binary_setting(self) -> str:
        return f"variant={self.variant!r}" if self.variant in [*_VARIANTS] else ""

    def _probabilities(self, scores: Floats) -> Floats:
        """Of a vote, as in scikit-learn: softmax(K/(K − 1)² · each class's share of Σα)."""
        probabilities, K = super()._probabilities(scores), self.n_classes_
        if self.additive_ or K == 1:
            return probabilities
        return softmax(probabilities * K / (K - 1) ** 2)

    @cached_property
    def estimators_(self) -> list[DecisionTree]:
        """Each learner that was kept, as a fitted estimator. A variant's are regressors."""
        self._require_fit()
        settings, rounds = self._tree_settings, range(len(self.trees_))
        if self.additive_:
            return [member_of(self, t, settings) for t in rounds]
        history = self._history
        weights = partial(_weights_after, history, self._half)
        leaves = (
            LeafShares(self.trees_[t : t + 1], history.data, partial(weights, t)) for t in rounds
        )
        return [member_of(self, t, settings, own) for t, own in enumerate(leaves)]

    @cached_property
    def training_errors_(self) -> Floats:
        """(T,) the share of the sample weight that the ensemble gets wrong after each round."""
        data = (self.additive_ or self._history).data
        return self.ensemble_.staged_errors(data.X.columns.T, data.y, sample_weight=data.weights)

    @cached_property
    def normalisers_(self) -> Floats:
        """(T,) Z, with any part of α that `factor` held back. A perfect round's is e^−α, or 1."""
        error, alpha, Z, _, _ = self._history.kept_log()
        with np.errstate(over="ignore"):
            held_back = np.exp(np.maximum(alpha - MAX_EXPONENT, 0))
            if_perfect = np.exp(-alpha) if self._half else np.ones_like(Z)
            return np.asarray(np.multiply(Z, held_back, out=if_perfect, where=error > 0))

    @cached_property
    def ties_(self) -> Ints:
        """(T,) `n_ties` of each round."""
        return np.array([self.n_ties(t + 1) for t in range(self._history.kept)], np.int64)

    def n_ties(self, t: int) -> int:
        """How many stumps tied for the best in round t. It is 1 for a deeper tree."""
        t = whole_number("t", t, 1, len(self._history.learners))
        if not self._by_impurity:
            return int(self._ties[t - 1])
        return count_purest(self._history.data, self._params, self._weights_entering(t))

    @property
    def _by_impurity(self) -> bool:
        """Whether the learners are stumps, chosen by Gini impurity or entropy."""
        return self._params.max_depth == 1 and not self._by_error

    def sample_weights(self, t: int) -> Floats:
        """(n,) the weights after t rounds, which sum to 1. A perfect round leaves them alone."""
        return _weights_after(self._history, self._half, t)

    def training_votes(self, t: int) -> Floats:
        """(n, K) the votes for each class at each training point after t rounds."""

        def advance(tally: Floats, predictions: Floats, start: int) -> None:
            Vote(tally).add(predictions, self.estimator_weights_[start : start + len(predictions)])

        return self._history.replay(t, _TALLY, advance).T

    def margins(self, t: int) -> Floats:
        """(n,) (votes for the point's own class − the best other's) / Σα after t rounds."""
        tally = self.training_votes(t).T
        return margins_of(tally, self._history.data.y, self.estimator_weights_[:t].sum())

    def mistakes(self, t: int) -> Bools:
        """(n,) the training points that the learner of round t gets wrong."""
        return np.asarray(self._history.predictions(t) != self._history.data.y)

    def point_history(self, i: int) -> tuple[Floats, Floats]:
        """Point i's weight after 0 … T rounds, and its margin after 1 … T rounds."""
        (X, y, n_classes, _, given), votes = self._history.data, self.estimator_weights_
        i = whole_number("i", i, 0, len(y) - 1)
        h = self.trees_.predict([X.columns[:, i]])[:, 0]
        agreement, Z = np.where(h == y[i], 1, -1), self._history.kept_log().Z
        reweighted = self.estimator_errors_ > 0
        factors = factor(votes, agreement, self._half)
        growth = np.divide(factors, Z, out=np.ones_like(Z), where=reweighted)
        weights = np.cumprod(np.append(given[i] / given.sum(), growth))
        tally = np.cumsum((np.arange(n_classes)[:, None] == h) * votes, axis=1)
        return weights, margins_of(tally, y[i : i + 1], np.cumsum(votes))

    def stump_errors(self, t: int) -> list[tuple[Floats, Floats]]:
        """For each feature, its candidate thresholds and the least error at each in round t."""
        data, weights = self._history.data, self._weights_entering(t)
        each = (stump_cuts(data, weights, feature) for feature in range(self.n_features_in_))
        return [(cuts.thresholds, cuts.scores) for cuts in each]

    def cuts(self, t: int, feature: int, node: int | None = None) -> Cuts:
        """One feature's cuts at a node of round t's learner, by default the root.

        Their scores are weighted errors at the root of a stump chosen by error, and else gains.
        """
        if self.additive_:
            return self.additive_.cuts(t, 0, feature, node)
        data, learners, w = self._history.data, self._history.learners, self._weights_entering(t)
        is_root = node is None or node in learners.roots[t - 1 : t]
        if is_root and self._by_error:
            return stump_cuts(data, w, feature)
        if is_root and self._by_impurity:
            return impurity_cuts(data, self._params, w, feature)
        tree = learners[whole_number("t", t, 1, len(learners)) - 1 : t]
        return node_cuts(data, self._params, tree, w, feature, node)

    def tied_stumps(self, t: int, limit: int = 20) -> list[Stump]:
        """Up to `limit` of the stumps that tie for the best in round t, the winner first."""
        limit = whole_number("limit", limit, 0)
        data, w = self._history.data, self._weights_entering(t)
        if self._by_impurity:
            return purest_stumps(data, self._params, w, limit)
        return best_stumps(data, w, limit)

    def stump_impurity(self, t: int, stump: Stump) -> tuple[Stump, float]:
        """The stump with each side naming its heaviest class in round t, and its impurity.

        That is the weighted mean over its sides: of Gini's if that is the criterion, else entropy.
        """
        data, w = self._history.data, self._weights_entering(t)
        _check_stump(stump, data)
        return by_majority(stump, data, self._params, w)

    def try_stump(self, t: int, stump: Stump) -> tuple[Bools, float, float]:
        """The (n,) mistakes, ε and α that a stump would have in round t.

        α is not positive if the stump is no better than chance. A perfect one's is 1 + Σ earlier α.
        """
        data, weights = self._history.data, self._weights_entering(t)
        _check_stump(stump, data)
        wrong = mistakes_of(stump, data, weights)
        if not data.weights[wrong].any():
            return wrong, 0.0, 1 + float(self.estimator_weights_[: t - 1].sum())
        error = float(weights[wrong].sum())
        alpha = vote(error, data.n_classes, self._rate, self._half)
        return wrong, error, alpha if beats_chance(error, data.n_classes) else min(alpha, 0.0)

    def _weights_entering(self, t: int) -> Floats:
        return self.sample_weights(whole_number("t", t, 1, self._history.kept + 1) - 1)


def _chosen_criterion(settings: Mapping[str, Any]) -> str:
    criterion, is_stump = usual_name(settings["criterion"]), settings["max_depth"] == 1
    if criterion is None:
        return "error" if is_stump else "entropy"
    if criterion == "error" and not is_stump:
        raise ValueError("criterion='error' is for stumps. Use 'gini' or 'entropy' for trees.")
    return one_of("criterion", criterion, ("error", "gini", "entropy"))


def _weights_after(history: BoostingHistory, half: bool, t: int) -> Floats:
    return history.replay(t, _WEIGHTS, partial(reweight_again, history.data.y, half, history.log))


def _check_stump(stump: Stump, data: TrainingSet) -> None:
    if not is_valid(stump, data):
        raise ValueError(f"{stump} names a feature, threshold or class that does not exist.")


def _is_usable(stump: Stump, data: TrainingSet, w: Floats) -> bool:
    """Whether the stump is valid, and perfect or better than chance under these weights."""
    if not is_valid(stump, data):
        return False
    wrong = mistakes_of(stump, data, w)
    return not data.weights[wrong].any() or beats_chance(w[wrong].sum(), data.n_classes)
