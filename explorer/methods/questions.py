"""What a method can ask about a round, and the forms that an answer takes.

One `Question` serves three uses: Ask first puts its text to a class, Practise checks a student
against its `Solution`, and a worksheet prints both.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from fractions import Fraction
from typing import Any

from explorer.data.points import Points
from explorer.document.scene import Pick
from explorer.document.timeline import Phase
from explorer.plotspec.formatting import is_short, minus, quiet

MAX_ROUNDS_ASKED = 3
MAX_POINTS = 15
"""More are too many to work through by hand."""

Number = Fraction | float
"""A fraction wherever the exact value is known."""


def written(value: Number | str) -> str:
    """A short fraction as it is, and any other number as a decimal."""
    if isinstance(value, str):
        return value
    is_fraction = isinstance(value, Fraction) and is_short(value)
    return minus(str(value)) if is_fraction else quiet(float(value))


@dataclass(frozen=True)
class Numbers:
    """Values to type: one for each name, or one for each of the points in `rows`."""

    values: tuple[Number, ...]
    names: tuple[str, ...]
    """With `rows`, the one title of their column."""
    rows: tuple[int, ...] = ()

    def of_rows(self, rows: tuple[int, ...]) -> "Numbers":
        return Numbers(tuple(self.values[self.rows.index(row)] for row in rows), self.names, rows)


@dataclass(frozen=True)
class Marked:
    """Points to mark."""

    rows: frozenset[int]


@dataclass(frozen=True)
class Stumps:
    """A stump to place. Any of these is right, and the first is the one that the fit took."""

    best: tuple[Pick, ...]
    """One that says the same everywhere, and makes no cut, has a negative feature."""


@dataclass(frozen=True)
class OneOf:
    """An option to choose, by its index."""

    options: tuple[str, ...]
    chosen: int


Answer = Numbers | Marked | Stumps | OneOf


@dataclass(frozen=True)
class Mistake:
    """The answer that a common slip leads to, and a sentence that names the slip."""

    answer: Answer
    cause: str


class Role(Enum):
    """What a given column holds, where a picture can show that too."""

    WEIGHTS = auto()
    SUM_SO_FAR = auto()


@dataclass(frozen=True)
class Given:
    """A column that the student works from, with a value for each point."""

    title: str
    values: tuple[Number | str, ...]
    role: Role | None = None


@dataclass(frozen=True)
class Solution:
    answer: Answer
    working: str
    """The calculation with this round's numbers in it, as Markdown with $…$ mathematics."""
    mistakes: tuple[Mistake, ...] = ()
    detail: str = ""
    """What the question needs to say of this problem, such as which node is meant. Markdown."""
    givens: tuple[Given, ...] = ()
    spot: tuple[float, ...] = ()
    """The features of the place that it asks about, if there is one."""
    cut: tuple[int, float] | None = None
    """The feature and threshold of a cut that it asks about before the tree is shown."""
    brief: str = ""
    """For each named number, a plain line of calculation with no result, such as "½ ln(7/3)".
    Of a cut that is chosen from a list, what holds on its left."""
    distinct: tuple[int, ...] = ()
    """If the other rows of its `Numbers` only repeat some, those. Practise asks for no more."""

    def given_as(self, role: Role) -> Given | None:
        return next((given for given in self.givens if given.role is role), None)

    def abridged(self) -> "Solution":
        if not self.distinct:
            return self

        def cut(answer: Answer) -> Answer:
            return answer.of_rows(self.distinct) if isinstance(answer, Numbers) else answer

        mistakes = tuple(Mistake(cut(each.answer), each.cause) for each in self.mistakes)
        return replace(self, answer=cut(self.answer), mistakes=mistakes)


@dataclass(frozen=True, eq=False)
class Question:
    phase: Phase
    """The phase whose picture answers it."""
    topic: str
    """Its name in a summary or a table, such as "the vote α"."""
    text: str
    """Plain text that holds for any points and any round."""
    solve: Callable[[Any, int], Solution | None] | None = None
    """From the method's `FitResult` and a round. None is a question with nothing to check."""
    formula: str = ""
    """In LaTeX. A worksheet prints it, and Practise keeps it for the hint."""
    hint: str = ""
    on_paper: str = ""
    """How a worksheet words it, where the text alone would not do."""
    aloud: bool = False
    """Whether a class can work it out from the canvas alone, in any round, if points are few."""


def asked_first(questions: Sequence[Question], phase: Phase, n_points: int) -> str:
    """What Ask first puts to a class: the phase's calculations, or else its first question."""
    own = [question for question in questions if question.phase == phase]
    calculations = [question for question in own if question.aloud and n_points <= MAX_POINTS]
    return " ".join(question.text for question in calculations or own[:1])


@dataclass(frozen=True, eq=False)
class Problem:
    """Points to work on by hand, and the method's settings for them, such as how many rounds."""

    points: Points
    settings: Any
    drawn: tuple[str, ...] = ()
    """The settings that were drawn to suit these points, and mean nothing for others."""


def first_rounds(settings: Any) -> Any:
    """The settings with no more rounds than are asked about."""
    return replace(settings, rounds=min(settings.rounds, MAX_ROUNDS_ASKED))
