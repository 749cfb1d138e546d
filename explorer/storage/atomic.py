"""Writing files whole or not at all."""

from collections.abc import Mapping
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from explorer.data.dataset import InputError

CLOSE_IT = "If it is open, close it in the other program."


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file with `content`. On failure the old file stays, and InputError says why."""
    write_together({path: content})


def write_together(contents: Mapping[Path, bytes]) -> None:
    """Like `write_atomically`, but no file is replaced until the disk holds them all."""
    files = {path: QSaveFile(str(path)) for path in contents}
    # Unbuffered, since Qt forgets the cause of a write that fails during `commit`.
    mode = QIODevice.OpenModeFlag.WriteOnly | QIODevice.OpenModeFlag.Unbuffered
    try:
        for path, file in files.items():
            rest = contents[path]
            if not file.open(mode):
                raise _failure(path, file)
            while rest:  # a write that is cut short gives no cause, but the next one does
                if (written := file.write(rest)) <= 0:
                    raise _failure(path, file)
                rest = rest[written:]
        for path, file in files.items():
            if not file.commit():
                raise _failure(path, file)
    finally:
        for file in files.values():
            if file.isOpen():  # committing a cancelled file removes its temporary copy
                file.cancelWriting()
                file.commit()


def _failure(path: Path, file: QSaveFile) -> InputError:
    advice = f" {CLOSE_IT}" if file.error() == QSaveFile.FileError.RenameError else ""
    return InputError(f"Cannot write {path}: {file.errorString().rstrip('.')}.{advice}")
