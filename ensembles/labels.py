"""The order of classes, which decides who is −1 and who wins a tie."""

from collections.abc import Sequence
from decimal import Decimal, InvalidOperation


def class_order(labels: Sequence[str]) -> list[int]:
    """The indices that sort labels: by value if all read as numbers, otherwise as text."""
    numbers = [_number(label) for label in labels]
    keys = labels if None in numbers else list(zip(numbers, labels, strict=True))
    return sorted(range(len(labels)), key=keys.__getitem__)


def _number(label: str) -> Decimal | None:
    if "_" in label:  # Python alone reads 1_2 as twelve.
        return None
    try:
        number = Decimal(label.replace("−", "-"))
    except InvalidOperation:
        return None
    return number if number.is_finite() else None
