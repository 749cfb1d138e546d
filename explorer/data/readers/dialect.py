"""The parser of delimited text, which is pandas's, asked for rows of cells or for columns.

pandas pads short rows and cuts long ones without a word. So every line is given one more cell, a
mark, and where the mark lands tells how many cells the line had.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from io import BytesIO
from typing import TYPE_CHECKING, Any

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.data.readers.cells import MISSING_WORDS, Row
from explorer.data.readers.grid import Cells, Wanted

if TYPE_CHECKING:
    from pandas import DataFrame

SPACES = " "
"""Any run of spaces and tabs."""
GAPS = "  "
"""A tab, or two or more spaces: aligned columns whose cells may hold single spaces."""

_MARK, _UNUSED, _STAND_IN = "\x03", "\x04", "\x05"
_MARKED_BREAK = re.compile(f".{_MARK}.", re.DOTALL)
_BLANKS = re.compile("[ \t\xa0\u3000]{2,}|[\t\xa0\u3000]")
_GAP = re.compile("[ \t\xa0\u3000]{2,}")
# The comma of "3," is a separator left behind, though pandas takes it for a decimal mark.
_BARE_COMMA = re.compile(r",(?![0-9])")


class OpenQuoteError(Exception):
    """The text ends inside a quoted cell."""


@dataclass(frozen=True)
class Dialect:
    """Its methods take whole lines, each ending in a line feed."""

    separator: str

    def rows(self, text: str) -> list[Row]:
        """Every row with just the cells that it has. The text's end closes an open quote."""
        try:
            # With the separator as the line terminator, all cells come in one long column.
            frame = self._parse(text, _UNUSED, self._delimiter, "", names=[0], dtype=object)
        except OpenQuoteError:
            return self.rows(closed(text))
        rows: list[Row] = []
        row: list[str] = []
        for cell in frame[0].tolist():
            if cell == _MARK:
                rows.append([] if row == [""] else row)
                row = []
            else:
                row.append(cell if cell.isprintable() else self._restored(cell))
        return rows

    def columns(self, text: str, wanted: Wanted) -> tuple[dict[int, Floats | Cells], Bools]:
        """The wanted columns, and which rows have the usual number of cells.

        A column of plain numbers and gaps comes as floats, and any other as its cells.
        """
        decimal = "," if "," in wanted.numbers.values() and self.separator != "," else "."
        numbers = {i: mark for i, mark in wanted.numbers.items() if i < wanted.width}
        texts = wanted.indices - numbers.keys()
        frame = self._frame(text, wanted.width, numbers, texts, decimal)
        columns: dict[int, Floats | Cells] = {i: self._cells(frame, i) for i in texts}
        marks_read_right = decimal == "." or not _BARE_COMMA.search(text)
        for index, mark in numbers.items():
            kind = frame[index].dtype.kind
            right = (mark == decimal and marks_read_right) or decimal not in text
            if kind == "i" or (kind == "f" and right):
                columns[index] = frame[index].to_numpy(np.float64)[1:]
        if others := numbers.keys() - columns.keys():
            again = self._frame(text, wanted.width, (), others, decimal)
            columns |= {index: self._cells(again, index) for index in others}
        marks = np.asarray(frame[wanted.width])[1:]
        return columns, marks == (_MARK if wanted.width in texts else _MARK.encode())

    def _frame(
        self, text: str, width: int, numbers: Collection[int], texts: set[int], decimal: str
    ) -> "DataFrame":
        """Its first row is made up, to give pandas the width and to keep labels such as +1 text."""
        used = {*numbers, *texts, width}
        names = range(max(used) + 1)
        first = self._delimiter.join('"0"' if i in numbers else _MARK for i in names) + "\n"
        return self._parse(
            text,
            self._delimiter,
            "\n",
            first,
            names=names,
            usecols=used,
            dtype={width: "S1", **dict.fromkeys(texts, "category")},
            na_values=dict.fromkeys(numbers, (*MISSING_WORDS, "", _MARK)),
            decimal=decimal,
        )

    def _parse(
        self, text: str, delimiter: str, terminator: str, first: str, **options: Any
    ) -> "DataFrame":
        import pandas as pd

        line_end = (self._delimiter + _MARK + terminator).encode()
        data = self._plain(text).encode(errors="replace").replace(b"\n", line_end)
        try:
            frame: DataFrame = pd.read_csv(
                BytesIO(first.encode() + data),
                sep=delimiter,
                lineterminator=terminator,
                header=None,
                index_col=False,
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
                low_memory=False,
                **options,
            )
        except pd.errors.ParserError as error:
            if "inside string" in str(error):
                raise OpenQuoteError from error
            raise
        return frame

    @property
    def _delimiter(self) -> str:
        """The one byte that parts the cells of the text that pandas is given."""
        if self.separator == GAPS:
            return "\t"
        return self.separator if _STAND_IN < self.separator < "\x80" else _STAND_IN

    def _plain(self, text: str) -> str:
        if self.separator in (SPACES, GAPS):
            text = "\n".join(map(str.strip, text.split("\n")))
            text = (_BLANKS if self.separator == SPACES else _GAP).sub(self._delimiter, text)
        elif self._delimiter == _STAND_IN:
            text = text.replace(self.separator, _STAND_IN)
        for control in ("\0", _MARK, _UNUSED, "\ufeff"):
            if control in text:  # Much quicker than a replacement that finds nothing.
                text = text.replace(control, "")
        return text

    def _restored(self, cell: str) -> str:
        """A quoted cell, without the marks that its line breaks were given."""
        return _MARKED_BREAK.sub("\n", cell).replace(_MARK, "").replace(_STAND_IN, self.separator)

    def _cells(self, frame: "DataFrame", index: int) -> Cells:
        column = frame[index].array
        labels = column.categories.tolist()
        # In the order of their first appearance, which decides between 1 and 1.0.
        codes, order = Cells.of(column.codes[1:])
        texts = (labels[int(code)] for code in order)
        return Cells(codes, [c if c.isprintable() else self._restored(c) for c in texts])


def closed(text: str) -> str:
    """Text that ends inside a quoted cell, with the quote closed."""
    return text.removesuffix("\n") + '"\n'
