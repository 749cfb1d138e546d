"""One problem on one page. The answers are the same page, filled in."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF

from explorer.export.homework import content
from explorer.export.homework.content import Cell, Row
from explorer.export.homework.plots import SquaredPaper
from explorer.plotspec.cells import one_line
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import PlotGrid
from explorer.practice.attempt import Attempt
from explorer.render.context import PaintContext
from explorer.render.formula import formula_size, paint_formula
from explorer.render.grid_item import paint_grid
from explorer.render.text import LEADING, elided, width_of, wrapped
from explorer.render.theme import BODY, SMALL

_MARGIN, _GAP = 44, 12
_HEAD, _PLOT, _SKETCH = 50, 270, 132
_NAME_COLUMN, _TALLEST_POINT_ROW = 112.0, 34
_GIVEN_SHARE = 0.72
"""The most of a cell that is taken by what it asks about, such as a spot."""
_FORMULA_COLUMN, _FORMULA_SCALE, _NUMBER_COLUMN = 160, 0.66, 18
_LINE, _SMALLEST = LEADING * SMALL, 8
_RULE = Stroke(ColourRole.FAINT, 0.75)


def paint_page(
    problem: Attempt, solved: bool, heading: tuple[str, str], paper: QRectF, context: PaintContext
) -> None:
    """`heading` is the title and the problem's number, which the user's own points lack."""
    free = paper.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    def take(height: float) -> QRectF:
        band = QRectF(free.left(), free.top(), free.width(), height)
        free.setTop(band.bottom() + _GAP)
        return band

    _paint_head(context, take(_HEAD), *heading, solved, content.key(problem))
    rules = content.rules(problem, may_tie=not heading[1])
    context.paragraph(take(_LINE * len(wrapped(rules, free.width()))), rules, ColourRole.INK)

    squared = SquaredPaper(problem) if problem.has_canvas else None
    tasks, indent = content.tasks(problem), _PLOT + 16 if squared else 0
    heights = [_task_height(*task, free.width() - indent - _NUMBER_COLUMN) for task in tasks]
    top = take(max(sum(heights), _PLOT if squared else 0))
    if squared:
        square = QRectF(top.left(), top.top(), _PLOT, min(top.height(), 1.15 * _PLOT))
        paint_grid(context, PlotGrid((squared.posed(),)), square)
    _paint_tasks(context, tasks, heights, top.adjusted(indent, 0, 0, 0))

    # Whatever room the table of points does not need is left to work in, in that of the rounds.
    by_round, by_point = content.rounds_table(problem), content.points_table(problem)
    room = free.height() - _GAP - (_SKETCH + _GAP if squared else 0)
    row = min(room // sum(each.lines for each in by_round + by_point), _TALLEST_POINT_ROW)
    _paint_table(context, by_round, take(room - row * len(by_point)), row, solved)
    _paint_table(context, by_point, take(row * len(by_point)), row, solved)
    if squared:
        sketches = squared.sketches(solved)
        paint_grid(context, PlotGrid(tuple(sketches), columns=len(sketches)), free)


def _paint_head(
    context: PaintContext, rect: QRectF, title: str, tag: str, solved: bool, key: str
) -> None:
    context.write(rect.left(), rect.top() + 10, title, ColourRole.INK, 24, bold=True)
    context.write(rect.left(), rect.top() + 36, tag, size=BODY)
    if solved:
        context.write(
            rect.right(), rect.top() + 10, "Answers", ColourRole.ACCENT, 24, True, align=1
        )
        context.write(rect.right(), rect.top() + 36, key, align=1)
    else:
        line = QLineF(rect.right() - 260, rect.top() + 41, rect.right(), rect.top() + 41)
        context.write(line.x1() - 8, line.y1() - 5, "Name", size=BODY, align=1)
        context.use(Stroke(ColourRole.MUTED, 0.75)).drawLine(line)
    context.use(Stroke(ColourRole.INK, 1.25)).drawLine(
        QLineF(rect.bottomLeft(), rect.bottomRight())
    )


def _is_beside(formula: str) -> bool:
    """A wider formula goes below its sentence."""
    return 0 < formula_size(formula).width() * _FORMULA_SCALE <= _FORMULA_COLUMN


def _task_height(sentence: str, formula: str, width: float) -> float:
    height = formula_size(formula).height() * _FORMULA_SCALE
    if _is_beside(formula):
        return max(_LINE * len(wrapped(sentence, width - _FORMULA_COLUMN - 8)), height) + 6
    return _LINE * len(wrapped(sentence, width)) + height + 8


def _paint_tasks(
    context: PaintContext, tasks: list[tuple[str, str]], heights: list[float], rect: QRectF
) -> None:
    top, spare = rect.top(), (rect.height() - sum(heights)) / len(tasks)
    for number, ((sentence, formula), height) in enumerate(zip(tasks, heights, strict=True), 1):
        band = QRectF(rect.left(), top, rect.width(), height + spare)
        middle, top = band.center().y(), band.bottom()
        context.write(band.left(), middle, str(number), ColourRole.ACCENT, BODY + 2, bold=True)
        text, size = band.adjusted(_NUMBER_COLUMN, 0, 0, 0), formula_size(formula) * _FORMULA_SCALE
        if _is_beside(formula):
            text.setRight(band.right() - _FORMULA_COLUMN - 8)
            paint_formula(context, formula, text.right() + 8, middle, _FORMULA_SCALE)
        elif formula:
            text.setBottom(band.bottom() - size.height())
            scale = _FORMULA_SCALE * min(text.width() / size.width(), 1)
            middle = band.bottom() - (spare + size.height()) / 2 - 3
            paint_formula(context, formula, text.left(), middle, scale)
        context.paragraph(text, sentence, ColourRole.INK)
        if number < len(tasks):
            context.use(_RULE).drawLine(QLineF(band.bottomLeft(), band.bottomRight()))


def _paint_table(
    context: PaintContext, rows: Sequence[Row], rect: QRectF, head: float, solved: bool
) -> None:
    """The first row is `head` high, and the others share the rest by their lines."""
    unit = (rect.height() - head) / sum(row.lines for row in rows[1:])
    width = (rect.width() - _NAME_COLUMN) / len(rows[0].cells)
    edges = [rect.left() + _NAME_COLUMN + k * width for k in range(len(rows[0].cells) + 1)]
    levels = [rect.top()]
    for row in rows:
        is_head = row is rows[0]
        band = QRectF(rect.left(), levels[-1], rect.width(), head if is_head else unit * row.lines)
        levels.append(band.bottom())
        if is_head:
            context.use(None, context.theme.colour(ColourRole.FAINT, 0.3)).drawRect(band)
        name = elided(one_line(row.name), _NAME_COLUMN - 10)
        context.write(band.left() + 7, band.center().y(), name, ColourRole.INK, bold=is_head)
        for left, cell in zip(edges, row.cells, strict=False):
            box = QRectF(left, band.top(), width, band.height())
            _paint_cell(context, box, cell, solved, is_head)
    lines = [QLineF(rect.left(), y, rect.right(), y) for y in levels]
    lines += [QLineF(x, rect.top(), x, rect.bottom()) for x in (rect.left(), *edges)]
    context.use(_RULE).drawLines(lines)


def _paint_cell(context: PaintContext, box: QRectF, cell: Cell, solved: bool, bold: bool) -> None:
    if not cell.answer:
        _paint_lines(context, box, [cell.given], ColourRole.INK, bold)
        if not cell.given:
            context.use(_RULE).drawLine(QLineF(box.bottomLeft(), box.topRight()))
        return
    taken = min(width_of(cell.given) + 14, _GIVEN_SHARE * box.width()) if cell.given else 0.0
    asked = QRectF(box.left(), box.top(), taken, box.height())
    if cell.given:
        _paint_fitted(context, asked, cell.given, ColourRole.INK)
    if not solved:
        return
    if cell.marked:
        context.use(None, context.theme.colour(ColourRole.ACCENT, 0.16)).drawRect(box)
    box = box.adjusted(taken, 0, 0, 0)
    text = cell.worked if cell.worked and _wrapped_to_fit(cell.worked, box) else cell.answer
    _paint_fitted(context, box, text, ColourRole.ACCENT)


def _wrapped_to_fit(text: str, box: QRectF) -> tuple[list[str], int] | None:
    """The lines and the largest size at which they fit the box, if there is one."""
    for size in range(SMALL, _SMALLEST, -1):
        lines = [line for part in text.split("\n") for line in wrapped(part, box.width() - 8, size)]
        if len(lines) * LEADING * size <= box.height():
            return lines, size
    return None


def _paint_fitted(context: PaintContext, box: QRectF, text: str, colour: ColourRole) -> None:
    """A lone number is made smaller, and never broken."""
    fitting = _wrapped_to_fit(text, box) if " " in text else None
    lines, size = fitting or (text.split("\n"), SMALL)
    _paint_lines(context, box, lines, colour, largest=size)


def _paint_lines(
    context: PaintContext,
    box: QRectF,
    lines: list[str],
    colour: ColourRole,
    bold: bool = False,
    largest: int = SMALL,
) -> None:
    """Centred, at the largest size at which they fit the width."""
    room, sizes = box.width() - 6, range(largest, _SMALLEST, -1)
    fitting = (s for s in sizes if all(width_of(line, s, bold) <= room for line in lines))
    size = next(fitting, _SMALLEST)
    for number, line in enumerate(lines):
        y = box.center().y() + (number - (len(lines) - 1) / 2) * LEADING * size
        text = elided(one_line(line), room, size, bold)
        context.write(box.center().x(), y, text, colour, size, bold, align=0.5)
