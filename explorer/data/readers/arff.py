"""Weka's ARFF: declared columns, then delimited text."""

import re
from dataclasses import replace

from explorer.data.dataset import InputError, Layout
from explorer.data.readers.delimited import text_grid
from explorer.data.readers.grid import Grid, check_width

_FLAGS = re.IGNORECASE | re.MULTILINE
_RELATION = re.compile(r"(?:\s++|%[^\r\n]*+)*+@relation\s", _FLAGS)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\\n])*)'|"([^"\n]*)"|([^\s{]+))[ \t]*(\w*)""", _FLAGS
)
_DATA = re.compile(r"^[ \t]*@data\b.*", _FLAGS)
_COMMENT = re.compile(r"^[ \t]*%.*", _FLAGS)
_SPARSE = re.compile(r"^[ \t]*\{", _FLAGS)
_DOUBLE_QUOTED = re.compile(r'(?:^|,)[ \t]*"', _FLAGS)


def is_arff(text: str) -> bool:
    return _RELATION.match(text) is not None


def arff_grid(text: str, layout: Layout) -> Grid:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    data = _DATA.search(text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not data or not attributes:
        raise InputError("This ARFF file lacks its @attribute lines or its @data line.")
    check_width(len(attributes))
    if _SPARSE.search(text, data.end()):
        raise InputError("This ARFF file is sparse. Save it as dense ARFF or as CSV.")
    # Blank lines stand in for the declarations, so that messages give true line numbers.
    body = "\n" * text.count("\n", 0, data.end()) + _COMMENT.sub("", text[data.end() :]) + "\n"
    quote = '"' if _DOUBLE_QUOTED.search(body) else "'"
    declared = {
        index: (
            re.sub(r"\\(.)", r"\1", "".join(name)),
            kind.lower() in ("numeric", "real", "integer"),
        )
        for index, (*name, kind) in enumerate(attributes)
    }
    layout = replace(layout, decimal=layout.decimal or ".", header=False)
    return replace(text_grid(body, layout, quote, escape="\\"), declared=declared)
