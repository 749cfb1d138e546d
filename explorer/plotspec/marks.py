"""What a plot is made of, in the units of the data. Marks say what; `render` says how."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from ensembles.arrays import Bools, Floats, Ints
from ensembles.ensemble import Ensemble
from explorer.data.points import MAX_CLASSES
from explorer.document.bounds import Span
from explorer.document.scene import Change


class ColourRole(StrEnum):
    INK = "ink"
    MUTED = "muted"
    FAINT = "faint"
    ACCENT = "accent"
    PAPER = "paper"


ColourRef = ColourRole | int
"""A colour of the theme, the colour of the class with that index, or one from `heat_symbols`."""
HEAT_LEVELS = 32


def heat_symbols(values: Floats, span: Span) -> Ints:
    """The symbols after those of the classes are discs in the colours of a heat map."""
    levels = (np.nan_to_num(span.share(values)).clip(0, 1) * (HEAT_LEVELS - 1)).round()
    return np.asarray(MAX_CLASSES + levels, np.intp)


class Dash(StrEnum):
    SOLID = "solid"
    DASHED = "dashed"
    DOTTED = "dotted"
    DASH_DOT = "dash-dot"


@dataclass(frozen=True)
class Stroke:
    colour: ColourRef = ColourRole.INK
    width: float = 2.0
    dash: Dash = Dash.SOLID
    opacity: float = 1.0


@dataclass(frozen=True)
class Shading:
    """A classifier on the plane's features, deeper in colour where it is more one-sided."""

    ensemble: Ensemble
    colours: tuple[ColourRef, ...]
    """One for each class that the trees know."""
    filled: bool = True
    outline: Stroke | None = Stroke(width=2.0)


@dataclass(frozen=True)
class Heat:
    """A number predicted from the plane's two features, as a colour that runs over `span`."""

    ensemble: Ensemble
    span: Span


@dataclass(frozen=True)
class Tints:
    """Upright bands between the m + 1 edges, each in a colour and with a depth from 0 to 1."""

    edges: Floats
    which: Ints
    """(m,) indices into `colours`; −1 leaves the paper bare."""
    depths: Floats
    colours: tuple[ColourRef, ...]


@dataclass(frozen=True)
class Markers:
    """The points. Every optional array has one entry for each."""

    xy: Floats
    symbols: Ints
    """The number of each point's shape and colour."""
    areas: Floats | None = None
    """n·wᵢ, so 1 is the size at the start."""
    before: Floats | None = None
    """Earlier areas, left as outlines."""
    hollow: Bools | None = None
    ringed: Bools | None = None
    flipped: Bools | None = None
    labels: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    """Each is written in bold before the point's label."""
    stacks: tuple[tuple[int, int], ...] = ()
    """(point, count) where several points coincide."""
    selected: int | None = None
    rows: Ints | None = None
    """Their rows in the scene's points, when these are only some of them."""
    editable: bool = False
    pale: bool = False
    """Whether they are test points, which stay in the background."""

    @property
    def largest_area(self) -> float:
        """Markers stop growing here, and are marked with a plus."""
        return min(40.0, 1.7 * math.pow(max(len(self.xy), 10), 0.6))


@dataclass(frozen=True)
class Line:
    """A line through the points, broken at NaN."""

    x: Floats
    y: Floats
    stroke: Stroke = Stroke()


@dataclass(frozen=True)
class LineCollection:
    """Many faint curves y (curves, corners) over one rising x. They darken where they crowd."""

    x: Floats
    y: Floats
    stroke: Stroke


@dataclass(frozen=True)
class Dots:
    x: Floats
    y: Floats
    colour: ColourRef = ColourRole.ACCENT
    size: float = 7.0
    hollow: bool = False


@dataclass(frozen=True)
class Rule:
    """A line across the whole plot, at `value` of the x axis (0) or the y axis (1)."""

    axis: int
    value: float
    stroke: Stroke = Stroke()
    low_text: str = ""
    high_text: str = ""
    draggable: bool = False
    """Whether it is the line of the stump on trial."""


@dataclass(frozen=True)
class Probe:
    """A handle on a spot or, without y, on a whole vertical line."""

    x: float
    y: float | None
    text: str = ""


@dataclass(frozen=True)
class Bars:
    x0: Floats
    x1: Floats
    y0: Floats
    y1: Floats
    colour: ColourRef = ColourRole.ACCENT
    opacity: float = 1.0


@dataclass(frozen=True)
class Text:
    x: float
    y: float
    text: str
    colour: ColourRef = ColourRole.MUTED
    side: tuple[int, int] = (0, 0)
    """Which way it stands from (x, y): (1, 1) is to the right and above."""
    boxed: bool = False
    bold: bool = False


@dataclass(frozen=True)
class HoverRows:
    """Unseen bands one unit high from y = 0, each making a change while the mouse is over it."""

    changes: tuple[Change, ...]
    leaving: Change


@dataclass(frozen=True)
class ClickRows:
    """Unseen bands one unit high from y = 0 down, each making a change when it is clicked."""

    changes: tuple[Change, ...]


@dataclass(frozen=True)
class ListingRow:
    latex: str
    indented: bool
    aside: str
    lit: bool
    opens: Change | None
    """What a click does."""


@dataclass(frozen=True)
class Listing:
    """Lines of pseudocode, which share the height of the plot."""

    rows: tuple[ListingRow, ...]


Mark = (
    Shading
    | Heat
    | Tints
    | Markers
    | Line
    | LineCollection
    | Dots
    | Rule
    | Probe
    | Bars
    | Text
    | HoverRows
    | ClickRows
)
