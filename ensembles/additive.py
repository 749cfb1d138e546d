"""Running the loop of `gradient.py`, and looking inside any of its rounds afterwards."""

import math
import sys
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ensembles._numba.rng import seed_of
from ensembles.arrays import ROUNDING, Bools, Floats
from ensembles.checks import positive_number, whole_number
from ensembles.ensemble import Combiner, Ensemble
from ensembles.gradient import GRADIENT, LOGIT, NEWTON, REAL, Plan, Work, boost
from ensembles.losses import KINDS, Exponential, Huber, Loss, LossParams, Multinomial, Squared
from ensembles.progress import Monitor
from ensembles.rounds import COMPLETED, MAX_LEARNING_RATE, NO_IMPROVEMENT, RoundLog, run_rounds
from ensembles.trees.bins import MAX_BINNED_DEPTH, NO_BINS, bin_columns, empty_histograms
from ensembles.trees.candidates import thresholds_after
from ensembles.trees.gains import GainParams, Sums, gain, is_allowed
from ensembles.trees.grower import UNLIMITED, max_nodes, tree_params
from ensembles.trees.learners import model_learner, tree_learner
from ensembles.trees.nodes import LEAF
from ensembles.trees.sorted_data import TrainingSet, unit_of
from ensembles.trees.store import empty_store
from ensembles.trees.structure import TILE, Trees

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
    random_state: int | None = 0
    max_bins: int | None = None
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.0


@dataclass(frozen=True, eq=False)
class Stage:
    """The inside of one round.

    Attributes
    ----------
    before : array of shape (n, width)
        F as the round begins.
    a, b : arrays of shape (n, width)
        What the trees are fitted to: r and 1; Newton's g and h; wy and w; or LogitBoost's wz and w.
    used : array of shape (n,)
        The rows that the round fits.
    loss : Loss
        With this round's δ, if it is Huber's.
    trees, grown : Trees
        The round's trees, and the same before they were pruned and the loss set their leaves.
        A node has the same index in both. They are one object if the method does neither.
    """

    before: Floats
    a: Floats
    b: Floats
    used: Bools
    loss: Loss
    trees: Trees
    grown: Trees

    @property
    def gains(self) -> Floats:
        """By node of `grown`, and 0 at a leaf."""
        return self.grown.impurity


