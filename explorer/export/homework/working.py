"""What a sheet says: the task, and the two tables with their answers. No Qt."""

from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from explorer.export.homework.problems import ROUNDS, Exercise, coordinate_text
from explorer.methods.adaboost.rounds import Round
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import fixed, minus, sub


@dataclass(frozen=True)
class WorkingRow:
    name: str
    cells: tuple[str, ...]
    given: bool = False
    """Whether the cells are printed on the problem too."""
    marked: tuple[bool, ...] = ()
    """The cells to point out among the answers."""


def task(problem: Exercise) -> list[tuple[str, str]]:
    """Each instruction, with its formula in LaTeX."""
    steps = problem.steps
    find = (
        "Find the stump h with the least weighted error ε. A stump cuts one axis midway between "
        "two neighbouring values, and says +1 on one side and −1 on the other."
    )
    if any(step.ties > 1 for step in steps):
        axis = "prefer the horizontal axis, then " if problem.points.features.shape[1] == 2 else ""
        find += f" In a tie, {axis}take the lowest cut."
    if any(step.stump and step.stump.feature < 0 for step in steps):
        find += " If one class everywhere beats every cut, take that."
    return [
        (find, r"\varepsilon_t=\sum_{h_t(x_i)\neq y_i}w_i"),
        (
            "Work out its vote α, to four decimals.",
            r"\alpha_t=\frac{1}{2}\ln\frac{1-\varepsilon_t}{\varepsilon_t}",
        ),
        (
            "Reweight and normalise, in fractions: divide each wrong point's weight by 2ε "
            "and each right one's by 2(1\u00a0−\u00a0ε).",
            r"w_i\leftarrow\frac{w_i\,e^{-\alpha_t y_i h_t(x_i)}}{Z_t}",
        ),
        (
            f"After {ROUNDS} rounds, classify each point and shade where H says +1.",
            r"H(x)=\mathrm{sign}\,\sum_t\alpha_t h_t(x)",
        ),
    ]


def rounds_table(problem: Exercise) -> list[WorkingRow]:
    titles = ("says +1 where", "wrong points", "error ε", "vote α", "wrong ÷", "right ÷")
    rows = (
        WorkingRow(sub("h", step.number), _round_cells(problem, step)) for step in problem.steps
    )
    return [WorkingRow("stump", titles, given=True), *rows]


def points_table(problem: Exercise) -> list[WorkingRow]:
    points, signs = problem.points, problem.signs
    columns = zip(points.feature_names, points.features.T, strict=True)
    rows = [
        WorkingRow("point", tuple(str(i + 1) for i in range(len(points))), given=True),
        *(
            WorkingRow(name, tuple(minus(coordinate_text(v)) for v in x), True)
            for name, x in columns
        ),
        WorkingRow("class y", tuple(map(_signed, signs)), given=True),
        WorkingRow("weight at start", tuple(map(str, problem.weights(0))), given=True),
    ]
    for step in problem.steps:
        predictions = tuple(map(_signed, np.where(step.wrong, -signs, signs)))
        weights = tuple(map(str, problem.weights(step.number)))
        rows.append(
            WorkingRow(f"{sub('h', step.number)} says", predictions, marked=tuple(step.wrong))
        )
        rows.append(WorkingRow(f"weight after {step.number}", weights))
    verdicts = np.where(problem.scores > 0, 1, -1)
    return [
        *rows,
        WorkingRow("Σ α h", tuple(minus(f"{score:+.2f}") for score in problem.scores)),
        WorkingRow("H says", tuple(map(_signed, verdicts)), marked=tuple(verdicts != signs)),
    ]


def _round_cells(problem: Exercise, step: Round) -> tuple[str, ...]:
    assert step.vote is not None
    weights, wrong = problem.weights(step.number - 1), np.flatnonzero(step.wrong).tolist()
    error = sum((weights[i] for i in wrong), Fraction())
    return (
        _where_positive(problem, step),
        ", ".join(str(i + 1) for i in wrong),
        _sum_of([weights[i] for i in wrong]),
        f"½ ln({(1 - error) / error}) = {fixed(step.vote)}",
        str(2 * error),
        str(2 * (1 - error)),
    )


def _where_positive(problem: Exercise, step: Round) -> str:
    stump = step.stump
    assert stump is not None
    if stump.feature < 0:
        return "everywhere" if stump.left else "nowhere"
    name = problem.points.feature_names[stump.feature]
    cut = digits_of(problem.points, stump.feature).threshold(stump.threshold)
    return f"{name} {'≤' if stump.left else '>'} {cut}"


def _sum_of(terms: list[Fraction]) -> str:
    """Such as "2 × 1/14 + 1/6 = 13/42"."""
    if len(terms) == 1:
        return str(terms[0])
    counts = {term: terms.count(term) for term in terms}
    parts = (f"{times} × {term}" if times > 1 else str(term) for term, times in counts.items())
    return f"{' + '.join(parts)} = {sum(terms)}"


def _signed(sign: int) -> str:
    return "+1" if sign > 0 else "−1"
