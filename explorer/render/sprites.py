"""Crowds of markers. Each different glyph is drawn once, and then copied into place."""

import math
from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QImage

from ensembles.arrays import Floats, Ints
from explorer.data.points import MAX_CLASSES
from explorer.plotspec.marks import HEAT_LEVELS
from explorer.render.context import PaintContext, painting
from explorer.render.glyphs import Decoration, paint_glyph, reach
from explorer.render.raster import Pixels, copy_sprites
from explorer.render.theme import Theme

_SIZES, _SYMBOLS = 256, MAX_CLASSES + HEAT_LEVELS


def half_pixels(diameters: Floats) -> Ints:
    """Diameters as whole half pixels, so that many markers share a sprite."""
    return np.minimum(2 * diameters + 0.5, _SIZES - 1).astype(np.uint8)


def paint_sprites(
    context: PaintContext,
    x: Floats,
    y: Floats,
    symbols: Ints,
    sizes: Ints,
    decorations: Ints,
    order: Ints,
) -> None:
    """Draw the glyphs into the context's pixels, in this order. `sizes` are `half_pixels`."""
    assert context.pixels is not None
    kinds = (decorations.astype(np.intp) * _SYMBOLS + symbols) * _SIZES + sizes
    used, ratio = np.flatnonzero(np.bincount(kinds) > 0), context.ratio
    sprites = [_sprite(context.theme, ratio, kind) for kind in used.tolist()]
    sides = np.array([len(sprite) for sprite in sprites], np.intp)
    layout = np.column_stack([np.cumsum(sides**2) - sides**2, sides])
    index = np.empty(used[-1] + 1, np.intp)
    index[used] = np.arange(len(used))
    atlas = np.concatenate(sprites, axis=None)
    copy_sprites(context.pixels, x * ratio, y * ratio, order, index[kinds], atlas, layout)


@lru_cache(maxsize=4096)
def _sprite(theme: Theme, ratio: float, kind: int) -> Pixels:
    """A premultiplied square, no larger than it needs to be."""
    rest, size = divmod(kind, _SIZES)
    decoration, symbol = divmod(rest, _SYMBOLS)
    side = (
        2 * math.ceil((reach(symbol, size / 2, bool(decoration & Decoration.RINGED)) + 1.2) * ratio)
        + 1
    )
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with painting(image, theme, ratio) as context:
        paint_glyph(context, QPointF(side, side) / (2 * ratio), symbol, size / 2, decoration)
    assert context.pixels is not None
    inked = np.concatenate(np.nonzero(context.pixels >> 28))
    margin = side // 2 - abs(inked - side // 2).max(initial=0)
    return context.pixels[margin : side - margin, margin : side - margin].copy()
