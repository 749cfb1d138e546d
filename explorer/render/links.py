"""Words to click on the edge of a frame, and the name and score on either side of a strip."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import Link, Plot, Strip
from explorer.render.context import PaintContext
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY

STRIP_LEFT, STRIP_RIGHT = 156, 108
_HEIGHT, _GAP, _BAR = 21.0, 6.0, 38.0


def link_rects(plot: Plot, frame: QRectF) -> Iterator[tuple[Link, QRectF]]:
    """Where each link stands. Those on the edge that find no room are left out."""
    left = frame.left() + _GAP
    for index, link in enumerate(plot.links):
        width = min(width_of(link.text, BODY, True) + 2 * _GAP + 4, frame.width() - 2 * _GAP)
        if index == 0 or left + width <= frame.right():
            yield link, QRectF(left, frame.top() + _GAP, width, _HEIGHT)
        left += width + _GAP
    if strip := plot.strip:
        name = QRectF(frame.left() - STRIP_LEFT, frame.top(), STRIP_LEFT - _GAP, frame.height())
        yield strip.name, name
        if strip.more:
            yield strip.more, QRectF(name.left(), name.bottom(), name.width(), _HEIGHT)


def paint_link(context: PaintContext, link: Link, rect: QRectF) -> None:
    paper = context.theme.colour(ColourRole.PAPER, 0.92)
    context.use(Stroke(ColourRole.ACCENT, 1.25), paper).drawRoundedRect(rect, 10, 10)
    text = elided(link.text, rect.width() - 2 * _GAP, BODY, True)
    context.write(rect.center().x(), rect.center().y(), text, ColourRole.ACCENT, BODY, True, 0.5)


def paint_strip(context: PaintContext, strip: Strip, frame: QRectF) -> None:
    middle, right = frame.center().y(), frame.left() - _GAP - 2
    colour = ColourRole.ACCENT if strip.lit else ColourRole.INK
    name = elided(strip.name.text, right, BODY, strip.lit)
    context.write(right, middle, name, colour, BODY, strip.lit, align=1)
    if strip.more:
        context.write(right, frame.bottom() + 10, strip.more.text, align=1)
    if strip.bar > 0:
        fill = context.theme.colour(ColourRole.ACCENT if strip.lit else ColourRole.FAINT)
        bar = QRectF(frame.right() + _GAP + 2, middle - 5, max(_BAR * strip.bar, 1), 10)
        context.use(None, fill).drawRect(bar)
    colour = ColourRole.ACCENT if strip.lit else ColourRole.MUTED
    context.write(
        frame.right() + STRIP_RIGHT - 2, middle, strip.score, colour, bold=strip.lit, align=1
    )
