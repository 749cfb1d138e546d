"""The side panels and their tabs."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QPushButton, QScrollArea, QWidget

from explorer.controllers.background import Latest
from explorer.controllers.session import Session
from explorer.document.scene import Layout
from explorer.lessons.slide import slide_of
from explorer.methods.base import Panel
from explorer.panels import registry
from explorer.plotspec.plots import PlotGrid, Table
from explorer.render.grid_item import least_height
from explorer.render.listing import typeset_ahead
from explorer.views.appearance import Appearance
from explorer.views.panels.table import TableView
from explorer.views.plot.plot_view import PlotView
from explorer.views.widgets.basic import ACROSS, DOWN, MARGIN, Card, button, describe, stack
from explorer.views.widgets.form import Form
from explorer.views.widgets.icons import ComboBox

_LONGEST_WAIT_MS = 60
"""How long a panel waits for its fits, so as to be painted once and not for each of them."""
_SIDE_BY_SIDE = 560
_INDENT = 8
"""From the edge of a button to its text, with which the plots line up."""


class PanelView(QWidget):
    """One open panel: the list of its tab's panels, its controls, and its plots or table."""

    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__()
        self._session = session
        self._siblings: list[Panel] = []
        self._wanted: object = None
        self._pictures = Latest(self, self._show)
        self.pages = ComboBox()
        self.pages.activated.connect(self._turn_to)
        describe(self.pages, "What this panel shows")
        self.form, self.table = Form(session), TableView(session)
        tip = "Copy this table, to paste into a spreadsheet"
        self._copy = button("Copy", tip, self.table.copy, small=True, link=True)
        self._copy.hide()
        self.plot_view = PlotView(session, appearance, "Side panel")
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self.plot_view)
        self._scroll.setViewportMargins(_INDENT, 0, 0, 0)
        stack(
            self,
            DOWN,
            stack(None, ACROSS, self.pages, None, self._copy),
            stack(None, ACROSS, self.form, None),
            self._scroll,
            self.table,
            spacing=2,
        )
        self.table.hide()
        # Queued, because Qt ignores a resize of a view in the midst of another.
        self.plot_view.laid_out.connect(self._make_room, Qt.ConnectionType.QueuedConnection)

    def show_panel(self, panel: Panel) -> None:
        snapshot = self._session.snapshot
        panels = registry.panels_of(snapshot.scene.workspace).values()
        listed = (p for p in panels if p is panel or registry.is_listed(snapshot.scene, p))
        self._siblings = [other for other in listed if other.tab == panel.tab]
        titles = [other.title for other in self._siblings]
        self.pages.show_options(titles, self._siblings.index(panel))
        self.pages.setVisible(len(self._siblings) > 1)
        self._wanted = wanted = panel, snapshot.scene.workspace
        if panel.edits:
            self._show((wanted, panel.build(snapshot)))
        else:
            self._pictures.request(lambda: (wanted, typeset_ahead(panel.build(snapshot))))

    def _show(self, built: tuple[object, PlotGrid | Table]) -> None:
        wanted, content = built
        if wanted != self._wanted:
            return
        self.form.show_controls(content.controls)
        self.form.setVisible(bool(content.controls))
        self._scroll.setVisible(isinstance(content, PlotGrid))
        self.table.setVisible(isinstance(content, Table))
        self._copy.setVisible(isinstance(content, Table) and content.wide)
        if isinstance(content, Table):
            self.table.show_table(content)
        else:
            self.plot_view.show_grid(content)

    @Slot()
    def _make_room(self) -> None:
        zoom, size = self.plot_view.zoom, self._scroll.viewport().size()
        least = least_height(self.plot_view.grid, size.width() / zoom, size.height() / zoom)
        self.plot_view.setMinimumHeight(round(least * zoom))

    @Slot(int)
    def _turn_to(self, index: int) -> None:
        panels = registry.with_panel(self._session.scene, self._siblings[index])
        self._session.change({"panels": panels})


class Side(Card):
    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__()
        self._session = session
        self.tabs: dict[str, QPushButton] = {}
        self._last_of_tab: dict[str, str] = {}
        self.views = PanelView(session, appearance), PanelView(session, appearance)
        self._tab_bar = QWidget()
        self._tab_row = stack(self._tab_bar, ACROSS, None, spacing=0)
        self._body = stack(None, DOWN, spacing=12)
        for view in self.views:
            self._body.addWidget(view, 1)
        column = stack(self, DOWN, self._tab_bar, self._body, spacing=2, stretch=self._body)
        column.addStretch()
        column.setContentsMargins(MARGIN - _INDENT, 5, MARGIN, 8)
        self._opened: list[Panel] = []
        self._workspace = session.scene.workspace
        self._waiting = QTimer(self, singleShot=True, interval=_LONGEST_WAIT_MS)
        self._waiting.timeout.connect(self._show_panels)
        session.changed.connect(self.refresh)
        session.refitted.connect(self._show_once_fitted)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        scene = self._session.scene
        opened, workspace = registry.open_panels(scene), scene.workspace
        is_slide = slide_of(scene).layout is Layout.PANEL
        opened = opened[:1] if is_slide else opened
        self._tab_bar.setHidden(is_slide)
        moved = (opened, workspace) != (self._opened, self._workspace)
        self._opened, self._workspace = opened, workspace
        self._show_tabs()
        if moved:
            self._show_panels()
        else:
            self._show_once_fitted()

    @Slot()
    def _show_once_fitted(self) -> None:
        if any(panel.edits for panel in self._opened) or self._session.scheduler.progress is None:
            self._show_panels()
        elif not self._waiting.isActive():
            self._waiting.start()

    @property
    def least_width(self) -> int:
        """Enough for the tabs, in whatever font."""
        return max(sum(tab.sizeHint().width() for tab in self.tabs.values()) + 2 * MARGIN, 348)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._body.setDirection(ACROSS if self.width() >= _SIDE_BY_SIDE else DOWN)

    @Slot()
    def _show_panels(self) -> None:
        self._waiting.stop()
        for index, view in enumerate(self.views):
            view.setVisible(index < len(self._opened))
            if index < len(self._opened):
                view.show_panel(self._opened[index])

    def _show_tabs(self) -> None:
        panels = registry.listed_panels(self._session.scene)
        names = list(dict.fromkeys(panel.tab for panel in panels))
        if names != list(self.tabs):
            for old in self.tabs.values():
                old.hide()
                old.deleteLater()
            self.tabs = {name: self._tab(name) for name in names}
        self._last_of_tab |= {panel.tab: panel.name for panel in self._opened}
        for name, tab in self.tabs.items():
            tab.setChecked(any(panel.tab == name for panel in self._opened))

    def _tab(self, name: str) -> QPushButton:
        press = partial(self._press, name)
        tab = button(name, f"Show the {name} panel", press, quiet=True, checkable=True)
        tab.setObjectName("tab")
        self._tab_row.insertWidget(self._tab_row.count() - 1, tab)
        return tab

    def _press(self, tab: str) -> None:
        """Open the tab's last panel. Of two open panels, a click closes this one."""
        scene = self._session.scene
        others = tuple(panel.name for panel in self._opened if panel.tab != tab)
        mine = {p.name: p for p in registry.listed_panels(scene) if p.tab == tab}
        panel = mine.get(self._last_of_tab.get(tab, "")) or next(iter(mine.values()))
        closing = others and panel in self._opened
        self._session.change({"panels": others if closing else registry.with_panel(scene, panel)})
        self._show_tabs()
