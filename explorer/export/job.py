"""Writing files a page at a time, whole or not at all."""

from collections.abc import Callable, Generator, Mapping
from dataclasses import dataclass
from pathlib import Path

from explorer.methods.base import FitProgress
from explorer.storage.atomic import check_writable, write_together


@dataclass(frozen=True)
class Job:
    """Files whose pages are still to be painted. None is touched until all are ready."""

    files: Mapping[Path, Generator[None, None, bytes]]
    pages: int
    prepare: Callable[[int, FitProgress], None] = lambda number, progress: None
    """Fits a page and builds its pictures ahead of its step, on any thread. It is given the
    page's number, from 0, and a function to report to, which raises to cancel."""

    def __post_init__(self) -> None:
        for path in self.files:
            check_writable(path)

    def steps(self) -> Generator[None, None, None]:
        """Pauses after each page. Closing it cancels the job."""
        contents = {}
        for path, encoding in self.files.items():
            contents[path] = yield from encoding
        write_together(contents)

    def finish(self) -> None:
        for _ in self.steps():
            pass
