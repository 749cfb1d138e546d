"""Keeping a copy of unsaved work, in case the process ends without warning."""

from concurrent.futures import Future, ThreadPoolExecutor
from time import monotonic

from PySide6.QtCore import QObject, QTimer, Slot

from explorer.controllers.courier import from_any_thread
from explorer.controllers.recovery import Recovery
from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.document.document import Document
from explorer.views.files.app_paths import recovery_folder
from explorer.views.files.document_file import DocumentFile

_DELAY_MS = 1000
_REST = 10
"""The pause after a copy is this many times as long as writing it took."""


class Autosave(QObject):
    def __init__(self, session: Session, document_file: DocumentFile) -> None:
        super().__init__(document_file)
        self._session, self._document_file = session, document_file
        self._copy = Recovery.fresh(recovery_folder())
        self._pool = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._copied: object = None
        """The state that the copy holds."""
        self._delay_ms, self._warned, self._closed = _DELAY_MS, False, False
        self._due = QTimer(self, singleShot=True)
        self._due.timeout.connect(self._write_when_free)
        self._report = from_any_thread(self._warn)
        document_file.changed.connect(self._consider)

    def take_over(self, copy: Recovery) -> None:
        """Carry on with the copy that the window's work was just recovered from."""
        self._pool.submit(self._copy.discard)
        self._pool.submit(self._copy.release)
        self._copy, self._copied = copy, self._state()

    def close(self, keep: bool) -> None:
        """With `keep`, unsaved work is left for the next start to offer."""
        if self._closed:
            return
        self._closed = True
        self._due.stop()
        if not (keep and self._document_file.unsaved):
            self._pool.submit(self._copy.discard)
        elif self._state() is not self._copied:
            self._pool.submit(self._write, self._copy, self._session.document)
        self._pool.shutdown()
        self._copy.release()

    def _state(self) -> object:
        """Another object after every edit or undo, and None while there is nothing to lose."""
        done = self._session.history.done
        return (done[-1] if done else self) if self._document_file.unsaved else None

    @Slot()
    def _consider(self) -> None:
        state = self._state()
        if self._closed or state is self._copied:
            return
        if state is None:
            self._copied = None
            self._pool.submit(self._copy.discard)
        elif not self._due.isActive():
            self._due.start(self._delay_ms)

    @Slot()
    def _write_when_free(self) -> None:
        if self._writing and not self._writing.done():
            self._due.start(self._delay_ms)
        elif (state := self._state()) is not None:
            previous, self._copied = self._writing, state
            self._writing = self._pool.submit(self._write, self._copy, self._session.document)
            if previous:
                previous.result()  # an unexpected error must not pass unseen

    def _write(self, copy: Recovery, document: Document) -> None:
        start = monotonic()
        try:
            copy.write(document)
        except InputError as error:
            self._copied = object()  # no state, so it is tried again
            self._report(str(error))
        self._delay_ms = max(_DELAY_MS, round(1000 * _REST * (monotonic() - start)))

    def _warn(self, cause: str) -> None:
        if not self._warned:
            self._warned = True
            self._session.said.emit(f"Autosave is not working, so save by hand. {cause}")
