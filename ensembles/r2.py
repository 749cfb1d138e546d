"""AdaBoost.R2 (Drucker, 1997), phase by phase.

The formulas come first, from `boost` on. `AdaBoostRegressor`, at the end, checks the input, runs
them and combines the learners by their weighted median.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.chance import resample, seed_of
from ensembles.checks import one_of, packed, positive_number, whole_number
from ensembles.criteria import SQUARED_ERROR
from ensembles.estimator import Regressor
from ensembles.grower import Bench, Rules, boosting_rules, empty_bench, grow
from ensembles.jit import compiled, lean_kernel
from ensembles.median import medians, staged_medians
from ensembles.nodes import Indices, Nodes, evaluate
from ensembles.progress import Progress
from ensembles.rounds import (
    COMPLETED,
    LARGEST_RATE,
    NO_BETTER_THAN_CHANCE,
    PERFECT,
    WEIGHTS_COLLAPSED,
    Log,
    Outcome,
    run_rounds,
    total,
)
from ensembles.stops import StopReason
from ensembles.training import Training
from ensembles.trees import TILE, blocks

LOSSES = ("linear", "square", "exponential")
LINEAR, SQUARE, EXPONENTIAL = range(len(LOSSES))
_STAGED_CELLS = 2**24
"""Predictions that `staged_predict` may hold. It sorts once for each such group of stages."""


class Settings(NamedTuple):
    learning_rate: float
    loss: int
    resample: bool
    seed: int


class State(NamedTuple):
    """What one round hands to the next."""

    weights: Floats
    """(n,) pᵢ: the weights, kept normalised."""
    votes_cast: Floats
    """(1,) the sum of the votes."""


@lean_kernel
def boost(
    training: Training,
    settings: Settings,
    rules: Rules,
    done: int,
    state: State,
    bench: Bench,
    room: Floats,
    nodes: Nodes,
    log: Log,
) -> Outcome:
    """After `done` rounds, run one more for each record of the log."""
    p, votes_cast = state
    says, losses, draws, scratch = room[0], room[1], room[2], room[3]
    free = 0
    for t in range(len(log)):
        record = log[t]

        # Sample: draw n points, each with probability pᵢ.
        if settings.resample:
            resample(settings.seed, done + t, p, draws, scratch, bench.walk.spare)

        # Fit: hₜ is a regression tree on that sample.
        record["root"] = root = free
        sample = draws if settings.resample else p
        free = grow(training, sample, rules, np.uint64(0), bench, nodes, root)
        evaluate(nodes, root, training.columns, says, bench.walk)

        # Loss: Lᵢ from each residual as a share of the largest, D.
        D = measure(says, training, settings.loss, losses)
        record["D"] = D * training.unit
        if D == 0:
            record["vote"] = 1 + votes_cast[0]
            return Outcome(t + 1, t + 1, free, PERFECT)

        # Vote: ν ln(1/β), where β = L̄/(1 − L̄).
        for i in range(len(p)):
            scratch[i] = p[i] * losses[i]
        mean_loss = total(scratch)  # L̄ = Σ pᵢLᵢ
        beta = mean_loss / (1 - mean_loss) if mean_loss < 1 else math.inf
        record["error"], record["beta"] = mean_loss, beta
        if mean_loss < ROUNDING:
            return Outcome(t + 1, t, free, WEIGHTS_COLLAPSED)
        if mean_loss >= 0.5 - ROUNDING:
            if done + t > 0:
                return Outcome(t + 1, t, free, NO_BETTER_THAN_CHANCE)
            record["vote"] = 1.0  # Without the first learner there would be no prediction.
            return Outcome(1, 1, free, NO_BETTER_THAN_CHANCE)
        record["vote"] = vote = settings.learning_rate * math.log(1 / beta)
        votes_cast[0] += vote

        # Reweight: wᵢ ← wᵢ · β^(ν(1 − Lᵢ)).
        reweight(p, losses, vote)
    return Outcome(len(log), len(log), free, COMPLETED)


@compiled
def measure(says: Floats, training: Training, loss: int, losses: Floats) -> float:
    """Fill losses (n,), and return D = max |yᵢ − h(xᵢ)| in `unit`s, or 0 if it is only rounding."""
    D = largest_target = 0.0
    for i in range(len(says)):
        losses[i] = abs(training.y[i] - says[i] / training.unit)
        D = max(D, losses[i])
        largest_target = max(largest_target, abs(training.y[i]))
    if ROUNDING * largest_target >= D:
        return 0.0
    for i in range(len(says)):
        losses[i] = _loss(losses[i] / D, loss)
    return D


@compiled
def _loss(relative_residual: float, loss: int) -> float:
    if loss == LINEAR:
        return relative_residual
    if loss == SQUARE:
        return relative_residual * relative_residual
    return 1 - math.exp(-relative_residual)


@compiled
def reweight(weights: Floats, losses: Floats, vote: float) -> None:
    """wᵢ ← wᵢ · β^(ν(1 − Lᵢ)), which is wᵢ · exp(−vote · (1 − Lᵢ)); then normalise."""
    # Normalising cancels any common factor, so the 1 can give way to the worst loss that still
    # has weight. Then not every weight can underflow.
    worst = 0.0
    for i in range(len(weights)):
        worst = max(worst, losses[i] * (weights[i] > 0))
    for i in range(len(weights)):
        weights[i] *= math.exp(-vote * max(worst - losses[i], 0.0))
    Z = total(weights)
    for i in range(len(weights)):
        weights[i] /= Z


def loss_of(relative_residuals: ArrayLike, loss: str) -> Floats:
    """L for each r/D: itself (`linear`), its square, or 1 − exp(−r/D) (`exponential`)."""
    losses = packed(relative_residuals).flatten()
    _to_losses(losses, LOSSES.index(one_of("loss", loss, LOSSES)))
    return losses.reshape(np.shape(relative_residuals))


@lean_kernel
def _to_losses(values: Floats, loss: int) -> None:
    for i in range(len(values)):
        values[i] = _loss(values[i], loss)


@lean_kernel
def reweight_again(says: Floats, log: Log, training: Training, loss: int, weights: Floats) -> None:
    """Take the weights through rounds already fitted. Their says (rounds, n) is overwritten."""
    for t in range(len(log)):
        if 0 < log[t]["error"] < 0.5 - ROUNDING:
            measure(says[t], training, loss, says[t])
            reweight(weights, says[t], log[t]["vote"])


@lean_kernel
def draw_again(seed: int, done: int, p: Floats, room: Floats, guide: Indices) -> None:
    """Fill room[0] with the draws of the round that follows `done` rounds."""
    resample(seed, done, p, room[0], room[1], guide)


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
        state = State(np.full(n, 1 / n), np.zeros(1))
        bench, room = empty_bench(training), np.empty((4, n))

        def run_batch(done: int, nodes: Nodes, log: Log) -> Outcome:
            return boost(training, settings, rules, done, state, bench, room, nodes, log)

        history = run_rounds(run_batch, training, rules, rounds, (state.weights,), progress)
        self._keep(learnt, history.learners[: history.kept], history.of_kept("vote"))
        self._history, self._settings = history, settings
        self.estimator_errors_: Floats = history.of_kept("error")
        self.betas_: Floats = history.of_kept("beta")
        self.largest_residuals_: Floats = history.of_kept("D")
        self.stop_reason_: StopReason = history.stop_reason
        self.dropped_ = history.dropped()
        return self

    def sample_weights(self, t: int) -> Floats:
        """(n,) the weights after t rounds. A round that stops the boosting leaves them alone."""
        training, loss = self._history.training, self._settings.loss
        return self._history.replay(
            t, 0, lambda says, log, weights: reweight_again(says, log, training, loss, weights)
        )

    def draws(self, t: int) -> Ints:
        """(n,) how often each point was drawn in round t, which may be the dropped one."""
        if not self._settings.resample:
            raise ValueError("Nothing is drawn with resample=False.")
        done = whole_number("t", t, 1, len(self._history.learners)) - 1
        p = self.sample_weights(done)
        room = np.empty((2, len(p)))
        draw_again(self._settings.seed, done, p, room, np.empty(len(p), np.uint32))
        return np.asarray(room[0], dtype=np.intp)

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
        return super()._combine(points, whole_number("t", t, 1, len(self.trees_)))

    def staged_mean_errors(self, X: ArrayLike, y: ArrayLike, root: bool = False) -> Floats:
        """(learners,) `staged_errors` of the weighted mean in place of the median."""
        return self._staged_errors(X, y, root, super()._score_block)

    def staged_predict(self, X: ArrayLike) -> Iterator[Floats]:
        points = self._points(X)
        group = max(16, _STAGED_CELLS // max(1, len(points)))
        for first in range(0, len(self.trees_), group):
            last = min(first + group, len(self.trees_))
            stages = np.empty((last - first, len(points)))
            for rows, says in self._says(points, last):
                stages[:, rows] = staged_medians(says, self.estimator_weights_[:last])[first:]
            yield from stages

    def _score_block(self, columns: Floats, truth: Floats, unit: float, scores: Floats) -> None:
        for rows, says in self._says(columns.T, len(self.trees_)):
            misses = staged_medians(says, self.estimator_weights_) / unit - truth[rows]
            scores[:, 0] += np.einsum("ti,ti->t", misses, misses)

    def _combine(self, points: Floats, t: int) -> Floats:
        votes = self.estimator_weights_[:t]
        return np.concatenate([medians(says, votes) for _, says in self._says(points, t)])

    def _says(self, points: Floats, t: int) -> Iterator[tuple[slice, Floats]]:
        """A median needs all t learners at once, so the points come a few at a time."""
        trees = self.trees_[:t]
        # An odd length keeps one point's predictions from competing for a line of the cache.
        for rows, columns in blocks(points, max(64, TILE // t) | 1):
            yield rows, trees.at(columns)

    def _checked(self) -> Settings:
        if not isinstance(self.resample, bool | np.bool_):
            raise ValueError(f"resample must be True or False, not {self.resample!r}.")
        return Settings(
            positive_number("learning_rate", self.learning_rate, LARGEST_RATE),
            LOSSES.index(one_of("loss", self.loss, LOSSES)),
            bool(self.resample),
            seed_of(self.random_state),
        )
