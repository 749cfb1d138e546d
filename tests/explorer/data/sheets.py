"""Homework tables as they come off a page, each with the problem that it states."""

from typing import NamedTuple


class Sheet(NamedTuple):
    text: str
    columns: str
    """The features and then the target, with commas between."""
    rows: str
    """The same for each point, with semicolons between the points."""
    names: str = ""
    weights: tuple[float, ...] = ()


XY = "1,2,+; 2,5,+; 4,1,-; 5,4,-; 3,3,+"
SHEETS = {
    "spaces, names and minus signs": Sheet(
        "Point 𝑥1 𝑥2 Label\nA 1 2 +1\nB 2 5 +1\nC −4 1 −1\nD 5 4 −1\nE 3 3 +1\n",
        "x1,x2,Label",
        "1,2,+1; 2,5,+1; -4,1,−1; 5,4,−1; 3,3,+1",
        "A B C D E",
    ),
    "tabs and numbered rows": Sheet(
        "i\tx1\tx2\ty\n1\t1\t2\t+\n2\t2\t5\t+\n3\t4\t1\t-\n4\t5\t4\t-\n5\t3\t3\t+", "x1,x2,y", XY
    ),
    "subscripts set apart": Sheet("x 1 x 2 y\n1 2 +\n2 5 +\n4 1 -\n5 4 -\n3 3 +", "x1,x2,y", XY),
    "no header": Sheet(
        "A 1 2 +\nB 2 5 +\nC 4 1 -\nD 5 4 -\nE 3 3 +", "column 2,column 3,column 4", XY, "A B C D E"
    ),
    "Markdown with weights": Sheet(
        """| Point | $x_1$ | $x_2$ | $y$ | $D_1(i)$ |
|:-----:|------:|------:|:---:|:--------:|
| **A** | 1 | 2 | + | 1/8 |
| **B** | 2 | 5 | + | 1/8 |
| **C** | 4 | 1 | - | 1/4 |
| **D** | 5 | 4 | - | 1/3 |
| **E** | 3 | 3 | + | 1/6 |""",
        "x1,x2,y",
        XY,
        "A B C D E",
        (1 / 8, 1 / 8, 1 / 4, 1 / 3, 1 / 6),
    ),
    "LaTeX": Sheet(
        r"""\begin{table}[h] \centering
\begin{tabular}{|c|cc|c|c|}
\hline
\textbf{Example} & $x_{1}$ & $x_{2}$ & $y$ & $w_i$ \\ \hline\hline
$a$ & 1 & 2 & $+$ & $\frac{1}{6}$ \\
$b$ & 2 & 5 & $+$ & $\frac16$ \\ % the hard one
$c$ & 4 & 1 & $-$ & $\tfrac{1}{3}$ \\
$d$ & 5 & 4 & $-$ & $1/6$ \\
$e$ & 3 & 3 & $+$ & $\frac{1}{6}$ \\
\hline
\end{tabular}
\caption{The training set}
\end{table}""",
        "x1,x2,y",
        XY,
        "a b c d e",
        (1 / 6, 1 / 6, 1 / 3, 1 / 6, 1 / 6),
    ),
    "a row for x and a row for y": Sheet(
        "x 0 1 2 3 4 5\ny 1 1 −1 −1 1 −1", "x,y", "0,1; 1,1; 2,−1; 3,−1; 4,1; 5,−1"
    ),
    "turned, with names and weights": Sheet(
        "\tA\tB\tC\tD\tE\nx1\t1\t2\t4\t5\t3\nx2\t2\t5\t1\t4\t3\nClass\t+\t+\t-\t-\t+\n"
        "weight\t0.1\t0.2\t0.3\t0.2\t0.2",
        "x1,x2,Class",
        XY,
        "A B C D E",
        (0.1, 0.2, 0.3, 0.2, 0.2),
    ),
    "turned, with names of two words": Sheet(
        "Hours studied 1 2 4 6 7\nPassed no yes no yes yes",
        "Hours studied,Passed",
        "1,no; 2,yes; 4,no; 6,yes; 7,yes",
    ),
    "turned LaTeX on one line": Sheet(
        r"\begin{array}{c|cccc} x & 1 & 2 & 3 & 4 \\ \hline y & 2.5 & 3 & 7 & 8.5 \end{array}",
        "x,y",
        "1,2.5; 2,3; 3,7; 4,8.5",
    ),
    "yes and no, with names of two words": Sheet(
        "Chest Pain Blocked Arteries Patient Weight Heart Disease Sample Weight\n"
        "Yes Yes 205 Yes 1/4\nNo Yes 180 Yes 1/4\nYes No 190 No 1/4\nNo No 125 No 1/4",
        "Chest Pain,Blocked Arteries,Patient Weight,Heart Disease",
        "Yes,Yes,205,Yes; No,Yes,180,Yes; Yes,No,190,No; No,No,125,No",
        weights=(1 / 4,) * 4,
    ),
    "three features, true or false": Sheet(
        "Instance a1 a2 a3 Class\n1 T T F +\n2 T F F +\n3 F T T -\n4 F F T -\n5 T T T -\n6 F T F -",
        "a1,a2,a3,Class",
        "T,T,F,+; T,F,F,+; F,T,T,-; F,F,T,-; T,T,T,-; F,T,F,-",
    ),
    "words alone": Sheet(
        "Day Outlook Wind Play\nD1 Sunny Weak No\nD2 Sunny Strong No\nD3 Rain Weak Yes\n"
        "D4 Rain Strong No\nD5 Rain Weak Yes",
        "Outlook,Wind,Play",
        "Sunny,Weak,No; Sunny,Strong,No; Rain,Weak,Yes; Rain,Strong,No; Rain,Weak,Yes",
        "D1 D2 D3 D4 D5",
    ),
    "a column of pairs": Sheet(
        "Point (x1, x2) y w\nA (1, 2) + 1\nB (2, 5) + 2\nC (4, 1) - 1\nD (5, 4) - 3\nE (3, 3) + 1",
        "x1,x2,y",
        XY,
        "A B C D E",
        (1, 2, 1, 3, 1),
    ),
    "a row of pairs": Sheet("x (1,2) (2,5) (4,1) (5,4) (3,3)\ny + + - - +", "x1,x2,y", XY),
    "pairs by class": Sheet(
        "Positive examples: (1, 2), (2, 5) and (3, 3)\nNegative examples: (4, 1), (5, 4).",
        "x1,x2,y",
        "1,2,Positive; 2,5,Positive; 3,3,Positive; 4,1,Negative; 5,4,Negative",
    ),
    "named triples": Sheet(
        "X1 = (1, 2, +), X2 = (2, 5, +), X3 = (4, 1, -),\nX4 = (5, 4, -), X5 = (3, 3, +).",
        "x1,x2,y",
        XY,
        "X1 X2 X3 X4 X5",
    ),
    "a set of labelled pairs": Sheet(
        "S = {((1, 2), +), ((2, 5), +), ((4, 1), -), ((5, 4), -), ((3, 3), +)}", "x1,x2,y", XY
    ),
    "a cell on each line": Sheet(
        "\n".join("Point x1 x2 y A 1 2 + B 2 5 + C 4 1 - D 5 4 - E 3 3 +".split()),  # noqa: SIM905
        "x1,x2,y",
        XY,
        "A B C D E",
    ),
    "turned, under a caption": Sheet(
        "Table 8.1: Training data\ni 1 2 3 4 5\nx1 1 2 4 5 3\nx2 2 5 1 4 3\ny + + – − +",
        "x1,x2,y",
        XY,
    ),
    "turned, a cell on each line": Sheet(
        "x\n1\n2\n3\n4\ny\n+\n-\n-\n+", "x,y", "1,+; 2,-; 3,-; 4,+"
    ),
    "lists": Sheet("x = [1, 2, 3, 4]\nt = [1, -1, -1, 1]", "x,t", "1,1; 2,-1; 3,-1; 4,1"),
    "signs set apart": Sheet("x y\n− 1 + 1\n2 − 1\n3 + 1", "x,y", "-1,+1; 2,−1; 3,+1"),
    "numbered under #": Sheet("# x y\n1 5 +\n2 3 -\n3 8 +", "x,y", "5,+; 3,-; 8,+"),
    "pairs without a header": Sheet(
        "(1, 2) +\n(2, 5) +\n(4, 1) -\n(5, 4) -\n(3, 3) +", "x1,x2,y", XY
    ),
    "equations": Sheet(
        "x1 = (0, −1), y1 = −1\nx2 = (1, 0), y2 = +1\nx3 = (−1, 0), y3 = +1",
        "x1,x2,y",
        "0,-1,−1; 1,0,+1; -1,0,+1",
        "x1 x2 x3",
    ),
    "commas and fractions": Sheet(
        "name,x,y,w\nP,1/2,+1,1/7\nQ,1,-1,2/7\nR,3/2,+1,3/7\nS,2,-1,1/7",
        "x,y",
        "0.5,+1; 1,-1; 1.5,+1; 2,-1",
        "P Q R S",
        (1 / 7, 2 / 7, 3 / 7, 1 / 7),
    ),
}


def stated(points):
    """What a `Sheet` says of these points, but for its text."""

    def cell(value, labels):
        return labels[int(value)] if labels else f"{value:g}"

    labels = [*(column.categories for column in points.columns), points.classes]
    rows = zip(*points.features.T, points.target, strict=True)
    return (
        ",".join((*points.feature_names, points.target_name)),
        "; ".join(",".join(map(cell, row, labels)) for row in rows),
        "" if points.names is None else " ".join(points.names),
        () if points.weights is None else tuple(points.weights),
    )
