"""Kernels that write straight into an image, where QPainter would take more than a frame.

Pixels are opaque 0xFFRRGGBB, and `window` is the left, top, right and bottom to stay within.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles.arrays import Floats, Ints

Pixels = NDArray[np.uint32]
Window = tuple[int, int, int, int]

DEPTHS = 64
"""Tints of each class in a palette."""


@compiled
def _over(above: int, beneath: int) -> int:
    """A premultiplied colour laid over an opaque one, two channels to a multiplication."""
    clear = 256 - (above >> 24)
    red_blue = ((beneath & 0xFF00FF) * clear >> 8) & 0xFF00FF
    green = ((beneath & 0x00FF00) * clear >> 8) & 0x00FF00
    return (above + red_blue + green) | 0xFF000000


@compiled
def _tint(winner: int, lead: float) -> int:
    """The place of a cell's colour in a palette. The root spreads the many close votes apart."""
    return winner * DEPTHS + int(math.sqrt(lead) * (DEPTHS - 0.5))


@lean_kernel
def fill_cells(
    pixels: Pixels, window: Window, winner: Ints, lead: Floats, x: Ints, y: Ints, palette: Pixels
) -> None:
    """Colour a region's cells, which start at pixels x and, counting upwards, y."""
    left, _, right, bottom = window
    for j in range(len(y) - 1):
        first = pixels[bottom - 1 - y[j], left:right]
        for i in range(len(x) - 1):
            first[x[i] : x[i + 1]] = palette[_tint(winner[j, i], lead[j, i])]
        for up in range(y[j] + 1, y[j + 1]):
            row = pixels[bottom - 1 - up, left:right]
            for column in range(len(row)):
                row[column] = first[column]


@lean_kernel
def stroke_segments(
    pixels: Pixels, window: Window, x: Floats, y: Floats, width: float, rgb: int, opacity: float
) -> None:
    """Antialiased segments with round ends; x and y hold two ends for each."""
    left, top, right, bottom = window
    reach = width / 2 + 0.5
    for k in range(0, len(x), 2):
        x0, y0, dx, dy = x[k] - 0.5, y[k] - 0.5, x[k + 1] - x[k], y[k + 1] - y[k]
        inverse = 1 / max(dx * dx + dy * dy, 1e-12)
        low, high = min(y0, y0 + dy) - reach, max(y0, y0 + dy) + reach
        for row in range(max(math.floor(low) + 1, top), min(math.ceil(high), bottom)):
            a, b = 0.0, 1.0  # the part of the segment that comes near this row
            if abs(dy) > 1e-6:
                a = min(max((row - reach - y0) / dy, 0.0), 1.0)
                b = min(max((row + reach - y0) / dy, 0.0), 1.0)
            start, end = x0 + min(a * dx, b * dx) - reach, x0 + max(a * dx, b * dx) + reach
            for column in range(max(math.floor(start) + 1, left), min(math.ceil(end), right)):
                across, down = column - x0, row - y0
                along = min(max((across * dx + down * dy) * inverse, 0.0), 1.0)
                away = math.sqrt((across - along * dx) ** 2 + (down - along * dy) ** 2)
                alpha = int(min(reach - away, 1.0) * opacity * 255)
                if alpha > 0:
                    red_blue = ((rgb & 0xFF00FF) * (alpha + 1) >> 8) & 0xFF00FF
                    green = ((rgb & 0x00FF00) * (alpha + 1) >> 8) & 0x00FF00
                    pixels[row, column] = _over(alpha << 24 | red_blue | green, pixels[row, column])


@lean_kernel
def copy_sprites(
    pixels: Pixels,
    window: Window,
    x: Floats,
    y: Floats,
    order: Ints,
    which: Ints,
    atlas: Pixels,
    layout: Ints,
) -> None:
    """Centre sprite `which` on each x, y. `layout` has each one's start in the atlas, and side."""
    left, top, right, bottom = window
    for point in order:
        start, side = layout[which[point], 0], layout[which[point], 1]
        x0, y0 = math.floor(x[point]) - side // 2, math.floor(y[point]) - side // 2
        first, last = max(x0, left), min(x0 + side, right)
        for row in range(max(y0, top), min(y0 + side, bottom)):
            offset = start + (row - y0) * side - x0
            for column in range(first, last):
                # Unsigned places spare numba its check for negative ones.
                place, source = (np.uint64(row), np.uint64(column)), np.uint64(offset + column)
                pixels[place] = _over(atlas[source], pixels[place])


def compile_kernels() -> None:
    """Compile the kernels, or load them from the cache, by drawing nothing."""
    pixels, window = np.empty((2, 2), np.uint32), (0, 0, 0, 0)
    floats, ints, colours = np.empty(0), np.empty(0, np.intp), np.empty(0, np.uint32)
    fill_cells(pixels, window, np.empty((0, 0), np.int8), np.empty((0, 0)), ints, ints, colours)
    stroke_segments(pixels, window, floats, floats, 1.0, 0, 1.0)
    copy_sprites(pixels, window, floats, floats, ints, ints, colours, np.empty((0, 2), np.intp))
