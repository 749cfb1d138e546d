"""Gradient and Newton boosting as estimators: they check their settings and make a `Recipe`."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from ensembles.additive import Additive
from ensembles.arrays import Floats
from ensembles.checks import fraction, number_between, one_of, whole_number
from ensembles.ensemble import Ensemble
from ensembles.estimators.base import Estimator
from ensembles.estimators.classifier import Classifier
from ensembles.estimators.regressor import Regressor
from ensembles.gradient import GRADIENT, NEWTON
from ensembles.losses import Absolute, Exponential, Huber, Logistic, Loss, Quantile, Squared
from ensembles.progress import Monitor
from ensembles.recipe import Recipe
from ensembles.trees.bins import MAX_BINS
from ensembles.trees.gains import GainParams
from ensembles.trees.grower import UNLIMITED
from ensembles.trees.sorted_data import TrainingSet


@dataclass(eq=False, kw_only=True)
class _Boosting(Estimator):
    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int | None = 3
    subsample: float = 1.0
    random_state: int | None = 0
    max_bins: int | None = None

    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        bins = (
            None if self.max_bins is None else whole_number("max_bins", self.max_bins, 2, MAX_BINS)
        )
        recipe = Recipe(
            n_estimators=self.n_estimators,
            learning_rate=self.learning_rate,
            max_depth=self.max_depth,
            subsample=self.subsample,
            random_state=self.random_state,
            max_bins=bins,
            **self._own_settings(data),
        )
        self.additive_ = fit = Additive(data, recipe, monitor)
        self.stop_reason_, self.feature_importances_ = fit.stop_reason, fit.importances
        return fit.ensemble

    @property
    def _sorts(self) -> bool:
        return self.max_bins is None

    @abstractmethod
    def _own_settings(self, data: TrainingSet) -> dict[str, Any]:
        """The rest of the `Recipe`."""


class _BoostingClassifier(Classifier):
    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, K) the probability of each of `classes_`."""
        points = self._points(X)
        return self.ensemble_.probabilities(points)


@dataclass(eq=False, kw_only=True)
class _GradientBoosting(_Boosting):
    init: float | str | None = None
    min_samples_leaf: int = 1
    max_leaf_nodes: int | None = None
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1

    def _own_settings(self, data: TrainingSet) -> dict[str, Any]:
        start, n_classes = self.init, data.n_classes
        if isinstance(start, str):
            one_of("init", start, ("zero",))
            start = 0.0
        limit = 100.0 if n_classes else math.inf
        least = min(whole_number("min_samples_leaf", self.min_samples_leaf, 1), UNLIMITED)
        leaves = UNLIMITED if self.max_leaf_nodes is None else self.max_leaf_nodes
        leaves = min(whole_number("max_leaf_nodes", leaves, 2), UNLIMITED)
        patience, share = (
            self.n_iter_no_change,
            fraction("validation_fraction", self.validation_fraction),
        )
        return {
            "method": GRADIENT,
            "loss": self._loss(n_classes),
            "start": None if start is None else number_between("init", start, -limit, limit),
            "gain": GainParams(min_weight=data.least_weight(least), max_leaves=leaves),
            "n_iter_no_change": None
            if patience is None
            else whole_number("n_iter_no_change", patience, 1),
            "validation_fraction": share if patience else 0.0,
        }

    @abstractmethod
    def _loss(self, n_classes: int) -> Loss: ...


