"""The changes that give the table of points names, starting weights and more columns."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count

import numpy as np

from explorer.data.dataset import MAX_COLUMNS, InputError
from explorer.data.letters import lettered
from explorer.data.phrases import sub
from explorer.data.points import Feature, Points
from explorer.document.scene import Change, Scene


def with_names(scene: Scene, on: bool) -> Change:
    """Name the points A, B, C in their order, or take their names away."""
    if not on:
        return _both(scene, lambda points: replace(points, names=None))
    return {"data.points.names": lettered(len(scene.data.points))}


def with_weights(scene: Scene, on: bool) -> Change:
    """Starting weights of 1/n, to be typed over, or none."""
    share = 1 / max(len(scene.data.points), 1)
    return _both(scene, lambda p: replace(p, weights=np.full(len(p), share) if on else None))


def can_add_column(scene: Scene) -> bool:
    """Generated points are drawn again from their recipe, which knows its own columns only."""
    return scene.data.recipe is None and len(scene.data.points.all_columns) < MAX_COLUMNS


def add_column(scene: Scene) -> Change:
    """A blank feature, under the first free name such as x₃."""
    points = scene.data.points
    names = (sub("x", k) for k in count(len(points.all_columns) + 1))
    column = Feature(next(name for name in names if name not in _taken(points)))
    axes = scene.axes or scene.projection.shown  # A blank column would make a blank axis.
    blank = _both(scene, lambda each: each.with_column(column, np.full(len(each), np.nan)))
    return {**blank, "axes": axes}


def rename_column(scene: Scene, column: int, name: str) -> Change:
    """Of a feature or, after the last feature, of the target."""
    points, name = scene.data.points, " ".join(name.split())
    if not name:
        raise InputError("A column needs a name.")
    if name != (*points.feature_names, points.target_name)[column] and name in _taken(points):
        raise InputError(f"There is already a column called “{name}”.")
    if column == len(points.columns):
        return _both(scene, lambda each: replace(each, target_name=name))
    return {
        **set_column(scene, column, replace(points.columns[column], name=name)),
        "inspected": None,
    }


def set_column(scene: Scene, column: int, feature: Feature) -> Change:
    columns = list(scene.data.points.columns)
    columns[column] = feature
    return _both(scene, lambda points: replace(points, columns=tuple(columns)))


def _taken(points: Points) -> set[str]:
    return {points.target_name, *(column.name for column in points.all_columns)}


def _both(scene: Scene, edit: Callable[[Points], Points]) -> Change:
    """The test points must keep the same columns."""
    test = scene.data.test
    return {
        "data.points": edit(scene.data.points),
        "data.test": test if test is None else edit(test),
    }
