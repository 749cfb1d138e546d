"""Writing files a page at a time, whole or not at all."""

from collections.abc import Callable, Generator, Mapping
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from explorer.methods.base import FitProgress
from explorer.storage.atomic import check_writable, write_together

Pending = list[Future[Any]] | None
"""What a page has left to other threads. The next step waits for it, so a window does first."""
Encoding = Generator[Pending, None, bytes]


@dataclass(frozen=True)
class Job:
    """Files whose pages are still to be painted. None is touched until all are ready."""

    files: Mapping[Path, Encoding]
    pages: int
    prepare: Callable[[int, FitProgress], None] = lambda number, progress: None
    """Fits a page and builds its pictures ahead of its step, on any thread. It is given the
    page's number, from 0, and a function to report to, which raises to cancel."""

    def __post_init__(self) -> None:
        for path in self.files:
            check_writable(path)

    def steps(self) -> Generator[Pending, None, None]:
        """Pauses after each page. Closing it cancels the job."""
        contents = {}
        for path, encoding in self.files.items():
            contents[path] = yield from encoding
        write_together(contents)

    def finish(self) -> None:
        for _ in self.steps():
            pass
