"""Numbers as people write them, with either decimal mark."""

import re
import unicodedata
from math import isfinite, nan

MARKS = (".", ",")

_PLAIN = re.compile(r"[+-]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?")
_SIGNS = str.maketrans("−–’", "--'")
_CURRENCY = re.compile(r"^([+(-]?)[$€£¥₩₹] ?| ?[$€£¥₩₹%]$")
_FRACTION = re.compile(r"([+-]?[0-9]{1,15}) ?[/⁄] ?([1-9][0-9]{0,14})")
_NEGATIVE = re.compile(r"\(([0-9.,][^()]*)\)|([0-9.,][^-]*)-")


def _pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    # Groups of two before the last group of three are the Indian way: 12,34,567.
    grouped = rf"[1-9][0-9]{{0,2}}(?P<gap>[{thousands} '])([0-9]{{2,3}}(?P=gap))*[0-9]{{3}}"
    fraction = rf"[{decimal}][0-9]+" + (r"|\." if decimal == "." else "")
    ungrouped = rf"([0-9]+({fraction})?|[{decimal}][0-9]+)([eE][+-]?[0-9]+)?"
    return re.compile(rf"[+-]?({grouped}({fraction})?|{ungrouped})")


_WRITTEN = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def plain_number(text: str) -> float | None:
    """The value of a number written as programs write it."""
    return float(text) if _PLAIN.fullmatch(text) else None


def number(cell: str | float, decimal: str) -> float:
    """The cell's value with this decimal mark; NaN unless it is a finite number."""
    if isinstance(cell, str):
        plain = decimal == "." and _PLAIN.fullmatch(cell)
        cell = float(cell) if plain else _written(cell, decimal)
    return cell if isfinite(cell) else nan


def _written(text: str, decimal: str) -> float:
    if not text.isascii():
        # Full-width digits and narrow spaces become plain ones, but 10² must not become 102.
        if any(unicodedata.category(c) == "No" for c in text):
            return nan
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    text = _CURRENCY.sub(r"\1", text.strip().strip("\0\x1a\u200b\ufeff"))
    if negative := _NEGATIVE.fullmatch(text):
        text = "-" + (negative[1] or negative[2])
    match = _WRITTEN[decimal].fullmatch(text)
    if not match:
        return nan
    return float(text.replace(match["gap"] or " ", "").replace(decimal, "."))


def readings(cell: str | float) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number."""
    return {mark: value for mark in MARKS if isfinite(value := number(cell, mark))}


def is_number(cell: str | float) -> bool:
    return isfinite(number(cell, ".")) or isfinite(number(cell, ","))


def fraction(text: str) -> float | None:
    """The value of 1/8 or ⅛."""
    if len(text) == 1:
        text = unicodedata.normalize("NFKC", text)
    found = _FRACTION.fullmatch(text.translate(_SIGNS))
    return int(found[1]) / int(found[2]) if found else None


def is_number_or_fraction(text: str) -> bool:
    return is_number(text) or fraction(text) is not None


def is_doubtful(cell: str | float) -> bool:
    """Is it like 1,234, whose value depends on the decimal mark?"""
    return len(set(readings(cell).values())) > 1
