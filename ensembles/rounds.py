"""Running boosting in batches of rounds, and keeping enough to revisit any round."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ensembles.arrays import Floats
from ensembles.checks import whole_number
from ensembles.progress import BATCH_EFFORT, Monitor
from ensembles.stops import StopReason
from ensembles.trees.grower import effort, max_nodes
from ensembles.trees.learners import TreeLearner
from ensembles.trees.sorted_data import TrainingSet
from ensembles.trees.structure import Dropped, Trees

COMPLETED, PERFECT, NO_BETTER_THAN_CHANCE, WEIGHTS_COLLAPSED, MODEL_TOO_LARGE = range(5)
DIVERGED, NO_IMPROVEMENT = 5, 6
"""`StopReason`, as kernels return it."""

MAX_LEARNING_RATE = 1e6
"""Far beyond any useful learning rate, and low enough that votes stay finite."""

_MAX_CHECKPOINTS, _MIN_CHECKPOINTS, _CHECKPOINT_BYTES = 32, 3, 2**26
_INSTANT_REPLAY = 2**16
"""Points × rounds that replay so quickly that a checkpoint between them would be wasted."""


class RoundLog(NamedTuple):
    """An entry for each round, counted from 0. A method leaves at 0 what it does not have."""

    error: Floats
    vote: Floats
    Z: Floats
    beta: Floats
    D: Floats


@dataclass(frozen=True)
class BoostingHistory:
    """A finished run."""

    data: TrainingSet
    learners: Trees
    """The dropped one too."""
    log: RoundLog
    kept: int
    stop_reason: StopReason
    checkpoints: dict[int, tuple[Floats, ...]]
    """The state after some of the rounds."""
    width: int = 1
    """Trees to a round."""
    recent: dict[int, dict[int, Floats]] = field(default_factory=dict)
    """For each part of the state, its last two replays by round, the newer one last."""

    def kept_log(self) -> RoundLog:
        return RoundLog(*(column[: self.kept].copy() for column in self.log))

    def dropped(self, ties: int = 1) -> Dropped | None:
        if self.kept == len(self.learners):
            return None
        return Dropped(self.learners[self.kept :], float(self.log.error[-1]), ties)

    def predictions(self, t: int) -> Floats:
        """(n,) of learner t, from 1, at the training points."""
        t = whole_number("t", t, 1, len(self.learners))
        _, predictions = next(self.learners[t - 1 : t].tiles(self.data.X.columns))
        return predictions.ravel()

    def replay(self, t: int, part: int, advance: Callable[[Floats, Floats, int], object]) -> Floats:
        """One part of the state after t rounds, from the nearest round at which it is known.

        advance(state, predictions, start) takes it through the trees from `start` on. Each round
        does the same arithmetic wherever the replay starts, so no bit depends on that.
        """
        t = whole_number("t", t, 0, self.kept)
        recent = self.recent.get(part, {})
        known = {done: saved[part] for done, saved in self.checkpoints.items()} | recent
        start = max(done for done in known if done <= t)
        state = known[start]
        if start < t:
            state = state.copy()
            first, last = start * self.width, t * self.width
            for trees, predictions in self.learners[first:last].tiles(self.data.X.columns):
                advance(state, predictions, first + trees.start)
        if t not in self.checkpoints:
            # Replaced whole and never edited, as another thread may be reading it.
            others = [(done, saved) for done, saved in recent.items() if done != t]
            self.recent[part] = dict([*others[-1:], (t, state)])
        return state.copy()


def run_rounds(
    boost: Callable[[RoundLog, int, int], int],
    data: TrainingSet,
    learner: TreeLearner,
    state: tuple[Floats, ...],
    monitor: Monitor,
    pauses: Collection[int] = (),
    width: int = 1,
) -> BoostingHistory:
    """Call boost(log, start, stop), which changes `state`, for each round of the learner's store.

    A new batch starts after each number of rounds in `pauses`. A round grows `width` trees.
    """
    store, tree_size = learner.store, width * max_nodes(data, learner.params)
    rounds = (len(store.starts) - 1) // width
    longest = max(1, BATCH_EFFORT // (width * effort(data, learner.params)))
    affordable = _CHECKPOINT_BYTES // sum(part.nbytes for part in state)
    n_checkpoints = min(max(affordable, _MIN_CHECKPOINTS), _MAX_CHECKPOINTS)
    spacing = max(-(-rounds // n_checkpoints), _INSTANT_REPLAY // len(data.y))

    table = np.zeros((len(RoundLog._fields), rounds))
    log, checkpoints = RoundLog(*table), {}
    reason, done, reported = COMPLETED, 0, 0
    while reason == COMPLETED and done < rounds:
        if done % spacing == 0:
            checkpoints[done] = tuple(part.copy() for part in state)
        if done - reported >= longest:
            monitor.report(done / rounds)
            reported = done
        size = min(longest, spacing - done % spacing, store.trees_that_fit(done * width, tree_size))
        stop = min(rounds, done + size, *(pause for pause in pauses if pause > done))
        reason = boost(log, done, stop) if size else MODEL_TOO_LARGE
        done = stop

    learners = store.finish()
    log = RoundLog(*table[:, : len(learners) // width].copy())
    is_dropped = reason in (NO_BETTER_THAN_CHANCE, WEIGHTS_COLLAPSED) and not log.vote[-1]
    kept = len(learners) // width - is_dropped
    return BoostingHistory(data, learners, log, kept, list(StopReason)[reason], checkpoints, width)
