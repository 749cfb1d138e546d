"""What lies under the mouse."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from ensembles.arrays import Floats
from explorer.document.scene import Change
from explorer.plotspec.marks import Probe, Rows, Rule
from explorer.render.annotations import rule_line
from explorer.render.frame import Frame
from explorer.render.markers import diameters
from explorer.render.plot import Cell

_REACH = 7.0
TAG_HEIGHT = 24.0
"""Of the label at the foot of an upright probe, which is its handle."""


def squared_distances(frame: Frame, xy: Floats, position: QPointF) -> Floats:
    return (frame.x(xy[:, 0]) - position.x()) ** 2 + (frame.y(xy[:, 1]) - position.y()) ** 2


def point_at(cell: Cell, position: QPointF) -> int | None:
    """The row of the nearest of the scene's points whose marker is under the mouse."""
    points = cell.points
    if not (points and points.editable and len(points.xy) and cell.frame.rect.contains(position)):
        return None
    away = squared_distances(cell.frame, points.xy, position)
    radii = np.maximum(diameters(points, cell.frame, points.areas) / 2 + 2, _REACH)
    under = np.flatnonzero(away <= radii**2)
    if not len(under):
        return None
    nearest = int(under[away[under].argmin()])
    return nearest if points.rows is None else int(points.rows[nearest])


def handle_at(cell: Cell, position: QPointF) -> Probe | Rule | None:
    """The probe or a draggable line. A point in front of a line is easier to grab than the line."""
    frame = cell.frame
    for mark in reversed(cell.plot.marks):
        if isinstance(mark, Probe) and mark.y is not None:
            if QLineF(frame.point(mark.x, mark.y), position).length() <= 2 * _REACH:
                return mark
        elif isinstance(mark, Probe):
            on_tag = position.y() > frame.rect.bottom() - TAG_HEIGHT
            near = abs(frame.x(mark.x) - position.x()) <= (40 if on_tag else _REACH)
            if not cell.plot.editable or (near and (on_tag or point_at(cell, position) is None)):
                return mark
        elif isinstance(mark, Rule) and mark.drags:
            away = rule_line(mark, frame).p1() - position
            if abs(away.y() if mark.axis else away.x()) <= _REACH:
                return mark
    return None


def opens_at(cell: Cell, position: QPointF) -> Change | None:
    on_title = position.y() < cell.frame.rect.top()
    return cell.plot.opens if on_title or not cell.plot.editable else None


def row_at(cell: Cell, position: QPointF) -> tuple[Change, Change] | None:
    """The changes for entering and for leaving the band under the mouse."""
    for mark in cell.plot.marks:
        if isinstance(mark, Rows):
            row = math.floor(cell.frame.data_at(position)[1])
            return (mark.changes[row], mark.leaving) if 0 <= row < len(mark.changes) else None
    return None
