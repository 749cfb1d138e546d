"""What only the lecturer sees on two displays: a clock, the next stop, the notes and the ink."""

from collections.abc import Mapping

from PySide6.QtCore import (
    QElapsedTimer,
    QEvent,
    QLocale,
    QObject,
    QRect,
    Qt,
    QTime,
    QTimer,
    Slot,
)
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QDockWidget, QMainWindow, QPlainTextEdit, QWidget

from explorer.controllers.background import is_busy
from explorer.controllers.lesson_navigator import LessonNavigator
from explorer.controllers.session import Session
from explorer.storage.shipped_lessons import LESSONS
from explorer.views.presenter.buttons import presenting_buttons
from explorer.views.presenter.ink import InkLayer
from explorer.views.presenter.preview import Preview
from explorer.views.presenter.screen import Screen
from explorer.views.widgets.basic import ACROSS, DOWN, MARGIN, Card, button, label, stack

_SHARE, _MIN_WIDTH = 0.27, 310
"""Of the window's width."""
_TICK_MS, _RETRY_MS = 250, 60


class Console(QDockWidget):
    """A column at the side of the window, whose controls all go on working."""

    def __init__(
        self,
        window: QMainWindow,
        screen: Screen,
        session: Session,
        navigator: LessonNavigator,
        clock: QElapsedTimer,
        actions: Mapping[str, QAction],
    ) -> None:
        super().__init__("Console", window)
        width = max(round(window.width() * _SHARE), _MIN_WIDTH)
        self.preview = Preview(screen, session, navigator, width - 2 * MARGIN - 1)
        self.panel = ConsolePanel(session, navigator, self.preview, clock, actions)
        self.mirror = Mirror(window.centralWidget() or window, screen)
        self.setFeatures(self.DockWidgetFeature.NoDockWidgetFeatures)
        self.toggleViewAction().setVisible(False)
        self.setTitleBarWidget(QWidget())
        self.setWidget(self.panel)
        self.setFixedWidth(width)
        window.addDockWidget(Qt.DockWidgetArea.RightDockWidgetArea, self)

    def dismiss(self) -> None:
        self.preview.cancel()
        for either in (self, self.mirror):
            either.hide()
            either.deleteLater()


class ConsolePanel(Card):
    def __init__(
        self,
        session: Session,
        navigator: LessonNavigator,
        preview: Preview,
        clock: QElapsedTimer,
        actions: Mapping[str, QAction],
    ) -> None:
        super().__init__()
        self._session, self._navigator, self._clock = session, navigator, clock
        self.elapsed, self.time = label(kind="clock"), label(kind="clock")
        self.elapsed.setAccessibleName("Time elapsed")
        self.time.setAccessibleName("Time of day")
        self.next, self.notes = label(kind="note"), QPlainTextEdit(readOnly=True)
        self.notes.setAccessibleName("Notes")
        self.notes.setPlaceholderText("There are no notes here.")
        self.notes.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The keys go on stepping.
        self.notes.document().setDocumentMargin(0)
        reset = button("Reset", "Start the timer again", clock.start, quiet=True, small=True)
        column = stack(
            self,
            DOWN,
            stack(None, ACROSS, self.elapsed, reset, None, self.time),
            stack(None, DOWN, self.next, preview),
            stack(None, DOWN, label("Notes", "quiet"), self.notes),
            stack(None, ACROSS, *presenting_buttons(actions), spacing=0),
            margins=(MARGIN, 10),
            spacing=MARGIN,
        )
        column.setStretch(2, 1)
        ticking = QTimer(self, interval=_TICK_MS)
        ticking.timeout.connect(self._tick)
        ticking.start()
        session.changed.connect(self._refresh)
        navigator.changed.connect(self._refresh)
        self._tick()
        self._refresh()

    @Slot()
    def _tick(self) -> None:
        self.elapsed.setText(elapsed_text(self._clock.elapsed() // 1000))
        form = QLocale().timeFormat(QLocale.FormatType.ShortFormat).replace(":ss", "")
        self.time.setText(QLocale().toString(QTime.currentTime(), form))

    @Slot()
    def _refresh(self) -> None:
        scene, name = self._session.scene, self._navigator.adjoining(1)
        notes = scene.stops[scene.stop].notes if scene.stops else ""
        if notes != self.notes.toPlainText():
            self.notes.setPlainText(notes)
        self.next.setText(f"Next lesson: {LESSONS[name]}" if name else "Next")


def elapsed_text(seconds: int) -> str:
    """Such as 4:05, or 1:04:05."""
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


class Mirror(QWidget):
    """While the pointer or the pen is in hand, a copy of the screen covers the window."""

    def __init__(self, covered: QWidget, screen: Screen) -> None:
        super().__init__(covered)
        self._covered, self._screen, self._picture = covered, screen, QPixmap()
        self.setAccessibleName("What the class sees")
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.ink_layer = InkLayer(screen.ink_layer.ink, screen.appearance, self)
        self._copying = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._copying.timeout.connect(self._copy)
        for signal in (screen.shown, screen.appearance.changed):
            signal.connect(self._copying.start)
        self.ink_layer.ink.tool_changed.connect(self._copy)
        covered.installEventFilter(self)
        self._copy()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._copying.start()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._screen.appearance.theme.window)
            painter.drawPixmap(self.ink_layer.pos(), self._picture)

    @Slot()
    def _copy(self) -> None:
        screen = self._screen
        self.setVisible(self.ink_layer.ink.tool is not None)
        if self.isHidden():
            return
        self.setGeometry(self._covered.rect())
        room = self.rect().adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        rect = QRect(
            room.topLeft(), screen.size().scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        rect.moveCenter(room.center())
        self.ink_layer.setGeometry(rect)
        ratio, smooth = self.devicePixelRatioF(), Qt.TransformationMode.SmoothTransformation
        self._picture = screen.picture().scaled(rect.size() * ratio, mode=smooth)
        self._picture.setDevicePixelRatio(ratio)
        self.raise_()
        self.update()
        if is_busy() or screen.canvas.animating or screen.remark:  # It has yet to come to rest.
            self._copying.start()
