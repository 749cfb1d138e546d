"""Gradient and Newton boosting as estimators: they check their settings and make a `Recipe`."""

import math
from abc import abstractmethod
from dataclasses import KW_ONLY
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.rng import RandomSource
from ensembles.additive import Additive
from ensembles.arrays import Floats
from ensembles.checks import fraction, number_between, one_of, whole_number
from ensembles.ensemble import Ensemble
from ensembles.estimators.base import Estimator
from ensembles.estimators.base_tree import settings_of_trees
from ensembles.estimators.classifier import Classifier
from ensembles.estimators.decision_tree import FIXED_IN_TREES, member_of
from ensembles.estimators.members import Members
from ensembles.estimators.regressor import Regressor
from ensembles.estimators.sklearn_protocol import FixedSettings, estimator_class
from ensembles.estimators.tree_limits import leaf_count, least_sizes, least_split_weight
from ensembles.gradient import GRADIENT, NEWTON
from ensembles.losses import Absolute, Exponential, Huber, Logistic, Loss, Quantile, Squared
from ensembles.progress import Monitor
from ensembles.recipe import Recipe
from ensembles.trees.bins import MAX_BINS
from ensembles.trees.gains import GainParams
from ensembles.trees.sorted_data import TrainingSet

_SHARED_SECTIONS = """n_estimators, learning_rate : int, float
        The most rounds to run, and ν.
    max_depth : int or None
        Of each tree. None sets no limit.
    subsample : float
        The share of the rows that each round fits, drawn without replacement.
    random_state : int, RandomState or None
        Decides which rows are drawn. None takes a fresh seed at each fit.
    max_bins : int or None
        Up to 256 bins for each feature, for large tables. None tries every cut.

    Attributes
    ----------
    ensemble_ : Ensemble
    estimators_ : array of shape (rounds, 1), or (rounds, K) for K > 2 classes
        Each tree as a regressor, which predicts its step before that is multiplied by ν.
    n_estimators_ : int
        The number of rounds that were kept.
    additive_ : Additive
        The loss, the scores and the inside of each round.
    feature_importances_ : array of shape (d,)
        Each feature's share of the summed gains.
    stop_reason_ : StopReason
    """
_GRADIENT_SECTIONS = f"""init : None, "zero" or float
        F₀. None takes the loss's own constant.
    min_samples_leaf, min_samples_split : int or float
        The fewest rows in a leaf, and in a node that may split. A float is a share of the rows.
    max_leaf_nodes : int or None
        Each tree grows by the split that gains most, until it has so many leaves.
    n_iter_no_change, validation_fraction : int or None, float
        Set that share of the rows aside, and stop when their loss has not fallen for so long.
    {_SHARED_SECTIONS}train_score_ : array of shape (rounds,)
        The training loss after each round.
    """
_NEWTON_SECTIONS = f"""

    Parameters
    ----------
    reg_lambda : float
        λ, which shrinks leaves and gains.
    gamma : float
        γ. From the bottom up, splits that gain less are pruned. The gain has no ½.
    min_child_weight : float
        The least Σh on each side of a cut.
    base_score : float or None
        The first prediction, which for two classes is a probability. None takes the best constant.
    {_SHARED_SECTIONS}"""


@estimator_class
class _Boosting(Members, Estimator):
    _: KW_ONLY
    n_estimators: int = 100
    learning_rate: float = 0.1
    max_depth: int | None = 3
    subsample: float = 1.0
    random_state: RandomSource = 0
    max_bins: int | None = None

    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        bins = (
            None if self.max_bins is None else whole_number("max_bins", self.max_bins, 2, MAX_BINS)
        )
        self._tree_settings = settings_of_trees(self)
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
    def n_estimators_(self) -> int:
        """The number of rounds that were kept."""
        self._require_fit()
        return len(self.ensemble_)

    @cached_property
    def estimators_(self) -> NDArray[np.object_]:
        """(rounds, width) each tree as a fitted regressor."""
        self._require_fit()
        members = (member_of(self, i, self._tree_settings) for i in range(len(self.trees_)))
        return np.fromiter(members, object).reshape(-1, self.ensemble_.width)

    @property
    def _sorts(self) -> bool:
        return self.max_bins is None

    @abstractmethod
    def _own_settings(self, data: TrainingSet) -> dict[str, Any]:
        """The rest of the `Recipe`."""


