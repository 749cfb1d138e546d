"""Where the user stands among the steps of a method."""

from dataclasses import dataclass
from functools import cached_property


@dataclass(frozen=True)
class Phase:
    name: str
    question: str
    """What a class can guess before the phase is shown."""


@dataclass(frozen=True)
class Cursor:
    """The step asked for. Round 0 is the start; a phase the method lacks means its last."""

    round: int = 0
    phase: str = "combine"


START = Cursor()
OPENING_STEP = Cursor(25)
"""Far enough into every experiment for its lesson to show, with steps still to take."""


@dataclass(frozen=True)
class Timeline:
    """The steps that exist, numbered from 0 at the start."""

    phases: tuple[Phase, ...]
    rounds: int = 0
    rejected_at: str | None = None
    """The phase that rejects a dropped learner, which can be stepped that far."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(phase.name for phase in self.phases)

    @property
    def end(self) -> Cursor:
        """The finished ensemble, or the rejection when no round was kept."""
        return self.at(self.rounds * len(self.phases) or self.last_index)

    @property
    def last_index(self) -> int:
        further = self.names.index(self.rejected_at) + 1 if self.rejected_at else 0
        return self.rounds * len(self.phases) + further

    def index(self, cursor: Cursor) -> int:
        into = self.names.index(cursor.phase) + 1 if cursor.phase in self.names else len(self.names)
        return max(0, (cursor.round - 1) * len(self.phases) + into)

    def at(self, index: int) -> Cursor:
        before, into = divmod(min(max(index, 0), self.last_index) - 1, len(self.phases))
        return Cursor(before + 1, self.names[into])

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

    def reached(self, cursor: Cursor, phase: str) -> int:
        """How many rounds have come as far as `phase`, a dropped one included."""
        steps_past = self.index(self.nearest(cursor)) - self.names.index(phase) - 1
        return steps_past // len(self.phases) + 1
