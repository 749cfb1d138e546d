"""What the XML of an xlsx or ods sheet tells, and calamine does not, or not before it is too late.

calamine cannot be stopped, and fills the whole rectangle around a sheet's values.
"""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from xml.etree import ElementTree
from zipfile import ZipFile

from explorer.data.dataset import InputError
from explorer.data.phrases import Lines
from explorer.data.readers.grid import check_cells, check_size

Range = tuple[tuple[int, int], tuple[int, int]]
"""The first and the last cell, each as a row and a column from 0."""

_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)(\d{1,12})["'][^<>]*(?<!/)>""")
_XLSX_FORMULA_ALONE = re.compile(
    _XLSX_CELL.pattern + rb"\s*<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*<[^<>]*>)\s*"
    rb"(?:<(?:\w+:)?v\s*(?:/>|></[^<>]*>))?\s*</(?:\w+:)?c>"
)
_XLSX_HIDDEN_ROW = re.compile(
    rb"""<(?:\w+:)?row(?=[^<>]*\bhidden=["'](?:1|true))[^<>]*?\br=["'](\d{1,12})[^<>]*(?<!/)>\s*<(?!/)"""
)
_ODS_TAG = re.compile(rb"<(?:\w+:)?(?:covered-)?table(-row|-cell|)[\s>/]([^<>]*)")
_ODS_COUNT = re.compile(rb"""(repeated|rows-spanned|columns-spanned)=["'](\d{1,12})""")
_ODS_HIDDEN = re.compile(rb"""visibility=["'](collapse|filter)""")
_STRETCH = 1 << 20


@dataclass
class SheetFacts:
    hidden_rows: Lines = field(default_factory=Lines)
    unsaved_formulas: list[str] = field(default_factory=list)
    """The cells, such as B2, whose formulas have no saved value."""
    merged: list[Range] | None = None
    """None where calamine tells."""


class Archive:
    def __init__(self, file: ZipFile) -> None:
        check_size(sum(part.file_size for part in file.infolist()), "Unpacked, the workbook")
        self._file = file
        self._parts = {name.lower(): name for name in file.namelist()}
        if not {"xl/workbook.xml", "content.xml"} & self._parts.keys():
            raise InputError("This archive is not an xlsx or ods workbook. Unpack it first.")
        if file.testzip():  # It also finds a part that is larger than it claims to be.
            raise ValueError
        # calamine unpacks all sheets of an ods workbook when it opens it.
        self._ods = _ods_sheets(self._read("content.xml")) if "content.xml" in self._parts else None

    def facts(self, index: int) -> SheetFacts:
        """Raises if the sheet is too large to unpack."""
        if self._ods is not None:
            return self._ods[index]
        sheet = ElementTree.fromstring(self._read("xl/workbook.xml")).findall(".//{*}sheet")[index]
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        links = ElementTree.fromstring(self._read("xl/_rels/workbook.xml.rels"))
        path = next(other.attrib["Target"] for other in links if other.get("Id") == link)
        return _xlsx_sheet(self._read("xl/" + path.lstrip("/").removeprefix("xl/")))

    def _read(self, name: str) -> bytes:
        return self._file.read(self._parts[name.lower()])


def check_extent(height: int, width: int) -> None:
    check_cells(height, width, "Delete stray cells, or save the table as CSV.")


def _xlsx_sheet(xml: bytes) -> SheetFacts:
    height = width = 0
    cuts = [xml.rfind(b"<", 0, end) for end in range(_STRETCH, len(xml), _STRETCH)]
    for start, end in pairwise([0, *cuts, len(xml)]):
        if cells := _XLSX_CELL.findall(xml, start, end):
            letters, digits = zip(*cells, strict=True)
            height = max(height, *map(int, set(digits)))
            width = max(width, *map(_column_number, set(letters)))
            check_extent(height, width)
    facts = SheetFacts()
    if b"hidden=" in xml:
        for row in _XLSX_HIDDEN_ROW.findall(xml):
            facts.hidden_rows.add(int(row))
    if b"f>" in xml:
        # A formula whose result is text may have the empty text as its saved value.
        alone = (cell for cell in _XLSX_FORMULA_ALONE.finditer(xml) if b't="str"' not in cell[0])
        facts.unsaved_formulas = [(cell[1] + cell[2]).decode() for cell in alone]
    return facts


def _column_number(letters: bytes) -> int:
    return sum(26**index * (letter - 64) for index, letter in enumerate(letters.upper()[:-5:-1]))


def _ods_sheets(xml: bytes) -> list[SheetFacts]:
    """In ods a row or a cell may say that it is repeated any number of times."""
    sheets: list[SheetFacts] = []
    merged: list[Range] = []
    row = column = width = 0
    hidden = False
    for match in _ODS_TAG.finditer(xml):
        tag, attributes = match.groups()
        counts = {name: int(count) for name, count in _ODS_COUNT.findall(attributes)}
        if tag == b"-row":
            row, column = row + counts.get(b"repeated", 1), 0
            hidden = _ODS_HIDDEN.search(attributes) is not None
        elif tag == b"-cell":
            down, across = counts.get(b"rows-spanned", 1), counts.get(b"columns-spanned", 1)
            if down * across > 1:
                merged.append(((row - 1, column), (row + down - 2, column + across - 1)))
            column += counts.get(b"repeated", 1)
            if b"value" in attributes or b"formula" in attributes:
                width = max(width, column)
                check_extent(row, width)
                if hidden:
                    sheets[-1].hidden_rows.add(row)
                    hidden = False
        else:
            row, width, merged = 0, 0, []
            sheets.append(SheetFacts(merged=merged))
    return sheets
