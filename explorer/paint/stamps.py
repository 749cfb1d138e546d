"""Crowds of markers. Each different glyph is drawn once, and a kernel copies it into place."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage

from ensembles.arrays import Floats, Ints
from ensembles.jit import kernel
from explorer.data.points import MAX_CLASSES
from explorer.paint.easel import Easel, Pixels, painting
from explorer.paint.glyphs import Look, paint_glyph, reach
from explorer.paint.theme import Theme

_SIZES = 256
"""Diameters are rounded to half a pixel, and there are this many."""


def stamp(
    easel: Easel,
    clip: QRectF,
    x: Floats,
    y: Floats,
    places: Ints,
    diameters: Floats,
    looks: Ints,
    order: Ints,
) -> None:
    """Draw the glyphs into the easel's pixels, in this order."""
    assert easel.pixels is not None
    sizes = np.minimum(2 * diameters + 0.5, _SIZES - 1).astype(np.uint8)
    kinds = (looks.astype(np.int64) * MAX_CLASSES + places) * _SIZES + sizes
    used = np.bincount(kinds) > 0
    sprites = [_sprite(easel.theme, easel.ratio, kind) for kind in np.flatnonzero(used).tolist()]
    sides = np.array([len(sprite) for sprite in sprites], np.int64)
    starts = np.cumsum(sides**2) - sides**2
    atlas = np.concatenate([sprite.ravel() for sprite in sprites])
    device, ratio = easel.painter.deviceTransform(), easel.ratio
    window = easel.device_rect(clip)
    bounds = window.left(), window.top(), window.right() + 1, window.bottom() + 1
    which = (np.cumsum(used, dtype=np.int64) - 1)[kinds]
    across, down = x * ratio + device.dx(), y * ratio + device.dy()
    _copy(easel.pixels, bounds, across, down, order, which, atlas, starts, sides)


def compile_kernel() -> None:
    none, pixels = np.empty(0, np.int64), np.empty((2, 2), np.uint32)
    _copy(pixels, (0, 0, 0, 0), np.empty(0), np.empty(0), none, none, pixels.ravel(), none, none)


@lru_cache(maxsize=2048)
def _sprite(theme: Theme, ratio: float, kind: int) -> Pixels:
    rest, size = divmod(kind, _SIZES)
    look, place = divmod(rest, MAX_CLASSES)
    side = 2 * math.ceil((reach(place, size / 2, bool(look & Look.RINGED)) + 1.2) * ratio) + 1
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with painting(image, theme, ratio) as easel:
        paint_glyph(easel, QPointF(side, side) / (2 * ratio), place, size / 2, look)
    assert easel.pixels is not None
    return easel.pixels.copy()


@kernel
def _copy(
    pixels: Pixels,
    bounds: tuple[int, int, int, int],
    x: Floats,
    y: Floats,
    order: Ints,
    which: Ints,
    atlas: Pixels,
    starts: Ints,
    sides: Ints,
) -> None:
    """Lay premultiplied sprites over opaque pixels, two channels to a multiplication."""
    left, top = max(bounds[0], 0), max(bounds[1], 0)
    right, bottom = min(bounds[2], pixels.shape[1]), min(bounds[3], pixels.shape[0])
    for point in order:
        side, start = sides[which[point]], starts[which[point]]
        x0, y0 = math.floor(x[point]) - side // 2, math.floor(y[point]) - side // 2
        for row in range(max(y0, top), min(y0 + side, bottom)):
            offset = start + (row - y0) * side - x0
            for column in range(max(x0, left), min(x0 + side, right)):
                over, under = atlas[offset + column], pixels[row, column]
                clear = 256 - (over >> 24)
                red_blue = ((under & 0xFF00FF) * clear >> 8) & 0xFF00FF
                green = ((under & 0x00FF00) * clear >> 8) & 0x00FF00
                pixels[row, column] = (over + red_blue + green) | 0xFF000000
