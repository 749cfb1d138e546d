"""Short tables as a course prints them, and as they come off a PDF or a web page.

Each form is rewritten as plain rows. Text that is in none of them is left as it is.
"""

import re
from unicodedata import normalize

from explorer.data.readers import vocabulary
from explorer.data.readers.markup import markup_rows
from explorer.data.readers.numerals import is_number_or_fraction
from explorer.data.readers.rows import Rows, filled_lines, filled_rows, is_even
from explorer.data.readers.tuples import TUPLE, is_point, listed_points, without_tuples

_MAX_CHARACTERS = 20_000
_LONGEST_LINE = 1000
_MAX_COLUMNS = 12
"""Of a table that comes with one cell on each line."""
_IF_WRONG = "If that is wrong, set the separator (--separator)."
_TURNED = f"The table was read with a column for each point. {_IF_WRONG}"
_UNPACKED = f"Each number in brackets was given a column of its own. {_IF_WRONG}"
_ITALIC_LETTER = re.compile("[\U0001d400-\U0001d7ff\u210e]")
_LONE_DASH = re.compile(r"(?<!\S)[-−–](?!\S)")
_CAPTION = re.compile(r"(Table|Figure) [\d.]+[:.] .*|([A-Za-z]+ ){3,}[A-Za-z]+[:.]\s*")
_SERIES = re.compile(r"(\w[\w ]*?)\s*[:=]\s*[\[({]?([^()\[\]{}:=]+?)[\])}]?\s*")
_WORD_OR_TUPLE = re.compile(r"(?:\([^()]*\)|[^\s,;:])+")


def printed_table(text: str) -> tuple[str, tuple[str, ...]] | None:
    """The table with tabs between its cells and a row for each point, and notes on the reading."""
    if len(text) > _MAX_CHARACTERS or '"' in text:
        return None
    written = text.split("\n")
    if max(map(len, written)) > _LONGEST_LINE:
        return None
    written = ["" if _CAPTION.fullmatch(line) else line for line in written]
    lines = _tidied("\n".join(written)).split("\n")
    rows = markup_rows(lines) or _from_single_cells(lines) or _split(lines)
    if not (turned := _turned(rows)):
        rows = listed_points(lines) or rows
    packed = turned or rows
    rows = without_tuples(packed)
    is_tidied = lines != written and is_even(rows) and not re.search("[,;]", text)
    if not any(rows) or (rows == _words(lines) and not (turned or is_tidied)):
        return None
    cells = ([" ".join(cell.split()) for cell in row] for row in rows)
    notes = {_TURNED: bool(turned), _UNPACKED: rows != packed}
    return "\n".join(map("\t".join, cells)), tuple(note for note in notes if notes[note])


def _tidied(text: str) -> str:
    """With plain letters for those of a formula, and one minus sign for a class."""
    if len(set(_LONE_DASH.findall(text))) > 1:
        text = _LONE_DASH.sub("-", text)
    return _ITALIC_LETTER.sub(lambda found: normalize("NFKC", found[0]), text)


def _words(lines: list[str]) -> Rows:
    """Split at tabs, or else at spaces."""
    if any("\t" in line for line in lines):
        return [[*map(str.strip, line.split("\t"))] if line.strip() else [] for line in lines]
    return [line.split() for line in lines]


def _split(lines: list[str]) -> Rows:
    """As `_words`, but with whole names, signed numbers and tuples. CSV is left to its parser."""
    text, filled = "\n".join(lines), filled_lines(lines)
    if "\t" in text:
        return _words(lines)
    series = [found for line in filled if (found := _SERIES.fullmatch(" ".join(line.split())))]
    rows = [[found[1], *re.split(r"[,;]?\s+|[,;]", found[2])] for found in series]
    if len(series) == len(filled) and _turned(rows):
        return rows
    if 2 * sum(is_point(found[0]) for found in TUPLE.finditer(text)) >= len(filled):
        rows = [_WORD_OR_TUPLE.findall(line) for line in lines]
        return rows if without_tuples(_turned(rows) or rows) != rows else _words(lines)
    if re.search(r"[;|]|(?<!\d),|,(?!\d)", "\n".join(filled[-2:])):
        return _words(lines)
    signed = _words(re.sub(r"(?<!\S)([-+−–]) (?=\d)", r"\1", text).split("\n"))
    return signed if is_even(signed) and not is_even(_words(lines)) else _named(_words(lines))


