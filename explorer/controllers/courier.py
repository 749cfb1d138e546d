"""Calls from a worker to an object on the GUI thread, which may be deleted meanwhile.

A worker must not emit that object's own signal: if the deletion comes in the midst of it, the
process crashes. So every call goes by one object that is never deleted.
"""

from collections import deque
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, Slot
from shiboken6 import isValid


def from_any_thread(method: Callable[..., object]) -> Callable[..., None]:
    """A function that queues a call of a QObject's method. Ask for it on the GUI thread."""
    return partial(_courier().send, method)


class _Courier(QObject):
    _sent = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._calls: deque[tuple[Any, tuple[object, ...]]] = deque()
        self._sent.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def send(self, method: Callable[..., object], *arguments: object) -> None:
        self._calls.append((method, arguments))
        self._sent.emit()

    @Slot()
    def _deliver(self) -> None:
        method, arguments = self._calls.popleft()
        if isValid(method.__self__):
            method(*arguments)


_courier = cache(_Courier)
