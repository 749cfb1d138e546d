"""Why this leaf value, why this split, and how the loss falls."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.data.phrases import sub
from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Scene
from explorer.methods.additive import words
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT, MAIN, Series, by_round
from explorer.methods.cut_scores import cut_marks
from explorer.methods.tree_walk import leaves_of, path_to
from explorer.plotspec.axes import along_cuts
from explorer.plotspec.formatting import counted, short
from explorer.plotspec.marks import ColourRole, Dots, Line, Mark, Rule, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, PlotGrid

if TYPE_CHECKING:
    from ensembles.losses import Loss
    from explorer.methods.additive.fit import AdditiveFit

_MAX_PLOTS = 3
_CURVE = Stroke(ColourRole.MUTED, 1.5)


def loss_by_round(snapshot: Snapshot, fit: "AdditiveFit") -> PlotGrid:
    series = Series("", fit.additive.losses, snapshot.combined + 1, first=0)
    return PlotGrid((by_round("Mean training loss", [series], snapshot.combined),))


def loss_of_a_constant(fit: "AdditiveFit", scene: Scene, small: bool = False) -> Plot:
    """The mean loss if every point were given c. Of several classes, only one's score moves."""
    additive, k = fit.additive, fit.output(scene)
    start, everyone = additive.start[k], additive.data.weights > 0
    span = (
        Span(start - 2, start + 2) if fit.classifies else Span.around(np.append(additive.y, start))
    )
    total = _loss_along(fit, additive.loss, additive.scores(0), everyone, k)
    c = span.evenly(21 if small else 61)
    losses, here = total(c - start) / fit.total_weight, total(np.zeros(1)) / fit.total_weight
    marks = Line(c, losses, _CURVE), Dots(np.array([start]), here, size=9.0)
    bounds = Bounds(span, Span.around(np.append(losses, here), 0.15))
    if small:
        return Plot(bounds, marks, Axis(ticks=((start, "F₀"),)), Axis("L", ticks=()))
    title = "Mean loss of a constant" + words.for_class(fit, scene)
    return Plot(bounds, marks, Axis("c"), Axis(), title, f"F₀ = {fit.value_text(start)}")


def why_this_leaf(snapshot: Snapshot, fit: "AdditiveFit") -> PlotGrid:
    scene = snapshot.scene
    if (number := fit.timeline.reached(snapshot.cursor, fit.learnt_at)) == 0:
        return PlotGrid((loss_of_a_constant(fit, scene),))
    stage = fit.stage(number)
    tree = fit.tree(stage.trees, scene)
    ends, leaves = tree.leaves(fit.points.features)[0], leaves_of(tree)
    shown, more = (
        leaves[:_MAX_PLOTS],
        snapshot.hint(" Select a point to see its leaf.") * (len(leaves) > _MAX_PLOTS),
    )
    if scene.selection is not None and fit.matches(scene):
        shown, more = [ends[scene.selection]], ""
    plots = [
        replace(
            _leaf(fit, number, fit.output(scene), (ends == leaf) & stage.used, tree.value[leaf]),
            title=f"Leaf {leaves.index(leaf) + 1} of {len(leaves)} in {sub('h', number)}",
        )
        for leaf in shown
    ]
    plots[1:] = (replace(plot, legend=()) for plot in plots[1:])
    plots[-1] = replace(plots[-1], note=fit.leaf_reason + more)
    return PlotGrid(tuple(plots), columns=1)


