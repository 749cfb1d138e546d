"""AdaBoost.R2's canvas. Until combine it is about the new tree; at combine, the median."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from ensembles.ensemble import Combiner
from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.curves import steps, steps_over
from explorer.methods.model_marks import (
    ENSEMBLE_CURVE,
    ensemble_marks,
    learner_mark,
    outline_so_far,
)
from explorer.methods.point_fit import PointFit
from explorer.methods.probe import probe_features, probe_position
from explorer.methods.r2 import captions
from explorer.methods.r2.rounds import R2Round
from explorer.plotspec.formatting import brief, sub
from explorer.plotspec.marks import ColourRole, Dash, Dots, Mark, Markers, Stroke, Text
from explorer.plotspec.plots import LegendEntry, Plot, Sign

if TYPE_CHECKING:
    from explorer.methods.r2.fit import R2Fit

_FAINT_LEARNERS = 50
_MAX_STICKS = 1000
_STICK = Stroke(ColourRole.MUTED, 1.0)
_MEAN = Stroke(1, 2.0, Dash.DASHED)
_NEWEST = Stroke(ColourRole.INK, 1.0)
_LIT = Stroke(ColourRole.INK, 2.5)

MarksAndLegend = tuple[tuple[Mark, ...], tuple[LegendEntry, ...]]


def plot(fit: "R2Fit", snapshot: Snapshot) -> Plot:
    scene, number, phase = snapshot.scene, snapshot.cursor.round, snapshot.cursor.phase
    now = R2Round(fit.model, number)
    dots = _markers(scene, now, phase) if fit.matches(scene) else plane.markers(scene)
    layers = [earlier_learners(fit, scene, number - 1)]
    if number and scene.projection.is_heat_map:
        layers.append(_heat(fit, scene, number, phase))
        if phase in {Phase.LOSS, Phase.VOTE} and scene.layers.rings and fit.matches(scene):
            dots = replace(dots, ringed=(now.residuals == now.residuals.max()) & (not now.perfect))
            layers.append(((), (LegendEntry("the largest residual D", Sign.RING),)))
    elif number and phase == Phase.COMBINE:
        layers += [
            _learner(fit, scene, number, _NEWEST),
            _median_and_mean(fit, scene, number),
        ]
    elif number:
        layers.append(_so_far(fit, scene, number - 1))
        layers += [] if phase == Phase.SAMPLE else [_learner(fit, scene, number, plane.LEARNER)]
        layers += [_residuals(fit, scene, now)] if phase in {Phase.LOSS, Phase.VOTE} else []
    layers.append(lit_learner(fit, scene, snapshot.combined))
    marks = tuple(mark for layer in layers for mark in layer[0])
    entries = tuple(key for layer in layers for key in layer[1])
    if dots.hollow is not None:
        entries += (LegendEntry("not drawn", Sign.HOLLOW),)
    if dots.before is not None:
        entries += (LegendEntry("before", Sign.BEFORE),)
    under = tuple(mark for mark in marks if not isinstance(mark, Text))
    over: tuple[Mark, ...] = tuple(mark for mark in marks if isinstance(mark, Text))
    if snapshot.probing and not scene.projection.is_heat_map:
        over += (_predictions_at_probe(fit, scene, snapshot.combined),)
    unit = "" if dots.hollow is None else "drawn once"
    shown = plane.canvas(scene, dots, under, over, entries, unit)
    ended = snapshot.combined == fit.timeline.rounds and (not now.dropped or phase == Phase.VOTE)
    return replace(shown, notice=captions.stop_notice(fit) if ended else "")


def earlier_learners(fit: PointFit, scene: Scene, count: int) -> MarksAndLegend:
    if count < 1 or not scene.layers.earlier or scene.projection.is_heat_map:
        return (), ()
    recent = fit.ensemble[max(count - _FAINT_LEARNERS, 0) : count]
    faint = replace(plane.EARLIER, opacity=min(0.35, 1 / math.sqrt(len(recent))))
    return (steps(scene, recent, faint, each=True),), ()


def lit_learner(fit: PointFit, scene: Scene, size: int) -> MarksAndLegend:
    if scene.highlight is None or scene.highlight > size:
        return (), ()
    return (learner_mark(fit, scene, fit.learner(scene.highlight), _LIT),), ()


def _heat(fit: PointFit, scene: Scene, number: int, phase: Phase) -> MarksAndLegend:
    """A heat map has room for one subject: the new tree, or else the median."""
    if phase not in {Phase.SAMPLE, Phase.COMBINE}:
        tree = learner_mark(fit, scene, fit.learner(number), plane.LEARNER)
        return (tree,), (LegendEntry(f"shading: {sub('h', number)}"),)
    median = ensemble_marks(fit, scene, number - (phase == Phase.SAMPLE))
    return median, (LegendEntry("shading: the weighted median"),) * len(median)


def _predictions_at_probe(fit: PointFit, scene: Scene, size: int) -> Dots:
    heights = np.unique(fit.ensemble.trees[:size].predict(probe_features(scene)))[:200]
    x, few = np.full(len(heights), probe_position(scene)[0]), len(heights) <= 20
    return Dots(x, heights, ColourRole.INK, 6 if few else 4, hollow=few)


def _markers(scene: Scene, now: R2Round, phase: str) -> Markers:
    dots = plane.markers(scene)
    if phase in {Phase.SAMPLE, Phase.FIT} and now.draws is not None:
        return plane.drawn(scene, dots, now.draws)
    reweighted = phase in {Phase.REWEIGHT, Phase.COMBINE}
    weights = now.model.sample_weights(now.number) if reweighted else now.weights
    dots = plane.weighted(scene, dots, weights, now.weights if phase == Phase.REWEIGHT else None)
    if not plane.wants_labels(scene):
        return dots
    labels = [brief(weight) for weight in weights]
    if phase == Phase.REWEIGHT:
        labels = [f"{brief(old)} → {new}" for old, new in zip(now.weights, labels, strict=True)]
    return replace(dots, labels=tuple(labels))


def _learner(fit: PointFit, scene: Scene, number: int, stroke: Stroke) -> MarksAndLegend:
    if not scene.layers.learner:
        return (), ()
    curve = learner_mark(fit, scene, fit.learner(number), stroke)
    return (curve,), (LegendEntry(sub("h", number), stroke),)


def _so_far(fit: PointFit, scene: Scene, size: int) -> MarksAndLegend:
    outline = outline_so_far(fit, scene, size)
    return outline, (LegendEntry("median so far", plane.SO_FAR),) * len(outline)


def _median_and_mean(fit: "R2Fit", scene: Scene, size: int) -> MarksAndLegend:
    median = ensemble_marks(fit, scene, size) if scene.layers.boundary else ()
    if not scene.layers.mean:
        return median, (LegendEntry("weighted median", ENSEMBLE_CURVE),) * len(median)
    of_median = (fit.training_errors if fit.test_errors is None else fit.test_errors)[size - 1]
    of_mean = fit.mean_errors[size - 1]
    mean = replace(fit.on_plane(scene.projection, size), combiner=Combiner.MEAN)
    judged = "training" if fit.test_errors is None else "test"
    entries = (
        LegendEntry(f"median, {judged} {fit.error_text(of_median)}", ENSEMBLE_CURVE),
        LegendEntry(f"weighted mean, {fit.error_text(of_mean)}", _MEAN),
    )
    return (steps_over(scene.view.x, mean, _MEAN), *median), entries


def _residuals(fit: PointFit, scene: Scene, now: R2Round) -> MarksAndLegend:
    if not scene.layers.rings or now.perfect:
        return (), ()
    largest = int(now.residuals.argmax())
    rows = np.append(np.arange(len(fit.points))[:: len(fit.points) // _MAX_STICKS + 1], largest)
    x, y = scene.projection.positions(fit.points)[rows, 0], fit.points.target[rows]
    predictions = fit.learner(now.number).predict(fit.points.features[rows])[0]
    side = (-1 if scene.view.x.share(x[-1]) > 0.8 else 1, 0)
    name = f"D = {fit.digits.amount(now.residuals[largest])}"
    marks = (
        plane.sticks(x, y, predictions, _STICK),
        plane.sticks(x[-1:], y[-1:], predictions[-1:], Stroke(ColourRole.INK, 3.0)),
        Text(
            x[-1],
            y[-1] / 2 + predictions[-1] / 2,
            name,
            ColourRole.INK,
            side,
            boxed=True,
            bold=True,
        ),
    )
    return marks, (LegendEntry("residual", _STICK),)
