"""Weka's ARFF: declared columns, then rows, which are rewritten as CSV line for line."""

import re
from dataclasses import replace

from explorer.data.dataset import InputError, Layout
from explorer.data.kinds import ColumnKind, ColumnRole
from explorer.data.readers.delimited import text_grid
from explorer.data.readers.grid import Declared, Grid, check_cells, check_width
from explorer.data.readers.quotes import SINGLE_QUOTED, in_double_quotes, unquoted

_FLAGS = re.IGNORECASE | re.MULTILINE
_QUOTED = rf'{SINGLE_QUOTED}|"(?:\\.|[^"\\\n])*"'
_RELATION = re.compile(r"(?:\s++|%[^\n]*+)*+@relation\s", _FLAGS)
_ATTRIBUTE = re.compile(
    rf"^[ \t]*@attribute\s+({_QUOTED}|[^\s{{]+)\s*"
    rf"(?:\{{((?:{_QUOTED}|[^}}])*+)\}}|(\w*)(.*))",
    _FLAGS,
)
_DATA = re.compile(r"^[ \t]*@data\b.*", _FLAGS)
_TOKEN = re.compile(rf"%.*|{_QUOTED}|[{{}},]|[^\s{{}},%]+")
_NOT_CSV = re.compile(r"""['"%{\t ]""")
_WEIGHT = re.compile(r"^[^%\n].*\{[ \t]*[-+.\deE]+[ \t]*\}[ \t]*(?:%.*)?$", re.MULTILINE)


def is_arff(text: str) -> bool:
    return _RELATION.match(text) is not None


def arff_grid(text: str, layout: Layout) -> Grid:
    data = _DATA.search(text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not data or not attributes:
        raise InputError("This ARFF file lacks its @attribute lines or its @data line.")
    check_width(len(attributes))
    declared = [_declared(*attribute) for attribute in attributes]
    body = text[data.end() :]
    weighted = "{" in body and _WEIGHT.search(body) is not None
    if weighted or _NOT_CSV.search(body):
        lines = body.split("\n")
        if re.search(r"\n[ \t]*\{", body):
            check_cells(len(lines), len(declared), "Use fewer rows or attributes.")
        body = "\n".join(_csv_line(line, declared, weighted) for line in lines)
    if weighted:
        declared.append(Declared("weight", ColumnKind.NUMBER, ColumnRole.WEIGHT))
    first_line = text.count("\n", 0, data.end()) + 1
    layout = replace(layout, separator=",", decimal=layout.decimal or ".", header=False)
    return replace(text_grid(body, layout, first_line), declared=tuple(declared))


def _declared(name: str, values: str, type_name: str, rest: str) -> Declared:
    name, type_name = unquoted(name), type_name.lower()
    if type_name == "relational":
        raise InputError(f"The attribute {name} is relational. Save the data as one flat table.")
    if type_name == "string":
        return Declared(name, ColumnKind.CATEGORY, ColumnRole.IGNORE)
    if type_name == "date":
        day_first = rest.index("d") < rest.index("M") if "d" in rest and "M" in rest else None
        return Declared(name, ColumnKind.DATE, day_first=day_first)
    if type_name:
        return Declared(name, ColumnKind.NUMBER)
    return Declared(name, ColumnKind.CATEGORY, values=tuple(_values(_tokens(values))))


def _tokens(text: str) -> list[str]:
    return [token for token in _TOKEN.findall(text) if not token.startswith("%")]


def _values(tokens: list[str]) -> list[str]:
    """Commas part the values if there are any, and otherwise blanks do."""
    if "," not in tokens:
        return [_content(token) for token in tokens]
    values: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            values.append([])
        else:
            values[-1].append(_content(token))
    return [" ".join(words) for words in values]


def _content(token: str) -> str:
    return unquoted(token) if len(token) > 1 and token[0] == token[-1] else token


def _csv_line(line: str, declared: list[Declared], weighted: bool) -> str:
    tokens, weight = _tokens(line), "1"
    if not tokens:
        return ""
    if len(tokens) > 3 and tokens[-3::2] == ["{", "}"]:
        tokens, weight = tokens[: -4 if tokens[-4] == "," else -3], tokens[-2]
    values = _sparse_values(tokens, declared) if tokens[:1] == ["{"] else _values(tokens)
    return ",".join(map(in_double_quotes, [*values, weight] if weighted else values))


def _sparse_values(tokens: list[str], declared: list[Declared]) -> list[str]:
    """From "{index value, …}". What is left out is 0, or the first of the categories."""
    values = [column.values[0] if column.values else "0" for column in declared]
    pairs = [token for token in tokens if token not in ("{", ",", "}")]
    for index, value in zip(pairs[::2], pairs[1::2], strict=False):
        if not index.isdecimal() or len(index) > 9 or int(index) >= len(values):
            raise InputError(
                f"A sparse row names attribute {index[:20]}, but the last is {len(values) - 1}."
            )
        values[int(index)] = _content(value)
    return values
