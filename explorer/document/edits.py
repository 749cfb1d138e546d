"""The edits a user can make, each as a change to a scene."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from ensembles.arrays import Bools, Floats
from explorer.data.dataset import Dataset
from explorer.data.examples.redraw import redrawn
from explorer.data.holdout import all_points, hold_out
from explorer.data.labels import find_label
from explorer.data.newcomers import as_newcomers
from explorer.data.points import Points
from explorer.data.signs import class_symbols, sign_pair
from explorer.document.bounds import Bounds, Span
from explorer.document.projection import Projection
from explorer.document.scene import Change, Pick, Scene, Tool, with_value
from explorer.document.tree_view import TreeView

EMPTY_VIEW = Bounds.of(0, 10, 0, 10)
_DECIDE_THE_TREE = "data", "method", "settings", "positive", "cursor", "chosen_class", "selection"
"""After a change to one of these the tree diagram shows another tree, or another path."""


def apply_change(scene: Scene, change: Change) -> Scene:
    """The scene after a change and whatever follows from it."""
    before = scene
    for path, value in change.items():
        scene = with_value(scene, path, value)
    if scene.data.recipe and any(path.startswith("data.recipe.") for path in change):
        data = redrawn(before.data, scene.data.recipe)
        scene = replace(scene, data=data, view=view_of(data, scene.axes))
    if "data.held_out" in change:
        scene = replace(scene, data=hold_out(before.data, scene.data.held_out))
    if len(scene.data.points) != len(before.data.points) and "selection" not in change:
        scene = replace(scene, selection=None)
    if "trial" not in change and any(_ends_a_trial(scene, path) for path in change):
        scene = replace(scene, trial=None, highlight=None)
    if any(getattr(scene, name) is not getattr(before, name) for name in _DECIDE_THE_TREE):
        scene = replace(scene, lit_node=None, tree_view=TreeView(detail=scene.tree_view.detail))
    if "panels" in change:  # The diagram may have gone from under the mouse.
        scene = replace(scene, lit_node=None)
    last_class = max(len(scene.data.points.classes) - 1, 0)
    return replace(scene, chosen_class=min(scene.chosen_class, last_class))


def _ends_a_trial(scene: Scene, path: str) -> bool:
    ending = {"cursor", "data", "method", "positive", "axes", "settings", "layers.columns"}
    return path in ending or path.startswith(f"{scene.method}.")


def canvas_positions(scene: Scene) -> Floats:
    return scene.projection.positions(scene.data.points)


def view_of(data: Dataset, axes: tuple[int, ...] = (), with_tails: bool = False) -> Bounds:
    """The view that fits the points. Few points have large markers, which need more room."""
    points = all_points(data)
    if not len(points):
        return EMPTY_VIEW
    projection = Projection.of(points, axes)
    xy, margins = projection.positions(points), (0.1, 0.14) if len(points) <= 30 else (0.04, 0.08)
    spans = [Span.around(xy[:, axis], margins[axis]) for axis in (0, 1)]
    for axis, scale in enumerate(Projection.of(data.points, axes, data.test).scales):
        if not scale.is_plain or scale.tail is not None:
            spans[axis] = scale.span(margins[axis], with_tails)
    return Bounds(*spans)


def show_columns(scene: Scene, axes: tuple[int, ...]) -> Change:
    """Put these features on the axes, and fit the view to them."""
    return {"axes": axes, "view": view_of(scene.data, axes), "probe": None}


def show_column(scene: Scene, axis: int, column: int) -> Change:
    """Put a feature on one axis, or the target on y. If it is on the other axis, the two swap."""
    shown = list(scene.projection.shown)
    if column == len(scene.data.points.columns):
        shown = shown[:1]
    elif column not in shown:
        shown[axis : axis + 1] = [column]
    elif shown.index(column) != axis:
        shown.reverse()
    return {**show_columns(scene, tuple(shown)), "layers.columns": False}


def with_picks(settings: Any, change: Callable[[Pick], Pick | None]) -> Any:
    """A settings record with each stump chosen by hand changed or, for None, forgotten."""
    if not (picks := getattr(settings, "picks", ())):
        return settings
    return replace(settings, picks=tuple(filter(None, map(change, picks))))


def snapped(scene: Scene, x: float, y: float) -> tuple[float, float]:
    """The nearest grid position while snapping is on: whole numbers on axes of 0 to 10."""
    if not scene.snap:
        return x, y
    x_digits, y_digits = _grid_digits(scene.view.x), _grid_digits(scene.view.y)
    try:
        return round(x, x_digits) + 0.0, round(y, y_digits) + 0.0
    except OverflowError:  # the nearest grid line is beyond the largest float
        return x, y


def move_cut(scene: Scene, position: tuple[float, float]) -> Change:
    """Put the stump on trial there: between grid lines while snapping, else at a short decimal."""
    assert scene.trial
    axis = scene.projection.shown.index(scene.trial.feature)
    digits, half = _grid_digits(scene.view.span(axis)), grid_step(scene.view.span(axis)) / 2
    if not scene.snap:
        return {"trial.threshold": round(position[axis], digits + 2)}
    return {"trial.threshold": round(round(position[axis] - half, digits) + half, digits + 1)}


def grid_step(span: Span) -> float:
    return 10.0 ** -_grid_digits(span)


def _grid_digits(span: Span) -> int:
    return -math.floor(math.log10(span.half / 2.5))


def add_points(scene: Scene, xy: Floats, class_index: int) -> Change:
    """New points at these (m, 2) canvas positions, with typical values in the hidden columns."""
    points = scene.data.points
    projection = Projection.of(points, scene.axes, scene.data.test)
    features = projection.features_at(xy)
    target = np.full(len(xy), class_index) if points.classes else xy[:, 1]
    if projection.is_heat_map:
        target = np.full(len(xy), np.median(points.target) if len(points) else 0.0)
    return {"data.points": points.joined(as_newcomers(Points.of(features, target), points))}


def move_point(scene: Scene, row: int, x: float, y: float) -> Change:
    projection = scene.projection
    values = {projection.columns[-1]: y}
    for axis, scale in enumerate(projection.scales):
        values[projection.shown[axis]] = float(scale.entered((x, y)[axis]))
    return set_values(scene, row, values)


def set_values(scene: Scene, row: int, values: Mapping[int, float]) -> Change:
    """New values for a point, by column. The target follows the last feature."""
    points = replace(scene.data.points, features=scene.data.points.features.copy())
    for column, value in values.items():
        if column < len(points.columns):
            points.features[row, column] = points.columns[column].nearest(value)
        else:
            points = _with_target(points, row, value)
    return {"data.points": points}


def relabel_point(scene: Scene, row: int, class_index: int) -> Change:
    return {"data.points": _with_target(scene.data.points, row, class_index)}


def _with_target(points: Points, row: int, value: float) -> Points:
    target, flipped = points.target.copy(), points.flipped.copy()
    flipped[row] &= target[row] == value
    target[row] = value
    return replace(points, target=target, flipped=flipped)


def remove_points(scene: Scene, rows: Bools | int) -> Change:
    keep = np.ones(len(scene.data.points), bool)
    keep[rows] = False
    return {"data.points": scene.data.points.take(keep), "selection": None}


def add_class(scene: Scene, name: str = "") -> Change:
    """One more class, by default named by the first free number, and chosen for placing."""
    classes = scene.data.points.classes
    free = (str(number) for number in count(2) if find_label(classes, str(number)) is None)
    name = name or next(free)
    # From three classes on, a class's index is its symbol, so each moves to the symbol that it has.
    symbols = class_symbols(scene.data.points, scene.positive)
    longer = (*(classes[symbols.index(k)] for k in range(len(classes))), name)

    def renumbered(settings: Any) -> Any:
        return with_picks(
            settings, lambda p: replace(p, left=symbols[p.left], right=symbols[p.right])
        )

    test = scene.data.test
    return {
        "data.points": scene.data.points.with_classes(longer),
        "data.test": None if test is None else test.with_classes(longer),
        "settings": {key: renumbered(record) for key, record in scene.settings.items()},
        "pinned": tuple(replace(run, settings=renumbered(run.settings)) for run in scene.pinned),
        "positive": None if scene.positive is None else symbols[scene.positive],
        **choose_class(scene, len(classes)),
        "selection": None,
    }


def can_swap_signs(scene: Scene) -> bool:
    return bool(scene.data.points.classes and sign_pair(scene.data.points, scene.positive))


def swap_signs(scene: Scene) -> Change:
    """Of two classes, the one that is −1 becomes +1."""
    pair = sign_pair(scene.data.points, scene.positive)
    usual = sign_pair(scene.data.points, None)
    return {"positive": pair[0] if pair and pair == usual else None}


def choose_class(scene: Scene, class_index: int) -> Change:
    """Choosing a class switches placing on."""
    return {
        "chosen_class": class_index,
        "tool": Tool.SPRAY if scene.tool is Tool.SPRAY else Tool.PLACE,
    }


def class_to_place(scene: Scene, other: bool) -> int:
    """The chosen class or, with `other`, the next one: of two classes, the other."""
    return (scene.chosen_class + other) % max(len(scene.data.points.classes), 1)
