"""A page of a figure, or the presenter's screen: the window's pictures without its controls."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF

from explorer.document.scene import Layout
from explorer.export.pages import Page
from explorer.lessons.markdown import Blocks, blocks_of
from explorer.lessons.stops import awaits_panel
from explorer.methods.base import Snapshot
from explorer.panels import registry, view_model
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import Caption, Film, PlotGrid, Table
from explorer.render.card import CARD_HEIGHT, paint_caption
from explorer.render.context import PaintContext
from explorer.render.film import FILM_HEIGHT, paint_film, with_terms
from explorer.render.grid_item import fitting_scale, paint_grid
from explorer.render.listing import typeset_ahead
from explorer.render.rich_layout import formula_errors
from explorer.render.table import paint_table
from explorer.render.text import elided
from explorer.render.theme import BODY, LARGE
from explorer.render.words import TITLE_HEIGHT, height_for, paint_slide, paint_title, paint_words

MARGIN = 14
_GAP = 10
_HEADING_ROW = 26
_PANEL_SHARE, _TEXT_SHARE = 0.32, 0.45
PROMPT = "What do you think?"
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

    def on(self, page: Page) -> "Parts":
        """These parts, unless the page is a slide with a layout of its own."""
        if page.slide.layout is Layout.PICTURE:
            return self
        return Parts(page.slide.shows_canvas, page.slide.layout is Layout.PANEL, card=False)


def heading(snapshot: Snapshot) -> str:
    """Such as "Round 2 of 3 · Reweight"."""
    if snapshot.fit is None or snapshot.cursor.round == 0 or len(snapshot.fit.timeline.phases) == 1:
        return view_model.position(snapshot)
    return f"{view_model.position(snapshot)} · {snapshot.cursor.phase.capitalize()}"


@dataclass(frozen=True)
class PageContents:
    """A fitted page and the pictures on it."""

    page: Page
    canvas: PlotGrid
    caption: Caption
    panels: tuple[PlotGrid | Table, ...] = ()
    film: Film | None = None


def contents_of(
    page: Page, parts: Parts, width: float = 0, max_panels: int | None = None
) -> PageContents:
    """For a page of this width. It touches no Qt, so a worker may call it."""
    snapshot, parts = page.snapshot, parts.on(page)
    for words in (*_captions(page), page.slide.blocks):
        formula_errors(words)  # typesets them
    max_panels = 1 if page.slide.layout is Layout.PANEL else max_panels
    panels = registry.open_panels(snapshot.scene)[:max_panels] if parts.panels else ()
    return PageContents(
        page,
        view_model.canvas(snapshot) if parts.canvas else PlotGrid(),
        view_model.caption(snapshot),
        tuple(typeset_ahead(panel.build(snapshot)) for panel in panels),
        with_terms(view_model.film(snapshot), width) if parts.film else None,
    )


@dataclass(frozen=True)
class PageLayout:
    """Where each part of a page stands. A part that it lacks has an empty rect."""

    title: QRectF
    caption: QRectF
    canvas: QRectF
    panels: tuple[QRectF, ...]
    card: QRectF
    film: QRectF
    text: QRectF


def lay_out_page(contents: PageContents, parts: Parts, paper: QRectF) -> PageLayout:
    page, panels, parts = contents.page, contents.panels, parts.on(contents.page)
    free = QRectF(paper.toRect()).adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
    title = _take_top(free, TITLE_HEIGHT * bool(page.title), 0)
    caption = _take_top(free, height_for(_captions(page), free.width()), _GAP)
    text = _take_text(free, page.slide.layout)
    film = _take_bottom(free, FILM_HEIGHT + _GAP) if contents.film else QRectF()
    card = _take_bottom(free, _HEADING_ROW + CARD_HEIGHT) if parts.card else QRectF()
    canvas = QRectF()
    if parts.canvas:
        awaited = parts.panels and awaits_panel(page.snapshot.scene)
        side = side_width(panels or (PlotGrid(),) * awaited, free.width())
        canvas = free.adjusted(0, 0, -side, 0)
        free.setLeft(free.right() - side + 2 * _GAP)
    pitch = (free.width() + 2 * _GAP) // max(len(panels), 1)
    first = QRectF(free.left(), free.top(), pitch - 2 * _GAP, free.height())
    beside = tuple(first.translated(number * pitch, 0) for number in range(len(panels)))
    return PageLayout(title, caption, canvas, beside, card, film, text)


def paint_page(context: PaintContext, contents: PageContents, parts: Parts, paper: QRectF) -> None:
    page, parts = contents.page, parts.on(contents.page)
    plan = lay_out_page(contents, parts, paper)
    paint_heading(context, page, plan)
    paint_slide(context, page.slide.blocks, plan.text, page.slide.revealed)
    if contents.film:
        paint_rule(context, plan.film)
        paint_film(context, contents.film, plan.film)
    if parts.card:
        paint_card(context, contents, plan.card)
    if parts.canvas:
        paint_grid(context, contents.canvas, plan.canvas)
    for panel, rect in zip(contents.panels, plan.panels, strict=True):
        paint_panel(context, panel, rect)


def paint_panel(context: PaintContext, panel: PlotGrid | Table, rect: QRectF) -> None:
    if isinstance(panel, Table):
        paint_table(context, panel, rect)
        return
    with context.saved() as painter:
        painter.scale(scale := fitting_scale(panel, rect.size()), scale)
        paint_grid(context, panel, QRectF(rect.topLeft() / scale, rect.size() / scale))


def paint_heading(context: PaintContext, page: Page, plan: PageLayout) -> None:
    if page.title:
        blocks = page.slide.blocks if page.slide.layout is Layout.TEXT else ()
        has_own_title = bool(blocks) and blocks[0].is_heading
        paint_title(context, page.title, page.position, plan.title, quiet=has_own_title)
    paint_words(context, _captions(page)[0], plan.caption)


def paint_question(context: PaintContext, question: Blocks, plan: PageLayout) -> None:
    """In place of the step card or, on a page without one, of its text, caption or panel."""
    if plan.card.isEmpty() and plan.text.isEmpty() and not plan.canvas.isEmpty():
        context.painter.fillRect(plan.caption, context.theme.colour(ColourRole.PAPER))
        paint_words(context, question, plan.caption, ColourRole.ACCENT, LARGE + 2)
    elif plan.card.isEmpty():
        title = blocks_of(f"# {PROMPT}")
        paint_slide(context, title + question, plan.panels[0] if plan.panels else plan.text)
    else:
        paint_card_heading(context, PROMPT, plan.card)
        paint_words(context, question, card_body(plan.card), ColourRole.INK, LARGE + 8)


def card_heading(contents: PageContents) -> str:
    caption, snapshot = contents.caption, contents.page.snapshot
    if caption.heading and not snapshot.scene.workspace.has_points:
        return f"{caption.heading} · {heading(snapshot)}"
    return caption.heading or heading(snapshot)


def paint_card(context: PaintContext, contents: PageContents, rect: QRectF) -> None:
    paint_card_heading(context, card_heading(contents), rect)
    paint_caption(context, contents.caption, card_body(rect))


def paint_card_heading(context: PaintContext, text: str, card: QRectF) -> None:
    paint_rule(context, card)
    text = elided(text, card.width(), BODY + 1, bold=True)
    context.write(card.left(), card.top() + 7, text, ColourRole.ACCENT, BODY + 1, bold=True)


def card_body(card: QRectF) -> QRectF:
    return card.adjusted(0, card.height() - CARD_HEIGHT, 0, 0)


def paint_rule(context: PaintContext, below: QRectF) -> None:
    y = below.top() - _GAP + 0.5
    context.use(Stroke(ColourRole.FAINT, 1.0)).drawLine(QLineF(below.left(), y, below.right(), y))


def _captions(page: Page) -> list[Blocks]:
    """The page's own, and then the others that its picture must leave room for."""
    scene, texts = page.snapshot.scene, [page.caption]
    if page.title and page.slide.layout is not Layout.TEXT:
        stops = [stop for stop in scene.stops if stop.layout is page.slide.layout]
        texts += [scene.caption, *(stop.caption for stop in stops)]
    return [blocks_of(text, scene.markdown) for text in texts]


