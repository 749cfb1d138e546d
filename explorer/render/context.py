"""A painter together with its theme, and the few strokes that everything else is made of."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cached_property, lru_cache

import numpy as np
from pyqtgraph import GraphicsWidget
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter, QPen

from explorer.plotspec.marks import ColourRef, ColourRole, Dash, Stroke
from explorer.render.raster import Pixels
from explorer.render.text import LEADING, cap_height, shaped, width_of, wrapped
from explorer.render.theme import SMALL, Theme, font

_DASHES = {Dash.DASHED: [4.0, 2.5], Dash.DOTTED: [1.2, 1.8], Dash.DASH_DOT: [6.0, 2, 1.2, 2]}


class PaintContext:
    """Everything is drawn in logical pixels; to enlarge a picture, scale the painter."""

    pixels: Pixels | None = None
    """The image being painted, which shading and crowds of markers are written straight into.
    None on a widget or a vector page."""

    def __init__(self, painter: QPainter, theme: Theme) -> None:
        self.painter, self.theme = painter, theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    @cached_property
    def ratio(self) -> float:
        """Device pixels to a logical one."""
        return self.painter.deviceTransform().m11()

    @cached_property
    def is_vector(self) -> bool:
        return self.painter.paintEngine().type() != QPaintEngine.Type.Raster

    @contextmanager
    def saved(self) -> Iterator[QPainter]:
        self.painter.save()
        try:
            yield self.painter
        finally:
            self.painter.restore()

    def use(self, stroke: Stroke | None, fill: QColor | None = None) -> QPainter:
        """Set the pen and the brush; None is no outline, or no fill."""
        self.painter.setPen(_pen(self.theme, stroke))
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        return self.painter

    def write(
        self,
        x: float,
        y: float,
        text: str,
        colour: ColourRef = ColourRole.MUTED,
        size: int = SMALL,
        bold: bool = False,
        align: float = 0.0,
    ) -> None:
        """One line centred on height y. It starts at x, or with `align` 1 ends there."""
        if not text:
            return
        left = x - align * width_of(text, size, bold) if align else x
        baseline = y + cap_height(size, bold) / 2
        self.painter.setPen(self.theme.text_colour(colour))
        if self.is_vector:
            self.painter.setFont(font(size, bold))
            self.painter.drawText(QPointF(left, baseline), text)
        else:
            runs, ascent = shaped(text, size, bold)
            for run in runs:
                self.painter.drawGlyphRun(QPointF(left, baseline - ascent), run)

    def paragraph(
        self,
        rect: QRectF,
        text: str,
        colour: ColourRef = ColourRole.MUTED,
        size: int = SMALL,
        align: float = 0.0,
    ) -> None:
        """Wrapped text, centred in the height of `rect`."""
        lines, x = wrapped(text, rect.width(), size), rect.left() + align * rect.width()
        top = rect.center().y() - (len(lines) - 1) * LEADING * size / 2
        for number, line in enumerate(lines):
            self.write(x, top + number * LEADING * size, line, colour, size, align=align)


class _ImageContext(PaintContext):
    """Kernels paint most small pictures, in less time than a QPainter takes to begin."""

    def __init__(self, image: QImage, theme: Theme, ratio: float) -> None:
        self._image, self.theme, self.ratio, self.pixels = image, theme, ratio, pixels_of(image)

    @cached_property
    def painter(self) -> QPainter:  # type: ignore[override]
        painter = QPainter(self._image)
        painter.scale(self.ratio, self.ratio)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return painter

    def __enter__(self) -> PaintContext:
        return self

    def __exit__(self, *_: object) -> None:
        if "painter" in vars(self):
            self.painter.end()


@lru_cache(maxsize=512)
def _pen(theme: Theme, stroke: Stroke | None) -> QPen:
    if stroke is None:
        return QPen(Qt.PenStyle.NoPen)
    pen = QPen(theme.colour(stroke.colour, stroke.opacity), stroke.width)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if stroke.dash in _DASHES:
        pen.setDashPattern(_DASHES[stroke.dash])
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
    return pen


def context_of(item: GraphicsWidget, painter: QPainter) -> PaintContext:
    """For an item to paint itself, in the theme of its `SceneView`."""
    context = PaintContext(painter, item.getViewWidget().theme)
    if context.is_vector:  # Qt's SVG misplaces the scene's clip whenever it is restored.
        painter.setClipping(False)
    return context


def pixels_of(image: QImage) -> Pixels:
    """(height, width): the pixels of a 32-bit image, in place. Keep the image while using them."""
    return np.ndarray((image.height(), image.width()), np.uint32, image.bits())


def painting(image: QImage, theme: Theme, ratio: float) -> AbstractContextManager[PaintContext]:
    """A context on a 32-bit image with `ratio` of its pixels to a logical one."""
    return _ImageContext(image, theme, float(ratio))


def blank_image(size: QSize, theme: Theme) -> QImage:
    image = QImage(size.expandedTo(QSize(1, 1)), QImage.Format.Format_RGB32)
    image.fill(theme.colour(ColourRole.PAPER))
    return image
