"""How the program, when it has the process to itself, looks after its memory."""

import ctypes
import gc
import sys

from PySide6.QtCore import QObject, QTimer

_RELEASE_MS = 60_000


def collect_little_and_often() -> None:
    """The libraries are loaded, and each search of them for garbage would take several frames."""
    gc.freeze()
    gc.set_threshold(2_000)


def release_free_memory() -> None:
    """glibc keeps what each thread has freed, so the process grows as fits land on new threads."""
    if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
        libc.malloc_trim(0)


def keep_releasing(parent: QObject) -> None:
    timer = QTimer(parent, interval=_RELEASE_MS)
    timer.timeout.connect(release_free_memory)
    timer.start()
