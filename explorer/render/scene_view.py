"""The pyqtgraph view that hosts a scene of plots, on screen or hidden."""

from typing import Generic, TypeVar

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtWidgets import QGraphicsView

from explorer.render.context import PaintContext
from explorer.render.theme import LIGHT

Item = TypeVar("Item", bound=pg.GraphicsWidget)
_OVERHANG = 4
"""How far text may reach beyond its item."""


class SceneView(pg.GraphicsView, Generic[Item]):
    def __init__(self, item: Item) -> None:
        super().__init__()
        self.item, self.theme = item, LIGHT
        self.setBackground(None)
        self.setInteractive(False)
        self.addItem(item)

    def close(self) -> bool:
        """As any widget closes. pyqtgraph's own clears the scene, and can crash."""
        return QGraphicsView.close(self)

    def paint_on(self, context: PaintContext, rect: QRectF) -> None:
        self.theme = context.theme
        source = QRectF(QPointF(), rect.size()).adjusted(
            -_OVERHANG, -_OVERHANG, _OVERHANG, _OVERHANG
        )
        self.scene().render(context.painter, source.translated(rect.topLeft()), source)
