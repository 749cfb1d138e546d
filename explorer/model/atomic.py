"""Writing a file whole or not at all."""

from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from explorer.data.dataset import InputError


def write_atomically(path: Path, content: bytes) -> None:
    """Replace the file with `content`. On failure the old file stays, and InputError says why."""
    file = QSaveFile(str(path))
    opened = file.open(QIODevice.OpenModeFlag.WriteOnly)
    if not (opened and file.write(content) == len(content) and file.commit()):
        raise InputError(f"Cannot write {path}: {file.errorString()}.")
