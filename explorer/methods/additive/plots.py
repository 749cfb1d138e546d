"""The canvas of a sum of trees. Until combine it is about the new tree; at combine, the sum."""

from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ensembles.arrays import Floats
from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.structure import Trees
from explorer.data.phrases import sub
from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import plane
from explorer.methods.additive import words
from explorer.methods.base import Snapshot
from explorer.methods.curves import steps, steps_over
from explorer.methods.model_marks import (
    ENSEMBLE_CURVE,
    ensemble_marks,
    learner_mark,
    outline_so_far,
)
from explorer.methods.tree_walk import rectangles
from explorer.plotspec.end_labels import named_at_ends
from explorer.plotspec.formatting import brief, short
from explorer.plotspec.marks import (
    ColourRef,
    ColourRole,
    Dash,
    Line,
    Mark,
    Markers,
    Rule,
    Shading,
    Stroke,
    Text,
)
from explorer.plotspec.plots import Axis, LegendEntry, Plot, Sign

if TYPE_CHECKING:
    from explorer.methods.additive.fit import AdditiveFit

_SUM_SO_FAR = Stroke(ColourRole.INK, 2.5)
_NEXT = Stroke(ColourRole.ACCENT, 2.0, Dash.DASHED)
_GHOST = Stroke(ColourRole.ACCENT, 2.0, opacity=0.55)
_TREE = Stroke(ColourRole.ACCENT, 2.0)
_STICK = Stroke(1, 1.25)
_MAX_STICKS, _MAX_LABELLED_LEAVES = 1000, 16
_BEFORE_THE_TREE = {Phase.SAMPLE, Phase.RESIDUAL, Phase.DERIVATIVES, Phase.REWEIGHT}


def curves(fit: "AdditiveFit", snapshot: Snapshot) -> Plot:
    """For numbers: the sum, the sticks from it to the points, and where the tree will take it."""
    scene, done, number = snapshot.scene, snapshot.combined, snapshot.cursor.round
    marks: list[Mark] = []
    entries: list[LegendEntry] = []
    if number > done and snapshot.cursor.phase != Phase.SAMPLE and scene.layers.rings:
        marks.append(_sticks(fit, scene, fit.stage(number).before[:, 0], fit.points.target))
        entries.append(LegendEntry(f"y − {sub('F', done)}", _STICK))
    if number > done and snapshot.cursor.phase == Phase.SHRINK and scene.layers.learner:
        after = fit.on_plane(scene.projection, number)
        in_full = replace(after, weights=np.append(after.weights[:-1], 1.0))
        marks += [steps_over(scene.view.x, in_full, _GHOST), steps_over(scene.view.x, after, _NEXT)]
        entries += [LegendEntry("full step", _GHOST), LegendEntry(sub("F", number), _NEXT)]
    if scene.layers.boundary:
        stroke = _SUM_SO_FAR if number > done else ENSEMBLE_CURVE
        marks += ensemble_marks(fit, scene, done, stroke)
        entries.insert(0, LegendEntry(sub("F", done), stroke))
    dots = _sampled(fit, snapshot, plane.markers(scene))
    return plane.canvas(scene, dots, tuple(marks), subject=(*entries, *_left_out(dots)))


def residuals(fit: "AdditiveFit", snapshot: Snapshot) -> Plot:
    """Under the curves: what is left to explain, with the new tree through it."""
    scene, done = snapshot.scene, snapshot.combined
    number, phase = snapshot.cursor.round, snapshot.cursor.phase
    y, stepping = fit.points.target, number > done
    # A tree is fitted to the pseudo-residuals, but its leaves are in the units of y.
    if pseudo := stepping and phase in {Phase.RESIDUAL, Phase.FIT} and not fit.is_squared:
        heights, reach = fit.stage(number).a[:, 0], fit.additive.largest_residual
    else:
        heights, reach = y - fit.additive.scores(done)[:, 0], fit.largest_error
    marks: list[Mark] = [Rule(1, 0.0, plane.EARLIER), _sticks(fit, scene, 0 * y, heights)]
    entries, view = [], residual_view(scene, reach)
    if _has_tree(snapshot) and scene.layers.learner:
        (tree, has_values), name = fit.tree_so_far(snapshot, number), sub("h", number)
        stroke = _GHOST if phase == Phase.SHRINK else plane.LEARNER if has_values else _TREE
        entries.append(LegendEntry(name if has_values else f"the cuts of {name}", stroke))
        if has_values:
            marks.append(learner_mark(fit, scene, tree, stroke))
        else:
            marks.append(_borders(_cells(scene, tree, view), view))
        if phase == Phase.SHRINK:
            marks.append(steps(scene, _alone(tree, fit.settings.learning_rate), plane.LEARNER))
            entries.append(LegendEntry(f"ν{name}", plane.LEARNER))
    xy = np.column_stack([scene.projection.positions(fit.points)[:, 0], heights])
    marks.append(_sampled(fit, snapshot, Markers(xy, np.zeros(len(y), np.intp))))
    plot = Plot(
        view,
        tuple(marks),
        plane.axes(scene)[0],
        Axis(),
        f"Pseudo-residuals r at {sub('F', done)}" if pseudo else f"Residuals y − {sub('F', done)}",
        legend=tuple(entries),
        end_room=True,
    )
    return named_at_ends(plot)


