"""The table in a grid: its columns, and how their numbers are written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from explorer.data.dataset import MAX_ROWS, InputError, Layout
from explorer.data.readers.cells import Cell, Kind, Row, kind_of, label_of, text_of, trimmed
from explorer.data.readers.decimal_separator import DecimalMark, find_marks
from explorer.data.readers.grid import Grid, RowBatch, check_width, too_many_rows
from explorer.data.readers.header import Body, find_header, is_comment, thinned, uncommented
from explorer.data.readers.numerals import plain_number
from explorer.data.readers.separator import GAPS, SPACES


@dataclass(frozen=True, eq=False)
class TableColumn:
    index: int
    name: str
    named: bool
    """False if the name is made up from its place."""
    numeric: bool
    mark: DecimalMark
    cells: Sequence[Cell]
    """From the sample, in the file's order."""

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value is in the sample."""
        counts: Counter[str] = Counter()
        for cell, count in Counter(self.cells).items():
            counts[text_of(cell)] += count
        return counts


@dataclass(frozen=True)
class ParsedTable:
    grid: Grid
    body: Body
    columns: tuple[TableColumn, ...]
    header: Row | None
    start: int
    """How many rows of the grid come before the data."""
    left_out: tuple[int, ...]
    """The lines among those that hold something other than the header."""
    notes: tuple[str, ...]

    @property
    def by_blanks(self) -> bool:
        return self.grid.layout.separator in (SPACES, GAPS)

    @property
    def sample(self) -> RowBatch:
        return RowBatch(self.grid.sample.lines[self.start :], self.grid.sample.rows[self.start :])

    @property
    def layout(self) -> Layout:
        """What was found; the decimal mark only if every numeric column agrees on it."""
        marks = {c.mark.decimal for c in self.columns if c.numeric and c.mark.matters}
        decimal = self.grid.layout.decimal or (marks.pop() if len(marks) == 1 else None)
        header = self.header is not None or bool(self.grid.declared)
        return replace(self.grid.layout, decimal=decimal, header=header)

    def is_misshapen(self, row: Row) -> bool:
        """Has it gained or lost a cell, so that its values may be in the wrong columns?"""
        if len(row) == self.body.width:
            return False
        return self.by_blanks or len(trimmed(row)) > len(self.columns)

    def is_commented_out(self, row: Row) -> bool:
        """Unless the first column holds values such as #12, a leading # makes a comment."""
        return is_comment(row) and not self._hash_is_data

    @cached_property
    def _hash_is_data(self) -> bool:
        marked = (
            row for row in self.sample.rows if is_comment(row) and len(row) == self.body.width
        )
        return 0 not in self.body.numeric and any(
            self.body.count(row, Kind.NUMBER) and not str(row[0]).startswith("# ") for row in marked
        )


def find_table(grid: Grid) -> ParsedTable:
    lines, rows, _ = grid.sample
    body = Body.of(rows)
    if body.filled < 2 and not any(len(trimmed(row)) > 1 for row in rows):
        setting = (
            "choose another sheet (--sheet)" if grid.sheets else "set the separator (--separator)"
        )
        raise InputError(f"No table of two or more columns was found. If there is one, {setting}.")
    by_blanks = grid.layout.separator in (SPACES, GAPS)
    at, start = (
        (None, 0) if grid.declared else find_header(rows, body, grid.layout.header, by_blanks)
    )
    header = None if at is None else uncommented(rows[at], by_blanks)
    data = [row for row in rows[start:] if len(row) == body.width and row != header]
    data = [row for row in data if not (0 in body.numeric and is_comment(row))]
    if not any(map(trimmed, rows[start:])):
        raise InputError("The table has a header but no rows below it.")
    if start >= grid.head_size:
        raise InputError(f"No table starts in the first {grid.head_size:,} lines. Delete them.")
    _check_length(grid, len(data))
    notes: tuple[str, ...] = ()
    names = [label_of(cell) for cell in header or ()]
    if grid.declared:
        names = _declared_names(grid, body)
    elif at is not None and _lacks_a_name(names, data, lines[at], grid):
        names = ["", *names]
        notes = ("The header is one name short, so the first column is taken for row names.",)
    left_out = tuple(lines[i] for i in range(start) if i != at and trimmed(rows[i]))
    return ParsedTable(
        grid, body, _columns(names, data, body, grid), header, start, left_out, notes
    )


def _check_length(grid: Grid, rows_in_sample: int) -> None:
    """Refuse at once what is plainly too long; reading counts the rest exactly."""
    lines = grid.sample.lines
    heights = [b - a for a, b in pairwise(lines[: min(100, grid.head_size)])]
    share = rows_in_sample / len(lines) * len(heights) / max(1, sum(heights))
    if share * grid.line_count > 1.1 * MAX_ROWS:
        raise too_many_rows()


def _declared_names(grid: Grid, body: Body) -> list[str]:
    if max(len(trimmed(row)) for row in body.rows) != len(grid.declared):
        raise InputError(
            f"The file declares {len(grid.declared)} attributes, but its rows have {body.width}."
        )
    return [name for name, _ in grid.declared.values()]


def _lacks_a_name(names: list[str], data: Sequence[Row], line: int, grid: Grid) -> bool:
    """R writes no name over its row names. Any other mismatch would shift the columns."""
    widths = Counter(len(trimmed(row)) for row in thinned(data))
    width = max(widths, key=widths.__getitem__, default=0)
    if width <= len(names):
        return False
    firsts = [text_of(row[0]) for row in data]
    like_names = len(set(firsts)) == len(firsts) and all(
        text.isdecimal() or plain_number(text) is None for text in firsts
    )
    matching = (row for row in grid.sample.rows if len(row) == len(names))
    some_match = any(Kind.NUMBER in map(kind_of, row) and list(row) != names for row in matching)
    if width == len(names) + 1 and like_names and not some_match:
        return True
    raise InputError(
        f"Line {line:,} has {len(names)} names, but most rows have {width} cells. Put quotes "
        "around values that hold the separator, set the separator (--separator), or say that "
        "there is no header (--no-header)."
    )


def _columns(
    names: list[str], data: Sequence[Row], body: Body, grid: Grid
) -> tuple[TableColumn, ...]:
    cells: list[Sequence[Cell]] = list(zip(*data, strict=True))
    count = max(len(trimmed(names)), len(cells))
    cells += [()] * (count - len(cells))
    names = names + [""] * (count - len(names))
    while count and not names[count - 1] and not any(map(text_of, cells[count - 1])):
        count -= 1
    check_width(count)
    numeric = {i for i in body.numeric if grid.declared.get(i, ("", True))[1]}
    marks = find_marks({i: [row[i] for row in body.rows] for i in body.numeric}, grid.layout)
    return tuple(
        TableColumn(
            i,
            name,
            bool(names[i]),
            i in numeric,
            marks.get(i, DecimalMark(grid.layout.decimal)),
            cells[i],
        )
        for i, name in enumerate(_distinct(names[:count]))
    )


def _distinct(names: list[str]) -> list[str]:
    taken: dict[str, None] = {}
    repeats: Counter[str] = Counter()
    for index, written in enumerate(names, 1):
        name = base = written or f"column {index}"
        while name in taken:
            repeats[base] += 1
            name = f"{base} ({repeats[base] + 1})"
        taken[name] = None
    return list(taken)
