"""AdaBoost.R2 as an estimator: it checks the input, runs `boost`, combines and revisits rounds."""

from dataclasses import field, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ensembles import r2
from ensembles._numba.rng import NO_SAMPLING, RandomSource, draw_counts, new_sampler, seed_of
from ensembles.arrays import Floats, Ints
from ensembles.checks import one_of, positive_number, whole_number
from ensembles.ensemble import Combiner, Ensemble
from ensembles.estimators.base import flag
from ensembles.estimators.base_tree import settings_of_trees
from ensembles.estimators.decision_tree import DecisionTree, member_of
from ensembles.estimators.members import Members
from ensembles.estimators.regressor import Regressor
from ensembles.estimators.sklearn_protocol import estimator_class
from ensembles.estimators.tree_limits import checked_params
from ensembles.progress import Monitor, Progress
from ensembles.rounds import MAX_LEARNING_RATE, run_rounds
from ensembles.trees.cuts import Cuts, node_cuts
from ensembles.trees.learners import model_learner
from ensembles.trees.sorted_data import TrainingSet


@estimator_class
class AdaBoostRegressor(Members, Regressor):
    """AdaBoost.R2: regression trees, combined by their weighted median. Rounds count from 1.

    Parameters
    ----------
    n_estimators : int
        The most rounds to run.
    learning_rate : float
        ν, which scales each vote and each reweighting.
    max_depth : int or None
        Of each tree. None sets no limit.
    loss : "linear", "square" or "exponential"
        L = r/D, (r/D)² or 1 − exp(−r/D), for a residual r of at most D.
    resample : bool
        Whether each tree is fitted to n weighted draws, or to all the points with their weights.
    random_state : int, RandomState or None
        Decides the draws. None takes a fresh seed at each fit.
    estimator : DecisionTreeRegressor or None
        Ours or scikit-learn's, whose settings take the place of `max_depth`. It may also be given
        as the first argument.

    Attributes
    ----------
    ensemble_ : Ensemble
        The T `trees_` that were kept, and their votes ν ln(1/β) as `estimator_weights_`.
    estimators_ : list
        Each tree as an estimator.
    feature_importances_ : array of shape (d,)
        Each feature's share of the impurity removed, with each tree counting as its vote.
    estimator_errors_, betas_, largest_residuals_ : arrays of shape (T,)
        L̄, β and D.
    stop_reason_ : StopReason
    dropped_ : Dropped or None
        The learner that ended the boosting without joining the ensemble.
    """

    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 3
    loss: str = "linear"
    resample: bool = True
    random_state: RandomSource = 0
    estimator: Any = field(default=None, kw_only=True)

    def _fit(self, data: TrainingSet, monitor: Monitor) -> Ensemble:
        rounds = whole_number("n_estimators", self.n_estimators, 1)
        self._rate = positive_number("learning_rate", self.learning_rate, MAX_LEARNING_RATE)
        self._loss = r2.LOSSES.index(one_of("loss", self.loss, r2.LOSSES))
        resamples, seed = flag("resample", self.resample), seed_of(self.random_state)
        self._seed = seed if resamples else NO_SAMPLING
        self._tree_settings = settings = settings_of_trees(self, unsupported=("max_features",))
        settings["criterion"] = settings["criterion"] or "squared_error"
        self._params = params = checked_params(data, settings, "draws" if resamples else "rows")
        learner = model_learner(data, params, rounds, monitor)
        sampler, w = new_sampler(self._seed, data.weights), data.weights / data.weights.sum()
        points = data.X, data.y, r2.negligible_residuals(data.y, data.weights)

        boost = partial(r2.boost, *points, w, self._loss, self._rate, sampler, learner)
        self._history = history = run_rounds(boost, data, learner, (w,), monitor)

        log = history.kept_log()
        self.estimator_errors_, self.betas_ = log.error, log.beta
        with np.errstate(over="ignore"):
            self.largest_residuals_: Floats = log.D * data.unit
        self.stop_reason_, self.dropped_ = history.stop_reason, history.dropped()
        return Ensemble(history.learners[: history.kept], log.vote, Combiner.MEDIAN)

    @cached_property
    def estimators_(self) -> list[DecisionTree]:
        """Each tree that was kept, as a fitted estimator."""
        self._require_fit()
        return [member_of(self, i, self._tree_settings) for i in range(len(self.trees_))]

    def sample_weights(self, t: int) -> Floats:
        """(n,) the weights after t rounds. A round that stops the boosting leaves them alone."""
        data, log = self._history.data, self._history.log

        def advance(w: Floats, predictions: Floats, start: int) -> None:
            predictions /= data.unit
            r2.reweight_again(data.y, self._loss, self._rate, log, w, predictions, start)

        return self._history.replay(t, 0, advance)

    def draws(self, t: int) -> Ints:
        """(n,) how often each point was drawn in round t, which may be the dropped one."""
        if self._seed == NO_SAMPLING:
            raise ValueError("Nothing is drawn with resample=False.")
        done = whole_number("t", t, 1, len(self._history.learners)) - 1
        sampler = new_sampler(self._seed, self._history.data.weights)
        return draw_counts(sampler, done, self.sample_weights(done))

    def losses(self, t: int) -> tuple[Floats, Floats]:
        """(n,) each: |yᵢ − hₜ(xᵢ)| and Lᵢ in round t, which may be the dropped one."""
        data = self._history.data
        residuals = np.abs(data.y - self._history.predictions(t) / data.unit)
        D = self._history.log.D[t - 1]
        relative = np.minimum(residuals, D) / D if D else np.zeros_like(residuals)
        with np.errstate(over="ignore"):
            return residuals * data.unit, r2.loss_of(relative, r2.LOSSES[self._loss])

    def cuts(self, t: int, feature: int, node: int | None = None) -> Cuts:
        """One feature's cuts at a node of round t's tree, by default the root, and their gains."""
        history = self._history
        tree = history.learners[whole_number("t", t, 1, len(history.learners)) - 1 : t]
        w = self.sample_weights(t - 1) if self._seed == NO_SAMPLING else self.draws(t)
        return node_cuts(history.data, self._params, tree, w.astype(np.float64), feature, node)

    def mean_after(self, X: ArrayLike, t: int) -> Floats:
        """(n,) the weighted mean of the first t learners, to set beside their median."""
        points = self._points(X)
        mean = replace(self.ensemble_, combiner=Combiner.MEAN)
        return mean[: whole_number("t", t, 1, len(mean))].predict(points)

    def staged_mean_errors(
        self,
        X: ArrayLike,
        y: ArrayLike,
        root: bool = False,
        *,
        sample_weight: ArrayLike | None = None,
        progress: Progress | None = None,
    ) -> Floats:
        """(learners,) `staged_errors` of the weighted mean in place of the median."""
        points = self._points(X)
        mean = replace(self.ensemble_, combiner=Combiner.MEAN)
        return mean.staged_errors(points, y, root, progress, sample_weight=sample_weight)
