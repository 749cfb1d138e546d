"""AdaBoost.R2 as an estimator: it checks the input, runs `boost`, combines and revisits rounds."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.jit import lean_kernel
from ensembles._numba.rng import draw_counts, seed_of
from ensembles._numba.sums import normalise
from ensembles.arrays import Floats, Ints
from ensembles.checks import one_of, positive_number, whole_number
from ensembles.ensemble import Combiner, Ensemble
from ensembles.estimators.base import Regressor
from ensembles.progress import Progress
from ensembles.r2 import LOSSES, Scratch, Settings, beats_chance, boost, loss_of, measure, reweight
from ensembles.rounds import LARGEST_RATE, Log, run_rounds
from ensembles.stops import StopReason
from ensembles.trees.criteria import SQUARED_ERROR
from ensembles.trees.grower import boosting_rules, empty_bench
from ensembles.trees.sorted_data import Training


@dataclass(eq=False)
class AdaBoostRegressor(Regressor):
    """AdaBoost.R2: regression trees, combined by their weighted median. Rounds count from 1."""

    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 3
    loss: str = "linear"
    resample: bool = True
    random_state: int | None = 0

    def fit(self, X: ArrayLike, y: ArrayLike, *, progress: Progress | None = None) -> Self:
        rounds, settings = whole_number("n_estimators", self.n_estimators, 1), self._checked()
        training, learnt = self._prepare(X, y)
        rules, n = boosting_rules(SQUARED_ERROR, self.max_depth, training), len(training.y)
        weights = np.full(n, 1 / n)
        draws, says, losses, terms = np.empty((4, n))
        scratch = Scratch(draws, says, losses, terms, np.empty(n, np.uint32), empty_bench(training))
        run_batch = partial(boost, training, settings, rules, weights, scratch)
        history = run_rounds(run_batch, training, rules, rounds, (weights,), progress)
        trees, votes = history.learners[: history.kept], history.of_kept("vote")
        self._keep(learnt, Ensemble(trees, votes, Combiner.MEDIAN))
        self._history, self._settings = history, settings
        self.estimator_errors_: Floats = history.of_kept("error")
        self.betas_: Floats = history.of_kept("beta")
        self.largest_residuals_: Floats = history.of_kept("D")
        self.stop_reason_: StopReason = history.stop_reason
        self.dropped_ = history.dropped()
        return self

    def sample_weights(self, t: int) -> Floats:
        """(n,) the weights after t rounds. A round that stops the boosting leaves them alone."""
        advance = partial(_reweight_again, self._history.training, self._settings)
        return self._history.replay(t, 0, advance)

    def draws(self, t: int) -> Ints:
        """(n,) how often each point was drawn in round t, which may be the dropped one."""
        if not self._settings.resample:
            raise ValueError("Nothing is drawn with resample=False.")
        done = whole_number("t", t, 1, len(self._history.learners)) - 1
        return draw_counts(self._settings.seed, done, self.sample_weights(done))

    def losses(self, t: int) -> tuple[Floats, Floats]:
        """(n,) each: |yᵢ − hₜ(xᵢ)| and Lᵢ in round t, which may be the dropped one."""
        training = self._history.training
        residuals = np.abs(training.y - self._history.says(t) / training.unit)
        perfect = self._history.log["D"][t - 1] == 0
        relative = np.zeros_like(residuals) if perfect else residuals / residuals.max()
        with np.errstate(over="ignore"):
            return residuals * training.unit, loss_of(relative, LOSSES[self._settings.loss])

    def mean_after(self, X: ArrayLike, t: int) -> Floats:
        """(n,) the weighted mean of the first t learners, to set beside their median."""
        points = self._points(X)
        mean = replace(self.ensemble_, combiner=Combiner.MEAN)
        return mean[: whole_number("t", t, 1, len(mean))].predict(points)

    def staged_mean_errors(
        self, X: ArrayLike, y: ArrayLike, root: bool = False, *, progress: Progress | None = None
    ) -> Floats:
        """(learners,) `staged_errors` of the weighted mean in place of the median."""
        points = self._points(X)
        mean = replace(self.ensemble_, combiner=Combiner.MEAN)
        return mean.staged_errors(points, y, root, progress)

    def _checked(self) -> Settings:
        if not isinstance(self.resample, bool | np.bool_):
            raise ValueError(f"resample must be True or False, not {self.resample!r}.")
        return Settings(
            positive_number("learning_rate", self.learning_rate, LARGEST_RATE),
            LOSSES.index(one_of("loss", self.loss, LOSSES)),
            bool(self.resample),
            seed_of(self.random_state),
        )


@lean_kernel
def _reweight_again(
    training: Training, settings: Settings, says: Floats, log: Log, weights: Floats
) -> None:
    """Take the weights through rounds already fitted. Their says (rounds, n) is overwritten."""
    for t in range(len(log)):
        if log[t]["error"] > 0 and beats_chance(log[t]["error"]):
            losses = says[t]
            measure(says[t], training, settings.loss, losses)
            reweight(weights, losses, log[t]["beta"], settings.learning_rate)
            normalise(weights)
