"""What one cell of a table says: nothing, a number or a word."""

import re
import unicodedata
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from explorer.data.readers.dates import is_date
from explorer.data.readers.numerals import is_number, plain_number

Cell = str | float
"""Text, or a number that a workbook stores as one."""
Row = Sequence[Cell]

# "None" and "-" are absent because they are often the names of classes.
MISSING_WORDS = ("?", "NA", "<NA>", "N/A", "n/a", "N/a", "NaN", "nan", "NULL", "\\N", "#N/A")
_MISSING = frozenset(["", *MISSING_WORDS])
_SPREADSHEET_ERROR = re.compile(r"#NAME\?|#[A-Z/0]+!")
_INVISIBLE = dict.fromkeys(map(ord, "\0\x1a\u200b\ufeff"))
_FORMULA_STARTS = tuple("=+-@＝＋－＠")

TOTAL = re.compile(
    r"((grand )?totals?|sum|summe|gesamt|totaal|totale|итого|合计|总计|合計|합계|총계):?", re.I
)


class Kind(Enum):
    BLANK = auto()
    MISSING = auto()
    NUMBER = auto()
    WORD = auto()


def text_of(cell: Cell) -> str:
    """The cell as a person sees it, without padding."""
    if not isinstance(cell, str):
        return repr(cell).removesuffix(".0")
    if cell.isascii() and cell.isprintable():
        return cell.strip()
    return unicodedata.normalize("NFC", cell.translate(_INVISIBLE)).strip()


def is_missing(text: str) -> bool:
    return text in _MISSING or (text[0] == "#" and bool(_SPREADSHEET_ERROR.fullmatch(text)))


@lru_cache(maxsize=1024)
def kind_of(cell: Cell) -> Kind:
    text = text_of(cell)
    if is_missing(text):
        return Kind.MISSING if text else Kind.BLANK
    return Kind.NUMBER if is_number(text) else Kind.WORD


def is_comment(row: Row) -> bool:
    first = text_of(row[0]) if row else ""
    return first.startswith(("#", "% ", "//")) and kind_of(first) is Kind.WORD


def trimmed(row: Row) -> Row:
    """The row without the blank cells at its end."""
    end = len(row)
    while end and not text_of(row[end - 1]):
        end -= 1
    return row[:end]


def needs_guard(text: str) -> bool:
    """Would a spreadsheet run this label or name, or the reader take it for something else?"""
    if text.startswith("'"):
        return is_guarded(text)
    # The first apostrophe of Weka's '-1' is no guard.
    number = plain_number(text.removesuffix("'"))
    runs = text.startswith(_FORMULA_STARTS) and len(text) > 1 and number is None
    altered = text != text_of(text) or text.startswith("#")
    return runs or altered or is_missing(text) or bool(TOTAL.fullmatch(text))


def is_guarded(text: str) -> bool:
    """Does it start with an apostrophe that only says "this is text", as in spreadsheets?"""
    rest = text.lstrip("'")
    return rest != text and (needs_guard(rest) or is_number(rest) or is_date(rest))


def label_of(cell: Cell) -> str:
    """The cell as a label or a column name."""
    return cell[1:] if isinstance(cell, str) and is_guarded(cell) else text_of(cell)


def quoted(cell: Cell) -> str:
    """The cell, short and on one line, for a message."""
    text = "".join(c if c.isprintable() else " " for c in text_of(cell)[:41])
    return f"“{text}”" if len(text) <= 40 else f"“{text[:39]}…”"
