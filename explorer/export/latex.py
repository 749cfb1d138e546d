"""A table as LaTeX that needs no package."""

import re
from collections.abc import Iterable

from explorer.plotspec.cells import is_text, one_line, shown
from explorer.plotspec.plots import Column, Table

_ROWS_ON_A_PAGE, _ROUNDS_ON_A_PAGE = 40, 7
"""A tabular cannot break across pages, so a long or wide table is several."""

_GREEK = (
    "αalpha βbeta γgamma δdelta εvarepsilon ζzeta ηeta θtheta ιiota κkappa λlambda μmu νnu ξxi "
    "πpi ρrho σsigma τtau υupsilon φphi χchi ψpsi ωomega ΓGamma ΔDelta ΘTheta ΛLambda ΞXi ΠPi "
    "ΣSigma ΦPhi ΨPsi ΩOmega"
)
_COMMANDS = {
    **{mark: "\\" + mark for mark in "&%$#_{}"},
    **{entry[0]: f"$\\{entry[1:]}$" for entry in _GREEK.split()},
    **{digit: f"$_{number}$" for number, digit in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r'\texttt{"}',
    "`": r"\textasciigrave{}",
    "'": r"\textquotesingle{}",
    "-": "-{}",
    "−": "$-$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "∏": r"$\prod$",
    "L\u0304": r"$\bar L$",
}
_SPECIAL = re.compile("|".join(map(re.escape, _COMMANDS)))


def escaped(text: str) -> str:
    """LaTeX that prints exactly this text. Other scripts than Latin and Greek are left as is."""
    return _SPECIAL.sub(lambda found: _COMMANDS[found[0]], one_line(text))


def as_latex(table: Table) -> str:
    """`tabular` environments to paste or `\\input`, with the numbers as the window shows them."""
    if not table.wide:
        return _tabulars(table.columns)
    first, *others = table.columns
    starts = range(0, len(others), _ROUNDS_ON_A_PAGE)
    return "\n".join(_tabulars((first, *others[k : k + _ROUNDS_ON_A_PAGE])) for k in starts)


def _tabulars(columns: tuple[Column, ...]) -> str:
    alignment = "".join("l" if is_text(column) else "r" for column in columns)
    titles = _row(column.title for column in columns)
    head = [rf"\begin{{tabular}}{{{alignment}}}", r"\hline", titles, r"\hline"]
    rows = [_row(cells) for cells in zip(*map(shown, columns), strict=True)]
    return "\n".join(
        "\n".join([*head, *rows[start : start + _ROWS_ON_A_PAGE], r"\hline", r"\end{tabular}", ""])
        for start in range(0, max(len(rows), 1), _ROWS_ON_A_PAGE)
    )


def _row(cells: Iterable[str]) -> str:
    return " & ".join(map(escaped, cells)) + r" \\"
