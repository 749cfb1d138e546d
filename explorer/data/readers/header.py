"""Where the table starts among titles and comments, and which row names its columns."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from statistics import median_low

from explorer.data.readers.cells import Kind, Row, is_comment, kind_of, label_of, text_of, trimmed
from explorer.data.readers.dates import is_date
from explorer.data.readers.numerals import number, plain_number
from explorer.data.readers.vocabulary import TARGET_NAME, UNIT_OR_TYPE

_YEAR = re.compile(r"(18|19|20)\d\d")


def thinned(rows: Sequence[Row]) -> Sequence[Row]:
    """Few enough rows to look at cell by cell. Not every k-th, since classes may alternate."""
    count = max(30, min(200, 4000 // max(1, len(rows[-1])))) if rows else 0
    return rows if len(rows) <= count else Random(0).sample(rows, count)


@dataclass(frozen=True)
class Body:
    """What the rows of data look like, learnt from the rows that have numbers."""

    rows: Sequence[Row]
    width: int
    """The commonest number of cells, trailing empty ones included."""
    numeric: frozenset[int]
    filled: int
    """The usual number of cells that are not blank."""

    @classmethod
    def of(cls, sample: Sequence[Row]) -> "Body":
        rows = [row for row in sample if len(row) > 1 and any(cell != "" for cell in row)]
        rows = [row for row in rows if str(row[0]).partition(" ")[0] != "#"] or rows
        pairs = [(row, [kind_of(cell) for cell in row]) for row in thinned(rows)]
        pairs = [pair for pair in pairs if Kind.NUMBER in pair[1]] or pairs
        widths = Counter(len(row) for row, _ in pairs)
        width = max(widths, key=lambda w: (widths[w], w), default=0)
        kinds = [kinds for row, kinds in pairs if len(row) == width]
        numeric = frozenset(
            index
            for index, column in enumerate(zip(*kinds, strict=True))
            if column.count(Kind.NUMBER) > column.count(Kind.WORD)
        )
        filled = median_low([width - row.count(Kind.BLANK) for row in kinds] or [0])
        return cls([row for row, _ in pairs if len(row) == width], width, numeric, filled)

    @cached_property
    def _labels(self) -> Counter[tuple[int, str]]:
        return Counter(
            (index, text_of(cell))
            for row in self.rows
            for index, cell in enumerate(row)
            if index not in self.numeric and kind_of(cell) is Kind.WORD
        )

    def has_known_label(self, row: Row) -> bool:
        """Does one of its words stand in the same column of some other rows, but not all?"""
        counts = (self._labels[index, text_of(cell)] for index, cell in enumerate(row))
        # A word seen once may have been seen in this very row.
        return any(0 < n < len(self.rows) and (n > 1 or row not in self.rows) for n in counts)

    def count(self, row: Row, kind: Kind) -> int:
        """How many cells of this kind the row has where numbers belong."""
        return sum(kind_of(row[index]) is kind for index in self.numeric if index < len(row))

    def is_data(self, row: Row) -> bool:
        return self.count(row, Kind.NUMBER) > self.count(row, Kind.WORD) and not (
            is_comment(row) and (0 in self.numeric or str(row[0]).partition(" ")[0] == "#")
        )

    def is_full(self, row: Row) -> bool:
        return filled(row) >= self.filled


def filled(row: Row) -> int:
    return sum(bool(text_of(cell)) for cell in row)


def uncommented(row: Row, by_blanks: bool) -> Row:
    """A header without the comment sign that NumPy and gnuplot put before it."""
    if by_blanks and row and row[0] == "#":
        return row[1:]
    return [re.sub(r"^#\s*(?=\S)(?!of\b)", "", str(row[0])), *row[1:]] if is_comment(row) else row


def names_from_two_rows(header: Row, above: Row) -> list[str]:
    """A name that once spanned two rows of the header is left in the upper one."""
    names = [label_of(cell) for cell in header]
    if len(above) != len(header) or filled(above) < 2:
        return names
    return [name or label_of(cell) for name, cell in zip(names, above, strict=True)]


def find_header(
    rows: Sequence[Row], body: Body, wanted: bool | None, by_blanks: bool
) -> tuple[int | None, int]:
    """The index of the header, if there is one, and of the first row of data."""
    anchor = _anchor(rows, body)
    header = _header_above(rows, anchor, body, by_blanks) if body.numeric else None
    if header is None:
        first = next((i for i in range(anchor) if _is_table_row(rows[i], body)), anchor)
        named = (_is_named_by_numbers if body.numeric else _is_named_by_words)(rows[first], body)
        return (first, first + 1) if wanted or (wanted is None and named) else (None, first)
    if wanted is False:
        return None, header
    start = header + 1
    while start < anchor and _is_annotation(rows[start], body):
        start += 1
    if start < len(rows) - 1 and _is_years(rows[start], body):
        start += 1
    return header, start


def _anchor(rows: Sequence[Row], body: Body) -> int:
    """The start of the first run of complete rows: surely inside the table."""
    run: list[int] = []
    best: list[int] = []
    for index, row in enumerate(rows):
        if trimmed(row):
            complete = body.is_full(row) and (body.is_data(row) or not body.numeric)
            run = [*run, index] if complete else []
            best = max(best, run, key=len)
            if len(run) == 5:
                break
    return best[0] if best else 0


def _is_table_row(row: Row, body: Body) -> bool:
    if is_comment(row) or len(row) < body.width:
        return body.is_data(row) and not body.count(row, Kind.WORD) and filled(row) > 1
    has_value = body.count(row, Kind.NUMBER) + body.count(row, Kind.MISSING) > 0
    return body.has_known_label(row) or (has_value and (body.is_data(row) or body.is_full(row)))


def _header_above(rows: Sequence[Row], anchor: int, body: Body, by_blanks: bool) -> int | None:
    def could_be(index: int) -> bool:
        row = uncommented(rows[index], by_blanks)
        widths = [body.width] if is_comment(rows[index]) else [body.width, body.width - 1]
        if by_blanks and len(row) not in widths:
            return False
        above = rows[index - 1] if index else ()
        within_data = (
            body.is_data(above) and body.is_full(above) and not body.count(above, Kind.WORD)
        )
        if within_data and _groups_by_number(rows, index - 1, body):
            # A name may stand in both rows of a header.
            own = ["" if cell in above else cell for cell in row]
            within_data = body.has_known_label(own)
        if within_data and (len(body.numeric) > 1 or body.has_known_label(row)):
            return False
        # Two columns under one name are row names and a column, or else the name is a title.
        wide = filled(row) >= max(2, body.filled / 2) or (len(row) == 2 and not text_of(row[0]))
        return wide and body.count(row, Kind.WORD) > body.count(row, Kind.NUMBER)

    found = [index for index in range(anchor) if could_be(index)]
    found = [index for index in found if not is_comment(rows[index])] or found
    if not found:
        return None
    # The first of the rows just above the data, unless it only groups or introduces the next.
    header = next(index for index in found if rows[index] == rows[found[-1]])
    found = [index for index in found if index <= header]
    for above in reversed(found[:-1]):
        if above < found[-1] - 3 or not all(map(trimmed, rows[above:header])):
            break
        if _is_units(rows[header]) or _variety(rows[above], body) > _variety(rows[header], body):
            header = above
    return header


def _groups_by_number(rows: Sequence[Row], index: int, body: Body) -> bool:
    """Could it stand above the header, as "2023,2023,2024,2024" does? Only titles precede it."""
    row = rows[index]
    texts = [text_of(cell) for cell in row if kind_of(cell) is Kind.NUMBER]
    is_first = all(_variety(earlier, body) < 2 for earlier in rows[:index])
    return is_first and all(map(str.isdecimal, texts)) and not body.has_known_label(row)


def _variety(row: Row, body: Body) -> int:
    """How many columns the row could tell apart; none if it is wider than the table."""
    return len({text_of(cell) for cell in row} - {""}) if len(trimmed(row)) <= body.width else 0


def _is_units(row: Row) -> bool:
    return all(UNIT_OR_TYPE.fullmatch(text_of(cell)) for cell in row)


def _is_annotation(row: Row, body: Body) -> bool:
    """Units, types or a rule between the header and the data."""
    values = body.count(row, Kind.NUMBER) + body.count(row, Kind.MISSING)
    return not values and not body.has_known_label(row)


def _is_years(row: Row, body: Body) -> bool:
    """Are its numbers all years, above columns that mostly hold something else?"""
    texts = [text_of(cell) for cell in row if kind_of(cell) is Kind.NUMBER]
    if len(texts) < 2 or not all(map(_YEAR.fullmatch, texts)) or body.has_known_label(row):
        return False
    below = [number(other[i], ".") for other in body.rows if other is not row for i in body.numeric]
    return sum(1000 <= value < 3000 for value in below) < len(below) / 4


def _is_named_by_words(row: Row, body: Body) -> bool:
    """In a table of text alone, the first row is data if most of its words recur below it."""
    others = [other for other in body.rows if other != row]  # A header may be repeated.
    columns = zip(row, zip(*others, strict=True), strict=False)
    recurs = [
        cell in column or (is_date(text_of(cell)) and is_date(text_of(column[0])))
        for cell, column in columns
    ]
    return 2 * sum(recurs) <= len(row)


def _is_named_by_numbers(row: Row, body: Body) -> bool:
    """Is the first row a header although it has numbers, as in "0,1,2" or "name,2019,2020"?"""
    texts = [text_of(cell) for cell in row]
    values = [value for text in texts if (value := plain_number(text)) is not None]
    others = [other for other in body.rows if other is not row]
    if not others or not values or body.has_known_label(row):
        return False
    if any(TARGET_NAME.fullmatch(text) for text in texts if len(text) > 1):
        return True
    if not all(text.isdecimal() for text in texts if kind_of(text) is Kind.NUMBER):
        return False
    if body.count(row, Kind.WORD):
        return True
    if _is_years(row, body):
        return True
    below = [text_of(other[index]) for other in others for index in body.numeric]
    counts_up = values == list(range(len(values))) and len(values) >= len(trimmed(row)) - 1
    has_text = len(body.numeric) < body.filled
    fractions = not all(text.isdecimal() for text in below)
    whole_row = len(values) == filled(row)
    return counts_up and whole_row and (has_text or not texts[0] or (len(values) > 2 and fractions))
