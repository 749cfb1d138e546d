"""Bagging and Random forests: trees on bootstrap samples, with one vote each."""

import math
from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property, partial
from typing import Any

import numpy as np

from ensembles._numba.rng import RandomSource, bootstrap_counts, new_sampler, seed_of
from ensembles.arrays import Bools, Floats, Ints
from ensembles.checks import positive_number, whole_number
from ensembles.ensemble import Ensemble
from ensembles.estimators.base import Estimator, flag
from ensembles.estimators.base_tree import settings_of_trees
from ensembles.estimators.classifier import Classifier
from ensembles.estimators.decision_tree import (
    FIXED_IN_TREES,
    TREE_PARAMETERS,
    DecisionTree,
    LeafShares,
    member_of,
)
from ensembles.estimators.members import Members
from ensembles.estimators.regressor import Regressor, r_squared
from ensembles.estimators.sklearn_protocol import FixedSettings, estimator_class
from ensembles.estimators.tree_limits import SizeUnit, checked_params, is_share
from ensembles.parallel import grow_members, thread_count
from ensembles.progress import Monitor, Progress, run_job
from ensembles.stops import StopReason
from ensembles.trees.allowed_features import allowed_features
from ensembles.trees.cuts import Cuts, node_cuts
from ensembles.trees.sorted_data import TrainingSet

MAX_DRAWS = 10**7
"""The most that `max_samples` may ask for, unless there are more rows than that."""

_FIXED: FixedSettings = {"verbose": (0,), "warm_start": (False,)}
_FIXED_IN_BAGGING = {**_FIXED, "max_features": (1.0,), "bootstrap_features": (False,)}
_FIXED_IN_FORESTS = {**_FIXED, **FIXED_IN_TREES, "estimator": (None,)}

_PARAMETERS = f"""

    Parameters
    ----------
    n_estimators : int
        The number of trees. They count from 0.
    {TREE_PARAMETERS}
    max_samples : int, float or None
        The draws in each sample, as a count or a share of the rows. None is one for each row.
    bootstrap : bool
        False draws nothing, and gives every tree all the rows.
    oob_score : bool
        True is accepted, but not needed: the out-of-bag figures are worked out when asked for.
    random_state : int, RandomState or None
        Decides every draw. None takes a fresh seed at each fit.
    n_jobs : int or None
        The most threads to use; None or −1 for one per core. It never changes the model."""
_ATTRIBUTES = """

    Attributes
    ----------
    ensemble_ : Ensemble
        The `trees_`, with one vote each.
    estimators_, estimators_samples_ : lists
        Each tree as an estimator, and the rows that were drawn for it.
    feature_importances_ : array of shape (d,)
        The mean over the trees of each feature's share of the impurity removed.
    max_features_ : int
        The count of features that a split chose among.
    oob_score_ : float
        The accuracy, or R², with each point judged only by the trees that never drew it.
    oob_decision_function_, oob_prediction_ : arrays of shape (n, K) and (n,)
        Those trees' shares of the votes in a classifier, and their mean in a regressor.
    stop_reason_ : StopReason
        "completed", or "model_too_large" if fewer trees were grown than asked for.
    """
_BAGGING_SECTIONS = f"""{_PARAMETERS}
    estimator : decision tree or None
        Ours or scikit-learn's, whose settings take the place of those above. It may also be given
        as the first argument.{_ATTRIBUTES}"""
_FOREST_SECTIONS = f"""{_PARAMETERS}
    max_features : int, float, "sqrt", "log2" or None
        The count, or share, of the features that each split may choose among. None is the default
        above; for all of them, say 1.0.{_ATTRIBUTES}"""


@dataclass(frozen=True, eq=False)
class _Samples:
    """The members' samples, which are drawn again whenever they are needed."""

    seed: int
    weights: Floats
    n_draws: int | None
    """None for one draw to a row, and 0 for the rows as they are."""

    def of(self, members: slice) -> Floats:
        """(members, n) the weights that those trees are grown with."""
        return bootstrap_counts(new_sampler(self.seed, self.weights, self.n_draws), members)

    def of_one(self, i: int) -> Floats:
        return self.of(slice(i, i + 1)).ravel()


