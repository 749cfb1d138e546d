"""The widget that shows a sheet of plots: the canvas, and every side panel."""

from dataclasses import replace

import numpy as np
from PySide6.QtCore import QEasingCurve, QEvent, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import (
    QHelpEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QToolTip

from ensembles.arrays import Floats
from explorer.controllers import nudging
from explorer.controllers.session import Session
from explorer.document.equality import same
from explorer.panels import view_model
from explorer.plotspec.marks import Markers
from explorer.plotspec.plots import PlotGrid
from explorer.render.context import PaintContext
from explorer.render.plot import Cell
from explorer.render.plot_grid import arrange, paint_message
from explorer.views.appearance import Appearance
from explorer.views.plot import hits
from explorer.views.plot.gestures import Gestures
from explorer.views.widgets.basic import as_tooltip
from explorer.views.widgets.surface import Surface

_GROWTH_MS = 250
_MAX_ANIMATED = 5000
_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_TIGHTEST_PINCH = 0.1
"""The least magnification of one event, which must stay above 0."""


class PlotView(Surface):
    def __init__(self, session: Session, appearance: Appearance, name: str) -> None:
        super().__init__(appearance, name)
        self.grid = PlotGrid()
        self.gestures = Gestures(session, self)
        self._session = session
        self._arranged: tuple[PlotGrid, QRectF, list[Cell]] | None = None
        self._areas_before: Floats | None = None
        self._growth = QVariantAnimation(self)
        self._growth.setStartValue(0.0)
        self._growth.setEndValue(1.0)
        self._growth.setDuration(_GROWTH_MS)
        self._growth.setEasingCurve(QEasingCurve.Type.OutCubic)
        self._growth.valueChanged.connect(lambda _: self.update())
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def cells(self) -> list[Cell]:
        page = self.page
        if not self._arranged or self._arranged[0] is not self.grid or self._arranged[1] != page:
            self._arranged = self.grid, page, arrange(self.grid, page)
        return self._arranged[2]

    @property
    def animating(self) -> bool:
        return self._growth.state() == QVariantAnimation.State.Running

    def show_grid(self, grid: PlotGrid, animate: bool = False) -> None:
        """With `animate`, the markers grow from the sizes now on screen."""
        if same(grid, self.grid):
            return
        if animate:
            points = self.cells[0].points if self.cells else None
            self._areas_before = self._areas_now(points) if points else None
            self._growth.stop()
        self.grid = grid
        if animate and self._grows():
            self._growth.start()
        self.update()

    def cell_at(self, position: QPointF) -> Cell | None:
        return next((cell for cell in self.cells if cell.rect.contains(position)), None)

    def draw(self, context: PaintContext) -> None:
        for cell in self.cells:
            self.cache.draw(context.painter, self._growing(cell) if self.animating else cell)
        paint_message(context, self.grid, self.page)

    def _grows(self) -> bool:
        points, before = self.cells[0].points if self.cells else None, self._areas_before
        if points is None or before is None or len(before) > _MAX_ANIMATED:
            return False
        return len(before) == len(points.xy) and not np.array_equal(before, _areas(points))

    def _areas_now(self, points: Markers) -> Floats:
        areas, before = _areas(points), self._areas_before
        if not self.animating or before is None or len(before) != len(areas):
            return areas
        return before + float(self._growth.currentValue()) * (areas - before)

    def _growing(self, cell: Cell) -> Cell:
        points = cell.points
        if points is None or cell is not self.cells[0]:
            return cell
        grown = replace(points, areas=self._areas_now(points))
        marks = tuple(grown if mark is points else mark for mark in cell.plot.marks)
        return replace(cell, plot=replace(cell.plot, marks=marks))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self.position_of(event)
        if cell := self.cell_at(position):
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.gestures.press(cell, self.grid.scene, position, event.button(), shift)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = self.position_of(event)
        if event.buttons():
            self.gestures.move(position)
        else:
            self.gestures.hover(self.cell_at(position), self.grid.scene, position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gestures.release()

    def leaveEvent(self, event: QEvent) -> None:
        self.gestures.hover(None, self.grid.scene, QPointF())

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_view(event, event.angleDelta().y() / 120)

    def _zoom_view(self, event: QSinglePointEvent, notches: float) -> None:
        position = self.position_of(event)
        cell = self.cell_at(position)
        if cell and cell.plot.editable:
            self.gestures.zoom(cell, position, notches)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
            self._zoom_view(event, nudging.notches_for(max(1 + event.value(), _TIGHTEST_PINCH)))
            return True
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return super().event(event)
        position = QPointF(event.pos()) / self.zoom
        cell, tip = self.cell_at(position), ""
        if cell and (row := hits.point_at(cell, position)) is not None:
            tip = view_model.point_tip(self._session.snapshot, row)
        elif cell and hits.opens_at(cell, position):
            tip = "Click to step through this model on the canvas"
        QToolTip.showText(event.globalPos(), as_tooltip(tip), self)
        return True


def _areas(points: Markers) -> Floats:
    return np.ones(len(points.xy)) if points.areas is None else points.areas
