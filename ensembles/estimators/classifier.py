"""What every classifier shares: labels go in and come out, and the ensemble sees their indices."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats
from ensembles.checks import as_labels
from ensembles.combiners import zero_within_rounding
from ensembles.ensemble import Combiner
from ensembles.estimators.base import Estimator

MAX_CLASSES = 1_000


class Classifier(Estimator):
    _estimator_type = "classifier"
    classes_: NDArray[Any]

    @property
    def n_classes_(self) -> int:
        """K, the number of `classes_`."""
        return len(self.classes_)

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """(n,) labels from `classes_`."""
        points = self._points(X)
        return self.classes_.take(self.ensemble_.predict(points))

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """`predict` after 1, 2, … learners."""
        points = self._points(X)
        return map(self.classes_.take, self.ensemble_.staged_predict(points))

    def predict_proba(self, X: ArrayLike) -> Floats:
        """(n, K) the probability of each of `classes_`."""
        points = self._points(X)
        return self._probabilities(self.ensemble_.scores(points))

    def predict_log_proba(self, X: ArrayLike) -> Floats:
        """(n, K) the natural logarithm of `predict_proba`, which is −∞ where that is 0."""
        with np.errstate(divide="ignore"):
            return np.log(self.predict_proba(X))

    def staged_predict_proba(self, X: ArrayLike) -> Iterator[Floats]:
        """`predict_proba` after 1, 2, … learners."""
        points = self._points(X)
        return map(self._probabilities, self.ensemble_.staged_scores(points))

    def _probabilities(self, scores: Floats) -> Floats:
        """Each class's share of a vote, or what the loss makes of a sum."""
        if self.ensemble_.combiner == Combiner.VOTE:
            votes = scores if len(self.ensemble_) else np.ones_like(scores)
            return np.asarray(votes / votes.sum(axis=1, keepdims=True))
        return self.ensemble_.probabilities_of(scores)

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

    def staged_score(
        self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None
    ) -> Iterator[float]:
        """`score` after 1, 2, … learners."""
        points, truth, weights = self._scoring_set(X, y, sample_weight)
        stages = self.ensemble_.staged_predict(points)
        return (float(np.average(stage == truth, weights=weights)) for stage in stages)

    def _learn_targets(self, y: ArrayLike, weights: Floats) -> tuple[Floats, int]:
        labels, indices = as_labels(y, len(weights))
        _refuse_continuous(labels)
        if np.count_nonzero(weights) < len(weights):
            # A class without weight is as good as absent. Its rows count for nothing, so they may
            # pass for the first class.
            has_weight = np.bincount(indices, weights) > 0
            labels = labels[has_weight]
            indices = np.where(has_weight, has_weight.cumsum() - 1, 0)[indices]
        self.classes_ = labels
        if len(self.classes_) > MAX_CLASSES:
            raise ValueError(
                f"y has {len(self.classes_):,} classes, and the most allowed is {MAX_CLASSES:,}. "
                "If it holds measurements, use a regressor."
            )
        if len(labels) > 2 and (setting := self._binary_setting):
            raise ValueError(
                f"{setting} takes two classes, but y has {len(labels)}. Only binary classification "
                "is supported. Its default takes any number of classes."
            )
        return indices.astype(np.float64), len(self.classes_)

    def _encode(self, y: ArrayLike, n: int) -> Floats:
        present, indices = as_labels(y, n)
        known = {label: k for k, label in enumerate(self.classes_.tolist())}
        return np.array([known.get(label, -1) for label in present.tolist()], np.float64)[indices]


def _refuse_continuous(labels: NDArray[Any]) -> None:
    for label in labels.tolist() if labels.dtype.kind in "fO" else ():
        if isinstance(label, float | np.floating) and not label.is_integer():
            raise ValueError(
                f"y is continuous: it holds {label}, and a class is a whole number or text. "
                "Use a regressor or, if these are classes, pass y.astype(str)."
            )
