"""A figure: pages in, a file or an image out."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from PySide6.QtGui import QImage

from explorer.data.dataset import InputError
from explorer.export.formats import FORMATS, WEB_PAGE, Format, Paper, image_of
from explorer.export.job import Job
from explorer.export.layout import PageContents, Parts, contents_of, paint_page
from explorer.export.pages import Page, check_count
from explorer.export.web.document import check_steps, html
from explorer.export.web.steps import WIDTH
from explorer.methods.base import FitProgress
from explorer.panels.compare import run_ids
from explorer.render.context import PaintContext
from explorer.render.theme import LIGHT, Theme

SIZE, GIF_SIZE = (1920, 1200), (960, 600)
MIN_SIDE, MAX_SIDE = 240, 8_000
MIN_ZOOM, MAX_ZOOM = 0.25, 16.0
MAX_GIF_PIXELS = 1_200_000_000
"""Over all frames."""
MAX_VECTOR_POINTS, MAX_VECTOR_POINTS_IN_ALL = 25_000, 1_000_000
"""On a page, and over all pages: each point is a shape of its own."""

_NATURAL = 960.0, 600.0
"""The logical size at which text and markers look as they do in a laptop's window."""


@dataclass(frozen=True)
class Figure:
    """How each page looks."""

    parts: Parts = field(default_factory=Parts)
    size: tuple[int, int] = SIZE
    """In pixels. A PDF has its proportions, with text at the size that it has on screen."""
    zoom: float | None = None
    """How much larger than in the window text and lines are. None suits the size."""
    theme: Theme = LIGHT

    def __post_init__(self) -> None:
        if not all(MIN_SIDE <= side <= MAX_SIDE for side in self.size):
            raise InputError(
                f"The width and height must be from {MIN_SIDE} to {MAX_SIDE:,} pixels, "
                f"not {self.size[0]}x{self.size[1]}."
            )
        largest = min(MAX_ZOOM, min(self.size) / MIN_SIDE)
        if self.zoom is not None and not MIN_ZOOM <= self.zoom <= largest:
            span = f"from {MIN_ZOOM} to {largest:g}"
            raise InputError(f"At this size the zoom must be {span}, not {self.zoom:g}.")

    def paper(self, page: Page) -> Paper:
        (width, height), (natural_width, natural_height) = self.size, _NATURAL
        natural_width *= 1.3 if self.parts.canvas and self.parts.panels else 1
        # The natural area, unless that would leave a narrow or low figure too little for its parts.
        by_area = math.sqrt(width * height / (natural_width * natural_height))
        zoom = self.zoom or min(by_area, 1.3 * width / natural_width, 1.2 * height / natural_height)
        title = page.title or page.snapshot.scene.data.title
        return Paper(width / zoom, height / zoom, zoom, self.theme, title)

    def image(self, page: Page, scale: float = 1.0) -> QImage:
        """The page as in a PNG; with `scale`, the same layout in fewer pixels."""
        full = self.paper(page)
        paper = Paper(full.width, full.height, full.zoom * scale, full.theme)
        contents = self._contents(page.fitted(), paper.width)
        return image_of(
            paper, lambda context: paint_page(context, contents, self.parts, paper.rect)
        )

    def job(self, pages: Sequence[Page], path: Path) -> Job:
        """The writing of these pages in the format of the path's extension."""
        form, paper = format_of(path), self.paper(pages[0])
        self.check(pages, form)
        numbers, width = range(len(pages)), paper.width if form.encode else WIDTH
        prepared: dict[int, PageContents] = {}

        def prepare(number: int, progress: FitProgress = lambda *_: None) -> None:
            prepared[number] = self._contents(pages[number].fitted(progress), width)

        def take(number: int) -> PageContents:
            if number not in prepared:
                prepare(number)
            return prepared.pop(number)

        def draw(number: int, context: PaintContext) -> None:
            paint_page(context, take(number), self.parts, paper.rect)

        if form.encode:
            encoding = form.encode(paper, (partial(draw, number) for number in numbers))
        else:
            encoding = html(map(take, numbers), len(pages), self.parts, self.theme)
        return Job({path: encoding}, len(pages), prepare)

    def check(self, pages: Sequence[Page], form: Format) -> None:
        """Refuse what the format cannot hold, or could only after a very long wait."""
        if form is WEB_PAGE:
            check_steps(pages)
            return
        check_count(len(pages))
        if len(pages) > 1 and not form.paged:
            raise InputError(f"One {form.title} holds one step. For several, use PDF or GIF.")
        if not form.vector and len(pages) * self.size[0] * self.size[1] > MAX_GIF_PIXELS:
            most = MAX_GIF_PIXELS // (self.size[0] * self.size[1])
            raise InputError(
                f"At this size a GIF holds {most:,} frames, not {len(pages):,}. "
                "Export fewer rounds, or a smaller size."
            )
        points = [self._points_on(page) for page in pages] if form.vector else [0]
        if max(points) > MAX_VECTOR_POINTS:
            raise InputError(
                f"SVG and PDF draw up to {MAX_VECTOR_POINTS:,} points on a page, "
                f"not {max(points):,}. Use PNG or GIF."
            )
        if sum(points) > MAX_VECTOR_POINTS_IN_ALL:
            raise InputError(
                f"A PDF draws up to {MAX_VECTOR_POINTS_IN_ALL:,} points over all its pages, "
                f"not {sum(points):,}. Export fewer rounds, or use GIF."
            )

    def _contents(self, page: Page, width: float) -> PageContents:
        snapshot = replace(page.snapshot, hints=False)
        return contents_of(replace(page, snapshot=snapshot), self.parts, width)

    def _points_on(self, page: Page) -> int:
        scene = page.snapshot.scene
        if not self.parts.canvas:
            return 0
        test = scene.data.test if scene.layers.test else None
        pictures = len(run_ids(scene)) if scene.layers.all_models else 1
        return (len(scene.data.points) + len(test or ())) * pictures


def format_of(path: Path) -> Format:
    if (suffix := path.suffix.lower()) not in FORMATS:
        raise InputError(f"The name of a figure must end in one of {', '.join(FORMATS)}.")
    return FORMATS[suffix]
