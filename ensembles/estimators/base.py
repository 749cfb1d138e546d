"""What every estimator shares, in scikit-learn's conventions.

An estimator is a dataclass of its settings. Fitting gives it trees and a vote for each, and
everything here works from those two.
"""

import inspect
import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import ROUNDING, Floats
from ensembles.checks import as_labels, as_points, as_targets, whole_number
from ensembles.trees.sorted_data import Training, for_classes, for_numbers, unit_of
from ensembles.trees.structure import Tiles, Trees, as_columns, blocks
from ensembles.voting import add_to_means, add_votes, score_means, score_votes, winners

MAX_CLASSES = 1_000

Learnt = dict[str, Any]
"""Attributes to set once the fit has succeeded, so that a cancelled one changes nothing."""
ScoreBlock = Callable[[Floats, Floats, float, Floats], None]


class NotFittedError(ValueError, AttributeError):
    """The estimator was asked for a result before `fit`."""


class Estimator(ABC):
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

    def staged_errors(self, X: ArrayLike, y: ArrayLike, root: bool = False) -> Floats:
        """(learners,) the share of mistakes, or the mean squared error, after 1, 2, … learners.

        With `root` a regressor gives the square root, even where the square is too large or too
        small for a float.
        """
        return self._staged_errors(X, y, root, self._score_block)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "trees_")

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

    def _keep(self, learnt: Learnt, trees: Trees, votes: Floats) -> None:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        vars(self).update(learnt, trees_=trees, estimator_weights_=votes)

    def _points(self, X: ArrayLike) -> Floats:
        """X, checked against what the model was fitted on."""
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"This {type(self).__name__} is not fitted yet: call fit first.")
        points = as_points(X)
        if points.shape[1] != self.n_features_in_:
            counts = (
                f"{points.shape[1]} features, but the model was fitted on {self.n_features_in_}"
            )
            raise ValueError(f"X has {counts}.")
        names, fitted = _column_names(X), list(getattr(self, "feature_names_in_", ()))
        if names and fitted and names != fitted:
            raise ValueError(f"X has the columns {names}, but the model was fitted on {fitted}.")
        return points

    def _staged_errors(self, X: ArrayLike, y: ArrayLike, root: bool, score: ScoreBlock) -> Floats:
        points = self._points(X)
        if not len(points):
            return np.full(len(self.trees_), np.nan)
        truth = self._truth(y, len(points))
        unit, scores = self._error_unit(truth), np.zeros((len(self.trees_), 2))
        for rows, columns in blocks(points):
            score(columns, truth[rows] / unit, unit, scores)
        return self._reported(scores[:, 0] / len(points), unit, root)

    def _score_block(self, columns: Floats, truth: Floats, unit: float, scores: Floats) -> None:
        """`_score_stages` for a block of points, whose truth is in `unit`s."""
        tiles = self.trees_.tiles(columns)
        if unit != 1:
            tiles = ((which, np.divide(says, unit, out=says)) for which, says in tiles)
        self._score_stages(tiles, truth, scores)

    def _error_unit(self, truth: Floats) -> float:
        return 1.0

    def _reported(self, errors: Floats, unit: float, root: bool) -> Floats:
        """A new array of mean errors, which were measured in `unit`s, in the caller's terms."""
        return errors.copy()

    @abstractmethod
    def _training(self, points: Floats, y: ArrayLike, learnt: Learnt) -> Training: ...

    @abstractmethod
    def _truth(self, y: ArrayLike, n: int) -> Floats:
        """(n,) y in the terms of the trees' values."""

    @abstractmethod
    def _score_stages(self, tiles: Tiles, truth: Floats, scores: Floats) -> None:
        """Add to scores (learners, 2) the total error, and the points heard, after each learner."""


