"""The buttons that lie over the canvas's title and axes. Exports and the presenter have none."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QRectF, Qt, Slot
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QMenu, QPushButton

from explorer.controllers.session import Session
from explorer.plotspec.plots import PlotGrid
from explorer.render.text import width_of
from explorer.render.theme import LARGE
from explorer.views.menus.axes import AXIS_MENUS
from explorer.views.menus.step import METHOD_MENU
from explorer.views.plot.plot_view import PlotView
from explorer.views.widgets.basic import button, describe
from explorer.views.widgets.icons import ICON, paint_icon

_VIEWS = {"Plane": 52, "Columns": 70}
"""With their widths."""
_HEIGHT = 23


class TitleButton(QPushButton):
    """It lies over a name that the plot has written, and adds an arrow where the name ends."""

    def __init__(self, tip: str, menu: QMenu, view: PlotView) -> None:
        super().__init__(view.parentWidget())
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setMenu(menu)
        describe(self, tip)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.height() > self.width():  # The name reads upwards.
            paint_icon(self, "down", self.width() / 2, ICON / 2)
        else:
            paint_icon(self, "down", self.width() - ICON / 2 - 1, self.height() / 2)


class Overlay(QObject):
    def __init__(self, session: Session, view: PlotView, menus: dict[str, QMenu]) -> None:
        super().__init__(view)
        self._session, self._view = session, view
        self.method = TitleButton("Choose the method", menus[METHOD_MENU], view)
        self.axes = [TitleButton(title, menus[title], view) for title in AXIS_MENUS]
        self.views = [
            button(
                name,
                f"The {name} view (C)",
                partial(self._choose, name),
                quiet=True,
                checkable=True,
            )
            for name in _VIEWS
        ]
        for each in self.views:
            each.setObjectName("view")
            each.setParent(view.parentWidget())
        view.laid_out.connect(self.place)

    def with_room(self, grid: PlotGrid) -> PlotGrid:
        """The grid, with room after its title to choose the view."""
        if not (grid.plots and self._offers_views):
            return grid
        first = replace(grid.plots[0], title_room=sum(_VIEWS.values()) + 8)
        return replace(grid, plots=(first, *grid.plots[1:]))

    @Slot()
    def place(self) -> None:
        scene, items = self._session.scene, self._view.plot_items
        is_single = bool(items) and scene.workspace.has_points and not scene.layers.all_models
        left = round(width_of(items[0].spec.title, LARGE, True)) + 16 if items else 0
        self._put(self.method, is_single, QRectF(-5, 1, left + 7, _HEIGHT))
        for each, (name, width) in zip(self.views, _VIEWS.items(), strict=True):
            each.setChecked(scene.shows_columns == (name == "Columns"))
            self._put(each, is_single and self._offers_views, QRectF(left + 6, 1, width, _HEIGHT))
            left += width + 1
        for axis, each in enumerate(self.axes):
            item = (
                items[axis - 1]
                if is_single and any(a and a.roomy for a in (items[0].spec.x, items[0].spec.y))
                else None
            )
            rect = item.label_rect(axis) if item else None
            if rect and axis:
                rect.adjust(0, -ICON, 0, 0)
            elif rect:
                rect.adjust(-3, 0, ICON, 0)
            self._put(each, rect is not None, rect or QRectF())

    @property
    def _offers_views(self) -> bool:
        return self._session.scene.has_many_columns and not self._session.scene.layers.all_models

    def _put(self, widget: QPushButton, visible: bool, rect: QRectF) -> None:
        widget.setVisible(visible)
        widget.setGeometry(rect.translated(self._view.pos()).toRect())

    def _choose(self, name: str) -> None:
        self._session.change({"layers.columns": name == "Columns"})
        self.place()
