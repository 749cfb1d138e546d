"""The cells of one column as floats: numbers, days since 1970, or the codes of categories."""

from math import inf, isnan, nan

import numpy as np

from ensembles.arrays import MAX_CATEGORIES, Bools, Floats
from explorer.data.dataset import InputError
from explorer.data.kinds import ColumnKind
from explorer.data.labels import label_key
from explorer.data.readers.cells import Cell, is_guarded, is_missing, label_of, quoted, text_of
from explorer.data.readers.dates import days, find_order, in_words
from explorer.data.readers.grid import Block, Cells, Grid
from explorer.data.readers.numerals import fraction, is_doubtful, number, readings
from explorer.data.readers.table import TableColumn
from explorer.data.targets import in_class_order


class TooManyCategoriesError(InputError):
    def __init__(self, column: TableColumn) -> None:
        super().__init__(
            f"{column.name} has more than {MAX_CATEGORIES} categories, the limit. "
            "Leave it out (--features), or merge its rarer values."
        )
        self.column = column


class ColumnReader:
    """Reads a column block by block. A gap is NaN, and a cell that cannot be read is infinite."""

    def __init__(self, column: TableColumn, grid: Grid) -> None:
        self.column = column
        self._grid = grid

    def read(self, block: Block) -> Floats:
        cells = block.columns[self.column.index]
        if not isinstance(cells, Cells):
            return cells
        return np.array([self._value_or_gap(cell) for cell in cells.distinct])[cells.codes]

    def check(self, block: Block, values: Floats, kept: Bools) -> None:
        """Raise if the rows that become points cannot be taken as they were read."""

    def finish(self, values: Floats) -> tuple[str, ...]:
        """The column's categories. Their codes in `values` are changed to match."""
        return ()

    def assumption(self) -> str:
        """A sentence on a reading that only custom decided, if there was one."""
        return ""

    def _value_or_gap(self, cell: Cell) -> float:
        if text_of(cell) in self.column.missing:
            return nan
        value = self._value(cell)
        return inf if isnan(value) and not is_missing(text_of(cell)) else value

    def _value(self, cell: Cell) -> float:
        """NaN if it cannot be read."""
        raise NotImplementedError


class _NumberReader(ColumnReader):
    def read(self, block: Block) -> Floats:
        values = super().read(block)
        missing = self.column.missing.numbers
        return np.where(np.isin(values, missing), nan, values) if missing else values

    def check(self, block: Block, values: Floats, kept: Bools) -> None:
        cells = block.columns[self.column.index]
        if self.column.mark.decimal or not isinstance(cells, Cells):
            return
        doubtful = np.array([is_doubtful(cell) for cell in cells.distinct])[cells.codes] & kept
        if doubtful.any():
            row = int(doubtful.argmax())
            cell, line = cells.distinct[cells.codes[row]], block.lines[row]
            either = " or ".join(f"{value:.15g}" for value in sorted(readings(cell).values()))
            position = f"{self._grid.line_word} {line:,}, " if line else ""
            raise InputError(
                f"{quoted(cell)} in {position}column {self.column.name}, could mean {either}. "
                "Set the decimal mark (--decimal) to a point or a comma."
            )

    def assumption(self) -> str:
        text, remedy = self.column.mark.assumed_for, "set the decimal mark (--decimal)"
        fractions = [cell for cell in self.column.present if "/" in cell and fraction(cell)]
        if not text and 0 < len(fractions) < len(self.column.present):  # 4/5 may be "4 or 5".
            text, remedy = fractions[0], "make it a column of categories"
        return text and (
            f"{quoted(text)} in {self.column.name} was read as {self._value(text):.15g}; "
            f"if that is wrong, {remedy}."
        )

    def _value(self, cell: Cell) -> float:
        if decimal := self.column.mark.decimal:
            value = number(cell, decimal)
        else:
            value = next(iter(readings(cell).values()), nan)
        written = fraction(text_of(cell)) if isnan(value) else None
        return value if written is None else written


class _DateReader(ColumnReader):
    def __init__(self, column: TableColumn, grid: Grid) -> None:
        super().__init__(column, grid)
        self._day_first, self._doubtful = find_order(column.counts, grid.layout.separator)
        if column.declared.day_first is not None:
            self._day_first, self._doubtful = column.declared.day_first, ""

    def assumption(self) -> str:
        value = self._value(self._doubtful)
        if isnan(value):
            return ""
        return (
            f"{quoted(self._doubtful)} in {self.column.name} was read as {in_words(value)}; "
            "if that is wrong, write the dates as year-month-day."
        )

    def _value(self, cell: Cell) -> float:
        return days(text_of(cell), self._day_first)


class _CategoryReader(ColumnReader):
    """1 and 1.0 share a code, and the first spelling."""

    def __init__(self, column: TableColumn, grid: Grid) -> None:
        super().__init__(column, grid)
        self._labels: list[str] = []
        self._codes: dict[object, int] = {}
        self._used: set[int] = set()

    def check(self, block: Block, values: Floats, kept: Bools) -> None:
        # Notes between the rows bring labels too, and those do not count.
        codes = values[kept & ~np.isnan(values)].astype(np.intp)
        self._used.update(np.flatnonzero(np.bincount(codes)).tolist())
        if len(self._used) > MAX_CATEGORIES:
            raise TooManyCategoriesError(self.column)

    def finish(self, values: Floats) -> tuple[str, ...]:
        gaps = np.isnan(values)
        present = ~gaps if gaps.any() else slice(None)
        labels, values[present] = in_class_order(self._labels, values[present].astype(np.intp))
        return labels

    def _value(self, cell: Cell) -> float:
        label = label_of(cell)
        key = label_key(label.replace(self.column.mark.decimal or ".", "."))
        as_written = is_guarded(str(cell)) or isinstance(key, str)
        code = self._codes.setdefault(label if as_written else key, len(self._labels))
        if code == len(self._labels):
            # NumPy writes the class 1 as 1.000000000000000000e+00.
            self._labels.append(label if as_written or "e" not in label else str(int(key)))
        return code


def column_reader(column: TableColumn, grid: Grid) -> ColumnReader:
    readers = {
        ColumnKind.NUMBER: _NumberReader,
        ColumnKind.DATE: _DateReader,
        ColumnKind.CATEGORY: _CategoryReader,
    }
    return readers[column.kind](column, grid)
