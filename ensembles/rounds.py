"""Running a boosting kernel in batches, and keeping enough to revisit any round."""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled
from ensembles.arrays import Floats
from ensembles.checks import whole_number
from ensembles.progress import BATCH_EFFORT, Progress
from ensembles.stops import StopReason
from ensembles.trees.grower import Rules, effort, most_nodes
from ensembles.trees.nodes import Nodes, empty_nodes
from ensembles.trees.sorted_data import Training
from ensembles.trees.structure import Dropped, Trees

COMPLETED, PERFECT, NO_BETTER_THAN_CHANCE, WEIGHTS_COLLAPSED = range(len(StopReason))
"""`StopReason`, as kernels say it."""

LARGEST_RATE = 1e6
"""Far beyond any useful learning rate, and low enough that votes stay finite."""

_MAX_CHECKPOINTS, _FEWEST_CHECKPOINTS, _CHECKPOINT_BYTES = 32, 3, 2**26
_INSTANT_REPLAY = 2**16
"""Points × rounds that replay so quickly that a checkpoint between them would be wasted."""

_ROUND = np.dtype(
    [("end", np.int64), ("ties", np.int64)]
    + [(name, np.float64) for name in ("error", "vote", "Z", "training_error", "beta", "D")]
)
Log = NDArray[Any]
"""A record for each round; each method fills the fields that it has.

`end` is the first node after the round's learner. A learner that is given no `vote` is dropped.
"""


class Batch(NamedTuple):
    """Some rounds for a kernel to run: one for each record of the log."""

    done: int
    """The number of rounds before these."""
    votes_cast: float
    """The sum of their votes."""
    nodes: Nodes
    """Room for the learners."""
    log: Log


@dataclass(frozen=True)
class History:
    """A finished run."""

    training: Training
    learners: Trees
    """The dropped one too."""
    log: Log
    kept: int
    stop_reason: StopReason
    checkpoints: dict[int, tuple[Floats, ...]]
    """The state after some of the rounds."""
    recent: dict[int, dict[int, Floats]] = field(default_factory=dict)
    """For each part of the state, its last two replays by round, the newer one last."""

    def of_kept(self, name: str) -> NDArray[Any]:
        return self.log[name][: self.kept].copy()

    def dropped(self) -> Dropped | None:
        if self.kept == len(self.log):
            return None
        last = self.log[-1]
        return Dropped(self.learners[self.kept :], float(last["error"]), int(last["ties"]))

    def says(self, t: int) -> Floats:
        """(n,) the predictions of learner t, from 1, at the training points."""
        t = whole_number("t", t, 1, len(self.learners))
        return np.asarray(self.learners[t - 1 : t].at(self.training.columns)[0])

    def replay(self, t: int, part: int, advance: Callable[[Floats, Log, Floats], object]) -> Floats:
        """One part of the state after t rounds, by advance(says, log, part) from a known one.

        Each round does the same arithmetic wherever the replay starts, so no bit depends on that.
        """
        t = whole_number("t", t, 0, self.kept)
        recent = self.recent.get(part, {})
        known = {done: saved[part] for done, saved in self.checkpoints.items()} | recent
        start = max(done for done in known if done <= t)
        state = known[start]
        if start < t:
            state = state.copy()
            for which, says in self.learners[start:t].tiles(self.training.columns):
                advance(says, self.log[start:t][which], state)
        if t not in self.checkpoints:
            # Replaced whole and never edited, as another thread may be reading it.
            others = [(done, saved) for done, saved in recent.items() if done != t]
            self.recent[part] = dict([*others[-1:], (t, state)])
        return state.copy()


def run_rounds(
    boost: Callable[[Batch], int],
    training: Training,
    rules: Rules,
    rounds: int,
    state: tuple[Floats, ...],
    progress: Progress | None,
    pauses: Collection[int] = (),
) -> History:
    """Call boost(batch), which changes `state` and returns a stop reason, until the run is over.

    A new batch starts after each number of rounds in `pauses`.
    """
    spacing, each = _spacing(rounds, len(training.y), state), effort(training, rules)
    longest = max(1, BATCH_EFFORT // each)
    nodes = empty_nodes(min(longest, spacing, rounds) * most_nodes(training, rules))
    checkpoints, parts, logs = {}, [], []
    votes_cast, stop, reported = 0.0, COMPLETED, 0
    for done, size in _batches(rounds, longest, spacing, pauses):
        if done % spacing == 0:
            checkpoints[done] = tuple(part.copy() for part in state)
        if progress and done - reported >= longest:
            progress(done / rounds)
            reported = done
        log = np.zeros(size, _ROUND)
        log["ties"], log["vote"] = 1, np.nan
        stop = boost(Batch(done, votes_cast, nodes, log))
        logs.append(log[: np.count_nonzero(log["end"])])
        parts.append(_learners(logs[-1], nodes))
        if stop != COMPLETED:
            break
        for vote in log["vote"].tolist():  # One by one, so that no bit depends on the batches.
            votes_cast += vote
    if progress:
        progress(1.0)
    log = np.concatenate(logs, dtype=_ROUND)
    kept = len(log) - math.isnan(log[-1]["vote"])
    return History(training, Trees.joined(parts), log, kept, list(StopReason)[stop], checkpoints)


@compiled
def first_free_node(batch: Batch, t: int) -> int:
    """Where the learner of the batch's record t has its root: just after the one before."""
    return int(batch.log[t - 1]["end"]) if t else 0


def _learners(log: Log, nodes: Nodes) -> Trees:
    roots = np.zeros(len(log), np.int32)
    roots[1:] = log["end"][:-1]
    return Trees.grown(roots, nodes, log[-1]["end"])


def _spacing(rounds: int, n: int, state: tuple[Floats, ...]) -> int:
    affordable = _CHECKPOINT_BYTES // sum(part.nbytes for part in state)
    count = min(max(affordable, _FEWEST_CHECKPOINTS), _MAX_CHECKPOINTS)
    return max(-(-rounds // count), _INSTANT_REPLAY // n)


def _batches(
    rounds: int, longest: int, spacing: int, pauses: Collection[int]
) -> Iterator[tuple[int, int]]:
    done = 0
    while done < rounds:
        ahead = (pause for pause in pauses if pause > done)
        end = min(rounds, done + longest, (done // spacing + 1) * spacing, *ahead)
        yield done, end - done
        done = end
