"""The one reader: a file or pasted text in, points out.

source → grid (rows of cells) → table (header, columns) → choice → gather → points
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from explorer.data.dataset import Columns, Dataset, InputError, Layout, TableOrigin
from explorer.data.kinds import ColumnKind
from explorer.data.points import MAX_CLASSES, Points, Task
from explorer.data.readers.cells import text_of
from explorer.data.readers.column_selection import ColumnSelection, choose
from explorer.data.readers.column_values import TooManyCategoriesError
from explorer.data.readers.gather import Gathered, gather
from explorer.data.readers.source import open_grid
from explorer.data.readers.table import ParsedTable, find_table
from explorer.data.targets import class_notes, task_note, too_many_classes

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
    choice, gathered = _gather(table, columns, usual, False, report)
    points = _points(choice, gathered)
    on_points = class_notes(points)
    if columns.task is None and choice.target.name != usual.target:
        on_points.append(task_note(points))
    on_table = [*gathered.notes(), *table.notes, *choice.notes]
    to_save = (*gathered.notes(quoting=False), *on_points)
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
        return _points(*_gather(self._table, columns, _GUESSED, True, _ignore))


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
    sample_only: bool,
    progress: Callable[[float], None],
) -> tuple[ColumnSelection, Gathered]:
    choice = choose(table, asked, usual)
    kind = ColumnKind.CATEGORY if choice.task is Task.CLASSIFY else ColumnKind.NUMBER
    features = [replace(column, kind=ColumnKind.NUMBER) for column in choice.features]
    target = replace(choice.target, kind=kind)
    try:
        gathered = gather(table, features, target, sample_only=sample_only, progress=progress)
        if len(gathered.classes) <= MAX_CLASSES:
            return choice, gathered
    except TooManyCategoriesError:
        pass
    if asked.task or not choice.target.numeric:
        raise too_many_classes(choice.target.name, choice.target.numeric)
    # The sample showed only a few of the target's values.
    asked = replace(asked, target=choice.target.name, task=Task.REGRESS)
    if asked.y and not asked.x:
        asked = replace(asked, y=None)
    return _gather(table, asked, usual, sample_only, progress)


def _points(choice: ColumnSelection, gathered: Gathered) -> Points:
    names = tuple(column.name for column in choice.features)
    return Points.of(
        gathered.features, gathered.target, gathered.classes, names, choice.target.name
    )
