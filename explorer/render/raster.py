"""Kernels that write straight into an image, where QPainter would take more than a frame.

Pixels are opaque 0xFFRRGGBB.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.vectors import copy_row
from ensembles.arrays import Floats, Ints

Pixels = NDArray[np.uint32]
Coverage = NDArray[np.float32]

DEPTHS = 64
"""Tints of each class in a palette."""
COVER_STEPS = 16
"""How much a pixel is covered is counted in this many parts of a curve."""


@compiled
def _over(above: int, beneath: int) -> int:
    """A premultiplied colour laid over an opaque one, two channels to a multiplication."""
    clear = 256 - (above >> 24)
    red_blue = ((beneath & 0xFF00FF) * clear >> 8) & 0xFF00FF
    green = ((beneath & 0x00FF00) * clear >> 8) & 0x00FF00
    return (above + red_blue + green) | 0xFF000000


@compiled
def _inked(rgb: int, alpha: int, beneath: int) -> int:
    """A colour laid over an opaque one, with an alpha up to 255."""
    red_blue = ((rgb & 0xFF00FF) * (alpha + 1) >> 8) & 0xFF00FF
    green = ((rgb & 0x00FF00) * (alpha + 1) >> 8) & 0x00FF00
    return _over(alpha << 24 | red_blue | green, beneath)


@compiled
def _tint(winner: int, lead: float) -> int:
    """The index of a cell's colour in a palette. The root spreads the many close votes apart."""
    return winner * DEPTHS + int(math.sqrt(lead) * (DEPTHS - 0.5))


@lean_kernel
def fill_cells(
    pixels: Pixels, winner: Ints, lead: Floats, x: Ints, y: Ints, palette: Pixels
) -> None:
    """Colour a region's cells, which start at pixels x and, counting upwards, y."""
    bottom = len(pixels)
    for j in range(len(y) - 1):
        first = pixels[bottom - 1 - y[j]]
        for i in range(len(x) - 1):
            first[x[i] : x[i + 1]] = palette[_tint(winner[j, i], lead[j, i])]
        for height in range(y[j] + 1, y[j + 1]):
            copy_row(first, pixels[bottom - 1 - height])


@compiled
def _snapped(position: float, width: float) -> float:
    """The nearest position at which a line of this whole width covers whole pixels."""
    return math.floor(position + (width + 1) % 2 / 2) + width % 2 / 2


@lean_kernel
def stroke_segments(
    pixels: Pixels,
    x: Floats,
    y: Floats,
    ratio: float,
    width: float,
    crisp: bool,
    rgb: int,
    opacity: float,
) -> None:
    """Antialiased segments with round ends; x and y hold two ends for each, in logical pixels."""
    bottom, right = pixels.shape
    width = float(max(math.floor(width * ratio + 0.49), 1)) if crisp else width * ratio
    reach = width / 2 + 0.5
    for k in range(0, len(x), 2):
        x0, x1, y0, y1 = x[k] * ratio, x[k + 1] * ratio, y[k] * ratio, y[k + 1] * ratio
        if crisp:
            x0, x1 = _snapped(x0, width), _snapped(x1, width)
            y0, y1 = _snapped(y0, width), _snapped(y1, width)
        x0, y0, dx, dy = x0 - 0.5, y0 - 0.5, x1 - x0, y1 - y0
        inverse = 1 / max(dx * dx + dy * dy, 1e-12)
        low, high = min(y0, y0 + dy) - reach, max(y0, y0 + dy) + reach
        first = last = 0
        if dx == 0:  # Between the ends of an upright segment, the rows are all alike.
            first, last = (
                max(math.ceil(min(y0, y0 + dy)), 0),
                min(math.ceil(max(y0, y0 + dy)), bottom),
            )
            for column in range(
                max(math.floor(x0 - reach) + 1, 0), min(math.ceil(x0 + reach), right)
            ):
                alpha = int(min(reach - abs(column - x0), 1.0) * opacity * 255)
                for row in range(first, last):
                    pixels[row, column] = _inked(rgb, alpha, pixels[row, column])
        for row in range(max(math.floor(low) + 1, 0), min(math.ceil(high), bottom)):
            if first <= row < last:
                continue
            a, b = 0.0, 1.0  # the part of the segment that comes near this row
            if abs(dy) > 1e-6:
                a = min(max((row - reach - y0) / dy, 0.0), 1.0)
                b = min(max((row + reach - y0) / dy, 0.0), 1.0)
            start, end = x0 + min(a * dx, b * dx) - reach, x0 + max(a * dx, b * dx) + reach
            for column in range(max(math.floor(start) + 1, 0), min(math.ceil(end), right)):
                to_x, to_y = column - x0, row - y0
                along = min(max((to_x * dx + to_y * dy) * inverse, 0.0), 1.0)
                off_x, off_y = to_x - along * dx, to_y - along * dy
                away = math.sqrt(off_x * off_x + off_y * off_y)
                alpha = int(min(reach - away, 1.0) * opacity * 255)
                if alpha > 0:
                    pixels[row, column] = _inked(rgb, alpha, pixels[row, column])


