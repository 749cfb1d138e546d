"""A widget that paints itself with a `PaintContext`."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext
from explorer.views.appearance import Appearance


class Surface(QWidget):
    """Subclasses draw in logical pixels, which `zoom` enlarges."""

    def __init__(self, appearance: Appearance, name: str) -> None:
        super().__init__()
        self.appearance = appearance
        self.zoom = 1.0
        self.setAccessibleName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        appearance.changed.connect(self.update)

    @property
    def page(self) -> QRectF:
        return QRectF(0, 0, self.width() // self.zoom, self.height() // self.zoom)

    def draw(self, context: PaintContext) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self.appearance.theme
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colour(ColourRole.PAPER))
            painter.scale(self.zoom, self.zoom)
            self.draw(PaintContext(painter, theme))