def residual_view(scene: Scene, reach: float) -> Bounds:
    return Bounds(scene.view.x, Span.around(np.array([-reach, reach]), 0.08))


def probabilities(fit: "AdditiveFit", snapshot: Snapshot) -> Plot:
    """For classes: marker area is a point's pull on the tree, and the shading a probability."""
    scene, done, number = snapshot.scene, snapshot.combined, snapshot.cursor.round
    dots, unit = plane.markers(scene), ""
    if fit.matches(scene) and fit.timeline.rounds:
        pulls = fit.handed(fit.stage(max(number, 1)))[:, fit.output(scene)]
        shares = np.abs(pulls) / fit.usual_pull / len(fit.points)
        dots = _sampled(fit, snapshot, plane.weighted(scene, dots, shares))
        unit = fit.pull_text(fit.usual_pull)
    if _has_tree(snapshot):
        marks, entries = _new_tree(fit, snapshot, *fit.tree_so_far(snapshot, number))
    else:
        marks = plane.layered(scene, ensemble_marks(fit, scene, done))
        entries = (_scale(fit),) if scene.layers.shading else ()
    return plane.canvas(scene, dots, marks, subject=(*entries, *_left_out(dots)), unit=unit)


def heat_map(fit: "AdditiveFit", snapshot: Snapshot) -> Plot:
    """For numbers on two features: the sum as colour, and within a round the residuals."""
    scene, done, number = snapshot.scene, snapshot.combined, snapshot.cursor.round
    dots = _sampled(fit, snapshot, plane.markers(scene))
    if number == done or snapshot.cursor.phase == Phase.SAMPLE or not fit.matches(scene):
        entries = LegendEntry(f"shading: {sub('F', done)}"), *_left_out(dots)
        return plane.canvas(scene, dots, ensemble_marks(fit, scene, done), subject=entries)
    stage = fit.stage(number)
    is_below = fit.points.target < stage.before[:, 0]
    shares = np.abs(stage.a[:, 0]) / fit.usual_pull / len(is_below)
    dots = plane.weighted(scene, replace(dots, symbols=is_below.astype(np.intp)), shares)
    marks, subject = (
        _new_tree(fit, snapshot, *fit.tree_so_far(snapshot, number))
        if _has_tree(snapshot)
        else ((), ())
    )
    sides = (
        LegendEntry(f"y {side} F", Sign.MARKER, k) for k, side in enumerate(("above", "below"))
    )
    unit = fit.pull_text(fit.usual_pull)
    return plane.canvas(scene, dots, marks, subject=(*sides, *subject, *_left_out(dots)), unit=unit)


def signed_shading(fit: "AdditiveFit", scene: Scene, tree: Trees, factor: float = 1.0) -> Shading:
    """One tree of a round, in one colour where it raises the sum and another where it lowers it."""
    colours: tuple[ColourRef, ...] = 1, 0
    if not fit.classifies:
        factor *= 6 / fit.largest_error  # The largest leaves get the full tint.
    elif fit.ensemble.width > 1:
        colours = ColourRole.MUTED, fit.encoding.colours[fit.output(scene)]
    else:
        colours = fit.encoding.colours
    return Shading(scene.projection.restricted(_alone(tree, factor, 2)), colours, outline=None)


