"""Single quotes, as Weka and Python write them, turned into the double quotes of CSV."""

import re

SINGLE_QUOTED = r"'(?:\\.|[^'\\\n])*'"


def unquoted(cell: str) -> str:
    """Without its quotes, if it has them. Inside them a backslash escapes."""
    return re.sub(r"\\(.)", r"\1", cell[1:-1]) if cell.startswith(("'", '"')) else cell


def in_double_quotes(content: str) -> str:
    return '"' + content.replace('"', '""') + '"'


def has_single_quotes(text: str, separator: str) -> bool:
    return "'" in text and any(cell[2] for cell in _quoted_cell(separator).finditer(text))


def double_quoted(text: str, separator: str) -> str:
    def requoted(cell: re.Match[str]) -> str:
        return cell[1] + in_double_quotes(unquoted(cell[2])) if cell[2] else cell[0]

    return _quoted_cell(separator).sub(requoted, text)


def _quoted_cell(separator: str) -> re.Pattern[str]:
    """Only quotes around a whole cell count: not an apostrophe, or those in double quotes."""
    inside = f"[^\n{re.escape(separator[0])}]"
    return re.compile(rf'(?<!{inside})( *+)(?:"(?:""|[^"])*+"|({SINGLE_QUOTED})(?= *(?!{inside})))')
