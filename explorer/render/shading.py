"""A model over the plane: a vote as colour and as a boundary, or a number as a heat map."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from ensembles.arrays import Floats
from ensembles.trees.regions import Cells, Region, cell_scores, shade
from explorer.data.points import MAX_CLASSES
from explorer.plotspec.marks import HEAT_LEVELS, ColourRef, ColourRole, Heat, Shading, Stroke, Tints
from explorer.plotspec.plots import LegendEntry, Sign
from explorer.render.context import PaintContext, pixels_of
from explorer.render.lines import paint_segments
from explorer.render.mapping import Frame
from explorer.render.raster import DEPTHS, Pixels, fill_cells
from explorer.render.theme import Theme

_PRINT_RATIO = 3.0
"""Pixels to a logical one where a page has no pixels of its own."""
_MAX_VECTOR_CELLS = 10_000
_MAX_AVOIDED = 40
_SCALE_STEPS = 17

Segments = tuple[Floats, Floats]
"""Their x and their y in pixels, each (segments, 2)."""


def paint_shading(context: PaintContext, shading: Shading, frame: Frame) -> list[Segments]:
    """Returns the boundary, if it has so few segments that labels can keep off them."""
    region = shade(
        shading.ensemble, frame.bounds.x.ends, frame.bounds.y.ends, _size(context, frame)
    )
    if shading.filled:
        palette = _palette(context.theme, shading.colours)
        _fill(context, region, palette, frame, lambda: _only_stumps(shading))
    if not shading.outline:
        return []
    ends = region.boundary()
    x, y = frame.x(region.x.edges)[ends[:, ::2]], frame.y(region.y.edges)[ends[:, 1::2]]
    paint_segments(context, x.ravel(), y.ravel(), shading.outline, crisp=True)
    return [(x, y)] if len(x) <= _MAX_AVOIDED else []


def paint_heat(context: PaintContext, heat: Heat, frame: Frame) -> None:
    x, y, scores = cell_scores(
        heat.ensemble, frame.bounds.x.ends, frame.bounds.y.ends, _size(context, frame)
    )
    # A cell's tint goes by the root of its lead.
    shares = np.nan_to_num(heat.span.share(scores)).clip(0, 1)
    region = Region(x, y, np.zeros(scores.shape, np.int8), shares**2)
    _fill(context, region, _heat_palette(context.theme), frame)


def paint_tints(context: PaintContext, tints: Tints, frame: Frame) -> None:
    width, height = _size(context, frame)
    pixels = (frame.bounds.x.share(tints.edges).clip(0, 1) * width).round().astype(np.intp)
    x, y = Cells(tints.edges, pixels), Cells(np.array(frame.bounds.y.ends), np.array([0, height]))
    region = Region(x, y, tints.which.astype(np.int8)[None], tints.depths[None])
    _fill(context, region, _palette(context.theme, tints.colours), frame)


def _size(context: PaintContext, frame: Frame) -> tuple[int, int]:
    """The width and height of the frame, in the pixels that a region must be exact to."""
    if context.pixels is not None:
        return context.pixels.shape[1], context.pixels.shape[0]
    page = (frame.rect.size() * _PRINT_RATIO).toSize()
    return page.width(), page.height()


def _fill(
    context: PaintContext,
    region: Region,
    palette: Pixels,
    frame: Frame,
    must_be_shapes: Callable[[], bool] = bool,
) -> None:
    cells = region.winner, region.lead, region.x.pixels, region.y.pixels, palette
    if context.pixels is not None:
        fill_cells(context.pixels, *cells)
    elif region.winner.size <= _MAX_VECTOR_CELLS or must_be_shapes():
        _paint_cells(context, region, palette, frame)
    else:
        image = QImage(*_size(context, frame), QImage.Format.Format_RGB32)
        fill_cells(pixels_of(image), *cells)
        context.painter.drawImage(frame.rect, image)


def paint_scale(context: PaintContext, entry: LegendEntry, rect: QRectF) -> None:
    if entry.sign is Sign.HEAT:
        tints = _heat_colours(context.theme)
    else:
        tints = _scale(context.theme, (entry.colour, entry.other_colour))
    for step, tint in enumerate(tints):
        context.painter.fillRect(rect.adjusted(rect.width() * step / len(tints), 0, 0, 0), tint)
    context.use(Stroke(ColourRole.FAINT, 1.0)).drawRect(rect)


@lru_cache(maxsize=16)
def _scale(theme: Theme, colours: tuple[ColourRef, ...]) -> list[QColor]:
    """The tints of the second class's probability p from 0 to 1, where the lead is |2p − 1|."""
    lead, tints = (
        np.linspace([-1], [1], _SCALE_STEPS, axis=1),
        np.empty((1, _SCALE_STEPS), np.uint32),
    )
    winner = np.where(lead == 0, -1, lead > 0).astype(np.int8)
    edges = np.arange(_SCALE_STEPS + 1), np.arange(2)
    fill_cells(tints, winner, abs(lead), *edges, _palette(theme, colours))
    return [QColor.fromRgb(tint) for tint in tints[0].tolist()]


@lru_cache(maxsize=16)
def _palette(theme: Theme, colours: tuple[ColourRef, ...]) -> Pixels:
    """DEPTHS tints of each colour and last, where an undecided −1 looks, plain paper."""
    *full, paper = (
        np.array(theme.colour(colour).getRgb())[:3] for colour in (*colours, ColourRole.PAPER)
    )
    ranges = (theme.first_tints if colour == 0 else theme.tints for colour in (*colours, None))
    rgb = np.concatenate(
        [
            paper + np.linspace(*tints, DEPTHS)[:, None] * (colour - paper)
            for tints, colour in zip(ranges, (*full, paper), strict=True)
        ]
    )
    return np.asarray(rgb.round() @ [1 << 16, 1 << 8, 1] + 0xFF000000, np.uint32)


def _heat_colours(theme: Theme) -> list[QColor]:
    return [theme.colour(MAX_CLASSES + level) for level in range(HEAT_LEVELS)]


@lru_cache(maxsize=2)
def _heat_palette(theme: Theme) -> Pixels:
    levels = np.array([colour.rgb() for colour in _heat_colours(theme)], np.uint32)
    return levels[np.linspace(0, HEAT_LEVELS - 1, DEPTHS).round().astype(np.intp)]


def _only_stumps(shading: Shading) -> bool:
    return all(shading.ensemble.trees.stump(t) for t in range(len(shading.ensemble)))


def _paint_cells(context: PaintContext, region: Region, palette: Pixels, frame: Frame) -> None:
    """Each rectangle reaches under its later neighbours, so that no viewer shows seams."""
    x, y = frame.x(region.x.edges), frame.y(region.y.edges)
    colours, (height, width) = np.empty(region.winner.shape, np.uint32), region.winner.shape
    one_each = np.arange(width + 1), np.arange(height + 1)
    fill_cells(colours, region.winner, region.lead, *one_each, palette)
    for j, row in enumerate(colours[::-1]):
        starts = np.flatnonzero(np.append(True, row[1:] != row[:-1]))
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            cell = QRectF(x[start], y[j + 1] - 1, x[end] - x[start] + 1, y[j] - y[j + 1] + 1)
            context.use(None, QColor.fromRgb(int(row[start]))).drawRect(
                cell.intersected(frame.rect)
            )
