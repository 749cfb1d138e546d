"""Copies of unsaved work. Each window has its own, locked for as long as its process lives."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Self
from uuid import uuid4

from PySide6.QtCore import QLockFile

from explorer.data.dataset import InputError
from explorer.document.document import Document
from explorer.storage import SUFFIX, write_document


class Recovery:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = QLockFile(str(path.with_suffix(".lock")))
        self._lock.setStaleLockTime(0)  # stale when its process is gone, never through age

    @classmethod
    def fresh(cls, folder: Path) -> Self:
        return cls(folder / f"{uuid4().hex}{SUFFIX}")

    @classmethod
    def abandoned(cls, folder: Path) -> Iterator[Self]:
        """Those that no running window holds, newest first. Each comes locked."""
        copies = map(cls, folder.glob(f"*{SUFFIX}"))
        for copy in sorted(copies, key=lambda copy: copy.time, reverse=True):
            if copy._lock.tryLock(0):
                if copy.path.exists():
                    yield copy
                else:
                    copy.release()

    @property
    def time(self) -> datetime:
        with suppress(OSError):  # its window has just removed it
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        return datetime.min

    def write(self, document: Document) -> None:
        folder = self.path.parent
        with suppress(OSError):  # then the lock fails too
            folder.mkdir(0o700, parents=True, exist_ok=True)
        if not (self._lock.isLocked() or self._lock.tryLock(0)):
            raise InputError(f"Cannot write in {folder}.")
        write_document(self.path, document)

    def discard(self) -> None:
        # With it go the temporary files of a process that was killed while it wrote.
        for path in self.path.parent.glob(f"{self.path.name}*"):
            with suppress(OSError):
                path.unlink()

    def release(self) -> None:
        """Leave the copy, if there is one, for the next start to offer."""
        self._lock.unlock()
