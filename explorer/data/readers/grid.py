"""Rows of cells, whatever kind of file they came from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from ensembles.arrays import Bools, Floats, Ints
from explorer.data.dataset import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, InputError, Layout
from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.readers.cells import Cell, Row, is_comment

HEAD_ROWS = 1000
SPREAD_ROWS = 200
MAX_CELLS = 20_000_000
"""Of a format that does not write every cell, so that a small file may hold a vast table."""

_BATCH_CELLS = 100_000


class Wanted(NamedTuple):
    """What a reading needs from a grid."""

    first_line: int
    width: int
    """The cells in a regular row."""
    indices: set[int]
    numbers: dict[int, str | None]
    """Those of the columns that hold numbers, each with its decimal mark."""


class Cells(NamedTuple):
    """A column in which each distinct cell needs reading only once."""

    codes: Ints
    """For each row, the place of its cell in `distinct`."""
    distinct: list[Cell]

    @classmethod
    def of(cls, cells: NDArray[Any]) -> Self:
        import pandas as pd

        codes, distinct = pd.factorize(cells)
        return cls(codes, distinct.tolist())


class Block(NamedTuple):
    """The wanted columns of some consecutive rows."""

    lines: Sequence[int]
    regular: Bools
    """Which rows have the usual number of cells and do not look like comments."""
    columns: dict[int, Floats | Cells]
    rows: Callable[[Sequence[int]], list[Row]]
    """The whole rows at these places, for the few that need a closer look."""


class RowBatch(NamedTuple):
    lines: Sequence[int]
    """Where each row starts in the file, counted from 1."""
    rows: Sequence[Row]

    def block(self, wanted: Wanted) -> Block:
        rows = self.rows
        regular = np.array([len(row) == wanted.width and not is_comment(row) for row in rows])
        columns: dict[int, Floats | Cells] = {
            index: Cells.of(np.array([r[index] if index < len(r) else "" for r in rows], object))
            for index in wanted.indices
        }
        return Block(self.lines, regular, columns, lambda indices: [rows[i] for i in indices])


@dataclass(frozen=True)
class Declared:
    """What a file states about a column."""

    name: str
    kind: ColumnKind | None = None
    role: ColumnRole | None = None
    values: tuple[str, ...] = ()
    """Categories that it lists. None of them is a missing value."""
    day_first: bool | None = None


@dataclass(frozen=True)
class Grid:
    """Everything in a file or sheet: the table, and whatever stands around it."""

    sample: RowBatch
    """The first rows, then some from all over the rest, whose lines are given as 0."""
    head_size: int
    """How many of those are the first rows."""
    blocks: Callable[[Wanted], Iterator[Block]]
    line_count: int
    layout: Layout
    sheets: tuple[str, ...] = ()
    declared: tuple[Declared, ...] = ()
    """The columns, in a format that states them apart from its rows."""
    notes: tuple[str, ...] = ()

    @classmethod
    def of_rows(
        cls, rows: Callable[[], Iterator[Row]], top: int, height: int, width: int, layout: Layout
    ) -> Self:
        """From rows that need no parsing. `height` counts the `top` empty ones too."""
        size = _BATCH_CELLS // (width + 1)

        def blocks(wanted: Wanted) -> Iterator[Block]:
            line = wanted.first_line
            remaining = islice(rows(), line - 1, None)
            while batch := list(islice(remaining, size)):
                yield RowBatch(range(line, line + len(batch)), batch).block(wanted)
                line += len(batch)

        head = list(islice(rows(), top + min(HEAD_ROWS, size)))
        return cls(RowBatch(range(1, len(head) + 1), head), len(head), blocks, height, layout)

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


def check_cells(rows: int, columns: int, advice: str) -> None:
    if rows > MAX_ROWS + HEAD_ROWS:
        raise too_many_rows()
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"The table spans {rows:,} rows by {columns:,} columns, above the limit of "
            f"{MAX_CELLS:,} cells. {advice}"
        )


def check_size(size: int, what: str = "The data") -> None:
    if size > MAX_BYTES:
        raise InputError(
            f"{what} is larger than {MAX_BYTES // 10**6} MB, the limit. "
            "Keep only the rows and columns you need."
        )
