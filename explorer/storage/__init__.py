"""Documents as files: readable, versioned JSON."""

from collections.abc import Callable
from pathlib import Path

from explorer.data.dataset import MAX_BYTES, InputError
from explorer.document.document import Document
from explorer.storage.atomic import write_atomically
from explorer.storage.writing import encoded

SUFFIX = ".ensemble"
_TOO_LARGE = f"a document may be at most {MAX_BYTES // 1_000_000} MB."


def is_document(path: Path) -> bool:
    return path.suffix.lower() == SUFFIX


def read_document(path: Path) -> Document:
    """Anything wrong with the file raises InputError, which says where."""
    from explorer.storage.reading import decoded

    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(_TOO_LARGE)
        return decoded(path.read_bytes())
    except OSError as error:
        raise InputError(f"{path} cannot be opened: {error.strerror}.") from error
    except InputError as error:
        raise InputError(f"{path.name} cannot be opened: {error}") from error


def write_document(
    path: Path, document: Document, progress: Callable[[float], None] = lambda _: None
) -> None:
    """Write it whole, or raise InputError and leave the old file as it was."""
    content = encoded(document, progress)
    if len(content) > MAX_BYTES:
        raise InputError(f"Cannot write {path}: {_TOO_LARGE} Remove some points or scenes.")
    write_atomically(path, content)
