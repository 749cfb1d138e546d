"""Drawings in, the bytes of a PNG, SVG, PDF or GIF out.

An encoder is a generator that pauses after each page and returns the bytes at the end. Whoever
runs it can show progress between pages, or close it, and then nothing has been written.
"""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from explorer.export.job import Encoding
from explorer.export.png import png_of
from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext, blank_image, painting, pixels_of
from explorer.render.theme import LIGHT, Theme

Drawing = Callable[[PaintContext], None]

_DPI = 96
_POINTS_PER_INCH = 72
_FRAME_MS, _LAST_FRAME_MS = 1200, 3000
_AS_WRITTEN = "font-variant-ligatures: no-contextual"
"""Some fonts would turn -> into an arrow."""
_FONT_FAMILY = re.compile('font-family="([^"]*)"')
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass(frozen=True)
class Paper:
    """What is drawn on. Its size is in logical pixels, which are 96 to the inch in a PDF."""

    width: float
    height: float
    zoom: float = 1.0
    """An image's pixels to a logical one."""
    theme: Theme = LIGHT
    title: str = ""

    @property
    def rect(self) -> QRectF:
        return QRectF(0, 0, self.width, self.height)

    @property
    def pixels(self) -> QSize:
        return QSize(round(self.width * self.zoom), round(self.height * self.zoom))


def image_of(paper: Paper, drawing: Drawing) -> QImage:
    image = blank_image(paper.pixels, paper.theme)
    with painting(image, paper.theme, paper.zoom) as context:
        drawing(context)
    return image


def png(paper: Paper, drawings: Iterable[Drawing]) -> Encoding:
    (drawing,) = drawings
    image = image_of(paper, drawing)
    yield None
    return png_of(image)


def svg(paper: Paper, drawings: Iterable[Drawing]) -> Encoding:
    (drawing,) = drawings
    out = _buffer()
    device = QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny 1.2 cannot clip.
    device.setOutputDevice(out)
    device.setResolution(_DPI)
    device.setViewBox(paper.rect)
    device.setTitle(paper.title)
    device.setDescription("Drawn by Ensemble Explorer")
    with QPainter(device) as painter:
        _paint_vectors(painter, paper, drawing)
    yield None
    text, size = bytes(out.data().data()).decode(), paper.pixels
    # Qt would give the size in millimetres, and name one font, which a reader may not have.
    root = f'<svg width="{size.width()}" height="{size.height()}" style="{_AS_WRITTEN}"'
    text = text.replace("<svg", root, 1)
    text = _FONT_FAMILY.sub(_font_list, text)
    return _NOT_XML.sub(" ", text).encode()


def pdf(paper: Paper, drawings: Iterable[Drawing]) -> Encoding:
    out = _buffer()
    device = QPdfWriter(out)
    device.setResolution(_DPI)
    device.setTitle(paper.title)
    device.setCreator("Ensemble Explorer")
    points = QSizeF(paper.width, paper.height) * (_POINTS_PER_INCH / _DPI)
    exactly = QPageSize.SizeMatchPolicy.ExactMatch
    device.setPageSize(QPageSize(points, QPageSize.Unit.Point, matchPolicy=exactly))
    device.setPageMargins(QMarginsF())
    with QPainter(device) as painter:
        for number, drawing in enumerate(drawings):
            if number:
                device.newPage()
            _paint_vectors(painter, paper, drawing)
            yield None
    return bytes(out.data().data())


def gif(paper: Paper, drawings: Iterable[Drawing]) -> Encoding:
    """Frame by frame: Pillow's own `save` would hold every frame, and encode them all at once."""
    from PIL import GifImagePlugin, Image

    chunks: list[bytes] = []
    pages = list(drawings)
    for number, drawing in enumerate(pages, 1):
        image = image_of(paper, drawing)
        size = image.width(), image.height()
        colours = Image.frombuffer("RGB", size, pixels_of(image).tobytes(), "raw", "BGRX", 0, 1)
        # One pass of k-means pulls the palette onto the flat areas, which would else flicker.
        frame = colours.quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=size[0] * size[1])
        if number == 1:
            chunks += GifImagePlugin.getheader(frame.copy(), info={"loop": 0})[0]
        shown = _LAST_FRAME_MS if number == len(pages) else _FRAME_MS
        chunks += GifImagePlugin.getdata(frame, duration=shown, include_color_table=True)
        yield None
    return b"".join([*chunks, b";"])


@dataclass(frozen=True)
class Format:
    title: str
    encode: Callable[[Paper, Iterable[Drawing]], Encoding] | None
    """None for the web page, which is made of more than one drawing a step."""
    vector: bool
    paged: bool


WEB_PAGE = Format("Web page", None, vector=False, paged=True)
FORMATS = {
    ".png": Format("PNG image", png, vector=False, paged=False),
    ".svg": Format("SVG drawing", svg, vector=True, paged=False),
    ".pdf": Format("PDF document", pdf, vector=True, paged=True),
    ".gif": Format("GIF animation", gif, vector=False, paged=True),
    ".html": WEB_PAGE,
}


def _font_list(attribute: re.Match[str]) -> str:
    """Unquoted, one name such as .AppleSystemUIFont would make the whole list invalid CSS."""
    names = (attribute[1].replace("'", r"\'"), "Helvetica", "Arial", "DejaVu Sans")
    quoted = ", ".join(f"'{name}'" for name in names)
    return f'font-family="{quoted}, sans-serif"'


def _buffer() -> QBuffer:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def _paint_vectors(painter: QPainter, paper: Paper, drawing: Drawing) -> None:
    context = PaintContext(painter, paper.theme)
    with context.saved():
        # Past the edge, because a PDF's size is rounded to whole points.
        painter.fillRect(paper.rect.adjusted(0, 0, 2, 2), paper.theme.colour(ColourRole.PAPER))
        drawing(context)
