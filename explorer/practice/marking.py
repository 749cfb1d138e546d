"""A student's reply against a solution: right, or else what probably went wrong."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, IntEnum, auto

from explorer.data.dataset import InputError
from explorer.data.points import Points
from explorer.document.scene import Pick
from explorer.methods.picks import is_same
from explorer.methods.questions import (
    Answer,
    Marked,
    Number,
    Numbers,
    OneOf,
    Solution,
    Stumps,
)
from explorer.plotspec.formatting import counted, exponent, quiet
from explorer.practice.expressions import Typed, read

Reply = Sequence[str] | frozenset[int] | Pick | int
"""To each form of answer in turn: a text for each value, rows, a stump, an option's index."""

_NOISE = 1e-9
"""The relative difference that is put down to floating point."""


class Mark(Enum):
    RIGHT = auto()
    WRONG = auto()
    ROUGH = auto()
    """Near the answer, but with too few digits to tell."""
    UNREADABLE = auto()


@dataclass(frozen=True)
class Verdict:
    mark: Mark
    message: str
    """Plain text."""
    cells: frozenset[int] = frozenset()
    """The indices of the typed values that are at fault."""
    cause: str = ""
    """The slip that the message names, if one fits."""


class _Match(IntEnum):
    """How well a typed number agrees with a value, from worst to best."""

    NONE = auto()
    DRIFTED = auto()
    """As after rounding too early."""
    COARSE = auto()
    """Rounded correctly, but to too few digits."""
    CARRIED = auto()
    """As near as work with sensibly rounded numbers comes."""
    ROUNDED = auto()
    EXACT = auto()


_RIGHT = Verdict(Mark.RIGHT, "Right.")


def mark(reply: Reply, solution: Solution, points: Points) -> Verdict:
    answer = solution.answer
    if isinstance(answer, Numbers):
        assert isinstance(reply, Sequence)
        return _mark_numbers(reply, answer, solution)
    if _is_given(reply, answer, points):
        if isinstance(answer, Stumps) and len(answer.best) > 1:
            tie = f"Right. {len(answer.best)} stumps tie, and the rounds go on from yours."
            return Verdict(Mark.RIGHT, tie)
        return _RIGHT
    for mistake in solution.mistakes:
        if _is_given(reply, mistake.answer, points):
            return Verdict(Mark.WRONG, mistake.cause, cause=mistake.cause)
    if isinstance(answer, Marked) and isinstance(reply, frozenset):
        return Verdict(Mark.WRONG, _marks_amiss(reply, answer.rows))
    return Verdict(
        Mark.WRONG, "Another stump does better." if isinstance(answer, Stumps) else "Not quite."
    )


def equivalent(pick: Pick, stumps: Stumps, points: Points) -> Pick | None:
    """The first of the stumps that cuts the same gap as this one, and says the same."""
    return next((stump for stump in stumps.best if is_same(pick, stump, points.features)), None)


def _is_given(reply: Reply, answer: Answer, points: Points) -> bool:
    match answer, reply:
        case Stumps(), Pick():
            return equivalent(reply, answer, points) is not None
        case Marked(rows), _:
            return reply == rows
        case OneOf(_, chosen), _:
            return reply == chosen
    return False


def _marks_amiss(marked: frozenset[int], wanted: frozenset[int]) -> str:
    faults = []
    if missed := len(wanted - marked):
        faults.append(f"missed {counted(missed, 'point')}")
    if extra := len(marked - wanted):
        faults.append(f"marked {counted(extra, 'point')} that should not be marked")
    return f"You have {', and '.join(faults)}."


def _mark_numbers(texts: Sequence[str], answer: Numbers, solution: Solution) -> Verdict:
    typed, refusals = [], {}
    for cell, text in enumerate(texts):
        try:
            typed.append(read(text))
        except InputError as refusal:
            refusals[cell] = str(refusal)
    if refusals:
        return Verdict(Mark.UNREADABLE, refusals[min(refusals)], frozenset(refusals))

    right = _matches(typed, answer)
    slips = [
        (_matches(typed, mistake.answer), mistake.cause)
        for mistake in solution.mistakes
        if isinstance(mistake.answer, Numbers)
    ]

    def passes(cell: int) -> bool:
        """A number that is only near the answer fails if it is just what a slip gives."""
        if right[cell] is _Match.CARRIED:
            return all(matches[cell] <= _Match.CARRIED for matches, _ in slips)
        return right[cell] > _Match.CARRIED

    if not (faulty := frozenset(cell for cell in range(len(typed)) if not passes(cell))):
        return _RIGHT
    fitting = [slip for slip in slips if all(slip[0][cell] > right[cell] for cell in faulty)]
    if fitting:
        _, cause = max(fitting, key=lambda slip: sum(slip[0]))
        return Verdict(Mark.WRONG, cause, faulty, cause)
    worst = min(right[cell] for cell in faulty)
    if worst is _Match.COARSE:
        return Verdict(Mark.ROUGH, "Right so far, but give more digits.", faulty)
    if worst is _Match.DRIFTED:
        return Verdict(Mark.ROUGH, "Close. Keep more digits along the way.", faulty)
    return Verdict(Mark.WRONG, _numbers_amiss(typed, len(faulty)), faulty)


def _numbers_amiss(typed: list[Typed], faulty: int) -> str:
    if len(typed) > 1:
        return f"{faulty} of the {len(typed)} values {'is' if faulty == 1 else 'are'} not right."
    if typed[0].last_place is None:  # It may not have been read as it was meant.
        return f"Not quite. What you typed comes to {quiet(float(typed[0].value))}."
    return "Not quite."


def _matches(typed: list[Typed], numbers: Numbers) -> list[_Match]:
    largest = max(abs(float(value)) for value in numbers.values)
    pairs = zip(typed, numbers.values, strict=True)
    return [_match(each, value, largest) for each, value in pairs]


def _match(typed: Typed, value: Number, largest: float) -> _Match:
    """`largest` is the size of the largest of the values that are asked for together.

    Enough digits are three significant ones, or two decimals if those show two digits of the
    largest. Rounding along the way may cost 1%, but no more than 0.01 until that is 0.1%.
    A small difference of larger numbers carries their error, so it may be off by ½% of the largest.
    """
    size, off = abs(float(value)), abs(float(typed.value - value))
    if math.isclose(typed.value, value, rel_tol=_NOISE, abs_tol=_NOISE / 1000):
        return _Match.EXACT
    place = typed.last_place
    is_rounding = place is not None and off <= place / 2 * (1 + _NOISE)
    enough = max(exponent(size) - 2 if size else -2, min(-2, exponent(largest) - 1))
    if place is not None and is_rounding and round(math.log10(place)) <= enough:
        return _Match.ROUNDED
    carried = (
        max(min(max(size, largest / 2) / 100, 0.01), size / 1000) if typed.has_decimals else 0.0
    )
    if off <= carried:
        return _Match.CARRIED
    if is_rounding and off <= size / 4:
        return _Match.COARSE
    return _Match.DRIFTED if off <= 3 * carried else _Match.NONE