class Additive:
    """A fitted sum of trees, F = F₀ + ν Σ hₜ. Rounds count from 1.

    Attributes
    ----------
    loss : Loss
    y : array of shape (n,)
        The targets, or class indices.
    start : array of shape (width,)
        F₀.
    training : array of shape (n,)
        False for the rows that early stopping set aside.
    largest_residual : float
        The largest |a| of any round, or the largest weight for AdaBoost's variants.
    """

    @np.errstate(over="ignore")  # Near 10³⁰⁸, a residual or a gain is ∞ in the user's units.
    def __init__(self, data: TrainingSet, recipe: Recipe, monitor: Monitor) -> None:
        rounds = whole_number("n_estimators", recipe.n_estimators, 1)
        self.loss = recipe.loss if data.n_classes in (0, 2) else Multinomial()
        self.y = data.y * data.unit
        # The loop works in units of the largest target, where no square overflows.
        unit = (
            1.0 if data.n_classes else max(data.unit, unit_of(np.array(recipe.start or data.unit)))
        )
        self.data = data = data._replace(y=self.y / unit, unit=unit)
        self._residual_unit = unit if isinstance(self.loss, Squared | Huber) else 1.0
        self._width = width = data.n_classes if data.n_classes > 2 else 1

        seed = seed_of(recipe.random_state)
        self.training = _training_rows(data, recipe.validation_fraction, seed)
        self._plan = plan = self._make_plan(recipe, seed)
        self._numbers = data._replace(n_classes=0)
        params = tree_params(self._numbers, "squared_error", recipe.max_depth)
        deepest = min(plan.gain.max_leaves - 1, MAX_BINNED_DEPTH if recipe.max_bins else UNLIMITED)
        self._params = params._replace(max_depth=min(params.max_depth, deepest))
        start = (
            self.loss.start(data.y[self.training]) if recipe.start is None else recipe.start / unit
        )
        self.start = np.full(width, start * unit)

        learner = model_learner(self._numbers, self._params, rounds, monitor, width)
        work = self._work(len(learner.store.starts))
        F = np.repeat(self.start[:, None] / unit, len(data.y), axis=1)
        patience, lowest = recipe.n_iter_no_change, (math.inf, 0)

        def run_batch(_: RoundLog, first: int, stop: int) -> int:
            nonlocal lowest
            if not patience or self.training.all():
                return boost(data.X, data.y, F, plan, work, learner, first, stop)
            for t in range(first, stop):
                if reason := boost(data.X, data.y, F, plan, work, learner, t, t + 1):
                    return reason
                loss = self._mean_loss(work.deltas[t], data.y, F, ~self.training)
                lowest = min(lowest, (loss, t))
                if t - lowest[1] >= patience:
                    return NO_IMPROVEMENT
            return COMPLETED

        history = run_rounds(run_batch, self._numbers, learner, (F,), monitor, width=width)
        self._history, self.stop_reason, trees = history, history.stop_reason, history.learners
        self._deltas = work.deltas[: max(history.kept, 1)] * unit
        self.largest_residual = (
            float(work.largest[: max(history.kept, 1)].max()) * self._residual_unit
        )
        gains = np.bincount(trees.feature - LEAF, trees.impurity, len(data.X.columns) + 1)[1:]
        self.importances: Floats = gains / (gains.sum() or 1.0)
        self._to_user_units(trees, unit)
        self.ensemble = Ensemble(
            trees,
            np.full(history.kept, plan.rate),
            Combiner.SUM,
            data.n_classes,
            self.start if width > 1 else float(self.start[0]),
            half_log_odds=isinstance(self.loss, Exponential) or recipe.method == LOGIT,
        )
        self._last_stage: dict[int, Stage] = {}

    def scores(self, t: int) -> Floats:
        """(n, width) F at the training points after t rounds."""

        def advance(F: Floats, predictions: Floats, first: int) -> None:
            for tree, h in enumerate(predictions / self.data.unit * self._plan.rate, first):
                F[tree % len(F)] += h

        return self._history.replay(t, 0, advance).T * self.data.unit

    @cached_property
    def losses(self) -> Floats:
        """(rounds + 1,) the mean training loss after 0, 1, … rounds, with that round's δ."""
        F, rows = self.scores(0).T[None], self.training
        losses = [self._mean_loss(self._deltas[0], self.y, F, rows)]
        size = self._width * max(1, TILE // F.size)
        for trees, h in self.ensemble.trees.tiles(self.data.X.columns, size):
            steps = self._plan.rate * h.reshape(-1, *F.shape[1:])
            steps[0] += F[-1]
            F = steps.cumsum(axis=0)
            deltas = self._deltas[trees.start // self._width :][: len(F), None]
            losses.append(self._mean_loss(deltas, self.y, F, rows))
        return np.concatenate(losses)

    @np.errstate(over="ignore")
    def stage(self, t: int) -> Stage:
        """Round t, grown again from the scores before it."""
        t = whole_number("t", t, 1, len(self.ensemble))
        if known := self._last_stage.get(t):
            return known
        before, plan, work = self.scores(t - 1), self._plan, self._work(1)
        trees = grown = self._grow_again(t, before, plan, work)
        sets_leaves = plan.method == GRADIENT and not isinstance(self.loss, Squared)
        if sets_leaves or plan.gain.gamma or plan.gain.max_leaves < UNLIMITED:
            grown = self._grow_again(t, before, plan._replace(only_grow=True), work)
        a = work.a.T * self._residual_unit
        b = np.ones_like(a) if plan.gain.counts else work.b.T
        loss = self._loss_with(float(work.deltas[0]) * self.data.unit)
        stage = Stage(
            before, 0 - a if plan.method == NEWTON else a, b, work.used > 0, loss, trees, grown
        )
        self._last_stage = {t: stage}
        return stage

    def cuts(self, t: int, k: int, node: int | None = None) -> list[tuple[Floats, Floats]]:
        """For each feature, the thresholds and gains of the cuts that a node could choose from.

        The node belongs to tree k of `stage(t).grown`, and is by default its root.
        """
        stage, X, params, unit = self.stage(t), self.data.X, self._plan.gain, self._residual_unit
        tree = stage.grown[whole_number("k", k, 0, self._width - 1) : k + 1]
        inside = stage.used
        if node is not None:
            if node not in np.concatenate([*tree.levels()]):
                raise ValueError(f"Tree {k} of round {t} has no node {node}.")
            below = np.concatenate([*Trees(np.array([node], np.int32), *tree.nodes).levels()])
            inside = inside & np.isin(tree.leaves(X.columns.T)[0], below)
        a, b = stage.a[:, k] / unit, stage.b[:, k]
        sums = Sums(a[inside].sum(), b[inside].sum(), ROUNDING * np.abs(a[inside]).sum())
        curves, bins = [], self._plan.bins
        for f, x in enumerate(X.columns):
            order = np.argsort(x).astype(np.uint32) if len(bins.edges) else X.order[f]
            points = order[inside[order]]
            A, B = a[points].cumsum()[:-1], b[points].cumsum()[:-1]
            keys = bins.codes[points, f] if len(bins.edges) else x[points]
            cuts = np.flatnonzero((keys[:-1] < keys[1:]) & is_allowed(params, sums, B))
            at = bins.edges[f, keys[cuts]] if len(bins.edges) else thresholds_after(x, points, cuts)
            with np.errstate(all="ignore"):
                gains = gain(params, sums, A[cuts], B[cuts]) * unit * unit
            curves.append((at, gains))
        return curves

    def _make_plan(self, recipe: Recipe, seed: int) -> Plan:
        method, n, unit = recipe.method, int(self.training.sum()), self.data.unit
        rate = positive_number("learning_rate", recipe.learning_rate, MAX_LEARNING_RATE)
        return Plan(
            method=method,
            loss=LossParams(KINDS.index(type(self.loss)), **vars(self.loss)),
            gain=recipe.gain._replace(
                gamma=recipe.gain.gamma / unit / unit,
                smoothing=1 / (2 * n) if method == REAL else 0.0,
                counts=method == GRADIENT or not self.data.n_classes,
            ),
            bins=bin_columns(self.data.X, recipe.max_bins) if recipe.max_bins else NO_BINS,
            rate=rate / 2 if method == LOGIT else rate,
            seed=seed,
            n_training=n,
            sample_size=max(1, int(n * positive_number("subsample", recipe.subsample, 1) + 1e-9)),
            leaf_factor=1 - 1 / self._width if self._width > 1 else 1.0,
            max_score=min(1e100, sys.float_info.max / unit),
            max_response=MAX_RESPONSE,
        )

    def _work(self, rounds: int) -> Work:
        training, (a, b) = self.training.astype(float), np.empty((2, self._width, len(self.y)))
        spans = np.empty((max_nodes(self.data, self._params), 3), np.int64)
        histograms = empty_histograms(
            self._plan.bins, min(self._params.max_depth, MAX_BINNED_DEPTH)
        )
        pending = np.empty((len(histograms), 2))
        return Work(
            training, training.copy(), a, b, spans, histograms, pending, *np.zeros((2, rounds))
        )

    def _grow_again(self, t: int, before: Floats, plan: Plan, work: Work) -> Trees:
        data, store = self._numbers, empty_store(self.data, self._width, len(work.spans), t - 1)
        learner = tree_learner(data, self._params, store, Monitor(None))
        boost(data.X, data.y, before.T.copy() / data.unit, plan, work, learner, t - 1, t)
        return self._to_user_units(
            store.finish(), self._residual_unit if plan.only_grow else data.unit
        )

    def _to_user_units(self, trees: Trees, leaf_unit: float) -> Trees:
        """A split's value is still the mean residual, which may have a unit of its own."""
        unit = self._residual_unit
        trees.value[:] *= np.where(trees.feature == LEAF, leaf_unit, unit)
        trees.impurity[:] = trees.impurity * unit * unit
        return trees

    def _loss_with(self, delta: Any) -> Loss:
        return replace(self.loss, delta=delta) if isinstance(self.loss, Huber) else self.loss

    def _mean_loss(self, delta: Any, y: Floats, F: Floats, rows: Bools) -> Any:
        """Over some rows, for scores F (…, width, n)."""
        scores = F.swapaxes(-1, -2) if isinstance(self.loss, Multinomial) else F[..., 0, :]
        with np.errstate(over="ignore"):
            return self._loss_with(delta).value(y, scores).mean(axis=-1, where=rows)


def _training_rows(data: TrainingSet, share: float, seed: int) -> Bools:
    """All but a random share of each class. At least one row of each class is left to train on."""
    training = np.ones(len(data.y), bool)
    if share:
        shuffled = np.random.default_rng(seed).permutation(len(data.y))
        for label in range(max(1, data.n_classes)):
            rows = shuffled[data.y[shuffled] == label] if data.n_classes else shuffled
            training[rows[: min(math.ceil(share * len(rows) - 1e-9), len(rows) - 1)]] = False
    return training
