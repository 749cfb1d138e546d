"""The cells of a table, as values and as text."""

import math
import unicodedata
from typing import Any

from explorer.plotspec.formatting import fixed
from explorer.plotspec.plots import Column


def is_text(column: Column) -> bool:
    return bool(column.names) or column.values.dtype == object


def shown(column: Column, rows: slice = slice(None)) -> list[str]:
    """The cells as the window shows them."""
    if column.exact:
        return [str(fraction) for fraction in column.exact[rows]]
    return [_shown(value, column) for value in values_of(column, rows)]


def one_line(text: str) -> str:
    """With a space for each line break or other control character."""
    if text.isprintable():
        return text
    return "".join(" " if unicodedata.category(c) in {"Cc", "Zl", "Zp"} else c for c in text)


def values_of(column: Column, rows: slice = slice(None)) -> list[Any]:
    values = column.values[rows].tolist()
    if column.names:
        return [column.names[int(index)] for index in values]
    return [None if isinstance(v, float) and not math.isfinite(v) else v for v in values]


def _shown(value: object, column: Column) -> str:
    if isinstance(value, float):
        return column.write(value) if column.write else fixed(value, column.decimals or 0)
    return "" if value is None else str(value)
