"""The pointer and the pen. They draw over the presenter's screen, and change nothing under it."""

from enum import Enum

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal, Slot
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from explorer.views.appearance import Appearance

RED = QColor("#f0143c")
_LINE, _DOT, _GLOW = 0.005, 0.011, 0.024
"""The pen's width and the pointer's radii, as shares of the screen's height."""


class InkTool(Enum):
    POINTER = "pointer"
    PEN = "pen"


class Ink(QObject):
    """Positions are shares of the screen's width and height, so any copy of it can show them."""

    tool_changed = Signal()
    drawn = Signal(QRectF)
    """The part of the screen that has changed."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tool: InkTool | None = None
        self.strokes: list[list[QPointF]] = []
        self.dot: QPointF | None = None
        self._drawing = False

    def take(self, tool: InkTool | None) -> None:
        self.tool = tool
        self.lift()
        self.point_at(None)
        self.tool_changed.emit()

    def toggle(self, tool: InkTool) -> None:
        self.take(None if tool is self.tool else tool)

    def point_at(self, position: QPointF | None) -> None:
        before, self.dot = self.dot, position
        for either in (before, position):
            if either is not None:
                self.drawn.emit(QRectF(either, either))

    def draw_to(self, position: QPointF) -> None:
        if not self._drawing:
            self._drawing = True
            self.strokes.append([position])
        self.strokes[-1].append(position)
        self.drawn.emit(QRectF(*self.strokes[-1][-2:]).normalized())

    def lift(self) -> None:
        self._drawing = False

    def wipe(self) -> None:
        self.lift()
        if self.strokes:
            self.strokes = []
            self.drawn.emit(QRectF(0, 0, 1, 1))


class InkLayer(QWidget):
    """A clear sheet. While a tool is in hand it takes the mouse, which so cannot reach a point."""

    def __init__(self, ink: Ink, appearance: Appearance, parent: QWidget) -> None:
        super().__init__(parent)
        self.ink, self._appearance = ink, appearance
        self.setAccessibleName("Ink")
        self.setMouseTracking(True)
        ink.tool_changed.connect(self._take_tool)
        ink.drawn.connect(self._repaint)
        self._take_tool()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = QPointF(event.position().x() / self.width(), event.position().y() / self.height())
        if self.ink.tool is InkTool.POINTER:
            self.ink.point_at(at)
        elif self.ink.tool is InkTool.PEN and event.buttons() & Qt.MouseButton.LeftButton:
            self.ink.draw_to(at)

    mousePressEvent = mouseDoubleClickEvent = mouseMoveEvent

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.ink.lift()

    def leaveEvent(self, event: QEvent) -> None:
        self.ink.point_at(None)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.ink.strokes and self.ink.dot is None:
            return
        height, paper = self.height(), QColor(self._appearance.theme.paper)
        lines = [QPolygonF([*map(self._in_pixels, stroke)]) for stroke in self.ink.strokes]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # An edge of paper sets the ink apart from any curve, without relying on its colour.
            for colour, width in ((paper, 1.7 * _LINE * height), (RED, _LINE * height)):
                cap, join = Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin
                painter.setPen(QPen(colour, width, Qt.PenStyle.SolidLine, cap, join))
                for line in lines:
                    painter.drawPoint(line.first())
                    painter.drawPolyline(line)
            if self.ink.dot is not None:
                painter.setPen(Qt.PenStyle.NoPen)
                glow = QColor(RED.red(), RED.green(), RED.blue(), 70)
                for colour, radius in ((glow, _GLOW), (paper, 1.25 * _DOT), (RED, _DOT)):
                    painter.setBrush(colour)
                    centre = self._in_pixels(self.ink.dot)
                    painter.drawEllipse(centre, radius * height, radius * height)

    def _in_pixels(self, position: QPointF) -> QPointF:
        return QPointF(position.x() * self.width(), position.y() * self.height())

    @Slot(QRectF)
    def _repaint(self, part: QRectF) -> None:
        rect = QRectF(self._in_pixels(part.topLeft()), self._in_pixels(part.bottomRight()))
        reach = _GLOW * self.height() + 2
        self.update(rect.adjusted(-reach, -reach, reach, reach).toAlignedRect())

    @Slot()
    def _take_tool(self) -> None:
        tool, shapes = self.ink.tool, Qt.CursorShape
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, tool is None)
        self.setCursor(shapes.BlankCursor if tool is InkTool.POINTER else shapes.CrossCursor)
