"""The table in a grid: its columns, and how their numbers are written."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from explorer.data.dataset import MAX_ROWS, InputError, Layout
from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.readers.cells import (
    Cell,
    Kind,
    Row,
    is_comment,
    is_missing,
    kind_of,
    text_of,
    trimmed,
)
from explorer.data.readers.dates import is_date
from explorer.data.readers.decimal_separator import DecimalMark, find_marks
from explorer.data.readers.dialect import GAPS, SPACES
from explorer.data.readers.grid import Declared, Grid, RowBatch, check_width, too_many_rows
from explorer.data.readers.header import (
    Body,
    find_header,
    names_from_two_rows,
    thinned,
    uncommented,
)
from explorer.data.readers.missing import MissingValues
from explorer.data.readers.numerals import fraction, plain_number
from explorer.data.readers.orange import declared_in_name, declared_in_rows

_FEW_VALUES = 12


@dataclass(frozen=True, eq=False)
class TableColumn:
    index: int
    name: str
    named: bool
    """False if the name is made up from its place."""
    kind: ColumnKind
    """How it is read: as the file declares, or else as its sample suggests."""
    mark: DecimalMark
    cells: Sequence[Cell]
    """From the sample, in the file's order."""
    declared: Declared
    missing: MissingValues

    @property
    def numeric(self) -> bool:
        return self.kind is ColumnKind.NUMBER

    @property
    def kind_declared(self) -> bool:
        return self.declared.kind is not None

    @property
    def role(self) -> ColumnRole | None:
        """What the file says that it is for."""
        return self.declared.role

    @cached_property
    def counts(self) -> Counter[str]:
        """How often each value is in the sample."""
        counts: Counter[str] = Counter()
        for cell, count in Counter(self.cells).items():
            counts[text_of(cell)] += count
        return counts

    @cached_property
    def present(self) -> Counter[str]:
        """The counts without the missing values."""
        return Counter({text: n for text, n in self.counts.items() if text not in self.missing})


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
    lines, rows = grid.sample
    in_rows = () if grid.declared or grid.layout.header is False else declared_in_rows(rows)
    body = Body.of(_without_missing(rows[3:] if in_rows else rows, grid.layout))
    if body.filled < 2 and not any(len(trimmed(row)) > 1 for row in rows):
        setting = (
            "choose another sheet (--sheet)" if grid.sheets else "set the separator (--separator)"
        )
        problem = f"No table of two or more columns was found. If there is one, {setting}."
        raise InputError(" ".join([problem, *grid.notes]))
    by_blanks = grid.layout.separator in (SPACES, GAPS)
    at, start = (0, 3) if in_rows else (None, 0)
    if not in_rows and not grid.declared:
        at, start = find_header(rows, body, grid.layout.header, by_blanks)
    header = None if at is None else uncommented(rows[at], by_blanks)
    data = [row for row in rows[start:] if len(row) == body.width and row != header]
    data = [row for row in data if not (0 in body.numeric and is_comment(row))]
    if not any(map(trimmed, rows[start:])):
        raise InputError("The table has a header but no rows below it.")
    if start >= grid.head_size:
        raise InputError(f"No table starts in the first {grid.head_size:,} lines. Delete them.")
    _check_length(grid, len(data))
    notes = grid.notes
    declared = list(grid.declared or in_rows)
    if not declared:
        names = names_from_two_rows(header or (), rows[at - 1] if at else ())
        declared = list(map(declared_in_name, names))
    if grid.declared:
        _check_declared(grid, body)
    elif at is not None and _lacks_a_name(rows[at], len(declared), data, lines[at], grid):
        row_names = _are_distinct([row[0] for row in data])
        declared.insert(0, Declared("", role=ColumnRole.IGNORE if row_names else None))
        use = "is taken for row names" if row_names else "has none"
        notes = (*notes, f"The header is one name short, so the first column {use}.")
    above = range(0 if in_rows else start)
    left_out = tuple(lines[i] for i in above if i != at and trimmed(rows[i]))
    columns = _columns(declared, data, body, grid)
    if grid.notes and sum(any(map(text_of, column.cells)) for column in columns) < 2:
        raise InputError(" ".join(["Fewer than two columns have values.", *grid.notes]))
    return ParsedTable(grid, body, columns, header, start, left_out, notes)


def _without_missing(rows: Sequence[Row], layout: Layout) -> Sequence[Row]:
    """With the usual sign for the user's missing values, lest they hide a column of numbers."""
    if not layout.missing:
        return rows
    missing = MissingValues.of(layout)
    return [["?" if text_of(c) in missing.texts else c for c in row] for row in rows]


