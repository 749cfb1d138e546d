"""Lines, dots and bars."""

import numpy as np
from pyqtgraph import arrayToQPath
from pyqtgraph.functions import create_qpolygonf, ndarray_from_qpolygonf
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from ensembles.arrays import Floats
from explorer.plotspec.marks import Bars, ColourRole, Dash, Dots, Line, LineCollection, Stroke
from explorer.render.context import PaintContext
from explorer.render.mapping import Frame
from explorer.render.raster import COVER_STEPS, cover_curves, stroke_segments, tint_covered

_MAX_DEPTH = 64
"""More curves than this on one pixel make it no darker."""


def footprint(line: Line, frame: Frame) -> tuple[Floats, Floats, float]:
    """Roughly where a line runs, as the centres and the radius of squares along it."""
    along, corners = np.linspace(0, len(line.x) - 1, 120), np.arange(len(line.x))
    x, y = np.interp(along, corners, line.x), np.interp(along, corners, line.y)
    return frame.x(x), frame.y(y), 3.0


def paint_line(context: PaintContext, line: Line, frame: Frame) -> None:
    if len(line.x) < 2:
        return
    x, y = _thinned(frame.x(line.x), frame.y(line.y), context.ratio)
    if context.pixels is None or line.stroke.dash is not Dash.SOLID:
        context.use(line.stroke).drawPath(arrayToQPath(x, y, connect="finite"))
        return
    dx, dy = x[1:] - x[:-1], y[1:] - y[:-1]
    starts = np.flatnonzero(np.isfinite(dx + dy))
    ends = (starts[:, None] + (0, 1)).ravel()
    paint_segments(context, x[ends], y[ends], line.stroke, crisp=not (dx * dy)[starts].any())


def paint_segments(
    context: PaintContext, x: Floats, y: Floats, stroke: Stroke, crisp: bool = False
) -> None:
    """Separate segments, two ends each. Crisp ones are upright or level, on whole pixels."""
    if not len(x):
        return
    if context.pixels is None or stroke.dash is not Dash.SOLID:
        ends = create_qpolygonf(len(x))
        ndarray_from_qpolygonf(ends)[:] = np.column_stack([x, y])
        painter = context.use(stroke)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, context.is_vector or not crisp)
        painter.drawLines(ends)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return
    width, rgb = float(stroke.width), context.theme.colour(stroke.colour).rgb()
    stroke_segments(context.pixels, x, y, context.ratio, width, crisp, rgb, float(stroke.opacity))


def paint_line_collection(context: PaintContext, lines: LineCollection, frame: Frame) -> None:
    if context.pixels is None:
        for y in lines.y:
            paint_line(context, Line(lines.x, y, lines.stroke), frame)
        return
    x, y = frame.x(lines.x) * context.ratio, frame.y(lines.y) * context.ratio
    rows, columns = context.pixels.shape
    left, right = max(round(x[0]), 0), min(round(x[-1]), columns)
    along = np.interp(np.arange(left, right + 1), x, np.arange(len(x)))
    changes = np.zeros((rows + 2, max(right - left, 0)), np.float32)
    width, buffer = lines.stroke.width * context.ratio, np.empty((3, len(y)))
    cover_curves(along, np.ascontiguousarray(y.T), width, changes, buffer)
    depths = np.arange(_MAX_DEPTH * COVER_STEPS) / COVER_STEPS
    alphas = (255 * (1 - (1 - lines.stroke.opacity) ** depths)).astype(np.intp)
    rgb = context.theme.colour(lines.stroke.colour).rgb()
    tint_covered(context.pixels, left, changes, rgb, alphas)


def paint_dots(context: PaintContext, dots: Dots, frame: Frame) -> None:
    x, y = frame.x(dots.x), frame.y(dots.y)
    x, y = x[known := ~np.isnan(y)], y[known]
    if context.pixels is not None and not dots.hollow:  # A dot is a segment of no length.
        paint_segments(context, x.repeat(2), y.repeat(2), Stroke(dots.colour, dots.size))
        return
    if dots.hollow:
        painter = context.use(Stroke(dots.colour, 1.5), context.theme.colour(ColourRole.PAPER))
    else:
        painter = context.use(None, context.theme.colour(dots.colour))
    for centre in map(QPointF, x.tolist(), y.tolist()):
        painter.drawEllipse(centre, dots.size / 2, dots.size / 2)


def paint_bars(context: PaintContext, bars: Bars, frame: Frame) -> None:
    x0, x1, y0, y1 = frame.x(bars.x0), frame.x(bars.x1), frame.y(bars.y0), frame.y(bars.y1)
    sides = np.column_stack([x0, np.minimum(y0, y1), np.maximum(x1 - x0, 1.0), abs(y1 - y0)])
    if rects := list(map(QRectF, *sides[sides[:, 3] > 0].T.tolist())):
        context.use(None, context.theme.colour(bars.colour, bars.opacity)).drawRects(rects)


def _thinned(x: Floats, y: Floats, ratio: float) -> tuple[Floats, Floats]:
    """A long left-to-right line as the least and greatest height in each column of pixels."""
    if len(x) < 1000 or not (np.diff(x) > 0).all() or np.isnan(y).any():
        return x, y
    starts = np.flatnonzero(np.diff(np.floor(x * ratio), prepend=-np.inf))
    if 2 * len(starts) > len(x):
        return x, y
    extremes = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
    return np.repeat(x[starts], 2), np.column_stack(extremes).ravel()
