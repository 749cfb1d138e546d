"""What text typed into the table of points changes. Text that cannot be used raises InputError."""

import math
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from ensembles.arrays import MAX_CATEGORIES
from explorer.data.dataset import InputError
from explorer.data.labels import find_label
from explorer.data.points import MAX_CLASSES, MAX_WEIGHT, SECONDS_A_DAY, Points
from explorer.document import edits
from explorer.document.bounds import Span
from explorer.document.scene import Change, Scene
from explorer.plotspec.formatting import label


def number(scene: Scene, column: int, row: int, text: str) -> Change:
    """A blank is a missing value, which the target cannot have."""
    is_gap = not text.strip() and column < len(scene.data.points.columns)
    return _set(scene, column, row, math.nan if is_gap else _number(text))


def date(scene: Scene, column: int, row: int, text: str) -> Change:
    if not text.strip():
        return _set(scene, column, row, math.nan)
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        message = f"“{text}” is not a date. Write it like 2024-03-31 or 2024-03-31 14:30."
        raise InputError(message) from None
    seconds = moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return _set(scene, column, row, seconds / SECONDS_A_DAY)


def category(scene: Scene, column: int, row: int, text: str) -> Change:
    """The category of that name, or else a new one."""
    feature, text = scene.data.points.columns[column], text.strip()
    known = find_label(feature.categories, text) if text else math.nan
    if known is not None:
        return _set(scene, column, row, known)
    if len(feature.categories) >= MAX_CATEGORIES:
        raise InputError(f"{feature.name} has {MAX_CATEGORIES} categories, and can have no more.")

    def extended(points: Points) -> Points:
        columns = list(points.columns)
        columns[column] = replace(feature, categories=(*feature.categories, text))
        return replace(points, columns=tuple(columns))

    test = None if scene.data.test is None else extended(scene.data.test)
    added = {"data.points": extended(scene.data.points), "data.test": test}
    return {**added, **_set(edits.apply_change(scene, added), column, row, len(feature.categories))}


def class_label(scene: Scene, row: int, text: str) -> Change:
    """The class of that name, where 1, +1 and 1.0 are one name; or else a new class."""
    classes, text = scene.data.points.classes, text.strip()
    if (known := find_label(classes, text)) is not None:
        return edits.relabel_point(scene, row, known)
    if not text or len(classes) == MAX_CLASSES:
        raise InputError(f"Type one of the classes: {', '.join(map(label, classes))}.")
    added = edits.add_class(scene, text)
    return {**added, **edits.relabel_point(edits.apply_change(scene, added), row, len(classes))}


def weight(scene: Scene, row: int, text: str) -> Change:
    weights = np.array(scene.data.points.weights)
    weights[row] = _number(text)
    if not (0 <= weights[row] <= MAX_WEIGHT and weights.any()):
        raise InputError(f"A weight must be 0 or more, up to {MAX_WEIGHT:g}, and not all can be 0.")
    return {"data.points.weights": weights}


def _number(text: str) -> float:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"“{text}” is not a number. Write it like 2.5 or -1e3.")
    return value


def _set(scene: Scene, column: int, row: int, value: float) -> Change:
    """The view widens if the point would leave it."""
    change = edits.set_values(scene, row, {column: value})
    shown = scene.projection.columns
    if math.isnan(value) or column not in shown:
        return change
    span = scene.view.span(axis := shown.index(column))
    if 0 <= span.share(value) <= 1:
        return change
    return {**change, "view.y" if axis else "view.x": Span.around(np.array([*span.ends, value]))}
