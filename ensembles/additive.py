"""Running the loop of `gradient.py`, and revisiting any of its rounds afterwards."""

import math
from functools import cached_property

import numpy as np

from ensembles.arrays import Floats
from ensembles.checks import whole_number
from ensembles.ensemble import Combiner, Ensemble
from ensembles.gradient import LOGIT, boost
from ensembles.impurity_importance import impurity_importances
from ensembles.losses import Exponential
from ensembles.progress import Monitor
from ensembles.recipe import Recipe, Setup
from ensembles.rounds import COMPLETED, NO_IMPROVEMENT, RoundLog, run_rounds
from ensembles.stage import Stage, grow_stage, stage_cuts
from ensembles.trees.cuts import Cuts
from ensembles.trees.learners import model_learner
from ensembles.trees.sorted_data import TrainingSet
from ensembles.trees.structure import TILE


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
        False for the rows that early stopping set aside, and for those without weight.
    largest_residual : float
        The largest |a| of any round, or the largest weight for AdaBoost's variants.
    """

    @np.errstate(over="ignore")  # Near 10³⁰⁸, a residual or a gain is ∞ in the user's units.
    def __init__(self, data: TrainingSet, recipe: Recipe, monitor: Monitor) -> None:
        rounds = whole_number("n_estimators", recipe.n_estimators, 1)
        self._setup = setup = Setup(data, recipe)
        self.data, self.y = data, data.y * data.unit
        self.loss, self.training = setup.loss, setup.training
        X, y, _, unit, weights = setup.data
        plan, width, rows = setup.plan, setup.width, setup.training
        start = (
            self.loss.start(y[rows], weights[rows]) if recipe.start is None else recipe.start / unit
        )
        self.start = np.full(width, start * unit)

        learner = model_learner(setup.data, setup.params, rounds, monitor, width)
        work = setup.new_work(len(learner.store.starts))
        F = np.repeat(self.start[:, None] / unit, len(y), axis=1)
        patience, lowest = recipe.n_iter_no_change, (math.inf, 0)

        def run_batch(_: RoundLog, first: int, stop: int) -> int:
            nonlocal lowest
            if not patience or not setup.validation.any():
                return boost(X, y, F, plan, work, learner, first, stop)
            for t in range(first, stop):
                if reason := boost(X, y, F, plan, work, learner, t, t + 1):
                    return reason
                lowest = min(lowest, (setup.mean_loss(work.deltas[t], y, F, setup.validation), t))
                if t - lowest[1] >= patience:
                    return NO_IMPROVEMENT
            return COMPLETED

        history = run_rounds(run_batch, setup.data, learner, (F,), monitor, width=width)
        self._history, self.stop_reason = history, history.stop_reason
        done = max(history.kept, 1)
        self._deltas = work.deltas[:done] * unit
        self.largest_residual = float(work.largest[:done].max()) * setup.residual_unit
        self.ensemble = Ensemble(
            history.learners,
            np.full(history.kept, plan.rate),
            Combiner.SUM,
            data.n_classes,
            self.start if width > 1 else float(self.start[0]),
            half_log_odds=isinstance(self.loss, Exponential) or recipe.method == LOGIT,
        )
        # Taken now, because in the user's units the gains may overflow or vanish.
        self.importances = impurity_importances(self.ensemble, len(X.columns))
        setup.to_user_units(history.learners, unit)
        self._last_stage: dict[int, Stage] = {}

    def scores(self, t: int) -> Floats:
        """(n, width) F at the training points after t rounds."""
        unit, rate = self._setup.data.unit, self._setup.plan.rate

        def advance(F: Floats, predictions: Floats, first: int) -> None:
            for tree, h in enumerate(predictions / unit * rate, first):
                F[tree % len(F)] += h

        return self._history.replay(t, 0, advance).T * unit

    @cached_property
    def losses(self) -> Floats:
        """(rounds + 1,) the mean training loss after 0, 1, … rounds, with that round's δ."""
        setup, F = self._setup, self.scores(0).T[None]
        losses = [setup.mean_loss(self._deltas[0], self.y, F, self.training)]
        size = setup.width * max(1, TILE // F.size)
        for trees, h in self.ensemble.trees.tiles(self.data.X.columns, size):
            steps = setup.plan.rate * h.reshape(-1, *F.shape[1:])
            steps[0] += F[-1]
            F = steps.cumsum(axis=0)
            deltas = self._deltas[trees.start // setup.width :][: len(F), None]
            losses.append(setup.mean_loss(deltas, self.y, F, self.training))
        return np.concatenate(losses)

    def stage(self, t: int) -> Stage:
        """Round t, grown again from the scores before it."""
        t = whole_number("t", t, 1, len(self.ensemble))
        stage = self._last_stage.get(t) or grow_stage(self._setup, t, self.scores(t - 1))
        self._last_stage = {t: stage}
        return stage

    def cuts(self, t: int, k: int, feature: int, node: int | None = None) -> Cuts:
        """The cuts of one feature that a node could choose from, and their gains.

        The node belongs to tree k of `stage(t).grown`, and is by default its root.
        """
        return stage_cuts(self._setup, self.stage(t), k, feature, node)
