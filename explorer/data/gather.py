"""The one pass over a table's rows that turns the chosen columns into points."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from operator import itemgetter

import numpy as np

from ensembles.arrays import Floats
from explorer.data.cells import Cell, Kind, Row, is_guarded, kind_of, label_of, quoted
from explorer.data.choice import Choice
from explorer.data.dataset import MAX_ROWS, InputError
from explorer.data.grid import Batch, too_many_rows
from explorer.data.numerals import is_doubtful, numbers, plain_number, readings
from explorer.data.omissions import Omissions
from explorer.data.points import Task
from explorer.data.table import Column, Table

_MAX_SPELLINGS = 2000
_LAST_ROWS = 6


class TooManyLabelsError(Exception):
    """The target has far more values than could be classes."""


class Labels(dict[Cell, float]):
    """The code of each cell, NaN if missing. 1 and 1.0 share a code and the first spelling."""

    def __init__(self, decimal: str | None) -> None:
        self.decimal = decimal
        self.spellings: list[str] = []
        self._codes: dict[str | float, int] = {}

    def __missing__(self, cell: Cell) -> float:
        if len(self) > _MAX_SPELLINGS:
            raise TooManyLabelsError
        self[cell] = np.nan if kind_of(cell) in (Kind.BLANK, Kind.MISSING) else self._code(cell)
        return self[cell]

    def _code(self, cell: Cell) -> int:
        label = label_of(cell)
        plain = label.replace("−", "-").replace(self.decimal or ".", ".")
        value = None if is_guarded(str(cell)) else plain_number(plain)
        code = self._codes.setdefault(label if value is None else value, len(self.spellings))
        if code == len(self.spellings):
            self.spellings.append(label)
        return code


@dataclass(frozen=True)
class Gathered:
    values: Floats
    """(n, features + 1): the features, then the target or the code of its label."""
    labels: list[str]
    omissions: Omissions


def gather(
    table: Table, choice: Choice, batches: Iterable[Batch], progress: Callable[[float], None]
) -> Gathered:
    labels = Labels(choice.target.mark.decimal)
    omissions = Omissions(table, choice)
    blocks = [np.empty((0, len(choice.features) + 1))]
    last: list[tuple[int, Row]] = []
    count = 0
    for batch in batches:
        progress(min(1.0, batch.lines[0] / table.grid.line_count))
        values = _values(table, choice, batch, labels)
        failed = np.isnan(values).any(axis=1)
        for index in np.flatnonzero(failed).tolist():
            omissions.explain(batch.lines[index], batch.rows[index], values[index])
            if omissions.next_table:
                failed[index:] = True
                break
        used = np.flatnonzero(~failed)
        blocks.append(values[used])
        last += [(batch.lines[index], batch.rows[index]) for index in used[-_LAST_ROWS:]]
        del last[:-_LAST_ROWS]
        count += len(used)
        if count + omissions.skipped > MAX_ROWS:
            raise too_many_rows()
        if omissions.next_table:
            break
    return Gathered(
        omissions.without_totals(np.concatenate(blocks), last), labels.spellings, omissions
    )


def _values(table: Table, choice: Choice, batch: Batch, labels: Labels) -> Floats:
    """(rows, features + 1), with NaN wherever a cell gives nothing."""
    rows = _evened(table, batch.rows)
    values = np.empty((len(rows), len(choice.features) + 1))
    for place, column in enumerate((*choice.features, choice.target)):
        cells = list(map(itemgetter(column.index), rows))
        if column is choice.target and choice.task is Task.CLASSIFY:
            values[:, place] = np.fromiter(map(labels.__getitem__, cells), np.float64, len(cells))
        else:
            if column.mark.decimal is None:
                _check_unambiguous(column, cells, batch.lines, table.grid.line_word)
            values[:, place] = numbers(cells, column.mark.decimal)
    return values


def _evened(table: Table, rows: Sequence[Row]) -> Sequence[Row]:
    """Rows that all reach the last column. A misshapen or commented-out row becomes blank."""
    width = len(table.columns)
    firsts = map(itemgetter(0), rows)
    if (
        set(map(len, rows)) == {table.body.width}
        and width <= table.body.width
        and (table.grid.sheets or "#" not in "".join(firsts))  # type: ignore[arg-type]
    ):
        return rows
    blank = [""] * width
    return [
        blank
        if table.is_misshapen(row) or table.is_commented_out(row)
        else [*row, *blank[len(row) :]]
        for row in rows
    ]


def _check_unambiguous(column: Column, cells: list[Cell], lines: Sequence[int], word: str) -> None:
    texts = "".join([cell for cell in cells if isinstance(cell, str)])
    if "." not in texts and "," not in texts:
        return
    for line, cell in zip(lines, cells, strict=True):
        if is_doubtful(cell):
            either = " or ".join(f"{value:g}" for value in sorted(readings(cell).values()))
            raise InputError(
                f"{quoted(cell)} in {word} {line:,}, column {column.name}, could mean {either}. "
                "Set the decimal mark (--decimal) to a point or a comma."
            )
