"""Writing files whole or not at all."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path
from secrets import token_hex

from explorer.data.dataset import InputError

_CLOSE_IT = "If it is open, close it in the other program."


def check_writable(path: Path) -> None:
    """Raise InputError now, and not after the work is done."""
    try:
        if path.exists() and not path.is_file():
            raise _cannot_write(path, "it is a folder" if path.is_dir() else "it is not a file")
        if not path.parent.is_dir():
            raise _cannot_write(path, f"there is no folder {path.parent}")
        if not os.access(path if path.exists() else path.parent, os.W_OK):
            raise _cannot_write(path, "permission denied")
    except OSError as error:
        raise _cannot_write(path, error.strerror) from error
    try:
        if path.exists():
            # Neither call changes the file, but Windows refuses them while a program holds it.
            path.open("r+b").close()
            path.rename(path)
    except OSError as error:
        raise InputError(f"Cannot write {path}. {_CLOSE_IT}") from error


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file with `content`. On failure the old file stays, and InputError says why."""
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Like `write_atomically`, but no file is replaced until the disk holds them all."""
    copies: dict[Path, Path] = {}
    try:
        for path, content in contents.items():
            check_writable(path)
            copy = path.resolve().with_name(f"{path.name[:60]}.{token_hex(4)}")
            with copy.open("xb") as file:
                copies[path] = copy
                if path.exists():
                    shutil.copymode(path, copy)
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        for path, copy in copies.items():
            copy.replace(path.resolve())
    except OSError as error:
        raise _cannot_write(path, error.strerror) from error
    finally:
        for copy in copies.values():
            copy.unlink(missing_ok=True)


def _cannot_write(path: Path, cause: str | None) -> InputError:
    return InputError(f"Cannot write {path}: {cause}.")