def _new_tree(
    fit: "AdditiveFit", snapshot: Snapshot, tree: Trees, has_values: bool
) -> tuple[tuple[Mark, ...], tuple[LegendEntry, ...]]:
    """Its leaves, tinted and labelled once they have values, over the outline of the sum so far."""
    scene, number = snapshot.scene, snapshot.cursor.round
    shrunk = snapshot.cursor.phase == Phase.SHRINK
    factor = fit.settings.learning_rate if shrunk else 1.0
    marks: list[Mark] = [signed_shading(fit, scene, tree, factor)] * (
        scene.layers.shading and has_values
    )
    entries = [LegendEntry("ν" * shrunk + sub("h", number) + words.for_class(fit, scene), _TREE)]
    if number > 1 and (so_far := outline_so_far(fit, scene, number - 1)):
        marks += so_far
        entries.append(LegendEntry("sum so far", plane.SO_FAR))
    if not scene.layers.learner:
        return tuple(marks), tuple(entries)
    cells, reach = _cells(scene, tree, scene.view), plane.reach(scene)
    marks.append(_borders(cells if reach is scene.view else _cells(scene, tree, reach), reach))
    if has_values and len(cells) <= _MAX_LABELLED_LEAVES:
        marks += (
            Text(*_label_spot(cell), brief(factor * value), ColourRole.ACCENT, boxed=True)
            for value, cell in cells
            if value is not None
            and cell.x.half > 0.06 * scene.view.x.half
            and cell.y.half > 0.06 * scene.view.y.half
        )
    return tuple(marks), tuple(entries)


def _label_spot(cell: Bounds) -> tuple[float, float]:
    """Off the middle, where points on a line would lie under it."""
    return cell.x.at(0.5), cell.y.at(0.65)


def _cells(scene: Scene, tree: Trees, view: Bounds) -> list[tuple[float | None, Bounds]]:
    on_plane = scene.projection.restricted(_alone(tree, 1.0)).trees
    return list(rectangles(on_plane, int(on_plane.roots[0]), view))


def _borders(cells: list[tuple[float | None, Bounds]], view: Bounds) -> Line:
    """The right and top sides of each cell, unless they are the view's own."""
    corners = [(np.nan, np.nan)]
    for _, cell in cells:
        (x0, x1), (y0, y1) = cell.x.ends, cell.y.ends
        corners += [(x1, y0), (x1, y1), corners[0]] * (x1 < view.x.high)
        corners += [(x0, y1), (x1, y1), corners[0]] * (y1 < view.y.high)
    x, y = np.transpose(corners)
    return Line(x, y, _TREE)


def _scale(fit: "AdditiveFit") -> LegendEntry:
    if fit.ensemble.width > 1:
        return LegendEntry("shading: the likeliest class")
    low, high = fit.encoding.colours
    return LegendEntry(f"p({short(fit.encoding.names[1])})", Sign.SCALE, low, high)


def _has_tree(snapshot: Snapshot) -> bool:
    """Whether the round has grown its tree, and not yet added it."""
    cursor = snapshot.cursor
    return cursor.round > snapshot.combined and cursor.phase not in _BEFORE_THE_TREE


def _alone(tree: Trees, factor: float, n_classes: int = 0) -> Ensemble:
    return Ensemble(tree, np.array([float(factor)]), Combiner.SUM, n_classes)


def _sampled(fit: "AdditiveFit", snapshot: Snapshot, dots: Markers) -> Markers:
    """The points that are set aside, or that the round under way leaves out, are hollow."""
    if len(dots.xy) != len(fit.points):
        return dots
    number = snapshot.cursor.round
    used = fit.stage(number).used if number > snapshot.combined else fit.additive.training
    return dots if used.all() else replace(dots, hollow=~used)


def _left_out(dots: Markers) -> tuple[LegendEntry, ...]:
    return () if dots.hollow is None else (LegendEntry("left out", Sign.HOLLOW),)


def _sticks(fit: "AdditiveFit", scene: Scene, feet: Floats, heads: Floats) -> Line:
    rows = slice(None, None, len(heads) // _MAX_STICKS + 1)
    x = scene.projection.positions(fit.points)[rows, 0]
    return plane.sticks(x, feet[rows], heads[rows], _STICK)
