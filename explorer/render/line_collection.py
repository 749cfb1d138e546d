"""Hundreds of faint curves. A kernel counts how much of them covers each pixel, then tints it."""

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import kernel
from ensembles.arrays import Floats
from explorer.plotspec.marks import Line, LineCollection
from explorer.render.context import PaintContext
from explorer.render.frame import Frame
from explorer.render.lines import paint_line
from explorer.render.raster import Pixels

_STEPS = 16
"""Cover is counted in this many parts of a curve."""
_DEEPEST = 64
"""More curves than this on one pixel make it no darker."""


def paint_line_collection(context: PaintContext, lines: LineCollection, frame: Frame) -> None:
    if context.pixels is None:
        for y in lines.y:
            paint_line(context, Line(lines.x, y, lines.stroke), frame)
        return
    x, y = context.on_device(frame.x(lines.x), frame.y(lines.y))
    left, top, right, bottom = context.window()
    left, right = max(left, round(x[0])), min(right, round(x[-1]))
    if not len(y) or left >= right or top >= bottom:
        return
    # Where each edge of a column of pixels lies among the corners, as a fractional index.
    along = np.interp(np.arange(left, right + 1), x, np.arange(len(x)))
    changes = np.zeros((bottom - top + 2, right - left), np.float32)
    _cover(along, np.ascontiguousarray(y - top), lines.stroke.width * context.ratio, changes)
    depth = np.arange(_DEEPEST * _STEPS) / _STEPS
    alphas = (256 * (1 - (1 - lines.stroke.opacity) ** depth)).astype(np.uint32)
    _tint(
        context.pixels, left, top, changes, alphas, context.theme.colour(lines.stroke.colour).rgb()
    )


def compile_kernels() -> None:
    changes = np.zeros((2, 0), np.float32)
    _cover(np.zeros(1), np.zeros((0, 2)), 1.0, changes)
    _tint(np.empty((2, 2), np.uint32), 0, 0, changes, np.zeros(1, np.uint32), 0)


@kernel
def _cover(along: Floats, y: Floats, width: float, changes: NDArray[np.float32]) -> None:
    """Note in changes (rows + 2, columns) where each curve's ink starts and ends in each column."""
    rows, before = len(changes) - 2, np.zeros(len(y))
    for edge in range(len(along)):
        corner = min(int(along[edge]), y.shape[1] - 2)
        share = along[edge] - corner
        for curve in range(len(y)):
            start = before[curve]
            end = before[curve] = y[curve, corner] * (1 - share) + y[curve, corner + 1] * share
            high = max(min(start, end) - width / 2, 0.0)
            low = min(max(start, end) + width / 2, rows)
            if edge and high < low:
                # Its ink is its length times its width, however steep it is.
                rise = abs(end - start)
                ink = width * np.sqrt(1 + rise * rise) / (rise + width)
                for at, change in ((high, ink), (low, -ink)):
                    row = int(at)
                    changes[row, edge - 1] += change * (row + 1 - at)
                    changes[row + 1, edge - 1] += change * (at - row)


@kernel
def _tint(
    pixels: Pixels, left: int, top: int, changes: NDArray[np.float32], alphas: Pixels, colour: int
) -> None:
    cover = np.zeros(changes.shape[1], np.float32)
    for row in range(len(changes) - 2):
        for column in range(len(cover)):
            cover[column] += changes[row, column]
            step = min(int(cover[column] * _STEPS), len(alphas) - 1)
            if step > 0:
                alpha = np.int64(alphas[step])
                under = np.int64(pixels[top + row, left + column])
                red_blue = (colour & 0xFF00FF) * alpha + (under & 0xFF00FF) * (256 - alpha)
                green = (colour & 0x00FF00) * alpha + (under & 0x00FF00) * (256 - alpha)
                blend = (red_blue >> 8) & 0xFF00FF | (green >> 8) & 0x00FF00
                pixels[top + row, left + column] = blend | 0xFF000000
