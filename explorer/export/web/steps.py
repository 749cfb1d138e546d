"""One step of a web page: a page's words as text, around its pictures.

Each picture is painted twice, for a wide screen and for a phone, so its labels can be read on both.
"""

from dataclasses import replace
from html import escape

from PySide6.QtCore import QRectF, QSizeF

from explorer.document.scene import Layout
from explorer.export.formats import Drawing
from explorer.export.layout import (
    PROMPT,
    PageContents,
    Parts,
    card_heading,
    paint_panel,
    side_width,
)
from explorer.export.web.descriptions import describe
from explorer.export.web.pictures import Pictures
from explorer.export.web.text import blocks_html, display_formula, tag
from explorer.lessons.markdown import Blocks, blocks_of
from explorer.plotspec.plots import Film, PlotGrid, Table
from explorer.render.film import FILM_HEIGHT, paint_film
from explorer.render.grid_item import least_height
from explorer.render.table import table_size

WIDTH = 1000
"""Of the stage. These lengths are in logical pixels, and page.css has them in rem."""
_HEIGHT, _WORDS_HEIGHT, _CARD_HEIGHT = 580, 96, 100
_GAP, _BESIDE = 24, 530
_NARROW, _TALLEST = 390, 900
_STRIPS = 460
"""The Columns view has words on both sides, so on a phone it is painted wider and shown smaller."""
_INSET = QSizeF(125, 70)


def step_html(contents: PageContents, parts: Parts, pictures: Pictures) -> str:
    page, parts = contents.page, parts.on(contents.page)
    slide = page.slide
    text = blocks_html(slide.blocks, pictures, slide.revealed)
    body = tag("div", text, "text") + _figures(contents, parts, pictures)
    film = _film(contents.film, pictures) if contents.film else ""
    card = _card(contents, pictures) if parts.card else ""
    # Where nothing steps, as in print, only the last press of a slide is shown.
    partial = " partial" if slide.shown != slide.blocks else ""
    inner = _words(contents, pictures) + tag("div", body, "body") + card + film
    return f'<section class="{slide.layout}{partial}">{inner}</section>'


def question_html(question: Blocks, before: PageContents, parts: Parts, pictures: Pictures) -> str:
    """Beside the canvas of the step before, without its figures and panels, which may answer it."""
    body = tag("div", tag("h3", PROMPT) + blocks_html(question, pictures), "text")
    layout = Layout.TEXT
    if parts.on(before.page).canvas:
        plots = tuple(replace(plot, veiled=True) for plot in before.canvas.plots)
        size, layout = QSizeF(_BESIDE, _HEIGHT - _WORDS_HEIGHT), Layout.BESIDE
        body += _figure(replace(before.canvas, plots=plots), size, pictures)
    inner = _words(before, pictures) + tag("div", body, "body")
    return f'<section class="{layout} question">{inner}</section>'


def _words(contents: PageContents, pictures: Pictures) -> str:
    page = contents.page
    caption = blocks_html(blocks_of(page.caption, page.snapshot.scene.markdown), pictures)
    return tag("header", tag("h1", escape(page.title)) + caption)


def _figures(contents: PageContents, parts: Parts, pictures: Pictures) -> str:
    page, panels = contents.page, contents.panels
    height = _HEIGHT - _WORDS_HEIGHT * bool(page.title or page.caption)
    height -= _CARD_HEIGHT * parts.card + (FILM_HEIGHT + _GAP // 2) * bool(contents.film)
    side = side_width(panels, WIDTH) if parts.canvas else WIDTH + _GAP
    shown = [(panel, side // len(panels) - _GAP) for panel in panels]
    if parts.canvas:
        shown.insert(0, (contents.canvas, _BESIDE if page.slide.text else WIDTH - side))
    return "".join(_figure(picture, QSizeF(width, height), pictures) for picture, width in shown)


def _figure(picture: PlotGrid | Table, wide: QSizeF, pictures: Pictures) -> str:
    def at(size: QSizeF) -> tuple[QSizeF, Drawing]:
        return size, lambda context: paint_panel(context, picture, _rect(size))

    return pictures.figure(describe(picture), at(wide), at(_narrow_size(picture, wide)))


def _narrow_size(picture: PlotGrid | Table, wide: QSizeF) -> QSizeF:
    """As tall as its plots need, since a phone scrolls."""
    if wide == _INSET:
        return wide
    if isinstance(picture, Table):
        return table_size(picture, _NARROW, _NARROW)
    if not picture.plots:
        return QSizeF(_NARROW, _INSET.height())
    width = _STRIPS if any(plot.strip for plot in picture.plots) else _NARROW
    usual = width * (0.9 if len(picture.plots) == 1 else 1.25)
    needed = least_height(picture, width, usual)
    return QSizeF(width, round(min(max(needed, usual), _TALLEST)))


def _film(film: Film, pictures: Pictures) -> str:
    def at(width: float) -> tuple[QSizeF, Drawing]:
        size = QSizeF(width, FILM_HEIGHT)
        return size, lambda context: paint_film(context, film, _rect(size))

    description = "The ensemble as a sum of its learners, in pictures."
    return tag("div", pictures.figure(description, at(WIDTH), at(_NARROW)), "film")


def _card(contents: PageContents, pictures: Pictures) -> str:
    caption = contents.caption
    told = tag("h2", escape(card_heading(contents))) + tag("p", escape(caption.sentence))
    working = display_formula(caption.formula, pictures)
    working += tag("p", "<br>".join(escape(line) for line in caption.numbers if line))
    if caption.inset:
        working += _figure(PlotGrid((caption.inset,)), _INSET, pictures)
    return tag("div", tag("div", told, "told") + tag("div", working, "working"), "card")


def _rect(size: QSizeF) -> QRectF:
    return QRectF(0, 0, size.width(), size.height())
