"""What the student sees of a problem: what is given or already answered, and nothing more."""

from dataclasses import replace

import numpy as np

from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.structure import Stump, Trees
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.scene import Layers, Pick, Scene
from explorer.document.timeline import Cursor
from explorer.methods import plane
from explorer.methods.additive.leaves import splits_of
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.questions import Given, Marked, OneOf, written
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import label, quiet, short, sub
from explorer.plotspec.marks import Dash, Line, Mark, Markers, Probe, Rule, Shading
from explorer.plotspec.plots import LegendEntry, PlotGrid, Sign
from explorer.practice.attempt import Attempt, Step

Draft = Pick | frozenset[int] | None
"""An answer in the making: a stump, or the points marked so far."""

_CUT = replace(plane.LEARNER, width=2.0, dash=Dash.DASHED)
_MAX_NAME = 12


def picture(attempt: Attempt, draft: Draft = None) -> PlotGrid:
    """The canvas for the current question or, after the last, the model that was worked out."""
    if attempt.finished:
        return _result(attempt)
    scene, fit, step = replace(attempt.scene, layers=Layers()), attempt.fit, attempt.step
    if isinstance(draft, Pick) and draft.feature not in scene.projection.shown:
        scene = edits.apply_change(scene, edits.show_column(scene, 0, draft.feature))
    under = (
        _stump_marks(scene, fit, draft)
        if isinstance(draft, Pick)
        else _learner_marks(scene, attempt)
    )
    if (
        any(given.title.startswith("F") for given in step.solution.givens)
        and not step.solution.spot
    ):
        under += fit.outline_so_far(scene, step.round - 1)  # The table has its values already.
    dots, legend = _markers(scene, attempt, draft)
    plot = plane.canvas(scene, dots, under, _spot_marks(scene, step.solution.spot))
    plain = replace(plot, legend=plot.legend + legend, subject=None, end_labels=(), end_room=False)
    return PlotGrid((replace(plain, about=(attempt.index, attempt.scene.view)),))


def columns(attempt: Attempt) -> tuple[Given, ...]:
    """The table as text: each point's name, features and target, then what the question gives."""
    points = attempt.scene.data.points
    made = [Given("point", tuple(map(points.name_of, range(len(points)))))]
    for k, name in enumerate(points.feature_names):
        made.append(Given(name, tuple(map(digits_of(points, k).datum, points.features[:, k]))))
    if points.classes:
        targets = (label(points.classes[k]) for k in points.class_index)
    else:
        targets = (attempt.fit.digits.datum(value) for value in points.target)
    made.append(Given(points.target_name, tuple(targets)))
    givens = () if attempt.finished else attempt.step.solution.givens
    return *made, *(Given(given.title, tuple(map(written, given.values))) for given in givens)


def _result(attempt: Attempt) -> PlotGrid:
    layers = Layers(learner=False, earlier=False, weights=False, labels=False, residuals=False)
    scene = replace(attempt.scene, cursor=Cursor(attempt.rounds), layers=layers)
    return attempt.fit.canvas(Snapshot(Document((scene,), 0), {scene.method: attempt.fit}))


def _answered(attempt: Attempt) -> list[Step]:
    """The earlier steps of this round."""
    return [step for step in attempt.steps[: attempt.index] if step.round == attempt.step.round]


def _markers(
    scene: Scene, attempt: Attempt, draft: Draft
) -> tuple[Markers, tuple[LegendEntry, ...]]:
    points, step = scene.data.points, attempt.step
    names = tuple(short(points.name_of(row), _MAX_NAME) for row in range(len(points)))
    dots = replace(plane.markers(scene), labels=names, selected=None)
    legend: tuple[LegendEntry, ...] = ()
    if weights := next((g for g in step.solution.givens if g.title.startswith("w")), None):
        values = np.array(weights.values, np.float64)
        dots = plane.weighted(scene, dots, values / values.sum())
        legend += (LegendEntry("area: weight"),)
    marked, topic = (draft, "marked") if isinstance(draft, frozenset) else (frozenset(), "")
    for earlier in _answered(attempt):
        if not topic and isinstance(earlier.solution.answer, Marked):
            marked, topic = earlier.solution.answer.rows, earlier.question.topic
    if topic and not step.solution.spot:
        dots = replace(dots, ringed=np.isin(np.arange(len(points)), list(marked)))
        legend += (LegendEntry(topic, Sign.RING),)
    return dots, legend


def _learner_marks(scene: Scene, attempt: Attempt) -> tuple[Mark, ...]:
    """A learner shows once no question about its shape is left. What it predicts shows if given."""
    fit, step = attempt.fit, attempt.step
    phase, order = step.question.phase, fit.timeline.phases.index
    if len(fit.timeline.phases) == 1:  # A round is a split, which is chosen from a list.
        is_chosen = any(isinstance(each.solution.answer, OneOf) for each in _answered(attempt))
        return _cuts(scene, fit.learner(step.round - 1 + is_chosen))
    if order(phase) <= order(fit.grown_at) or order(phase) < order(fit.learnt_at):
        return ()
    tree, votes = fit.learner(step.round), fit.ensemble.combiner is Combiner.VOTE
    if fit.ensemble.combiner is Combiner.MEDIAN and not step.solution.spot:
        return (fit.learner_mark(scene, tree, plane.LEARNER),)
    if not votes:
        return _cuts(scene, tree)
    if step.solution.spot:
        trees = {sub("h", t): fit.learner(t) for t in range(1, step.round + 1)}
        return tuple(m for name, each in trees.items() for m in _named(scene, fit, each, name))
    shading = fit.learner_mark(scene, tree, plane.LEARNER)
    assert isinstance(shading, Shading)
    return replace(shading, outline=None), *_named(scene, fit, tree, sub("h", step.round))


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
        axis, at = scene.projection.axis_of(tree.feature[node]), tree.threshold[node]
        for cell in (
            scene.projection.cells(tree, node, plane.reach(scene)) if axis is not None else ()
        ):
            ends = np.full(2, at), np.array(cell.span(not axis).ends)
            lines.append(Line(ends[bool(axis)], ends[not axis], _CUT))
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
    return (Rule(0, x, plane.SO_FAR, high_text=f"{name} = {quiet(x)}"),)
