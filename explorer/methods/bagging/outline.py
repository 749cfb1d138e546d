"""The top of one tree as nested questions, for `trace`."""

from collections.abc import Iterator
from typing import Any

from explorer.methods.bagging.gains import gain_of
from explorer.methods.point_fit import PointFit
from explorer.plotspec.cells import one_line
from explorer.plotspec.questions import question

_MAX_DEPTH = 6
_CUT_OFF = "…"

Outline = dict[str, Any] | str
"""A split, with its "question", "gain", "yes" and "no"; or what a leaf says."""


def outline(fit: PointFit) -> Outline:
    tree = fit.ensemble.trees

    def below(node: int, depth: int) -> Outline:
        if tree.feature[node] < 0:
            value = tree.value[node]
            return fit.encoding.names[int(value)] if fit.classifies else fit.digits.value(value)
        if depth == _MAX_DEPTH:
            return _CUT_OFF
        return {
            "question": question(fit.points, tree, node, in_full=True),
            "gain": gain_of(fit, node),
            "yes": below(tree.left[node], depth + 1),
            "no": below(tree.right[node], depth + 1),
        }

    return below(tree.roots[0], 0)


def lines_of(part: Outline, opening: str = "", indent: str = "") -> Iterator[str]:
    if isinstance(part, str):
        yield indent + opening + (part if part == _CUT_OFF else f"predict {one_line(part)}")
        return
    yield f"{indent}{opening}{one_line(part['question'])}?  gain {part['gain']}"
    for answer in ("yes", "no"):
        yield from lines_of(part[answer], f"{answer}: ", indent + "  ")
