"""What the mouse does on a plot. A press decides what a drag, or else a click, will mean."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtWidgets import QApplication

from explorer.controllers import nudging
from explorer.controllers.session import Session
from explorer.document import edits
from explorer.document.bounds import Bounds
from explorer.document.scene import Change, Scene, Tool
from explorer.plotspec.marks import Probe, Rule
from explorer.render.mapping import Frame
from explorer.render.plot_item import TitledPlot
from explorer.views.plot import hits
from explorer.views.plot.tree_gestures import TreeGestures

if TYPE_CHECKING:
    from explorer.views.plot.plot_view import PlotView

_BRUSH_RADIUS = 20.0
_SMALLEST_RANGE = 1e-300

Drag = Callable[[QPointF], None]


class Gestures:
    def __init__(self, session: Session, widget: "PlotView") -> None:
        self.locked = False
        """Whether the points are safe from the mouse. Handles, panning and selecting still work."""
        self._session, self._widget = session, widget
        self._random = np.random.default_rng(0)
        self._index: int | None = None
        self._start = QPointF()
        self._drag: Drag | None = None
        self._click: Callable[[], None] | None = None
        self._dragging = False
        self._gesture = object()
        self._leaving: Change | None = None

    @property
    def _scene(self) -> Scene:
        return self._session.scene

    def press(
        self, item: TitledPlot, index: int | None, at: QPointF, button: Qt.MouseButton, shift: bool
    ) -> None:
        self._index, self._start, self._gesture = index, at, object()
        self._drag, self._click, self._dragging = None, None, False
        left, inside = button == Qt.MouseButton.LeftButton, item.frame.rect.contains(at)
        if left and (opens := hits.opens_at(item, at)):
            self._click = lambda: self._change(opens, "restoring a pinned run")
        elif left and inside and (tree := self.tree_in(item)):
            self._click = lambda: self._fold(item, at)
            self._drag = lambda to: self._change(tree.panned(to - at))
        elif inside and item.spec.editable and self._scene.workspace.has_points:
            self._press_plane(item, at, button, shift)
        elif left and inside and item.spec.strip:
            hit = hits.point_at(item, at)
            row = hit[0] if hit and hits.is_current(self._scene, *hit) else None
            self._click = lambda: self._change({"selection": row})
        if left and inside and (handle := hits.handle_at(item, at)):
            self._drag = self._handle_drag(handle, item.frame)
            if not item.spec.editable:
                self._begin(at)
            elif isinstance(handle, Probe) and (handle.y is not None or self._on_tag(item, at)):
                self._click = None
        elif left and self._drag and self._brushing and item.spec.editable:
            self._begin(at)

    def move(self, at: QPointF) -> None:
        pixels = QLineF(self._start, at).length() * self._widget.zoom
        if self._dragging or pixels >= QApplication.startDragDistance():
            self._begin(at)

    def release(self) -> None:
        click, self._drag, self._click = self._click, None, None
        if click and not self._dragging:
            click()

    def hover(self, item: TitledPlot | None, index: int | None, at: QPointF) -> None:
        self._index = index
        band = hits.row_at(item, at) if item else None
        if item and (tree := self.tree_in(item)):
            band = {"lit_node": tree.layout.node_at(at)}, {"lit_node": None}
        if change := (band[0] if band else self._leaving):
            self._change(change)
        self._leaving = band[1] if band else None
        self._widget.setCursor(self._pointer(item, at) if item else Qt.CursorShape.ArrowCursor)

    def zoom(self, item: TitledPlot, at: QPointF, factor: float) -> None:
        if tree := self.tree_in(item):
            self._session.change(tree.zoomed(at, factor))
        else:
            item.box.zoom(at, factor)
            self._report(item.box.target_bounds)

    def tree_in(self, item: TitledPlot) -> TreeGestures | None:
        diagram = item.spec.diagram
        return TreeGestures(diagram, item.frame.rect, self._scene) if diagram else None

    @property
    def _tools_work(self) -> bool:
        """Whether the mouse may add and remove points. While a stump is tried, it aims the line."""
        return not self.locked and self._scene.trial is None

    @property
    def _brushing(self) -> bool:
        return self._tools_work and self._scene.tool in {Tool.SPRAY, Tool.ERASE}

    @staticmethod
    def _on_tag(item: TitledPlot, at: QPointF) -> bool:
        return at.y() > item.frame.rect.bottom() - hits.TAG_HEIGHT

    def _begin(self, at: QPointF) -> None:
        self._dragging = True
        if self._drag:
            self._drag(at)

    def _change(self, change: Change, text: str = "") -> None:
        self._session.change(change, text, self._gesture, self._index)

    def _press_plane(
        self, item: TitledPlot, at: QPointF, button: Qt.MouseButton, shift: bool
    ) -> None:
        hit, frame, tool = hits.point_at(item, at), item.frame, self._scene.tool
        class_index = edits.class_to_place(self._scene, other=shift)
        self._drag = self._pan(item, at)
        row = hit[0] if hit and hits.is_current(self._scene, *hit) else None
        if button == Qt.MouseButton.RightButton and row is not None and self._tools_work:
            self._change(edits.remove_points(self._scene, row), "deleting a point")
        if button != Qt.MouseButton.LeftButton:
            return
        if self._brushing:
            self._drag = (
                self._spray(frame, class_index) if tool is Tool.SPRAY else self._erase(frame)
            )
        elif row is not None:
            self._click = lambda: self._change({"selection": row})
            self._drag = self._drag if self.locked else self._carry(frame, row, at)
        elif hit:
            return  # The point has moved or gone, and the picture is yet to show it.
        elif tool is Tool.PLACE and not self.locked:
            self._click = lambda: self._add_point(frame, at, class_index)
        else:
            self._click = self._deselect
        if self._scene.trial:
            self._click = lambda: self._move_cut(frame, at)

    def _fold(self, item: TitledPlot, at: QPointF) -> None:
        if tree := self.tree_in(item):  # a key may have changed the tree since the press
            self._change(tree.folded(tree.layout.node_at(at)))

    def _move_cut(self, frame: Frame, at: QPointF) -> None:
        if self._scene.trial:  # a key may have ended it since the press
            self._change(edits.move_cut(self._scene, frame.data_at(_within(frame, at))))

    def _deselect(self) -> None:
        if self._scene.selection is None and not self.locked:
            self._session.said.emit("Placing is off. To add points, choose a class or tool above.")
        self._change({"selection": None})

    def _add_point(self, frame: Frame, at: QPointF, class_index: int) -> None:
        position = edits.snapped(self._scene, *frame.data_at(at))
        self._change(
            edits.add_points(self._scene, np.array([position]), class_index), "placing a point"
        )
        if any(scale.has_categories for scale in self._scene.projection.scales):
            self._session.said.emit("Only the category counts. Its points are scattered across it.")

    def _carry(self, frame: Frame, row: int, grabbed: QPointF) -> Drag:
        count = len(self._scene.data.points)
        offset = frame.point(*edits.canvas_positions(self._scene)[row]) - grabbed

        def drag(at: QPointF) -> None:
            if len(self._scene.data.points) == count:  # a key may have undone or deleted it
                x, y = edits.snapped(self._scene, *frame.data_at(_within(frame, at + offset)))
                self._change(edits.move_point(self._scene, row, x, y), "moving a point")

        return drag

    def _pan(self, item: TitledPlot, last: QPointF) -> Drag:
        def drag(at: QPointF) -> None:
            nonlocal last
            item.box.pan(last, at)
            last = at
            self._report(item.box.target_bounds)

        return drag

    def _report(self, view: Bounds) -> None:
        """Tell the session where the ViewBox has gone, unless floats cannot resolve that range."""
        if min(view.x.half, view.y.half) > _SMALLEST_RANGE:
            self._session.change(nudging.viewing(self._scene, view))
        self._widget.follow_view()  # The session has the last word.

    def _spray(self, frame: Frame, class_index: int) -> Drag:
        last: QPointF | None = None

        def drag(at: QPointF) -> None:
            nonlocal last
            if last is None or QLineF(last, at).length() >= _BRUSH_RADIUS / 2:
                last, scatter = at, self._random.normal(0, _BRUSH_RADIUS / 1.5, (2, 2))
                drops = (frame.data_at(_within(frame, at + QPointF(*away))) for away in scatter)
                xy = np.array([*drops])  # never snapped, or the drops would pile up
                self._change(edits.add_points(self._scene, xy, class_index), "spraying")

        return drag

    def _erase(self, frame: Frame) -> Drag:
        def drag(at: QPointF) -> None:
            xy = edits.canvas_positions(self._scene)
            rubbed = hits.squared_distances(frame, xy, at) <= _BRUSH_RADIUS**2
            if rubbed.any():
                self._change(edits.remove_points(self._scene, rubbed), "erasing")

        return drag

    def _handle_drag(self, handle: Probe | Rule, frame: Frame) -> Drag:
        def drag(at: QPointF) -> None:
            if isinstance(handle, Probe):
                self._change({"probe": frame.data_at(_within(frame, at)), "selection": None})
            else:
                self._move_cut(frame, at)

        return drag

    def _pointer(self, item: TitledPlot, at: QPointF) -> Qt.CursorShape:
        if hits.opens_at(item, at):
            return Qt.CursorShape.PointingHandCursor
        if not item.frame.rect.contains(at):
            return Qt.CursorShape.ArrowCursor
        if tree := self.tree_in(item):
            folds = tree.can_fold(tree.layout.node_at(at))
            return Qt.CursorShape.PointingHandCursor if folds else Qt.CursorShape.OpenHandCursor
        if hits.handle_at(item, at):
            return Qt.CursorShape.SizeAllCursor
        if not item.spec.editable or self.locked:
            return Qt.CursorShape.ArrowCursor
        if not self._brushing and hits.point_at(item, at) is not None:
            return Qt.CursorShape.OpenHandCursor
        moving = self._scene.tool is Tool.MOVE
        return Qt.CursorShape.ArrowCursor if moving else Qt.CursorShape.CrossCursor


def _within(frame: Frame, at: QPointF) -> QPointF:
    rect = frame.rect
    x, y = min(max(at.x(), rect.left()), rect.right()), min(max(at.y(), rect.top()), rect.bottom())
    return QPointF(x, y)
