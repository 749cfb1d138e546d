"""Delimited text as a grid."""

import csv
import re
from collections.abc import Iterator
from dataclasses import replace
from io import StringIO
from itertools import accumulate, chain, islice

from explorer.data.dataset import MAX_ROWS, InputError, Layout
from explorer.data.grid import HEAD_ROWS, SPREAD_ROWS, Batch, Grid, check_width, too_many_rows
from explorer.data.numerals import is_number
from explorer.data.separator import Dialect, find_separator

LINE_END = re.compile(r"\r\n?|\n")

_BLOCK = 1 << 16
_LONGEST_LINE = 1 << 22
_SAMPLE_CHARACTERS = 400_000


def text_grid(text: str, layout: Layout, quote: str = '"', escape: str | None = None) -> Grid:
    line_end = "\n" if "\n" in text else "\r"
    line_count = text.count(line_end) + 1
    if line_count > 3 * MAX_ROWS:  # Room for blank lines and for cells of several lines.
        raise too_many_rows()
    head = _head(text)
    dialect = Dialect(layout.separator or find_separator(head, quote, escape), quote, escape)
    first = next(_batches(iter(head), dialect, len(head)))
    rest = _spread(text, sum(map(len, head)), line_end, dialect)
    sample = Batch([*first.lines, *rest.lines], [*first.rows, *rest.rows])
    check_width(max(map(len, sample.rows)) - 1)  # One more may be a trailing separator.
    return Grid(
        sample,
        lambda size: _batches(_lines(text), dialect, size),
        line_count,
        replace(layout, separator=dialect.separator),
    )


def _lines(text: str) -> Iterator[str]:
    return chain.from_iterable(StringIO(block, newline="") for block in _blocks(text))


def _blocks(text: str) -> Iterator[str]:
    """Whole lines, a few at a time: one StringIO of it all would take four bytes a character."""
    start = 0
    while start < len(text):
        found = LINE_END.search(text, start + _BLOCK, start + _LONGEST_LINE)
        end = found.end() if found else len(text)
        if end - start > _LONGEST_LINE:
            raise InputError("A line has millions of characters: too long for a row of a table.")
        yield text[start:end]
        start = end


def _head(text: str) -> list[str]:
    lines, characters = [], 0
    for line in islice(_lines(text), HEAD_ROWS):
        lines.append(line)
        characters += len(line)
        if characters > _SAMPLE_CHARACTERS and len(lines) >= 10:
            break
    return lines


def _spread(text: str, start: int, line_end: str, dialect: Dialect) -> Batch:
    """Single lines from all over the rest, since many files are sorted by class."""
    lines, rows = [], []
    count = min(SPREAD_ROWS, text.count(line_end, 0, start) + 1)
    line, counted = 1, 0
    for offset in range(start - 1, len(text), len(text) // count + 1):
        begin = text.find(line_end, offset) + 1
        end = text.find(line_end, begin, begin + _LONGEST_LINE // count)
        if begin > counted and end > 0:
            line, counted = line + text.count(line_end, counted, begin), begin
            for row in dialect.rows_or_none([text[begin:end]]):
                lines.append(line)
                rows.append(row)
    return Batch(lines, rows)


def _batches(lines: Iterator[str], dialect: Dialect, size: int) -> Iterator[Batch]:
    reader = dialect.reader(lines)
    while True:
        first = reader.line_num + 1
        rows: list[list[str]] = []
        try:
            rows.extend(islice(reader, size))
        except csv.Error as error:
            raise InputError(
                f"A cell that starts in line {_starts(first, rows)[-1]:,} is far too long. "
                "Close its quote, or set the separator (--separator)."
            ) from error
        if not rows:
            return
        if reader.line_num == first + len(rows) - 1:
            yield Batch(range(first, first + len(rows)), rows)
        else:
            batch = Batch(_starts(first, rows)[:-1], rows)
            _check_quotes(batch, dialect)
            yield batch


def _starts(first: int, rows: list[list[str]]) -> list[int]:
    """The line on which each row starts, and the one after the last."""
    heights = (1 + len(LINE_END.findall(" ".join(row))) for row in rows)
    return list(accumulate(heights, initial=first))


def _check_quotes(batch: Batch, dialect: Dialect) -> None:
    """A cell may span lines, but one that holds whole rows comes from a stray quote."""
    widths = set(map(len, batch.rows[:50]))
    for line, row in zip(*batch, strict=True):
        for cell in map(str, row):
            inside = (
                dialect.rows_or_none(LINE_END.split(cell)[1:4])
                if "\n" in cell or "\r" in cell
                else []
            )
            if any(_is_like_row(cells, widths) for cells in inside):
                raise InputError(
                    f"A quote opens in line {line:,} and is not closed there, so it swallows "
                    "the rows below. Close it or remove it."
                )


def _is_like_row(cells: list[str], widths: set[int]) -> bool:
    count = sum(map(is_number, cells))
    return len(cells) > 1 and (2 * count > len(cells) or (count > 0 and len(cells) in widths))
