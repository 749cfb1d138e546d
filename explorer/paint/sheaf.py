"""Hundreds of faint curves. A kernel counts how much of them covers each pixel, then tints it."""

import numpy as np
from numpy.typing import NDArray

from ensembles.arrays import Floats
from ensembles.jit import kernel
from explorer.model.marks import Line, Sheaf
from explorer.paint.easel import Easel
from explorer.paint.frame import Frame
from explorer.paint.lines import paint_line
from explorer.paint.raster import Pixels

_STEPS = 16
"""Cover is counted in this many parts of a curve."""
_DEEPEST = 64
"""More curves than this on one pixel make it no darker."""


def paint_sheaf(easel: Easel, sheaf: Sheaf, frame: Frame) -> None:
    if easel.pixels is None:
        for y in sheaf.y:
            paint_line(easel, Line(sheaf.x, y, sheaf.stroke), frame)
        return
    x, y = easel.on_device(frame.x(sheaf.x), frame.y(sheaf.y))
    left, top, right, bottom = easel.window()
    left, right = max(left, round(x[0])), min(right, round(x[-1]))
    if not len(y) or left >= right or top >= bottom:
        return
    # Where each edge of a column of pixels lies among the corners, as a fractional index.
    along = np.interp(np.arange(left, right + 1), x, np.arange(len(x)))
    changes = np.zeros((bottom - top + 2, right - left), np.float32)
    _cover(along, np.ascontiguousarray(y - top), sheaf.stroke.width * easel.ratio, changes)
    depth = np.arange(_DEEPEST * _STEPS) / _STEPS
    alphas = (256 * (1 - (1 - sheaf.stroke.opacity) ** depth)).astype(np.uint32)
    _tint(easel.pixels, left, top, changes, alphas, easel.theme.colour(sheaf.stroke.ink).rgb())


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
