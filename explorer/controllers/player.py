"""Stepping on a timer."""

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from explorer.controllers.session import Session
from explorer.document.timeline import Cursor

_FIRST_PAUSE_MS, _SHORTEST_PAUSE_MS = 900, 30
_SLOW_ROUNDS = 4


class Player(QObject):
    """Early rounds are shown slowly; later ones change less, and follow ever faster."""

    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._advance)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        elif self._session.snapshot.fit:
            if self._at_end():
                self._session.go_to(Cursor())
            self._timer.start(_FIRST_PAUSE_MS // 3)
            self.changed.emit()

    def pause(self) -> None:
        if self.playing:
            self._timer.stop()
            self.changed.emit()

    @Slot()
    def _advance(self) -> None:
        if not self._session.step(1) or self._at_end():
            self.pause()
            return
        haste = (
            1
            if self._session.scene.by_phase
            else self._session.snapshot.cursor.round / _SLOW_ROUNDS
        )
        self._timer.setInterval(max(int(_FIRST_PAUSE_MS / max(haste, 1)), _SHORTEST_PAUSE_MS))

    def _at_end(self) -> bool:
        fit, cursor = self._session.snapshot.fit, self._session.snapshot.cursor
        return fit is None or fit.timeline.index(cursor) >= fit.timeline.index(fit.timeline.end)
