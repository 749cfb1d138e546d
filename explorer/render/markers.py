"""The points: their sizes, their glyphs and their labels."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from ensembles.arrays import Floats, Ints
from explorer.plotspec.marks import ColourRole, Markers, Stroke
from explorer.render.context import PaintContext
from explorer.render.frame import Frame
from explorer.render.glyphs import Look, paint_glyph, reach
from explorer.render.label_placer import LabelPlacer
from explorer.render.sprites import half_pixels, stamp
from explorer.render.text import width_of
from explorer.render.theme import BODY, SMALL

_MAX_DRAWN_SINGLY = 40
_CROWD = 1000
_MAX_AVOIDED = 200
_SMALLEST = 5.5


def unit_diameter(frame: Frame, count: int) -> float:
    """The diameter of area 1. It depends on the frame and n, never on the round or phase."""
    side = math.sqrt(frame.rect.width() * frame.rect.height())
    return min(max((7.0 + 0.07 * side) / max(count, 10) ** 0.3, 2.5), 25.0)


def diameters(markers: Markers, frame: Frame, areas: Floats | None) -> Floats:
    unit = unit_diameter(frame, len(markers.xy))
    if areas is None:
        return np.full(len(markers.xy), unit)
    scaled = unit * np.sqrt(np.minimum(areas, markers.largest_area))
    return np.maximum(scaled, min(_SMALLEST, 0.6 * unit + 0.3))


def reserve(room: LabelPlacer, markers: Markers, frame: Frame) -> None:
    """Tell the room where the markers are, or where some of a crowd are."""
    some = slice(None, None, len(markers.xy) // _MAX_AVOIDED + 1)
    x, y = frame.x(markers.xy[some, 0]), frame.y(markers.xy[some, 1])
    radius = _extents(markers, frame, some)
    room.take_all(np.column_stack([x - radius, y - radius, x + radius, y + radius]))


def paint_markers(context: PaintContext, markers: Markers, frame: Frame, room: LabelPlacer) -> None:
    if not len(markers.xy):
        return
    x, y = frame.x(markers.xy[:, 0]), frame.y(markers.xy[:, 1])
    sizes = diameters(markers, frame, markers.areas)
    _paint_glyphs(context, frame, x, y, markers.places, sizes, _looks(markers))
    if markers.before is not None:
        before = diameters(markers, frame, markers.before)
        _paint_glyphs(context, frame, x, y, markers.places, before, np.full(len(x), Look.BEFORE))
    if (row := markers.selected) is not None:
        radius = reach(int(markers.places[row]), sizes[row], ringed=True) + 3
        context.use(Stroke(ColourRole.ACCENT, 2.5)).drawEllipse(
            QPointF(x[row], y[row]), radius, radius
        )
    for row, count in markers.stacks:
        away = sizes[row] * 0.4 + 3
        text = str(count)
        spot = room.free(x[row] + away, y[row] - away - 8, width_of(text, 10, True), 9)
        if spot:
            context.write(spot.left(), spot.center().y(), text, ColourRole.INK, 10, bold=True)
    if markers.labels:
        _paint_labels(context, markers, frame, room, x, y)


def _looks(markers: Markers) -> Ints:
    looks = np.zeros(len(markers.xy), np.uint8)
    capped = None if markers.areas is None else markers.areas > markers.largest_area
    masks = (markers.hollow, markers.ringed, markers.flipped, capped)
    for look, mask in zip(
        (Look.HOLLOW, Look.RINGED, Look.FLIPPED, Look.CAPPED), masks, strict=True
    ):
        if mask is not None:
            looks += mask * np.uint8(look)
    return looks


def _paint_glyphs(
    context: PaintContext,
    frame: Frame,
    x: Floats,
    y: Floats,
    places: Ints,
    sizes: Floats,
    looks: Ints,
) -> None:
    # Small markers go on top, where they can be seen; in a crowd they would bury the heavy ones.
    rank = half_pixels(sizes)
    order = np.argsort(rank if len(x) > _CROWD else ~rank, kind="stable")
    if context.pixels is not None and len(x) > _MAX_DRAWN_SINGLY:
        stamp(context, x, y, places, rank, looks, order)
        return
    near = frame.rect.adjusted(-50, -50, 50, 50)
    for i in order:
        if near.contains(at := QPointF(x[i], y[i])):
            paint_glyph(context, at, int(places[i]), float(sizes[i]), int(looks[i]))


def _extents(markers: Markers, frame: Frame, some: slice = slice(None)) -> Floats:
    """About how far each marker reaches, with its ring and its earlier outline."""
    areas = None if markers.areas is None else markers.areas[some]
    if areas is not None and markers.before is not None:
        areas = np.maximum(areas, markers.before[some])
    sizes = diameters(markers, frame, areas)[some if areas is None else slice(None)]
    return 0.54 * sizes if markers.ringed is None else 0.54 * sizes + markers.ringed[some] * 8.0


def _paint_labels(
    context: PaintContext, markers: Markers, frame: Frame, room: LabelPlacer, x: Floats, y: Floats
) -> None:
    size = BODY + 1 if frame.rect.width() > 750 and len(x) <= 15 else SMALL
    extents = _extents(markers, frame)
    for i, label in enumerate(markers.labels):
        if label and frame.rect.contains(x[i], y[i]):
            spot = room.around(x[i], y[i], extents[i] + 2, width_of(label, size) + 4, size + 3)
            context.write(
                spot.center().x(), spot.center().y(), label, ColourRole.INK, size, align=0.5
            )
