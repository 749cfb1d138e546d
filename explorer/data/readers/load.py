"""The one reader: a file or pasted text in, points out.

source → grid (rows of cells) → table (header, columns) → selection → gather → points
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np

from explorer.data.dataset import Columns, Dataset, InputError, Layout, TableOrigin
from explorer.data.points import MAX_CLASSES, MAX_WEIGHT, Feature, Points, Task
from explorer.data.readers.column_selection import ColumnChooser, ColumnSelection
from explorer.data.readers.column_values import TooManyCategoriesError
from explorer.data.readers.gather import Gathered, gather
from explorer.data.readers.source import open_grid
from explorer.data.readers.table import ParsedTable, TableColumn, find_table
from explorer.data.readers.unusable import Unusable, left_out_notes
from explorer.data.targets import TooManyClassesError, class_notes, task_note, too_many_classes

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
    chooser = ColumnChooser(table, (*usual.kinds, *columns.kinds))
    choice, gathered = _read(table, chooser, columns, usual, report)
    points = _points(choice, gathered)
    on_points = class_notes(points)
    if columns.task is None and choice.target.name != usual.target:
        on_points.append(task_note(points))
    if choice.weights:
        on_points.append(f"The rows are weighted by {choice.weights.name}.")
    if choice.names:
        on_points.append(f"The points are named by {choice.names.name}.")
    on_table = [
        *gathered.notes(),
        *table.notes,
        *left_out_notes(choice.left_out),
    ]
    to_save = (*gathered.notes(quoting=False), *on_points)
    report(1.0)
    layout = replace(layout, sheet=table.grid.layout.sheet)
    used = replace(choice.columns, features=points.feature_names)
    return Dataset(
        source.name if isinstance(source, Path) else "Pasted table",
        points,
        origin=TableOrigin(source, layout, used, len(table.columns), notes_to_save=to_save),
        rows_skipped=gathered.skipped_rows.skipped,
        notes=(*on_table, *on_points),
    )


@dataclass(frozen=True)
class Preview:
    """A look at a table, from a sample of its rows."""

    table: ParsedTable

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Distinct, and valid in `Columns`."""
        return tuple(column.name for column in self.table.columns)

    @property
    def layout(self) -> Layout:
        """As found. What does not apply to this kind of file, or is not settled, is None."""
        return self.table.layout

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.table.grid.sheets

    def points(self, choice: ColumnSelection) -> Points:
        """The sample's points for this choice, without reading again. Raises as `load` would."""
        return _points(choice, _gather(self.table, choice, _ignore, sample_only=True))


def preview(source: Path | str, layout: Layout = _FOUND) -> Preview:
    return Preview(find_table(open_grid(source, layout)))


def _ignore(_share: float) -> None:
    pass


def _read(
    table: ParsedTable,
    chooser: ColumnChooser,
    asked: Columns,
    usual: Columns,
    progress: Callable[[float], None],
) -> tuple[ColumnSelection, Gathered]:
    """Read all the rows, and revise whatever was guessed from a sample that misled."""
    choice = chooser.choose(asked, usual)
    # A column that does not vary in the sample may still do so elsewhere.
    unsure = [c for c, why in choice.left_out.items() if why in (Unusable.CONSTANT, Unusable.EMPTY)]
    if unsure:
        features = sorted((*choice.features, *unsure), key=lambda column: column.index)
        choice = replace(choice, features=tuple(features))
    try:
        return _without_constants(choice, _gather(table, choice, progress), unsure)
    except TooManyClassesError:
        if asked.task or not chooser.columns[choice.target.index].numeric:
            raise
        asked = replace(asked, target=choice.target.name, task=Task.REGRESS)
    except TooManyCategoriesError as error:
        if chooser.unusable.get(error.column) is Unusable.TOO_MANY or not choice.is_all:
            raise
        chooser.unusable[error.column] = Unusable.TOO_MANY
    return _read(table, chooser, asked, usual, progress)


def _gather(
    table: ParsedTable,
    choice: ColumnSelection,
    progress: Callable[[float], None],
    *,
    sample_only: bool = False,
) -> Gathered:
    columns = choice.features, choice.target, choice.weights, choice.names
    too_many = too_many_classes(choice.target.name, table.columns[choice.target.index].numeric)
    try:
        gathered = gather(table, *columns, sample_only=sample_only, progress=progress)
    except TooManyCategoriesError as error:
        if error.column is choice.target:
            raise too_many from None
        raise
    if len(gathered.classes) > MAX_CLASSES:
        raise too_many
    if choice.weights and gathered.weights is not None and not gathered.weights.any():
        raise InputError(f"Every weight in {choice.weights.name} is 0, so no row would count.")
    if choice.weights and gathered.weights is not None and gathered.weights.max() > MAX_WEIGHT:
        raise InputError(f"{choice.weights.name} has a weight above {MAX_WEIGHT:g}, the limit.")
    return gathered


def _without_constants(
    choice: ColumnSelection, gathered: Gathered, unsure: Sequence[TableColumn]
) -> tuple[ColumnSelection, Gathered]:
    """Leave out those of the `unsure` features that are the same in all the rows."""
    if not unsure:
        return choice, gathered
    values = gathered.features
    same = (values == values[0]).all(axis=0) | np.isnan(values).all(axis=0)
    dropped = {column for column, each in zip(choice.features, same, strict=True) if each}
    varying = set(unsure) - dropped
    left_out = {column: why for column, why in choice.left_out.items() if column not in varying}
    kept = [k for k, column in enumerate(choice.features) if column not in left_out]
    categories = tuple(gathered.categories[k] for k in kept)
    return (
        replace(choice, features=tuple(choice.features[k] for k in kept), left_out=left_out),
        replace(gathered, features=values.take(kept, axis=1), categories=categories),
    )


def _points(choice: ColumnSelection, gathered: Gathered) -> Points:
    points = Points.of(gathered.features, gathered.target, gathered.classes, (), choice.target.name)
    described = zip(choice.features, gathered.categories, strict=True)
    columns = tuple(Feature(column.name, column.kind, labels) for column, labels in described)
    return replace(points, columns=columns, weights=gathered.weights, names=gathered.names)
