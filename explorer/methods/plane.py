"""The scene's own plane: its points, axes and legend, for any method to draw upon."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from ensembles.arrays import Floats, Ints
from explorer.data.memo import per_points
from explorer.data.noise import NOISE
from explorer.data.points import MAX_CLASSES, Points
from explorer.data.signs import class_symbols
from explorer.document.bounds import Bounds, Span
from explorer.document.projection import Projection
from explorer.document.scale import Scale
from explorer.document.scene import Scene, Workspace
from explorer.methods.base import Layer
from explorer.methods.label_encoding import LabelEncoding
from explorer.plotspec.axes import axis_of
from explorer.plotspec.digits import digits_of
from explorer.plotspec.end_labels import named_at_ends
from explorer.plotspec.formatting import short
from explorer.plotspec.marks import (
    ColourRole,
    Dash,
    Heat,
    Line,
    Mark,
    Markers,
    Rule,
    Shading,
    Stroke,
    heat_symbols,
)
from explorer.plotspec.plots import Axis, LegendEntry, Plot, Sign

MAX_LABELLED = 30
"""With more points than this, labels would hide the picture."""
_MAX_STACKS = 150
_ROUND = {"circles", "spirals", "spheres"}
"""These keep their shape even in a small picture. Other points are stretched to fill it."""

LEARNER = Stroke(ColourRole.ACCENT, 3.0)
SO_FAR = Stroke(ColourRole.MUTED, 1.5, Dash.DASHED)
EARLIER = Stroke(ColourRole.MUTED, 1.0, opacity=0.35)
_GAP = Stroke(ColourRole.MUTED, 1.0, Dash.DOTTED)
_TRUTH = Stroke(2, 2.0, Dash.DOTTED)

LAYERS = (
    Layer("shading", "Shading", Workspace.CLASSIFY),
    Layer("boundary", "The ensemble's boundary", Workspace.CLASSIFY),
    Layer("boundary", "The ensemble's curve", Workspace.REGRESS),
    Layer("test", "Test points"),
    Layer("truth", "The true curve", Workspace.REGRESS),
    Layer("probe", "Probe"),
)
"""Those of every method that learns from points."""
LEARNER_LAYER = Layer("learner", "The current learner")
WEIGHTED_LAYERS = (
    LEARNER_LAYER,
    Layer("weights", "Weight as marker area"),
    Layer("labels", f"Weight labels (up to {MAX_LABELLED} points)"),
)


def markers(scene: Scene, rows: Ints | None = None) -> Markers:
    """The scene's points, or these rows of them, at equal size."""
    points = scene.data.points
    dots = plain_markers(scene, points)
    is_named = points.names is not None and len(points) <= MAX_LABELLED
    if rows is not None:
        points, dots = points.take(rows), Markers(dots.xy[rows], dots.symbols[rows])
    return replace(
        dots,
        names=tuple(short(points.name_of(k), 12) for k in range(len(points))) if is_named else (),
        flipped=points.flipped if points.flipped.any() else None,
        stacks=_stacks(points, _placing(scene)) if rows is None else (),
        selected=index_among(rows, scene.selection),
        rows=rows,
        editable=True,
    )


def index_among(rows: Ints | None, row: int | None) -> int | None:
    if rows is None or row is None:
        return row
    return next(iter(np.flatnonzero(rows == row).tolist()), None)


def plain_markers(scene: Scene, points: Points) -> Markers:
    return _plain_markers(points, class_symbols(scene.data.points, scene.positive), _placing(scene))


def _placing(scene: Scene) -> Projection:
    """The projection, as far as the positions of points depend on it."""
    return Projection.of(scene.data.points, scene.axes, scene.data.test)


@lru_cache(maxsize=3)
def _plain_markers(points: Points, symbols: tuple[int, ...], projection: Projection) -> Markers:
    xy = projection.positions(points)
    if projection.is_heat_map:
        return Markers(xy, heat_symbols(points.target, heat_span(projection.points)))
    if not points.classes:
        return Markers(xy, np.zeros(len(points), np.intp))
    return Markers(xy, np.array(symbols, np.intp)[points.class_index])


@per_points
def heat_span(points: Points) -> Span:
    """The targets that the colours of a heat map run over."""
    return Span.around(points.target if len(points) else np.zeros(1), 0.0)


def heat_entry(points: Points) -> LegendEntry:
    low, high = (digits_of(points, len(points.columns)).value(v, 3) for v in heat_span(points).ends)
    return LegendEntry(short(points.target_name), Sign.HEAT, ends=(low, high))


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