def _leaf(fit: "AdditiveFit", number: int, k: int, rows: Bools, value: float) -> Plot:
    stage = fit.stage(number)
    # LogitBoost adds half of each leaf.
    share = fit.ensemble.weights[number - 1] / fit.settings.learning_rate
    total = _loss_along(fit, stage.loss, stage.before, rows, k)
    reach = abs(value) or (1.0 if fit.classifies else fit.largest_error / 10)
    c = np.linspace(value - 1.5 * reach, value + 1.5 * reach, 61)
    losses = total(share * c)
    marks: list[Mark] = [Rule(0, 0.0, replace(LIMIT, width=1.0)), Line(c, losses, _CURVE)]
    legend, height = [LegendEntry("the loss of its points", _CURVE)], losses[len(c) // 2]
    if (parabola := fit.parabola(stage, rows, k, c)) is not None:
        parabola += total(np.zeros(1))
        marks.append(Line(c, parabola, MAIN))
        legend.append(LegendEntry("its parabola", MAIN))
        height = parabola[len(c) // 2]
    marks.append(Dots(np.array([value]), np.array([height]), size=9.0))
    heights = np.append(losses[np.isfinite(losses)], height)
    bounds = Bounds(Span.around(c, 0.02), Span.around(heights, 0.12))
    headline = f"{counted(int(rows.sum()), 'point')}: {fit.value_text(value)}"
    return Plot(bounds, tuple(marks), Axis("c"), Axis(), headline=headline, legend=tuple(legend))


def _loss_along(
    fit: "AdditiveFit", loss: "Loss", F: Floats, rows: Bools, k: int
) -> Callable[[Floats], Floats]:
    """The summed loss of these rows as each of some steps is added to column k of F."""
    y, scores, along = fit.additive.y[rows], F[rows], np.arange(F.shape[1]) == k
    weights = fit.additive.data.weights[rows]

    def at(step: float) -> float:
        moved = scores + step * along
        with np.errstate(over="ignore"):
            return float(weights @ loss.value(y, moved if len(along) > 1 else moved[:, 0]))

    return lambda steps: np.array([*map(at, steps)])


def why_this_split(snapshot: Snapshot, fit: "AdditiveFit") -> PlotGrid:
    """The root on each feature in sight or, with a point selected, the splits that it passes."""
    scene = snapshot.scene
    if (number := fit.timeline.reached(snapshot.cursor, fit.grown_at)) == 0:
        return PlotGrid(message="Step to a tree to see what every cut would gain.")
    tree = fit.tree(fit.grown(fit.stage(number)), scene)
    root = int(tree.roots[0])
    note = snapshot.hint("Select a point to see the later splits that it passes.")
    features = dict.fromkeys((*scene.projection.shown, int(tree.feature[root])))
    choices = [(root, feature, "The first split") for feature in features if feature >= 0]
    if scene.selection is not None and fit.matches(scene) and tree.feature[root] >= 0:
        path = path_to(tree, fit.points.features[scene.selection])[:-1]
        choices = [(n, tree.feature[n], f"Split {d}") for d, n in enumerate(path, 1)][-_MAX_PLOTS:]
        name = short(scene.data.points.name_of(scene.selection))
        note = f"These are on the way to the leaf of point {name}."
    elif tree.stump(0):
        note = "The cut with the largest gain wins."
    plots = [_gains(fit, snapshot, number, *choice) for choice in choices]
    plots[-1] = replace(plots[-1], note=note)
    return PlotGrid(tuple(plots), columns=1)


def _gains(
    fit: "AdditiveFit", snapshot: Snapshot, number: int, node: int, feature: int, title: str
) -> Plot:
    stage, cuts = (
        fit.stage(number),
        fit.additive.cuts(number, fit.output(snapshot.scene), feature, node),
    )
    (x, axis, span), gains = along_cuts(fit.points, feature, cuts), cuts.scores
    marks = cut_marks(x, cuts)
    if stage.grown.feature[node] == feature:
        winner = np.flatnonzero(np.isclose(gains, gains.max(), rtol=1e-9, atol=0))[:1]
        marks.append(Dots(x[winner], gains[winner], size=9.0))
    bounds = Bounds(span, Span.around(np.append(gains, [0.0, stage.gains[node]]), 0.1))
    best = f"best gain {words.gain(gains.max())}" if len(gains) else "no cut allowed"
    return Plot(bounds, tuple(marks), axis, Axis(), f"{title}, on {axis.label}", best)
