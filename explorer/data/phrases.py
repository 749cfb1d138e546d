"""Lists, subscripts and line numbers in sentences."""

from collections.abc import Sequence
from dataclasses import dataclass, field

_SHOWN = 5
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def sub(symbol: str, number: int) -> str:
    return symbol + str(number).translate(_SUBSCRIPTS)


def listed(items: Sequence[str], total: int | None = None, shown: int = _SHOWN) -> str:
    """As in "a, b and c", or "a, b and 7 more" when there are too many."""
    parts = list(items[:shown])
    if more := (total or len(items)) - len(parts):
        parts.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


@dataclass
class Lines:
    """A count of lines that remembers the first few."""

    count: int = 0
    first: list[int] = field(default_factory=list)

    def add(self, line: int) -> None:
        self.count += 1
        if len(self.first) < _SHOWN:
            self.first.append(line)

    def phrase(self, word: str) -> str:
        """As in "lines 5 and 273"."""
        numbers = listed([str(line) for line in self.first], self.count)
        return f"{word}{'s' * (self.count > 1)} {numbers}"
