"""Rows of cells, whatever kind of file they came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ensembles.arrays import Floats, Ints
from explorer.data.dataset import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, InputError, Layout
from explorer.data.readers.cells import Row

HEAD_ROWS = 1000
SPREAD_ROWS = 200


class Wanted(NamedTuple):
    """What a reading needs from a grid."""

    first_line: int
    width: int
    """The cells in a regular row."""
    numbers: dict[int, str | None]
    """The columns to read as numbers, each with its decimal mark."""
    labels: int | None

    @property
    def batch_rows(self) -> int:
        # Small batches stay in the processor's cache and never wake the garbage collector.
        return min(500, 50_000 // self.width)


class Parsed(NamedTuple):
    numbers: dict[int, Floats | Ints]
    codes: Ints
    """For each row, the place of its label in `labels`."""
    labels: list[str]


class RowBatch(NamedTuple):
    lines: Sequence[int]
    """Where each row starts in the file, counted from 1."""
    rows: Sequence[Row]
    parsed: Parsed | None = None
    """The wanted columns, if the rows were regular enough to be read all at once."""


@dataclass(frozen=True)
class Grid:
    """Everything in a file or sheet: the table, and whatever stands around it."""

    sample: RowBatch
    """The first rows, then some from all over the rest, whose lines are given as 0."""
    head_size: int
    """How many of those are the first rows."""
    batches: Callable[[Wanted], Iterator[RowBatch]]
    line_count: int
    layout: Layout
    sheets: tuple[str, ...] = ()
    declared: dict[int, tuple[str, bool]] = field(default_factory=dict)
    """Each column's name and whether it is numeric, in a format that states them."""

    @property
    def line_word(self) -> str:
        return "row" if self.sheets else "line"


def too_many_rows() -> InputError:
    return InputError(f"The table has more than {MAX_ROWS:,} rows, the limit. Use a sample of it.")


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"The table has more than {MAX_COLUMNS:,} columns, the limit. Keep only those you need."
        )


def check_size(size: int, what: str = "The data") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} is larger than {MAX_BYTES // 10**6} MB, the limit. "
            "Keep only the rows and columns you need."
        )
