"""A page of a figure, or the presenter's screen: the window's pictures without its controls."""

from collections.abc import Sequence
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
from explorer.paint.text import elided
from explorer.paint.theme import BODY
from explorer.paint.words import TITLE_HEIGHT, height_for, paint_title, paint_words

MARGIN = 14
_GAP = 10
_HEADING_ROW = 26
_PANEL_SHARE = 0.32
_NEEDS = {Sheet: (330, 0.4), Table: (520, 0.58)}
"""The width that a lone panel needs, and the share of a narrow page that it may take for it."""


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


@dataclass(frozen=True)
class Plan:
    """Where each part of a page stands. A part that it lacks has an empty rect."""

    title: QRectF
    caption: QRectF
    canvas: QRectF
    panels: tuple[QRectF, ...]
    card: QRectF
    film: QRectF


def plan_of(page: Page, parts: Parts, paper: QRectF, panels: Sequence[Sheet | Table]) -> Plan:
    scene = page.moment.scene
    room = QRectF(paper.toRect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    title = _take_top(room, TITLE_HEIGHT * bool(page.title), 0)
    captions = (scene.caption, *(stop.caption for stop in scene.stops)) if page.title else ()
    caption = _take_top(room, height_for((page.caption, *captions), room.width()), _GAP)
    has_film = parts.film and stage.film(page.moment)
    film = _take_bottom(room, FILM_HEIGHT + _GAP) if has_film else QRectF()
    card = _take_bottom(room, _HEADING_ROW + CARD_HEIGHT) if parts.card else QRectF()
    canvas = QRectF()
    if parts.canvas:
        side = _side_width(panels, room.width())
        canvas = room.adjusted(0, 0, -side, 0)
        room.setLeft(room.right() - side + 2 * _GAP)
    pitch = (room.width() + 2 * _GAP) // max(len(panels), 1)
    first = QRectF(room.left(), room.top(), pitch - 2 * _GAP, room.height())
    beside = tuple(first.translated(number * pitch, 0) for number in range(len(panels)))
    return Plan(title, caption, canvas, beside, card, film)


def paint_page(page: Page, parts: Parts, paper: QRectF, easel: Easel) -> None:
    page = page.fitted()
    moment = page.moment
    panels = [p.build(moment) for p in catalogue.open_panels(moment.scene) if parts.panels]
    plan = plan_of(page, parts, paper, panels)
    paint_heading(easel, page, plan)
    if parts.film and (film := stage.film(moment)):
        paint_rule(easel, plan.film)
        strip = lay_out_film(film, plan.film, film.current)
        paint_film(easel, film, strip, partial(paint_cell, easel))
    if parts.card:
        paint_card(easel, moment, plan.card)
    if parts.canvas:
        paint_sheet(easel, stage.canvas(moment), plan.canvas)
    for panel, rect in zip(panels, plan.panels, strict=True):
        _paint(easel, panel, rect)


def paint_heading(easel: Easel, page: Page, plan: Plan) -> None:
    if page.title:
        paint_title(easel, page.title, page.place, plan.title)
    paint_words(easel, page.caption, plan.caption)


def paint_card(easel: Easel, moment: Moment, rect: QRectF) -> None:
    caption = stage.caption(moment)
    text = caption.heading or heading(moment)
    if caption.heading and not moment.scene.workspace.has_points:
        text = f"{caption.heading} · {heading(moment)}"
    paint_card_heading(easel, text, rect)
    paint_caption(easel, caption, card_body(rect))


def paint_card_heading(easel: Easel, text: str, card: QRectF) -> None:
    paint_rule(easel, card)
    text = elided(text, card.width(), BODY + 1, bold=True)
    easel.write(card.left(), card.top() + 7, text, Tone.ACCENT, BODY + 1, bold=True)


def card_body(card: QRectF) -> QRectF:
    return card.adjusted(0, card.height() - CARD_HEIGHT, 0, 0)


def paint_rule(easel: Easel, below: QRectF) -> None:
    y = below.top() - _GAP + 0.5
    easel.use(Stroke(Tone.FAINT, 1.0)).drawLine(QLineF(below.left(), y, below.right(), y))


def _side_width(panels: Sequence[Sheet | Table], width: float) -> int:
    needed, share = _NEEDS[type(panels[0])] if len(panels) == 1 else (0, 0)
    return round(max(width * _PANEL_SHARE, min(needed, width * share))) * len(panels)


def _paint(easel: Easel, picture: Sheet | Table, rect: QRectF) -> None:
    if isinstance(picture, Table):
        paint_table(easel, picture, rect)
    else:
        paint_sheet(easel, picture, rect)


def _take_top(room: QRectF, height: float, gap: float) -> QRectF:
    band = QRectF(room.left(), room.top(), room.width(), height)
    room.setTop(band.bottom() + gap * bool(height))
    return band


def _take_bottom(room: QRectF, height: float) -> QRectF:
    """A band off the bottom of the room, less the gap under its rule."""
    band = QRectF(room.left(), room.bottom() - height, room.width(), height)
    room.setBottom(band.top() - _GAP)
    return band.adjusted(0, _GAP, 0, 0)
