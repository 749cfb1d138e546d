"""What lies under the mouse."""

import math

import numpy as np
from PySide6.QtCore import QLineF, QPointF

from ensembles.arrays import Floats
from explorer.document import edits
from explorer.document.scene import Change, Scene
from explorer.plotspec.marks import ClickRows, HoverRows, Probe, Rule
from explorer.render.annotations import rule_line
from explorer.render.links import link_rects
from explorer.render.mapping import Frame
from explorer.render.markers import diameters
from explorer.render.marks import top_markers
from explorer.render.plot_item import TitledPlot

_REACH = 7.0
TAG_HEIGHT = 24.0
"""Of the label at the foot of an upright probe, which is its handle."""


def squared_distances(frame: Frame, xy: Floats, position: QPointF) -> Floats:
    return (frame.x(xy[:, 0]) - position.x()) ** 2 + (frame.y(xy[:, 1]) - position.y()) ** 2


def point_at(item: TitledPlot, position: QPointF) -> tuple[int, Floats] | None:
    """The row and position of the nearest point that is painted under the mouse."""
    image, frame = item.box.marks_item.image, item.frame
    points = top_markers(image.shapes.marks) if image else None
    if not (points and points.editable and frame.rect.contains(position)):
        return None
    away = squared_distances(frame, points.xy, position)
    radii = np.maximum(diameters(points, frame, points.areas) / 2 + 2, _REACH)
    under = np.flatnonzero(away <= radii**2)
    if not len(under):
        return None
    nearest = int(under[away[under].argmin()])
    return nearest if points.rows is None else int(points.rows[nearest]), points.xy[nearest]


def is_current(scene: Scene, row: int, xy: Floats) -> bool:
    """Whether a painted point is still the scene's point of that row. A picture may lag."""
    if row >= len(scene.data.points):
        return False
    return scene.shows_columns or np.array_equal(edits.canvas_positions(scene)[row], xy)


def handle_at(item: TitledPlot, position: QPointF) -> Probe | Rule | None:
    """The probe or a draggable line. A point in front of a line is easier to grab than the line."""
    frame = item.frame
    for mark in reversed(item.spec.marks):
        if isinstance(mark, Probe) and mark.y is not None:
            if QLineF(frame.point(mark.x, mark.y), position).length() <= 2 * _REACH:
                return mark
        elif isinstance(mark, Probe):
            on_tag = position.y() > frame.rect.bottom() - TAG_HEIGHT
            near = abs(frame.x(mark.x) - position.x()) <= (40 if on_tag else _REACH)
            if not item.spec.editable or (near and (on_tag or point_at(item, position) is None)):
                return mark
        elif isinstance(mark, Rule) and mark.draggable:
            away = rule_line(mark, frame).p1() - position
            if abs(away.y() if mark.axis else away.x()) <= _REACH:
                return mark
    return None


def opens_at(item: TitledPlot, position: QPointF) -> Change | None:
    for link, rect in link_rects(item.spec, item.frame.rect):
        if rect.contains(position):
            return link.change
    if (listing := item.spec.listing) and (rect := item.frame.rect).contains(position):
        row = int((position.y() - rect.top()) / rect.height() * len(listing.rows))
        return listing.rows[min(row, len(listing.rows) - 1)].opens
    for mark in item.spec.marks:
        if isinstance(mark, ClickRows):
            row = math.floor(-item.frame.data_at(position)[1])
            return mark.changes[row] if 0 <= row < len(mark.changes) else None
    on_title = position.y() < item.frame.rect.top()
    return item.spec.opens if on_title or not item.spec.editable else None


def row_at(item: TitledPlot, position: QPointF) -> tuple[Change, Change] | None:
    """The changes for entering and for leaving the band under the mouse."""
    for mark in item.spec.marks:
        if isinstance(mark, HoverRows):
            row = math.floor(item.frame.data_at(position)[1])
            return (mark.changes[row], mark.leaving) if 0 <= row < len(mark.changes) else None
    return None
