"""What the student sees of a problem: what is given or already answered, and nothing more."""

from dataclasses import replace

import numpy as np

from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.structure import Stump, Trees
from explorer.document.document import Document
from explorer.document.scene import Layers, Pick, Scene
from explorer.document.timeline import Cursor
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.model_marks import learner_mark, outline_so_far
from explorer.methods.point_fit import PointFit
from explorer.methods.questions import Marked, OneOf, Role
from explorer.methods.tree_walk import splits_of
from explorer.plotspec.formatting import quiet, short, sub
from explorer.plotspec.marks import Dash, Line, Mark, Markers, Probe, Rule, Shading, Stroke
from explorer.plotspec.plots import LegendEntry, PlotGrid, Sign
from explorer.practice.attempt import Attempt, Step

Draft = Pick | frozenset[int] | None
"""An answer in the making: a stump, or the points marked so far."""

_CUT = replace(plane.LEARNER, width=2.0, dash=Dash.DASHED)
_SPOT = Stroke(width=1.0)
_MAX_NAME = 12


def picture(attempt: Attempt, draft: Draft = None) -> PlotGrid:
    """The canvas for the current question or, after the last, the model that was worked out."""
    if attempt.finished:
        return _result(attempt)
    scene, spot = attempt.scene, attempt.step.solution.spot
    dots, legend = _markers(attempt, draft)
    if isinstance(draft, Pick):
        under = _stump_marks(scene, attempt.fit, draft)
    elif spot:
        under = _spot_lines(attempt)
    else:
        so_far, entries = _sum_so_far(attempt)
        under, legend = _learner_marks(attempt) + so_far, legend + entries
    if scene.projection.is_heat_map:
        legend += (plane.heat_entry(scene.data.points),)
    # A spot that is a point is ringed, as its own mark would run through the point.
    over = _spot_marks(scene, spot) if dots.ringed is None else ()
    plot = plane.canvas(scene, dots, under, over)
    plain = replace(plot, legend=plot.legend + legend, subject=None, end_labels=(), end_room=False)
    return PlotGrid((replace(plain, about=(attempt.index, scene.view)),))


def _result(attempt: Attempt) -> PlotGrid:
    layers = Layers(learner=False, earlier=False, weights=False, labels=False, residuals=False)
    scene = replace(attempt.scene, cursor=Cursor(attempt.rounds), layers=layers)
    return attempt.fit.canvas(Snapshot(Document((scene,), 0), {scene.method: attempt.fit}))


def _answered(attempt: Attempt) -> list[Step]:
    """The earlier steps of this round."""
    return [step for step in attempt.steps[: attempt.index] if step.round == attempt.step.round]


def _markers(attempt: Attempt, draft: Draft) -> tuple[Markers, tuple[LegendEntry, ...]]:
    scene, step, points = attempt.scene, attempt.step, attempt.scene.data.points
    names = tuple(short(points.name_of(row), _MAX_NAME) for row in range(len(points)))
    dots = replace(plane.markers(scene), labels=names, names=(), stacks=())
    legend: tuple[LegendEntry, ...] = ()
    if weights := step.solution.given_as(Role.WEIGHTS):
        values = np.array(weights.values, np.float64)
        dots = plane.weighted(scene, dots, values / values.sum())
        legend += (LegendEntry("area: weight"),)
    marked, topic = (draft, "marked") if isinstance(draft, frozenset) else (frozenset(), "")
    for earlier in _answered(attempt):
        if not topic and isinstance(earlier.solution.answer, Marked):
            marked, topic = earlier.solution.answer.rows, earlier.question.topic
    if spot := step.solution.spot:
        marked = frozenset(np.flatnonzero((points.features == spot).all(axis=1)).tolist())
        topic = "the spot" if marked else ""
    if topic:
        dots = replace(dots, ringed=np.isin(np.arange(len(points)), list(marked)))
        legend += (LegendEntry(topic, Sign.RING),)
    return dots, legend


