"""Rows that sum up the others: at the top of a table, at its end, or after each group."""

from collections.abc import Sequence
from math import isclose

import numpy as np

from ensembles.arrays import Bools, Floats, Ints
from explorer.data.readers.cells import TOTAL, Kind, Row, text_of
from explorer.data.readers.grid import Block, Cells
from explorer.data.readers.table import ParsedTable, TableColumn
from explorer.data.readers.vocabulary import STATISTIC

_END_ROWS = 6


class Totals:
    """Remembers the rows that could be totals while a table is read, and judges them after."""

    def __init__(self, table: ParsedTable, columns: Sequence[TableColumn]) -> None:
        self._table = table
        self._numeric = [place for place, column in enumerate(columns) if column.numeric]
        self._read = {column.index for column in columns}
        self._ends: list[tuple[Block, Ints, int]] = []
        self._subtotals: dict[int, int] = {}
        self.label_columns = {
            column.index
            for column in table.columns
            if not column.numeric and any(map(_mentions_total, column.counts))
        }
        """The columns that `watch` needs to see."""

    def watch(self, block: Block, kept: Bools, before: int) -> None:
        """`before` counts the rows that were kept in earlier blocks."""
        places = np.flatnonzero(kept)
        if len(places):
            self._ends = [*self._ends[:1], *self._ends[1:][-1:], (block, places, before)]
        for index in self.label_columns:
            cells = block.columns[index]
            if isinstance(cells, Cells):
                named = np.array([_mentions_total(text_of(cell)) for cell in cells.distinct])
                for k in np.flatnonzero(named[cells.codes[places]]).tolist():
                    self._subtotals[before + k] = block.lines[places[k]]

    def find(self, values: Sequence[Floats]) -> dict[int, int]:
        """The line of each total, by its place among the rows. `values` has each column's."""
        numbers = [values[place] for place in self._numeric]
        is_data = np.ones(len(values[0]), bool)
        found = {}
        start = 0
        for place, line in sorted(self._subtotals.items()):
            if place > start + 1 and _is_sum(numbers, place, slice(start, place)):
                found[place], is_data[place] = line, False
            start = place + 1
        rows = self._rows_at_ends()
        # From the last row upward, then from the first downward, as far as the totals reach.
        for places in (sorted(rows, reverse=True), sorted(rows)):
            for place in places[:_END_ROWS]:
                line, row = rows[place]
                if place not in found and not self._is_total(row, place, numbers, is_data):
                    break
                found[place], is_data[place] = line, False
        return found

    def _rows_at_ends(self) -> dict[int, tuple[int, Row]]:
        rows = {}
        for block, places, before in self._ends:
            ends = sorted({*range(len(places))[:_END_ROWS], *range(len(places))[-_END_ROWS:]})
            for k, row in zip(ends, block.rows(places[ends].tolist()), strict=True):
                rows[before + k] = block.lines[places[k]], row
        return rows

    def _is_total(self, row: Row, place: int, numbers: list[Floats], is_data: Bools) -> bool:
        count = np.count_nonzero(is_data)
        if count < 3:
            return False
        if self._is_named(row):
            return True
        body = self._table.body
        odd = not body.is_full(row) or body.count(row, Kind.WORD) > 0
        # A full row with a name of its own, in any language, needs more rows to rule out chance.
        named = any(
            not column.numeric and column.counts[text_of(row[column.index])] <= 1
            for column in self._table.columns[: len(row)]
        )
        if not (odd and count > 3) and not (named and count > 5):
            return False
        others = is_data.copy()
        others[place] = False
        return _is_sum(numbers, place, others, signed=odd)

    def _is_named(self, row: Row) -> bool:
        for column in self._table.columns[: len(row)]:
            text = text_of(row[column.index])
            # Among a few values that are read, "Average" may well be a class.
            few = not column.numeric and len(column.counts) < len(column.cells) / 2 + 2
            statistic = STATISTIC.fullmatch(text) and not (few and column.index in self._read)
            if (statistic or TOTAL.fullmatch(text)) and column.counts[text] <= 1:
                return True
        return False


def _mentions_total(text: str) -> bool:
    words = text.casefold().replace("-", " ").split()
    return any(TOTAL.fullmatch(word.removeprefix("sub")) for word in words[:1] + words[-1:])


def _is_sum(numbers: list[Floats], place: int, others: slice | Bools, signed: bool = True) -> bool:
    """Is the row at `place` the sum of the others, in most of the columns that could show it?"""
    matches = []
    with np.errstate(all="ignore"):
        for column in numbers:
            terms = column[others]
            total = np.nansum(terms)
            if total and np.isfinite(column[place]) and (signed or np.nanmin(terms) >= 0):
                several = np.count_nonzero(np.nan_to_num(terms)) > 1
                matches.append(bool(several) and isclose(column[place], total, rel_tol=1e-6))
    return sum(matches) >= max(min(2, len(matches)), len(matches) / 2, 1)