class Classifier(Estimator):
    """The class with the most votes wins."""

    classes_: NDArray[Any]

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """(n,) labels from `classes_`."""
        elected = winners(self._tally(X), self.estimator_weights_.sum())
        return self.classes_[elected]

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """`predict` after 1, 2, … learners."""
        columns = as_columns(self._points(X))
        tally, votes = np.zeros((len(self.classes_), columns.shape[1])), self.estimator_weights_
        for t, total in enumerate(np.cumsum(votes)):
            add_votes(self.trees_[t : t + 1].at(columns), votes[t : t + 1], tally)
            yield self.classes_[winners(tally.T, total)]

    def decision_function(self, X: ArrayLike) -> Floats:
        """Of two classes, (n,) Σ αₜhₜ(x), and 0 within rounding; otherwise the (n, K) vote sums."""
        tally = self._tally(X)
        if len(self.classes_) != 2:
            return tally
        score = tally[:, 1] - tally[:, 0]
        return np.where(np.abs(score) > ROUNDING * self.estimator_weights_.sum(), score, 0.0)

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of points predicted correctly."""
        elected = winners(self._tally(X), self.estimator_weights_.sum())
        return float(np.mean(elected == self._truth(y, _some(len(elected)))))

    def _tally(self, X: ArrayLike) -> Floats:
        points = self._points(X)
        return self.trees_.tally_checked(points, self.estimator_weights_, len(self.classes_))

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

    def _score_stages(self, tiles: Tiles, truth: Floats, scores: Floats) -> None:
        votes, totals = self.estimator_weights_, np.cumsum(self.estimator_weights_)
        tally, leaders = np.zeros((len(self.classes_), len(truth))), np.zeros((3, len(truth)))
        for which, says in tiles:
            score_votes(says, votes[which], totals[which], truth, tally, leaders, scores[which])


class Regressor(Estimator):
    """The learners' predictions are averaged, unless a subclass combines them otherwise."""

    _largest: float
    """The largest |y| in training, which no prediction exceeds."""

    def predict(self, X: ArrayLike) -> Floats:
        """(n,) numbers."""
        points = self._points(X)
        return self._combine(points, len(self.trees_))

    def predict_after(self, X: ArrayLike, t: int) -> Floats:
        """`predict` by the first t learners."""
        points = self._points(X)
        return self._combine(points, whole_number("t", t, 1, len(self.trees_)))

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        """`predict` after 1, 2, … learners."""
        columns = as_columns(self._points(X))
        (means, totals), votes = np.zeros((2, columns.shape[1])), self.estimator_weights_
        for t in range(len(votes)):
            add_to_means(self.trees_[t : t + 1].at(columns), votes[t : t + 1], means, totals)
            yield means.copy()

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R² = 1 − mean squared error / variance of y."""
        predicted = self.predict(X)
        truth = self._truth(y, _some(len(predicted)))
        unit = unit_of(truth)
        return r_squared(float(np.mean((predicted / unit - truth / unit) ** 2)), truth / unit)

    def _combine(self, points: Floats, t: int) -> Floats:
        return self.trees_[:t].mean_checked(points, self.estimator_weights_[:t])

    def _training(self, points: Floats, y: ArrayLike, learnt: Learnt) -> Training:
        targets = as_targets(y, len(points))
        learnt["_largest"] = float(np.abs(targets).max())
        return for_numbers(points, targets)

    def _error_unit(self, truth: Floats) -> float:
        # The largest value becomes about 2⁴⁰⁰, so that a far smaller miss still has a square.
        return max(unit_of(np.append(truth, self._largest)) / 2.0**400, sys.float_info.min)

    def _reported(self, errors: Floats, unit: float, root: bool) -> Floats:
        with np.errstate(over="ignore"):
            return np.sqrt(errors) * unit if root else errors * unit * unit

    def _truth(self, y: ArrayLike, n: int) -> Floats:
        return as_targets(y, n)

    def _score_stages(self, tiles: Tiles, truth: Floats, scores: Floats) -> None:
        means, totals = np.zeros((2, len(truth)))
        for which, says in tiles:
            score_means(says, self.estimator_weights_[which], truth, means, totals, scores[which])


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
