"""The words of a lesson: a scene's title, a caption, and a question to the class."""

import re
from collections.abc import Iterable

from PySide6.QtCore import QRectF

from explorer.plotspec.marks import ColourRef, ColourRole
from explorer.render.context import PaintContext
from explorer.render.text import LEADING, elided, width_of, wrapped
from explorer.render.theme import BODY, LARGE, SMALL

TITLE_HEIGHT = 30
_TITLE = LARGE + 4
_MAX_LINES = 4


def paint_title(context: PaintContext, title: str, aside: str, rect: QRectF) -> None:
    """The title on the left of the rect's first line, and a quiet remark on the right."""
    middle, width = rect.top() + _TITLE / 2, rect.width() - width_of(aside, BODY) - 16
    context.write(
        rect.left(), middle, elided(title, width, _TITLE, True), ColourRole.INK, _TITLE, True
    )
    context.write(rect.right(), middle, aside, ColourRole.MUTED, BODY, align=1)


def height_for(captions: Iterable[str], width: float) -> int:
    """Enough for the longest, so that the picture below holds still from one to the next."""
    lines = max(len(_lines(caption, width, LARGE)) for caption in captions)
    return int(min(lines, _MAX_LINES) * LEADING * LARGE + 0.99)


def fitting(text: str, rect: QRectF, largest: int = LARGE) -> tuple[tuple[str, ...], int]:
    """The lines, and the largest size at which they fit. What fits at no size ends in "…"."""
    for size in range(largest, SMALL - 1, -1):
        lines, capacity = _lines(text, rect.width(), size), int(rect.height() // (LEADING * size))
        if len(lines) <= capacity:
            return lines, size
    return (*lines[: capacity - 1], f"{lines[max(capacity - 1, 0)][:-2]}…"), size


def paint_words(
    context: PaintContext,
    text: str,
    rect: QRectF,
    colour: ColourRef = ColourRole.INK,
    largest: int = LARGE,
) -> None:
    lines, size = fitting(text, rect, largest)
    for number, line in enumerate(lines):
        context.write(rect.left(), rect.top() + (number + 0.5) * LEADING * size, line, colour, size)


def _lines(text: str, width: float, size: int) -> tuple[str, ...]:
    """Wrapped as one paragraph, in which "α = 0.42" stays together."""
    return wrapped(re.sub(" ([=≤≥<>]) ", "\xa0\\1\xa0", " ".join(text.split())), width, size)
