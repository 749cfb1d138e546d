"""Painting from the command line, which needs no display."""

import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.cli.console import tell
from explorer.data.dataset import InputError

if TYPE_CHECKING:
    from explorer.export.job import Job


def start_qt() -> None:
    """Call this before importing anything that paints."""
    from explorer.views.application import started_for_painting

    started_for_painting()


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