def _take_text(free: QRectF, layout: Layout) -> QRectF:
    """All of the free space within wide margins, or a column off its left."""
    if layout is Layout.TEXT:
        return free.adjusted(2 * MARGIN, 0, -2 * MARGIN, -MARGIN)
    if layout is not Layout.BESIDE:
        return QRectF()
    column = QRectF(free.left(), free.top(), round(free.width() * _TEXT_SHARE), free.height())
    free.setLeft(column.right())
    return column.adjusted(0, 0, -3 * _GAP, 0)


def side_width(panels: Sequence[PlotGrid | Table], width: float) -> int:
    needed, share = _NEEDS[type(panels[0])] if len(panels) == 1 else (0, 0)
    return round(max(width * _PANEL_SHARE, min(needed, width * share))) * len(panels)


def _take_top(free: QRectF, height: float, gap: float) -> QRectF:
    band = QRectF(free.left(), free.top(), free.width(), height)
    free.setTop(band.bottom() + gap * bool(height))
    return band


def _take_bottom(free: QRectF, height: float) -> QRectF:
    """A band off the bottom of the free space, less the gap under its rule."""
    band = QRectF(free.left(), free.bottom() - height, free.width(), height)
    free.setBottom(band.top() - _GAP)
    return band.adjusted(0, _GAP, 0, 0)
