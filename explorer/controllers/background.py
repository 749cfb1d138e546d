"""Work for a picture, done off the GUI thread. Only the newest request is ever begun."""

import os
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache
from time import perf_counter
from typing import Any
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer
from shiboken6 import isValid

from explorer.controllers.courier import from_any_thread

PATIENCE = 0.04
"""The seconds of one turn of the event loop in which quick work is waited for, so that a step is
painted once, and whole."""

_awaited_pool = ThreadPoolExecutor(1, "awaited pictures")
"""Always the same thread, whose warm caches save a twentieth of each step."""
_quick_pool = ThreadPoolExecutor(16, "quick pictures")
_slow_pool = ThreadPoolExecutor(max((os.cpu_count() or 1) - 1, 1), "slow pictures")
"""Work that was slow last time takes turns here, and leaves a core to the window."""
_lanes: WeakSet["Latest"] = WeakSet()


class Latest(QObject):
    """Runs one piece of work at a time. Requests made meanwhile merge into the last of them."""

    def __init__(self, parent: QObject, deliver: Callable[[Any], object]) -> None:
        """`deliver` gets each result on the GUI thread, usually before `request` returns."""
        super().__init__(parent)
        self._deliver = deliver
        self._running: Future[Any] | None = None
        self._waiting: deque[Callable[[], Any]] = deque(maxlen=1)
        """The worker takes it only when it begins, so that it begins the newest."""
        self._seconds = 0.0
        _lanes.add(self)
        self._report = from_any_thread(self._collect)

    @property
    def busy(self) -> bool:
        return self._running is not None

    def request(self, work: Callable[[], Any]) -> None:
        self._waiting.append(work)
        self._collect()

    def _collect(self, _: object = None) -> None:
        while True:
            if self._running is None and self._waiting:
                self._start()
            if self._running is None or not self._running.done():
                return
            finished, self._running = self._running, None
            try:
                self._deliver(finished.result())
            except Exception:
                self._report()  # The request that is waiting begins on the next turn.
                raise

    def _start(self) -> None:
        if self._seconds >= PATIENCE:
            pool, patience = _slow_pool, 0.0
        elif is_busy():  # The step cannot be whole, and waiting would only block.
            pool, patience = _quick_pool, 0.0
        else:
            pool, patience = _awaited_pool, _deadline() - perf_counter()
        self._running = pool.submit(self._run_newest)
        if not wait([self._running], max(patience, 0)).done:
            self._running.add_done_callback(self._report)

    def _run_newest(self) -> Any:
        start = perf_counter()
        result = self._waiting.pop()()
        self._seconds = perf_counter() - start
        return result


@cache
def _deadline() -> float:
    """When this turn of the event loop stops waiting, however many views have asked for work."""
    QTimer.singleShot(0, lambda: _deadline.cache_clear())
    return perf_counter() + PATIENCE


def is_busy() -> bool:
    """Whether a picture is still being prepared for any window."""
    return any(each.busy and isValid(each) for each in _lanes)
