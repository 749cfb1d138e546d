"""Rows of cells, whatever kind of file they came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from explorer.data.cells import Row
from explorer.data.dataset import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, InputError, Layout

HEAD_ROWS = 2000
SPREAD_ROWS = 500


class Batch(NamedTuple):
    lines: Sequence[int]
    """Where each row starts in the file, counted from 1."""
    rows: Sequence[Row]


@dataclass(frozen=True)
class Grid:
    """Everything in a file or sheet: the table, and whatever stands around it."""

    sample: Batch
    """The first rows, then some from all over the rest."""
    batches: Callable[[int], Iterator[Batch]]
    """All rows from the top, so many at a time."""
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
