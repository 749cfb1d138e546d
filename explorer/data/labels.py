"""Which labels are one class, and their order, which decides who is +1 and who wins a tie."""

import re
from collections.abc import Sequence
from decimal import Decimal, InvalidOperation
from unicodedata import normalize

_NEGATIVE = re.compile(r"-|-1|-ve|0|false|neg|negative|minus|(no|not|non)([\W_].*)?")
_POSITIVE = re.compile(r"\+|\+?1|\+ve|true|pos|positive|plus|yes")


def class_order(labels: Sequence[str]) -> list[int]:
    """The indices that sort labels: by value if all are numbers, two by meaning, else as text."""
    numbers = [_number(label) for label in labels]
    if None in numbers:
        numbers = [Decimal(_sign(label) if len(labels) == 2 else 0) for label in labels]
    keys = list(zip(numbers, labels, strict=True))
    return sorted(range(len(labels)), key=keys.__getitem__)


def class_looks(classes: tuple[str, ...], versus: int | None) -> tuple[int, ...]:
    """The number of each class's shape and colour. Of two classes, +1 is always the blue circle."""
    if len(classes) != 2:
        return tuple(range(len(classes)))
    positive = class_order(classes)[1] if versus is None else versus
    return (0, 1) if positive == 0 else (1, 0)


def label_key(label: str) -> str | Decimal:
    """The same for every way of writing a whole number, such as 1, +1 and 1.0, and nothing else.

    3.1 and 3.10 may well be two versions, or two sections of a book.
    """
    number = _number(label)
    return number if number is not None and number == number.to_integral_value() else label


def find_label(labels: Sequence[str], text: str) -> int | None:
    """The index of the label that the user means by this text, if there is one."""
    exact = [k for k, label in enumerate(labels) if label == text]
    alike = [k for k, label in enumerate(labels) if label_key(label) == label_key(text)]
    dashed = [k for k, label in enumerate(labels) if _dashed(label) == _dashed(text)]
    return next(iter(exact + alike + dashed), None)


def _sign(label: str) -> int:
    """+1 for a word such as yes, −1 for its opposite, and otherwise 0."""
    word = _dashed(normalize("NFKC", label)).casefold().strip()
    return bool(_POSITIVE.fullmatch(word)) - bool(_NEGATIVE.fullmatch(word))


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
