"""Painting from the command line, which needs no display."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli.console import tell
from explorer.data.dataset import InputError
from explorer.system import drawing_platforms, install_advice, missing_packages

if TYPE_CHECKING:
    from explorer.export.job import Job


def start_qt() -> None:
    """Call this before importing anything that paints."""
    from PySide6.QtGui import QFontDatabase

    from explorer.views.application import started

    # Qt keeps its first platform, so a display is taken if there is one: a window may follow.
    # Windows and macOS always have one, and their fonts come with it.
    started(*(["-platform", drawing_platforms()] if sys.platform == "linux" else []))
    if not QFontDatabase.families():
        raise InputError(with_advice("No font is installed."))


def check_not_source(options: Namespace, *paths: Path) -> None:
    from explorer.storage.atomic import check_writable

    for path in paths:
        check_writable(path)
        if options.file and options.file.exists() and path.exists() and path.samefile(options.file):
            raise InputError(f"{path} is the file that is read. Choose another name for --out.")


def carry_out(job: "Job") -> None:
    """Count the pages on a terminal, and say what was written."""
    counts = job.pages > 1 and sys.stderr.isatty()
    for done, _ in enumerate(job.steps(), 1):
        if counts:
            print(f"Page {done:,} of {job.pages:,}", end="\r", file=sys.stderr, flush=True)
    if counts:
        print(" " * 24, end="\r", file=sys.stderr)
    tell(f"Wrote {' and '.join(map(str, job.files))}.")


def with_advice(cause: str) -> str:
    """The cause, and which of the system's packages to install."""
    packages = missing_packages(window=False)
    return f"{cause} {install_advice(packages)}" if packages else cause
