"""Writing files a page at a time, whole or not at all."""

import os
from collections.abc import Generator, Mapping
from dataclasses import dataclass
from pathlib import Path

from explorer.data.dataset import InputError
from explorer.storage.atomic import CLOSE_IT, write_together


@dataclass(frozen=True)
class Job:
    """Files whose pages are still to be painted. None is touched until all are ready."""

    files: Mapping[Path, Generator[None, None, bytes]]
    pages: int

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


def check_writable(path: Path) -> None:
    """Find out before the work is done, not after it."""
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {path}: it is a folder.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {path.parent}.")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise InputError(f"Cannot write {path}: permission denied.")
        if path.is_file():
            _check_not_held(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error


def _check_not_held(path: Path) -> None:
    """Neither call changes the file, but Windows refuses them while another program holds it."""
    try:
        path.open("r+b").close()
        path.rename(path)
    except PermissionError as error:
        raise InputError(f"Cannot write {path}. {CLOSE_IT}") from error
