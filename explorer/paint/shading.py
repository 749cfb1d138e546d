"""A vote over the plane, as colour and as a boundary."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from ensembles.regions import Region, shade
from explorer.model.marks import Ink, Shading, Tone
from explorer.paint.easel import Easel, Pixels, pixels_of
from explorer.paint.frame import Frame
from explorer.paint.lines import paint_segments
from explorer.paint.theme import Theme

_DEPTHS = 64
_PRINT_RATIO = 3.0
"""Pixels to a logical one where a page has no pixels of its own."""
_MOST_VECTOR_CELLS = 10_000


def paint_shading(easel: Easel, shading: Shading, frame: Frame) -> None:
    window = easel.device_rect(frame.rect)
    size = (
        window.size() if easel.pixels is not None else (frame.rect.size() * _PRINT_RATIO).toSize()
    )
    if size.isEmpty():
        return
    ranges = frame.box.x.ends, frame.box.y.ends
    region = shade(
        shading.trees, shading.votes, len(shading.inks), *ranges, (size.width(), size.height())
    )
    if shading.filled:
        depth = (np.sqrt(region.lead) * (_DEPTHS - 0.5)).astype(np.intp)
        colours = _palette(easel.theme, shading.inks)[
            region.winner.astype(np.intp) * _DEPTHS + depth
        ]
        if easel.pixels is not None:
            rows, columns = (
                slice(window.top(), window.bottom() + 1),
                slice(window.left(), window.right() + 1),
            )
            _spread(region, colours, easel.pixels[rows, columns])
        elif colours.size <= _MOST_VECTOR_CELLS or _only_stumps(shading):
            _paint_cells(easel, region, colours, frame)
        else:
            image = QImage(size, QImage.Format.Format_RGB32)
            _spread(region, colours, pixels_of(image))
            easel.painter.drawImage(frame.rect, image)
    if shading.outline:
        ends = region.boundary()
        x, y = frame.x(region.x.edges)[ends[:, ::2]], frame.y(region.y.edges)[ends[:, 1::2]]
        paint_segments(easel, x.ravel(), y.ravel(), shading.outline, crisp=True)


@lru_cache(maxsize=16)
def _palette(theme: Theme, inks: tuple[Ink, ...]) -> Pixels:
    """_DEPTHS tints of each ink and last, where an undecided −1 looks, plain paper."""
    *full, paper = (np.array(theme.colour(ink).getRgb())[:3] for ink in (*inks, Tone.PAPER))
    tints = np.linspace(*theme.tints, _DEPTHS)[:, None]
    rgb = np.concatenate([paper + tints * (ink - paper) for ink in (*full, paper)])
    return np.asarray(rgb.round() @ [1 << 16, 1 << 8, 1] + 0xFF000000, np.uint32)


def _spread(region: Region, colours: Pixels, pixels: Pixels) -> None:
    """Give each pixel its cell's colour. Cells count upwards, and pixels downwards."""
    rows = np.repeat(colours[::-1], np.diff(region.x.pixels), axis=1)
    image = np.repeat(rows, np.diff(region.y.pixels)[::-1], axis=0)
    pixels[:] = image[: pixels.shape[0], : pixels.shape[1]]


def _only_stumps(shading: Shading) -> bool:
    return all(shading.trees.stump(t) for t in range(len(shading.trees)))


def _paint_cells(easel: Easel, region: Region, colours: Pixels, frame: Frame) -> None:
    """Each rectangle reaches under its later neighbours, so that no viewer shows seams."""
    x, y = frame.x(region.x.edges), frame.y(region.y.edges)
    for j, row in enumerate(colours):
        starts = np.flatnonzero(np.append(True, row[1:] != row[:-1]))
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            cell = QRectF(x[start], y[j + 1] - 1, x[end] - x[start] + 1, y[j] - y[j + 1] + 1)
            easel.use(None, QColor.fromRgb(int(row[start]))).drawRect(cell.intersected(frame.rect))
