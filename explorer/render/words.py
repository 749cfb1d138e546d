"""The words of a lesson: a scene's title, a caption, a question, and the text of a slide."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QPointF, QRectF

from explorer.lessons.markdown import Blocks
from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext
from explorer.render.rich_layout import RichText, lay_out
from explorer.render.rich_text import fitted, paint_text
from explorer.render.text import LEADING, elided, width_of
from explorer.render.theme import BODY, LARGE

TITLE_HEIGHT = 30
_TITLE = LARGE + 4
_MAX_LINES = 4.5
_SLIDE_LINES, _SLIDE_COLUMNS = 19, 20
"""A slide's room is at least this many text sizes high and wide, which sets the largest size."""
_MEASURE = 36
"""The longest line that reads well, in text sizes."""
_SMALLEST_ON_A_SLIDE = 8


def paint_title(
    context: PaintContext, title: str, aside: str, rect: QRectF, quiet: bool = False
) -> None:
    """The title on the left of the rect's first line, and a quiet remark on the right."""
    middle, width = rect.top() + _TITLE / 2, rect.width() - width_of(aside, BODY) - 16
    colour, size = (ColourRole.ACCENT, BODY + 1) if quiet else (ColourRole.INK, _TITLE)
    context.write(rect.left(), middle, elided(title, width, size, True), colour, size, True)
    context.write(rect.right(), middle, aside, ColourRole.MUTED, BODY, align=1)


def height_for(captions: Iterable[Blocks], width: float, size: int = LARGE) -> int:
    """Enough for the longest, so that the picture below holds still from one to the next."""
    tallest = max(lay_out(caption, width, size).height for caption in captions)
    return math.ceil(min(tallest, _MAX_LINES * LEADING * size))


def paint_words(
    context: PaintContext,
    words: Blocks,
    rect: QRectF,
    colour: ColourRole = ColourRole.INK,
    largest: int = LARGE,
) -> None:
    paint_text(context, fitted(words, rect.width(), rect.height(), largest), rect.topLeft(), colour)


def fit_slide(blocks: Blocks, rect: QRectF) -> tuple[RichText, QPointF]:
    """A slide's whole text, and the corner that puts it a little above the middle of the rect."""
    largest = max(int(min(rect.height() / _SLIDE_LINES, rect.width() / _SLIDE_COLUMNS)), LARGE + 2)
    width = min(rect.width(), _MEASURE * largest)
    text = fitted(blocks, width, rect.height(), largest, _SMALLEST_ON_A_SLIDE)
    margin = QPointF((rect.width() - text.width) / 2, (rect.height() - text.height) * 0.42)
    return text, rect.topLeft() + margin


def paint_slide(
    context: PaintContext, blocks: Blocks, rect: QRectF, revealed: int | None = None
) -> None:
    paint_text(context, *fit_slide(blocks, rect), revealed=revealed)
