"""Colours and type."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from PySide6.QtGui import QColor, QFont, QFontDatabase

from explorer.data.assets import asset_path
from explorer.plotspec.marks import HEAT_LEVELS, ColourRef

SMALL, BODY, LARGE = 12, 13, 16
"""Text sizes in pixels, before any zoom."""


@dataclass(frozen=True, eq=False)
class Theme:
    window: str
    paper: str
    border: str
    ink: str
    muted: str
    faint: str
    accent: str
    classes: tuple[str, ...]
    """After Okabe and Ito's hues. The first three differ in lightness, and all in shape."""
    tints: tuple[float, float]
    """How much class colour the shading has where the vote is closest, and where unanimous."""
    first_tints: tuple[float, float]
    """Those of the first class, which are deeper, so that two regions differ without colour."""
    heat: tuple[str, ...]
    """From low to high. The lightness runs one way, so it needs no colour vision."""

    def colour(self, ref: ColourRef, opacity: float = 1.0) -> QColor:
        """Shared, so not to be changed."""
        if not isinstance(ref, int):
            return _colour(getattr(self, ref), opacity)
        return _colour((*self.classes, *_ramp(self.heat))[ref], opacity)

    def text_colour(self, ref: ColourRef) -> QColor:
        """A class's colour is taken towards the ink, since thin letters need more contrast."""
        if not isinstance(ref, int):
            return self.colour(ref)
        return _colour(_ramp((self.colour(ref).name(), self.ink))[HEAT_LEVELS // 4], 1.0)


@cache
def _ramp(stops: tuple[str, ...]) -> tuple[str, ...]:
    channels = np.array([QColor(stop).getRgb() for stop in stops]).T
    along = np.linspace(0, len(stops) - 1, HEAT_LEVELS)
    mixed = [np.interp(along, range(len(stops)), channel).round() for channel in channels]
    return tuple(QColor(*rgba).name() for rgba in np.array(mixed, int).T.tolist())


@lru_cache(maxsize=256)
def _colour(name: str, opacity: float) -> QColor:
    colour = QColor(name)
    colour.setAlphaF(opacity)
    return colour


LIGHT = Theme(
    window="#f1f2f6",
    paper="#ffffff",
    border="#d9dde5",
    ink="#1a2030",
    muted="#5f697d",
    faint="#c2c8d4",
    accent="#5b47d6",
    classes=(
        *("#0b5fa8", "#f0862b", "#008f6b", "#dd8fc0", "#806600"),
        *("#4aaef5", "#8f1d4e", "#a9b55a", "#5a3418", "#2f3a5c"),
    ),
    tints=(0.09, 0.25),
    first_tints=(0.15, 0.29),
    heat=("#fffbdc", "#c7e9b4", "#6cc5bd", "#2f94c4", "#3558ab"),
)
DARK = Theme(
    window="#12141a",
    paper="#1c1f28",
    border="#363b49",
    ink="#eceef4",
    muted="#a0a8ba",
    faint="#4d5466",
    accent="#a99bff",
    classes=(
        *("#74c3fb", "#e2661f", "#2bb58c", "#f3b9de", "#fae678"),
        *("#6f7ff0", "#c9489b", "#b5c234", "#c9a26b", "#f4f6f8"),
    ),
    tints=(0.07, 0.19),
    first_tints=(0.15, 0.29),
    heat=("#1d2142", "#2b4f86", "#268389", "#56ad6b", "#d3cf58"),
)


@cache
def font(size: int = BODY, bold: bool = False) -> QFont:
    """Inter, which comes with the app. Unhinted, so that it scales evenly."""
    _load_fonts()
    face = QFont("Inter")
    face.setPixelSize(size)
    face.setFeature(QFont.Tag("calt"), 0)  # Inter would respell a label such as 3x4 or a->b
    face.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    face.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    face.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return face


@cache
def _load_fonts() -> None:
    for path in sorted(asset_path("fonts").glob("*.otf")):
        QFontDatabase.addApplicationFont(str(path))
