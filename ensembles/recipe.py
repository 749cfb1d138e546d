"""The settings of a sum of trees, and the same made ready for the loop of `gradient.py`."""

import math
import sys
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ensembles._numba.rng import RandomSource, seed_of
from ensembles.arrays import Bools, Floats
from ensembles.checks import positive_number
from ensembles.gradient import GRADIENT, LOGIT, REAL, Plan, Work
from ensembles.losses import KINDS, Huber, Loss, LossParams, Multinomial, Squared
from ensembles.rounds import MAX_LEARNING_RATE
from ensembles.trees.bins import MAX_BINNED_DEPTH, NO_BINS, bin_columns, empty_histograms
from ensembles.trees.gains import GainParams
from ensembles.trees.grower import UNLIMITED, max_nodes, tree_params
from ensembles.trees.nodes import LEAF
from ensembles.trees.sorted_data import TrainingSet, unit_of
from ensembles.trees.structure import Trees

MAX_RESPONSE = 4.0
"""LogitBoost clamps z to ± this."""


@dataclass(frozen=True)
class Recipe:
    """The settings of any method that builds a sum, in the user's units."""

    method: int
    loss: Loss
    n_estimators: int
    learning_rate: float
    max_depth: int | None
    start: float | None
    """F₀, or None for the loss's own."""
    gain: GainParams = field(default_factory=GainParams)
    subsample: float = 1.0
    random_state: RandomSource = 0
    max_bins: int | None = None
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.0


class Setup:
    """A recipe for one training set, in units of the largest target, where no square overflows.

    Attributes
    ----------
    data : TrainingSet
        With no classes, since the trees of a sum always fit numbers.
    loss : Loss
    width : int
        Trees to a round.
    residual_unit : float
        The unit of a: that of the targets, or 1.
    training, validation : arrays of shape (n,)
        The rows that are fitted, and those set aside. A row without weight is in neither.
    plan : Plan
    params : TreeParams
    """

    def __init__(self, data: TrainingSet, recipe: Recipe) -> None:
        K, seed = data.n_classes, seed_of(recipe.random_state)
        unit = 1.0 if K else max(data.unit, unit_of(np.array(recipe.start or data.unit)))
        self.data = data._replace(y=data.y * data.unit / unit, n_classes=0, unit=unit)
        self.loss = recipe.loss if K in (0, 2) else Multinomial()
        self.width = K if K > 2 else 1
        self.residual_unit = unit if isinstance(self.loss, Squared | Huber) else 1.0
        self.validation = _validation_rows(data, recipe.validation_fraction, seed)
        self.training = (data.weights > 0) & ~self.validation
        self.plan = self._make_plan(recipe, seed)
        params = tree_params(self.data, "squared_error", recipe.max_depth)
        deepest = min(
            recipe.gain.max_leaves - 1, MAX_BINNED_DEPTH if recipe.max_bins else UNLIMITED
        )
        self.params = params._replace(max_depth=min(params.max_depth, deepest))

    def _make_plan(self, recipe: Recipe, seed: int) -> Plan:
        method, data, n = recipe.method, self.data, int(self.training.sum())
        rate = positive_number("learning_rate", recipe.learning_rate, MAX_LEARNING_RATE)
        least_squares = method == GRADIENT or isinstance(self.loss, Squared)
        weights = data.weights if data.is_weighted else None
        return Plan(
            method=method,
            loss=LossParams(KINDS.index(type(self.loss)), **vars(self.loss)),
            gain=recipe.gain._replace(
                gamma=recipe.gain.gamma / data.unit / data.unit,
                smoothing=data.row_weight / (2 * data.weights.sum()) if method == REAL else 0.0,
                counts=least_squares and not data.is_weighted,
            ),
            bins=bin_columns(data.X, recipe.max_bins, weights) if recipe.max_bins else NO_BINS,
            rate=rate / 2 if method == LOGIT else rate,
            seed=seed,
            n_training=n,
            sample_size=max(1, int(n * positive_number("subsample", recipe.subsample, 1) + 1e-9)),
            leaf_factor=1 - 1 / self.width if self.width > 1 else 1.0,
            max_score=min(1e100, sys.float_info.max / data.unit),
            max_response=MAX_RESPONSE,
            is_weighted=data.is_weighted,
            least_squares=least_squares,
        )

    def new_work(self, rounds: int) -> Work:
        a, b = own = np.zeros((2, self.width, len(self.training)))
        weighted_a, weighted_b = np.empty_like(own) if self.plan.is_weighted else own
        depth = min(self.params.max_depth, MAX_BINNED_DEPTH)
        return Work(
            weights=self.data.weights,
            training=self.training.astype(float),
            used=self.training.astype(float),
            a=a,
            b=b,
            weighted_a=weighted_a,
            weighted_b=weighted_b,
            spare=np.empty(len(self.training)),
            spans=np.empty((max_nodes(self.data, self.params), 3), np.int64),
            histograms=empty_histograms(self.plan.bins, depth),
            pending=np.empty((depth + 1, 2)),
            deltas=np.zeros(rounds),
            largest=np.zeros(rounds),
        )

    def to_user_units(self, trees: Trees, leaf_unit: float) -> Trees:
        """A split's value is still the mean residual, which may have a unit of its own."""
        unit = self.residual_unit
        trees.value[:] *= np.where(trees.feature == LEAF, leaf_unit, unit)
        trees.impurity[:] = trees.impurity * unit * unit
        return trees

    def loss_with(self, delta: Any) -> Loss:
        return replace(self.loss, delta=delta) if isinstance(self.loss, Huber) else self.loss

    @np.errstate(over="ignore", invalid="ignore")
    def mean_loss(self, delta: Any, y: Floats, F: Floats, rows: Bools) -> Any:
        """The weighted mean over some rows, for scores F (…, width, n)."""
        scores = F.swapaxes(-1, -2) if isinstance(self.loss, Multinomial) else F[..., 0, :]
        weights = self.data.weights
        weighted = weights * self.loss_with(delta).value(y, scores)
        return weighted.sum(axis=-1, where=rows) / weights.sum(where=rows)


def _validation_rows(data: TrainingSet, share: float, seed: int) -> Bools:
    """A random share of each class. At least one row of each class is left to train on."""
    validation = np.zeros(len(data.y), bool)
    if share:
        shuffled = np.random.default_rng(seed).permutation(np.flatnonzero(data.weights))
        for label in range(max(1, data.n_classes)):
            rows = shuffled[data.y[shuffled] == label] if data.n_classes else shuffled
            validation[rows[: min(math.ceil(share * len(rows) - 1e-9), len(rows) - 1)]] = True
    return validation
