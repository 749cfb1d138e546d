"""Typeset formulas. Each symbolic form is set once; a round's numbers stand beside it as text."""

from functools import lru_cache
from threading import Lock

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtSvg import QSvgRenderer

from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext
from explorer.render.mathml import mathml_of

SIZE = 21
_TYPESETTING = Lock()
"""A second thread could enter ziamath while the first is still importing it."""


@lru_cache(maxsize=2048)
def typeset(latex: str, inline: bool = False) -> str:
    """The formula as SVG, in the colour "currentColor". Safe to call off the GUI thread."""
    with _TYPESETTING:
        from ziamath.config import config
        from ziamath.zmath import Math

        config.svg2 = False  # Qt reads no <symbol>
        mathml = mathml_of(latex, inline)
        mathml.set("mathcolor", "#010203")
        svg = str(Math(mathml, size=SIZE).svg())
    return svg.replace("#010203", "currentColor")


def formula_box(latex: str, inline: bool = False) -> QRectF:
    """Its extent at `SIZE`, with the baseline at y = 0."""
    return _renderer(latex, "black", inline).viewBoxF()


def formula_size(latex: str, inline: bool = False) -> QSizeF:
    return formula_box(latex, inline).size() if latex else QSizeF(0, 0)


def paint_formula(
    context: PaintContext, latex: str, left: float, middle: float, scale: float = 1.0
) -> None:
    if latex:
        size = formula_size(latex) * scale
        rect = QRectF(left, middle - size.height() / 2, size.width(), size.height())
        _renderer(latex, context.theme.ink, False).render(context.painter, rect)


def paint_on_baseline(
    context: PaintContext,
    latex: str,
    x: float,
    y: float,
    scale: float,
    inline: bool = True,
    colour: ColourRole = ColourRole.INK,
) -> None:
    """By default as in a line of text, where fractions and sums are set small."""
    renderer = _renderer(latex, context.theme.colour(colour).name(), inline)
    box = renderer.viewBoxF()
    renderer.render(context.painter, QRectF(QPointF(x, y + box.top() * scale), box.size() * scale))


@lru_cache(maxsize=512)
def _renderer(latex: str, colour: str, inline: bool) -> QSvgRenderer:
    # Without a stroke of its own, each letter is outlined in black on a vector page.
    svg = typeset(latex, inline).replace(
        "<svg ", '<svg stroke="#000" stroke-opacity="0" stroke-width="0" '
    )
    return QSvgRenderer(svg.replace("currentColor", colour).encode())
