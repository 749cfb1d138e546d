"""Writing to a console that may not know Greek."""

import io
import sys
from typing import TextIO

_SPELLED = {
    "ε": "eps",
    "α": "alpha",
    "β": "beta",
    "ν": "nu",
    "∏": "prod ",
    "½": "1/2",
    "\u0304": "bar",
    "−": "-",
    "≤": "<=",
    "×": "x",
    "·": "-",
    "…": "...",
    "“": '"',
    "”": '"',
    **dict(zip("₀₁₂₃₄₅₆₇₈₉", "0123456789", strict=True)),
}


def legible(text: str, stream: TextIO) -> str:
    """The text with whatever the stream cannot encode spelled out or, failing that, escaped."""
    encoding = stream.encoding or "utf-8"
    lacking = {ord(c): word for c, word in _SPELLED.items() if not c.encode(encoding, "ignore")}
    return text.translate(lacking).encode(encoding, "backslashreplace").decode(encoding)


def tell(*sentences: str) -> None:
    """Notes and errors, which stay out of whatever is piped."""
    for sentence in filter(None, sentences):
        print(legible(sentence, sys.stderr), file=sys.stderr)


def put(text: str, encoding: str | None = None) -> None:
    """The result, in the console's own encoding unless one is given."""
    if encoding and isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=encoding)
    print(legible(text, sys.stdout), end="", flush=True)
