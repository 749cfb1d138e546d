"""Painted plots, kept for as long as they would come out the same."""

from PySide6.QtGui import QImage, QPainter

from explorer.document.equality import same
from explorer.render.context import blank_image, painting
from explorer.render.plot import Cell, paint_cell
from explorer.render.theme import Theme


class CellCache:
    def __init__(self) -> None:
        self._kept: list[tuple[object, QImage]] = []
        self._drawn: list[tuple[object, QImage]] = []
        self._look: tuple[Theme, float] | None = None

    def begin(self, theme: Theme, ratio: float) -> None:
        """Start a repaint. Whatever the last one did not draw is forgotten."""
        self._kept = self._drawn if self._look == (theme, ratio) else []
        self._drawn, self._look = [], (theme, ratio)

    def draw(self, painter: QPainter, cell: Cell) -> None:
        corner = cell.rect.topLeft()
        content = cell.rect.size(), cell.frame.rect.translated(-corner), cell.plot
        image = self._find(content) or self._painted(cell)
        self._drawn.append((content, image))
        painter.drawImage(corner, image)

    def _find(self, content: object) -> QImage | None:
        """Plots keep their order, even as they shift along, so the search resumes at each hit."""
        for place, (earlier, image) in enumerate(self._kept):
            if same(earlier, content):
                del self._kept[: place + 1]
                return image
        return None

    def _painted(self, cell: Cell) -> QImage:
        assert self._look is not None
        theme, ratio = self._look
        image = blank_image(cell.rect.width() * ratio, cell.rect.height() * ratio, theme)
        with painting(image, theme, ratio) as context:
            context.painter.translate(-cell.rect.topLeft())
            paint_cell(context, cell)
        image.setDevicePixelRatio(ratio)
        return image
