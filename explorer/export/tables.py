"""A table as text, CSV and records. No Qt."""

import csv
import io
import unicodedata
from typing import Any

from explorer.data.readers.cells import needs_guard
from explorer.plotspec.cells import is_text, one_line, shown, values_of
from explorer.plotspec.plots import Table


def records(table: Table) -> list[dict[str, Any]]:
    """Each row by the columns' keys, with numbers in full. One that does not exist is None."""
    keys = [column.key for column in table.columns]
    return [dict(zip(keys, row, strict=True)) for row in _rows(table)]


def as_csv(table: Table) -> str:
    """Numbers in full, and text that a spreadsheet would run guarded by an apostrophe."""
    out = io.StringIO()
    out.write(",".join(column.key for column in table.columns) + "\n")
    # All text is quoted: a spreadsheet that splits at ; must not find a formula behind it.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n")
    for row in _rows(table):
        writer.writerow(_guarded(v) if isinstance(v, str) else v for v in row)
    return out.getvalue()


def as_cells(table: Table) -> str:
    """For pasting into a spreadsheet, which takes 1/14 for a date but =1/14 for a number."""
    columns = []
    for column in table.columns:
        cells = [_guarded(one_line(v)) if isinstance(v, str) else v for v in values_of(column)]
        columns.append([_guarded(column.title), *([f"={f}" for f in column.exact] or cells)])
    out = io.StringIO()
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(zip(*columns, strict=True))
    return out.getvalue()


def as_text(table: Table) -> str:
    """Aligned columns for a terminal."""
    columns = []
    for column in table.columns:
        cells = [one_line(text) for text in (column.title, *shown(column))]
        widths = [_terminal_width(cell) for cell in cells]
        widest = max(widths)
        pads = zip(cells, (" " * (widest - width) for width in widths), strict=True)
        columns.append([cell + pad if is_text(column) else pad + cell for cell, pad in pads])
    return "".join("  ".join(row).rstrip() + "\n" for row in zip(*columns, strict=True))


def _guarded(text: str) -> str:
    return "'" + text if needs_guard(text) else text


def _rows(table: Table) -> list[tuple[Any, ...]]:
    return list(zip(*map(values_of, table.columns), strict=True))


def _terminal_width(text: str) -> int:
    if text.isascii():
        return len(text)
    visible = (c for c in text if not unicodedata.combining(c))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)
