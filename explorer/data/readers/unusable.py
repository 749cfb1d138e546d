"""The columns that a model should not learn from, judged by the sample of their cells."""

from enum import StrEnum
from itertools import pairwise
from statistics import median

from ensembles.arrays import MAX_CATEGORIES
from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.phrases import listed
from explorer.data.readers import vocabulary
from explorer.data.readers.numerals import is_number, number
from explorer.data.readers.table import ParsedTable, TableColumn

_FEW = 10
"""So few values may be all different, or in order, by chance."""


class Unusable(StrEnum):
    DECLARED = "set aside by the file"
    EMPTY = "empty"
    CONSTANT = "the same in every row"
    ID = "an id"
    TEXT = "names or free text"
    TOO_MANY = f"more than {MAX_CATEGORIES} categories"
    SPLIT = "a split into training and test rows"


def why_unusable(column: TableColumn, table: ParsedTable) -> Unusable | None:
    values, count = len(column.present), column.present.total()
    if column.role in (ColumnRole.IGNORE, ColumnRole.WEIGHT):
        return Unusable.DECLARED
    if not values:
        return Unusable.EMPTY
    if values == 1 and count > 0.9 * len(column.cells):  # Gaps would tell rows apart.
        return Unusable.CONSTANT
    is_category = column.kind is ColumnKind.CATEGORY
    if column.role is None and column.kind is not ColumnKind.DATE:
        if _is_id(column, table):
            return Unusable.ID
        if _is_split(column):
            return Unusable.SPLIT
        if is_category and (values == count > 3 or values > max(2 * _FEW, count / 2)):
            return Unusable.TEXT
    return Unusable.TOO_MANY if is_category and values > MAX_CATEGORIES else None


def left_out_notes(reasons: dict[TableColumn, Unusable]) -> list[str]:
    """As in "2 columns were left out: Id (an id); Name (names or free text)."."""
    if not reasons:
        return []
    names: dict[Unusable, list[str]] = {}
    for column, reason in reasons.items():
        names.setdefault(reason, []).append(column.name)
    groups = "; ".join(f"{listed(group, shown=12)} ({reason})" for reason, group in names.items())
    subject = "1 column was" if len(reasons) == 1 else f"{len(reasons):,} columns were"
    return [f"{subject} left out: {groups}."]


def _is_id(column: TableColumn, table: ParsedTable) -> bool:
    name, values, count = vocabulary.words_of(column.name), column.present, column.present.total()
    if vocabulary.COORDINATE_NAME.fullmatch(column.name):
        # R calls a column of row numbers X when it reads one back.
        return column.name == "X" and len(table.columns) > 3 and _counts_rows(column)
    numbers = filter(is_number, values)  # A note or "Total" may stand below them.
    if column.numeric and not all(text.removesuffix(".0").isdecimal() for text in numbers):
        return False
    if vocabulary.ID_NAME.fullmatch(name):
        return len(values) > min(_FEW, count / 2)
    if column.index == 0 and vocabulary.POINT_NAME.fullmatch(name) and _counts_rows(column):
        return True
    is_first = not any(other.present for other in table.columns[: column.index])
    if is_first and not column.named and len(values) > 0.8 * count:
        is_long = column.numeric and median(map(len, values)) >= 6
        return is_long or table.header is not None or _counts_rows(column)
    is_numbering = len(values) == count and bool(vocabulary.NUMBERING_NAME.fullmatch(name))
    return count > _FEW and (is_numbering or _counts_rows(column))


def _counts_rows(column: TableColumn) -> bool:
    """Does it run 1, 2, 3, … or 0, 1, 2, …, perhaps with a few rows removed?"""
    if not column.cells or number(column.cells[0], ".") not in (0, 1):
        return False
    values = [number(cell, ".") for cell in column.cells[:100]]
    steps = [b - a for a, b in pairwise(values) if b == b and a == a]
    return len(steps) > 1 and min(steps) >= 1 and median(steps) == 1


def _is_split(column: TableColumn) -> bool:
    if not 1 < len(column.present) <= _FEW:
        return False
    by_name = vocabulary.is_called(column.name, vocabulary.SPLIT_NAME)
    by_values = all(vocabulary.SPLIT_VALUE.fullmatch(text.casefold()) for text in column.present)
    return by_name or by_values
