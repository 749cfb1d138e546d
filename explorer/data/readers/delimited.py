"""Delimited text as a grid."""

import csv
import re
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from io import StringIO
from itertools import accumulate, chain, islice

from explorer.data.dataset import MAX_ROWS, InputError, Layout
from explorer.data.readers.bulk import read_in_bulk
from explorer.data.readers.grid import (
    HEAD_ROWS,
    SPREAD_ROWS,
    Grid,
    RowBatch,
    Wanted,
    check_width,
    too_many_rows,
)
from explorer.data.readers.numerals import is_number
from explorer.data.readers.separator import Dialect, Reader, find_separator

LINE_END = re.compile(r"\r\n?|\n")

_EMPTY = ",; \t\r\n"
_BLOCK = 1 << 20
_READERS = 2
_LONGEST_LINE = 1 << 22
_SAMPLE_CHARACTERS = 400_000


def text_grid(text: str, layout: Layout, quote: str = '"', escape: str | None = None) -> Grid:
    text = _without_empty_end(text)
    line_end = "\n" if "\n" in text else "\r"
    line_count = text.count(line_end) + 1
    if line_count > 3 * MAX_ROWS:  # Room for blank lines and for cells of several lines.
        raise too_many_rows()
    head = _head(text)
    dialect = Dialect(layout.separator or find_separator(head, quote, escape), quote, escape)
    first = _take(dialect.reader(head), len(head), 0, dialect)
    rest = _spread(text, head, line_end, dialect)
    sample = RowBatch([*first.lines, *[0] * len(rest)], [*first.rows, *rest])
    check_width(max(map(len, sample.rows)) - 1)  # One more may be a trailing separator.
    layout = replace(layout, separator=dialect.separator)
    return Grid(sample, len(first.rows), partial(_batches, text, dialect), line_count, layout)


def _without_empty_end(text: str) -> str:
    """A spreadsheet may write a million rows of bare separators below its data."""
    if text[-100:].strip(_EMPTY):
        return text
    last = LINE_END.search(text, len(text.rstrip(_EMPTY)))
    return text[: last.end()] if last else text


def _first_lines(text: str) -> Iterator[str]:
    return chain.from_iterable(StringIO(block, newline="") for block in _blocks(text, 0, 1 << 14))


def _blocks(text: str, start: int, size: int) -> Iterator[str]:
    """Whole lines, about `size` characters at a time."""
    while start < len(text):
        found = LINE_END.search(text, start + size, start + _LONGEST_LINE)
        end = found.end() if found else len(text)
        if end - start > _LONGEST_LINE:
            raise InputError("A line has millions of characters: too long for a row of a table.")
        yield text[start:end]
        start = end


def _head(text: str) -> list[str]:
    lines, characters = [], 0
    for line in islice(_first_lines(text), HEAD_ROWS):
        lines.append(line)
        characters += len(line)
        if characters > _SAMPLE_CHARACTERS and len(lines) >= 10:
            break
    return lines


def _spread(text: str, head: list[str], line_end: str, dialect: Dialect) -> list[list[str]]:
    """Single lines from all over the rest, since many files are sorted by class."""
    start, count = sum(map(len, head)), min(SPREAD_ROWS, len(head))
    step = (len(text) - start) // count + 1
    begins = {text.find(line_end, offset) + 1 for offset in range(start, len(text), step)}
    rows: list[list[str]] = []
    for begin in sorted(begins - {0}):
        end = text.find(line_end, begin, begin + _LONGEST_LINE // count)
        rows += dialect.rows_or_none([text[begin:end]]) if end > 0 else []
    return rows


def _batches(text: str, dialect: Dialect, wanted: Wanted) -> Iterator[RowBatch]:
    line = wanted.first_line
    blocks = _blocks(text, sum(map(len, islice(_first_lines(text), line - 1))), _BLOCK)
    tried = _tried_in_bulk(blocks, partial(read_in_bulk, dialect=dialect, wanted=wanted))
    for block, attempt in tried:
        if batch := attempt.result():
            yield batch._replace(lines=range(line, line + len(batch.lines)))
            line += len(batch.lines)
        else:
            onward = chain([block], (later for later, _ in tried))
            line += yield from _row_by_row(onward, line, dialect, wanted.batch_rows)


def _tried_in_bulk(
    blocks: Iterator[str], read: Callable[[str], RowBatch | None]
) -> Iterator[tuple[str, Future[RowBatch | None]]]:
    """Each block with its reading, begun a little ahead, since pandas parses without the GIL."""
    ahead: deque[tuple[str, Future[RowBatch | None]]] = deque()
    with ThreadPoolExecutor(_READERS) as pool:
        for block in blocks:
            ahead.append((block, pool.submit(read, block)))
            if len(ahead) > _READERS:
                yield ahead.popleft()
        yield from ahead


def _row_by_row(
    blocks: Iterator[str], first_line: int, dialect: Dialect, size: int
) -> Generator[RowBatch, None, int]:
    """Read the first block, and more only if a cell runs over its end. Returns the lines read."""
    available = 0

    def lines_of(block: str) -> list[str]:
        nonlocal available
        lines = list(StringIO(block, newline=""))
        available += len(lines)
        return lines

    reader = dialect.reader(
        chain(lines_of(next(blocks)), chain.from_iterable(map(lines_of, blocks)))
    )
    while left := available - reader.line_num:
        yield _take(reader, min(size, left), first_line - 1, dialect)
    return available


def _take(reader: Reader, count: int, lines_before: int, dialect: Dialect) -> RowBatch:
    first = lines_before + reader.line_num + 1
    rows: list[list[str]] = []
    try:
        rows.extend(islice(reader, count))
    except csv.Error as error:
        raise InputError(
            f"A cell that starts in line {_starts(first, rows)[-1]:,} is far too long. "
            "Close its quote, or set the separator (--separator)."
        ) from error
    if lines_before + reader.line_num == first + len(rows) - 1:
        return RowBatch(range(first, first + len(rows)), rows)
    batch = RowBatch(_starts(first, rows)[:-1], rows)
    _check_quotes(batch, dialect)
    return batch


def _starts(first: int, rows: list[list[str]]) -> list[int]:
    """The line on which each row starts, and the one after the last."""
    heights = (1 + len(LINE_END.findall(" ".join(row))) for row in rows)
    return list(accumulate(heights, initial=first))


def _check_quotes(batch: RowBatch, dialect: Dialect) -> None:
    """A cell may span lines, but one that holds whole rows comes from a stray quote."""
    widths = set(map(len, batch.rows[:50]))
    for line, row in zip(batch.lines, batch.rows, strict=True):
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
