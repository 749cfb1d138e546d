"""What each candidate cut would gain at a node of the single tree."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from explorer.document.bounds import Bounds, Span
from explorer.methods.base import Snapshot
from explorer.methods.cut_scores import cut_marks
from explorer.methods.point_fit import PointFit
from explorer.plotspec.axes import along_cuts
from explorer.plotspec.formatting import brief, counted
from explorer.plotspec.marks import Dots
from explorer.plotspec.plots import Axis, Plot, PlotGrid

if TYPE_CHECKING:
    from ensembles.trees.cuts import Cuts

_MAX_PLOTS = 4
_ROUNDING = 1e-12
"""Of a node's impurity. A gain below this is none."""


def gain_text(fit: PointFit, node: int, gain: float) -> str:
    return brief(gain if gain > _ROUNDING * fit.ensemble.trees.impurity[node] else 0.0)


def gain_of(fit: PointFit, node: int) -> str:
    """The node's impurity less the weighted mean of its children's."""
    tree = fit.ensemble.trees
    sides = [tree.left[node], tree.right[node]]
    with np.errstate(invalid="ignore"):  # A variance can be too large for a float.
        after = tree.impurity[sides] @ (tree.weight[sides] / tree.weight[node])
        return gain_text(fit, node, tree.impurity[node] - after)


def every_cut(snapshot: Snapshot, fit: PointFit) -> PlotGrid:
    """The best columns at the split that has just been made, or else at the root."""
    tree, current = fit.ensemble.trees, fit.current_node(snapshot)
    node = int(tree.roots[0]) if current is None else current
    if snapshot.cursor_of(fit).round == 0 or tree.feature[node] < 0:
        return PlotGrid(message="Step to a split to see what every cut would gain.")
    cuts = [fit.model.cuts(1, feature, node) for feature in range(len(fit.points.columns))]
    best = [each.scores.max(initial=-np.inf) for each in cuts]
    ranked = sorted(range(len(cuts)), key=lambda f: (f != tree.feature[node], -best[f]))
    which = "The first split" if current is None else f"Split {snapshot.cursor_of(fit).round:,}"
    plots = []
    for feature in ranked[:_MAX_PLOTS]:
        found = len(cuts[feature].scores)
        gain = f"best gain {gain_text(fit, node, best[feature])}" if found else "no cut allowed"
        plot = _curve(fit, node, feature, cuts[feature], max(best))
        title = f"{which}, on {fit.points.columns[feature].name}"
        plots.append(replace(plot, title=title, headline=gain))
    note = "The cut with the largest gain wins."
    if len(cuts) > _MAX_PLOTS:
        note += f" These are the best {_MAX_PLOTS} of {counted(len(cuts), 'column')}."
    if current is None:
        note += " Step split by split to see the later ones."
    return PlotGrid((*plots[:-1], replace(plots[-1], note=note)), columns=1)


def inset(fit: PointFit, node: int) -> Plot:
    """For the step card: the cuts of the column that won."""
    feature = int(fit.ensemble.trees.feature[node])
    cuts = fit.model.cuts(1, feature, node)
    plot = _curve(fit, node, feature, cuts, cuts.scores.max(initial=0))
    return replace(
        plot, x=Axis(ticks=((plot.bounds.centre[0], "each cut"),)), y=Axis("gain", ticks=())
    )


def _curve(fit: PointFit, node: int, feature: int, cuts: "Cuts", highest: float) -> Plot:
    tree, gains = fit.ensemble.trees, np.nan_to_num(cuts.scores)
    x, axis, span = along_cuts(fit.points, feature, cuts)
    if cuts.order is None and len(x) and np.isfinite(cuts.thresholds[-1]):
        # A deep node holds a small part of the column.
        span = Span.around(x)
    marks = cut_marks(x, cuts, dot_size=4.0)
    if tree.feature[node] == feature and len(x):
        taken = np.flatnonzero(cuts.thresholds == tree.threshold[node])
        taken = taken if len(taken) else gains.argmax(0, keepdims=True)
        marks.append(Dots(x[taken], gains[taken], size=9.0))
    heights = Span.around(np.nan_to_num([0.0, max(highest, 0.0)]), 0.12)
    return Plot(
        Bounds(span, heights), tuple(marks), replace(axis, label=""), Axis(), about=(node, feature)
    )
