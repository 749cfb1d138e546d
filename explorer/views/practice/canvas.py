"""The canvas of a problem. A click marks a point or places a cut, and edits nothing."""

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QMouseEvent

from explorer.views.appearance import Appearance
from explorer.views.plot import hits
from explorer.views.plot.live_view import GridView

_STROKE = 24
"""A drag of so many pixels has a direction."""


class ProblemCanvas(GridView):
    point_clicked = Signal(int)
    cut_placed = Signal(object, tuple)
    """The axis to cut, or None to keep it, and the position in the units of the data."""

    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "The problem's points")
        self._stroke_start: QPointF | None = None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or not self.plot_items:
            return
        item, position = self.plot_items[0], self.position_of(event)
        if hit := hits.point_at(item, position):
            self.point_clicked.emit(hit[0])
        self._stroke_start = None if hits.handle_at(item, position) else position
        self._place_cut(None, position)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """A drag of the line moves it. A drag from anywhere else draws a new one."""
        if not (event.buttons() & Qt.MouseButton.LeftButton and self.plot_items):
            return
        position, start = self.position_of(event), self._stroke_start
        if start is None:
            self._place_cut(None, position)
        elif (stroke := position - start).manhattanLength() > _STROKE:
            self._place_cut(int(abs(stroke.x()) > abs(stroke.y())), start)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._stroke_start = None

    def _place_cut(self, axis: int | None, position: QPointF) -> None:
        if (frame := self.plot_items[0].frame).rect.contains(position):
            self.cut_placed.emit(axis, frame.data_at(position))
