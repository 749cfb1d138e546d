"""Which character parts the cells of a line: the one that makes a table with numbers in it."""

import re
from collections import Counter
from dataclasses import dataclass

from explorer.data.readers.cells import Row
from explorer.data.readers.dialect import GAPS, SPACES, Dialect
from explorer.data.readers.numerals import is_number

# The comma is last because it is also found inside numbers and prose.
_PUNCTUATION = ("\t", ";", "|", ",")


@dataclass(frozen=True)
class _Trial:
    """What a separator makes of the first lines."""

    separator: str
    even: int
    """How many rows have the commonest number of cells."""
    rows: list[Row]
    """Some of those."""
    uneven: int
    """How many other rows start with a number."""
    has_numbers: bool

    def words(self) -> list[str]:
        return [str(cell) for row in self.rows for cell in row if not is_number(cell)]


def find_separator(text: str) -> str:
    lines = [line + "\n" for line in text.split("\n")[:-1]]

    def attempt(separator: str) -> _Trial:
        return _attempt(lines, Dialect(separator))

    trials = [attempt(mark) for mark in _PUNCTUATION if mark in text]
    blanks = [attempt(mark) for mark in (SPACES, GAPS) if mark in text or "\t" in text]
    # GAPS has to do better than SPACES, and without leaving two numbers in one cell.
    blanks = [t for t in blanks if t.separator == SPACES or not any(map(_is_numbers, t.words()))]
    blank = max(blanks, key=lambda t: (t.has_numbers, t.even), default=None)
    trials += [blank] if blank else []
    numeric = [trial for trial in trials if trial.has_numbers]
    most = max((trial.even for trial in numeric or trials), default=0)
    best = next((trial for trial in numeric or trials if 2 * trial.even > most), None)
    if blank and best is blank:
        # In "under 30,10 to 20" the numbers between the spaces belong to the labels.
        best = max(trials, key=lambda trial: (trial.even, trial is blank))
        return (best if any(best.separator in word for word in blank.words()) else blank).separator
    if best and blank and blank.has_numbers and _blanks_do_better(blank, best):
        return blank.separator
    return best.separator if best else ","


def _attempt(lines: list[str], dialect: Dialect) -> _Trial:
    rows = dialect.rows("".join(line for line in lines if not line.startswith(("# ", "% "))))
    rows = [row for row in rows if len(row) > 1]
    some = rows[:: len(rows) // 40 + 1]
    numeric = [row for row in some if any(map(is_number, row))]
    widths = Counter(map(len, numeric or some))
    width = max(widths, key=widths.__getitem__, default=0)
    even = [row for row in rows if len(row) == width]
    # A number in a title or a note does not make the lines a table.
    has_numbers = bool(numeric) and 5 * len(even) >= sum(_has_digit(line) for line in lines)
    uneven = sum(len(row) != width and is_number(row[0]) for row in rows)
    return _Trial(dialect.separator, len(even), even[:: len(even) // 20 + 1], uneven, has_numbers)


def _has_digit(line: str) -> bool:
    return not line.startswith(("#", "%")) and re.search(r"\d", line) is not None


def _blanks_do_better(blank: _Trial, other: _Trial) -> bool:
    """As where tabs pad columns unevenly, or spaces part numbers that have decimal commas."""
    if blank.even < other.even or any(other.separator in word for word in blank.words()):
        return False
    if other.separator != "\t" or any(map(_is_numbers, other.words())):
        return True
    return blank.even > other.even and blank.uneven == 0 < other.uneven


def _is_numbers(cell: str) -> bool:
    parts = cell.split()
    return len(parts) > 1 and all(map(is_number, parts))
