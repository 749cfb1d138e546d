"""Numbers and names as they are written for users."""

import math
from fractions import Fraction

import numpy as np

from explorer.data.phrases import sub as sub
from explorer.document.bounds import Span

_SHORT_DENOMINATOR = 9999
_MAX_DAYS = 1e9
FLOAT_DIGITS = 15
"""The significant digits that a float always holds."""


def minus(number: str) -> str:
    return number.replace("-", "−")


def label(text: str) -> str:
    """A class label. Only a negative number changes: it gets a true minus sign."""
    return minus(text) if text[:1] == "-" and text[1:].replace(".", "", 1).isdigit() else text


def in_full(value: float) -> str:
    """The shortest text that reads back as this very number."""
    if value == 0 or 1e-6 <= abs(value) < 1e15:
        return minus(np.format_float_positional(value + 0.0, trim="-"))
    return minus(repr(float(value)))


def exponent(value: float) -> int:
    """The power of ten of the first significant digit."""
    return math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0


def fixed(value: float, decimals: int = 4) -> str:
    """To so many decimals, or more where a small value would be left with too few digits."""
    if not math.isfinite(value) or (value != 0 and not 1e-6 <= abs(value) < 1e15):
        return minus(f"{value:.3e}")
    if abs(value) < 0.01 and not math.isclose(value, round(value, decimals)):
        decimals = max(decimals, min(max(decimals, 2), 4) - 2 - exponent(value))
    return minus(f"{value + 0.0:.{max(min(decimals, FLOAT_DIGITS - 1 - exponent(value)), 0)}f}")


def quiet(value: float, decimals: int = 4) -> str:
    """As `fixed`, but a number that ends sooner is not padded: 0.3, though 0.4340 for 0.43402."""
    text = fixed(value := float(value), decimals)  # NumPy's own floats are slow to round.
    ends_sooner = "." in text and "e" not in text and math.isclose(value, round(value, decimals))
    return text.rstrip("0").removesuffix(".") if ends_sooner else text


def brief(value: float, digits: int = 3) -> str:
    """To so many significant digits, whole numbers written out."""
    whole = 10**digits <= abs(value) + 0.5 < 1e7
    return minus(f"{value:,.0f}" if whole else f"{value + 0.0:.{digits}g}")


def coordinate(value: float, span: Span) -> str:
    """A tick's position, to four digits more than tell the two ends of its axis apart."""
    digits = min(max(exponent(value) - exponent(span.half) + 4, 1), 17)
    return minus(repr(float(f"{value:.{digits}g}") + 0.0).removesuffix(".0"))


def date_text(days: float) -> str:
    """The ISO date of so many days after the start of 1970, with the time unless it is midnight."""
    if not abs(days) < _MAX_DAYS:
        return in_full(days)
    moment = np.datetime64(round(days * 86_400_000), "ms")
    return str(np.datetime_as_string(moment, "auto")).replace("T", " ")


def percent(share: float) -> str:
    if math.isnan(share):
        return "none yet"
    if 0 < share < 0.0005 or 0.9995 <= share < 1:
        return "<0.1%" if share < 0.5 else ">99.9%"
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def is_short(fraction: Fraction | None) -> bool:
    return fraction is not None and fraction.denominator <= _SHORT_DENOMINATOR


def exactly(fraction: Fraction | None, value: float) -> str:
    """ "3/14 = 0.2143" while the fraction is known and short, else the decimal alone."""
    if fraction is None or not is_short(fraction):
        return quiet(value)
    return str(fraction) if fraction.denominator == 1 else f"{fraction} = {quiet(value)}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def short(name: str, most: int = 20) -> str:
    """A user's name for something, cut so that the numbers around it need not be."""
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
