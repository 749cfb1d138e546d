"""The two streams of the console."""

import io
import os
import sys
from pathlib import Path


def prepare_streams() -> None:
    """Under pythonw both streams are None. What is written to them then goes nowhere.

    Output is UTF-8. Windows would give a pipe or a file a code page, with no ε or λ.
    """
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def tell(*sentences: str) -> None:
    """Notes and errors, which stay out of whatever is piped."""
    for sentence in filter(None, sentences):
        print(sentence, file=sys.stderr)


def put(text: str) -> None:
    """The result."""
    print(text, end="", flush=True)
