"""Starting and ending a presentation, and the keys that work during it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, Qt, Slot
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QMenuBar, QWidget

from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.views.appearance import Appearance
from explorer.views.dialogs.choose import APP_NAME

if TYPE_CHECKING:
    from explorer.views.presenter.screen import Screen

_SAFE = (
    *("next", "previous", "next-other", "back-other", "by-phase", "first", "last", "play"),
    *("fit-view", "side", "layers.all-models", "pin"),
    *("blank", "lock", "ask-first", "larger", "smaller", "deselect"),
)
"""The window's commands whose keys work on the presenter's screen."""
_EDITING = ("undo", "redo", "delete", "place", "spray", "erase", "move", "snap", "class-")
"""The beginnings of the names of those that work once the points are unlocked."""
_MORE_KEYS = {"next": ("Down",), "previous": ("Up",), "larger": ("Shift++",)}
"""Some clickers send Down and Up, and on many keyboards + needs Shift."""
_WELCOME = "Page Down goes on · B blanks · L unlocks the points · Esc leaves"


class PresentationController(QObject):
    def __init__(
        self,
        window: QWidget,
        session: Session,
        navigator: LessonNavigator,
        appearance: Appearance,
        actions: Callable[[], Mapping[str, QAction]],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._navigator = window, session, navigator
        self._appearance, self._actions = appearance, actions
        self.screen: Screen | None = None
        self._chosen: str | None = None
        """A name, because the wrapper of a QScreen dies with the last window that was on it."""
        self._text_size = 0

    @property
    def display(self) -> QScreen:
        """The one that was chosen; else one that the window is not on, which is the projector."""
        displays, own = QGuiApplication.screens(), self._window.screen()
        others = (display for display in displays if display is not own)
        chosen = (display for display in displays if display.name() == self._chosen)
        return next(chosen, None) or next(others, own)

    def choose(self, display: QScreen) -> None:
        self._chosen = display.name()
        if self.screen:
            self.stop()
            self.start()

    def start(self) -> None:
        if self.screen is None:
            self.screen = self._opened()
            self._navigator.set_presenting(True)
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
        self._navigator.toggle_asking()
        if self.screen:
            self.screen.say(f"Ask first is {'on' if self._navigator.ask_first else 'off'}.")

    def resize_text(self, steps: int) -> None:
        if self.screen:
            self.screen.resize_text(steps)

    def wake(self) -> bool:
        """End a blank screen. True if it was blank."""
        if was_blank := bool(self.screen and self.screen.blank):
            self.toggle_blank()
        return was_blank

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close:
            self._ended()
        return False

    def _opened(self) -> "Screen":
        from explorer.views.presenter.screen import Screen

        # With no parent it stays up when the window is minimised or on another desktop.
        screen, display = Screen(self._session, self._navigator, self._appearance), self.display
        screen.setWindowTitle(f"Presenter – {APP_NAME}")
        screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        screen.installEventFilter(self)
        self._bind_keys(screen)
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
            self._navigator.set_presenting(False)
            self._spare_the_window()
            self._window.activateWindow()

    @Slot()
    def _spare_the_window(self) -> None:
        """It is not painted while it is covered."""
        window = self._window
        shares_display = self.screen is not None and self.screen.screen() is window.screen()
        window.setUpdatesEnabled(not shares_display or window.isActiveWindow())

    def _bind_keys(self, screen: QWidget) -> None:
        # Without a menu bar of its own, macOS would keep the window's, whose keys skip the lock.
        QMenuBar(screen).hide()
        for name, action in self._actions().items():
            if name in _SAFE or name.startswith(_EDITING):
                shortcut = QShortcut(screen)
                more = map(QKeySequence, _MORE_KEYS.get(name, ()))
                shortcut.setKeys([*action.shortcuts(), *more])
                # One press can match two of a command's keys, such as + and Shift++.
                for signal in (shortcut.activated, shortcut.activatedAmbiguously):
                    signal.connect(partial(self._obey, name))

    def _obey(self, name: str) -> None:
        if self.screen and self.screen.locked and name.startswith(_EDITING):
            self.screen.say("The points are locked. L unlocks them.")
        elif (action := self._actions()[name]).isEnabled():
            action.trigger()