def _from_single_cells(lines: list[str]) -> Rows | None:
    """Many PDF viewers copy each cell to a line of its own. The headings never recur."""
    cells = filled_lines(lines)
    if any(re.search(r"[\t;|]|,\D|\d\s+[\d+−-]", TUPLE.sub("", cell)) for cell in cells):
        return None
    for count in range(min(_MAX_COLUMNS, len(cells) // 4), 1, -1):
        if len(cells) % count:
            continue
        length = len(cells) // count
        if _turned(rows := [cells[k : k + length] for k in range(0, len(cells), length)]):
            return rows
        names, columns = cells[:count], [cells[count + k :: count] for k in range(count)]
        is_header = all(cells.count(name) == 1 and not re.match(r"[\d.]", name) for name in names)
        recurs = any(len(set(column)) < len(column) for column in columns)
        is_data = recurs or is_number_or_fraction(cells[-1])
        if is_header and is_data and all(map(_is_uniform, columns)):
            return [cells[k : k + count] for k in range(0, len(cells), count)]
    return None


def _is_uniform(cells: list[str]) -> bool:
    return len({is_number_or_fraction(cell) for cell in cells}) == 1


def _named(rows: Rows) -> Rows:
    """Spaces part the words of a name too, as in "x 1", "Hours studied" and "Chest Pain"."""
    filled = filled_rows(rows)
    if len(filled) < 2:
        return rows
    # In a table with a column for each point, the names begin the rows.
    length = min(map(len, filled)) - 1
    if length > len(filled) and not is_even(rows):
        joined = [row and [*_joined(row[:-length], 1), *row[-length:]] for row in rows]
        if _turned(joined):
            return joined
    header, *body = filled
    if header[0] == "#" and is_even(rows) and [row[0] for row in body[:2]] == ["1", "2"]:
        return [["i", *row[1:]] if row is header else row for row in rows]  # It is no comment.
    if len(body) > 2 and is_even(body) and 1 < len(body[0]) < len(header):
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
    rows = filled_rows(rows)
    if len(rows) > 2 and len(rows[0]) == len(rows[1]) - 1:
        rows[0] = ["", *rows[0]]
    if len(rows) < 2 or not is_even(rows) or len(rows[0]) < max(len(rows), 4):
        return None
    names = [row[0].rstrip(":=") for row in rows]
    if any(map(is_number_or_fraction, names)) or len(set(names)) < len(names):
        return None
    if not all(_is_uniform(row[1:]) for row in rows) or any(map(_is_target, rows[0][1:])):
        return None
    first_is_x, last_is_x = (bool(vocabulary.COORDINATE_NAME.fullmatch(names[k])) for k in (0, -1))
    is_series = is_number_or_fraction(rows[0][1]) and (
        len(rows) == 2 or (first_is_x and not last_is_x)
    )
    is_mixed = len({is_number_or_fraction(row[1]) for row in rows[1:]}) > 1
    # Several such as "pass" and "fail" are the values of a column.
    events = [name for name in names if vocabulary.is_called(name, vocabulary.EVENT_NAME)]
    has_target = any(map(_is_target, names[1:])) and len(events) < 2
    if not (is_series or is_mixed or has_target):
        return None
    return [names, *map(list, zip(*(row[1:] for row in rows), strict=True))]


def _is_target(name: str) -> bool:
    patterns = vocabulary.TARGET_NAME, vocabulary.EVENT_NAME, vocabulary.TARGET_SYMBOL
    return vocabulary.is_called(name, *patterns)
