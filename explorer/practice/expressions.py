"""Typed arithmetic as a number. The text is read by the grammar below, and never run as code.

sum      = product {("+" | "-") product}
product  = signed {("*" | "/") signed | power}       a power alone multiplies, as in 2√3
signed   = {"+" | "-"} power
power    = atom ["%"] ["^" signed]
atom     = number | "e" | "(" sum ")" | function atom
"""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction

from explorer.data.dataset import InputError
from explorer.methods.questions import Number

HELP = (
    "Type a decimal, a fraction or an expression, such as 0.35, 7/20 or 1/2 ln(9/4). "
    "You can use ^, sqrt, exp, ln, log2 and log10; log is ln."
)
MAX_LENGTH = 200
MAX_DEPTH = 30
MAX_EXPONENT = 100
"""Of ten, in any number along the way; and of a power that is worked out exactly."""

_MAX_EXACT_BITS = 1000
_TOO_LARGE = "That number is too large."
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "log10": math.log10,
    "log2": math.log2,
    "log": math.log,
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "√": math.sqrt,
}
_PLAIN = str.maketrans("−–×·⋅∙÷⁄,[]{}₀₁₂⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "--****//.()()0120123456789-", "_")
_SUPERSCRIPT = re.compile("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_DECIMAL = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_VULGAR = "[¼-¾⅐-⅞]"
_NUMBER = re.compile(f"{_DECIMAL}|{_VULGAR}")
_TOKEN = re.compile(rf"{_NUMBER.pattern}|log10|log2|[a-z]+|\S")
_LONE_DECIMAL = re.compile(rf"[-+]?\s*({_DECIMAL})\s*(%?)")


@dataclass(frozen=True)
class Typed:
    value: Number
    has_decimals: bool
    """Whether any number in it may have been rounded. If none was, it claims to be exact."""
    last_place: Fraction | None
    """What its last digit counts, such as 1/100 for 0.42. None unless it is a lone number."""


def read(text: str) -> Typed:
    """Of "α = 3/7 ≈ 0.43", the last part. Raises `InputError` with a sentence for the student."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"That is too long. An answer has at most {MAX_LENGTH} characters.")
    text = re.split("[=≈]", text)[-1].strip().lower().replace("**", "^")
    text = _SUPERSCRIPT.sub(r"^(\g<0>)", text).translate(_PLAIN)
    if not (tokens := _TOKEN.findall(text)):
        raise InputError("Type a number.")
    try:
        value = _Parser(tokens).whole()
    except ZeroDivisionError:
        raise InputError("That divides by zero.") from None
    except OverflowError:
        raise InputError(_TOO_LARGE) from None
    last_place = None
    if lone := _LONE_DECIMAL.fullmatch(text):
        last_place = Fraction(10) ** (int(Decimal(lone[1]).as_tuple().exponent) - 2 * len(lone[2]))
    return Typed(value, bool(re.search(r"[.%]|[0-9]e-[0-9]", text)), last_place)


class _Parser:
    """A method for each rule of the grammar, which takes its tokens and returns their value."""

    def __init__(self, tokens: list[str]) -> None:
        self._tokens = [*tokens, ""]
        self._place = self._depth = 0

    def whole(self) -> Number:
        value = self._sum()
        if self._next:
            raise _unexpected(self._next)
        return value

    @property
    def _next(self) -> str:
        return self._tokens[self._place]

    def _take(self, *wanted: str) -> str:
        """The next token if it is one of these, and otherwise nothing."""
        token = self._next if self._next in wanted else ""
        self._place += bool(token)
        return token

    def _sum(self) -> Number:
        value = self._product()
        while self._next in {"+", "-"}:  # The sign is left for the term.
            value = _bounded(value + self._product())
        return value

    def _product(self) -> Number:
        value = self._signed()
        while True:
            if self._take("/"):
                value = _bounded(value / self._signed())
            elif self._take("*") or self._next in {"(", "e", *_FUNCTIONS}:
                value = _bounded(value * self._signed())
            else:
                return value

    def _signed(self) -> Number:
        sign = 1
        while token := self._take("+", "-"):
            sign = -sign if token == "-" else sign
        return sign * self._power()

    def _power(self) -> Number:
        base = self._atom()
        if self._take("%"):
            base /= 100
        return _raised(base, self._nested(self._signed)) if self._take("^") else base

    def _atom(self) -> Number:
        if self._take("e"):
            return math.e
        if name := self._take(*_FUNCTIONS):
            return _applied(name, self._nested(self._atom))
        if self._take("("):
            value = self._nested(self._sum)
            if not self._take(")"):
                raise _unexpected(self._next) if self._next else InputError("A bracket is open.")
            return value
        if _NUMBER.fullmatch(self._next):
            return _number(self._take(self._next))
        raise _unexpected(self._next)

    def _nested(self, rule: Callable[[], Number]) -> Number:
        if self._depth == MAX_DEPTH:
            raise InputError(f"That is nested more than {MAX_DEPTH} deep.")
        self._depth += 1
        value = rule()
        self._depth -= 1
        return value


def _number(token: str) -> Number:
    if re.fullmatch(_VULGAR, token):
        return Fraction(unicodedata.normalize("NFKC", token).translate(_PLAIN))
    if abs(int(token.partition("e")[2] or 0)) > MAX_EXPONENT:
        raise InputError(f"A power of ten must be between −{MAX_EXPONENT} and {MAX_EXPONENT}.")
    return _bounded(Fraction(token))


def _raised(base: Number, power: Number) -> Number:
    is_whole = power == int(power)
    if base < 0 and not is_whole:
        raise InputError("A negative number can only be raised to a whole power.")
    if is_whole and abs(int(power)) <= MAX_EXPONENT:
        return _bounded(base ** int(power))
    return _bounded(float(base) ** float(power))


def _applied(name: str, argument: Number) -> Number:
    try:
        return _bounded(_FUNCTIONS[name](float(argument)))
    except ValueError:
        what = "a negative number" if argument < 0 else "0"
        raise InputError(f"There is no {name} of {what}.") from None


def _bounded(value: Number) -> Number:
    """Keeps the work small: a fraction that has grown very long goes on as a float."""
    if abs(value) > 10**MAX_EXPONENT:
        raise OverflowError
    is_long = isinstance(value, Fraction) and value.denominator.bit_length() > _MAX_EXACT_BITS
    return float(value) if is_long else value


def _unexpected(token: str) -> InputError:
    if not token:
        return InputError("A number is missing at the end.")
    if _NUMBER.fullmatch(token):
        return InputError("Two numbers stand side by side. Put +, −, * or / between them.")
    if token in "+-*/^%).":
        return InputError(f"“{token}” is out of place.")
    shown = token[:20] if token.isprintable() else f"U+{ord(token):04X}"
    return InputError(f"“{shown}” is not a number, or one of sqrt, exp, ln, log2, log10 and e.")
