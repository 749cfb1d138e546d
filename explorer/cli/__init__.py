"""The `ensemble-explorer` command. Each subcommand is a module, imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module

from explorer.cli.arguments import parse
from explorer.cli.console import tell

_BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status."""
    try:
        return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return _PIPE_CLOSED


def _run(argv: Sequence[str]) -> int:
    command, options = parse(argv)

    from explorer.data.dataset import InputError

    try:
        return int(import_module(f"explorer.cli.{command}").run(options))
    except InputError as error:
        problem = str(error)
    except ImportError as error:
        if "PySide6" not in (error.path or ""):
            raise
        from explorer.cli.painting import with_advice

        problem = with_advice(f"Qt cannot be loaded ({error}).")
    tell(f"ensemble-explorer: {problem}")
    return _BAD_INPUT
