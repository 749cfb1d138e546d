"""The table of rounds, and the editable table of points."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

import numpy as np

from ensembles.arrays import Floats
from explorer.data.points import ColumnKind, Feature, Task
from explorer.document import edits, table_edits
from explorer.document.scene import Change, Scene
from explorer.document.timeline import Cursor
from explorer.methods.base import Snapshot
from explorer.methods.plane import MAX_LABELLED
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.panels import typed
from explorer.plotspec.controls import Button, Control, Popover
from explorer.plotspec.digits import Digits, digits_of
from explorer.plotspec.formatting import label
from explorer.plotspec.plots import Column, PlotGrid, Table

_MAX_DENOMINATOR = 999


def rounds_table(snapshot: Snapshot) -> PlotGrid | Table:
    table = snapshot.fit.table() if snapshot.fit and snapshot.combined else None
    if table is None:
        return PlotGrid(message="Each round adds a row here.")
    columns = tuple(replace(c, values=c.values[: snapshot.combined]) for c in table.columns)
    return Table(
        columns, current=snapshot.combined - 1, choose=lambda row: {"cursor": Cursor(row + 1)}
    )


def points_table(snapshot: Snapshot) -> Table:
    scene, points = snapshot.scene, snapshot.scene.data.points
    columns = [Column("row", "#", np.arange(1, len(points) + 1))]
    if points.names is not None:
        columns.append(Column("name", "name", points.names, edit=partial(typed.name, scene)))
    own = [_own_values(scene, k, c, points.features[:, k]) for k, c in enumerate(points.columns)]
    name = points.target_name
    if points.task is Task.CLASSIFY:
        labels, edit = tuple(map(label, points.classes)), partial(typed.class_label, scene)
        own.append(Column(name, name, points.class_index, labels, edit=edit))
    else:
        own.append(_own_values(scene, len(points.columns), Feature(name), points.target))
    for k, column in enumerate(own):
        columns.append(replace(column, rename=partial(table_edits.rename_column, scene, k)))
    if points.weights is not None:
        columns.append(_row_weights(scene, points.weights))
    columns += _working(snapshot)
    return Table(tuple(columns), _controls(scene), scene.selection, lambda row: {"selection": row})


def table_buttons(scene: Scene) -> tuple[Button, ...]:
    """What adds a column to the table of points, or takes one away. The Edit menu has them too."""
    is_named, is_weighted = (
        scene.data.points.names is not None,
        scene.data.points.weights is not None,
    )
    return (
        Button(
            "Add a column",
            table_edits.add_column,
            "Name it, then type numbers or words such as yes and no",
            enabled=table_edits.can_add_column(scene),
        ),
        Button(
            "Name the points A, B, C",
            partial(table_edits.with_names, on=not is_named),
            "Then type over any name",
            checked=is_named,
        ),
        Button(
            "Give starting weights",
            partial(table_edits.with_weights, on=not is_weighted),
            "Then type over them, as numbers or as fractions such as 1/8",
            checked=is_weighted,
        ),
    )


def _controls(scene: Scene) -> tuple[Control, ...]:
    add_column, *ticks = table_buttons(scene)
    add_row = Button("Add a row", _add_row, "Then type over its values")
    return add_row, add_column, Popover("More", tuple(ticks), "Names and starting weights")


def _row_weights(scene: Scene, weights: Floats) -> Column:
    """Shares of 1 are shown as fractions, if those are short."""
    edit, write = partial(typed.weight, scene), Digits(weights).datum
    column = Column("sample_weight", "row weight", weights, (), None, edit, write)
    if len(weights) > MAX_LABELLED or (weights >= 1).any():
        return column
    fractions = tuple(Fraction(weight).limit_denominator(_MAX_DENOMINATOR) for weight in weights)
    are_exact = list(map(float, fractions)) == weights.tolist()
    return replace(column, exact=fractions) if are_exact else column


def _add_row(scene: Scene) -> Change:
    middle = np.array([edits.snapped(scene, *scene.view.centre)])
    added = edits.add_points(scene, middle, scene.chosen_class)
    return {**added, "selection": len(scene.data.points)}


def _own_values(scene: Scene, k: int, feature: Feature, values: Floats) -> Column:
    """Feature k or, after the last feature, a numeric target. A missing value is a blank cell."""
    name, write = feature.name, digits_of(scene.data.points, k).datum
    if feature.kind is ColumnKind.CATEGORY:
        codes = np.nan_to_num(values, nan=len(feature.categories))
        edit = partial(typed.category, scene, k)
        return Column(name, name, codes, (*feature.categories, ""), edit=edit)
    if feature.kind is ColumnKind.DATE:
        return Column(name, name, values, edit=partial(typed.date, scene, k), write=write)
    return Column(name, name, values, (), None, partial(typed.number, scene, k), write)


def _working(snapshot: Snapshot) -> list[Column]:
    """Blank without a result, not absent: new columns would end the editing of a cell."""
    points, fit = snapshot.scene.data.points, snapshot.fit
    values = {}
    if isinstance(fit, PointFit) and fit.matches(snapshot.scene):
        values = fit.point_values(snapshot)
    titles = METHODS[snapshot.scene.method].point_columns(snapshot.scene)
    blank, digits = np.full(len(points), np.nan), digits_of(points, len(points.columns))
    writers = {} if points.classes else dict.fromkeys(("h(x)", "residual", "F"), digits.amount)
    return [Column(t, t, values.get(t, blank), write=writers.get(t)) for t in titles]
