"""What can be told of a formula without typesetting it."""

import re
from itertools import accumulate

MAX_WORK = 1_200
"""Of one formula. This takes about half a second."""
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|.", re.DOTALL)
_DEPTH = {"{": 1, "}": -1, r"\left": 1, r"\right": -1, r"\begin": 1, r"\end": -1}


def tokens_of(latex: str) -> list[str]:
    return [token for token in _TOKEN.findall(latex) if token.strip()]


def depths_of(latex: str) -> list[int]:
    """How many groups each token is in."""
    return list(accumulate(_DEPTH.get(token, 0) for token in tokens_of(latex)))


def work_of(latex: str) -> int:
    """The time to typeset a symbol doubles with each level of nesting."""
    return sum(1 << max(depth, 0) for depth in depths_of(latex))
