"""The plots that answer to the mouse: the canvas, and every side panel."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QSinglePointEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from explorer.controllers.nudging import ZOOM_PER_NOTCH
from explorer.controllers.session import Session
from explorer.document.timeline import Cursor
from explorer.panels import view_model
from explorer.plotspec.plots import PlotGrid
from explorer.render.marks import Shapes
from explorer.render.plot_item import TitledPlot
from explorer.render.view_box import MarksItem
from explorer.views.appearance import Appearance
from explorer.views.plot import hits
from explorer.views.plot.gestures import Gestures
from explorer.views.plot.live_view import GridView
from explorer.views.plot.motion import Motion
from explorer.views.plot.tree_gestures import HINT, TreeGestures
from explorer.views.widgets.basic import as_tooltip

_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_BY_TAB = Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason
_TIGHTEST_PINCH = 0.1
"""The least magnification of one event, which must stay above 0."""


class PlotView(GridView):
    def __init__(self, session: Session, appearance: Appearance, name: str) -> None:
        super().__init__(appearance, name)
        self.gestures = Gestures(session, self)
        self._session = session
        self._cursor: Cursor | None = None
        self._shown_subject = self._subject
        self.motion = Motion(self)
        self.motion.valueChanged.connect(self._show_motion)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)

    @property
    def animating(self) -> bool:
        return self.motion.running

    @property
    def _tree(self) -> TreeGestures | None:
        return next(filter(None, map(self.gestures.tree_in, self.plot_items)), None)

    @property
    def _subject(self) -> tuple[object, ...]:
        """Once this changes, the scene's view no longer suits the picture on show."""
        scene = self._session.scene
        return self._session.document.current, scene.stop, scene.axes, scene.data.title

    def show_grid(self, grid: PlotGrid, cursor: Cursor | None = None) -> None:
        """A single step is shown in motion; a jump, or a drag of the slider, is not."""
        if cursor != self._cursor:
            is_step = cursor and self._cursor and abs(cursor.round - self._cursor.round) <= 1
            moves = is_step and self._appearance.motion and not QApplication.mouseButtons()
            self.motion.begin([box.marks_item for box in self.item.boxes] if moves else [])
            self._cursor = cursor
        self._shown_subject = self._subject
        super().show_grid(grid)
        if self.focusPolicy() != Qt.FocusPolicy.NoFocus:
            has_keys, policy = any(plot.diagram for plot in grid.plots), Qt.FocusPolicy
            self.setFocusPolicy(policy.StrongFocus if has_keys else policy.ClickFocus)
        self.setAccessibleDescription(self._tree.description() if self._tree else "")

    def follow_view(self) -> None:
        """Move the scene's plane to the scene's view now, without waiting for its new picture."""
        view, shared = self._session.scene.view, self.grid.shared_x
        if self._subject == self._shown_subject and any(
            box.target_bounds != view
            if box.plot.editable
            else shared and box.plot.bounds.x != view.x
            for box in self.item.boxes
        ):
            self.lay_out()

    def plot_at(self, position: QPointF) -> TitledPlot | None:
        return next((item for item in self.plot_items if item.geometry().contains(position)), None)

    def _show_motion(self) -> None:
        self.viewport().update()

    def _shapes_of(self, item: MarksItem) -> Shapes:
        return self.motion.shapes(item, super()._shapes_of(item))

    def _grid_to_paint(self) -> PlotGrid:
        view = self._session.scene.view
        plots = [replace(plot, bounds=view) if plot.editable else plot for plot in self.grid.plots]
        if self.focusPolicy() != Qt.FocusPolicy.NoFocus:  # The presenter has keys of its own.
            plots = [
                replace(p, diagram=replace(p.diagram, hint=HINT)) if p.diagram else p for p in plots
            ]
        if self.grid.shared_x:
            plots = [replace(plot, bounds=replace(plot.bounds, x=view.x)) for plot in plots]
        return replace(self.grid, plots=tuple(plots))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = self.position_of(event)
        if item := self.plot_at(position):
            shift = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self.gestures.press(item, self.grid.scene, position, event.button(), shift)

    mouseDoubleClickEvent = mousePressEvent

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        position = self.position_of(event)
        if event.buttons():
            self.gestures.move(position)
        else:
            self.gestures.hover(self.plot_at(position), self.grid.scene, position)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.gestures.release()

    def leaveEvent(self, event: QEvent) -> None:
        self.gestures.hover(None, self.grid.scene, QPointF())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (tree := self._tree) and (change := tree.pressed(event.key())):
            self._session.change(change)
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Tab lights the root of a tree diagram, to show where the keys now go."""
        super().focusInEvent(event)
        if event.reason() in _BY_TAB and (tree := self._tree) and not tree.description():
            self._session.change(tree.pressed(Qt.Key.Key_Down))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in _BY_TAB and self._tree:
            self._session.change({"lit_node": None})

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._zoom_view(event, ZOOM_PER_NOTCH ** (event.angleDelta().y() / 120))

    def _zoom_view(self, event: QSinglePointEvent, factor: float) -> None:
        position = self.position_of(event)
        item = self.plot_at(position)
        if item and (item.spec.editable or item.spec.diagram):
            self.gestures.zoom(item, position, factor)
        else:
            event.ignore()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
            self._zoom_view(event, 1 / max(1 + event.value(), _TIGHTEST_PINCH))
            return True
        if not (isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip):
            return bool(super().viewportEvent(event))
        position = QPointF(event.pos()) / self.zoom
        item, tip = self.plot_at(position), ""
        hit = hits.point_at(item, position) if item else None
        if hit and hits.is_current(self._session.scene, *hit):
            tip = view_model.point_tip(self._session.snapshot, hit[0])
        elif tree := self._tree:
            tip = tree.description()
        elif item and item.spec.opens and hits.opens_at(item, position):
            tip = "Click to step through this model on the canvas"
        QToolTip.showText(event.globalPos(), as_tooltip(tip), self)
        return True
