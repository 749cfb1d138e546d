"""A worksheet on paper. The answers are the same sheet, filled in."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice, tee
from pathlib import Path

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QImage

from explorer.data.dataset import InputError
from explorer.data.points import Points
from explorer.export.formats import Paper, image_of, pdf
from explorer.export.homework import plots, problems, working
from explorer.export.homework.problems import MAX_COPIES, Exercise
from explorer.export.job import Job
from explorer.plotspec.cells import one_line
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import PlotGrid
from explorer.render.context import PaintContext
from explorer.render.formula import paint_formula
from explorer.render.grid_item import paint_grid
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY, SMALL

PAPERS = {"a4": (794, 1123), "letter": (816, 1056)}
"""At 96 to the inch."""

_ANSWERS_TITLE = "AdaBoost by hand: answers"
_MARGIN, _GAP = 50, 16
_HEAD, _SKETCH = 50, 150
_NAME_COLUMN, _FORMULA_COLUMN = 100.0, 142
_ROUND_COLUMNS = (11.0, 10.5, 17.0, 14.0, 6.5, 6.5)
_RULE = Stroke(ColourRole.FAINT, 0.75)


@dataclass(frozen=True)
class Worksheet:
    copies: int = 1
    seed: int = field(default_factory=problems.fresh_seed)
    """It reproduces the answers, so only they show it."""
    points: Points | None = None
    """The one problem, in place of drawn ones."""
    paper: str = "a4"
    positive: int | None = None
    """The class of `points` that the user made +1."""

    def __post_init__(self) -> None:
        if not 1 <= self.copies <= MAX_COPIES:
            raise InputError(f"The copies must be from 1 to {MAX_COPIES}, not {self.copies:,}.")
        if self.points is not None:
            problems.of_points(self.points, self.positive)

    def job(self, path: Path, answers: Path) -> Job:
        """Each problem is drawn only when its page is reached."""
        posed, solved = tee(self._problems())
        files = {
            path: pdf(self._paper("AdaBoost by hand"), self._drawings(posed, False)),
            answers: pdf(self._paper(_ANSWERS_TITLE), self._drawings(solved, True)),
        }
        return Job(files, 2 * (self.copies if self.points is None else 1))

    def image(self, solved: bool, height: float) -> QImage:
        """The first page, that many pixels high."""
        paper_width, paper_height = PAPERS[self.paper]
        first = next(iter(self._drawings(self._problems(), solved)))
        return image_of(Paper(paper_width, paper_height, height / paper_height), first)

    def _problems(self) -> Iterable[Exercise]:
        if self.points is not None:
            return [problems.of_points(self.points, self.positive)]
        return islice(problems.drawn(self.seed), self.copies)

    def _paper(self, title: str) -> Paper:
        return Paper(*PAPERS[self.paper], title=title)

    def _drawings(self, chosen: Iterable[Exercise], solved: bool) -> Iterable[partial[None]]:
        for number, problem in enumerate(chosen, 1):
            seed = f" · seed {self.seed}" if solved else ""
            tag = f"Problem {number}{seed}" if self.points is None else ""
            yield partial(_paint_page, problem, solved, tag, QRectF(0, 0, *PAPERS[self.paper]))


def answers_beside(path: Path) -> Path:
    return path.with_stem(f"{path.stem}-answers")


def may_write_answers(path: Path) -> bool:
    """Whether the answers' name is free, or holds those of the worksheet that is replaced."""
    answers = answers_beside(path)
    try:
        # Qt writes a PDF's title uncompressed, in UTF-16.
        return _ANSWERS_TITLE.encode("utf-16-be") in answers.read_bytes() and path.exists()
    except OSError as error:
        return isinstance(error, FileNotFoundError)


def _paint_page(
    problem: Exercise, solved: bool, tag: str, paper: QRectF, context: PaintContext
) -> None:
    free = paper.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
    by_round, by_point = working.rounds_table(problem), working.points_table(problem)

    def take(height: float) -> QRectF:
        band = QRectF(free.left(), free.top(), free.width(), height)
        free.setTop(band.bottom() + _GAP)
        return band

    _paint_head(context, take(_HEAD), solved, tag)
    top = take(round(free.height() * 0.3))
    square = QRectF(top.left(), top.top(), top.height() - 4, top.height())
    paint_grid(context, PlotGrid((plots.posed(problem),)), square)
    _paint_task(context, problem, top.adjusted(square.width() + 22, 0, 0, 0))
    row = (free.height() - _SKETCH - 2 * _GAP) // (len(by_round) + len(by_point))
    _paint_table(context, by_round, _ROUND_COLUMNS, take(row * len(by_round)), solved)
    _paint_table(context, by_point, [1.0] * len(problem.points), take(row * len(by_point)), solved)
    sketches = plots.sketches(problem, solved)
    paint_grid(context, PlotGrid(tuple(sketches), columns=len(sketches)), free)


