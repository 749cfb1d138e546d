"""The rows that did not become points: which, and why."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.data.phrases import Lines, listed
from explorer.data.readers.cells import (
    TOTAL,
    Kind,
    Row,
    is_comment,
    kind_of,
    quoted,
    text_of,
    trimmed,
)
from explorer.data.readers.grid import Block, Cells
from explorer.data.readers.header import filled
from explorer.data.readers.table import ParsedTable, TableColumn


class SkippedRows:
    """Skipped rows are data that cannot be used; titles, notes and totals are not data."""

    def __init__(self, table: ParsedTable, columns: Sequence[TableColumn], features: int) -> None:
        """`columns` are so many features, then the target, then perhaps the weights."""
        self._table = table
        self._columns = columns
        self._target = features
        self._header = _as_names(table.header or ())
        self._reasons: defaultdict[str, Lines] = defaultdict(Lines)
        self._unread: defaultdict[TableColumn, Lines] = defaultdict(Lines)
        self._examples: dict[str | TableColumn, str] = {}
        self._text = Lines()
        self._totals = Lines()
        self._last_gap = -1
        self.skipped = 0
        self.next_table: int | None = None
        """The line on which a table with other columns begins."""
        for line in table.left_out:
            self._text.add(line)

    def sift(self, block: Block, values: Floats) -> Bools:
        """Which rows become points. `values` is (columns, rows); unreadable cells become gaps."""
        features, required = values[: self._target], values[self._target :]
        unreadable = np.isinf(features)
        suspect = ~block.regular | unreadable.any(axis=0) | np.isnan(features).all(axis=0)
        suspect |= ~np.isfinite(required).all(axis=0) | (required[1:] < 0).any(axis=0)
        suspect |= self._repeats_header(block)
        kept = ~suspect
        places = np.flatnonzero(suspect).tolist()
        for place, row in zip(places, block.rows(places) if places else [], strict=True):
            kept[place] = self._keeps(block.lines[place], row, values[:, place])
            if self.next_table:
                kept[place:] = False
                break
        features[unreadable] = np.nan
        return kept

    def add_totals(self, lines: Iterable[int]) -> None:
        for line in sorted(lines):
            self._totals.add(line)
        self._totals.first.sort()

    def unread_note(self) -> list[str]:
        word = self._table.grid.line_word
        cells = [
            f"{column.name} is not a {column.kind} in {lines.phrase(word)}{self._examples[column]}"
            for column, lines in self._unread.items()
        ]
        return [f"Cells that cannot be read count as missing: {listed(cells)}."] if cells else []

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

    def _repeats_header(self, block: Block) -> Bools | bool:
        """Among categories alone, a repeated header has no unreadable cell to give it away."""
        index = self._columns[self._target].index
        cells = block.columns[index]
        if any(c.numeric for c in self._columns) or not isinstance(cells, Cells):
            return False
        named = np.array([text_of(cell).casefold() in self._header for cell in cells.distinct])
        return named[cells.codes]

    def _keeps(self, line: int, row: Row, values: Floats) -> bool:
        """Does the row, which was read as `values`, become a point? If not, record why."""
        if not trimmed(row):
            self._last_gap = line
            return False
        if not self._is_data(row) and self._leaves_out(line, row, values):
            return False
        if reason := self._fault(row, values):
            self.skipped += 1
            self._reasons[reason].add(line)
            return False
        for place in np.flatnonzero(np.isinf(values)).tolist():
            column = self._columns[place]
            self._unread[column].add(line)
            self._examples.setdefault(column, f" ({quoted(row[column.index])})")
        return True

    def _leaves_out(self, line: int, row: Row, values: Floats) -> bool:
        """Is it something other than data? If so, record what."""
        body = self._table.body
        # Words in place of all the numbers, and a class that is new, are no point with gaps.
        only_words = 0 < len(body.numeric) == body.count(row, Kind.WORD)
        new_class = np.isfinite(values[self._target]) and not body.has_known_label(row)
        if self._starts_table(line, row):
            self.next_table = line
        elif self._is_text(row) or (only_words and new_class and len(body.numeric) > 1):
            self._text.add(line)
            self._last_gap = line
        elif any(TOTAL.fullmatch(text_of(cell)) for cell in row) and not body.has_known_label(row):
            self._totals.add(line)
        else:
            return False
        return True

    def _fault(self, row: Row, values: Floats) -> str:
        """Why this row of data cannot be used; empty if it can."""
        if self._table.is_misshapen(row):
            return f"there are too {'many' if len(row) > len(self._table.columns) else 'few'} cells"
        for place, column in enumerate(self._columns[self._target :], self._target):
            cell = row[column.index] if column.index < len(row) else ""
            if np.isinf(values[place]):
                reason = f"{column.name} is not a {column.kind}"
                self._examples.setdefault(reason, f" ({quoted(cell)})")
                return reason
            if np.isnan(values[place]):
                reason = f"{column.name} is missing"
                if text_of(cell).isalpha() and column.missing.usual and not column.numeric:
                    advice = f" (if {quoted(cell)} is a class, say what is missing with --missing)"
                    self._examples.setdefault(reason, advice)
                return reason
            if place > self._target and values[place] < 0:
                return f"{column.name} is negative"
        return ""

    def _is_data(self, row: Row) -> bool:
        """A quick answer for the commonest case, a numbered or measured row with a gap."""
        return len(row) == self._table.body.width and kind_of(row[0]) in (Kind.NUMBER, Kind.MISSING)

    def _starts_table(self, line: int, row: Row) -> bool:
        names = _as_names(row)
        if not self._header or names == self._header or is_comment(row):
            return False
        body = self._table.body
        only_words = body.count(row, Kind.WORD) == len(body.numeric)
        all_names = only_words and not body.has_known_label(row)
        set_apart = self._last_gap == line - 1 and len(names) == len(self._header)
        prose = self._table.by_blanks or any(name.endswith((".", ":")) for name in names)
        return sorted(names) == sorted(self._header) or (all_names and set_apart and not prose)

    def _is_text(self, row: Row) -> bool:
        body = self._table.body
        if _as_names(row) == self._header:
            return True
        if self._table.is_commented_out(row):
            return True
        if body.has_known_label(row) or body.count(row, Kind.MISSING):
            return False
        if len(row) != body.width:
            numbers, words = body.count(row, Kind.NUMBER), body.count(row, Kind.WORD)
            return kind_of(row[0]) is not Kind.NUMBER and (not numbers or numbers <= words)
        return not body.count(row, Kind.NUMBER) and 2 * filled(row) <= body.filled


def _as_names(row: Row) -> list[str]:
    return [text_of(cell).casefold() for cell in trimmed(row)]
