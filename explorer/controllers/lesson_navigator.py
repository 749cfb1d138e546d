"""What the next and back keys do: steps, stops, scenes and lessons, and the questions between."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal, Slot

from explorer.controllers.session import Session
from explorer.document.document import Document
from explorer.document.timeline import Cursor
from explorer.lessons import route, stops
from explorer.storage.shipped_lessons import lesson_beside, load_lesson


class LessonNavigator(QObject):
    changed = Signal()
    other_lesson_wanted = Signal(Document)
    """Whoever opens it must first ask about unsaved work."""

    def __init__(self, session: Session, parent: QObject) -> None:
        super().__init__(parent)
        self._session = session
        self.presenting = False
        self.ask_first = False
        """Whether a press asks about what the one after it reveals."""
        self.question = ""
        self.resumed = False
        """Whether a lesson was opened part of the way through, and has not moved since."""
        self._place = self._where()
        self._left_at = 0
        self._waiting: deque[Callable[[], None]] = deque()
        """Presses that cannot be carried out until a fit says which steps there are."""
        self._busy = False
        session.changed.connect(self._follow)
        session.refitted.connect(self._work_off)
        self.take_document()

    @Slot()
    def take_document(self) -> None:
        """Start on a document that has just been opened."""
        document = self._session.document
        self._waiting.clear()
        self._left_at = document.current
        self.resumed = bool(document.scene.title) and not document.shipped and self.can_go(-1)
        self._ask("")

    def press(self, direction: int) -> None:
        """Forward (+1) or back (−1)."""
        self._waiting.append(partial(self._move, direction))
        self._work_off()

    def can_go(self, direction: int) -> bool:
        """Whether a press has somewhere to go within this document."""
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

    def adjoining(self, direction: int) -> str | None:
        """The name of the lesson that a press would run on into."""
        document = self._session.document
        at_end = document.scene.title and not self.can_go(direction)
        return lesson_beside(document.shipped, direction) if at_end else None

    def upcoming(self) -> Document | None:
        """What the next press will show."""
        document = self._session.document
        scene = document.scene
        if not scene.stops and (cursor := self._step(1)):
            return document.with_scene(document.current, replace(scene, cursor=cursor))
        if not scene.title:
            return None
        return route.revealing(document, 1) or route.neighbour(document, 1) or _run_on(document, 1)

    def jump(self, lesson: str, index: int, stop_index: int) -> None:
        """To a stop of this document, or of the shipped lesson of that name."""
        self._waiting.clear()
        self._ask("")
        if lesson == (document := self._session.document).shipped:
            self._session.travel(route.visiting(document, index, stop_index))
        else:
            self.other_lesson_wanted.emit(route.visiting(load_lesson(lesson), index, stop_index))

    def asks_before_step(self) -> bool:
        """For a button that only steps the model. True if it must wait for another press."""
        scene, cursor = self._session.scene, self._step(1)
        asks = self.ask_first and not self.question
        self._ask(route.question_at(scene, cursor) if asks and cursor else "")
        return bool(self.question)

    def resume(self) -> None:
        """Back into the lesson, where it was left."""
        document = self._session.document
        index = self._left_at if self._left_at in document.lesson else document.lesson[0]
        scene = document.scenes[index]
        self._session.travel(route.visiting(document, index, scene.stop, scene.revealed))

    def restart(self) -> None:
        document = self._session.document
        self.jump(document.shipped, document.lesson[0], 0)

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
        elif direction > 0 and self.ask_first and (question := self._next_question()):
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
        elif other := _run_on(document, direction):
            self._waiting.clear()
            self.other_lesson_wanted.emit(other)
        elif direction > 0 and not self.presenting and document is session.document:
            session.step(direction)  # whoever is writing the lesson is on the way to its next stop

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
            return self.ask_first or not scene.stops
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
        if (self.question or self.resumed) and before != self._place:
            self.resumed = False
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


def _run_on(document: Document, direction: int) -> Document | None:
    """The next (+1) lesson of the course at its start, or the previous (−1) at its end."""
    if (name := lesson_beside(document.shipped, direction)) is None:
        return None
    other = load_lesson(name)
    return route.entering(other, other.lesson[0 if direction > 0 else -1], direction)