def _learner_marks(attempt: Attempt) -> tuple[Mark, ...]:
    """A learner shows once no question about its shape is left. What it predicts shows if given."""
    scene, fit, step = attempt.scene, attempt.fit, attempt.step
    phase, order = step.question.phase, fit.timeline.phases.index
    if len(fit.timeline.phases) == 1:  # A round is a split, which is chosen from a list.
        is_chosen = any(isinstance(each.solution.answer, OneOf) for each in _answered(attempt))
        return _cuts(scene, fit.learner(step.round - 1 + is_chosen))
    if cut := step.solution.cut:
        return (Rule(scene.projection.shown.index(cut[0]), cut[1], _CUT),)
    if order(phase) <= order(fit.grown_at) or order(phase) < order(fit.learnt_at):
        return ()
    tree = fit.learner(step.round)
    if fit.ensemble.combiner is Combiner.MEDIAN:
        return (learner_mark(fit, scene, tree, plane.LEARNER),)
    if fit.ensemble.combiner is not Combiner.VOTE:
        return _cuts(scene, tree)
    shading = learner_mark(fit, scene, tree, plane.LEARNER)
    assert isinstance(shading, Shading)
    return replace(shading, outline=None), *_named(scene, fit, tree, sub("h", step.round))


def _sum_so_far(attempt: Attempt) -> tuple[tuple[Mark, ...], tuple[LegendEntry, ...]]:
    """The model before this round, where the table has its values F."""
    if (given := attempt.step.solution.given_as(Role.SUM_SO_FAR)) is None:
        return (), ()
    fit, size = attempt.fit, attempt.step.round - 1
    marks = outline_so_far(fit, attempt.scene, size)
    if not marks or (fit.classifies and np.ptp(np.sign(np.array(given.values))) == 0):
        return (), ()
    name = f"where {given.title} changes sign" if fit.classifies else given.title
    return marks, (LegendEntry(name, plane.SO_FAR),)


def _spot_lines(attempt: Attempt) -> tuple[Mark, ...]:
    """The lines of the stumps that have a say at a spot, with no shading to tell the outcome."""
    scene, fit, marks = attempt.scene, attempt.fit, list[Mark]()
    names: dict[tuple[int, float], list[str]] = {}
    for number in range(1, attempt.step.round + 1):
        stump = (tree := fit.learner(number)).stump(0)
        if stump is None or stump.feature < 0:
            continue
        if fit.ensemble.combiner is Combiner.VOTE:
            marks += _named(scene, fit, tree, sub("h", number))
        else:  # Several trees often make the same cut, and one line then stands for them all.
            place = scene.projection.shown.index(stump.feature), stump.threshold
            names.setdefault(place, []).append(sub("h", number))
    return *marks, *(Rule(*place, _CUT, ", ".join(each)) for place, each in names.items())


def _named(scene: Scene, fit: PointFit, tree: Trees, name: str) -> tuple[Mark, ...]:
    """A stump's line, with what it says on either side."""
    stump = tree.stump(0)
    if stump is None or (axis := scene.projection.axis_of(stump.feature)) is None:
        return _cuts(scene, tree)
    low, high = (f"{name}: {short(fit.encoding.names[k])}" for k in (stump.left, stump.right))
    return (Rule(axis, stump.threshold, plane.LEARNER, low, high),)


def _cuts(scene: Scene, tree: Trees) -> tuple[Mark, ...]:
    """A line across the cell of each split."""
    lines = []
    for node in splits_of(tree):
        axis, at = scene.projection.shown.index(tree.feature[node]), tree.threshold[node]
        for cell in scene.projection.cells(tree, node, plane.reach(scene)):
            ends = np.full(2, at), np.array(cell.span(1 - axis).ends)
            lines.append(Line(ends[axis], ends[1 - axis], _CUT))
    return tuple(lines)


def _stump_marks(scene: Scene, fit: PointFit, pick: Pick) -> tuple[Mark, ...]:
    encoding = fit.encoding
    sides = encoding.code_of(pick.left), encoding.code_of(pick.right)
    tree = Trees.of_stump(Stump(pick.feature, pick.threshold, *sides))
    alone = scene.projection.restricted(Ensemble.of_equals(tree, len(encoding)))
    low, high = (short(encoding.names[code]) for code in sides)
    axis = scene.projection.shown.index(pick.feature)
    line = Rule(axis, pick.threshold, plane.LEARNER, low, high, draggable=True)
    return Shading(alone, encoding.colours, outline=None), line


def _spot_marks(scene: Scene, spot: tuple[float, ...]) -> tuple[Mark, ...]:
    if not spot:
        return ()
    x, *y = (spot[feature] for feature in scene.projection.shown)
    if y:
        return (Probe(x, y[0], f"({quiet(x)}, {quiet(y[0])})"),)
    name = short(scene.data.points.feature_names[scene.projection.shown[0]])
    return (Rule(0, x, _SPOT, high_text=f"{name} = {quiet(x)}"),)
