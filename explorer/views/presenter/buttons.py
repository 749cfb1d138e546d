"""The buttons of a presentation: a row in the console, and one that floats over the screen."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Slot
from PySide6.QtGui import QAction, QMouseEvent
from PySide6.QtWidgets import QPushButton

from explorer.views.presenter.screen import Screen
from explorer.views.widgets.basic import ACROSS, Card, action_button, stack

_ICONS = {
    "previous": "back",
    "next": "next",
    "outline": "outline",
    "pointer": "pointer",
    "pen": "pen",
    "wipe": "erase",
    "stop-presenting": "close",
}
_LINGER_MS = 2500


def presenting_buttons(actions: Mapping[str, QAction]) -> list[QPushButton]:
    buttons = []
    for name, icon in _ICONS.items():
        action = actions[name]
        made = action_button(action, icon=icon, checkable=action.isCheckable())
        made.setFixedSize(38, 34)
        made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        made.setChecked(action.isChecked())
        action.toggled.connect(made.setChecked)
        buttons.append(made)
    return buttons


class FloatingButtons(Card):
    """In sight only while the mouse moves over the screen, so a clicker never brings them up."""

    def __init__(self, screen: Screen, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setParent(screen)
        self._screen = screen
        stack(self, ACROSS, *presenting_buttons(actions), margins=(4, 4), spacing=2)
        self.adjustSize()
        self.hide()
        self._lingering = QTimer(self, singleShot=True, interval=_LINGER_MS)
        self._lingering.timeout.connect(self._retire)
        screen.shown.connect(self._place)
        for under in (screen, screen.canvas.viewport(), screen.panel.viewport(), screen.ink_layer):
            under.setMouseTracking(True)
            under.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseMove:
            screen = self._screen
            # While the lecturer points or draws, they would draw the eyes of the class away.
            is_level = abs(event.scenePosition().y() - self.geometry().center().y()) < self.height()
            is_wanted = is_level or not screen.ink_layer.ink.tool
            if is_wanted and not event.buttons() and not screen.blank:
                self.show()
                self._lingering.start()
        return False

    @Slot()
    def _place(self) -> None:
        corner = self._screen.free_corner
        self.move(corner.x() - self.width(), max(corner.y() - self.height(), 0))
        if self._screen.blank:
            self.hide()

    @Slot()
    def _retire(self) -> None:
        if self.underMouse():
            self._lingering.start()
        else:
            self.hide()
