"""A painter together with its theme, and the few strokes that everything else is made of."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from pyqtgraph.functions import ndarray_from_qimage
from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen

from explorer.model.marks import Dash, Ink, Stroke, Tone
from explorer.paint.text import LEADING, metrics, width_of, wrapped
from explorer.paint.theme import SMALL, Theme, font

Pixels = NDArray[np.uint32]

_DASHES = {Dash.DASHED: [4.0, 2.5], Dash.DOTTED: [1.2, 1.8]}


@dataclass(frozen=True)
class Easel:
    """Everything is drawn in logical pixels; to enlarge a picture, scale the painter."""

    painter: QPainter
    theme: Theme
    pixels: Pixels | None = None
    """The image being painted, which shading and crowds of markers are written straight into.
    None on a widget or a vector page."""

    def __post_init__(self) -> None:
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @property
    def ratio(self) -> float:
        """Device pixels to a logical one."""
        return self.painter.deviceTransform().m11()

    def device_rect(self, rect: QRectF) -> QRect:
        return self.painter.deviceTransform().mapRect(rect).toRect()

    @contextmanager
    def saved(self) -> Iterator[QPainter]:
        self.painter.save()
        try:
            yield self.painter
        finally:
            self.painter.restore()

    def use(self, stroke: Stroke | None, fill: QColor | None = None) -> QPainter:
        """Set the pen and the brush; None is no outline, or no fill."""
        pen = QPen(Qt.PenStyle.NoPen)
        if stroke:
            pen = QPen(self.theme.colour(stroke.ink, stroke.opacity), stroke.width)
            pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
            if stroke.dash in _DASHES:
                pen.setDashPattern(_DASHES[stroke.dash])
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        self.painter.setPen(pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        return self.painter

    def write(
        self,
        x: float,
        y: float,
        text: str,
        ink: Ink = Tone.MUTED,
        size: int = SMALL,
        bold: bool = False,
        align: float = 0.0,
    ) -> None:
        """One line centred on height y. It starts at x, or with `align` 1 ends there."""
        if text:
            self.painter.setFont(font(size, bold))
            self.painter.setPen(self.theme.colour(ink))
            left = x - align * width_of(text, size, bold) if align else x
            self.painter.drawText(QPointF(left, y + metrics(size, bold).capHeight() / 2), text)

    def paragraph(
        self, rect: QRectF, text: str, ink: Ink = Tone.MUTED, size: int = SMALL, align: float = 0.0
    ) -> None:
        """Wrapped text, centred in the height of `rect`."""
        lines, x = wrapped(text, rect.width(), size), rect.left() + align * rect.width()
        top = rect.center().y() - (len(lines) - 1) * LEADING * size / 2
        for number, line in enumerate(lines):
            self.write(x, top + number * LEADING * size, line, ink, size, align=align)


def pixels_of(image: QImage) -> Pixels:
    """(height, width): the pixels of a 32-bit image, in place."""
    return np.asarray(ndarray_from_qimage(image)).view(np.uint32)[..., 0]


@contextmanager
def painting(image: QImage, theme: Theme, ratio: float) -> Iterator[Easel]:
    """An easel on a 32-bit image with `ratio` of its pixels to a logical one."""
    pixels = pixels_of(image)
    with QPainter(image) as painter:
        painter.scale(ratio, ratio)
        yield Easel(painter, theme, pixels)


def blank_image(width: float, height: float, theme: Theme) -> QImage:
    image = QImage(max(round(width), 1), max(round(height), 1), QImage.Format.Format_RGB32)
    image.fill(QColor(theme.paper))
    return image
