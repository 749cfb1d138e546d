"""Points together with where they came from."""

from dataclasses import KW_ONLY, dataclass, field
from pathlib import Path
from typing import Literal

from ensembles.arrays import MAX_FEATURES, Floats
from explorer.data.points import ColumnKind, Points, Task

MAX_ROWS = 1_000_000
MAX_COLUMNS = MAX_FEATURES
MAX_BYTES = 250_000_000
"""Of a file, or of what it holds once decompressed."""
CSV_ENCODING = "utf-8-sig"
"""Of the CSV files that are written. Excel reads UTF-8 only after a byte-order mark."""


class InputError(ValueError):
    """Something the user gave cannot be used. The message names the cause and what to do."""


@dataclass(frozen=True)
class Columns:
    """Which columns become points: header names in any letter case, or numbers from 1.

    What is left out is guessed. Without `features`, x and y are the features; with it they are
    only the view. With none of the three, the features are all the usable columns.
    """

    x: str | None = None
    y: str | None = None
    target: str | None = None
    task: Task | None = None
    _: KW_ONLY
    features: tuple[str, ...] | Literal["all"] | None = None
    weights: str | None = None
    """The column that says how much each row counts; "" for none, whatever the file declares."""
    names: str | None = None
    """The column that says what each point is called; "" for none."""
    kinds: tuple[tuple[str, ColumnKind], ...] = ()
    """The columns that are to be read as another kind than was found."""


@dataclass(frozen=True)
class Layout:
    """How a file holds its table. What is left out is found from the file."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: bool | None = None
    sheet: str | None = None
    missing: str | None = None
    """The texts that mean a missing value, with commas between, in place of NA, ? and the like."""


@dataclass(frozen=True)
class TableOrigin:
    """A table that can be read again with other columns."""

    source: Path | str
    """The file, or the text that was pasted."""
    layout: Layout
    columns: Columns
    column_count: int
    example: str | None = None
    """The name of the example, if the table is one that comes with the app."""
    notes_to_save: tuple[str, ...] = field(default=(), compare=False)
    """In place of the dataset's notes, which may quote rows and columns that are not used."""


@dataclass(frozen=True)
class Recipe:
    """What a generated dataset is drawn from."""

    name: str
    size: int
    noise: float
    flipped: float = 0.0
    """The share of training labels made wrong."""
    seed: int = 0


@dataclass(frozen=True)
class Dataset:
    title: str
    points: Points
    """The points that models are trained on."""
    test: Points | None = None
    held_out: float = 0.0
    """The share of the points that was moved to `test`; 0 when those are fresh draws."""
    truth: Floats | None = None
    """(m, 2): the true curve behind a generated regression."""
    recipe: Recipe | None = None
    origin: TableOrigin | None = None
    rows_skipped: int = 0
    notes: tuple[str, ...] = ()
    """Sentences for the user: what was skipped, guessed or looks like a typo."""
    credit: str = ""
