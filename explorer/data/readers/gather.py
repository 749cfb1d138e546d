"""The one pass over a table's rows that turns the chosen columns into points."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from ensembles.arrays import Floats
from explorer.data.dataset import MAX_ROWS, InputError
from explorer.data.labels import label_key
from explorer.data.points import Task
from explorer.data.readers.cells import Cell, Kind, Row, is_guarded, kind_of, label_of, quoted
from explorer.data.readers.column_selection import ColumnSelection
from explorer.data.readers.grid import Parsed, RowBatch, Wanted, too_many_rows
from explorer.data.readers.numerals import is_doubtful, numbers, readings
from explorer.data.readers.skipped_rows import SkippedRows
from explorer.data.readers.table import ParsedTable, TableColumn

_MAX_SPELLINGS = 2000
_LAST_ROWS = 6


class TooManyLabelsError(Exception):
    """The target has far more values than could be classes."""


class Labels(dict[Cell, float]):
    """The code of each cell, NaN if missing. 1 and 1.0 share a code and the first spelling."""

    def __init__(self, decimal: str | None) -> None:
        self.decimal = decimal
        self.spellings: list[str] = []
        self._codes: dict[object, int] = {}

    def __missing__(self, cell: Cell) -> float:
        if len(self) > _MAX_SPELLINGS:
            raise TooManyLabelsError
        self[cell] = np.nan if kind_of(cell) in (Kind.BLANK, Kind.MISSING) else self._code(cell)
        return self[cell]

    def _code(self, cell: Cell) -> int:
        label = label_of(cell)
        key = label_key(label.replace(self.decimal or ".", "."))
        as_written = is_guarded(str(cell)) or isinstance(key, str)
        code = self._codes.setdefault(label if as_written else key, len(self.spellings))
        if code == len(self.spellings):
            self.spellings.append(label)
        return code


@dataclass(frozen=True)
class Gathered:
    values: Floats
    """(n, features + 1): the features, then the target or the code of its label."""
    labels: list[str]
    skipped_rows: SkippedRows

    @property
    def class_count(self) -> int:
        return int(np.count_nonzero(np.bincount(self.values[:, -1].astype(np.intp))))


def all_batches(table: ParsedTable, choice: ColumnSelection) -> Iterable[RowBatch]:
    labels = choice.target.index if choice.task is Task.CLASSIFY else None
    marks = {column.index: column.mark.decimal for column in choice.numeric}
    return table.grid.batches(Wanted(table.sample.lines[0], table.body.width, marks, labels))


def gather(
    table: ParsedTable,
    choice: ColumnSelection,
    batches: Iterable[RowBatch],
    progress: Callable[[float], None],
) -> Gathered:
    labels = Labels(choice.target.mark.decimal)
    skipped_rows = SkippedRows(table, choice)
    blocks = [np.empty((len(choice.features) + 1, 0))]
    last: list[tuple[RowBatch, int]] = []
    count = 0
    for batch in batches:
        progress(min(1.0, batch.lines[0] / table.grid.line_count))
        if batch.parsed:
            values = _parsed_values(choice, batch.parsed, labels)
        else:
            values = _values(table, choice, batch, labels)
        failed = np.logical_not(np.isfinite(values).all(axis=0))
        for index in np.flatnonzero(failed).tolist():
            skipped_rows.explain(batch.lines[index], batch.rows[index], values[:, index])
            if skipped_rows.next_table:
                failed[index:] = True
                break
        used = np.flatnonzero(~failed)
        blocks.append(values[:, used] if failed.any() else values)
        last = [*last, *((batch, index) for index in used[-_LAST_ROWS:].tolist())][-_LAST_ROWS:]
        count += len(used)
        if count + skipped_rows.skipped > MAX_ROWS:
            raise too_many_rows()
        if skipped_rows.next_table:
            break
    last_rows = ((batch.lines[index], batch.rows[index]) for batch, index in reversed(last))
    values = skipped_rows.without_totals(np.hstack(blocks).T, last_rows)
    return Gathered(values, labels.spellings, skipped_rows)


def _parsed_values(choice: ColumnSelection, parsed: Parsed, labels: Labels) -> Floats:
    columns = [parsed.numbers[column.index] for column in choice.numeric]
    if choice.task is Task.CLASSIFY:
        columns.append(np.array([labels[cell] for cell in parsed.labels])[parsed.codes])
    return np.array(columns, dtype=np.float64)


def _values(table: ParsedTable, choice: ColumnSelection, batch: RowBatch, labels: Labels) -> Floats:
    """(features + 1, rows), with NaN wherever a cell gives nothing."""
    rows = _evened(table, batch.rows)
    values = np.empty((len(choice.features) + 1, len(rows)))
    for position, column in enumerate((*choice.features, choice.target)):
        cells = list(map(itemgetter(column.index), rows))
        if column is choice.target and choice.task is Task.CLASSIFY:
            values[position] = np.fromiter(map(labels.__getitem__, cells), np.float64, len(cells))
        else:
            if column.mark.decimal is None:
                _check_unambiguous(column, cells, batch.lines, table.grid.line_word)
            values[position] = numbers(cells, column.mark.decimal)
    return values


def _evened(table: ParsedTable, rows: Sequence[Row]) -> Sequence[Row]:
    """Rows that all reach the last column. A misshapen or commented-out row becomes blank."""
    width = len(table.columns)
    firsts = map(itemgetter(0), rows)
    if (
        set(map(len, rows)) == {table.body.width}
        and width <= table.body.width
        and (table.grid.sheets or "#" not in "".join(firsts))
    ):
        return rows
    blank = [""] * width
    return [
        blank
        if table.is_misshapen(row) or table.is_commented_out(row)
        else [*row, *blank[len(row) :]]
        for row in rows
    ]


def _check_unambiguous(
    column: TableColumn, cells: list[Cell], lines: Sequence[int], word: str
) -> None:
    texts = "".join([cell for cell in cells if isinstance(cell, str)])
    if "." not in texts and "," not in texts:
        return
    for line, cell in zip(lines, cells, strict=True):
        if is_doubtful(cell):
            either = " or ".join(f"{value:.15g}" for value in sorted(readings(cell).values()))
            position = f"{word} {line:,}, " if line else ""
            raise InputError(
                f"{quoted(cell)} in {position}column {column.name}, could mean {either}. "
                "Set the decimal mark (--decimal) to a point or a comma."
            )
