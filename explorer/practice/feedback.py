"""The words of the page: the question, the help or the answers so far, and last the summary."""

from dataclasses import dataclass
from itertools import groupby

from explorer.lessons.markdown import Block, BlockKind, Blocks, Span, blocks_of
from explorer.methods.picks import condition
from explorer.methods.questions import Marked, Numbers, OneOf, Stumps, written
from explorer.plotspec.formatting import label, short
from explorer.practice.attempt import Attempt, Step, Summary

_MAX_PARAGRAPHS = 2
"""Of what is given below the question. More go to the side, and leave the canvas its room."""


@dataclass(frozen=True)
class Words:
    topic: str
    question: Blocks
    detail: Blocks = ()
    notes: Blocks = ()
    record: Blocks = ()
    """The earlier answers, while there are no notes."""
    needs_table: bool = False


def words_for(attempt: Attempt) -> Words:
    unit = attempt.fit.method.unit
    if attempt.finished:
        summary = attempt.summary()
        score = f"You got {summary.unaided} of {summary.asked} right without help."
        notes = _to_revisit(summary, unit)
        return Words("Summary", blocks_of(score), notes=notes, needs_table=not attempt.has_canvas)
    step = attempt.step
    detail, notes = blocks_of(step.solution.detail), _help_so_far(attempt)
    if len(detail) > _MAX_PARAGRAPHS:
        detail, notes = detail[:1], detail[1:] + notes
    topic = f"{unit.capitalize()} {step.round} · {step.question.topic}"
    record = () if notes else _answers_so_far(attempt)
    needs_table = bool(step.solution.givens or not (step.solution.spot and attempt.has_canvas))
    return Words(topic, blocks_of(step.question.text, False), detail, notes, record, needs_table)


def _help_so_far(attempt: Attempt) -> Blocks:
    question, formula = attempt.step.question, _formula(attempt.step.question.formula)
    if attempt.working_shown:
        return _heading("Working"), *formula, *blocks_of(attempt.step.solution.working)
    if attempt.hint_shown and (question.hint or formula):
        return _heading("Hint"), *blocks_of(question.hint, False), *formula
    return ()


def _answers_so_far(attempt: Attempt) -> Blocks:
    """A paragraph for each round, with the newest first so that it is never out of sight.

    A column is left to the table, and an answer at a spot means nothing once the spot is gone.
    """
    blocks = []
    answered = (step for step in attempt.steps[: attempt.index] if not step.solution.spot)
    for number, steps in groupby(answered, lambda step: step.round):
        if lines := [line for step in steps if (line := _answer_line(attempt, step))]:
            title = Span(f"{attempt.fit.method.unit.capitalize()} {number}", bold=True)
            blocks.append(Block((title, Span("\n" + "\n".join(lines)))))
    return tuple(reversed(blocks))


def _to_revisit(summary: Summary, unit: str) -> Blocks:
    if not summary.revisit:
        return _heading("Nothing to revisit"), *blocks_of("Try another problem, or another method.")
    blocks = [_heading("To revisit")]
    for each in summary.revisit:
        initial = each.topic[0]  # A Greek capital is another symbol.
        topic = Span(
            (initial.upper() if initial.isascii() else initial) + each.topic[1:], bold=True
        )
        rounds = f"{unit}{'s' * (len(each.rounds) > 1)} {', '.join(map(str, each.rounds))}"
        blocks.append(Block((topic, Span("\n".join((f" ({rounds})", *each.causes))))))
        blocks += _formula(each.formula)
    return tuple(blocks)


def _answer_line(attempt: Attempt, step: Step) -> str:
    points, topic = attempt.scene.data.points, step.question.topic.removeprefix("the ")
    match step.solution.answer:
        case Numbers(values, names, rows=()):
            return ", ".join(f"{n} = {written(v)}" for n, v in zip(names, values, strict=True))
        case Marked(rows):
            listed = ", ".join(short(points.name_of(row)) for row in sorted(rows))
            return f"{topic}: {'only point ' * (len(rows) == 1)}{listed or 'none'}"
        case OneOf(options, chosen):
            return f"{topic}: {options[chosen]}"
        case Stumps((pick, *_)):
            left, right = (short(label(points.classes[k])) for k in (pick.left, pick.right))
            if left == right:
                return f"{left} everywhere"
            return f"{left} if {condition(pick, points)}, else {right}"
    return ""


def _heading(text: str) -> Block:
    return Block((Span(text),), BlockKind.HEADING)


def _formula(latex: str) -> Blocks:
    return (Block((Span(latex, math=True),), BlockKind.FORMULA),) if latex else ()
