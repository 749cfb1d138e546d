"""The current tree as a diagram: one row for each node, children indented below their parent."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from ensembles.trees import Trees
from explorer.data.wording import listed
from explorer.model.adaboost.run import AdaBoostRun
from explorer.model.adaboost.story import error_line
from explorer.model.bagging.run import ForestRun
from explorer.model.box import Box
from explorer.model.digits import digits_of
from explorer.model.marks import Line, Mark, Stroke, Text, Tone
from explorer.model.nodes import levels_of
from explorer.model.picture import Plot, Sheet
from explorer.model.pointrun import PointRun
from explorer.model.run import Moment
from explorer.model.wording import brief, sub

_MOST_SPLITS = 63
_DEEPEST = 9
_ROW_PIXELS = 21
_COLUMNS = 24
"""The width of the diagram, in indents."""


def tree_diagram(moment: Moment) -> Sheet:
    run = moment.run
    number = run.timeline.reached(moment.cursor, "fit") if run else 0
    if not isinstance(run, PointRun) or number == 0:
        return Sheet(message="Step to a fitted tree to see its splits.")
    tree = run.learner(number)
    nodes = chain.from_iterable(islice(levels_of(tree), _DEEPEST))
    opened = set(islice((int(node) for node in nodes if tree.feature[node] >= 0), _MOST_SPLITS))
    allowed = run.model.allowed_features(number - 1) if isinstance(run, ForestRun) else {}
    marks: list[Mark] = []
    elbows: list[tuple[float, float]] = []
    rows: dict[int, float] = {}
    row = 0.3
    for node, parent, depth in _outline(tree, opened, int(tree.roots[0]), None, 0):
        rows[node], x = -row - 0.5, depth + 0.2
        if parent is not None:
            elbows += [(x - 0.3, rows[parent]), (x - 0.3, rows[node]), (x + 0.4, rows[node])]
            elbows.append((np.nan, np.nan))
        box = _box(run, tree, node, node in opened, x, rows[node])
        answer = "" if parent is None else "yes: " if node == tree.left[parent] else "no: "
        marks.append(replace(box, text=answer + box.text))
        row += 1.15
        if node in opened:
            detail = _detail(run, tree, node, allowed.get(node))
            if isinstance(run, AdaBoostRun) and run.model.max_depth == 1:
                known = number <= run.timeline.reached(moment.cursor, "error")
                detail = error_line(run.rounds[number]) if known else "chosen by weighted error"
            marks.append(Text(x + 0.8, rows[node] - 0.9, detail, side=(1, 0)))
            row += 0.8
    lines = Line(*np.reshape(elbows, (-1, 2)).T, stroke=Stroke(Tone.MUTED, 1.0))  # type: ignore[misc]
    height = max(row + 0.3, 24)
    plot = Plot(
        Box.of(0, _COLUMNS, -height, 0),
        (lines, *marks),
        title=f"{run.title}: {sub('h', number)}",
        least_height=height * _ROW_PIXELS,
    )
    return Sheet((plot,))


def _outline(
    tree: Trees, opened: set[int], node: int, parent: int | None, depth: int
) -> Iterator[tuple[int, int | None, int]]:
    yield node, parent, depth
    for child in (tree.left[node], tree.right[node]) if node in opened else ():
        yield from _outline(tree, opened, int(child), node, depth + 1)


def _box(run: PointRun, tree: Trees, node: int, opened: bool, x: float, y: float) -> Text:
    feature, value = int(tree.feature[node]), tree.value[node]
    if opened:
        threshold = digits_of(run.points, feature).threshold(tree.threshold[node])
        question = f"{run.points.feature_names[feature]} ≤ {threshold} ?"
        return Text(x, y, question, Tone.INK, (1, 0), boxed=True)
    if feature >= 0:
        return Text(x, y, "more splits …", Tone.MUTED, (1, 0), boxed=True)
    if run.classifies:
        name, ink = run.coding.names[int(value)], run.coding.inks[int(value)]
        return Text(x, y, name, ink, (1, 0), boxed=True, bold=True)
    return Text(x, y, run.digits.value(value), Tone.ACCENT, (1, 0), boxed=True, bold=True)


def _detail(run: PointRun, tree: Trees, node: int, allowed: tuple[int, ...] | None) -> str:
    gini = getattr(run.model, "criterion", "") == "gini"
    kind = ("Gini" if gini else "entropy") if run.classifies else "variance"
    detail = f"{kind} {brief(tree.impurity[node])}"
    if allowed:
        detail += f" · may use {listed([run.points.feature_names[f] for f in allowed])}"
    return detail
