"""`ensemble-explorer [SOURCE]`: the window."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from explorer.cli import source
from explorer.data.dataset import InputError
from explorer.model.document import Document
from explorer.system import window_problem

_READ_AT_ONCE = 5_000_000
"""Bytes. A larger file is read with the window already up."""


def run(options: Namespace) -> int:
    source.check(options)
    large = _is_large(options.file)
    document = None if large else _document(options)
    if problem := window_problem():
        raise InputError(problem)

    from explorer.views import app

    if large:
        return app.run_reading(options.file, partial(source.read, options))
    return app.run(document, options.file if source.is_document(options) else None)


def _document(options: Namespace) -> Document | None:
    if source.has_source(options):
        return source.read(options)
    if source.given(options, *source.BOOSTING_FLAGS, "seed"):
        return source.configured(Document.of(), options)
    return None


def _is_large(path: Path | None) -> bool:
    try:
        return path is not None and path.stat().st_size > _READ_AT_ONCE
    except OSError:
        return False  # Reading it will say why.
