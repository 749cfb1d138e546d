"""The one reader: a file or pasted text in, points out.

source → grid (rows of cells) → table (header, columns) → choice → gather → points
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from explorer.data.dataset import Columns, Dataset, InputError, Layout, TableOrigin
from explorer.data.points import MAX_CLASSES, Points, Task
from explorer.data.readers.cells import quoted, text_of
from explorer.data.readers.column_selection import ColumnSelection, choose
from explorer.data.readers.gather import Gathered, TooManyLabelsError, all_batches, gather
from explorer.data.readers.grid import RowBatch
from explorer.data.readers.numerals import number
from explorer.data.readers.source import open_grid
from explorer.data.readers.table import ParsedTable, find_table
from explorer.data.targets import class_notes, in_class_order, task_note, too_many_classes

PREVIEW_ROWS = 100

_GUESSED = Columns()
_FOUND = Layout()


def load(
    source: Path | str,
    columns: Columns = _GUESSED,
    layout: Layout = _FOUND,
    progress: Callable[[float], None] | None = None,
    *,
    usual: Columns = _GUESSED,
) -> Dataset:
    """Read a file, or text that was pasted. Anything wrong with it raises InputError.

    `progress` is told the share read so far, and cancels by raising. `usual` names the columns
    to prefer where `columns` leaves a choice.
    """
    report = progress or _ignore
    report(0.0)
    table = find_table(open_grid(source, layout))
    choice, gathered = _gather(table, columns, usual, partial(all_batches, table), report)
    points = _points(choice, gathered)
    on_points = class_notes(points)
    if columns.task is None and choice.target.name != usual.target:
        on_points.append(task_note(points))
    on_table = [*gathered.skipped_rows.notes(), *table.notes, *choice.notes, *_mark_notes(choice)]
    to_save = (*gathered.skipped_rows.notes(quoting=False), *on_points)
    report(1.0)
    layout = replace(layout, sheet=table.grid.layout.sheet)
    return Dataset(
        source.name if isinstance(source, Path) else "Pasted table",
        points,
        origin=TableOrigin(
            source, layout, choice.columns, len(table.columns), notes_to_save=to_save
        ),
        rows_skipped=gathered.skipped_rows.skipped,
        notes=(*on_table, *on_points),
    )


@dataclass(frozen=True)
class Preview:
    """A look at a table, from a sample of its rows."""

    names: tuple[str, ...]
    """Distinct, and valid in `Columns`."""
    rows: tuple[tuple[str, ...], ...]
    """The first rows of data, a cell for each name."""
    numeric: tuple[bool, ...]
    layout: Layout
    """As found. What does not apply to this kind of file, or is not settled, is None."""
    sheets: tuple[str, ...]
    columns: Columns
    """The guess; empty if no choice would work, and `points` then says why."""
    _table: ParsedTable

    def points(self, columns: Columns = _GUESSED) -> Points:
        """The sample's points for this choice, without reading again. Raises as `load` would."""
        return _points(*_gather(self._table, columns, _GUESSED, self._batches, _ignore))

    def _batches(self, _choice: ColumnSelection) -> list[RowBatch]:
        return [self._table.sample]


def preview(source: Path | str, layout: Layout = _FOUND) -> Preview:
    table = find_table(open_grid(source, layout))
    try:
        columns = choose(table, _GUESSED, _GUESSED).columns
    except InputError:
        columns = _GUESSED
    width = len(table.columns)
    rows = [tuple(map(text_of, row)) + ("",) * width for row in table.sample.rows[:PREVIEW_ROWS]]
    return Preview(
        tuple(column.name for column in table.columns),
        tuple(row[:width] for row in rows if any(row)),
        tuple(column.index in table.body.numeric for column in table.columns),
        table.layout,
        table.grid.sheets,
        columns,
        table,
    )


def _ignore(_share: float) -> None:
    pass


def _gather(
    table: ParsedTable,
    asked: Columns,
    usual: Columns,
    batches: Callable[[ColumnSelection], Iterable[RowBatch]],
    progress: Callable[[float], None],
) -> tuple[ColumnSelection, Gathered]:
    choice = choose(table, asked, usual)
    try:
        gathered = gather(table, choice, batches(choice), progress)
        if choice.task is Task.REGRESS or gathered.class_count <= MAX_CLASSES:
            return choice, gathered
    except TooManyLabelsError:
        pass
    if asked.task or not choice.target.numeric:
        raise too_many_classes(choice.target.name, choice.target.numeric)
    # The sample showed only a few of the target's values.
    asked = replace(asked, target=choice.target.name, task=Task.REGRESS)
    if asked.y and not asked.x:
        asked = replace(asked, y=None)
    return _gather(table, asked, usual, batches, progress)


def _points(choice: ColumnSelection, gathered: Gathered) -> Points:
    if not len(gathered.values):
        raise InputError(
            f"No row can be used: {gathered.skipped_rows.reasons() or 'none is data'}."
        )
    features, target = gathered.values[:, :-1], gathered.values[:, -1]
    classes: tuple[str, ...] = ()
    if choice.task is Task.CLASSIFY:
        classes, target = in_class_order(gathered.labels, target.astype(np.intp))
    names = tuple(column.name for column in choice.features)
    return Points.of(features, target, classes, names, choice.target.name)


def _mark_notes(choice: ColumnSelection) -> list[str]:
    return [
        f"{quoted(text)} in {column.name} was read as {number(text, decimal):.15g}; "
        "if that is wrong, set the decimal mark (--decimal)."
        for column in choice.numeric
        if (text := column.mark.assumed_for) and (decimal := column.mark.decimal)
    ][:1]
