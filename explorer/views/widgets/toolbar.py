"""The workspaces, the data, and the tools for editing it."""

from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from explorer.controllers.session import Session
from explorer.document.scene import Workspace
from explorer.methods.registry import methods_of
from explorer.panels import sampling
from explorer.plotspec.controls import Choice, Popover
from explorer.render.text import elided
from explorer.render.theme import BODY
from explorer.views.appearance import Appearance
from explorer.views.commands import Commands
from explorer.views.widgets.basic import ACROSS, action_button, as_button_text, button, stack
from explorer.views.widgets.class_picker import ClassPicker
from explorer.views.widgets.form import Form
from explorer.views.widgets.tick_list import TickList

_ROOMY = 1280
"""Narrower than this, what the menus also offer is left to them."""


class Toolbar(QFrame):
    def __init__(self, session: Session, appearance: Appearance, commands: Commands) -> None:
        super().__init__()
        self.setObjectName("toolbar")
        self._session = session
        actions, menus = commands.actions, commands.menus
        self.workspaces = {workspace: self._tab(workspace) for workspace in Workspace}
        self.examples = _menu_button(menus["Examples"], "Choose an example")
        self.sampling, self.methods = Form(session), Form(session)
        self.classes = ClassPicker(session, appearance, actions["add-class"])
        self.tools = _menu_button(menus["Tools"], "What a click or drag on the canvas does")
        self.columns = action_button(actions["tick"], "Columns in the model", small=True)
        self._actions = actions
        self._tick_list: TickList | None = None
        self._spare = open_, clear, layers = (
            action_button(actions["open"], "Open…", small=True),
            action_button(actions["clear"], "Clear", small=True),
            _menu_button(menus["Layers"], "What the canvas shows", "Layers ▾"),
        )
        self._history = (
            action_button(actions["undo"], "↶", small=True),
            action_button(actions["redo"], "↷", small=True),
        )
        self.present = action_button(actions["present"], "Present", small=True)
        row = stack(self, ACROSS, *self.workspaces.values(), margins=(8, 6), spacing=4)
        for group in (
            (self.methods, self.examples, self.sampling, self.columns, open_, clear),
            (self.tools, self.classes),
            (layers, *self._history, self.present),
        ):
            row.addSpacing(8)
            for part in group:
                row.addWidget(part, 100 * (part is self.classes))
        row.insertStretch(row.indexOf(self.classes) + 1, 1)
        session.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        scene, roomy = self._session.scene, self.width() >= _ROOMY
        columns = sampling.columns(scene)
        simple = not columns and len(scene.data.points.classes) <= 2
        for workspace, tab in self.workspaces.items():
            tab.setChecked(workspace is scene.workspace)
        for part in (self.examples, self.sampling, self.tools, self.classes):
            part.setVisible(scene.workspace.has_points)
        self.methods.setVisible(not scene.workspace.has_points)
        for part in self._spare:
            part.setVisible(
                (roomy or (simple and part is self._spare[1])) and scene.workspace.has_points
            )
        for part in self._history:
            part.setVisible(roomy or not columns)
        self.columns.setText(f"{columns} ▾")
        self.columns.setVisible(bool(columns))
        if not scene.workspace.has_points:
            options = tuple((method.id, method.title) for method in methods_of(scene.workspace))
            self.methods.show_controls((Choice("method", "Experiment", options),))
            return
        title = elided(scene.data.title, 200 if roomy else 110, BODY)
        self.examples.setText(as_button_text(f"{title} ▾"))
        self.tools.setText(f"{scene.tool.capitalize()} ▾")
        about = Popover(sampling.summary(scene), sampling.controls(scene), "About these points")
        self.sampling.show_controls((about,))

    def open_tick_list(self) -> None:
        if self._tick_list is None:
            self._tick_list = TickList(self, self._session, self._actions)
        self._tick_list.open(self.columns if self.columns.isVisible() else self.sampling)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _tab(self, workspace: Workspace) -> QPushButton:
        go, tip = (
            partial(self._session.go_to_workspace, workspace),
            f"The {workspace.heading} workspace",
        )
        return button(workspace.heading, tip, go, flat=True, checkable=True)


def _menu_button(menu: QMenu, tip: str, text: str = "") -> QPushButton:
    made = button(text, tip, small=True)
    made.setMenu(menu)
    return made
