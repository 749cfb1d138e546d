"""What the next and back keys do: steps, stops and scenes, and the question before each."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal, Slot

from explorer.controllers.session import Session
from explorer.document.timeline import Cursor
from explorer.lessons import route, stops


class LessonNavigator(QObject):
    changed = Signal()

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.presenting = False
        self.ask_first = False
        """Whether, while presenting, a press asks about what the one after it reveals."""
        self.question = ""
        self._place = self._where()
        self._left_at = 0
        self._waiting: deque[Callable[[], None]] = deque()
        """Presses that cannot be carried out until a fit says which steps there are."""
        self._busy = False
        session.changed.connect(self._follow)
        session.refitted.connect(self._work_off)

    def press(self, direction: int) -> None:
        """Forward (+1) or back (−1)."""
        self._waiting.append(partial(self._move, direction))
        self._work_off()

    def can_go(self, direction: int) -> bool:
        document, scene = self._session.document, self._session.scene
        if direction < 0 and (self.question or stops.strayed(scene)):
            return True
        if route.revealing(document, direction) or (not scene.stops and self._step(direction)):
            return True
        if not scene.title:
            return False
        end = 0 if direction < 0 else -1
        more_stops = 0 <= scene.stop + direction < len(scene.stops)
        return more_stops or document.current != document.lesson[end]

    def resume(self) -> None:
        """Back into the lesson, where it was left."""
        document = self._session.document
        index = self._left_at if self._left_at in document.lesson else document.lesson[0]
        scene = document.scenes[index]
        self._session.travel(route.visiting(document, index, scene.stop, scene.revealed))

    def restart(self) -> None:
        document = self._session.document
        self._waiting.clear()
        self._session.travel(route.visiting(document, document.lesson[0]))

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = presenting
        self._ask("")

    def toggle_asking(self) -> None:
        self.ask_first = not self.ask_first
        self._ask("")

    def _move(self, direction: int) -> None:
        session, asked = self._session, self.question
        if asked:
            self._ask("")
            if direction < 0:
                return
        elif direction > 0 and self._asks and (question := self._next_question()):
            self._ask(question)
            return
        document = session.destination
        scene = document.scene
        if not scene.stops and (session.step(direction) or not scene.title):
            return
        if direction < 0 and stops.strayed(scene):
            session.travel(route.visiting(document, document.current, scene.stop, scene.revealed))
        elif beyond := route.revealing(document, direction) or route.neighbour(document, direction):
            if direction < 0 and not beyond.scene.stops:
                self._waiting.appendleft(self._to_last_step)
            session.travel(beyond)
        elif direction > 0 and not self.presenting and document is session.document:
            session.step(direction)  # whoever is writing the lesson is on the way to its next stop

    @property
    def _asks(self) -> bool:
        return self.presenting and self.ask_first

    def _to_last_step(self) -> None:
        if fit := self._session.snapshot.fit:
            self._session.go_to(fit.timeline.at(fit.timeline.last_index))

    def _step(self, direction: int) -> Cursor | None:
        snapshot = self._session.snapshot
        if snapshot.fit is None:
            return None
        cursor = snapshot.fit.timeline.moved(snapshot.cursor, direction, snapshot.scene.by_phase)
        return None if cursor == snapshot.cursor else cursor

    def _next_question(self) -> str:
        scene = self._session.scene
        if not scene.stops and (cursor := self._step(1)):
            return route.question_at(scene, cursor)
        return route.question_of_next_stop(self._session.document)

    def _ask(self, question: str) -> None:
        self.question = question
        self.changed.emit()

    def _must_wait(self) -> bool:
        """A stop can be skipped unseen. A step or a question needs the picture before it."""
        session = self._session
        scene = session.destination.scene
        if session.destination is not session.document:
            return self._asks or not scene.stops
        unfitted = session.snapshot.fit is None and session.scheduler.progress is not None
        return unfitted and not scene.stops

    def _where(self) -> tuple[object, ...]:
        scene = self._session.scene
        current = self._session.document.current
        return current, scene.stop, scene.revealed, scene.method, scene.cursor

    @Slot()
    def _follow(self) -> None:
        if self._session.scene.title:
            self._left_at = self._session.document.current
        before, self._place = self._place, self._where()
        if self.question and before != self._place:
            self._ask("")
        self._work_off()

    @Slot()
    def _work_off(self) -> None:
        if self._busy:  # a press changes the session, which calls this again
            return
        self._busy = True
        try:
            while self._waiting and not self._must_wait():
                self._waiting.popleft()()
        finally:
            self._busy = False
