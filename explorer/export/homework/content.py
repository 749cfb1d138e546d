"""What a sheet says: the questions of a problem, and their answers in two tables. No Qt."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from explorer.data.phrases import sub
from explorer.document.scene import Pick
from explorer.methods.picks import condition
from explorer.methods.point_fit import PointFit
from explorer.methods.questions import Marked, Numbers, OneOf, Question, Solution, Stumps, written
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import counted, in_full, minus, short
from explorer.practice.attempt import Attempt, Step
from explorer.practice.table import as_text, feature_columns

_CUTS = {
    False: "A cut lies midway between two neighbouring values of one feature.",
    True: "A cut of categories parts them into two groups.",
}


@dataclass(frozen=True)
class Cell:
    given: str = ""
    """Printed on the problem too."""
    answer: str = ""
    worked: str = ""
    """The answer with its calculation, to print where there is room."""
    marked: bool = False
    """Whether the answers point it out as a mistake."""


@dataclass(frozen=True)
class Row:
    name: str
    cells: tuple[Cell, ...]
    """One with nothing in it is not asked."""

    @property
    def lines(self) -> int:
        return 1 + max(cell.answer.count("\n") for cell in self.cells)


def is_vote(problem: Attempt) -> bool:
    """Whether each round's stump names classes, so that it is a classifier of its own."""
    return any(isinstance(step.solution.answer, Stumps) for step in problem.steps)


def key(problem: Attempt) -> str:
    """How to read the answers."""
    if not is_vote(problem):
        return ""
    if not problem.has_canvas:
        return "Shaded cells are mistakes."
    return "Shaded cells and rings are mistakes. Marker area is the weight before the round."


def rules(problem: Attempt, may_tie: bool) -> str:
    """The settings, and what it takes for each question to have one answer."""
    fit = problem.fit
    length = counted(problem.rounds, fit.method.unit)
    settings = fit.method.controls(problem.scene)[0].removeprefix(f"{length} · ")
    text = f"Do {length}, in fractions or to four decimals. Settings: {settings}. "
    kinds = {bool(column.categories) for column in fit.points.columns}
    text += " ".join(_CUTS[has_categories] for has_categories in sorted(kinds))
    if fit.classifies and not problem.has_canvas and fit.encoding.names[0] != "−1":
        negative, positive = map(short, fit.encoding.names)
        text += f" The class +1 is {positive}, and −1 is {negative}."
    if is_vote(problem):
        text += " A stump says a class on each side."
    elif fit.points.weights is not None:
        text += " In every sum, mean and count, a point counts by its weight."
    if may_tie:
        first = "prefer the feature that is listed first, then " * (len(fit.points.columns) > 1)
        text += f" In a tie, {first}take the lowest cut."
        text += " If one class everywhere beats every cut, take that." * is_vote(problem)
    return text


def tasks(problem: Attempt) -> list[tuple[str, str]]:
    """Each question once, with its formula in LaTeX unless an earlier one has that too."""
    made: list[tuple[str, str]] = []
    for question in _by_question(problem):
        is_new = all(question.formula != formula for _, formula in made)
        made.append((question.on_paper or question.text, question.formula * is_new))
    return made


def rounds_table(problem: Attempt) -> list[Row]:
    """A column for each round, and a row for each question that is not about every point."""
    fit, numbers = problem.fit, range(1, problem.rounds + 1)
    rows = [_given(fit.method.unit, map(str, numbers))]
    for question, steps in _by_question(problem).items():
        cells = {s.round: _cell(fit, s.solution) for s in steps if not _is_by_point(s.solution)}
        if cells:
            name = question.topic.removeprefix("the ")
            rows.append(Row(name, tuple(cells.get(number, Cell()) for number in numbers)))
    return rows


