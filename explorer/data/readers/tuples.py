"""Points that are written as tuples, such as (1, 2): in a list, or in a column of a table."""

import re
from itertools import pairwise

from explorer.data.readers.markup import plain
from explorer.data.readers.numerals import is_number_or_fraction, number
from explorer.data.readers.rows import Rows, filled_rows, is_even

TUPLE = re.compile(r"\((?!\d{1,3}(?:,\d{3})+(?:\.\d+)?\))([^(),;\n]+(?:[,;][^(),;\n]+)+)\)")
"""An accountant's (1,234) is a number."""
_LABEL_INSIDE = re.compile(rf"\(\s*{TUPLE.pattern}\s*[,;]([^(),;]+)\)")
_LABEL_AFTER = re.compile(rf"{TUPLE.pattern}[\s,;]*y\w*\s*=\s*([^\s,;]*[^\s,;.])")
_NAMED = re.compile(rf"(?:\b(\w++)\s*[=:]?\s*)?{TUPLE.pattern}")
_CELLS_BEFORE = re.compile(r"\d[\s;]++[-+−$]?\d|[\t;].*[\t;]")
_CELLS_AFTER = re.compile(r"[\d+−–-]|^\W*\w+\W*$")
_CLASS_HEADING = re.compile(r"([^():]+):")
_CLASS_WORDS = re.compile(r"\b(class|label|examples?|points?|y\s*=)", re.IGNORECASE)


def is_point(cell: str) -> bool:
    """Is it a tuple of numbers, perhaps with a label after the second?"""
    members = _members(cell)
    return len(members) > 1 and all(map(is_number_or_fraction, members[: max(len(members) - 1, 2)]))


def listed_points(lines: list[str]) -> Rows | None:
    """From "((1, 2), +1), …", from "A = (1, 2, +), …" or from "Positive: (1, 2), …"."""
    points: list[tuple[str, list[str]]] = []
    for written in lines:
        line = _LABEL_AFTER.sub(r"(\1, \2)", _LABEL_INSIDE.sub(r"(\1, \2)", plain(written)))
        found = [each for each in _NAMED.finditer(line) if is_point(f"({each[2]})")]
        if found and (
            _CELLS_BEFORE.search(line[: found[0].start(2)].lstrip())
            or _CELLS_AFTER.search(line[found[-1].end() :])
        ):
            return None  # This is a row of a table.
        heading = _CLASS_HEADING.match(line)
        label = [_CLASS_WORDS.sub("", heading[1]).strip() or heading[1]] if heading else []
        for each in found:
            name = "" if heading and each.start() < heading.end() else each[1] or ""
            points.append((name, _members(f"({each[2]})") + label))
    if len(points) < 3 or len({len(cells) for _, cells in points}) > 1:
        return None
    labels = {cells[-1] for _, cells in points}
    if len(labels) == len(points) and not all(map(is_number_or_fraction, labels)):
        points = [(cells[-1], cells[:-1]) for _, cells in points]  # The headings were names.
    is_named = len({name for name, _ in points} - {""}) == len(points)
    header = [*_feature_names("x", len(points[0][1]) - 1), "y"]
    return [[name] * is_named + cells for name, cells in [("point", header), *points]]


def without_tuples(rows: Rows) -> Rows:
    """A column of tuples becomes a column for each of their members."""
    filled = filled_rows(rows)
    if len(filled) < 2 or not is_even(rows):
        return rows
    for k, (title, *cells) in enumerate(zip(*filled, strict=True)):
        sizes = {len(_members(cell)) for cell in cells}
        if len(sizes) > 1 or not all(map(is_point, cells)) or _are_intervals(cells):
            continue
        names = _members(title[title.find("(") :])
        if len(names) not in sizes:
            names = _feature_names(title if len(title) == 1 else "x", sizes.pop())
        if is_point(title) and k < 2 and k == len(filled[0]) - 2:
            return without_tuples([["point"] * k + ["x", "y"], *rows])  # It had no header.
        parts = (names if row is filled[0] else row and _members(row[k]) for row in rows)
        pairs = zip(rows, parts, strict=True)
        return without_tuples([[*row[:k], *part, *row[k + 1 :]] for row, part in pairs])
    return rows


def _are_intervals(cells: list[str]) -> bool:
    """Such as (0, 10) and (10, 20): they recur, and each begins where another ends."""
    ends = sorted([number(member, ".") for member in _members(cell)] for cell in set(cells))
    adjoin = all(len(a) == 2 and a[0] < a[1] == b[0] < b[1] for a, b in pairwise(ends))
    return adjoin and len(ends) < len(cells)


def _members(cell: str) -> list[str]:
    """Those of a tuple, or none. Semicolons part numbers that have decimal commas."""
    found = TUPLE.fullmatch(cell)
    return [part.strip() for part in found[1].split(";" if ";" in cell else ",")] if found else []


def _feature_names(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [f"{letter}{k + 1}" for k in range(count)]
