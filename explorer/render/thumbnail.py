"""A plot's marks as a small image, without axes or text. It can be painted on a worker."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QTransform

from explorer.plotspec.marks import ColourRole, Line, Mark, Markers, Shading, Stroke
from explorer.plotspec.plots import Plot
from explorer.render.context import PaintContext, blank_image, painting
from explorer.render.mapping import Frame, ViewUnit
from explorer.render.marks import Shapes
from explorer.render.theme import Theme

_REDUCTION = 2
"""It is drawn this much larger and reduced, so that strokes made for a canvas come out thin."""
_MAX_POINTS = 400
_CROWD, _AREA_IN_A_CROWD = 80, 1.8
_LINE_WEIGHT = 4 / 3
_BOUNDARY = Stroke(ColourRole.MUTED, 1.0, opacity=0.6)


def thumbnail(plot: Plot, size: QSize, theme: Theme, pixel_ratio: float, kernels: bool) -> QImage:
    """Without `kernels` nothing waits for the compiler, but the plot may have no regions."""
    frame = _frame(plot, QRectF(QPointF(), QSizeF(size * _REDUCTION)))
    image, ratio = blank_image(size * pixel_ratio, theme), pixel_ratio / _REDUCTION
    shapes = Shapes(tuple(map(_simplified, plot.marks)), frame, theme, ratio, None)
    with painting(image, theme, ratio) as context:
        shapes.paint(context if kernels else PaintContext(context.painter, theme))
    return image


def _simplified(mark: Mark) -> Mark:
    if isinstance(mark, Shading):
        return replace(mark, outline=mark.outline and _BOUNDARY)
    if isinstance(mark, Line):
        return replace(mark, stroke=replace(mark.stroke, width=_LINE_WEIGHT * mark.stroke.width))
    if not isinstance(mark, Markers):
        return mark
    # An odd stride keeps both of two classes that alternate.
    some = slice(None, None, len(mark.xy) // _MAX_POINTS | 1)
    areas = np.ones(len(mark.xy)) if mark.areas is None else mark.areas
    factor = _AREA_IN_A_CROWD if len(mark.xy) > _CROWD else 1.0
    return Markers(mark.xy[some], mark.symbols[some], factor * areas[some])


def _frame(plot: Plot, rect: QRectF) -> Frame:
    units = ViewUnit(log=bool(plot.x and plot.x.log)), ViewUnit()
    (left, right), (bottom, top) = units[0].range(plot.bounds.x), units[1].range(plot.bounds.y)
    scale = QTransform.fromScale(rect.width() / (right - left), rect.height() / (bottom - top))
    return Frame(rect, plot.bounds, units, scale.translate(-left, -top))
