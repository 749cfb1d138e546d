"""The columns of a homework sheet that are neither features nor the target: names and weights."""

from collections.abc import Mapping, Sequence

from explorer.data.readers.numerals import fraction, number
from explorer.data.readers.table import TableColumn
from explorer.data.readers.unusable import Unusable
from explorer.data.readers.vocabulary import (
    COORDINATE_NAME,
    POINT_NAME,
    TARGET_NAME,
    TARGET_SYMBOL,
    WEIGHT_NAME,
    is_called,
)

MAX_SHEET_ROWS = 30
"""A longer table is real data, whose names are not for a canvas or a saved document."""
_ROUNDING = 0.005
"""Of a weight that is printed with two decimals."""


def name_column(
    columns: Sequence[TableColumn], unusable: Mapping[TableColumn, Unusable]
) -> TableColumn | None:
    """The first column, if it has another word for each row."""
    first = columns[0]
    if len(columns) < 3 or first.numeric or first.role or is_called(first.name, TARGET_NAME):
        return None
    count = first.present.total()
    if len(first.present) != count or len(first.cells) > min(2 * count, MAX_SHEET_ROWS):
        return None
    is_no_feature = unusable.get(first) in (Unusable.ID, Unusable.TEXT)
    return first if is_no_feature or is_called(first.name, POINT_NAME) else None


def weight_column(columns: Sequence[TableColumn]) -> TableColumn | None:
    """One called w, weight or D₁, unless it may be a measurement such as a body's weight."""
    if len(columns) < 3 or len(columns[0].cells) > MAX_SHEET_ROWS:
        return None
    named = [c for c in columns if is_called(c.name, WEIGHT_NAME) and not _has_negatives(c)]
    for column in named:
        total = sum(value * count for value, count in _values(column))
        if abs(total - 1) <= _ROUNDING * len(column.cells):
            return column
    targets = [c for c in columns if not c.named or is_called(c.name, TARGET_NAME, TARGET_SYMBOL)]
    others = [c for c in columns if c not in (*named, *targets)]
    features = [c for c in others if not is_called(c.name, POINT_NAME)]
    are_symbols = features and all(COORDINATE_NAME.fullmatch(c.name) for c in features)
    return named[0] if len(named) == 1 and named[0].numeric and targets and are_symbols else None


def _has_negatives(column: TableColumn) -> bool:
    return any(value < 0 for value, _ in _values(column))


def _values(column: TableColumn) -> list[tuple[float, int]]:
    """Each with its count."""
    decimal = column.mark.decimal or "."
    return [(fraction(text) or number(text, decimal), n) for text, n in column.present.items()]
