"""Which decimal mark each column uses. 2,5 and 1.234,5 give it away; 1,234 does not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.data.dataset import Layout
from explorer.data.readers.cells import Cell, text_of
from explorer.data.readers.numerals import readings


@dataclass(frozen=True)
class DecimalMark:
    decimal: str | None
    """None while nothing settles it: a value such as 1,234 is then an error."""
    matters: bool = False
    """Whether the sample has values with a point or a comma."""
    assumed_for: str = ""
    """A value that nothing in its own column says how to read; the user is told of it."""


def find_marks(columns: dict[int, Sequence[Cell]], layout: Layout) -> dict[int, DecimalMark]:
    """A column's own values decide first, then those of the other columns, then custom."""
    if layout.decimal:
        return dict.fromkeys(columns, DecimalMark(layout.decimal))
    evidence = {index: _evidence(cells) for index, cells in columns.items()}
    own = {index: votes.most_common(1)[0][0] for index, (votes, _) in evidence.items() if votes}
    shared = set(own.values())
    marks = {}
    for index, (votes, doubtful) in evidence.items():
        if votes or len(shared) == 1:
            decimal = own.get(index) or min(shared)
            # A whole column like 1,980 and 2,015 may be thousands even among decimal commas.
            odd = not votes and decimal == "," and doubtful and "," in doubtful[0]
            marks[index] = DecimalMark(decimal, bool(votes or doubtful), doubtful[0] if odd else "")
        else:
            marks[index] = _by_custom(doubtful, columns[index], layout.separator)
    return marks


def _evidence(cells: Sequence[Cell]) -> tuple[Counter[str], list[str]]:
    """How many cells allow only one mark, and the cells that allow both."""
    votes: Counter[str] = Counter()
    doubtful = []
    for cell in cells:
        if isinstance(cell, str) and ("." in cell or "," in cell):
            values = readings(cell)
            if len(values) == 1:
                votes.update(values.keys())
            elif values:
                doubtful.append(cell.strip())
    return votes, doubtful


def _by_custom(doubtful: list[str], cells: Sequence[Cell], separator: str | None) -> DecimalMark:
    if not doubtful:
        return DecimalMark("." if separator == "," else None)
    commas = [text for text in doubtful if "," in text]
    # Beside 953, the value 1,395 is far more likely to be 1395 than a little above 1.
    hundreds = any(len(text) == 3 and text.isdecimal() for text in map(text_of, cells))
    if commas:
        settled = separator == "," or (hundreds and separator != ";")
        return DecimalMark(".", True, commas[0]) if settled else DecimalMark(None, True)
    if separator == ",":
        return DecimalMark(".", True)
    return (
        DecimalMark(None, True)
        if hundreds or separator == ";"
        else DecimalMark(".", True, doubtful[0])
    )
