"""The table of rounds, and the editable table of points."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from ensembles.arrays import Floats
from explorer.data.dataset import InputError
from explorer.data.labels import find_label
from explorer.data.points import MAX_CLASSES, Task
from explorer.document import edits
from explorer.document.bounds import Span
from explorer.document.scene import Change, Scene
from explorer.document.timeline import Cursor
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.plotspec.controls import Button
from explorer.plotspec.digits import digits_of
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
    for k, name in enumerate(points.feature_names):
        columns.append(_own_numbers(scene, k, name, points.features[:, k]))
    name = points.target_name
    if points.task is Task.CLASSIFY:
        labels, typed = tuple(map(label, points.classes)), partial(_typed_class, scene)
        columns.append(Column(name, name, points.class_index, labels, edit=typed))
    else:
        columns.append(_own_numbers(scene, len(points.columns), name, points.target))
    added = edits.add_points(
        scene, np.array([edits.snapped(scene, *scene.view.centre)]), scene.chosen_class
    )
    add = Button("Add a row", {**added, "selection": len(points)}, "Then type over its values")
    return Table(
        (*columns, *_working(snapshot)), (add,), scene.selection, lambda row: {"selection": row}
    )


def _own_numbers(scene: Scene, column: int, name: str, values: Floats) -> Column:
    edit, digits = partial(_typed_number, scene, column), digits_of(scene.data.points, column)
    return Column(name, name, values, decimals=None, edit=edit, write=digits.datum)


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


def _typed_number(scene: Scene, column: int, row: int, text: str) -> Change:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"“{text}” is not a number. Write it like 2.5 or -1e3.")
    change = edits.set_values(scene, row, {column: value})
    shown = scene.projection.columns
    if column not in shown or 0 <= scene.view.span(axis := shown.index(column)).share(value) <= 1:
        return change
    wider = Span.around(np.array([*scene.view.span(axis).ends, value]))
    return {**change, "view.y" if axis else "view.x": wider}


def _typed_class(scene: Scene, row: int, text: str) -> Change:
    """The class of that name, where 1, +1 and 1.0 are one name; or else a new class."""
    classes, text = scene.data.points.classes, text.strip()
    if (known := find_label(classes, text)) is not None:
        return edits.relabel_point(scene, row, known)
    if not text or len(classes) == MAX_CLASSES:
        raise InputError(f"Type one of the classes: {', '.join(map(label, classes))}.")
    added = edits.add_class(scene, text)
    return {**added, **edits.relabel_point(edits.apply_change(scene, added), row, len(classes))}
