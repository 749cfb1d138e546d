"""Why a user's formula cannot be typeset, in words that say what to mend."""

import re
from functools import lru_cache

from explorer.lessons.latex import MAX_WORK, depths_of, tokens_of, work_of
from explorer.render.formula import typeset
from explorer.render.mathml import mathml_of

MAX_LENGTH, MAX_NESTING = 600, 6
_MAX_WIDTH, _MAX_HEIGHT = 5_000, 800
"""In pixels, at the size that formulas are set in."""
_DEFINITION = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)\b")
"""A few definitions can expand to more than fits in memory."""
_HUGE_LENGTH = re.compile(
    r"(\d{3}|\de\+?\d)[\d.]*\s*(em|ex|pt|px|pc|cm|mm|mu|in)\b"
    r"|(?<![\d.])\d\d[\d.]*\s*(pc|cm|in)\b"
    r"|\\(rule|[hvm]space|m?kern|[hm]skip)\b[^ ]{0,20}?(\d{3}|\de\+?\d)"
)
"""A bracket that stretches over one would be built of millions of parts."""
_COMMAND = re.compile(r"\\[a-zA-Z]+")
_CAUSES = {
    "MissingSuperScriptOrSubscriptError": "nothing follows a ^ or _",
    "DoubleSubscriptsError": "two subscripts need braces",
    "DoubleSuperscriptsError": "two superscripts need braces",
    "ParseError": "an & or < is out of place",
    "RecursionError": "it is nested too deeply",
}


@lru_cache(maxsize=2048)
def why_not_typeset(latex: str, inline: bool) -> str:
    """Empty if it can be, and then it has been. Safe to call off the GUI thread."""
    if cause := _why_not_try(latex):
        return cause
    try:
        svg = typeset(latex, inline)
    except Exception as error:  # the parser and the typesetter share no kind of error
        return _CAUSES.get(type(error).__name__, "a command lacks an argument, or has a wrong one")
    for name in mathml_of(latex, inline).iterfind(".//{*}mi"):
        if _COMMAND.fullmatch(name.text or ""):
            return f"{name.text} is not a known command"
    width, height = map(float, re.findall(r' (?:width|height)="([^"]*)"', svg)[:2])
    fits = 0 < width < _MAX_WIDTH and 0 < height < _MAX_HEIGHT
    return "" if fits else "its size is out of range"


def _why_not_try(latex: str) -> str:
    if len(latex) > MAX_LENGTH:
        return f"it has more than {MAX_LENGTH} characters"
    if definition := _DEFINITION.search(latex):
        return f"{definition[0]} is not supported"
    if _HUGE_LENGTH.search(latex):
        return "a length in it is too large"
    tokens = tokens_of(latex)
    for opening, closing in (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end")):
        if surplus := tokens.count(opening) - tokens.count(closing):
            return f"a {closing if surplus > 0 else opening} is missing"
    if "%" in tokens:  # the rest would silently be a comment
        return r"a % must be written \%"
    if max(depths_of(latex), default=0) > MAX_NESTING:
        return f"it is nested more than {MAX_NESTING} deep"
    if work_of(latex) > MAX_WORK:
        return "it is too long for how deeply it is nested"
    return ""
