"""Measuring text, so that nothing is clipped or overlaps."""

from functools import cache, lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetricsF, QGlyphRun, QTextLayout, QTextOption

from explorer.render.theme import SMALL, font

LEADING = 1.3
"""The height of a line, in text sizes."""


@cache
def _metrics(size: int, bold: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(size, bold))


@cache
def cap_height(size: int, bold: bool) -> float:
    return _metrics(size, bold).capHeight()


@lru_cache(maxsize=1024)
def shaped(text: str, size: int, bold: bool) -> tuple[list[QGlyphRun], float]:
    """A line's glyphs and its ascent. Most text stays from one frame to the next."""
    layout = QTextLayout(text, font(size, bold))
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return layout.glyphRuns(), line.ascent()


@lru_cache(maxsize=4096)
def width_of(text: str, size: int = SMALL, bold: bool = False) -> float:
    return _metrics(size, bold).horizontalAdvance(text)


def elided(text: str, width: float, size: int = SMALL, bold: bool = False) -> str:
    """The text on one line, shortened in the middle if it is wider than `width`."""
    text = text.replace("\n", " ")
    if width_of(text, size, bold) <= width:
        return text
    return _metrics(size, bold).elidedText(text, Qt.TextElideMode.ElideMiddle, width)


@lru_cache(maxsize=256)
def wrapped(text: str, width: float, size: int = SMALL) -> tuple[str, ...]:
    layout, lines = QTextLayout(text, font(size)), []
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(option)
    units = text.encode("utf-16-le")  # Qt counts in UTF-16 units
    layout.beginLayout()
    while text and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start, end = 2 * line.textStart(), 2 * (line.textStart() + line.textLength())
        lines.append(units[start:end].decode("utf-16-le").strip())
    layout.endLayout()
    return tuple(lines)
