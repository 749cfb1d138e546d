"""Everything the window or an export can show, as immutable data."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Any

from numpy.typing import NDArray

from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Change
from explorer.plotspec.controls import Control
from explorer.plotspec.marks import ColourRef, ColourRole, Listing, Mark, Stroke
from explorer.plotspec.tree import TreeDiagram


class Sign(StrEnum):
    """The small picture in front of a legend entry."""

    NONE = "none"
    MARKER = "marker"
    HOLLOW = "hollow"
    PALE = "pale"
    FLIPPED = "flipped"
    RING = "ring"
    BEFORE = "before"
    UNIT = "unit"
    """A marker of area 1, at its true size."""
    PATCH = "patch"
    SCALE = "scale"
    """After the text, the tints of a probability: 0 is `colour`, and 1 is `other_colour`."""
    HEAT = "heat"
    """After the text, the colours of a heat map."""


@dataclass(frozen=True)
class LegendEntry:
    text: str
    sign: Sign | Stroke = Sign.NONE
    colour: ColourRef = ColourRole.MUTED
    other_colour: ColourRef = ColourRole.MUTED
    ends: tuple[str, str] = "0", "1"
    """What a scale of colours runs from and to."""


@dataclass(frozen=True)
class EndLabel:
    """The name of a curve that ends at (x, y). While y is NaN, only its room is kept."""

    y: float
    text: str
    colour: ColourRef = ColourRole.INK
    x: float = math.inf


@dataclass(frozen=True)
class Link:
    """Words that make a change when they are clicked."""

    text: str
    change: Change


@dataclass(frozen=True)
class Strip:
    """What stands on either side of a plot that is one of a stack of low ones."""

    name: Link
    lit: bool = False
    score: str = ""
    bar: float = 0.0
    """The length of the score's bar, from 0 to 1."""
    more: Link | None = None
    """Below the name."""


@dataclass(frozen=True)
class Axis:
    label: str = ""
    log: bool = False
    """x only. The box is given in plain values all the same."""
    whole: bool = False
    percent: bool = False
    ticks: tuple[tuple[float, str], ...] | None = None
    """Given in place of round numbers."""
    names: tuple[str, ...] = ()
    """Of the categories that stand at 0, 1, …."""
    dates: bool = False
    """Whether it counts days since the start of 1970."""
    gap: Span | None = None
    """The band of the missing values."""
    roomy: bool = False
    """Whether even a short name has a row of its own, where a button can lie over it."""
    ruled: bool = True
    """y only: whether a faint line crosses the plot at each round number."""


@dataclass(frozen=True)
class Plot:
    bounds: Bounds
    marks: tuple[Mark, ...] = ()
    x: Axis | None = None
    y: Axis | None = None
    title: str = ""
    headline: str = ""
    """A figure to the right of the title."""
    legend: tuple[LegendEntry, ...] = ()
    subject: tuple[LegendEntry, ...] | None = None
    """Entries that change from step to step. Room is kept for them, so the frame holds still."""
    note: str = ""
    """A sentence below."""
    notice: str = ""
    """A sentence on top of the plot, where the user is looking."""
    editable: bool = False
    """Whether this is the scene's own plane, to edit, pan and zoom."""
    opens: Change | None = None
    """What a click does: on the title if the plot is editable, else anywhere."""
    weight: float = 1.0
    """Its share of the height among plots in one column."""
    least_height: float = 0.0
    """Below this many pixels the panel scrolls."""
    about: object = None
    """While it stays the same, an earlier picture may stand in until this one is painted."""
    max_height: float = math.inf
    """Height beyond this goes to the last plot."""
    wide: bool = False
    """Whether it has a whole row of its grid. Only the last plot can."""
    end_labels: tuple[EndLabel, ...] = ()
    end_room: bool = False
    """Whether their margin is kept whatever this step puts there, so the frame holds still."""
    listing: Listing | None = None
    diagram: TreeDiagram | None = None
    """Either is shown in place of a frame."""
    links: tuple[Link, ...] = ()
    """Along the top edge of the frame."""
    strip: Strip | None = None
    title_room: float = 0.0
    """Kept after the title, for buttons that the window lays over it."""
    veiled: bool = False
    """Whether the headline is left unwritten. Its room is kept, so the frame holds still."""
    equal_scales: bool = False
    """Whether a unit is as long on x as on y. More than `bounds` is then shown on one axis."""


@dataclass(frozen=True)
class PlotGrid:
    """Plots that are laid out together."""

    plots: tuple[Plot, ...] = ()
    controls: tuple[Control, ...] = ()
    columns: int | None = None
    """None takes the number that suits the space."""
    message: str = ""
    """Shown when there are no plots."""
    scene: int | None = None
    """The scene that the mouse changes, if not the current one."""
    shared_x: bool = False
    """Whether the frames of its one column line up, and all follow the scene's view in x."""


@dataclass(frozen=True)
class Column:
    key: str
    title: str
    values: NDArray[Any]
    names: tuple[str, ...] = ()
    """If given, the values are indices into this tuple."""
    decimals: int | None = 4
    """None is for the user's own numbers, which keep their significant digits."""
    edit: Callable[[int, str], Change] | None = None
    """The change for text typed into a row. Raises InputError."""
    write: Callable[[float], str] | None = None
    """Writes a number that is in the units of the data, in place of `decimals`."""
    exact: tuple[Fraction, ...] = ()
    """If given, these are shown in place of the values."""
    rename: Callable[[str], Change] | None = None
    """The change for text typed over the title. Raises InputError."""


@dataclass(frozen=True)
class Table:
    columns: tuple[Column, ...]
    controls: tuple[Control, ...] = ()
    current: int | None = None
    choose: Callable[[int], Change] | None = None
    """The change for selecting a row."""
    wide: bool = False
    """Whether it has a column for each round, beside which its first must stay in sight."""


@dataclass(frozen=True)
class Caption:
    """The step card: one sentence, one formula and this round's numbers."""

    sentence: str
    formula: str = ""
    """LaTeX with symbols only, so that each form is typeset once. Never the user's text."""
    numbers: tuple[str, ...] = ()
    inset: Plot | None = None
    heading: str = ""
    """Shown in place of the phases."""
    controls: tuple[Control, ...] = ()


@dataclass(frozen=True)
class Term:
    """One learner in the filmstrip. Without a plot it is still to come."""

    name: str
    plot: Plot | None = None
    by_hand: bool = False
    short_name: str = ""
    """Written in place of a name that is too wide."""


@dataclass(frozen=True)
class Film:
    """The ensemble as a sum of pictures: opening, terms, ") =", result."""

    opening: str
    """LaTeX."""
    current: int
    """The round at the cursor, which is the last term: later ones are not given away."""
    term: Callable[[int], Term]
    """The term of a round, made only when it is in sight."""
    result: Plot | None
    joiner: str = "+"
    result_name: str = "H"