@dataclass(eq=False, kw_only=True)
class GradientBoostingRegressor(_GradientBoosting, Regressor):
    """Gradient boosting: each tree is fitted to the loss's pseudo-residuals, and F ← F + νh.

    Parameters
    ----------
    loss : "squared_error", "absolute_error", "huber" or "quantile"
    alpha : float
        The quantile to predict, or the quantile of |y − F| that is Huber's δ.
    n_estimators, learning_rate : int, float
        The most rounds to run, and ν.
    max_depth, max_leaf_nodes, min_samples_leaf : int
        Limits on each tree. None lifts either of the first two.
    init : None, "zero" or float
        F₀. None takes the loss's own constant.
    subsample : float
        The share of the rows that each round fits, drawn without replacement.
    n_iter_no_change, validation_fraction : int or None, float
        Set that share of the rows aside, and stop when their loss has not fallen for so long.
    random_state : int or None
        Decides the samples and the validation rows. None takes a fresh seed at each fit.
    max_bins : int or None
        Up to 256 bins for each feature, for large tables. None tries every cut.

    Attributes
    ----------
    ensemble_ : Ensemble
    additive_ : Additive
        The loss, the scores and the inside of each round.
    feature_importances_ : array of shape (d,)
        Each feature's share of the summed gains.
    stop_reason_ : StopReason
    """

    loss: str = "squared_error"
    alpha: float = 0.9

    def _loss(self, n_classes: int) -> Loss:
        alpha = fraction("alpha", self.alpha)
        losses: dict[str, Loss] = {
            "squared_error": Squared(),
            "absolute_error": Absolute(),
            "huber": Huber(alpha=alpha),
            "quantile": Quantile(alpha),
        }
        return losses[one_of("loss", self.loss, losses)]


@dataclass(eq=False, kw_only=True)
class GradientBoostingClassifier(_GradientBoosting, _BoostingClassifier):
    """Gradient boosting for classes. With K > 2 of them, each round has K trees.

    Parameters
    ----------
    loss : "log_loss" or "exponential"
        F is the log-odds, or half of it. The exponential loss takes two classes.

    The other parameters, and the attributes, are those of `GradientBoostingRegressor`.
    """

    loss: str = "log_loss"

    def _loss(self, n_classes: int) -> Loss:
        if one_of("loss", self.loss, ("log_loss", "exponential")) == "log_loss":
            return Logistic()
        if n_classes > 2:
            raise ValueError(f"loss='exponential' takes two classes, but y has {n_classes}.")
        return Exponential()


@dataclass(eq=False, kw_only=True)
class _NewtonBoosting(_Boosting):
    learning_rate: float = 0.3
    max_depth: int | None = 6
    reg_lambda: float = 1.0
    gamma: float = 0.0
    min_child_weight: float = 1.0
    base_score: float | None = None

    def _own_settings(self, data: TrainingSet) -> dict[str, Any]:
        start, n_classes = self.base_score, data.n_classes
        if start is not None and n_classes == 2:
            p = fraction("base_score", start)
            start = math.log(p / (1 - p))
        elif start is not None:
            limit = 100.0 if n_classes else math.inf
            start = number_between("base_score", start, -limit, limit)
        gain = GainParams(
            reg_lambda=number_between("reg_lambda", self.reg_lambda, 0, 1e100),
            gamma=number_between("gamma", self.gamma, 0, math.inf),
            min_weight=number_between("min_child_weight", self.min_child_weight, 0, math.inf),
        )
        loss = Logistic() if n_classes else Squared()
        return {"method": NEWTON, "loss": loss, "start": start, "gain": gain}


@dataclass(eq=False, kw_only=True)
class NewtonBoostingRegressor(_NewtonBoosting, Regressor):
    """XGBoost's exact method on the squared loss. A leaf is −G/(H + λ).

    Parameters
    ----------
    reg_lambda : float
        λ, which shrinks leaves and gains.
    gamma : float
        γ. From the bottom up, splits that gain less are pruned. The gain has no ½.
    min_child_weight : float
        The least Σh on each side of a cut.
    base_score : float or None
        The first prediction. None takes the best constant.

    `n_estimators`, `learning_rate`, `max_depth`, `subsample`, `random_state`, `max_bins` and the
    attributes are those of `GradientBoostingRegressor`.
    """


@dataclass(eq=False, kw_only=True)
class NewtonBoostingClassifier(_NewtonBoosting, _BoostingClassifier):
    """`NewtonBoostingRegressor` on the logistic loss. Of two classes, `base_score` is p."""
