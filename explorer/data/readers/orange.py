"""Orange's two ways of declaring columns: rows of types and flags, or letters before the name."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.readers.cells import Row, label_of, text_of
from explorer.data.readers.grid import Declared

_KINDS = {
    **dict.fromkeys(("c", "continuous", "n", "numeric"), ColumnKind.NUMBER),
    **dict.fromkeys(("d", "discrete", "categorical", "s", "string", "text"), ColumnKind.CATEGORY),
    **dict.fromkeys(("t", "time"), ColumnKind.DATE),
}
_FREE_TEXT = ("s", "string", "text")
_ROLES = {
    **dict.fromkeys(("c", "class"), ColumnRole.TARGET),
    **dict.fromkeys(("m", "meta", "i", "ignore"), ColumnRole.IGNORE),
    **dict.fromkeys(("w", "weight"), ColumnRole.WEIGHT),
}
_FLAGGED = re.compile(r"(?=\w\w?#)([cmiw]?)([CNDST]?)([cmiw]?)#([^\s\d].*)")


def declared_in_name(name: str) -> Declared:
    """As in "cD#kind": the class, and discrete. Any other name declares nothing."""
    match = _FLAGGED.fullmatch(name)
    if not match:
        return Declared(name)
    return _declared(match[4], match[2].lower(), match[1] or match[3])


def declared_in_rows(rows: Sequence[Row]) -> tuple[Declared, ...]:
    """From a header of three rows: names, types and flags. Empty if the rows are not that."""
    if len(rows) < 3:
        return ()
    names = map(label_of, rows[0])
    types, flags = ([text_of(cell) for cell in row] for row in rows[1:3])
    typed = all(text in _KINDS or not text or " " in text for text in types)
    flagged = all(word in _ROLES or "=" in word for text in flags for word in _words(text))
    # Rows of data may be single letters too, but they have no gaps.
    like_data = len(flags) == len(types) and all(len(text) == 1 for text in types + flags)
    if not typed or not flagged or like_data or not _KINDS.keys() & types:
        return ()
    return tuple(_declared(*cells) for cells in zip_longest(names, types, flags, fillvalue=""))


def _declared(name: str, type_name: str, flags: str) -> Declared:
    role = next((_ROLES[word] for word in _words(flags) if word in _ROLES), None)
    if type_name in _FREE_TEXT:
        role = role or ColumnRole.IGNORE
    if " " in type_name:
        return Declared(name, ColumnKind.CATEGORY, role, _words(type_name))
    return Declared(name, _KINDS.get(type_name), role)


def _words(text: str) -> tuple[str, ...]:
    """A space that belongs to a word has a backslash before it."""
    return tuple(word.replace("\\ ", " ") for word in re.split(r"(?<!\\) +", text) if word)
