"""The `ensemble-explorer` command. Each subcommand is a module, imported only when it is run."""

import gc
import os
import sys
import threading
from collections.abc import Sequence
from importlib import import_module

from explorer.cli.arguments import parse
from explorer.cli.console import prepare_streams, tell

_FAILED, _BAD_INPUT, _INTERRUPTED, _PIPE_CLOSED = 1, 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command line, and return its exit status. Without `argv`, be the program."""
    prepare_streams()
    if argv is None:  # Imports make little garbage, yet the search for it is a tenth of a launch.
        gc.set_threshold(100_000)
    status = _status_of(sys.argv[1:] if argv is None else argv)
    if argv is None and _is_busy():
        # Everything is saved by now, and Python would wait for a compile that nobody needs.
        os._exit(status)
    return status


def _is_busy() -> bool:
    others = set(threading.enumerate()) - {threading.current_thread()}
    return any(not thread.daemon for thread in others)


def _status_of(argv: Sequence[str]) -> int:
    try:
        try:
            return _run(argv)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        # Python flushes once more as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        tell(f"ensemble-explorer: {error}.")
        return _FAILED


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
        from explorer.system import with_advice

        problem = with_advice(f"Qt cannot be loaded ({error}).")
    tell(f"ensemble-explorer: {problem}")
    return _BAD_INPUT