def _check_length(grid: Grid, rows_in_sample: int) -> None:
    """Refuse at once what is plainly too long; reading counts the rest exactly."""
    lines = grid.sample.lines
    heights = [b - a for a, b in pairwise(lines[: min(100, grid.head_size)])]
    share = rows_in_sample / len(lines) * len(heights) / max(1, sum(heights))
    if share * grid.line_count > 1.1 * MAX_ROWS:
        raise too_many_rows()


def _check_declared(grid: Grid, body: Body) -> None:
    if max((len(trimmed(row)) for row in body.rows), default=0) != len(grid.declared):
        raise InputError(
            f"The file declares {len(grid.declared)} attributes, but its rows have {body.width}."
        )


def _are_distinct(cells: Sequence[Cell]) -> bool:
    return len(set(cells)) == len(cells)


def _lacks_a_name(header: Row, names: int, data: Sequence[Row], line: int, grid: Grid) -> bool:
    """Row names and classes may lack a name. Any other mismatch would shift the columns."""
    widths = Counter(len(trimmed(row)) for row in thinned(data))
    width = max(widths, key=widths.__getitem__, default=0)
    if width <= names:
        return False
    firsts = [text_of(row[0]) for row in data]
    numbers = [text for text in firsts if plain_number(text) is not None]
    like_names = not numbers or (_are_distinct(firsts) and all(map(str.isdecimal, numbers)))
    matching = (row for row in grid.sample.rows if len(row) == names and row != header)
    some_match = any(Kind.NUMBER in map(kind_of, row) for row in matching)
    if width == names + 1 and like_names and not some_match:
        return True
    raise InputError(
        f"Line {line:,} has {names} names, but most rows have {width} cells. Put quotes "
        "around values that hold the separator, set the separator (--separator), or say that "
        "there is no header (--no-header)."
    )


def _columns(
    declared: list[Declared], data: Sequence[Row], body: Body, grid: Grid
) -> tuple[TableColumn, ...]:
    cells: list[Sequence[Cell]] = list(zip(*data, strict=True))
    count = max(len(declared), len(cells))
    cells += [()] * (count - len(cells))
    declared = declared + [Declared("")] * (count - len(declared))
    while count and not declared[count - 1].name and not any(map(text_of, cells[count - 1])):
        count -= 1
    check_width(count)
    # A column that is nearly empty may have no value at all in the rows of the body.
    evidence = {i: cells[i] for i in range(count)}
    evidence |= {i: [row[i] for row in body.rows] for i in body.numeric if i < count}
    missing = [MissingValues.of(grid.layout, column.values) for column in declared]
    kinds = [declared[i].kind or _found_kind(evidence[i], missing[i]) for i in range(count)]
    numeric = [i for i in range(count) if i in body.numeric or kinds[i] is ColumnKind.NUMBER]
    marks = find_marks({i: evidence[i] for i in numeric}, grid.layout)
    return tuple(
        TableColumn(
            i,
            name,
            bool(declared[i].name),
            kinds[i],
            marks.get(i, DecimalMark(grid.layout.decimal)),
            cells[i],
            declared[i],
            missing[i],
        )
        for i, name in enumerate(_distinct([column.name for column in declared[:count]]))
    )


def _found_kind(cells: Sequence[Cell], missing: MissingValues) -> ColumnKind:
    """What most of the cells are, unless the others are too regular to be mistakes."""
    counts = Counter(text for text in map(text_of, cells) if text not in missing)
    words = {text: n for text, n in counts.items() if kind_of(text) is Kind.WORD}
    numbers = sum(n for text, n in counts.items() if text not in words and not is_missing(text))
    dates = sum(n for text, n in words.items() if is_date(text))
    if 2 * dates > counts.total():
        return ColumnKind.DATE
    # Fractions alone may be something else, such as 120/80 or a day and a month.
    if numbers and all(fraction(text) is not None for text in words):
        return ColumnKind.NUMBER
    # Such as 2, 3, 4 and "5more"; or ticket numbers, of which many have letters.
    few = len(counts) <= min(_FEW_VALUES, counts.total() / 3)
    levels = few and sum(words.values()) > len(words)
    codes = len(words) > max(_FEW_VALUES, len(counts) / 5)
    signs = not any(character.isalnum() for text in words for character in text)
    if numbers and (signs or (numbers > sum(words.values()) and not levels and not codes)):
        return ColumnKind.NUMBER
    return ColumnKind.CATEGORY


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
