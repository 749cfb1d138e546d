"""Tables written in Markdown or LaTeX, as rows of plain cells."""

import re

from explorer.data.readers.rows import Rows, filled_lines

_MARKDOWN_RULE = re.compile(r"[ |:+=-]*[-=]{2}[ |:+=-]*|[ |]*(:-:?[ |]*)+")
_LATEX_FRAME = re.compile(
    r"\\(begin|end|caption|label)\b.*|\\(hline|toprule|midrule|bottomrule|centering)\b"
    r"|\\cline\{[^}]*\}|(?<!\\)%.*|\\[\[\]]|\$\$"
)
_LATEX_ROW_END = re.compile(r"\\\\(\[\w*\])?")
_MATHEMATICS = re.compile(r"\$([^$]+)\$|\\\((.+?)\\\)")
_FRACTION = re.compile(r"\\[dt]?frac\s*(\{[^{}]*\}|\d)\s*(\{[^{}]*\}|\d)")
_DECORATION = re.compile(r"\\((text|math)[a-z]*|boldsymbol|bm|bf|emph|left|right|[,;! ])|[{}]")
_EMPHASIS = re.compile(r"\*\*|`|</?su[bp]>")


def markup_rows(lines: list[str]) -> Rows | None:
    """None if the text is in neither."""
    ended = [line for line in lines if "&" in line and _LATEX_ROW_END.search(line)]
    if len(ended) > 1 or (ended and any(r"\begin{" in line for line in lines)):
        return _latex_rows(lines)
    filled = filled_lines(lines)
    has_rule = any("|" in line and _MARKDOWN_RULE.fullmatch(line) for line in filled)
    if has_rule or all(line[0] in "|+" and line[-1] in "|+" and len(line) > 2 for line in filled):
        return [_markdown_row(line.strip()) for line in lines] if "|" in "".join(lines) else None
    return None


def _markdown_row(line: str) -> list[str]:
    if "|" not in line or _MARKDOWN_RULE.fullmatch(line):
        return []
    cells = line.removeprefix("|").removesuffix("|").split("|")
    return [plain(_EMPHASIS.sub("", cell)) for cell in cells]


def _latex_rows(lines: list[str]) -> Rows:
    """Several rows may share a line."""
    parts = (part for line in lines for part in _latex_parts(line))
    cells = (re.split(r"(?<!\\)&", part) if "&" in part else [] for part in parts)
    return [[_from_latex(plain(cell)) for cell in row] for row in cells]


def _latex_parts(line: str) -> list[str]:
    line = re.sub(r"\\(begin|end)\{(tabular|array)\}(\{[^{}]*\})?", "", line)
    parts = _LATEX_ROW_END.sub("\n", _LATEX_FRAME.sub("", line)).split("\n")
    return [part for part in parts if part.strip()] or [""]


def plain(cell: str) -> str:
    """With any mathematics between dollars written out."""
    return _MATHEMATICS.sub(lambda found: _from_latex(found[1] or found[2]), cell).strip()


def _from_latex(text: str) -> str:
    text = _DECORATION.sub("", _FRACTION.sub(r"\1/\2", text))
    return re.sub(r"\\([&%#_$])", r"\1", re.sub(r"_(?=\d)", "", text)).strip()
