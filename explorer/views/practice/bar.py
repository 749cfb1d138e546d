"""The top of the page: the way back, the method, the problem, and how far the student is."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from explorer.document.scene import Workspace
from explorer.practice.attempt import Attempt
from explorer.practice.problems import practisable
from explorer.views.appearance import Appearance
from explorer.views.practice.progress import Progress
from explorer.views.widgets.basic import (
    ACROSS,
    MARGIN,
    Card,
    action_button,
    button,
    describe,
    label,
    menu_button,
    stack,
)


class PracticeBar(Card):
    method_chosen = Signal(object, str)
    """The workspace, and the method's id."""

    def __init__(self, appearance: Appearance, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        leave = button(
            "Leave",
            "Back to the window (F6)",
            actions["practise"].trigger,
            icon="back",
            small=True,
            quiet=True,
        )
        self.method = menu_button(self._methods(), "The method to practise")
        self.method.setObjectName("title")
        self.fresh = action_button(
            actions["fresh-problem"], "Fresh problem", small=True, quiet=True
        )
        self.own = action_button(actions["own-problem"], "My points", small=True, quiet=True)
        describe(self.own, "My points", "Practise on the points and settings that the window has")
        self.position, self.progress = label(kind="quiet"), Progress(appearance)
        parts = leave, self.method, self.fresh, self.own, None, self.position, self.progress
        stack(self, ACROSS, *parts, spacing=10).setContentsMargins(MARGIN - 8, 0, MARGIN, 0)

    def show_attempt(self, attempt: Attempt) -> None:
        self.method.setText(attempt.fit.method.title)
        count = len(attempt.steps)
        self.position.setText(
            "Finished" if attempt.finished else f"Question {attempt.index + 1} of {count}"
        )
        self.progress.show_attempt(attempt)

    def _methods(self) -> QMenu:
        menu = QMenu(self)
        for workspace in Workspace:
            if methods := practisable(workspace):
                menu.addSeparator()
                menu.addAction(workspace.heading).setEnabled(False)
            for method in methods:
                choose = partial(self._choose, workspace, method.id)
                menu.addAction(method.title, choose)
        return menu

    def _choose(self, workspace: Workspace, method: str) -> None:
        self.method_chosen.emit(workspace, method)
