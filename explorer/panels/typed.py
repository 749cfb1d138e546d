"""What text typed into the table of points changes. Text that cannot be used raises InputError."""

import math
from dataclasses import replace
from datetime import UTC, datetime

import numpy as np

from ensembles.arrays import MAX_CATEGORIES
from explorer.data.dataset import InputError
from explorer.data.examples.generators import SIGNS
from explorer.data.labels import find_label
from explorer.data.points import MAX_CLASSES, MAX_WEIGHT, SECONDS_A_DAY, ColumnKind, Feature
from explorer.data.readers.numerals import fraction
from explorer.document import edits, table_edits
from explorer.document.bounds import Span
from explorer.document.scene import Change, Scene
from explorer.plotspec.formatting import label


def number(scene: Scene, column: int, row: int, text: str) -> Change:
    """A blank is a missing value, which the target cannot have."""
    is_feature = column < len(scene.data.points.columns)
    if is_feature and text.strip()[:1].isalpha() and _is_only_value(scene, column, row):
        return _first_value(scene, column, row, text.strip())
    return _set(scene, column, row, math.nan if is_feature and not text.strip() else _number(text))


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
    if text and _is_only_value(scene, column, row):
        return _first_value(scene, column, row, text)
    known = find_label(feature.categories, text) if text else math.nan
    if known is not None:
        return _set(scene, column, row, known)
    if len(feature.categories) >= MAX_CATEGORIES:
        raise InputError(f"{feature.name} has {MAX_CATEGORIES} categories, and can have no more.")
    longer = replace(feature, categories=(*feature.categories, text))
    return _set_anew(scene, column, longer, row, len(feature.categories))


def class_label(scene: Scene, row: int, text: str) -> Change:
    """The class of that name, where 1, +1 and 1.0 are one name; or else a new class."""
    classes, text = scene.data.points.classes, text.strip()
    if (known := find_label(classes, text)) is not None:
        return edits.relabel_point(scene, row, known)
    if text and (unused := _unused_sign(scene, row)) is not None:
        renamed = {"data.points.classes": (*classes[:unused], text, *classes[unused + 1 :])}
        return edits.relabel_point(edits.apply_change(scene, renamed), row, unused)
    if not text or len(classes) == MAX_CLASSES:
        raise InputError(f"Type one of the classes: {', '.join(map(label, classes))}.")
    added = edits.add_class(scene, text)
    return {**added, **edits.relabel_point(edits.apply_change(scene, added), row, len(classes))}


def name(scene: Scene, row: int, text: str) -> Change:
    """Without one, the point goes by its number."""
    names, text = np.array(scene.data.points.names), " ".join(text.split())
    names[row] = ""
    if text and text in names:
        raise InputError(f"There is already a point called “{text}”.")
    names[row] = text
    return {"data.points.names": names}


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
        exact = fraction(text.strip())
        value = math.nan if exact is None else exact
    if not math.isfinite(value):
        raise InputError(f"“{text}” is not a number. Write it like 2.5, 1/8 or -1e3.")
    return value


def _is_only_value(scene: Scene, column: int, row: int) -> bool:
    data = scene.data
    others = np.delete(data.points.features[:, column], row)
    tested = () if data.test is None else data.test.features[:, column]
    return data.recipe is None and bool(np.isnan(others).all() and np.isnan(tested).all())


def _first_value(scene: Scene, column: int, row: int, text: str) -> Change:
    """It decides the column's kind: a word such as yes makes a column of categories."""
    title = scene.data.points.columns[column].name
    if text[0].isalpha():
        return _set_anew(scene, column, Feature(title, ColumnKind.CATEGORY, (text,)), row, 0)
    return _set_anew(scene, column, Feature(title), row, _number(text))


def _unused_sign(scene: Scene, row: int) -> int | None:
    """+1 or −1, if no other point has it. An empty table's classes give way to yes and no."""
    points = scene.data.points
    used = np.delete(points.class_index, row)
    unused = (k for k, label in enumerate(points.classes) if label in SIGNS and k not in used)
    return next(unused, None) if scene.data.test is None else None


def _set_anew(scene: Scene, column: int, feature: Feature, row: int, value: float) -> Change:
    """Set a value in a column that becomes `feature`. Its axis changes, so the view is fitted."""
    described = edits.apply_change(scene, table_edits.set_column(scene, column, feature))
    data = edits.apply_change(described, edits.set_values(described, row, {column: value})).data
    is_shown = column in scene.projection.shown
    view = {"view": edits.view_of(data, scene.axes)} if is_shown else {}
    return {"data.points": data.points, "data.test": data.test, **view}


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
