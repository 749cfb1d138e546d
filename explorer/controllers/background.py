"""Work for a picture, done off the GUI thread. Only the newest request is ever begun."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, Slot

_PATIENCE = 0.02
"""Seconds. Work this quick is waited for, so that a step is painted once, and whole."""

_pool = ThreadPoolExecutor(2, "pictures")


class Latest(QObject):
    """Runs one piece of work at a time. Requests made meanwhile merge into the last of them."""

    _finished = Signal()

    def __init__(self, parent: QObject, deliver: Callable[[Any], object]) -> None:
        """`deliver` gets each result on the GUI thread, usually before `request` returns."""
        super().__init__(parent)
        self._deliver = deliver
        self._running: Future[Any] | None = None
        self._waiting: Callable[[], Any] | None = None
        self._seconds = 0.0
        self._finished.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def request(self, work: Callable[[], Any]) -> None:
        self._waiting = work
        self._collect()

    @Slot()
    def _collect(self) -> None:
        while True:
            if self._running is None and (work := self._waiting):
                was_quick = self._seconds < _PATIENCE
                self._running, self._waiting = _pool.submit(self._timed, work), None
                if not wait([self._running], _PATIENCE * was_quick).done:
                    self._running.add_done_callback(self._report)
            if self._running is None or not self._running.done():
                return
            finished, self._running = self._running, None
            self._deliver(finished.result())

    def _timed(self, work: Callable[[], Any]) -> Any:
        start = perf_counter()
        result = work()
        self._seconds = perf_counter() - start
        return result

    def _report(self, _: object) -> None:
        with suppress(RuntimeError):  # The window has closed meanwhile.
            self._finished.emit()


def is_busy(owner: QObject) -> bool:
    """Whether a picture is still being prepared for this window or anything in it."""
    return any(each.busy for each in owner.findChildren(Latest))
