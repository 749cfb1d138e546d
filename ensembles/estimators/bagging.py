"""Bagging and Random forests: trees on bootstrap samples, with one vote each."""

import math
from dataclasses import dataclass
from numbers import Integral
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.rng import bootstrap_each, seed_of
from ensembles.arrays import Bools, Floats, Ints
from ensembles.bagging import features_allowed, grow_members, thread_count
from ensembles.checks import one_of, positive_number, whole_number
from ensembles.ensemble import Ensemble
from ensembles.estimators.base import Classifier, Estimator, Regressor, r_squared
from ensembles.progress import Progress
from ensembles.trees.grower import tree_rules
from ensembles.trees.sorted_data import Training


@dataclass(eq=False)
class Bagging(Estimator):
    """Each tree grows on n draws with replacement. Members count from 0."""

    n_estimators: int = 100
    max_depth: int | None = None
    min_samples_leaf: int = 1
    criterion: str = "entropy"
    random_state: int | None = 0
    n_jobs: int | None = None

    def fit(self, X: ArrayLike, y: ArrayLike, *, progress: Progress | None = None) -> Self:
        count = whole_number("n_estimators", self.n_estimators, 1)
        seed, threads = seed_of(self.random_state), thread_count(self.n_jobs)
        training, learnt = self._prepare(X, y)
        rules = tree_rules(training, self.criterion, self.max_depth, self.min_samples_leaf)
        rules = rules._replace(max_features=self._features_per_split(training))
        trees = grow_members(training, rules, seed, count, threads, progress)
        self._keep(learnt, Ensemble.of_equals(trees, training.n_classes))
        self.max_features_ = rules.max_features
        self._points_seen, self._seed = training, seed
        self._out_of_bag: tuple[Floats, float] | None = None
        return self

    def bootstrap_counts(self, i: int) -> Ints:
        """(n,) how often each point was drawn for member i."""
        i = whole_number("i", i, 0, len(self.trees_) - 1)
        return np.asarray(self._counts(slice(i, i + 1))[0], dtype=np.intp)

    def allowed_features(self, i: int) -> dict[int, tuple[int, ...]]:
        """For each split of member i, by node, the features that it could choose from."""
        i = whole_number("i", i, 0, len(self.trees_) - 1)
        tree = self.trees_[i : i + 1]
        return features_allowed(tree, self._seed, i, self.n_features_in_, self.max_features_)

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
            data = self._points_seen
            judged = np.zeros(len(data.y), np.bool_)

            def in_bag(members: slice) -> Bools:
                drawn = self._counts(members) > 0
                judged[:] |= ~drawn.all(axis=0)
                return drawn

            X, y = data.columns.T, data.y * data.unit
            errors = self.ensemble_.staged_errors(X, y, True, progress, abstains=in_bag)
            score = 1 - float(errors[-1])
            if judged.any() and not data.n_classes:
                score = r_squared(float(errors[-1] / data.unit) ** 2, data.y[judged])
            self._out_of_bag = errors, score
        return self._out_of_bag

    def _counts(self, members: slice) -> Floats:
        counts = np.empty((members.stop - members.start, len(self._points_seen.y)))
        bootstrap_each(self._seed, members.start, counts)
        return counts

    def _features_per_split(self, training: Training) -> int:
        return len(training.columns)


@dataclass(eq=False)
class BaggingClassifier(Bagging, Classifier):
    """The majority vote of trees on bootstrap samples."""

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, K) each class's share of the votes."""
        points = self._points(X)
        return self.ensemble_.scores(points) / len(self.trees_)


@dataclass(eq=False)
class BaggingRegressor(Bagging, Regressor):
    """The mean of trees on bootstrap samples."""

    criterion: str = "squared_error"


@dataclass(eq=False)
class RandomForestClassifier(BaggingClassifier):
    """Bagging in which each split chooses among `max_features` features: by default ⌊√d⌋."""

    max_features: int | float | str | None = None

    def _features_per_split(self, training: Training) -> int:
        d = len(training.columns)
        return _feature_count(self.max_features, d, default=math.isqrt(d))


@dataclass(eq=False)
class RandomForestRegressor(BaggingRegressor):
    """Bagging in which each split chooses among `max_features` features: by default ⌊d/3⌋."""

    max_features: int | float | str | None = None

    def _features_per_split(self, training: Training) -> int:
        d = len(training.columns)
        return _feature_count(self.max_features, d, default=d // 3)


def _feature_count(max_features: int | float | str | None, d: int, default: int) -> int:
    """From a count, a share of the d features, "sqrt" or "log2"; never less than 1."""
    if max_features is None:
        count = default
    elif isinstance(max_features, str):
        rules = {"sqrt": math.isqrt(d), "log2": d.bit_length() - 1}
        count = rules[one_of("max_features", max_features, rules)]
    elif isinstance(max_features, Integral):
        count = min(whole_number("max_features", max_features, 1), d)
    else:
        count = int(positive_number("max_features, as a share,", max_features, 1) * d)
    return max(1, count)
