"""What every estimator shares: it is a dataclass of settings, and fitting gives it an ensemble."""

import warnings
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats
from ensembles.checks import as_weights, whole_number
from ensembles.columns import Coded, Labels, apply_coding, column_names, learn_coding
from ensembles.ensemble import Ensemble
from ensembles.estimators.sklearn_protocol import (
    DataConversionWarning,
    NotFittedError,
    SklearnProtocol,
    sklearn_twin,
)
from ensembles.impurity_importance import impurity_importances
from ensembles.progress import Monitor, Progress, run_job
from ensembles.trees.sorted_data import TrainingSet, training_set
from ensembles.trees.structure import Trees


def flag(name: str, value: object) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise ValueError(f"{name} must be True or False, not {value!r}.")
    return bool(value)


class Estimator(SklearnProtocol, ABC):
    ensemble_: Ensemble
    trees_: Trees
    estimator_weights_: Floats
    n_features_in_: int
    feature_names_in_: NDArray[np.object_]
    categories_: tuple[Labels, ...]
    _takes_codes: bool

    def fit(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        progress: Progress | None = None,
    ) -> Self:
        """Fit to X (n, d) and y (n,). Raising from `progress(share)` cancels the fit.

        X may hold numbers, text, dates and missing values. A row of weight 2 counts as two rows.
        """
        return self._fit_a_copy(X, y, sample_weight, progress)

    @cached_property
    def feature_importances_(self) -> Floats:
        """(d,) each feature's share of the impurity that the splits removed."""
        self._require_fit()
        return impurity_importances(self.ensemble_, self.n_features_in_)

    def staged_errors(
        self,
        X: ArrayLike,
        y: ArrayLike,
        root: bool = False,
        *,
        sample_weight: ArrayLike | None = None,
        progress: Progress | None = None,
    ) -> Floats:
        """(learners,) the share of mistakes, or the mean squared error, after 1, 2, … learners.

        With `root` a regressor gives the square root, even where the square is too large or too
        small for a float.
        """
        points = self._points(X)
        truth = self._encode(y, len(points))
        return self.ensemble_.staged_errors(
            points, truth, root, progress, sample_weight=sample_weight
        )

    def _fit_a_copy(
        self,
        X: ArrayLike,
        y: ArrayLike,
        sample_weight: ArrayLike | None,
        progress: Progress | None,
        **options: object,
    ) -> Self:
        """The copy's attributes are taken over at the end, so a cancelled fit changes nothing."""
        if y is None:
            raise ValueError("fit requires y to be passed, but the target y is None.")
        if getattr(y, "shape", ())[1:] == (1,):
            message = "A column-vector y was passed when a 1d array was expected. Use y.ravel()."
            warnings.warn(message, sklearn_twin(DataConversionWarning), stacklevel=3)
        coded, model = learn_coding(X), object.__new__(type(self))
        points, weights = coded.values, as_weights(sample_weight, len(coded.values))
        model.__dict__ = {name: value for name, value in vars(self).items() if name[-1] != "_"}
        model.n_features_in_, model.categories_ = points.shape[1], coded.categories
        model._takes_codes = isinstance(X, Coded)
        if names := column_names(X):
            model.feature_names_in_ = np.array(names, dtype=object)

        def job(monitor: Monitor) -> Ensemble:
            targets, n_classes = model._learn_targets(y, weights)
            counts = [len(labels) for labels in coded.categories]
            data = training_set(
                points, targets, n_classes, sort=model._sorts, n_categories=counts, weights=weights
            )
            return model._fit(data, monitor, **options)

        model.ensemble_ = ensemble = run_job(job, progress, points.size)
        model.trees_, model.estimator_weights_ = ensemble.trees, ensemble.weights
        if progress:
            progress(1.0)
        self.__dict__ = vars(model)
        return self

    def _require_fit(self) -> None:
        if not self.__sklearn_is_fitted__():
            message = f"This {type(self).__name__} is not fitted yet: call fit first."
            raise sklearn_twin(NotFittedError)(message)

    def _points(self, X: ArrayLike) -> Floats:
        """X, checked against the columns that the model was fitted on."""
        self._require_fit()
        names, fitted = column_names(X), list(getattr(self, "feature_names_in_", ()))
        if names and len(names) == len(fitted) and names != fitted:
            raise ValueError(f"X has the columns {names}, but the model was fitted on {fitted}.")
        return apply_coding(X, self.categories_, self._takes_codes, type(self).__name__)

    def _column(self, feature: int, values: ArrayLike) -> Floats:
        """(m,) values of one feature, coded as its training values were."""
        labels = self.categories_[whole_number("A feature", feature, 0, self.n_features_in_ - 1)]
        column = np.array(values, object if labels else None).reshape(-1, 1)
        return apply_coding(column, [labels], False)[:, 0]

    def _scoring_set(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None
    ) -> tuple[Floats, Floats, Floats]:
        """The points, their targets and their weights."""
        points = self._points(X)
        if not len(points):
            raise ValueError("A score needs at least one point.")
        return points, self._encode(y, len(points)), as_weights(sample_weight, len(points))

    @property
    def _sorts(self) -> bool:
        """Whether the fit needs the points in each feature's order."""
        return True

    @abstractmethod
    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        """Check the settings, fit, and set the method's own attributes."""

    @abstractmethod
    def _learn_targets(self, y: ArrayLike, weights: Floats) -> tuple[Floats, int]:
        """(n,) the training targets as numbers or class indices, and the number of classes."""

    @abstractmethod
    def _encode(self, y: ArrayLike, n: int) -> Floats:
        """(n,) y in the terms of the trees' values."""