@estimator_class
class _GradientBoosting(_Boosting):
    _: KW_ONLY
    init: float | str | None = None
    min_samples_leaf: int | float = 1
    min_samples_split: int | float = 2
    max_leaf_nodes: int | None = None
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1

    _fixed: ClassVar[FixedSettings] = {
        **FIXED_IN_TREES,
        "criterion": ("squared_error", "friedman_mse", "deprecated"),
        "max_features": (None, 1.0),
        "tol": (0.0,),
        "verbose": (0,),
        "warm_start": (False,),
    }

    @property
    def train_score_(self) -> Floats:
        """(rounds,) the mean loss on all the training rows after each round.

        As in scikit-learn, the squared error has no ½ and the log loss of two classes is doubled.
        """
        self._require_fit()
        is_doubled = isinstance(self.additive_.loss, Squared | Logistic)
        return self.additive_.losses[1:] * (2 if is_doubled else 1)

    def _own_settings(self, data: TrainingSet) -> dict[str, Any]:
        start, n_classes = self.init, data.n_classes
        if isinstance(start, str):
            one_of("init", start, ("zero",))
            start = 0.0
        limit = 100.0 if n_classes else math.inf
        min_leaf, min_split = least_sizes(data, self._tree_settings, "weight")
        gain = GainParams(
            min_weight=data.least_weight(min_leaf),
            min_split=least_split_weight(data, min_split),
            max_leaves=leaf_count(self.max_leaf_nodes),
        )
        patience, share = (
            self.n_iter_no_change,
            fraction("validation_fraction", self.validation_fraction),
        )
        return {
            "method": GRADIENT,
            "loss": self._loss(),
            "start": None if start is None else number_between("init", start, -limit, limit),
            "gain": gain,
            "n_iter_no_change": None
            if patience is None
            else whole_number("n_iter_no_change", patience, 1),
            "validation_fraction": share if patience else 0.0,
        }

    @abstractmethod
    def _loss(self) -> Loss: ...


@estimator_class
class GradientBoostingRegressor(_GradientBoosting, Regressor):
    __doc__ = f"""Gradient boosting: each tree is fitted to the pseudo-residuals, and F ← F + νh.

    Parameters
    ----------
    loss : "squared_error", "absolute_error", "huber" or "quantile"
    alpha : float
        The quantile to predict, or the quantile of |y − F| that is Huber's δ.
    {_GRADIENT_SECTIONS}"""

    _: KW_ONLY
    loss: str = "squared_error"
    alpha: float = 0.9

    def _loss(self) -> Loss:
        alpha = fraction("alpha", self.alpha)
        losses: dict[str, Loss] = {
            "squared_error": Squared(),
            "absolute_error": Absolute(),
            "huber": Huber(alpha=alpha),
            "quantile": Quantile(alpha),
        }
        return losses[one_of("loss", self.loss, losses)]


@estimator_class
class GradientBoostingClassifier(_GradientBoosting, Classifier):
    __doc__ = f"""Gradient boosting for classes. With K > 2 of them, each round has K trees.

    Parameters
    ----------
    loss : "log_loss" or "exponential"
        F is the log-odds, or half of it. The exponential loss takes two classes.
    {_GRADIENT_SECTIONS}"""

    _: KW_ONLY
    loss: str = "log_loss"

    def _loss(self) -> Loss:
        is_log = one_of("loss", self.loss, ("log_loss", "exponential")) == "log_loss"
        return Logistic() if is_log else Exponential()

    @property
    def _binary_setting(self) -> str:
        return "loss='exponential'" if self.loss == "exponential" else ""


@estimator_class
class _NewtonBoosting(_Boosting):
    _: KW_ONLY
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


@estimator_class
class NewtonBoostingRegressor(_NewtonBoosting, Regressor):
    __doc__ = "XGBoost's exact method on the squared loss. A leaf is −G/(H + λ)." + _NEWTON_SECTIONS


@estimator_class
class NewtonBoostingClassifier(_NewtonBoosting, Classifier):
    __doc__ = "XGBoost's exact method on the log loss. A leaf is −G/(H + λ)." + _NEWTON_SECTIONS
