"""Bagging and Random forests: trees on bootstrap samples, with one vote each."""

import math
from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.rng import bootstrap_counts, new_sampler, seed_of
from ensembles.arrays import Bools, Floats, Ints
from ensembles.checks import one_of, positive_number, whole_number
from ensembles.ensemble import Ensemble
from ensembles.estimators.base import Estimator
from ensembles.estimators.classifier import Classifier
from ensembles.estimators.decision_tree import TREE_PARAMETERS
from ensembles.estimators.regressor import Regressor, r_squared
from ensembles.parallel import grow_members, thread_count
from ensembles.progress import Monitor, Progress, run_job
from ensembles.stops import StopReason
from ensembles.trees.allowed_features import allowed_features
from ensembles.trees.cuts import Cuts, node_cuts
from ensembles.trees.grower import tree_params
from ensembles.trees.sorted_data import TrainingSet

_PARAMETERS = f"""

    Parameters
    ----------
    n_estimators : int
        The number of trees. They count from 0.
    {TREE_PARAMETERS}
    random_state : int or None
        Decides every draw. None takes a fresh seed at each fit.
    n_jobs : int or None
        The most threads to use; None or −1 for one per core. It never changes the model."""
_FOREST_PARAMETERS = f"""{_PARAMETERS}
    max_features : int, float, "sqrt", "log2" or None
        The count, or share, of the features that each split may choose among."""
_ATTRIBUTES = """

    Attributes
    ----------
    ensemble_ : Ensemble
        The `trees_`, with one vote each.
    max_features_ : int
        The count of features that a split chose among.
    oob_score_ : float
        The accuracy, or R², with each point judged only by the trees that never drew it.
    stop_reason_ : StopReason
        "completed", or "model_too_large" if fewer trees were grown than asked for.
    """


@dataclass(eq=False)
class Bagging(Estimator):
    n_estimators: int = 100
    max_depth: int | None = None
    min_samples_leaf: int = 1
    criterion: str = "entropy"
    random_state: int | None = 0
    n_jobs: int | None = None

    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        count = whole_number("n_estimators", self.n_estimators, 1)
        min_leaf = whole_number("min_samples_leaf", self.min_samples_leaf, 1)
        self._data, self._seed = data, seed_of(self.random_state)
        self._out_of_bag: tuple[Floats, float] | None = None
        self.max_features_ = self._features_per_split(self.n_features_in_)
        params = tree_params(data, self.criterion, self.max_depth, min_leaf)
        self._params = params = params._replace(max_features=self.max_features_)
        trees = grow_members(data, params, self._seed, count, thread_count(self.n_jobs), monitor)
        completed = len(trees) == count
        self.stop_reason_ = StopReason.COMPLETED if completed else StopReason.MODEL_TOO_LARGE
        return Ensemble.of_equals(trees, data.n_classes)

    def bootstrap_counts(self, i: int) -> Ints:
        """(n,) how often each point was drawn for member i."""
        i = whole_number("i", i, 0, len(self.trees_) - 1)
        sampler = new_sampler(self._seed, self._data.weights)
        return bootstrap_counts(sampler, slice(i, i + 1)).ravel().astype(np.intp)

    def allowed_features(self, i: int) -> dict[int, tuple[int, ...]]:
        """For each split of member i, by node, the features that it could choose from."""
        i = whole_number("i", i, 0, len(self.trees_) - 1)
        tree = self.trees_[i : i + 1]
        return allowed_features(tree, self._seed, i, self.n_features_in_, self.max_features_)

    def cuts(self, t: int, feature: int, node: int | None = None) -> Cuts:
        """One feature's cuts at a node of the t-th tree, from 1, and their gains on its sample."""
        i = whole_number("t", t, 1, len(self.trees_)) - 1
        tree, counts = self.trees_[i:t], self.bootstrap_counts(i).astype(np.float64)
        return node_cuts(self._data, self._params, tree, counts, feature, node)

    def staged_oob_errors(self, root: bool = False, *, progress: Progress | None = None) -> Floats:
        """(members,) `staged_errors` with each point judged only by trees that never drew it.

        Points in every sample so far are left out; while that is all of them, the error is NaN.
        """
        errors = self._oob(progress)[0]
        with np.errstate(over="ignore"):
            return errors.copy() if root or self.ensemble_.n_classes else errors**2

    @property
    def oob_score_(self) -> float:
        """The out-of-bag accuracy, or R²; NaN if every point was in every sample."""
        return self._oob()[1]

    def _oob(self, progress: Progress | None = None) -> tuple[Floats, float]:
        """The staged errors, as roots for numbers, and the score; worked out on first use."""
        if self._out_of_bag is None:
            self._out_of_bag = run_job(self._measure_oob, progress, self._data.X.columns.size)
        return self._out_of_bag

    def _measure_oob(self, monitor: Monitor) -> tuple[Floats, float]:
        X, y, n_classes, unit, weights = self._data
        sampler, judged = new_sampler(self._seed, weights), np.zeros(len(y), np.bool_)

        def in_bag(members: slice) -> Bools:
            drawn = bootstrap_counts(sampler, members) > 0
            judged[:] |= ~drawn.all(axis=0)
            return drawn

        points = X.columns.T
        errors = self.ensemble_.staged_errors(
            points, y * unit, True, monitor.report, sample_weight=weights, abstains=in_bag
        )
        if n_classes or not weights[judged].any():
            return errors, 1 - float(errors[-1])
        return errors, r_squared(float(errors[-1] / unit) ** 2, y[judged], weights[judged])

    def _features_per_split(self, d: int) -> int:
        return d


@dataclass(eq=False)
class BaggingClassifier(Bagging, Classifier):
    __doc__ = "The majority vote of trees on bootstrap samples." + _PARAMETERS + _ATTRIBUTES

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, K) each class's share of the votes."""
        points = self._points(X)
        return self.ensemble_.scores(points) / len(self.trees_)


@dataclass(eq=False)
class BaggingRegressor(Bagging, Regressor):
    __doc__ = "The mean of trees on bootstrap samples." + _PARAMETERS + _ATTRIBUTES

    criterion: str = "squared_error"


@dataclass(eq=False)
class RandomForestClassifier(BaggingClassifier):
    __doc__ = "Bagging, by default on ⌊√d⌋ features at a split." + _FOREST_PARAMETERS + _ATTRIBUTES

    max_features: int | float | str | None = None

    def _features_per_split(self, d: int) -> int:
        return _feature_count(self.max_features, d, default=math.isqrt(d))


@dataclass(eq=False)
class RandomForestRegressor(BaggingRegressor):
    __doc__ = "Bagging, by default on ⌊d/3⌋ features at a split." + _FOREST_PARAMETERS + _ATTRIBUTES

    max_features: int | float | str | None = None

    def _features_per_split(self, d: int) -> int:
        return _feature_count(self.max_features, d, default=d // 3)


def _feature_count(max_features: int | float | str | None, d: int, default: int) -> int:
    """From a count, a share of the d features, "sqrt" or "log2"; never less than 1."""
    if max_features is None:
        count = default
    elif isinstance(max_features, str):
        counts = {"sqrt": math.isqrt(d), "log2": d.bit_length() - 1}
        count = counts[one_of("max_features", max_features, counts)]
    elif isinstance(max_features, Integral):
        count = min(whole_number("max_features", max_features, 1), d)
    else:
        count = int(positive_number("max_features, as a share,", max_features, 1) * d)
    return max(1, count)
