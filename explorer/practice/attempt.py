"""A student's way through one problem. Immutable: each move returns a new `Attempt`."""

from dataclasses import dataclass, replace
from typing import Self

from explorer.data.dataset import InputError
from explorer.document.scene import Pick, Scene, with_value
from explorer.methods.point_fit import PointFit
from explorer.methods.questions import MAX_ROUNDS_ASKED, Question, Solution, Stumps
from explorer.methods.registry import METHODS
from explorer.practice.marking import Mark, Reply, Verdict, equivalent, mark
from explorer.practice.problems import fresh_problem, own_problem, why_not

_TRIES_BEFORE_HINT, _TRIES_BEFORE_WORKING = 2, 3


@dataclass(frozen=True, eq=False)
class Step:
    """A question, as one round asks it."""

    round: int
    question: Question
    solution: Solution


@dataclass(frozen=True)
class Outcome:
    """How one step has gone."""

    wrong: tuple[Reply, ...] = ()
    """The different wrong replies."""
    causes: tuple[str, ...] = ()
    hint_shown: bool = False
    working_shown: bool = False
    right: bool = False

    @property
    def unaided(self) -> bool:
        return self.right and not (self.wrong or self.hint_shown)


@dataclass(frozen=True)
class Revisit:
    """A topic that needed another try or some help, and the slips that were seen in it."""

    topic: str
    rounds: tuple[int, ...]
    causes: tuple[str, ...]
    formula: str


@dataclass(frozen=True)
class Summary:
    asked: int
    unaided: int
    """How many were right at the first try, with no hint."""
    revisit: tuple[Revisit, ...]
    """The topic that went wrong in most rounds is first."""


@dataclass(frozen=True, eq=False)
class Attempt:
    scene: Scene
    fit: PointFit
    steps: tuple[Step, ...]
    """Every question in full, as a worksheet has it."""
    outcomes: tuple[Outcome, ...] = ()
    """Of the steps before the current one."""
    outcome: Outcome = Outcome()
    verdict: Verdict | None = None
    """On the last reply to the current step."""

    @classmethod
    def fresh(cls, scene: Scene, method_id: str, seed: int) -> Self:
        return cls._fitted(fresh_problem(scene, method_id, seed))

    @classmethod
    def of_scene(cls, scene: Scene) -> Self:
        """On the user's own points. Raises `InputError` if they cannot be done by hand."""
        if reason := why_not(scene):
            raise InputError(reason)
        attempt = cls._fitted(own_problem(scene))
        if not attempt.steps:
            why = f" ({attempt.fit.stop})" if attempt.fit.stop else ""
            raise InputError(
                f"{attempt.fit.title} stops at once on these points{why}, so there is nothing to "
                "ask. Move or change a point."
            )
        return attempt

    @classmethod
    def _fitted(cls, scene: Scene) -> Self:
        method = METHODS[scene.method]
        fit, questions = method.request(scene).fit(), method.questions_in(scene)
        assert isinstance(fit, PointFit)
        steps = (
            Step(number, question, solution)
            for number in range(1, min(fit.timeline.rounds, MAX_ROUNDS_ASKED) + 1)
            for question in questions
            if question.solve and (solution := question.solve(fit, number))
        )
        return cls(scene, fit, tuple(steps))

    @property
    def rounds(self) -> int:
        return self.steps[-1].round

    @property
    def has_canvas(self) -> bool:
        """Whether a plane shows the whole problem. Otherwise it is worked from the table alone."""
        columns = self.scene.data.points.columns
        return len(columns) <= 2 and not any(column.categories for column in columns)

    @property
    def index(self) -> int:
        return len(self.outcomes)

    @property
    def finished(self) -> bool:
        return self.index == len(self.steps)

    @property
    def step(self) -> Step:
        """The current one, without the values that would only repeat others."""
        step = self.steps[self.index]
        return replace(step, solution=step.solution.abridged())

    @property
    def is_abridged(self) -> bool:
        """Whether the current step leaves any values out."""
        return self.step.solution.answer != self.steps[self.index].solution.answer

    @property
    def hint_shown(self) -> bool:
        return self.outcome.hint_shown

    @property
    def working_shown(self) -> bool:
        return self.outcome.working_shown

    @property
    def settled(self) -> bool:
        """Whether the answer is known, so that it is time for the next step."""
        return self.outcome.right or self.outcome.working_shown

    def answer(self, reply: Reply) -> Self:
        """A wrong reply gets its cause, the second a hint too, and the third the working."""
        if self.settled:
            return self
        reply = tuple(reply) if isinstance(reply, list) else reply
        verdict, outcome = mark(reply, self.step.solution, self.scene.data.points), self.outcome
        if verdict.mark is Mark.RIGHT:
            attempt = self._following(reply) if isinstance(reply, Pick) else self
            return replace(attempt, verdict=verdict, outcome=replace(outcome, right=True))
        if verdict.mark is Mark.WRONG and reply not in outcome.wrong:
            wrong = (*outcome.wrong, reply)
            outcome = Outcome(
                wrong,
                (*outcome.causes, verdict.cause) if verdict.cause else outcome.causes,
                hint_shown=outcome.hint_shown or len(wrong) >= _TRIES_BEFORE_HINT,
                working_shown=len(wrong) >= _TRIES_BEFORE_WORKING,
            )
        return replace(self, verdict=verdict, outcome=outcome)

    def helped(self) -> Self:
        """With the hint or, if that has been shown or there is none, with the working."""
        question, outcome = self.step.question, self.outcome
        if outcome.right:  # A look at the working afterwards costs nothing.
            return replace(self, outcome=replace(outcome, working_shown=True))
        at_last = outcome.hint_shown or not (question.hint or question.formula)
        return replace(self, outcome=replace(outcome, hint_shown=True, working_shown=at_last))

    def next(self) -> Self:
        """At the next step. One that is left unanswered is one to revisit."""
        if self.finished:
            return self
        outcomes = (*self.outcomes, self.outcome)
        return replace(self, outcomes=outcomes, outcome=Outcome(), verdict=None)

    def summary(self) -> Summary:
        by_topic: dict[str, list[tuple[Step, Outcome]]] = {}
        for step, outcome in zip(self.steps, self.outcomes, strict=False):
            if not outcome.unaided:
                by_topic.setdefault(step.question.topic, []).append((step, outcome))
        revisit = (
            Revisit(
                topic,
                tuple(dict.fromkeys(step.round for step, _ in missed)),
                tuple(dict.fromkeys(cause for _, outcome in missed for cause in outcome.causes)),
                missed[0][0].question.formula,
            )
            for topic, missed in sorted(by_topic.items(), key=lambda item: -len(item[1]))
        )
        return Summary(self.index, sum(each.unaided for each in self.outcomes), tuple(revisit))

    def _following(self, pick: Pick) -> Self:
        """Refitted, if the student chose another of the tied stumps than the fit did."""
        stumps, key = self.step.solution.answer, self.fit.method.settings_key
        assert isinstance(stumps, Stumps)
        chosen = equivalent(pick, stumps, self.scene.data.points)
        if chosen == stumps.best[0]:
            return self
        picks = (*self.scene.settings[key].picks, chosen)
        refitted = self._fitted(with_value(self.scene, f"{key}.picks", picks))
        return replace(refitted, outcomes=self.outcomes)
