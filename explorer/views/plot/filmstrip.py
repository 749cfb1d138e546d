"""The filmstrip. A click goes to a round; the wheel and the ellipses turn its pages."""

from functools import partial

from PySide6.QtCore import QTimer, Slot
from PySide6.QtGui import QMouseEvent, QShowEvent, QWheelEvent

from explorer.controllers.session import Session
from explorer.document.equality import same
from explorer.document.timeline import Cursor
from explorer.panels import view_model
from explorer.plotspec.plots import Film
from explorer.render.context import PaintContext
from explorer.render.film import FILM_HEIGHT, Strip, lay_out_film, paint_film
from explorer.render.theme import BODY
from explorer.views.appearance import Appearance
from explorer.views.widgets.surface import Surface

_LAG_MS = 80
"""During a drag the thumbnails follow this far behind, and leave the frames to the canvas."""


class Filmstrip(Surface):
    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__(appearance, "Filmstrip")
        self._session = session
        self.film: Film | None = None
        self._last, self._cursor = 0, Cursor()
        self._catching_up = QTimer(self, singleShot=True, interval=_LAG_MS)
        self._catching_up.timeout.connect(self.update)
        self._shown_for: tuple[object, ...] = ()
        self.setFixedHeight(FILM_HEIGHT)
        self.setToolTip("Click a learner to go to its round")
        session.changed.connect(self.refresh)

    @property
    def strip(self) -> Strip | None:
        return lay_out_film(self.film, self.page, self._last) if self.film else None

    @Slot()
    def refresh(self) -> None:
        snapshot = self._session.snapshot
        scene, stepped = snapshot.scene, snapshot.cursor != self._cursor
        shown_for = snapshot.fit, scene.view, scene.data.points, scene.settings, scene.trial
        if not self.isVisible() or (not stepped and same(shown_for, self._shown_for)):
            return
        self.film, self._last = view_model.film(snapshot), snapshot.cursor.round
        self._cursor, self._shown_for = snapshot.cursor, shown_for
        if stepped:
            self.update()
        elif not self._catching_up.isActive():
            self._catching_up.start()

    def draw(self, context: PaintContext) -> None:
        if self.film and (strip := self.strip):
            paint_film(context, self.film, strip, partial(self.cache.draw, context.painter))
        else:
            hint = "The members of an ensemble line up here."
            context.paragraph(self.page, hint, size=BODY, align=0.5)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        strip, at = self.strip, self.position_of(event)
        if strip is None:
            return
        for number, rect in strip.terms.items():
            if rect.left() <= at.x() <= rect.right():
                self._session.go_to(Cursor(number))
        for direction, dots in ((-1, strip.earlier), (1, strip.later)):
            if dots and dots.contains(at):
                self._turn(direction)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if turn := event.angleDelta().y() or event.angleDelta().x():
            self._turn(-1 if turn > 0 else 1)

    def _turn(self, direction: int) -> None:
        if strip := self.strip:
            self._last = max(strip.terms) + direction * len(strip.terms)
            self.update()