@lean_kernel
def cover_curves(along: Floats, y: Floats, width: float, changes: Coverage, buffer: Floats) -> None:
    """Note in changes (rows + 2, columns) where the ink of each curve starts and ends.

    y is (corners, curves) and the buffer (3, curves). `along` is where each edge of a column lies
    among the corners, as a fractional index.
    """
    high, low, ink = buffer[0], buffer[1], buffer[2]
    for column in range(len(along) - 1):
        i, j = min(int(along[column]), len(y) - 2), min(int(along[column + 1]), len(y) - 2)
        left, after_left, left_share = y[i], y[i + 1], along[column] - i
        right, after_right, right_share = y[j], y[j + 1], along[column + 1] - j
        for curve in range(len(ink)):  # A loop of its own takes several curves at once.
            start = left[curve] + (after_left[curve] - left[curve]) * left_share
            end = right[curve] + (after_right[curve] - right[curve]) * right_share
            high[curve] = max(min(start, end) - width / 2, 0.0)
            low[curve] = min(max(start, end) + width / 2, len(changes) - 2)
            # Its ink is its length times its width, however steep it is.
            rise = abs(end - start)
            ink[curve] = width * math.sqrt(1 + rise * rise) / (rise + width)
        cover = changes[:, column]
        for curve in range(len(ink)):
            if high[curve] < low[curve]:
                for at, change in ((high[curve], ink[curve]), (low[curve], -ink[curve])):
                    row = np.uint32(at)
                    cover[row] += change * (row + 1 - at)
                    cover[row + np.uint32(1)] += change * (at - row)


@lean_kernel
def tint_covered(pixels: Pixels, left: int, changes: Coverage, rgb: int, alphas: Ints) -> None:
    """Sum the changes down each column, and lay on the alpha for that much cover."""
    for row in range(len(pixels)):
        for column in range(changes.shape[1]):
            changes[row + 1, column] += changes[row, column]
            step = min(int(changes[row, column] * COVER_STEPS), len(alphas) - 1)
            if step > 0:
                pixels[row, left + column] = _inked(rgb, alphas[step], pixels[row, left + column])


@lean_kernel
def copy_sprites(
    pixels: Pixels,
    x: Floats,
    y: Floats,
    order: Ints,
    which: Ints,
    atlas: Pixels,
    layout: Ints,
) -> None:
    """Centre sprite `which` on each x, y. `layout` has each one's start in the atlas, and side."""
    bottom, right = pixels.shape
    for point in order:
        start, side = layout[which[point], 0], layout[which[point], 1]
        x0, y0 = math.floor(x[point]) - side // 2, math.floor(y[point]) - side // 2
        first, last = max(x0, 0), min(x0 + side, right)
        for row in range(max(y0, 0), min(y0 + side, bottom)):
            offset = start + (row - y0) * side - x0
            for column in range(first, last):
                # Unsigned indices spare numba its check for negative ones.
                target, source = (np.uint64(row), np.uint64(column)), np.uint64(offset + column)
                pixels[target] = _over(atlas[source], pixels[target])


def compile_kernels() -> None:
    """Compile the kernels, or load them from the cache, by drawing nothing."""
    pixels = np.empty((2, 2), np.uint32)
    floats, ints, colours = np.empty(0), np.empty(0, np.intp), np.empty(0, np.uint32)
    fill_cells(pixels, np.empty((0, 0), np.int8), np.empty((0, 0)), ints, ints, colours)
    stroke_segments(pixels, floats, floats, 1.0, 1.0, False, 0, 1.0)
    changes, curves = np.zeros((4, 0), np.float32), np.empty((3, 0))
    cover_curves(floats, curves, 1.0, changes, curves)
    tint_covered(pixels, 0, changes, 0, ints)
    copy_sprites(pixels, floats, floats, ints, ints, colours, np.empty((0, 2), np.intp))
