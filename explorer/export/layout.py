"""One page of a figure: the window's own pictures, without its controls."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QRectF

from explorer.export.pages import Page
from explorer.model import catalogue, stage
from explorer.model.marks import Stroke, Tone
from explorer.model.picture import Sheet, Table
from explorer.model.run import Moment
from explorer.paint.card import CARD_HEIGHT, paint_caption
from explorer.paint.easel import Easel
from explorer.paint.film import FILM_HEIGHT, lay_out_film, paint_film
from explorer.paint.grid import paint_table
from explorer.paint.plot import paint_cell
from explorer.paint.sheet import paint_sheet
from explorer.paint.text import LEADING, elided, wrapped
from explorer.paint.theme import BODY, LARGE

MARGIN = 14
_GAP = 10
_HEADING_ROW = 26
_TITLE = LARGE + 4
_PANEL_SHARE = 0.32


@dataclass(frozen=True)
class Parts:
    """Which parts of the window a page has."""

    canvas: bool = True
    panels: bool = False
    """Those that the scene has open."""
    card: bool = True
    film: bool = False


def heading(moment: Moment) -> str:
    """Such as "Round 2 of 3 · Reweight"."""
    if moment.run is None or moment.cursor.round == 0 or len(moment.run.phases) == 1:
        return stage.position(moment)
    return f"{stage.position(moment)} · {moment.cursor.phase.capitalize()}"


def paint_page(page: Page, parts: Parts, paper: QRectF, easel: Easel) -> None:
    moment = page.moment
    room = QRectF(paper.toRect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    _paint_words(easel, page, room)
    if parts.film and (film := stage.film(moment)):
        strip = lay_out_film(film, _take_bottom(easel, room, FILM_HEIGHT + _GAP), film.current)
        paint_film(easel, film, strip, partial(paint_cell, easel))
    if parts.card:
        _paint_card(easel, moment, _take_bottom(easel, room, _HEADING_ROW + CARD_HEIGHT))
    panels = [p.build(moment) for p in catalogue.open_panels(moment.scene) if parts.panels]
    if parts.canvas:
        side = round(room.width() * _PANEL_SHARE) * len(panels)
        _paint(easel, stage.canvas(moment), room.adjusted(0, 0, -side, 0))
        room.setLeft(room.right() - side + 2 * _GAP)
    for number, panel in enumerate(panels):
        pitch = (room.width() + 2 * _GAP) // len(panels)
        left = room.left() + number * pitch
        _paint(easel, panel, QRectF(left, room.top(), pitch - 2 * _GAP, room.height()))


def _paint(easel: Easel, picture: Sheet | Table, rect: QRectF) -> None:
    if isinstance(picture, Table):
        paint_table(easel, picture, rect)
    else:
        paint_sheet(easel, picture, rect)


def _paint_words(easel: Easel, page: Page, room: QRectF) -> None:
    """The page's title and caption, taken off the top of the room."""
    if page.title:
        title = elided(page.title, room.width(), _TITLE, bold=True)
        easel.write(room.left(), room.top() + _TITLE / 2, title, Tone.INK, _TITLE, bold=True)
        room.setTop(room.top() + _TITLE + _GAP)
    if page.caption:
        height = round(len(wrapped(page.caption, room.width(), BODY + 1)) * LEADING * (BODY + 1))
        words = QRectF(room.left(), room.top(), room.width(), height)
        easel.paragraph(words, page.caption, Tone.INK, BODY + 1)
        room.setTop(words.bottom() + _GAP)


def _take_bottom(easel: Easel, room: QRectF, height: float) -> QRectF:
    """A band off the bottom of the room, under a thin rule."""
    band = QRectF(room.left(), room.bottom() - height, room.width(), height)
    rule = QLineF(band.left(), band.top() + 0.5, band.right(), band.top() + 0.5)
    easel.use(Stroke(Tone.FAINT, 1.0)).drawLine(rule)
    room.setBottom(band.top() - _GAP)
    return band.adjusted(0, _GAP, 0, 0)


def _paint_card(easel: Easel, moment: Moment, rect: QRectF) -> None:
    caption = stage.caption(moment)
    text = elided(caption.heading or heading(moment), rect.width(), BODY + 1, bold=True)
    easel.write(rect.left(), rect.top() + 7, text, Tone.ACCENT, BODY + 1, bold=True)
    paint_caption(easel, caption, rect.adjusted(0, rect.height() - CARD_HEIGHT, 0, 0))
