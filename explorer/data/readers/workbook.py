"""One sheet of an xlsx, xls or ods workbook as a grid."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from io import BytesIO
from itertools import islice
from zipfile import ZipFile

from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetVisibleEnum

from explorer.data.dataset import InputError, Layout
from explorer.data.phrases import listed
from explorer.data.readers.archive import Archive, Range, SheetFacts, check_extent
from explorer.data.readers.cells import Cell, Row, quoted
from explorer.data.readers.grid import HEAD_ROWS, Grid, check_width
from explorer.data.readers.header import filled
from explorer.data.readers.numerals import is_number


@dataclass(frozen=True)
class _Sheet:
    cells: CalamineSheet
    facts: SheetFacts

    def rows(self) -> Iterator[Row]:
        """From the first row, and the first column with a value. Merged cells are filled."""
        if self.cells.start is None:
            return
        left = self.cells.start[1]
        starting: defaultdict[int, list[Range]] = defaultdict(list)
        for span in (
            self.cells.merged_cell_ranges if self.facts.merged is None else self.facts.merged
        ):
            starting[span[0][0]].append(span)
        reaching: list[tuple[int, range, Cell]] = []
        for index, values in enumerate(self.cells.iter_rows()):
            row = [_cell(value) for value in values]
            for (_, first), (bottom, last) in starting.get(index, ()):
                columns = range(len(row))[max(0, first - left) : max(0, last - left + 1)]
                is_title = len(columns) > 1 and filled(row) == 1
                if columns and first >= left and not is_title:
                    reaching.append((bottom, columns, row[columns[0]]))
            for _, columns, cell in reaching:
                row[columns.start : columns.stop] = [cell] * len(columns)
            reaching = [span for span in reaching if span[0] > index]
            yield row


def workbook_grid(data: bytes, layout: Layout) -> Grid:
    with _damage_reported():
        archive = Archive(ZipFile(BytesIO(data))) if data.startswith(b"PK") else None
        with CalamineWorkbook.from_filelike(BytesIO(data)) as book:
            names, sheet = tuple(book.sheet_names), _choose_sheet(book, archive, layout.sheet)
    cells = sheet.cells
    top, _ = cells.start or (0, 0)
    check_width(cells.width)
    check_extent(top + cells.height, cells.width)
    layout = replace(layout, encoding=None, separator=None, sheet=cells.name)
    grid = Grid.of_rows(sheet.rows, top, top + cells.height, cells.width, layout)
    return replace(grid, sheets=names, notes=tuple(_notes(sheet, names)))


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


def _cell(value: object) -> Cell:
    if isinstance(value, bool):
        return str(value).upper()
    return float(value) if isinstance(value, int | float) else str(value)


def _choose_sheet(book: CalamineWorkbook, archive: Archive | None, wanted: str | None) -> _Sheet:
    """The sheet asked for, or else the first in sight with a table, and at best one of numbers."""
    names = book.sheet_names

    def sheet_at(index: int) -> _Sheet:
        facts = archive.facts(index) if archive else SheetFacts()
        return _Sheet(book.get_sheet_by_index(index, load_merged_cells=facts.merged is None), facts)

    if wanted:
        known = {str(index + 1): index for index in range(len(names))}
        known |= {name.casefold(): index for index, name in enumerate(names)}
        if wanted.casefold() not in known:
            raise InputError(f"There is no sheet (--sheet) “{wanted}”, only: {', '.join(names)}.")
        return sheet_at(known[wanted.casefold()])
    sizes = {}
    too_large = None
    for index, about in enumerate(book.sheets_metadata):
        if about.visible != SheetVisibleEnum.Visible:
            continue
        try:
            sheet = sheet_at(index)
        except InputError as error:
            too_large = too_large or error
            continue
        rows = [row for row in islice(sheet.rows(), HEAD_ROWS) if filled(row) > 1]
        if len(list(islice((row for row in rows if any(map(is_number, row))), 3))) == 3:
            return sheet
        sizes[index] = len(rows)
    if too_large:
        raise too_large
    return sheet_at(max(sizes, key=sizes.__getitem__, default=0))


def _notes(sheet: _Sheet, names: tuple[str, ...]) -> Iterator[str]:
    if others := [quoted(name) for name in names if name != sheet.cells.name]:
        yield f"The sheet {quoted(sheet.cells.name)} was read, and not {listed(others)} (--sheet)."
    if (hidden := sheet.facts.hidden_rows).count:
        yield f"The sheet hides {hidden.phrase('row')}; hidden rows are read like any other."
    if cells := sheet.facts.unsaved_formulas:
        yield (
            f"The formulas in {listed(cells, shown=3)} have no saved values. "
            "Open the workbook in a spreadsheet and save it, so that they are calculated."
        )