def points_table(problem: Attempt) -> list[Row]:
    """A column for each point: what is given, and then the values of each round in turn."""
    fit = problem.fit
    points = fit.points
    rows = [_given(each.title, each.values) for each in feature_columns(points)]
    if fit.classifies:
        rows.append(_given("class y", map(_signed, fit.target(points))))
    else:
        rows.append(_given(points.target_name, map(in_full, points.target)))
    # What later questions are given would tell the answers to earlier ones.
    for given in as_text(problem.steps[0].solution.givens, points):
        if (row := _given(given.title, given.values)).cells != rows[-1].cells:
            rows.append(row)
    for step in problem.steps:
        rows += _rows_by_point(fit, step)
    if is_vote(problem):
        votes = fit.ensemble.scores(points.features)
        scores = (minus(f"{score:+.2f}") for score in votes[:, 1] - votes[:, 0])
        rows.append(Row("Σ α h", tuple(Cell(answer=score) for score in scores)))
        rows.append(_classes(fit, "H says", fit.ensemble.predict(points.features).tolist()))
    return rows


def _by_question(problem: Attempt) -> dict[Question, list[Step]]:
    """In the order in which they are first asked."""
    steps: dict[Question, list[Step]] = {}
    for step in problem.steps:
        steps.setdefault(step.question, []).append(step)
    return steps


def _is_by_point(solution: Solution) -> bool:
    return isinstance(solution.answer, Numbers) and bool(solution.answer.rows)


def _rows_by_point(fit: PointFit, step: Step) -> Iterator[Row]:
    match step.solution.answer:
        case Stumps():
            codes = fit.learner(step.round).predict(fit.points.features)[0]
            yield _classes(fit, f"{sub('h', step.round)} says", codes.tolist())
        case Numbers(values, (name,), rows) if rows:
            texts = dict(zip(rows, map(written, values), strict=True))
            cells = (Cell(answer=texts.get(row, "")) for row in range(len(fit.points)))
            number = sub("", step.round)
            suffix = number if len(name) == 1 else f" {step.round}"
            yield Row(name if name.endswith(number) else name + suffix, tuple(cells))


def _cell(fit: PointFit, solution: Solution) -> Cell:
    place = ", ".join(digits_of(fit.points, k).datum(x) for k, x in enumerate(solution.spot))
    spot = f"at ({place}):" if place else ""
    match solution.answer:
        case Stumps(best):
            return Cell(answer=_stump_text(fit, best[0]))
        case Marked(rows):
            return Cell(answer=", ".join(map(fit.points.name_of, sorted(rows))) or "none")
        case OneOf(options, chosen):
            is_class = fit.classifies and spot and chosen < len(fit.encoding)
            return Cell(spot, _signed(chosen) if is_class else solution.brief or options[chosen])
        case Numbers(values, names):
            labels = [f"{name}: " for name in names] if len(names) > 1 else [""]
            briefs = solution.brief.split("\n") if solution.brief else [""] * len(values)
            lines = list(zip(labels, briefs, map(written, values), strict=True))
            answers = (label + value for label, _, value in lines)
            worked = (
                label + (value if brief in ("", value) else f"{brief} =\u00a0{value}")
                for label, brief, value in lines
            )
            return Cell(spot, "\n".join(answers), "\n".join(worked))


def _stump_text(fit: PointFit, stump: Pick) -> str:
    left, right = fit.encoding.code_of(stump.left), fit.encoding.code_of(stump.right)
    if stump.feature < 0:
        return f"{_signed(left)} everywhere"
    if left == right:
        return f"{_signed(left)} whether or not {condition(stump, fit.points)}"
    return f"+1 where {condition(stump, fit.points, left=bool(left))}"


def _given(name: str, texts: Iterable[object]) -> Row:
    return Row(name, tuple(Cell(str(text)) for text in texts))


def _classes(fit: PointFit, name: str, codes: list[float]) -> Row:
    wrong = np.not_equal(codes, fit.target(fit.points)).tolist()
    pairs = zip(codes, wrong, strict=True)
    return Row(name, tuple(Cell(answer=_signed(code), marked=missed) for code, missed in pairs))


def _signed(code: float) -> str:
    return "+1" if code else "−1"
