"""The rows that did not become points: which, and why."""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ensembles.arrays import Floats
from explorer.data.phrases import Lines
from explorer.data.readers.cells import TOTAL, Kind, Row, kind_of, quoted, text_of, trimmed
from explorer.data.readers.column_selection import ColumnSelection
from explorer.data.readers.header import filled, is_comment
from explorer.data.readers.table import ParsedTable
from explorer.data.readers.vocabulary import STATISTIC


class SkippedRows:
    """Skipped rows are data that cannot be used; titles, notes and totals are not data."""

    def __init__(self, table: ParsedTable, choice: ColumnSelection) -> None:
        self._table = table
        self._chosen = (*choice.features, choice.target)
        self._header = [text_of(cell).casefold() for cell in trimmed(table.header or ())]
        self._reasons: defaultdict[str, Lines] = defaultdict(Lines)
        self._examples: dict[str, str] = {}
        self._text = Lines()
        self._totals = Lines()
        self._last_gap = -1
        self.skipped = 0
        self.next_table: int | None = None
        """The line on which a table with other columns begins."""
        for line in table.left_out:
            self._text.add(line)

    def explain(self, line: int, row: Row, values: Floats) -> None:
        """Record why this row, whose chosen cells were read as `values`, is not a point."""
        if not trimmed(row):
            self._last_gap = line
        elif self._is_data(row):
            self._skip(line, row, values)
        elif self._starts_table(line, row):
            self.next_table = line
        elif self._is_text(row):
            self._text.add(line)
            self._last_gap = line
        elif any(TOTAL.fullmatch(text_of(cell)) for cell in row):
            self._totals.add(line)
        else:
            self._skip(line, row, values)

    def without_totals(self, values: Floats, last: Iterable[tuple[int, Row]]) -> Floats:
        """The points without any totals or averages at the end; `last` runs upward from there."""
        end = len(values)
        for line, row in last:
            if end < 3 or not (self._is_named_total(row) or self._is_sum(row, values[:end])):
                break
            self._totals.add(line)
            end -= 1
        self._totals.first.sort()
        return values[:end]

    def reasons(self, quoting: bool = True) -> str:
        word = self._table.grid.line_word
        return "; ".join(
            f"{reason} in {lines.phrase(word)}{self._examples.get(reason, '') if quoting else ''}"
            for reason, lines in self._reasons.items()
        )

    def notes(self, quoting: bool = True) -> list[str]:
        """Without `quoting`, they hold no text from the rows."""
        word, notes = self._table.grid.line_word, []
        if self.skipped:
            rows = "1 row was" if self.skipped == 1 else f"{self.skipped:,} rows were"
            notes.append(f"{rows} skipped: {self.reasons(quoting)}.")
        if self.next_table:
            notes.append(f"Another table starts in {word} {self.next_table}; it was not read.")
        if self._totals.count:
            notes.append(f"The totals in {self._totals.phrase(word)} were left out.")
        if self._text.count:
            notes.append(f"The text in {self._text.phrase(word)} is not data and was left out.")
        return notes

    def _skip(self, line: int, row: Row, values: Floats) -> None:
        self.skipped += 1
        if self._table.is_misshapen(row):
            amount = "many" if len(row) > len(self._table.columns) else "few"
            reason = f"there are too {amount} cells"
        else:
            column = self._chosen[int(np.isfinite(values).argmin())]
            cell = row[column.index] if column.index < len(row) else ""
            missing = kind_of(cell) in (Kind.BLANK, Kind.MISSING)
            reason = f"{column.name} is {'missing' if missing else 'not a number'}"
            if not missing:
                self._examples.setdefault(reason, f" ({quoted(cell)})")
        self._reasons[reason].add(line)

    def _is_data(self, row: Row) -> bool:
        """A quick answer for the commonest case, a numbered or measured row with a gap."""
        return len(row) == self._table.body.width and kind_of(row[0]) in (Kind.NUMBER, Kind.MISSING)

    def _starts_table(self, line: int, row: Row) -> bool:
        names = [text_of(cell).casefold() for cell in trimmed(row)]
        if not self._header or names == self._header or is_comment(row):
            return False
        body = self._table.body
        all_names = body.count(row, Kind.WORD) == len(body.numeric) and not body.has_known_label(
            row
        )
        set_apart = self._last_gap == line - 1 and len(names) == len(self._header)
        prose = self._table.by_blanks or any(name.endswith((".", ":")) for name in names)
        return sorted(names) == sorted(self._header) or (all_names and set_apart and not prose)

    def _is_text(self, row: Row) -> bool:
        body = self._table.body
        if [text_of(cell).casefold() for cell in trimmed(row)] == self._header:
            return True
        if self._table.is_commented_out(row):
            return True
        if body.has_known_label(row) or body.count(row, Kind.MISSING):
            return False
        if len(row) != body.width:
            numbers, words = body.count(row, Kind.NUMBER), body.count(row, Kind.WORD)
            return kind_of(row[0]) is not Kind.NUMBER and (not numbers or numbers <= words)
        return not body.count(row, Kind.NUMBER) and 2 * filled(row) <= body.filled

    def _is_named_total(self, row: Row) -> bool:
        for column in self._table.columns[: len(row)]:
            text = text_of(row[column.index])
            # "Average" may well be a class.
            statistic = STATISTIC.fullmatch(text) and (column.numeric or column not in self._chosen)
            if (statistic or TOTAL.fullmatch(text)) and column.counts[text] <= 1:
                return True
        return False

    def _is_sum(self, row: Row, values: Floats) -> bool:
        """Is the last of `values` the sum of the others, in a row unlike theirs?"""
        body = self._table.body
        odd = not body.is_full(row) or body.count(row, Kind.WORD) > 0
        # A full row with a name of its own, in any language, needs more rows to rule out chance.
        named = any(not c.numeric and c not in self._chosen for c in self._table.columns)
        if not (odd and len(values) > 3) and not (named and len(values) > 5 and values.min() >= 0):
            return False
        with np.errstate(all="ignore"):
            sums = values[:-1, :2].sum(axis=0)
            return bool(sums.all() and np.allclose(values[-1, :2], sums, rtol=1e-6, atol=0))