def _paint_head(context: PaintContext, rect: QRectF, solved: bool, tag: str) -> None:
    context.write(rect.left(), rect.top() + 10, "AdaBoost by hand", ColourRole.INK, 24, bold=True)
    context.write(rect.left(), rect.top() + 36, tag or "Three rounds of stumps", size=BODY)
    if solved:
        context.write(
            rect.right(), rect.top() + 10, "Answers", ColourRole.ACCENT, 24, True, align=1
        )
        key = "Shaded cells and rings are mistakes. Marker area is the weight before the round."
        context.write(rect.right(), rect.top() + 36, key, align=1)
    else:
        line = QLineF(rect.right() - 260, rect.top() + 30, rect.right(), rect.top() + 30)
        context.write(line.x1() - 8, line.y1() - 5, "Name", size=BODY, align=1)
        context.use(Stroke(ColourRole.MUTED, 0.75)).drawLine(line)
    context.use(Stroke(ColourRole.INK, 1.25)).drawLine(
        QLineF(rect.bottomLeft(), rect.bottomRight())
    )


def _paint_task(context: PaintContext, problem: Exercise, rect: QRectF) -> None:
    """The numbered instructions, each with space for its length and its formula beside it."""
    steps = working.task(problem)
    shares = [len(sentence) + 70 for sentence, _ in steps]
    top = rect.top()
    for number, ((sentence, formula), share) in enumerate(zip(steps, shares, strict=True), 1):
        band = QRectF(rect.left(), top, rect.width(), rect.height() * share / sum(shares))
        middle, top = band.center().y(), band.bottom()
        context.write(band.left(), middle, str(number), ColourRole.ACCENT, BODY + 2, bold=True)
        context.paragraph(band.adjusted(18, 0, -_FORMULA_COLUMN - 10, 0), sentence, ColourRole.INK)
        paint_formula(context, formula, band.right() - _FORMULA_COLUMN, middle, 0.68)
        if number < len(steps):
            context.use(_RULE).drawLine(QLineF(band.bottomLeft(), band.bottomRight()))


def _paint_table(
    context: PaintContext,
    rows: list[working.WorkingRow],
    shares: Sequence[float],
    rect: QRectF,
    solved: bool,
) -> None:
    height, unit = rect.height() / len(rows), (rect.width() - _NAME_COLUMN) / sum(shares)
    edges = [rect.left() + _NAME_COLUMN + unit * sum(shares[:k]) for k in range(len(shares) + 1)]
    for line, row in enumerate(rows):
        band = QRectF(rect.left(), rect.top() + line * height, rect.width(), height)
        if line == 0:
            context.use(None, context.theme.colour(ColourRole.FAINT, 0.3)).drawRect(band)
        name = elided(one_line(row.name), _NAME_COLUMN - 10)
        context.write(band.left() + 7, band.center().y(), name, ColourRole.INK, bold=line == 0)
        for k, text in enumerate(row.cells if solved or row.given else ()):
            cell = QRectF(edges[k], band.top(), edges[k + 1] - edges[k], height)
            if row.marked and row.marked[k]:
                context.use(None, context.theme.colour(ColourRole.ACCENT, 0.16)).drawRect(cell)
            _paint_cell(
                context, cell, text, ColourRole.INK if row.given else ColourRole.ACCENT, line == 0
            )
    levels = (rect.top() + line * height for line in range(len(rows) + 1))
    lines = [QLineF(rect.left(), y, rect.right(), y) for y in levels]
    lines += [QLineF(x, rect.top(), x, rect.bottom()) for x in (rect.left(), *edges)]
    context.use(_RULE).drawLines(lines)


def _paint_cell(
    context: PaintContext, cell: QRectF, text: str, colour: ColourRole, bold: bool
) -> None:
    sizes = range(SMALL, 7, -1)
    size = next((s for s in sizes if width_of(text, s, bold) <= cell.width() - 6), sizes[-1])
    text = elided(one_line(text), cell.width() - 6, size, bold)
    context.write(cell.center().x(), cell.center().y(), text, colour, size, bold, align=0.5)
