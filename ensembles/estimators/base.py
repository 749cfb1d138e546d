"""What every estimator shares, in scikit-learn's conventions.

An estimator is a dataclass of its settings. Fitting gives it trees and a vote for each, and
everything here works from those two.
"""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats
from ensembles.checks import as_labels, as_matrix, as_points, as_targets, whole_number
from ensembles.combiners import zero_within_rounding
from ensembles.ensemble import Ensemble
from ensembles.progress import Progress
from ensembles.trees.sorted_data import Training, for_classes, for_numbers, unit_of
from ensembles.trees.structure import Trees

MAX_CLASSES = 1_000

Learnt = dict[str, Any]
"""Attributes to set once the fit has succeeded, so that a cancelled one changes nothing."""


class NotFittedError(ValueError, AttributeError):
    """The estimator was asked for a result before `fit`."""


class Estimator(ABC):
    ensemble_: Ensemble
    trees_: Trees
    estimator_weights_: Floats
    n_features_in_: int
    feature_names_in_: NDArray[np.object_]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        known = self.get_params()
        if unknown := sorted(params.keys() - known.keys()):
            name = type(self).__name__
            raise ValueError(f"{name} has no setting {unknown[0]!r}, only {', '.join(known)}.")
        vars(self).update(params)
        return self

    def staged_errors(
        self, X: ArrayLike, y: ArrayLike, root: bool = False, *, progress: Progress | None = None
    ) -> Floats:
        """(learners,) the share of mistakes, or the mean squared error, after 1, 2, … learners.

        With `root` a regressor gives the square root, even where the square is too large or too
        small for a float.
        """
        points = self._points(X)
        return self.ensemble_.staged_errors(points, self._truth(y, len(points)), root, progress)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "ensemble_")

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        from sklearn import utils  # type: ignore[import-untyped]

        tags = utils.Tags(estimator_type=None, target_tags=utils.TargetTags(required=True))
        if isinstance(self, Classifier):
            tags.estimator_type, tags.classifier_tags = "classifier", utils.ClassifierTags()
        else:
            tags.estimator_type, tags.regressor_tags = "regressor", utils.RegressorTags()
        return tags

    def _prepare(self, X: ArrayLike, y: ArrayLike) -> tuple[Training, Learnt]:
        points = as_points(X)
        if not points.size:
            raise ValueError(f"X needs at least one point and one feature, not {points.shape}.")
        learnt: Learnt = {"n_features_in_": points.shape[1]}
        if names := _column_names(X):
            learnt["feature_names_in_"] = np.array(names, dtype=object)
        return self._training(points, y, learnt), learnt

    def _keep(self, learnt: Learnt, ensemble: Ensemble) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        vars(self).update(learnt, ensemble_=ensemble)
        self.trees_, self.estimator_weights_ = ensemble.trees, ensemble.weights

    def _points(self, X: ArrayLike) -> Floats:
        """X, checked against what the model was fitted on."""
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")
        points = as_matrix(X)
        if points.shape[1] != self.n_features_in_:
            counts = (
                f"{points.shape[1]} features, but the model was fitted on {self.n_features_in_}"
            )
            raise ValueError(f"X has {counts}.")
        names, fitted = _column_names(X), list(getattr(self, "feature_names_in_", ()))
        if names and fitted and names != fitted:
            raise ValueError(f"X has the columns {names}, but the model was fitted on {fitted}.")
        return points

    @abstractmethod
    def _training(self, points: Floats, y: ArrayLike, learnt: Learnt) -> Training: ...

    @abstractmethod
    def _truth(self, y: ArrayLike, n: int) -> Floats:
        """(n,) y in the terms of the trees' values."""


class Classifier(Estimator):
    """The class with the most votes wins."""

    classes_: NDArray[Any]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """(n,) labels from `classes_`."""
        points = self._points(X)
        return np.asarray(self.classes_[self.ensemble_.predict(points)])

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """`predict` after 1, 2, … learners."""
        points = self._points(X)
        return (self.classes_[stage] for stage in self.ensemble_.staged_predict(points))

    def decision_function(self, X: ArrayLike) -> Floats:
        """Of two classes, (n,) Σ αₜhₜ(x), and 0 within rounding; otherwise the (n, K) vote sums."""
        points = self._points(X)
        tally = self.ensemble_.scores(points)
        if len(self.classes_) != 2:
            return tally
        return zero_within_rounding(tally[:, 1] - tally[:, 0], self.estimator_weights_.sum())

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of points predicted correctly."""
        points = self._points(X)
        return float(np.mean(self.ensemble_.predict(points) == self._truth(y, _some(len(points)))))

    def _training(self, points: Floats, y: ArrayLike, learnt: Learnt) -> Training:
        classes, labels = as_labels(y, len(points))
        if len(classes) > MAX_CLASSES:
            raise ValueError(
                f"y has {len(classes):,} classes, and the most allowed is {MAX_CLASSES:,}. "
                "If it holds measurements, use a regressor."
            )
        learnt["classes_"] = classes
        return for_classes(points, labels, len(classes))

    def _truth(self, y: ArrayLike, n: int) -> Floats:
        present, labels = as_labels(y, n)
        known = {label: k for k, label in enumerate(self.classes_.tolist())}
        return np.array([known.get(label, -1) for label in present.tolist()], np.float64)[labels]


class Regressor(Estimator):
    """An estimator of numbers."""

    def predict(self, X: ArrayLike) -> Floats:
        """(n,) numbers."""
        points = self._points(X)
        return self.ensemble_.predict(points)

    def predict_after(self, X: ArrayLike, t: int) -> Floats:
        """`predict` by the first t learners."""
        points = self._points(X)
        return self.ensemble_[: whole_number("t", t, 1, len(self.trees_))].predict(points)

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        """`predict` after 1, 2, … learners."""
        points = self._points(X)
        return self.ensemble_.staged_predict(points)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R² = 1 − mean squared error / variance of y."""
        predicted = self.predict(X)
        truth = self._truth(y, _some(len(predicted)))
        unit = unit_of(truth)
        return r_squared(float(np.mean((predicted / unit - truth / unit) ** 2)), truth / unit)

    def _training(self, points: Floats, y: ArrayLike, learnt: Learnt) -> Training:
        return for_numbers(points, as_targets(y, len(points)))

    def _truth(self, y: ArrayLike, n: int) -> Floats:
        return as_targets(y, n)


def r_squared(mean_squared_error: float, y: Floats) -> float:
    """For a constant y it is 1 if the fit is exact and otherwise 0, as in scikit-learn."""
    variance = float(np.var(y - y[0]))
    return 1 - mean_squared_error / variance if variance else float(mean_squared_error == 0)


def _some(n: int) -> int:
    if not n:
        raise ValueError("A score needs at least one point.")
    return n


def _column_names(X: ArrayLike) -> list[str]:
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []
