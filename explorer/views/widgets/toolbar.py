"""The workspaces, the data, and the tools for editing it."""

from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy

from explorer.controllers.session import Session
from explorer.document.scene import Workspace
from explorer.methods.registry import methods_of
from explorer.panels import sampling
from explorer.plotspec.controls import Choice, Popover
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY
from explorer.views.appearance import Appearance
from explorer.views.commands import Commands
from explorer.views.widgets.basic import (
    ACROSS,
    MARGIN,
    Card,
    action_button,
    as_button_text,
    button,
    menu_button,
    stack,
)
from explorer.views.widgets.class_picker import ClassPicker
from explorer.views.widgets.form import Form
from explorer.views.widgets.icons import show_icon
from explorer.views.widgets.tick_list import TickList

_ROOMY = 1200
"""Narrower than this, the buttons say less."""
_SHORTEST, _LONGEST = 110, 240
"""The room for the name of the data."""
_GAP = 2
_LINK = 32
"""The width of Lessons, Practise or Present without its word, and the gap beside it."""


class Toolbar(Card):
    def __init__(self, session: Session, appearance: Appearance, commands: Commands) -> None:
        super().__init__()
        self._session = session
        self._actions = actions = commands.actions
        menus = commands.menus
        self.workspaces = {workspace: self._tab(workspace) for workspace in Workspace}
        self.examples = action_button(
            actions["example-gallery"], "Choose an example", icon_after="down", small=True
        )
        self.sampling, self.methods = Form(session), Form(session)
        self.columns = action_button(
            actions["tick"], "Columns in the model", icon_after="down", small=True, quiet=True
        )
        self._tick_list: TickList | None = None
        editing = QMenu(self)
        editing.addActions(menus["Tools"].actions())
        editing.addSeparator()
        editing.addActions([actions["add-class"], actions["clear"]])
        self.tools = menu_button(editing, "What a click or drag on the canvas does", icon="place")
        self.classes = ClassPicker(session, appearance)
        self._history = [
            action_button(actions[name], icon=name, small=True, quiet=True)
            for name in ("undo", "redo")
        ]
        self.lessons = action_button(
            actions["lesson-gallery"], "Lessons", icon="lessons", small=True, quiet=True
        )
        self.practise = action_button(
            actions["practise"], "Practise", icon="pen", small=True, quiet=True
        )
        self.present = action_button(
            actions["present"], "Present", icon="present", small=True, quiet=True
        )
        self._links = self.lessons, self.practise, self.present
        row = stack(self, ACROSS, *self.workspaces.values(), margins=(MARGIN - 4, 0), spacing=_GAP)
        for group in (
            (self.methods, self.examples, self.sampling, self.columns),
            (self.tools, self.classes),
            (*self._history, *self._links),
        ):
            row.addSpacing(MARGIN)
            for part in group:
                row.addWidget(part, 100 * (part is self.classes))
        row.insertStretch(row.indexOf(self.classes) + 1, 1)
        session.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        scene, roomy = self._session.scene, self.width() >= _ROOMY
        columns, history = sampling.columns(scene), self._session.history
        for workspace, tab in self.workspaces.items():
            tab.setChecked(workspace is scene.workspace)
        for part in (self.examples, self.sampling, self.tools, self.classes):
            part.setVisible(scene.workspace.has_points)
        self.methods.setVisible(not scene.workspace.has_points)
        for part in self._history:
            part.setVisible(bool(history.done or history.undone) and (roomy or not columns))
        self.columns.setText(columns)
        self.columns.setVisible(bool(columns))
        if not scene.workspace.has_points:
            options = tuple((method.id, method.title) for method in methods_of(scene.workspace))
            self.methods.show_controls((Choice("method", "Experiment", options),))
            for link in self._links:
                link.setText(link.accessibleName())
                link.show()
            return
        self.tools.setText(scene.tool.capitalize() if roomy else "")
        show_icon(self.tools, scene.tool)
        about = Popover(sampling.summary(scene), sampling.controls(scene), "About these points")
        self.sampling.show_controls((about,))
        self._share_room(roomy or not columns)

    def _share_room(self, may_say_more: bool) -> None:
        """The links, which the menus repeat, give way to the data's name and the classes."""
        title, least = self._session.scene.data.title, self.classes.minimumWidth()
        links = sum(link.sizeHint().width() + _GAP for link in self._links if not link.isHidden())
        flexible = width_of(self.examples.text(), BODY) + least + links
        free = self.width() - self.sizeHint().width() + flexible
        spare = free - min(width_of(title, BODY), _SHORTEST)
        spare -= max(self.classes.bare_width, least) if self.classes.bare_width <= spare else least
        icons = _LINK * len(self._links)
        words = icons + sum(width_of(link.accessibleName(), BODY) + 8 for link in self._links)
        has_words, has_icons = may_say_more and words <= spare, icons <= spare
        for link in self._links:
            link.setText(link.accessibleName() if has_words else "")
            link.setVisible(has_icons)
        free -= words if has_words else icons * has_icons
        room = min(max(free - self.classes.named_width, _SHORTEST), _LONGEST, free - least)
        self.examples.setText(as_button_text(elided(title, room, BODY)))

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
        tab = button(workspace.heading, tip, go, checkable=True, quiet=True)
        tab.setObjectName("workspace")
        tab.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        return tab
