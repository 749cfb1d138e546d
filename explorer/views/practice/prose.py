"""Words and mathematics, as tall as they need to be."""

import math

from PySide6.QtCore import QPointF, QSize
from PySide6.QtWidgets import QSizePolicy

from explorer.lessons.markdown import Blocks, words_of
from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext
from explorer.render.rich_layout import lay_out
from explorer.render.rich_text import paint_text
from explorer.views.appearance import Appearance
from explorer.views.widgets.surface import Surface


class Prose(Surface):
    def __init__(
        self, appearance: Appearance, name: str, colour: ColourRole = ColourRole.INK
    ) -> None:
        super().__init__(appearance, name)
        self._blocks: Blocks = ()
        self._size, self._colour = 0, colour
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_blocks(self, blocks: Blocks, size: int) -> None:
        """It hides while there are none."""
        self._blocks, self._size = blocks, size
        self.setAccessibleDescription(words_of(blocks))
        self.setHidden(not blocks)
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(self._size * 10, self._size)

    def heightForWidth(self, width: int) -> int:
        return math.ceil(lay_out(self._blocks, max(width, self._size * 10), self._size).height)

    def draw(self, context: PaintContext) -> None:
        paint_text(
            context, lay_out(self._blocks, self.width(), self._size), QPointF(), self._colour
        )
