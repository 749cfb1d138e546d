"""AdaBoost.R2's canvas. Until combine it is about the new tree; at combine, the median."""

import math
from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from explorer.document.scene import Scene
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.curves import steps
from explorer.methods.point_method import ENSEMBLE_CURVE, PointRun
from explorer.methods.r2 import captions
from explorer.methods.r2.rounds import Round
from explorer.plotspec.formatting import brief, sub
from explorer.plotspec.marks import ColourRole, Dash, Dots, Line, Mark, Markers, Stroke, Text
from explorer.plotspec.plots import LegendEntry, Plot, Sign

_FAINT_LEARNERS = 50
_MAX_STICKS = 1000
_STICK = Stroke(ColourRole.MUTED, 1.0)
_MEAN = Stroke(1, 2.0, Dash.DASHED)
_NEWEST = Stroke(ColourRole.INK, 1.0)
_LIT = Stroke(ColourRole.INK, 2.5)

Layer = tuple[tuple[Mark, ...], tuple[LegendEntry, ...]]


def plot(run: PointRun, model: AdaBoostRegressor, mean_errors: Floats, snapshot: Snapshot) -> Plot:
    scene, number, phase = snapshot.scene, snapshot.cursor.round, snapshot.cursor.phase
    now = Round(model, number)
    dots = _markers(scene, now, phase) if run.matches(scene) else plane.markers(scene)
    layers = [earlier_learners(model, scene, number - 1)]
    if number and phase == "combine":
        layers += [
            _learner(scene, now, _NEWEST),
            _median_and_mean(run, model, mean_errors, scene, number),
        ]
    elif number:
        layers.append(_so_far(run, scene, number - 1))
        layers += [] if phase == "sample" else [_learner(scene, now, plane.LEARNER)]
        layers += [_residuals(run, scene, now)] if phase in {"loss", "vote"} else []
    layers.append(lit_learner(model, scene, snapshot.combined))
    marks = tuple(mark for layer in layers for mark in layer[0])
    keys = tuple(key for layer in layers for key in layer[1])
    if dots.hollow is not None:
        keys += (LegendEntry("not drawn", Sign.HOLLOW),)
    if dots.before is not None:
        keys += (LegendEntry("before", Sign.BEFORE),)
    under = tuple(mark for mark in marks if not isinstance(mark, Text))
    over: tuple[Mark, ...] = tuple(mark for mark in marks if isinstance(mark, Text))
    over += (predictions_at_probe(model, scene, snapshot.combined),) if snapshot.probing else ()
    unit = "" if dots.hollow is None else "drawn once"
    shown = plane.canvas(scene, dots, under, over, keys, unit)
    ended = snapshot.combined == run.timeline.rounds and (not now.dropped or phase == "vote")
    return replace(shown, notice=captions.stop_notice(model, scene) if ended else "")


def earlier_learners(model: AdaBoostRegressor, scene: Scene, count: int) -> Layer:
    if count < 1 or not scene.layers.earlier:
        return (), ()
    trees = model.trees_[max(count - _FAINT_LEARNERS, 0) : count]
    faint = replace(plane.EARLIER, opacity=min(0.35, 1 / math.sqrt(len(trees))))
    return (steps(trees, scene.view.x, faint),), ()


def lit_learner(model: AdaBoostRegressor, scene: Scene, size: int) -> Layer:
    if scene.highlight is None or scene.highlight > size:
        return (), ()
    return (steps(Round(model, scene.highlight).tree, scene.view.x, _LIT),), ()


def predictions_at_probe(model: AdaBoostRegressor, scene: Scene, size: int) -> Dots:
    heights = np.unique(model.trees_[:size].predict(plane.probe_features(scene)))[:200]
    x, few = np.full(len(heights), plane.probe_position(scene)[0]), len(heights) <= 20
    return Dots(x, heights, ColourRole.INK, 6 if few else 4, hollow=few)


def _markers(scene: Scene, now: Round, phase: str) -> Markers:
    dots = plane.markers(scene)
    if phase in {"sample", "fit"} and now.draws is not None:
        return plane.drawn(scene, dots, now.draws)
    reweighted = phase in {"reweight", "combine"}
    weights = now.model.sample_weights(now.number) if reweighted else now.weights
    dots = plane.weighted(scene, dots, weights, now.weights if phase == "reweight" else None)
    if not plane.wants_labels(scene):
        return dots
    labels = [brief(weight) for weight in weights]
    if phase == "reweight":
        labels = [f"{brief(old)} → {new}" for old, new in zip(now.weights, labels, strict=True)]
    return replace(dots, labels=tuple(labels))


def _learner(scene: Scene, now: Round, stroke: Stroke) -> Layer:
    if not scene.layers.learner:
        return (), ()
    return (steps(now.tree, scene.view.x, stroke),), (LegendEntry(sub("h", now.number), stroke),)


def _so_far(run: PointRun, scene: Scene, size: int) -> Layer:
    outline = run.outline_so_far(scene, size)
    return outline, (LegendEntry("median so far", plane.SO_FAR),) * len(outline)


def _median_and_mean(
    run: PointRun, model: AdaBoostRegressor, mean_errors: Floats, scene: Scene, size: int
) -> Layer:
    median = run.ensemble_marks(scene, size) if scene.layers.boundary else ()
    if not scene.layers.mean:
        return median, (LegendEntry("weighted median", ENSEMBLE_CURVE),) * len(median)
    of_median = (run.training_errors if run.test_errors is None else run.test_errors)[size - 1]
    of_mean = mean_errors[size - 1]
    mean = steps(model.trees_[:size], scene.view.x, _MEAN, lambda X: model.mean_after(X, size))
    judged = "training" if run.test_errors is None else "test"
    keys = (
        LegendEntry(f"median, {judged} {run.error_text(of_median)}", ENSEMBLE_CURVE),
        LegendEntry(f"weighted mean, {run.error_text(of_mean)}", _MEAN),
    )
    return (mean, *median), keys


def _residuals(run: PointRun, scene: Scene, now: Round) -> Layer:
    if not scene.layers.rings or now.perfect:
        return (), ()
    largest = int(now.residuals.argmax())
    rows = np.append(np.arange(len(run.points))[:: len(run.points) // _MAX_STICKS + 1], largest)
    x, y = run.points.features[rows, 0], run.points.target[rows]
    said = now.tree.predict(run.points.features[rows])[0]
    gaps = np.full(len(rows), np.nan)
    xs, ys = np.column_stack([x, x, gaps]).ravel(), np.column_stack([y, said, gaps]).ravel()
    side = (-1 if scene.view.x.share(x[-1]) > 0.8 else 1, 0)
    name = f"D = {run.digits.amount(now.residuals[largest])}"
    marks = (
        Line(xs[:-3], ys[:-3], _STICK),
        Line(xs[-3:-1], ys[-3:-1], Stroke(ColourRole.INK, 3.0)),
        Text(x[-1], y[-1] / 2 + said[-1] / 2, name, ColourRole.INK, side, boxed=True, bold=True),
    )
    return marks, (LegendEntry("residual", _STICK),)
