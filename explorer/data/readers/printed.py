"""Short tables as a course prints them, and as they come off a PDF or a web page.

Each form is rewritten as plain rows. Text that is in none of them is left as it is.
"""

import re
from unicodedata import normalize

from explorer.data.readers import vocabulary
from explorer.data.readers.markup import Rows, markup_rows, plain
from explorer.data.readers.numerals import is_number_or_fraction

TURNED = (
    "The table was read with a column for each point. "
    "If that is wrong, set the separator (--separator)."
)
_MAX_CHARACTERS = 20_000
_MAX_WIDTH = 12
"""Of a table that comes with one cell on each line."""
_ITALIC_LETTERS = re.compile("[\U0001d400-\U0001d7ff\u210e]")
_TUPLE = re.compile(r"\((?!\d{1,3}(?:,\d{3})+\))([^(),;\n]+(?:[,;][^(),;\n]+)+)\)")
"""As in (1, 2). An accountant's (1,234) is a number."""
_WORD_OR_TUPLE = re.compile(r"(?:\([^()]*\)|[^\s,;])+")
_LABELLED = re.compile(rf"\(\s*{_TUPLE.pattern}\s*[,;]\s*([^(),;]+?)\s*\)")
_NAMED_TUPLE = re.compile(rf"(?:(\w+)\s*[=:]?\s*)?{_TUPLE.pattern}")
_CLASS_HEADING = re.compile(r"\s*([^():]+):")
_CLASS_WORDS = re.compile(r"\b(class|label|examples?|points?|y\s*=)", re.IGNORECASE)


def printed_table(text: str) -> tuple[str, tuple[str, ...]] | None:
    """The table with tabs between its cells and a row for each point, and notes on the reading."""
    if len(text) > _MAX_CHARACTERS or '"' in text:
        return None
    lines = _ITALIC_LETTERS.sub(lambda found: normalize("NFKC", found[0]), text).split("\n")
    rows = markup_rows(lines) or _listed_points(lines) or _from_single_cells(lines)
    as_written = None
    if rows is None:
        rows, as_written = _split(lines), _split(text.split("\n"))
        rows = rows if "\t" in text else _with_whole_names(rows)
    turned = _turned(rows)
    rows = _without_tuples(turned or rows)
    if rows == as_written or not any(rows):
        return None
    cells = ([" ".join(cell.split()) for cell in row] for row in rows)
    return "\n".join(map("\t".join, cells)), (TURNED,) if turned else ()


def _split(lines: list[str]) -> Rows:
    """At tabs or else at spaces, which do not part a tuple. A CSV file has one cell a line."""
    if any("\t" in line for line in lines):
        return [[*map(str.strip, line.split("\t"))] if line.strip() else [] for line in lines]
    filled = [line for line in lines if line.strip()]
    if 2 * sum(_is_numeric_tuple(t[0]) for t in _TUPLE.finditer("\n".join(lines))) >= len(filled):
        return [_WORD_OR_TUPLE.findall(line) for line in lines]
    if any(re.search(r"[;|]|(?<!\d),|,(?!\d)", line) for line in filled[-2:]):
        return [[line] for line in lines]
    return [line.split() for line in lines]


def _members(cell: str) -> list[str]:
    """Those of a tuple, or none. Semicolons part numbers that have decimal commas."""
    found = _TUPLE.fullmatch(cell)
    return [part.strip() for part in found[1].split(";" if ";" in cell else ",")] if found else []


def _is_numeric_tuple(cell: str) -> bool:
    members = _members(cell)
    return len(members) > 1 and all(map(is_number_or_fraction, members[: max(len(members) - 1, 2)]))


def _listed_points(lines: list[str]) -> Rows | None:
    """From "((1, 2), +1), …", from "A = (1, 2, +), …" or from "Positive: (1, 2), …"."""
    points: list[tuple[str, list[str]]] = []
    for line in lines:
        line = _LABELLED.sub(r"(\1, \2)", plain(line))
        found = [each for each in _NAMED_TUPLE.finditer(line) if _is_numeric_tuple(f"({each[2]})")]
        heading = _CLASS_HEADING.match(line)
        if not found:
            continue
        if re.search(r"[\d+−–-]|^\W*\w+\W*$", line[found[-1].end() :]):
            return None  # More cells follow the tuple, so this is a row of a table.
        label = [_CLASS_WORDS.sub("", heading[1]).strip() or heading[1]] if heading else []
        for each in found:
            is_heading = heading is not None and each.start() < heading.end()
            points.append(("" if is_heading else each[1] or "", _members(f"({each[2]})") + label))
    classes = {cells[-1] for _, cells in points}
    if len(points) < 3 or len({len(cells) for _, cells in points}) > 1:
        return None
    names = [name for name, _ in points]
    is_named = all(names) and len(set(names)) == len(names)
    if not is_named and len(_filled(lines)) <= 3 < len(points) and _turned(_split(lines)):
        return None
    if len(classes) == len(points) and not all(map(is_number_or_fraction, classes)):
        # What stood before each colon was the point's name.
        points, is_named = [(cells[-1], cells[:-1]) for _, cells in points], True
    header = [*_feature_names("x", len(points[0][1]) - 1), "y"]
    return [[name] * is_named + cells for name, cells in [("point", header), *points]]


