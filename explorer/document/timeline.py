"""Where the user stands among the steps of a method."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Phase(StrEnum):
    """The steps of a round. Each method has some of them."""

    SAMPLE = auto()
    RESIDUAL = auto()
    DERIVATIVES = auto()
    FIT = auto()
    GROW = auto()
    PRUNE = auto()
    LEAF = auto()
    SHRINK = auto()
    ERROR = auto()
    LOSS = auto()
    VOTE = auto()
    REWEIGHT = auto()
    NORMALISE = auto()
    COMBINE = auto()


@dataclass(frozen=True)
class Cursor:
    """The step asked for. Round 0 is the start; a phase the method lacks means its last."""

    round: int = 0
    phase: Phase = Phase.COMBINE


START = Cursor()


@dataclass(frozen=True)
class Timeline:
    """The steps that exist, numbered from 0 at the start."""

    phases: tuple[Phase, ...]
    rounds: int = 0
    rejected_at: Phase | None = None
    """The phase that rejects a dropped learner, which can be stepped that far."""

    @property
    def end(self) -> Cursor:
        """The finished ensemble, or the rejection when no round was kept."""
        return self.at(self.rounds * len(self.phases) or self.last_index)

    @property
    def last_index(self) -> int:
        further = self.phases.index(self.rejected_at) + 1 if self.rejected_at else 0
        return self.rounds * len(self.phases) + further

    def index(self, cursor: Cursor) -> int:
        into = (
            self.phases.index(cursor.phase) + 1 if cursor.phase in self.phases else len(self.phases)
        )
        return max(0, (cursor.round - 1) * len(self.phases) + into)

    def at(self, index: int) -> Cursor:
        before, into = divmod(min(max(index, 0), self.last_index) - 1, len(self.phases))
        return Cursor(before + 1, self.phases[into])

    def nearest(self, cursor: Cursor) -> Cursor:
        index = self.index(cursor)
        return self.at(index) if index <= self.last_index else self.end

    def moved(self, cursor: Cursor, direction: int, by_phase: bool) -> Cursor:
        """One step forward (+1) or back (−1). By round, that lands on the last phase."""
        index = self.index(self.nearest(cursor))
        stride = 1 if by_phase else len(self.phases)
        return self.at((index // stride + 1 if direction > 0 else (index - 1) // stride) * stride)

    def combined(self, cursor: Cursor) -> int:
        """How many learners have joined the ensemble at this step."""
        return self.index(self.nearest(cursor)) // len(self.phases)

    def reached(self, cursor: Cursor, phase: Phase) -> int:
        """How many rounds have come as far as `phase`, a dropped one included."""
        steps_past = self.index(self.nearest(cursor)) - self.phases.index(phase) - 1
        return steps_past // len(self.phases) + 1