def sticks(x: Floats, feet: Floats, heads: Floats, stroke: Stroke) -> Line:
    """An upright line at each x."""
    gaps = np.full(len(x), np.nan)
    xs, ys = np.column_stack([x, x, gaps]), np.column_stack([feet, heads, gaps])
    return Line(xs.ravel()[:-1], ys.ravel()[:-1], stroke)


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
    legend = list(_class_entries(points, scene.positive))
    projection = scene.projection
    x, *y = axes(scene)
    if projection.is_heat_map and dots.symbols.min(initial=MAX_CLASSES) >= MAX_CLASSES:
        subject += (heat_entry(points),)
    under += gap_rules(projection.scales)
    if not y:
        under += (Rule(1, 0.0, EARLIER),)
    along_x = [points.columns[k] != NOISE for k in projection.shown] == [True]
    if scene.layers.truth and data.truth is not None and along_x:
        under += (Line(data.truth[:, 0], data.truth[:, 1], _TRUTH),)
        legend.append(LegendEntry("true curve", _TRUTH))
    if scene.layers.test and data.test is not None:
        under += (replace(plain_markers(scene, data.test), pale=True),)
        legend.append(LegendEntry("test", Sign.PALE))
    if any(scale.tail is not None for scale in projection.scales):
        is_beyond = (dots.xy > (scene.view.x.high, scene.view.y.high)).any(axis=1)
        legend += [LegendEntry(f"{is_beyond.sum():,} out of view")] * bool(is_beyond.any())
    if dots.flipped is not None:
        legend.append(LegendEntry("label flipped", Sign.FLIPPED))
    if dots.areas is not None:
        subject += (LegendEntry(unit or f"weight 1/{len(dots.xy):,}", Sign.UNIT),)
        if dots.areas.max() > dots.largest_area:
            subject += (LegendEntry("+ larger than drawn"),)
    plot = Plot(
        scene.view,
        (*under, dots, *over),
        x=x,
        y=y[0] if y else None,
        legend=tuple(legend),
        subject=subject,
        editable=True,
        about=(_source(scene), scene.method, scene.stop),
        equal_scales=has_like_axes(scene),
    )
    if points.classes or projection.is_heat_map:
        return plot
    return named_at_ends(replace(plot, end_room=True))


def has_like_axes(scene: Scene) -> bool:
    """Whether both axes are known to be in one unit, as generated features are."""
    return scene.data.recipe is not None and len(scene.projection.shown) == 2


def reach(scene: Scene) -> Bounds:
    """All that the frame may show, which with equal scales is more than the view."""
    if not has_like_axes(scene):
        return scene.view
    x, y = scene.view.x, scene.view.y
    return Bounds.of(x.at(-10), x.at(11), y.at(-10), y.at(11))


def axes(scene: Scene) -> list[Axis]:
    """That of x and, if it has one, that of y."""
    points, test = scene.data.points, scene.data.test
    has_choice = len(points.all_columns) > (2 if points.classes else 1)
    is_curve = not points.classes and not scene.projection.is_heat_map
    return [
        replace(axis_of(points, k, test), roomy=has_choice, ruled=is_curve)
        for k in scene.projection.columns
    ]


def gap_rules(scales: list[Scale]) -> tuple[Rule, ...]:
    """A line that sets the missing values of each axis apart."""
    return tuple(Rule(axis, each.gap_edge, _GAP) for axis, each in enumerate(scales) if each.gap)


def _source(scene: Scene) -> object:
    return scene.title, scene.data.title, scene.data.recipe, scene.axes


def miniature(scene: Scene, marks: tuple[Mark, ...], max_points: int = 2000) -> Plot:
    """A small picture of the same view, with the points unless they would bury it."""
    points = scene.data.points
    dots = (plain_markers(scene, points),) if len(points) <= max_points else ()
    recipe = scene.data.recipe
    is_round = recipe is not None and recipe.name in _ROUND and has_like_axes(scene)
    return Plot(scene.view, (*marks, *dots), about=_source(scene), equal_scales=is_round)


def layered(scene: Scene, marks: tuple[Mark, ...]) -> tuple[Mark, ...]:
    """An ensemble's marks without the layers that are switched off."""
    filled, outlined = scene.layers.shading, scene.layers.boundary
    return tuple(
        replace(mark, filled=mark.filled and filled, outline=mark.outline if outlined else None)
        if isinstance(mark, Shading)
        else mark
        for mark in marks
        if outlined or isinstance(mark, Shading | Heat)
    )


@lru_cache(maxsize=2)
def _class_entries(points: Points, positive: int | None) -> tuple[LegendEntry, ...]:
    if not points.classes:
        return ()
    encoding = LabelEncoding.of(points, positive)
    named = enumerate(zip(points.classes, class_symbols(points, positive), strict=True))
    return tuple(
        LegendEntry(encoding.legend_text(k, name), Sign.MARKER, symbol)
        for k, (name, symbol) in named
    )


@lru_cache(maxsize=2)
def _stacks(points: Points, projection: Projection) -> tuple[tuple[int, int], ...]:
    """The tallest stacks of coincident points; none in a crowd, or if hidden columns part them."""
    if len(points) > 5000 or projection.hides_columns:
        return ()
    spots = np.ascontiguousarray(projection.positions(points)).view(np.complex128).ravel()
    _, first, count = np.unique(spots, return_index=True, return_counts=True)
    tallest = np.argsort(-count, kind="stable")[:_MAX_STACKS]
    return tuple((int(first[i]), int(count[i])) for i in tallest if count[i] > 1)
