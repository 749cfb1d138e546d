"""One marker: its shape, and the rings and signs that it can carry."""

import math
from enum import IntEnum
from functools import cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QPainterPath, QTransform

from explorer.plotspec.marks import ColourRef, ColourRole, Dash, Stroke
from explorer.render.context import PaintContext

_SYMBOLS = ("o", "s", "t1", "d", "t", "star", "p", "t2", "h", "t3")


class Decoration(IntEnum):
    """Bits, to be added together. IntFlag is too slow for a test on every marker."""

    PLAIN = 0
    HOLLOW = 1
    RINGED = 2
    FLIPPED = 4
    CAPPED = 8
    BEFORE = 16
    """Only the outline of an earlier size."""
    PALE = 32


@cache
def _shape(symbol: int) -> tuple[QPainterPath, float]:
    """A class's shape, centred and with the area of a circle of diameter 1, and its radius."""
    path = QPainterPath(Symbols[_SYMBOLS[symbol if symbol < len(_SYMBOLS) else 0]])
    outline = path.toFillPolygon(QTransform.fromScale(100, 100))
    x, y = np.array([(corner.x(), corner.y()) for corner in outline.toList()]).T / 100
    wedges = x * np.roll(y, -1) - np.roll(x, -1) * y
    area = wedges.sum() / 2
    centre_x, centre_y = (((v + np.roll(v, -1)) * wedges).sum() / (6 * area) for v in (x, y))
    scale = math.sqrt(math.pi / 4 / abs(area))
    centred = QTransform.fromScale(scale, scale).translate(-centre_x, -centre_y).map(path)
    centred.closeSubpath()
    return centred, scale * float(np.hypot(x - centre_x, y - centre_y).max())


def reach(symbol: int, diameter: float, ringed: bool = False) -> float:
    """How far from its centre a marker, or its ring, extends."""
    return _shape(symbol)[1] * diameter + (min(2 + diameter / 6, 6) if ringed else 0)


def paint_glyph(
    context: PaintContext,
    at: QPointF,
    symbol: int,
    diameter: float,
    decoration: int = 0,
    colour: ColourRef | None = None,
) -> None:
    """A marker with the area of a circle of this diameter, in its class's colour or in `colour`."""
    colour = symbol if colour is None else colour
    path = QTransform(diameter, 0, 0, diameter, at.x(), at.y()).map(_shape(symbol)[0])
    fine = min(diameter / 8, 1.25)
    if decoration & Decoration.BEFORE:
        context.use(Stroke(ColourRole.INK, 1.0, Dash.DOTTED)).drawPath(path)
    elif decoration & Decoration.HOLLOW:
        context.use(Stroke(colour, max(fine * 1.3, 0.8))).drawPath(path)
    elif decoration & Decoration.PALE:
        context.use(None, context.theme.colour(colour, 0.38)).drawPath(path)
    else:
        # The rim goes underneath, so that it takes nothing from the area.
        # On a heat map, a point that is fitted well has the colour of its surroundings.
        rim = Stroke(ColourRole.PAPER, 1.6 * fine) if diameter > 4.5 else None
        if symbol >= len(_SYMBOLS):
            rim = Stroke(width=min(max(diameter - 2.2, 0.45), 1.75))
        context.use(rim).drawPath(path)
        context.use(None, context.theme.colour(colour)).drawPath(path)
    sign = colour if decoration & Decoration.HOLLOW else ColourRole.PAPER
    if decoration & Decoration.CAPPED:
        arm, x, y = diameter / 7, at.x(), at.y()
        context.use(Stroke(sign)).drawLines(
            [QLineF(x - arm, y, x + arm, y), QLineF(x, y - arm, x, y + arm)]
        )
    elif decoration & Decoration.FLIPPED:
        corner = QPointF(0.45, -0.45) * diameter
        context.use(Stroke(ColourRole.INK, 1.2 * fine)).drawLine(at - corner, at + corner)
    if decoration & Decoration.RINGED:
        radius = reach(symbol, diameter, ringed=True)
        context.use(Stroke(ColourRole.INK, min(0.6 + diameter / 14, 2.2))).drawEllipse(
            at, radius, radius
        )
