"""The main canvas, with the messages that float over it."""

from dataclasses import replace
from time import monotonic

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QMenu, QWidget

from explorer.controllers.background import Latest
from explorer.controllers.session import Session
from explorer.document.timeline import Cursor
from explorer.methods.base import MAX_STRIPS
from explorer.panels import view_model
from explorer.plotspec.plots import PlotGrid
from explorer.views.appearance import Appearance
from explorer.views.plot.overlay import Overlay
from explorer.views.plot.plot_view import PlotView
from explorer.views.widgets.basic import ACROSS, Card, button, label, stack

_PATIENCE_MS = 300
"""A fit that takes longer than this shows its progress."""
_GLANCE_MS = 3000
_AXIS_WIDTH, _AXIS_HEIGHT = 90, 52
"""Messages keep this far from the edges, clear of the ticks and the names of the axes."""
_STRIP_HEIGHT, _AROUND_STRIPS = 42, 130
"""The least height of a column's strip with its ticks, and that of the header and the sum."""
_LOADING_SECONDS = 3
"""Kernels that are not ready by now are being compiled, and not just loaded."""


class Toast(QFrame):
    """A sentence and one button."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.words, self.button = label(), button(small=True, link=True)
        self.words.setWordWrap(True)
        stack(self, ACROSS, self.words, self.button, margins=(10, 5), stretch=self.words)
        self.hide()

    def say(self, text: str, answer: str) -> None:
        self.words.setText(text)
        self.button.setText(answer)
        self.button.setAccessibleName(answer)
        self.button.setVisible(bool(answer))
        self.setVisible(bool(text))

    def fit(self, max_width: int) -> None:
        words = self.words.fontMetrics().horizontalAdvance(self.words.text())
        width = min(
            words + 36 + self.button.sizeHint().width() * bool(self.button.text()), max_width
        )
        self.resize(width, self.heightForWidth(width))


class Canvas(Card):
    def __init__(self, session: Session, appearance: Appearance, menus: dict[str, QMenu]) -> None:
        super().__init__(plot_view := PlotView(session, appearance, "Canvas"))
        self.plot_view = plot_view
        self._session = session
        self._pictures = Latest(self, lambda built: self._show(*built))
        self.overlay = Overlay(session, plot_view, menus)
        self._opened = monotonic()
        self.toast, self.status = Toast(self), Toast(self)
        self.toast.button.clicked.connect(self.toast.hide)
        self.status.button.clicked.connect(self._cancel_or_resume)
        self._fading = QTimer(self, singleShot=True)
        self._fading.timeout.connect(self.toast.hide)
        self._watching = QTimer(self, interval=_PATIENCE_MS)
        self._watching.timeout.connect(self._show_status)
        session.said.connect(self.say)
        session.changed.connect(self.refresh)
        session.refitted.connect(self._watch)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        snapshot = self._session.snapshot
        if snapshot.scene.shows_columns:
            snapshot = replace(snapshot, strips=_strips_in(self.height()))
        self._pictures.request(lambda: (view_model.canvas(snapshot), snapshot.cursor))
        self.plot_view.follow_view()
        if self._fading.interval() - self._fading.remainingTime() > _GLANCE_MS:
            self.toast.hide()  # the user has had time to see it, and has moved on
        self._watch()

    def _show(self, grid: PlotGrid, cursor: Cursor) -> None:
        self.plot_view.show_grid(self.overlay.with_room(grid), cursor)

    @Slot()
    def _watch(self) -> None:
        if self._session.scheduler.progress is None:
            self._show_status()
        elif not self._watching.isActive():
            self._watching.start()

    @Slot(str)
    def say(self, text: str) -> None:
        """Show a sentence for about as long as it takes to read twice."""
        self.toast.say(text, "OK")
        self._fading.start(5000 + 90 * len(text))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()
        if _strips_in(self.height()) != _strips_in(event.oldSize().height()):
            self.refresh()

    @Slot()
    def _show_status(self) -> None:
        scheduler = self._session.scheduler
        if (share := scheduler.progress) is None:
            self._watching.stop()
            self.status.say("The fit was cancelled." if scheduler.cancelled else "", "Fit again")
        else:
            behind = scheduler.is_behind(self._session.scene.method)
            older = ". Until then, the model shown is the one from before." if behind else ""
            if scheduler.preparing and monotonic() - self._opened > _LOADING_SECONDS:
                older = f"{older or '.'} It is slower while the maths is compiled or loaded."
            self.status.say(f"Fitting… {share:.0%}{older}", "Cancel")
        if not self.status.isHidden():
            self._arrange()

    @Slot()
    def _cancel_or_resume(self) -> None:
        if self._session.scheduler.progress is None:
            self._session.refit()
        else:
            self._session.scheduler.cancel()

    def _arrange(self) -> None:
        """While a slide hides the canvas, its messages stand over the window."""
        host = self if self.isVisibleTo(self.window()) else self.window()
        bottom = host.height() - _AXIS_HEIGHT
        for toast in (self.status, self.toast):
            if not toast.isHidden():
                if toast.parent() is not host:
                    toast.setParent(host)
                    toast.show()
                toast.fit(min(host.width() - 2 * _AXIS_WIDTH, 720))
                bottom -= toast.height() + 6
                toast.move((host.width() - toast.width()) // 2, bottom)


def _strips_in(height: int) -> int:
    return min(max((height - _AROUND_STRIPS) // _STRIP_HEIGHT, 2), MAX_STRIPS)
