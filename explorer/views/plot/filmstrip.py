"""The filmstrip. A click goes to a round; the wheel and the ellipses turn its pages."""

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QMouseEvent, QShowEvent, QWheelEvent

from explorer.controllers.background import Latest
from explorer.controllers.session import Session
from explorer.document.equality import same
from explorer.document.timeline import Cursor
from explorer.methods.base import Snapshot
from explorer.panels import view_model
from explorer.plotspec.plots import Film
from explorer.render.film import FilmItem, with_terms
from explorer.views.appearance import Appearance
from explorer.views.plot.live_view import LiveView

_MIN_WIDTH = 290
"""Enough for one learner and the sum."""
_LAG_MS = 80
"""During a drag the thumbnails follow this far behind, and leave the frames to the canvas."""
_MOTION_LAG_MS = 25
"""Likewise, the first frame of a step in motion is the canvas's."""


class Filmstrip(LiveView[FilmItem]):
    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__(appearance, "Filmstrip", FilmItem())
        self._session = session
        self._film: Film | None = None
        self._last = 0
        """The last round in sight."""
        self._shown_for: tuple[object, ...] = ()
        self._cursor = Cursor()
        """With `_shown_for`, what the strip last caught up with."""
        self._lag = QTimer(self, singleShot=True)
        self._lag.timeout.connect(self.catch_up)
        self._films = Latest(self, self._show)
        self.setMinimumWidth(_MIN_WIDTH)
        self.setToolTip("Click a learner to go to its round")
        session.changed.connect(self.refresh)

    @property
    def lagging(self) -> bool:
        return self._lag.isActive()

    @Slot()
    def refresh(self) -> None:
        if not self.isVisible():
            return
        snapshot = self._session.snapshot
        stepped = snapshot.cursor != self._cursor
        if stepped and not self._appearance.motion:
            self.catch_up()
        elif not self.lagging and (stepped or not same(_inputs(snapshot), self._shown_for)):
            self._lag.start(_MOTION_LAG_MS if stepped else _LAG_MS)

    def lay_out(self) -> None:
        super().lay_out()
        self.item.show_film(self._film, self.page.size(), self._last)

    def showEvent(self, event: QShowEvent) -> None:
        self.catch_up()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self.position_of(event)
        for number, rect in self.item.terms.items():
            if rect.left() <= at.x() <= rect.right():
                self._session.go_to(Cursor(number))
                return
        for direction, rect in self.item.ellipses.items():
            if rect.contains(at):
                self._turn(direction)

    mouseDoubleClickEvent = mousePressEvent

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y() or event.angleDelta().x():
            self._turn(-1 if turn > 0 else 1)

    def _turn(self, direction: int) -> None:
        if terms := self.item.terms:
            self._request(max(max(terms) + direction * len(terms), 1))

    @Slot()
    def catch_up(self) -> None:
        self._lag.stop()
        snapshot = self._session.snapshot
        self._cursor, self._shown_for = snapshot.cursor, _inputs(snapshot)
        self._request(snapshot.cursor.round)

    def _request(self, last: int) -> None:
        snapshot, size = self._session.snapshot, self.page.size()
        self._films.request(
            lambda: (with_terms(view_model.film(snapshot), size.width(), last, size.height()), last)
        )

    def _show(self, built: tuple[Film | None, int]) -> None:
        self._film, self._last = built
        self.lay_out()


def _inputs(snapshot: Snapshot) -> tuple[object, ...]:
    """What the pictures depend on, besides the cursor."""
    scene, projection = snapshot.scene, snapshot.scene.projection
    sliced = projection.shown, projection.through, projection.sliced
    return snapshot.fit, scene.view, scene.data.points, scene.settings, scene.trial, sliced
