"""The pictures of a web page. Each is a class of its style sheet, so one that recurs is kept once.

Lengths are in logical pixels, of which the style sheet has 16 to the rem.
"""

from base64 import b64encode
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from hashlib import sha256
from html import escape
from io import BytesIO

from PIL import Image
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from explorer.export.formats import Drawing, Paper, image_of
from explorer.render.context import PaintContext
from explorer.render.formula import SIZE, paint_on_baseline
from explorer.render.rich_layout import Piece
from explorer.render.theme import Theme

TEXT_SIZE = 20
"""The size at which formulas are laid out. On the page they grow with their text."""
_NARROW = "@media (max-width: 44em) and (orientation: portrait)"
"""The same as in page.css."""
_ZOOM, _FORMULA_ZOOM = 2.0, 3.0
_OVERHANG = 1.0
_HEAVY = 40_000
"""In bytes. A crowd of faint curves takes several times less with a slight loss."""
_pool = ThreadPoolExecutor(thread_name_prefix="web pictures")
"""Encoding a picture takes ten times as long as painting it."""

_Look = tuple[str, QImage]
"""A picture, after the declarations that place it."""


class Pictures:
    def __init__(self, theme: Theme) -> None:
        self.theme = theme
        self._classes: dict[tuple[tuple[str, bytes], ...], str] = {}
        self._rules: dict[str, list[Future[str]]] = {}
        """For each class, the usual rule and perhaps one for a narrow screen."""

    @property
    def pending(self) -> list[Future[str]]:
        return [rule for rules in self._rules.values() for rule in rules if not rule.done()]

    @property
    def size(self) -> int:
        """Of their rules so far, in bytes, once those are encoded."""
        return sum(len(rule.result()) for rules in self._rules.values() for rule in rules)

    def figure(
        self, description: str, wide: tuple[QSizeF, Drawing], narrow: tuple[QSizeF, Drawing]
    ) -> str:
        """An element that shows one drawing on a wide screen, and the other on a phone."""
        return self._element("figure", description, self._painted(*wide), self._painted(*narrow))

    def formula(self, latex: str, pieces: Sequence[Piece], width: float) -> str:
        """An element that stands on the baseline of its text."""
        ascent = max(piece.ascent for piece in pieces) + _OVERHANG
        descent = max(piece.descent for piece in pieces) + _OVERHANG
        size = QSizeF(width + 2 * _OVERHANG, ascent + descent)
        image = QImage((size * _FORMULA_ZOOM).toSize(), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(0)
        with QPainter(image) as painter:
            painter.scale(_FORMULA_ZOOM, _FORMULA_ZOOM)
            context = PaintContext(painter, self.theme)
            for piece in pieces:
                x, scale = piece.x + _OVERHANG, piece.size / SIZE
                paint_on_baseline(context, piece.span.text, x, ascent, scale, not piece.display)
        place = f"width: {size.width() / TEXT_SIZE:.3f}em; --drop: {-descent / TEXT_SIZE:.3f}em;"
        return self._element("formula", latex, (place, image))

    def style_sheet(self) -> str:
        lines = []
        for name, (usual, *narrow) in self._rules.items():
            lines.append(f".{name} {{ {usual.result()} }}")
            lines += (f"{_NARROW} {{ .{name} {{ {rule.result()} }} }}" for rule in narrow)
        return "\n".join(lines)

    def _painted(self, size: QSizeF, drawing: Drawing) -> _Look:
        image = image_of(Paper(size.width(), size.height(), _ZOOM, self.theme), drawing)
        return f"width: {size.width() / 16:g}rem;", image

    def _element(self, kind: str, description: str, *looks: _Look) -> str:
        key = tuple((place, sha256(image.constBits()).digest()) for place, image in looks)
        if key not in self._classes:
            name = self._classes[key] = f"p{len(self._classes)}"
            self._rules[name] = [_pool.submit(_rule, *look) for look in looks]
        classes = f"{kind} {self._classes[key]}"
        return f'<span class="{classes}" role="img" aria-label="{escape(description)}"></span>'


def data_url(media_type: str, content: bytes) -> str:
    return f"url(data:{media_type};base64,{b64encode(content).decode()})"


def _rule(place: str, image: QImage) -> str:
    rgba = image.convertToFormat(QImage.Format.Format_RGBA8888)
    picture = Image.frombytes("RGBA", (image.width(), image.height()), bytes(rgba.constBits()))
    content = _webp(picture, lossless=True, quality=50)
    if len(content) > _HEAVY:
        content = min(content, _webp(picture, lossless=False, quality=85), key=len)
    url = data_url("image/webp", content)
    return f"{place} aspect-ratio: {image.width()} / {image.height()}; background-image: {url};"


def _webp(picture: Image.Image, lossless: bool, quality: int) -> bytes:
    out = BytesIO()
    picture.save(out, "WEBP", lossless=lossless, quality=quality, method=3)
    return out.getvalue()