def _filled(lines: list[str]) -> list[str]:
    return [line.strip() for line in lines if line.strip()]


def _feature_names(letter: str, count: int) -> list[str]:
    return [letter] if count == 1 else [f"{letter}{k + 1}" for k in range(count)]


def _from_single_cells(lines: list[str]) -> Rows | None:
    """Many PDF viewers copy each cell to a line of its own. The names are those that never recur."""
    cells = _filled(lines)
    if any(re.search(r"[\t;|]|,\D|\d\s+[\d+−-]", _TUPLE.sub("", cell)) for cell in cells):
        return None
    for width in range(min(_MAX_WIDTH, len(cells) // 4), 1, -1):
        names, columns = cells[:width], [cells[width + k :: width] for k in range(width)]
        is_header = all(cells.count(name) == 1 and not re.match(r"[\d.]", name) for name in names)
        if is_header and len(cells) % width == 0 and all(map(_is_uniform, columns)):
            recurs = any(len(set(column)) < len(column) for column in columns)
            if recurs or all(map(is_number_or_fraction, columns[-1])):
                return [cells[start : start + width] for start in range(0, len(cells), width)]
    return None


def _is_uniform(cells: list[str]) -> bool:
    return len({is_number_or_fraction(cell) for cell in cells}) == 1


def _with_whole_names(rows: Rows) -> Rows:
    """Spaces part the words of a name too, as in "x 1", "Hours studied" and "Chest Pain"."""
    filled = [row for row in rows if row]
    if len(filled) < 2:
        return rows
    # In a table with a column for each point, the names begin the rows.
    length = min(map(len, filled)) - 1
    if length > len(filled) and len(set(map(len, filled))) > 1:
        joined = [row and [*_joined(row[:-length], 1), *row[-length:]] for row in rows]
        if _turned(joined):
            return joined
    header, *body = filled
    if len(body) > 2 and len(set(map(len, body))) == 1 and 1 < len(body[0]) < len(header):
        return [_joined(row, len(body[0])) if row is header else row for row in rows]
    return rows


def _joined(words: list[str], count: int) -> list[str]:
    """So many names, if the words leave no doubt where each begins. Otherwise the words."""
    line = re.sub(r"(?<=\b[^\W\d]) (?=\d\b)", "", " ".join(words))
    parts = line.split()
    by_capitals = re.split(r" (?![a-z]{2}|[(\[])", line)
    for names in (parts, by_capitals):
        if len(names) == count and words[0] != "#":
            return names
    if len(parts) == 2 * count and all(part.istitle() for part in parts):
        return [" ".join(pair) for pair in zip(parts[::2], parts[1::2], strict=True)]
    return words


def _turned(rows: Rows) -> Rows | None:
    """The transpose, if the first column has the names and each row holds one kind of value."""
    rows = [row for row in rows if row]
    if len(rows) > 2 and len(rows[0]) == len(rows[1]) - 1:
        rows[0] = ["", *rows[0]]
    if len(rows) < 2 or len({len(row) for row in rows}) > 1 or len(rows[0]) < max(len(rows), 4):
        return None
    names = [row[0].rstrip(":=") for row in rows]
    if any(map(is_number_or_fraction, names)) or len(set(names)) < len(names):
        return None
    if not all(_is_uniform(row[1:]) for row in rows) or any(map(_is_target, rows[0][1:])):
        return None
    # Two rows of which the first is numbers cannot be a header and its data.
    is_series = len(rows) == 2 and is_number_or_fraction(rows[0][1])
    is_mixed = len({is_number_or_fraction(row[1]) for row in rows[1:]}) > 1
    if not (is_series or is_mixed or any(map(_is_target, names[1:]))):
        return None
    return [names, *map(list, zip(*(row[1:] for row in rows), strict=True))]


def _is_target(name: str) -> bool:
    words = vocabulary.words_of(name)
    patterns = vocabulary.TARGET_NAME, vocabulary.EVENT_NAME, vocabulary.TARGET_SYMBOL
    return any(pattern.fullmatch(words) for pattern in patterns)


def _without_tuples(rows: Rows) -> Rows:
    """A column of tuples such as (1, 2) becomes a column for each of their members."""
    filled = [row for row in rows if row]
    if len(filled) < 2 or len(set(map(len, filled))) > 1:
        return rows
    for k, (title, *cells) in enumerate(zip(*filled, strict=True)):
        sizes = {len(_members(cell)) for cell in cells}
        if len(sizes) == 1 and all(map(_is_numeric_tuple, cells)):
            size = sizes.pop()
            given = _members(title[title.find("(") :])
            letter = title if len(title) == 1 else "x"
            names = given if len(given) == size else _feature_names(letter, size)
            parts = (
                names if row and row is filled[0] else row and _members(row[k]) for row in rows
            )
            pairs = zip(rows, parts, strict=True)
            return _without_tuples([[*row[:k], *part, *row[k + 1 :]] for row, part in pairs])
    return rows
