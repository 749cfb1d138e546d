"""What every classifier shares: labels go in and come out, and the ensemble sees their indices."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats
from ensembles.checks import as_labels
from ensembles.combiners import zero_within_rounding
from ensembles.estimators.base import Estimator

MAX_CLASSES = 1_000


class Classifier(Estimator):
    _estimator_type = "classifier"
    classes_: NDArray[Any]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """(n,) labels from `classes_`."""
        points = self._points(X)
        return self.classes_.take(self.ensemble_.predict(points))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """`predict` after 1, 2, … learners."""
        points = self._points(X)
        return map(self.classes_.take, self.ensemble_.staged_predict(points))

    def decision_function(self, X: ArrayLike) -> Floats:
        """Of two classes, (n,) Σ αₜhₜ(x) or F(x), and 0 within rounding; otherwise (n, K) sums."""
        points = self._points(X)
        return self._decision(self.ensemble_.scores(points), len(self.ensemble_))

    def staged_decision_function(self, X: ArrayLike) -> Iterator[Floats]:
        """`decision_function` after 1, 2, … learners."""
        points = self._points(X)
        return map(self._decision, self.ensemble_.staged_scores(points), count(1))

    def _decision(self, scores: Floats, t: int) -> Floats:
        if scores.shape[1:] != (2,):
            return scores
        return zero_within_rounding(scores[:, 1] - scores[:, 0], self.estimator_weights_[:t].sum())

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of the points, or of their weight, that is predicted correctly."""
        points, truth, weights = self._scoring_set(X, y, sample_weight)
        return float(np.average(self.ensemble_.predict(points) == truth, weights=weights))

    def _learn_targets(self, y: ArrayLike, weights: Floats) -> tuple[Floats, int]:
        labels, indices = as_labels(y, len(weights))
        # A class without weight is as good as absent. Its rows count for nothing, so they may pass
        # for the first class.
        has_weight = np.bincount(indices, weights) > 0
        self.classes_ = labels[has_weight]
        indices = np.where(has_weight, has_weight.cumsum() - 1, 0)[indices]
        if len(self.classes_) > MAX_CLASSES:
            raise ValueError(
                f"y has {len(self.classes_):,} classes, and the most allowed is {MAX_CLASSES:,}. "
                "If it holds measurements, use a regressor."
            )
        return indices.astype(np.float64), len(self.classes_)

    def _encode(self, y: ArrayLike, n: int) -> Floats:
        present, indices = as_labels(y, n)
        known = {label: k for k, label in enumerate(self.classes_.tolist())}
        return np.array([known.get(label, -1) for label in present.tolist()], np.float64)[indices]
