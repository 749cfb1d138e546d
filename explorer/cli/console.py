"""The two streams of the console."""

import io
import sys


def tell(*sentences: str) -> None:
    """Notes and errors, which stay out of whatever is piped."""
    for sentence in filter(None, sentences):
        print(sentence, file=sys.stderr)


def put(text: str) -> None:
    """The result, in UTF-8."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    print(text, end="", flush=True)
