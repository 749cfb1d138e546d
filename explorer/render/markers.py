"""The points: their sizes, their glyphs and their labels."""

import math
from itertools import zip_longest

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from ensembles.arrays import Floats, Ints
from explorer.plotspec.marks import ColourRole, Markers, Stroke
from explorer.render.context import PaintContext
from explorer.render.glyphs import Decoration, paint_glyph, reach
from explorer.render.label_placer import LabelPlacer
from explorer.render.mapping import Frame
from explorer.render.sprites import half_pixels, paint_sprites
from explorer.render.text import width_of
from explorer.render.theme import BODY, SMALL

_MAX_DRAWN_SINGLY = 40
_AFTER_NAME = 5.0
_CROWD = 1000
_MAX_AVOIDED = 200
_SMALLEST = 5.5
_SELECTION = Stroke(ColourRole.ACCENT, 2.5)


def unit_diameter(frame: QRectF, count: int) -> float:
    """The diameter of area 1. It depends on the frame and n, never on the round or phase."""
    side = math.sqrt(frame.width() * frame.height())
    return min(max((7.0 + 0.07 * side) / max(count, 10) ** 0.3, 2.5), 25.0)


def diameters(markers: Markers, frame: Frame, areas: Floats | None) -> Floats:
    unit = unit_diameter(frame.rect, len(markers.xy))
    if areas is None:
        return np.full(len(markers.xy), unit)
    scaled = unit * np.sqrt(np.minimum(areas, markers.largest_area))
    return np.maximum(scaled, min(_SMALLEST, 0.6 * unit + 0.3))


def footprint(markers: Markers, frame: Frame) -> tuple[Floats, Floats, Floats]:
    """The centres and radii of the markers, or of some of a crowd."""
    some = slice(None, None, len(markers.xy) // _MAX_AVOIDED + 1)
    return frame.x(markers.xy[some, 0]), frame.y(markers.xy[some, 1]), _radii(markers, frame, some)


def paint_markers(context: PaintContext, markers: Markers, frame: Frame) -> None:
    if not len(markers.xy):
        return
    x, y = frame.x(markers.xy[:, 0]), frame.y(markers.xy[:, 1])
    sizes = diameters(markers, frame, markers.areas)
    _paint_glyphs(context, frame, x, y, markers.symbols, sizes, _decorations(markers))
    if markers.before is not None:
        before = diameters(markers, frame, markers.before)
        _paint_glyphs(
            context, frame, x, y, markers.symbols, before, np.full(len(x), Decoration.BEFORE)
        )
    if (row := markers.selected) is not None:
        radius = _selection_radius(markers, sizes, row)
        context.use(_SELECTION).drawEllipse(QPointF(x[row], y[row]), radius, radius)


def _selection_radius(markers: Markers, sizes: Floats, row: int) -> float:
    return reach(int(markers.symbols[row]), sizes[row], ringed=True) + 3


def paint_marker_labels(
    context: PaintContext, markers: Markers, frame: Frame, placer: LabelPlacer
) -> None:
    """The counts of coincident points, and then the names and labels."""
    x, y = frame.x(markers.xy[:, 0]), frame.y(markers.xy[:, 1])
    sizes = diameters(markers, frame, markers.areas)
    offsets = sizes * 0.4 + 3
    for row, count in markers.stacks:
        left, top = x[row] + offsets[row], y[row] - offsets[row] - 8
        if rect := placer.free(left, top, width_of(str(count), 10, True), 9):
            context.write(left, rect.center().y(), str(count), ColourRole.INK, 10, bold=True)
    size = BODY if frame.rect.width() > 750 and len(x) <= 15 else SMALL
    radii = _radii(markers, frame)
    if (chosen := markers.selected) is not None:
        radii[chosen] = max(radii[chosen], _selection_radius(markers, sizes, chosen) + 1)
        placer.take_squares(x[[chosen]], y[[chosen]], radii[chosen])
    for row, (name, label) in enumerate(zip_longest(markers.names, markers.labels, fillvalue="")):
        if (name or label) and frame.rect.contains(x[row], y[row]):
            indent = width_of(name, size, True) + _AFTER_NAME * bool(label) if name else 0.0
            width = indent + width_of(label, size)
            at = placer.around(x[row], y[row], radii[row] + 2, width + 4, size + 3).center()
            left = at.x() - width / 2
            if name:
                context.write(left, at.y(), name, ColourRole.INK, size, bold=True)
            context.write(left + indent, at.y(), label, ColourRole.INK, size)


def _decorations(markers: Markers) -> Ints:
    decorations = np.full(len(markers.xy), Decoration.PALE * markers.pale, np.uint8)
    capped = None if markers.areas is None else markers.areas > markers.largest_area
    masks = (markers.hollow, markers.ringed, markers.flipped, capped)
    for decoration, mask in zip(
        (Decoration.HOLLOW, Decoration.RINGED, Decoration.FLIPPED, Decoration.CAPPED),
        masks,
        strict=True,
    ):
        if mask is not None:
            decorations += mask * np.uint8(decoration)
    return decorations


def _paint_glyphs(
    context: PaintContext,
    frame: Frame,
    x: Floats,
    y: Floats,
    symbols: Ints,
    sizes: Floats,
    decorations: Ints,
) -> None:
    # Small markers go on top, where they can be seen; in a crowd they would bury the heavy ones.
    rank = half_pixels(sizes)
    order = np.argsort(rank if len(x) > _CROWD else ~rank, kind="stable")
    if context.pixels is not None and len(x) > _MAX_DRAWN_SINGLY:
        paint_sprites(context, x, y, symbols, rank, decorations, order)
        return
    near = frame.rect.adjusted(-50, -50, 50, 50)
    for i in order:
        if near.contains(at := QPointF(x[i], y[i])):
            paint_glyph(context, at, int(symbols[i]), float(sizes[i]), int(decorations[i]))


def _radii(markers: Markers, frame: Frame, some: slice = slice(None)) -> Floats:
    """About how far each marker reaches, with its ring and its earlier outline."""
    areas = None if markers.areas is None else markers.areas[some]
    if areas is not None and markers.before is not None:
        areas = np.maximum(areas, markers.before[some])
    sizes = diameters(markers, frame, areas)[some if areas is None else slice(None)]
    return 0.54 * sizes if markers.ringed is None else 0.54 * sizes + markers.ringed[some] * 8.0
