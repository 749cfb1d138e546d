"""A scene's data from JSON: its points, or the example to take them from."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Annotated, Any

import numpy as np
from pydantic import Field

from ensembles.arrays import Bools, Floats
from explorer.data.dataset import MAX_COLUMNS, MAX_ROWS, Columns, Dataset, Recipe
from explorer.data.examples.catalog import generate, load_example
from explorer.data.holdout import hold_out
from explorer.data.noise import add_noise, remove_noise
from explorer.data.points import MAX_CLASSES, MAX_WEIGHT, ColumnKind, Feature, Points
from explorer.storage.validation import Fault, merged, require, typed, within
from explorer.storage.writing import plain

MAX_POINTS = MAX_ROWS + MAX_ROWS // 10
"""The largest table, and room for points placed by hand."""
_MAX_NOTES = 100

_Row = Annotated[list[float | None], Field(max_length=MAX_COLUMNS + 1)]
_Rows = Annotated[list[_Row], Field(max_length=MAX_POINTS, fail_fast=True)]
_Weight = Annotated[float, Field(ge=0, le=MAX_WEIGHT)]


@dataclass(frozen=True)
class _SavedPoints:
    rows: _Rows
    classes: Annotated[tuple[str, ...], Field(max_length=MAX_CLASSES)] = ()
    columns: Annotated[tuple[Feature, ...], Field(max_length=MAX_COLUMNS)] = ()
    target_name: str = "y"
    flipped: Annotated[list[int], Field(fail_fast=True)] | None = None
    weights: Annotated[list[_Weight], Field(fail_fast=True)] | None = None
    names: Annotated[list[str], Field(fail_fast=True)] | None = None


@dataclass(frozen=True)
class _Curve:
    truth: _Rows | None


def dataset_from(value: object) -> tuple[Dataset, str | None]:
    """The data, and the name of the example if it stands in for the points."""
    given = dict(typed(dict[str, Any], value))
    require("origin" not in given, "is not a known key", "origin")
    example = typed(str, name, "example") if (name := given.pop("example", None)) else None
    columns = typed(Columns, given.pop("columns", {}), "columns")
    if "points" in given:
        data, example = _with_origin(_written_out(given), example, columns), None
    else:
        require(example, "needs points, or the name of an example")
        data = _referred_to(str(example), columns, given)
    require(0 <= data.held_out < 1, "should be at least 0 and below 1", "held_out")
    require(0 <= data.rows_skipped < 2**31, "should be a count", "rows_skipped")
    require(len(data.notes) <= _MAX_NOTES, f"should number at most {_MAX_NOTES}", "notes")
    return data, example


def _written_out(given: dict[str, Any]) -> Dataset:
    with within("points"):
        points = _points(given["points"])
    with within("test"):
        test = None if given.get("test") is None else _points(given["test"])
        if test is not None:
            points, test = _matched(points, test)
    curve = typed(_Curve, {"truth": given.get("truth")}).truth
    truth = _table(curve, 2, "truth") if curve else None
    arrays = {"points": points, "test": test, "truth": truth}
    data = typed(Dataset, {"title": "Your points", **given, **arrays})
    if data.recipe:
        with within("recipe"):
            require(data.recipe.size <= MAX_ROWS, f"should be at most {MAX_ROWS:,}", "size")
            drawn = _drawn(replace(data.recipe, size=min(data.recipe.size, 10))).points
            real = remove_noise(points)
            alike = drawn.task is points.task and len(drawn.columns) >= len(real.columns)
            require(alike, "draws points for another task")
    return data


def _matched(points: Points, test: Points) -> tuple[Points, Points]:
    """The two with their classes and features in one order, matched by name."""
    shapes = {(each.features.shape[1], each.task) for each in (points, test)}
    classes = tuple(dict.fromkeys((*points.classes, *test.classes)))
    require(len(shapes) == 1, "should have the features and classes of the points")
    require(len(classes) <= MAX_CLASSES, f"should make at most {MAX_CLASSES} classes", "classes")
    if points.columns != test.columns and Counter(points.columns) == Counter(test.columns):
        order = [test.columns.index(column) for column in points.columns]
        test = replace(test, features=test.features.take(order, axis=1), columns=points.columns)
    return (points.with_classes(classes), test.with_classes(classes)) if classes else (points, test)


def _with_origin(data: Dataset, example: str | None, columns: Columns) -> Dataset:
    """The points of a table that comes with the app can have their columns changed again."""
    with within("example"):
        origin = load_example(example).origin if example else None
    return replace(data, origin=origin and replace(origin, columns=columns))


def _referred_to(example: str, columns: Columns, given: dict[str, Any]) -> Dataset:
    for key in {"test", "truth"} & given.keys():
        raise Fault("can only be given along with the points", key)
    with within("example"):
        data = load_example(example, columns)
    if (changes := given.pop("recipe", None)) is not None:
        with within("recipe"):
            require(data.recipe, f"does not apply: “{example}” is not generated")
            recipe = typed(Recipe, merged(plain(data.recipe), changes))
            require(recipe.name == example, "should be that of the example", "name")
            data = _drawn(recipe)
    with within("held_out"):
        data = hold_out(data, typed(float, given.pop("held_out", 0.0)))
    if typed(bool, given.pop("noise_column", False), "noise_column"):
        test = data.test and add_noise(data.test, test=True)
        data = replace(data, points=add_noise(data.points), test=test)
    return typed(Dataset, vars(data) | given)


def _drawn(recipe: Recipe) -> Dataset:
    require(recipe.seed < 2**63, "is too large", "seed")
    return generate(recipe)


def _points(value: object) -> Points:
    saved = typed(_SavedPoints, value)
    classes, rows, flipped = saved.classes, saved.rows, saved.flipped or []
    width = len(saved.columns) or (len(rows[0]) - 1 if rows else 1 + bool(classes))
    require(width > 0, "should hold a feature and a target", "rows", 0)
    require(len(set(classes)) == len(classes), "should all differ", "classes")
    table = _table(rows, width + 1, "rows")
    _require_rows(~np.isnan(table[:, -1]), "should end in a target")
    if classes:
        complaint = f"should end in a class from 0 to {len(classes) - 1}"
        _require_rows(np.isin(table[:, -1], range(len(classes))), complaint)
    for column, x in zip(saved.columns, table.T, strict=False):
        if column.kind is ColumnKind.CATEGORY:
            known = np.isnan(x) | np.isin(x, range(len(column.categories)))
            _require_rows(known, f"should hold the index of a category of {column.name}")
    within_rows = all(0 <= row < len(rows) for row in flipped)
    require(within_rows, "should list rows that exist, counted from 0", "flipped")
    points = Points.of(table[:, :-1], table[:, -1], classes, target_name=saved.target_name)
    points.flipped[flipped] = True
    of_rows: dict[str, Any] = {}
    for key, values, kind in (("weights", saved.weights, float), ("names", saved.names, object)):
        if values is not None:
            require(len(values) == len(rows), "should have one entry for each row", key)
            of_rows[key] = np.array(values, kind)
    return replace(points, columns=saved.columns or points.columns, **of_rows)


def _require_rows(holds: Bools, complaint: str) -> None:
    if not holds.all():
        raise Fault(complaint, "rows", int(holds.argmin()))


def _table(rows: list[list[float | None]], width: int, key: str) -> Floats:
    """With NaN for null."""
    for index, row in enumerate(rows):
        if len(row) != width:
            raise Fault(f"should hold {width} numbers, not {len(row)}", key, index)
    return np.array(rows, np.float64).reshape(-1, width)
