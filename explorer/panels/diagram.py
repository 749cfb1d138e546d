"""The current tree as a diagram: one row for each node, children indented below their parent."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice

import numpy as np

from ensembles.ensemble import Combiner
from ensembles.trees.structure import Trees
from explorer.document.bounds import Bounds
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import brief
from explorer.plotspec.marks import ColourRole, Line, Mark, Stroke, Text
from explorer.plotspec.plots import Plot, PlotGrid

_MAX_SPLITS = 63
_DEEPEST = 9
_ROW_PIXELS = 21
_COLUMNS = 24
"""The width of the diagram, in indents."""


def tree_diagram(snapshot: Snapshot) -> PlotGrid:
    fit = snapshot.fit
    number = fit.timeline.reached(snapshot.cursor, fit.grown_at) if isinstance(fit, PointFit) else 0
    if not isinstance(fit, PointFit) or number == 0:
        return PlotGrid(message="Step to a fitted tree to see its splits.")
    tree, name = fit.diagram(snapshot, number)
    nodes = chain.from_iterable(islice(tree.levels(), _DEEPEST))
    opened = set(islice((int(node) for node in nodes if tree.feature[node] >= 0), _MAX_SPLITS))
    note = fit.split_notes(snapshot, number)
    marks: list[Mark] = []
    elbows: list[tuple[float, float]] = []
    rows: dict[int, float] = {}
    row = 0.3
    for node, parent, depth in _outline(tree, opened, int(tree.roots[0]), None, 0):
        rows[node], x = -row - 0.5, depth + 0.2
        if parent is not None:
            elbows += [(x - 0.3, rows[parent]), (x - 0.3, rows[node]), (x + 0.4, rows[node])]
            elbows.append((np.nan, np.nan))
        bounds = _box(fit, tree, node, node in opened, x, rows[node])
        answer = "" if parent is None else "yes: " if node == tree.left[parent] else "no: "
        marks.append(replace(bounds, text=answer + bounds.text))
        row += 1.15
        if node in opened:
            marks.append(Text(x + 0.8, rows[node] - 0.9, note(node), side=(1, 0)))
            row += 0.8
    lines = Line(*np.reshape(elbows, (-1, 2)).T, stroke=Stroke(ColourRole.MUTED, 1.0))  # type: ignore[misc]
    height = max(row + 0.3, 24)
    plot = Plot(
        Bounds.of(0, _COLUMNS, -height, 0),
        (lines, *marks),
        title=f"{fit.title}: {name}",
        least_height=height * _ROW_PIXELS,
    )
    return PlotGrid((plot,))


def _outline(
    tree: Trees, opened: set[int], node: int, parent: int | None, depth: int
) -> Iterator[tuple[int, int | None, int]]:
    yield node, parent, depth
    for child in (tree.left[node], tree.right[node]) if node in opened else ():
        yield from _outline(tree, opened, int(child), node, depth + 1)


def _box(fit: PointFit, tree: Trees, node: int, opened: bool, x: float, y: float) -> Text:
    feature, value = int(tree.feature[node]), tree.value[node]
    if opened:
        threshold = digits_of(fit.points, feature).threshold(tree.threshold[node])
        question = f"{fit.points.feature_names[feature]} ≤ {threshold} ?"
        return Text(x, y, question, ColourRole.INK, (1, 0), boxed=True)
    if feature >= 0:
        return Text(x, y, "more splits …", ColourRole.MUTED, (1, 0), boxed=True)
    if np.isnan(value):
        return Text(x, y, "?", ColourRole.MUTED, (1, 0), boxed=True)
    if fit.ensemble.combiner is Combiner.VOTE:
        name, colour = fit.encoding.names[int(value)], fit.encoding.colours[int(value)]
        return Text(x, y, name, colour, (1, 0), boxed=True, bold=True)
    return Text(
        x,
        y,
        brief(value, 4) if fit.classifies else fit.digits.value(value),
        ColourRole.ACCENT,
        (1, 0),
        boxed=True,
        bold=True,
    )
