"""Starting and ending a presentation, and the keys that work during it."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QElapsedTimer, QEvent, QObject, Qt, Slot
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QScreen, QShortcut
from PySide6.QtWidgets import QMainWindow, QMenuBar, QWidget

from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.document.document import Document
from explorer.storage.shipped_lessons import lesson_title
from explorer.views.appearance import Appearance
from explorer.views.dialogs.choose import APP_NAME
from explorer.views.files.document_file import DocumentFile
from explorer.views.presenter.ink import Ink

if TYPE_CHECKING:
    from explorer.views.presenter.console import Console
    from explorer.views.presenter.screen import Screen

_SAFE = (
    *("next", "previous", "next-other", "back-other", "by-phase", "first", "last", "play"),
    *("fit-view", "side", "layers.all-models", "pin"),
    *("blank", "lock", "ask-first", "larger", "smaller", "deselect"),
    *("outline", "pointer", "pen", "wipe"),
)
"""The window's commands whose keys work on the presenter's screen."""
_EDITING = ("undo", "redo", "delete", "place", "spray", "erase", "move", "snap", "class-")
"""The beginnings of the names of those that work once the points are unlocked."""
_MORE_KEYS = {"next": ("Down",), "previous": ("Up",), "larger": ("Shift++",)}
"""Some clickers send Down and Up, and on many keyboards + needs Shift."""
_WELCOME = "O outline · R pointer · D pen · B blank · L unlock the points · Esc leave"


class PresentationController(QObject):
    def __init__(
        self,
        window: QMainWindow,
        session: Session,
        navigator: LessonNavigator,
        appearance: Appearance,
        document_file: DocumentFile,
        actions: Callable[[], Mapping[str, QAction]],
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._navigator = window, session, navigator
        self._appearance, self._actions = appearance, actions
        self._document_file = document_file
        self.screen: Screen | None = None
        self.console: Console | None = None
        self.ink = Ink(self)
        self._clock = QElapsedTimer()
        self._chosen: str | None = None
        """A name, because the wrapper of a QScreen dies with the last window that was on it."""
        self._text_size = 0
        appearance.changed.connect(self._restyle)
        navigator.other_lesson_wanted.connect(self._open_lesson)
        self.ink.tool_changed.connect(navigator.changed)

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
            self._present()

    def start(self) -> None:
        if self.screen is None:
            self._clock.start()
        self._present()

    def stop(self) -> None:
        if self.screen:
            self.screen.close()

    def back_out(self) -> None:
        """Put down the pointer or the pen or, with neither in hand, stop."""
        if self.ink.tool:
            self.ink.take(None)
        else:
            self.stop()

    def show_outline(self) -> None:
        """On the lecturer's display, if there is one."""
        from explorer.views.presenter.outline import Outline

        host = self.screen if self.screen and not self.console else self._window
        Outline(host, self._appearance, self._session.document, self._navigator.jump).show()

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

    def press(self, direction: int) -> None:
        """No stop is passed over unseen, behind a blank screen or by an impatient press."""
        screen = self.screen
        if screen and screen.blank:
            self.toggle_blank()
        elif not (screen and screen.awaits_stop and direction > 0):
            self._navigator.press(direction)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Close and watched is self.screen:
            self._ended()
        elif event.type() in {QEvent.Type.Move, QEvent.Type.Resize}:
            self._place_console()
        return False

    @Slot(Document)
    def _open_lesson(self, lesson: Document) -> None:
        """A clicker cannot answer a question, so while presenting unsaved work is set aside."""
        remark = lesson_title(lesson.shipped)
        if self.screen and self._document_file.unsaved and self._document_file.set_aside():
            remark = "Your changes are kept, in File ▸ Open recent."
        elif self._document_file.unsaved:
            self.stop()  # The screen would cover the question.
            if not self._document_file.may_discard():
                return
        self._document_file.replace(lesson, None)
        if self.screen:
            self.screen.say(remark)

    def _present(self) -> None:
        if self.screen is None:
            self.screen = self._opened()
            self._navigator.set_presenting(True)
            self._spare_the_window()
        self.screen.activateWindow()

    def _opened(self) -> "Screen":
        from explorer.views.presenter.buttons import FloatingButtons
        from explorer.views.presenter.screen import Screen

        # With no parent it stays up when the window is minimised or on another desktop.
        screen = Screen(self._session, self._navigator, self._appearance, self.ink)
        display = self.display
        screen.setStyleSheet(self._window.styleSheet())
        FloatingButtons(screen, self._actions())
        screen.setWindowTitle(f"Presenter – {APP_NAME}")
        screen.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._bind_keys(screen)
        screen.setFocus()
        screen.setScreen(display)
        screen.setGeometry(display.geometry())
        screen.resize_text(self._text_size)
        screen.say(_WELCOME)
        screen.showFullScreen()
        for either in (screen, self._window):
            either.installEventFilter(self)
            either.windowHandle().activeChanged.connect(self._spare_the_window)
            either.windowHandle().screenChanged.connect(self._spare_the_window)
        return screen

    def _ended(self) -> None:
        if screen := self.screen:
            self.screen, self._text_size = None, screen.text_size
            for either in (screen, self._window):
                either.removeEventFilter(self)
                either.windowHandle().activeChanged.disconnect(self._spare_the_window)
                either.windowHandle().screenChanged.disconnect(self._spare_the_window)
            self.ink.take(None)
            self._navigator.set_presenting(False)
            self._spare_the_window()
            self._window.activateWindow()

    @Slot()
    def _spare_the_window(self) -> None:
        """It is not painted while it is covered."""
        window = self._window
        shares_display = self.screen is not None and self.screen.screen() is window.screen()
        window.setUpdatesEnabled(not shares_display or window.isActiveWindow())
        self._place_console()

    def _place_console(self) -> None:
        """It holds private notes, so it exists only while no part of the window faces the class."""
        from explorer.views.presenter.console import Console

        window, screen = self._window, self.screen
        is_apart = (
            screen is not None
            and screen.screen() is not window.screen()
            and not screen.screen().geometry().intersects(window.geometry())
        )
        if screen and is_apart and not self.console:
            self.console = Console(
                window, screen, self._session, self._navigator, self._clock, self._actions()
            )
        elif self.console and not is_apart:
            console, self.console = self.console, None
            console.dismiss()

    @Slot()
    def _restyle(self) -> None:
        if self.screen:
            self.screen.setStyleSheet(self._window.styleSheet())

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
