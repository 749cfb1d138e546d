"""`ensemble-explorer [SOURCE]`: the window."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from explorer.cli import flags, settings, source
from explorer.data.dataset import InputError
from explorer.document.document import Document
from explorer.methods.opening import new_document
from explorer.system import window_problem

_READ_AT_ONCE = 5_000_000
"""Bytes. A larger file is read with the window already up."""


def run(options: Namespace) -> int:
    source.check(options)
    # With no console, only the window can say what is wrong with a file.
    in_window = options.file is not None and (sys.__stderr__ is None or _is_large(options.file))
    document = None if in_window else _document(options)
    if problem := window_problem():
        raise InputError(problem)

    from explorer.controllers.imports import remove_import_hook

    remove_import_hook()  # before the imports that it would slow down

    from explorer.views import app

    if in_window:
        return app.run_reading(options.file, partial(source.read, options))
    return app.run(document, options.file if source.is_document(options) else None)


def _document(options: Namespace) -> Document | None:
    if source.has_source(options):
        return source.read(options)
    if flags.given(options, *settings.MODEL_FLAGS, "seed", "method"):
        return settings.configured(new_document(), options)
    return None


def _is_large(path: Path) -> bool:
    try:
        return path.stat().st_size > _READ_AT_ONCE
    except OSError:
        return False  # Reading it will say why.
