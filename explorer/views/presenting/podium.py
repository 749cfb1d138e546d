"""Starting and ending a presentation, and the keys that work during it."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Slot
from PySide6.QtGui import QAction, QGuiApplication, QKeyEvent, QKeySequence, QScreen
from PySide6.QtWidgets import QWidget

from explorer.model.lessons.guide import Guide
from explorer.model.session import Session
from explorer.views.appearance import Appearance
from explorer.views.files.choose import APP_NAME

if TYPE_CHECKING:
    from explorer.views.presenting.screen import Screen

_SAFE = (
    *("next", "previous", "next-other", "back-other", "by-phase", "first", "last", "play"),
    *("fit-view", "side", "layers.all-models"),
    *("blank", "lock", "ask-first", "larger", "smaller", "deselect"),
)
"""The window's commands whose keys work on the presenter's screen."""
_EDITING = ("undo", "redo", "delete", "place", "spray", "erase", "move", "snap", "class-")
"""The beginnings of the names of those that work once the points are unlocked."""
_CLICKERS = {Qt.Key.Key_Down.value: "next", Qt.Key.Key_Up.value: "previous"}
_WELCOME = "Page Down goes on · B blanks · L unlocks the points · Esc leaves"


class Podium(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        guide: Guide,
        appearance: Appearance,
        actions: Callable[[], Mapping[str, QAction]],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._guide = window, session, guide
        self._appearance, self._actions = appearance, actions
        self.screen: Screen | None = None
        self._chosen: QScreen | None = None
        self._text_size = 0

    @property
    def display(self) -> QScreen:
        """The one that was chosen; else one that the window is not on, which is the projector."""
        displays, own = QGuiApplication.screens(), self._window.screen()
        others = (display for display in displays if display is not own)
        return self._chosen if self._chosen and self._chosen in displays else next(others, own)

    def choose(self, display: QScreen) -> None:
        self._chosen = display
        if self.screen:
            self.stop()
            self.start()

    def start(self) -> None:
        if self.screen is None:
            self.screen = self._opened()
            self._guide.set_presenting(True)
            self._spare_the_window()
        self.screen.activateWindow()

    def stop(self) -> None:
        if self.screen:
            self.screen.close()

    def toggle_blank(self) -> None:
        if self.screen:
            self.screen.set_blank(not self.screen.blank)

    def toggle_lock(self) -> None:
        if self.screen:
            self.screen.set_locked(locked := not self.screen.locked)
            state = "locked. L unlocks" if locked else "unlocked. L locks"
            self.screen.say(f"The points are {state} them.")

    def toggle_asking(self) -> None:
        self._guide.toggle_asking()
        if self.screen:
            self.screen.say(f"Ask first is {'on' if self._guide.ask_first else 'off'}.")

    def resize_text(self, steps: int) -> None:
        if self.screen:
            self.screen.resize_text(steps)

    def wake(self) -> bool:
        """End a blank screen. True if it was blank."""
        if was_blank := bool(self.screen and self.screen.blank):
            self.toggle_blank()
        return was_blank

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.ShortcutOverride:
            event.accept()  # a menu bar at the top of the display must not get round the lock
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            self._obey(event)
        elif kind == QEvent.Type.Close:
            self._ended()
        return kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)

    def _opened(self) -> "Screen":
        from explorer.views.presenting.screen import Screen

        # With no parent it stays up when the window is minimised or on another desktop.
        screen, display = Screen(self._session, self._guide, self._appearance), self.display
        screen.setWindowTitle(f"Presenter – {APP_NAME}")
        screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        screen.installEventFilter(self)
        screen.setFocus()
        screen.setScreen(display)
        screen.setGeometry(display.geometry())
        screen.resize_text(self._text_size)
        screen.say(_WELCOME)
        screen.showFullScreen()
        for either in (screen, self._window):
            either.windowHandle().activeChanged.connect(self._spare_the_window)
        return screen

    def _ended(self) -> None:
        if screen := self.screen:
            self.screen, self._text_size = None, screen.text_size
            for either in (screen, self._window):
                either.windowHandle().activeChanged.disconnect(self._spare_the_window)
            self._guide.set_presenting(False)
            self._spare_the_window()
            self._window.activateWindow()

    @Slot()
    def _spare_the_window(self) -> None:
        """It is not painted while it is covered."""
        window = self._window
        shares_display = self.screen is not None and self.screen.screen() is window.screen()
        window.setUpdatesEnabled(not shares_display or window.isActiveWindow())

    def _obey(self, event: QKeyEvent) -> None:
        assert self.screen
        actions, keys = self._actions(), _as_shortcut(event)
        bound = (name for name, action in actions.items() if keys in action.shortcuts())
        for name in (*bound, _CLICKERS.get(event.key(), "")):
            editing = name.startswith(_EDITING)
            if editing and self.screen.locked:
                self.screen.say("The points are locked. L unlocks them.")
            elif (editing or name in _SAFE) and actions[name].isEnabled():
                actions[name].trigger()
                return


def _as_shortcut(event: QKeyEvent) -> QKeySequence:
    """The key as a shortcut names it. On many keyboards + and the digits need Shift."""
    held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    if event.key() < Qt.Key.Key_A:
        held &= ~Qt.KeyboardModifier.ShiftModifier
    return QKeySequence(held.value | event.key())
