"""A block of regular lines at the speed of pandas. Any other block is read row by row."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from io import BytesIO, StringIO

import numpy as np

from explorer.data.readers.cells import Row
from explorer.data.readers.grid import Parsed, RowBatch, Wanted
from explorer.data.readers.numerals import BARE_COMMA
from explorer.data.readers.separator import Dialect

_GAPS = ["", "?", "NA", "N/A", "n/a", "NaN", "nan", "NULL"]


def read_in_bulk(block: str, dialect: Dialect, wanted: Wanted) -> RowBatch | None:
    """The block with its wanted columns parsed, if that is sure to match a reading by rows.

    Its lines are counted from 0.
    """
    import pandas as pd

    data = block.encode(errors="surrogatepass")
    count = _regular_lines(data, dialect, wanted.width)
    marks = set(wanted.numbers.values()) - {None} or {"."}
    labels = [] if wanted.labels is None else [wanted.labels]
    columns = [*wanted.numbers, *labels]
    if not count or len(marks) > 1 or dialect.separator in marks or max(columns) >= wanted.width:
        return None
    if "," in marks and BARE_COMMA.search(block):
        return None
    try:
        frame = pd.read_csv(
            BytesIO(data),
            sep=dialect.separator,
            quotechar=dialect.quote,
            decimal="," if "," in marks else ".",
            header=None,
            usecols=columns,
            dtype=dict.fromkeys(labels, object),
            na_values=dict.fromkeys(wanted.numbers, _GAPS),  # type: ignore[arg-type]
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            low_memory=False,
        )
    except (ValueError, OverflowError):
        return None
    numbers = {index: frame[index].to_numpy() for index in wanted.numbers}
    # A column whose decimal mark is not settled is safe only while it holds integers.
    safe = (numbers[i].dtype.kind in ("if" if mark else "i") for i, mark in wanted.numbers.items())
    if len(frame) != count or not all(safe):
        return None
    codes, cells = pd.factorize(frame[labels[0]].to_numpy() if labels else np.empty(0))
    rows = _RowsOnDemand(block, dialect, count)
    return RowBatch(range(count), rows, Parsed(numbers, codes, list(map(str, cells))))


def _regular_lines(data: bytes, dialect: Dialect, width: int) -> int:
    """How many lines there are, if each is one row of `width` cells and no comment; else 0."""
    if dialect.separator.startswith(" ") or not dialect.separator.isascii():
        return 0
    separator, quote = dialect.separator.encode(), dialect.quote.encode()
    telling = separator + quote + b"\n#\0\\"
    skeleton = data.translate(None, bytes(set(range(256)) - set(telling)))
    if quote in skeleton:
        skeleton = re.sub(
            rb"%b[^%b\n]*%b" % (quote, quote, quote), b"", skeleton.replace(2 * quote, b"")
        )
    if not data.endswith(b"\n"):
        skeleton += b"\n"
    count = len(skeleton) // width
    return count if skeleton == (separator * (width - 1) + b"\n") * count else 0


@dataclass(frozen=True)
class _RowsOnDemand(Sequence[Row]):
    """Only a few rows of a regular block are ever looked at: the last, and those with gaps."""

    block: str
    dialect: Dialect
    size: int

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, index: int) -> Row:  # type: ignore[override]
        # Splitting the whole block is not worth it for its last row, which is always looked at.
        is_last = index == self.size - 1
        line = self.block[self.block.rfind("\n", 0, -1) + 1 :] if is_last else self._lines[index]
        return next(iter(self.dialect.reader([line])))

    @cached_property
    def _lines(self) -> list[str]:
        return list(StringIO(self.block, newline=""))