@estimator_class
class Bagging(Members, Estimator):
    n_estimators: int = 100
    max_depth: int | None = None
    min_samples_leaf: int | float = 1
    criterion: str = "entropy"
    random_state: RandomSource = 0
    n_jobs: int | None = None
    _: KW_ONLY
    min_samples_split: int | float = 2
    max_leaf_nodes: int | None = None
    max_samples: int | float | None = None
    bootstrap: bool = True
    oob_score: bool = False

    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        count, threads = (
            whole_number("n_estimators", self.n_estimators, 1),
            thread_count(self.n_jobs),
        )
        seed, n_draws = seed_of(self.random_state), self._draw_count(data)
        self._data, self._samples = data, _Samples(seed, data.weights, n_draws)
        self._out_of_bag: tuple[Floats, float] | None = None
        self._tree_settings = self._settings_of_trees()
        unit: SizeUnit = "weight" if n_draws == 0 and data.is_weighted else "draws"
        self._params = params = checked_params(data, self._tree_settings, unit)
        self.max_features_ = params.max_features
        trees = grow_members(data, params, seed, count, threads, monitor, n_draws)
        completed = len(trees) == count
        self.stop_reason_ = StopReason.COMPLETED if completed else StopReason.MODEL_TOO_LARGE
        return Ensemble.of_equals(trees, data.n_classes)

    def _settings_of_trees(self) -> dict[str, Any]:
        return settings_of_trees(self)

    def _draw_count(self, data: TrainingSet) -> int | None:
        size, wants_oob = self.max_samples, flag("oob_score", self.oob_score)
        if not flag("bootstrap", self.bootstrap):
            if size is not None and not (is_share(size) and size == 1):
                raise ValueError(
                    "max_samples needs bootstrap=True. Sampling without replacement (pasting) is "
                    "not supported."
                )
            if wants_oob:
                raise ValueError("oob_score needs bootstrap=True, or no row is ever left out.")
            return 0
        if size is None:
            return None
        n = int(np.count_nonzero(data.weights))
        most = max(n, MAX_DRAWS)
        if is_share(size):
            return max(1, int(n * positive_number("max_samples, as a share,", size, most / n)))
        return whole_number("max_samples", size, 1, most)

    @cached_property
    def estimators_(self) -> list[DecisionTree]:
        """Each tree as a fitted estimator."""
        self._require_fit()
        members = []
        for i in range(len(self.trees_)):
            leaves = LeafShares(
                self.trees_[i : i + 1], self._data, partial(self._samples.of_one, i)
            )
            members.append(member_of(self, i, self._tree_settings, leaves))
        return members

    @property
    def estimators_samples_(self) -> list[Ints]:
        """For each tree the rows that were drawn, in rising order and with their repeats."""
        self._require_fit()
        rows = np.arange(len(self._data.y))
        return [rows.repeat(self.bootstrap_counts(i)) for i in range(len(self.trees_))]

    def bootstrap_counts(self, i: int) -> Ints:
        """(n,) how often each point was drawn for member i."""
        sample = self._samples.of_one(whole_number("i", i, 0, len(self.trees_) - 1))
        return (sample > 0 if self._samples.n_draws == 0 else sample).astype(np.intp)

    def allowed_features(self, i: int) -> dict[int, tuple[int, ...]]:
        """For each split of member i, by node, the features that it could choose from."""
        i = whole_number("i", i, 0, len(self.trees_) - 1)
        tree, seed = self.trees_[i : i + 1], self._samples.seed
        return allowed_features(tree, seed, i, self.n_features_in_, self.max_features_)

    def cuts(self, t: int, feature: int, node: int | None = None) -> Cuts:
        """One feature's cuts at a node of the t-th tree, from 1, and their gains on its sample."""
        i = whole_number("t", t, 1, len(self.trees_)) - 1
        tree, counts = self.trees_[i:t], self._samples.of_one(i)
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
        self._require_fit()
        if self._out_of_bag is None:
            self._out_of_bag = run_job(self._measure_oob, progress, self._data.X.columns.size)
        return self._out_of_bag

    def _measure_oob(self, monitor: Monitor) -> tuple[Floats, float]:
        X, y, n_classes, unit, weights = self._data
        judged = np.zeros(len(y), np.bool_)

        def in_bag(members: slice) -> Bools:
            drawn = self._samples.of(members) > 0
            judged[:] |= ~drawn.all(axis=0)
            return drawn

        points = X.columns.T
        errors = self.ensemble_.staged_errors(
            points, y * unit, True, monitor.report, sample_weight=weights, abstains=in_bag
        )
        if n_classes or not weights[judged].any():
            return errors, 1 - float(errors[-1])
        return errors, r_squared(float(errors[-1] / unit) ** 2, y[judged], weights[judged])

    def _oob_tiles(self) -> Iterator[tuple[Floats, Bools]]:
        """A few trees at a time: (trees, n) their predictions, and the points they left out."""
        for members, predictions in self.trees_.tiles(self._data.X.columns):
            yield predictions, self._samples.of(members) == 0


