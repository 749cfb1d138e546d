"""How the program, when it has the process to itself, looks after its memory."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

_RELEASE_MS = 60_000
_M_ARENA_MAX = -8


def collect_little_and_often() -> None:
    """The libraries are loaded, and each search of them for garbage would take several frames."""
    gc.freeze()
    gc.set_threshold(2_000)


def share_one_heap() -> None:
    """glibc gives each thread a heap, which stays as large as the largest job that ran there."""
    _ask_glibc("mallopt", _M_ARENA_MAX, 1)


def release_free_memory() -> None:
    _ask_glibc("malloc_trim", 0)


def keep_releasing(parent: QObject) -> None:
    timer = QTimer(parent, interval=_RELEASE_MS)
    timer.timeout.connect(release_free_memory)
    timer.start()


def _ask_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
