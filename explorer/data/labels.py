"""Which labels are one class, and their order, which decides who is +1 and who wins a tie."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from unicodedata import normalize

_NEGATIVE = re.compile(
    r"(-|.*[^\d]-|\(-\)|.*-1|-ve|0|f|false|neg|negative|minus|n|no|(no|not)[\W_].*|non.+)"
)
_POSITIVE = re.compile(r"(.*\+|\(\+\)|.*\+1|1(\.0*)?|\+ve|t|true|pos|positive|plus|y|yes)")
_WHOLE = re.compile(r"[+-]?[0-9]+(\.0*)?|[+-]?[0-9]\.[0-9]*e[+-][0-9]{2}")
"""As people write a whole number, or as NumPy does. A code such as 2E1 is not one."""


def class_order(labels: Sequence[str]) -> list[int]:
    """The indices that sort labels: by value if all are numbers, two by meaning, else as text."""
    numbers = [_number(label) for label in labels]
    if None in numbers:
        pairs = zip(labels, reversed(labels), strict=True)
        numbers = [Decimal(_sign(*pair) if len(labels) == 2 else 0) for pair in pairs]
    keys = list(zip(numbers, labels, strict=True))
    return sorted(range(len(labels)), key=keys.__getitem__)


def label_key(label: str) -> str | Decimal:
    """The same for every way of writing a whole number, such as 1, +1 and 1.0, and nothing else.

    3.1 and 3.10 may well be two versions, or two sections of a book.
    """
    number = _number(label) if _WHOLE.fullmatch(_dashed(label)) else None
    return number if number is not None and number == number.to_integral_value() else label


def find_label(labels: Sequence[str], text: str) -> int | None:
    """The index of the label that the user means by this text, if there is one."""
    exact = [k for k, label in enumerate(labels) if label == text]
    alike = [k for k, label in enumerate(labels) if label_key(label) == label_key(text)]
    dashed = [k for k, label in enumerate(labels) if _dashed(label) == _dashed(text)]
    return next(iter(exact + alike + dashed), None)


def _sign(label: str, other: str) -> int:
    """+1 for a word such as yes or HIV+, −1 for its opposite or the other's, and otherwise 0."""
    word, other = (_dashed(normalize("NFKC", text)).casefold().strip() for text in (label, other))
    negative = _NEGATIVE.fullmatch(word) or word in (f"no{other}", f"not{other}", f"un{other}")
    return bool(_POSITIVE.fullmatch(word)) - bool(negative)


def _dashed(label: str) -> str:
    return label.replace("−", "-").replace("–", "-")


def _number(label: str) -> Decimal | None:
    if "_" in label:  # Python alone reads 1_2 as twelve.
        return None
    try:
        number = Decimal(_dashed(label))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None
