"""The table of rounds, and the editable table of points."""

from dataclasses import replace
from functools import partial

import numpy as np

from ensembles.arrays import Floats
from explorer.data.points import ColumnKind, Feature, Task
from explorer.document import edits
from explorer.document.scene import Change, Scene
from explorer.document.timeline import Cursor
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.panels import typed
from explorer.plotspec.controls import Button
from explorer.plotspec.digits import Digits, digits_of
from explorer.plotspec.formatting import label
from explorer.plotspec.plots import Column, PlotGrid, Table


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
        columns.append(Column("name", "name", points.names))
    for k, feature in enumerate(points.columns):
        columns.append(_own_values(scene, k, feature, points.features[:, k]))
    name = points.target_name
    if points.task is Task.CLASSIFY:
        labels, edit = tuple(map(label, points.classes)), partial(typed.class_label, scene)
        columns.append(Column(name, name, points.class_index, labels, edit=edit))
    else:
        columns.append(_own_values(scene, len(points.columns), Feature(name), points.target))
    if points.weights is not None:
        edit, write = partial(typed.weight, scene), Digits(points.weights).datum
        columns.append(Column("sample_weight", "row weight", points.weights, (), None, edit, write))
    add = Button("Add a row", _add_row, "Then type over its values")
    return Table(
        (*columns, *_working(snapshot)), (add,), scene.selection, lambda row: {"selection": row}
    )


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
