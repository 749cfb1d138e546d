"""One sheet of an xlsx, xls or ods workbook as a grid."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import islice

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from explorer.data.dataset import MAX_ROWS, InputError, Layout
from explorer.data.readers.cells import Cell, Row
from explorer.data.readers.grid import (
    HEAD_ROWS,
    Grid,
    check_size,
    check_width,
    too_many_rows,
)
from explorer.data.readers.numerals import is_number

MAX_CELLS = 20_000_000
"""Of the rectangle around a sheet's values, all of which is held in memory."""

_SAMPLE_CELLS = 100_000
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>""")
_ODS_TAG = re.compile(rb"<(?:\w+:)?(?:covered-)?table(-row|-cell|)[\s>/]([^<>]*)")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,12})""")


def workbook_grid(data: bytes, layout: Layout) -> Grid:
    with _damage_reported():
        if data.startswith(b"PK"):
            _check_archive(data)
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            names, sheet = tuple(book.sheet_names), _choose_sheet(book, layout.sheet)
    top, _ = sheet.start or (0, 0)
    _check_extent(top + sheet.height, sheet.width)

    layout = replace(layout, encoding=None, separator=None, sheet=sheet.name)
    grid = Grid.of_rows(partial(_rows, sheet), top, top + sheet.height, sheet.width, layout)
    return replace(grid, sheets=names)


@contextmanager
def _damage_reported() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except PasswordError as error:
        raise InputError("The workbook has a password. Save a copy without one.") from error
    except BaseException as error:  # A panic in calamine's Rust is not an Exception.
        raise InputError(
            "The file is damaged, or is not an xlsx, xls or ods workbook. Save it again."
        ) from error


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    for row in sheet.iter_rows():
        yield [_cell(value) for value in row]


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    return float(value) if isinstance(value, int | float) else str(value)


def _choose_sheet(book: CalamineWorkbook, wanted: str | None) -> CalamineSheet:
    """The sheet asked for, or else the first in sight that holds a table with numbers."""
    names = book.sheet_names
    sheet_named = partial(book.get_sheet_by_name, load_merged_cells=False)
    if wanted:
        numbered = {str(index): name for index, name in enumerate(names, 1)}
        known = numbered | {name.casefold(): name for name in names}
        if wanted.casefold() not in known:
            raise InputError(f"There is no sheet (--sheet) “{wanted}”, only: {', '.join(names)}.")
        return sheet_named(known[wanted.casefold()])
    for about in book.sheets_metadata:
        if about.visible == SheetVisibleEnum.Visible:
            sheet = sheet_named(about.name)
            rows = islice(_rows(sheet), HEAD_ROWS)
            numeric = (row for row in rows if any(map(is_number, row)))
            if sheet.width > 1 and len(list(islice(numeric, 3))) == 3:
                return sheet
    return sheet_named(names[0])


def _check_archive(data: bytes) -> None:
    """Refuse what is too large before calamine, which cannot be stopped, unpacks it."""
    with zipfile.ZipFile(BytesIO(data)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        if not {"xl/workbook.xml", "content.xml"} & set(archive.namelist()):
            raise InputError("This archive is not an xlsx or ods workbook. Unpack it first.")
        for part in archive.infolist():
            # Reading to the end also fails if a part is larger than it claims to be.
            extent = _ods_extent if part.filename == "content.xml" else _xlsx_extent
            extent(_whole_tags(archive, part))


def _whole_tags(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(part) as file:
        rest = b""
        while block := file.read(1 << 20):
            whole, _, rest = (rest[-4096:] + block).rpartition(b">")
            yield whole + b">"


def _xlsx_extent(blocks: Iterator[bytes]) -> None:
    height = width = 0
    for block in blocks:
        if cells := _XLSX_CELL.findall(block):
            letters, digits = zip(*cells, strict=True)
            height = max(height, *map(int, set(digits)))
            width = max(width, *map(_column_number, set(letters)))
            _check_extent(height, width)


def _column_number(letters: bytes) -> int:
    return sum(26**index * (letter - 64) for index, letter in enumerate(letters.upper()[:-5:-1]))


def _ods_extent(blocks: Iterator[bytes]) -> None:
    """In ods a row or a cell may say that it is repeated any number of times."""
    row = column = width = 0
    for block in blocks:
        for tag, attributes in _ODS_TAG.findall(block):
            repeat = _ODS_REPEAT.search(attributes)
            count = int(repeat[1]) if repeat else 1
            if tag == b"-row":
                row, column = row + count, 0
            elif tag == b"-cell":
                column += count
                if b"value" in attributes or b"formula" in attributes:
                    width = max(width, column)
                    _check_extent(row, width)
            else:
                row = width = 0


def _check_extent(height: int, width: int) -> None:
    check_width(width)
    if height > MAX_ROWS + HEAD_ROWS:
        raise too_many_rows()
    if height * width > MAX_CELLS:
        raise InputError(
            f"A sheet spans {height:,} rows by {width:,} columns, above the limit of "
            f"{MAX_CELLS:,} cells. Delete stray cells, or save the table as CSV."
        )
