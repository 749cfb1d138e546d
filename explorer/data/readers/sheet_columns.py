"""The columns of a homework sheet that are neither features nor the target: names and weights."""

from collections.abc import Mapping, Sequence

from explorer.data.readers import vocabulary
from explorer.data.readers.numerals import fraction, number
from explorer.data.readers.table import TableColumn
from explorer.data.readers.unusable import Unusable

MAX_SHEET_ROWS = 30
"""A longer table is real data, whose names are not for a canvas or a saved document."""
_ROUNDING = 0.005
"""Of a weight that is printed with two decimals."""


def name_column(
    columns: Sequence[TableColumn], unusable: Mapping[TableColumn, Unusable]
) -> TableColumn | None:
    """The first column, if it has another word for each row."""
    first = columns[0]
    words = vocabulary.words_of(first.name)
    if len(columns) < 3 or first.numeric or first.role or vocabulary.TARGET_NAME.fullmatch(words):
        return None
    count = first.present.total()
    if len(first.present) != count or len(first.cells) > min(2 * count, MAX_SHEET_ROWS):
        return None
    is_no_feature = unusable.get(first) in (Unusable.ID, Unusable.TEXT)
    return first if is_no_feature or vocabulary.POINT_NAME.fullmatch(words) else None


def weight_column(columns: Sequence[TableColumn]) -> TableColumn | None:
    """One called w, weight or D₁, unless it may be a measurement such as a body's weight."""
    if len(columns) < 3 or len(columns[0].cells) > MAX_SHEET_ROWS:
        return None
    named = [c for c in columns if vocabulary.WEIGHT_NAME.fullmatch(vocabulary.words_of(c.name))]
    if shares := next(filter(_adds_up_to_one, named), None):
        return shares
    others = [c for c in columns if c not in named and not _is_point_or_target(c)]
    are_symbols = all(vocabulary.COORDINATE_NAME.fullmatch(c.name) for c in others)
    return named[0] if len(named) == 1 and named[0].numeric and others and are_symbols else None


def _adds_up_to_one(column: TableColumn) -> bool:
    total = 0.0
    for text, count in column.present.items():
        total += count * (fraction(text) or number(text, column.mark.decimal or "."))
    return abs(total - 1) <= _ROUNDING * len(column.cells)


def _is_point_or_target(column: TableColumn) -> bool:
    patterns = vocabulary.POINT_NAME, vocabulary.TARGET_NAME, vocabulary.TARGET_SYMBOL
    words = vocabulary.words_of(column.name)
    return not column.named or any(pattern.fullmatch(words) for pattern in patterns)
