"""Numbers and names as they are written for users."""

import math
from fractions import Fraction

from explorer.model.box import Span

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_SHORT_DENOMINATOR = 9999


def sub(symbol: str, number: int) -> str:
    return symbol + str(number).translate(_SUBSCRIPTS)


def minus(number: str) -> str:
    return number.replace("-", "−")


def label(text: str) -> str:
    """A class label. Only a negative number changes: it gets a true minus sign."""
    return minus(text) if text[:1] == "-" and text[1:].replace(".", "", 1).isdigit() else text


def fixed(value: float, decimals: int = 4) -> str:
    """To so many decimals, unless that would hide a tiny value or spell out a huge one."""
    if value != 0 and not 0.5 * 10**-decimals <= abs(value) < 1e15:
        return minus(f"{value:.{min(decimals, 3)}e}")
    return minus(f"{value + 0.0:.{decimals if abs(value) < 1e7 else 1}f}")


def brief(value: float, digits: int = 3) -> str:
    """To so many significant digits, whole numbers written out."""
    whole = 10**digits <= abs(value) + 0.5 < 1e7
    return minus(f"{value:,.0f}" if whole else f"{value + 0.0:.{digits}g}")


def coordinate(value: float, span: Span, finer: int = 4) -> str:
    """A position, to `finer` digits more than tell the two ends of the view apart."""
    size = math.floor(math.log10(abs(value))) if value else 0
    digits = min(max(size - math.floor(math.log10(span.half)) + finer, 1), 17)
    rounded = float(f"{value:.{digits}g}") + 0.0
    return minus(repr(rounded).removesuffix(".0"))


def percent(share: float) -> str:
    if math.isnan(share):
        return "none yet"
    return "<0.1%" if 0 < share < 0.0005 else f"{100 * share:.1f}".removesuffix(".0") + "%"


def is_short(fraction: Fraction | None) -> bool:
    return fraction is not None and fraction.denominator <= _SHORT_DENOMINATOR


def exactly(fraction: Fraction | None, value: float) -> str:
    """ "3/14 = 0.2143" while the fraction is known and short, else the decimal alone."""
    if fraction is None or not is_short(fraction):
        return fixed(value)
    return str(fraction) if fraction.denominator == 1 else f"{fraction} = {fixed(value)}"


def counted(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def short(name: str, most: int = 20) -> str:
    """A user's name for something, cut so that the numbers around it need not be."""
    return name if len(name) <= most else name[: most - 1].rstrip() + "…"
