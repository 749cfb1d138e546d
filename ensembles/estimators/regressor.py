"""What every regressor shares."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import Floats
from ensembles.checks import as_targets, whole_number
from ensembles.estimators.base import Estimator
from ensembles.losses import Squared
from ensembles.trees.sorted_data import unit_of


class Regressor(Estimator):
    _estimator_type = "regressor"

    def predict(self, X: ArrayLike) -> Floats:
        """(n,) numbers."""
        points = self._points(X)
        return self.ensemble_.predict(points)

    def predict_after(self, X: ArrayLike, t: int) -> Floats:
        """`predict` by the first t learners."""
        points = self._points(X)
        return self.ensemble_[: whole_number("t", t, 1, len(self.ensemble_))].predict(points)

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        """`predict` after 1, 2, … learners."""
        points = self._points(X)
        return self.ensemble_.staged_predict(points)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R² = 1 − mean squared error / variance of y."""
        points, truth, weights = self._scoring_set(X, y, sample_weight)
        return _score(self.ensemble_.predict(points), truth, weights)

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """`score` after 1, 2, … learners."""
        points, truth, weights = self._scoring_set(X, y, sample_weight)
        return (_score(stage, truth, weights) for stage in self.ensemble_.staged_predict(points))

    def _learn_targets(self, y: ArrayLike, weights: Floats) -> tuple[Floats, int]:
        return as_targets(y, len(weights)), 0

    def _encode(self, y: ArrayLike, n: int) -> Floats:
        return as_targets(y, n)


def _score(predictions: Floats, y: Floats, weights: Floats) -> float:
    unit = unit_of(y)
    residuals = predictions / unit - y / unit
    return r_squared(float(np.average(residuals**2, weights=weights)), y / unit, weights)


def r_squared(mean_squared_error: float, y: Floats, weights: Floats) -> float:
    """For a constant y it is 1 if the fit is exact and otherwise 0, as in scikit-learn."""
    deviations = y - Squared().start(y[weights > 0], weights[weights > 0])
    variance = float(np.average(deviations**2, weights=weights))
    return 1 - mean_squared_error / variance if variance else float(mean_squared_error == 0)
