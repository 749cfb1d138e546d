"""A page of a figure, or the presenter's screen: the window's pictures without its controls."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QLineF, QRectF

from explorer.export.pages import Page
from explorer.methods.base import Snapshot
from explorer.panels import registry, view_model
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import PlotGrid, Table
from explorer.render.card import CARD_HEIGHT, paint_caption
from explorer.render.context import PaintContext
from explorer.render.film import FILM_HEIGHT, lay_out_film, paint_film
from explorer.render.plot import paint_cell
from explorer.render.plot_grid import paint_grid
from explorer.render.table import paint_table
from explorer.render.text import elided
from explorer.render.theme import BODY
from explorer.render.words import TITLE_HEIGHT, height_for, paint_title, paint_words

MARGIN = 14
_GAP = 10
_HEADING_ROW = 26
_PANEL_SHARE = 0.32
_NEEDS = {PlotGrid: (330, 0.4), Table: (520, 0.58)}
"""The width that a lone panel needs, and the share of a narrow page that it may take for it."""


@dataclass(frozen=True)
class Parts:
    """Which parts of the window a page has."""

    canvas: bool = True
    panels: bool = False
    """Those that the scene has open."""
    card: bool = True
    film: bool = False


def heading(snapshot: Snapshot) -> str:
    """Such as "Round 2 of 3 · Reweight"."""
    if snapshot.fit is None or snapshot.cursor.round == 0 or len(snapshot.fit.timeline.phases) == 1:
        return view_model.position(snapshot)
    return f"{view_model.position(snapshot)} · {snapshot.cursor.phase.capitalize()}"


@dataclass(frozen=True)
class Plan:
    """Where each part of a page stands. A part that it lacks has an empty rect."""

    title: QRectF
    caption: QRectF
    canvas: QRectF
    panels: tuple[QRectF, ...]
    card: QRectF
    film: QRectF


def plan_of(page: Page, parts: Parts, paper: QRectF, panels: Sequence[PlotGrid | Table]) -> Plan:
    scene = page.snapshot.scene
    room = QRectF(paper.toRect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    title = _take_top(room, TITLE_HEIGHT * bool(page.title), 0)
    captions = (scene.caption, *(stop.caption for stop in scene.stops)) if page.title else ()
    caption = _take_top(room, height_for((page.caption, *captions), room.width()), _GAP)
    has_film = parts.film and view_model.film(page.snapshot)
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


def paint_page(page: Page, parts: Parts, paper: QRectF, context: PaintContext) -> None:
    page = page.fitted()
    snapshot = page.snapshot
    panels = [p.build(snapshot) for p in registry.open_panels(snapshot.scene) if parts.panels]
    plan = plan_of(page, parts, paper, panels)
    paint_heading(context, page, plan)
    if parts.film and (film := view_model.film(snapshot)):
        paint_rule(context, plan.film)
        strip = lay_out_film(film, plan.film, film.current)
        paint_film(context, film, strip, partial(paint_cell, context))
    if parts.card:
        paint_card(context, snapshot, plan.card)
    if parts.canvas:
        paint_grid(context, view_model.canvas(snapshot), plan.canvas)
    for panel, rect in zip(panels, plan.panels, strict=True):
        _paint(context, panel, rect)


def paint_heading(context: PaintContext, page: Page, plan: Plan) -> None:
    if page.title:
        paint_title(context, page.title, page.place, plan.title)
    paint_words(context, page.caption, plan.caption)


def paint_card(context: PaintContext, snapshot: Snapshot, rect: QRectF) -> None:
    caption = view_model.caption(snapshot)
    text = caption.heading or heading(snapshot)
    if caption.heading and not snapshot.scene.workspace.has_points:
        text = f"{caption.heading} · {heading(snapshot)}"
    paint_card_heading(context, text, rect)
    paint_caption(context, caption, card_body(rect))


def paint_card_heading(context: PaintContext, text: str, card: QRectF) -> None:
    paint_rule(context, card)
    text = elided(text, card.width(), BODY + 1, bold=True)
    context.write(card.left(), card.top() + 7, text, ColourRole.ACCENT, BODY + 1, bold=True)


def card_body(card: QRectF) -> QRectF:
    return card.adjusted(0, card.height() - CARD_HEIGHT, 0, 0)


def paint_rule(context: PaintContext, below: QRectF) -> None:
    y = below.top() - _GAP + 0.5
    context.use(Stroke(ColourRole.FAINT, 1.0)).drawLine(QLineF(below.left(), y, below.right(), y))


def _side_width(panels: Sequence[PlotGrid | Table], width: float) -> int:
    needed, share = _NEEDS[type(panels[0])] if len(panels) == 1 else (0, 0)
    return round(max(width * _PANEL_SHARE, min(needed, width * share))) * len(panels)


def _paint(context: PaintContext, picture: PlotGrid | Table, rect: QRectF) -> None:
    if isinstance(picture, Table):
        paint_table(context, picture, rect)
    else:
        paint_grid(context, picture, rect)


def _take_top(room: QRectF, height: float, gap: float) -> QRectF:
    band = QRectF(room.left(), room.top(), room.width(), height)
    room.setTop(band.bottom() + gap * bool(height))
    return band


def _take_bottom(room: QRectF, height: float) -> QRectF:
    """A band off the bottom of the room, less the gap under its rule."""
    band = QRectF(room.left(), room.bottom() - height, room.width(), height)
    room.setBottom(band.top() - _GAP)
    return band.adjusted(0, _GAP, 0, 0)
