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
from explorer.methods.adaboost.method import AdaBoostRun
from explorer.methods.adaboost.plots import weights_at
from explorer.methods.base import Snapshot
from explorer.methods.r2.method import R2Run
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
    for axis, name in enumerate(points.feature_names):
        columns.append(_own_numbers(scene, axis, name, points.features[:, axis]))
    name = points.target_name
    if points.task is Task.CLASSIFY:
        labels, typed = tuple(map(label, points.classes)), partial(_typed_class, scene)
        columns.append(Column(name, name, points.class_index, labels, edit=typed))
    else:
        columns.append(_own_numbers(scene, 1, name, points.target))
    added = edits.add_points(
        scene, np.array([edits.snapped(scene, *scene.view.centre)]), scene.chosen_class
    )
    add = Button("Add a row", {**added, "selection": len(points)}, "Then type over its values")
    return Table(
        (*columns, *_working(snapshot)), (add,), scene.selection, lambda row: {"selection": row}
    )


def _own_numbers(scene: Scene, axis: int, name: str, values: Floats) -> Column:
    edit, digits = partial(_typed_number, scene, axis), digits_of(scene.data.points, axis)
    return Column(name, name, values, decimals=None, edit=edit, write=digits.datum)


def _working(snapshot: Snapshot) -> tuple[Column, ...]:
    """Blank without a result, not absent: new columns would end the editing of a cell."""
    scene, run, cursor = snapshot.scene, snapshot.fit, snapshot.cursor
    classifies = scene.data.points.task is Task.CLASSIFY
    titles = ("weight", "margin/Σα") if classifies else ("weight", "h(x)", "residual", "loss L")
    values = [np.full(len(scene.data.points), np.nan)] * len(titles)
    if isinstance(run, AdaBoostRun) and run.matches(scene):
        values[0], _ = weights_at(run.rounds, snapshot)
        if snapshot.combined:
            values[1] = run.model.margins(snapshot.combined)
    elif isinstance(run, R2Run) and run.matches(scene):
        values[0] = run.model.sample_weights(run.timeline.reached(cursor, "reweight"))
        if 0 < cursor.round == run.timeline.reached(cursor, "fit"):
            values[1] = run.learner(cursor.round).predict(run.points.features)[0]
        if 0 < cursor.round == run.timeline.reached(cursor, "loss"):
            values[2:] = run.model.losses(cursor.round)
    columns = list(map(Column, titles, titles, values))
    if not classifies:
        in_units = digits_of(scene.data.points, 1).amount
        columns[1:3] = (replace(column, write=in_units) for column in columns[1:3])
    return tuple(columns)


def _typed_number(scene: Scene, axis: int, row: int, text: str) -> Change:
    try:
        value = float(text.replace("−", "-"))
    except ValueError:
        value = math.nan
    if not math.isfinite(value):
        raise InputError(f"“{text}” is not a number. Write it like 2.5 or -1e3.")
    position = edits.positions(scene.data.points)[row].copy()
    position[axis] = value
    change = edits.move_point(scene, row, *position)
    if 0 <= scene.view.span(axis).share(value) <= 1:
        return change
    wider = Span.around(np.array([*scene.view.span(axis).ends, value]))
    return {**change, "view.y" if axis else "view.x": wider}


def _typed_class(scene: Scene, row: int, text: str) -> Change:
    """The class of that name, where 1, +1 and 1.0 are one name; or else a new class."""
    classes, text = scene.data.points.classes, text.strip()
    if (place := find_label(classes, text)) is not None:
        return edits.relabel_point(scene, row, place)
    if not text or len(classes) == MAX_CLASSES:
        raise InputError(f"Type one of the classes: {', '.join(map(label, classes))}.")
    added = edits.add_class(scene, text)
    return {**added, **edits.relabel_point(edits.apply_change(scene, added), row, len(classes))}
