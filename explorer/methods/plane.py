"""The scene's own plane: its points, axes and legend, for any method to draw upon."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ensembles.arrays import Floats, Ints
from explorer.data.labels import class_looks
from explorer.data.points import Points, Task
from explorer.document.edits import on_a_line, positions
from explorer.document.scene import Scene
from explorer.methods.label_encoding import LabelEncoding
from explorer.plotspec.digits import digits_of
from explorer.plotspec.formatting import counted, in_full
from explorer.plotspec.marks import ColourRole, Dash, Line, Mark, Markers, Probe, Rule, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, Sign

MAX_LABELLED = 30
"""With more points than this, labels would hide the picture."""
_MAX_STACKS = 150

LEARNER = Stroke(ColourRole.ACCENT, 3.0)
SO_FAR = Stroke(ColourRole.MUTED, 1.5, Dash.DASHED)
EARLIER = Stroke(ColourRole.MUTED, 1.0, opacity=0.35)
_TRUTH = Stroke(2, 2.0, Dash.DOTTED)


def markers(scene: Scene, rows: Ints | None = None) -> Markers:
    """The scene's points, or these rows of them, at equal size."""
    points = scene.data.points if rows is None else scene.data.points.take(rows)
    return replace(
        plain_markers(points, scene.versus),
        flipped=points.flipped if points.flipped.any() else None,
        stacks=_stacks(points),
        selected=_place_among(rows, scene.selection),
        rows=rows,
        editable=True,
    )


def _place_among(rows: Ints | None, row: int | None) -> int | None:
    if rows is None or row is None:
        return row
    return next(iter(np.flatnonzero(rows == row).tolist()), None)


@lru_cache(maxsize=3)
def plain_markers(points: Points, versus: int | None) -> Markers:
    if not points.classes:
        return Markers(positions(points), np.zeros(len(points), np.intp))
    looks = np.array(class_looks(points.classes, versus), np.intp)
    return Markers(positions(points), looks[points.class_index])


def weighted(scene: Scene, dots: Markers, weights: Floats, before: Floats | None = None) -> Markers:
    """The markers with area n·wᵢ."""
    if not scene.layers.weights:
        return dots
    n = len(weights)
    return replace(dots, areas=n * weights, before=None if before is None else n * before)


def drawn(scene: Scene, dots: Markers, draws: Ints) -> Markers:
    """The markers of a sample: area is how often a point was drawn, and the rest are hollow."""
    labels = tuple(f"×{times}" if times else "" for times in draws) if wants_labels(scene) else ()
    areas = np.where(draws > 0, draws, 0.7) if scene.layers.weights else None
    return replace(dots, areas=areas, hollow=draws == 0, labels=labels)


def wants_labels(scene: Scene) -> bool:
    return scene.layers.labels and len(scene.data.points) <= MAX_LABELLED


def canvas(
    scene: Scene,
    dots: Markers,
    under: tuple[Mark, ...] = (),
    over: tuple[Mark, ...] = (),
    subject: tuple[LegendEntry, ...] = (),
    unit: str = "",
) -> Plot:
    """The main plot: `under`, the points, then `over`. `unit` says what area 1 stands for."""
    data, points = scene.data, scene.data.points
    legend = list(_class_keys(points, scene.versus))
    if on_a_line(points):
        under += (Rule(1, 0.0, EARLIER),)
    if scene.layers.truth and data.truth is not None:
        under += (Line(data.truth[:, 0], data.truth[:, 1], _TRUTH),)
        legend.append(LegendEntry("true curve", _TRUTH))
    if scene.layers.test and data.test is not None:
        under += (
            replace(plain_markers(data.test, scene.versus), hollow=np.ones(len(data.test), bool)),
        )
        legend.append(LegendEntry("test", Sign.HOLLOW))
    if dots.flipped is not None:
        legend.append(LegendEntry("label flipped", Sign.FLIPPED))
    if dots.areas is not None:
        subject += (LegendEntry(unit or f"weight 1/{len(dots.xy):,}", Sign.UNIT),)
        if dots.areas.max() > dots.largest_area:
            subject += (LegendEntry("+ larger than drawn"),)
    up = (*points.feature_names, points.target_name)[1]
    return Plot(
        scene.view,
        (*under, dots, *over),
        x=Axis(points.feature_names[0]),
        y=None if on_a_line(points) else Axis(up),
        legend=tuple(legend),
        subject=subject,
        editable=True,
    )


def miniature(scene: Scene, marks: tuple[Mark, ...], most_points: int = 2000) -> Plot:
    """A small picture of the same view, with the points unless they would bury it."""
    points = scene.data.points
    dots = (plain_markers(points, scene.versus),) if len(points) <= most_points else ()
    return Plot(scene.view, (*marks, *dots))


def probe_position(scene: Scene) -> tuple[float, float]:
    """Rounded as it is written, so that what is said about the probe holds for its label."""
    position = scene.probe or scene.view.centre
    x, y = (
        digits_of(scene.data.points, axis).rounded(value, scene.view.span(axis))
        for axis, value in enumerate(position)
    )
    return x, y


def probe_features(scene: Scene) -> Floats:
    """(1, d): the probe as a point to predict."""
    return np.array([probe_position(scene)[: scene.data.points.features.shape[1]]])


def probe_text(scene: Scene) -> str:
    names, position = scene.data.points.feature_names, probe_position(scene)
    values = [in_full(value) for value in position]
    return f"{names[0]} = {values[0]}" if len(names) == 1 else f"({values[0]}, {values[1]})"


def probe_mark(scene: Scene) -> Probe:
    x, y = probe_position(scene)
    return Probe(x, y if scene.data.points.features.shape[1] == 2 else None, probe_text(scene))


def what_is_missing(scene: Scene) -> str:
    """What the user must add before a model can be fitted."""
    points = scene.data.points
    if not len(points):
        return "Click anywhere to place a point."
    if points.task is Task.CLASSIFY and points.target.min() == points.target.max():
        so_far = counted(len(points), "point")
        return f"{so_far} of one class. Now add another: choose it above, or Shift-click."
    return ""


@lru_cache(maxsize=2)
def _class_keys(points: Points, versus: int | None) -> tuple[LegendEntry, ...]:
    if not points.classes:
        return ()
    encoding = LabelEncoding.of(points, versus)
    named = enumerate(zip(points.classes, class_looks(points.classes, versus), strict=True))
    return tuple(
        LegendEntry(encoding.legend_text(k, name), Sign.MARKER, look) for k, (name, look) in named
    )


@lru_cache(maxsize=2)
def _stacks(points: Points) -> tuple[tuple[int, int], ...]:
    """The tallest stacks of coincident points; none in a crowd, where no count could be read."""
    if len(points) > 5000:
        return ()
    spots = np.ascontiguousarray(positions(points)).view(np.complex128).ravel()
    _, first, count = np.unique(spots, return_index=True, return_counts=True)
    tallest = np.argsort(-count, kind="stable")[:_MAX_STACKS]
    return tuple((int(first[i]), int(count[i])) for i in tallest if count[i] > 1)