class _BaggedClassifier(Bagging, Classifier):
    @cached_property
    def oob_decision_function_(self) -> Floats:
        """(n, K) `predict_proba` by the trees that never drew the point; NaN if there are none."""
        self._require_fit()
        n, K = len(self._data.y), self.n_classes_
        votes = np.zeros(n * K)
        for predictions, left_out in self._oob_tiles():
            cells = np.arange(n) * K + predictions.astype(np.intp)
            votes += np.bincount(cells[left_out], minlength=n * K)
        with np.errstate(invalid="ignore"):
            return self._probabilities(votes.reshape(n, K))


@estimator_class
class _BaggedRegressor(Bagging, Regressor):
    criterion: str = "squared_error"

    @cached_property
    def oob_prediction_(self) -> Floats:
        """(n,) `predict` by the trees that never drew the point; NaN if there are none."""
        self._require_fit()
        unit, (sums, counts) = self._data.unit, np.zeros((2, len(self._data.y)))
        for predictions, left_out in self._oob_tiles():
            sums += (predictions / unit).sum(axis=0, where=left_out)
            counts += left_out.sum(axis=0)
        with np.errstate(invalid="ignore"):
            return np.asarray(sums / counts * unit)


@estimator_class
class BaggingClassifier(_BaggedClassifier):
    __doc__ = "The majority vote of trees on bootstrap samples." + _BAGGING_SECTIONS

    estimator: Any = field(default=None, kw_only=True)

    _fixed = _FIXED_IN_BAGGING


@estimator_class
class BaggingRegressor(_BaggedRegressor):
    __doc__ = "The mean of trees on bootstrap samples." + _BAGGING_SECTIONS

    estimator: Any = field(default=None, kw_only=True)

    _fixed = _FIXED_IN_BAGGING


@estimator_class
class RandomForestClassifier(_BaggedClassifier):
    __doc__ = "Bagging, by default on ⌊√d⌋ features at a split." + _FOREST_SECTIONS

    max_features: int | float | str | None = None

    _fixed = _FIXED_IN_FORESTS

    def _settings_of_trees(self) -> dict[str, Any]:
        return _forest_settings(self, default=math.isqrt(self.n_features_in_))


@estimator_class
class RandomForestRegressor(_BaggedRegressor):
    __doc__ = "Bagging, by default on ⌊d/3⌋ features at a split." + _FOREST_SECTIONS

    max_features: int | float | str | None = None

    _fixed = _FIXED_IN_FORESTS

    def _settings_of_trees(self) -> dict[str, Any]:
        return _forest_settings(self, default=max(1, self.n_features_in_ // 3))


def _forest_settings(forest: Bagging, default: int) -> dict[str, Any]:
    """In a forest `max_features=None` is the default count, where in a tree it is every feature."""
    settings = settings_of_trees(forest)
    if settings["max_features"] is None:
        settings["max_features"] = default
    return settings
