"""A scene: everything that decides what one workspace shows. Immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from typing import Any, cast

from explorer.data.dataset import Dataset
from explorer.document.bounds import Bounds
from explorer.document.projection import Projection
from explorer.document.timeline import START, Cursor
from explorer.document.tree_view import AUTOMATIC, TreeView

MAX_ROUNDS = 10_000
MAX_TREES = 1_000
MAX_SCENES = 500
MAX_PINNED = 6

Change = Mapping[str, Any]
"""New values by dotted path. Every edit is one of these.

A path starts with a field of the scene or a key of its settings, as in {"adaboost.rounds": 100}.
"""


class Workspace(StrEnum):
    CLASSIFY = "classify"
    REGRESS = "regress"
    BIAS = "bias-and-variance"

    @property
    def heading(self) -> str:
        return self.replace("-", " ").capitalize()

    @property
    def has_points(self) -> bool:
        """Whether its scenes are about points that the user can edit."""
        return self in {Workspace.CLASSIFY, Workspace.REGRESS}


class Tool(StrEnum):
    MOVE = "move"
    PLACE = "place"
    SPRAY = "spray"
    ERASE = "erase"


class Layout(StrEnum):
    """What a stop puts on the slide."""

    PICTURE = "picture"
    TEXT = "text"
    BESIDE = "beside"
    """The text beside the canvas."""
    PANEL = "panel"
    """The first open panel alone."""


@dataclass(frozen=True)
class Pick:
    """A stump chosen by hand for a round. `left` and `right` are indices into `Points.classes`."""

    round: int
    feature: int
    threshold: float
    left: int
    right: int
    categories: tuple[int, ...] = ()
    """Of a feature that holds categories, those that go left. The threshold is then unused."""


@dataclass(frozen=True)
class FitSpec:
    """One run of a method. Results are kept by `id`, so a method can run more than once."""

    id: str
    method: str
    settings: Any


@dataclass(frozen=True)
class Layers:
    """What is drawn on the canvas."""

    shading: bool = True
    boundary: bool = True
    learner: bool = True
    earlier: bool = True
    rings: bool = True
    weights: bool = True
    labels: bool = True
    test: bool = False
    probe: bool = False
    truth: bool = False
    mean: bool = False
    residuals: bool = True
    all_models: bool = False
    columns: bool = False
    """A strip for each column, in place of the plane."""
    split: bool = True
    """Of a family of fits: their mean, the probe, and the error's parts on the step card."""


@dataclass(frozen=True)
class LessonStop:
    """One picture of a lesson. It is complete, so it looks the same whatever came before it."""

    caption: str
    question: str
    """What a class can guess before it is shown."""
    method: str
    cursor: Cursor
    settings: Mapping[str, Any]
    pinned: tuple[FitSpec, ...]
    compared: tuple[str, ...]
    tied: bool
    positive: int | None
    layers: Layers
    panels: tuple[str, ...]
    probe: tuple[float, float] | None
    selection: int | None
    axes: tuple[int, ...]
    view: Bounds
    data: Dataset
    layout: Layout = Layout.PICTURE
    text: str = ""
    """The slide's body, in Markdown."""
    reveal: bool = False
    """Whether the blocks of the text appear one press at a time."""
    notes: str = ""
    """For the lecturer alone: never on the audience's screen, and never exported."""


@dataclass(frozen=True)
class Scene:
    workspace: Workspace
    data: Dataset
    method: str
    """The id of the method that has the canvas."""
    view: Bounds
    settings: Mapping[str, Any]
    """The settings record of each of the workspace's methods, by its `settings_key`."""
    pinned: tuple[FitSpec, ...] = ()
    """Runs that keep settings of their own."""
    compared: tuple[str, ...] = ()
    """The methods that Compare shows."""
    tied: bool = False
    """Whether the compared ensembles grow with the round."""
    axes: tuple[int, ...] = ()
    """The features on show; by default the first."""
    inspected: str | None = None
    """The name of the feature whose partial dependence is shown."""
    positive: int | None = None
    """The class that the user made +1. With more than two, it is against the rest."""
    cursor: Cursor = START
    by_phase: bool = False
    layers: Layers = Layers()
    panels: tuple[str, ...] = ()
    probe: tuple[float, float] | None = None
    """None until it is first moved: the middle of the view."""
    tool: Tool = Tool.PLACE
    snap: bool = False
    chosen_class: int = 0
    title: str = ""
    """A scene with a title is part of the lesson. The others are the user's to scribble in."""
    caption: str = ""
    markdown: bool = False
    """Whether the captions and questions are Markdown. Otherwise they show as written."""
    stops: tuple[LessonStop, ...] = ()
    stop: int = 0
    """The index of the stop that was last visited."""
    revealed: int = 0
    """How many blocks of that stop's text are shown after the first."""
    # These last only as long as a gesture, and are not saved.
    selection: int | None = None
    highlight: int | None = None
    """The round whose learner is lit up."""
    trial: Pick | None = None
    """The stump being tried by hand."""
    page: int = 0
    """Of the strips, when the columns are too many to show at once."""
    lit_node: int | None = None
    """The node of the tree diagram that the mouse or the keys are on."""
    tree_view: TreeView = AUTOMATIC

    @property
    def has_many_columns(self) -> bool:
        return len(self.data.points.columns) > 2

    @property
    def shows_columns(self) -> bool:
        return self.layers.columns and self.has_many_columns and not self.layers.all_models

    @property
    def projection(self) -> Projection:
        """A selected point or the probe turns the partial dependence into a slice."""
        data = self.data
        return Projection.of(data.points, self.axes, data.test, self.selection, self.layers.probe)


UNDOABLE = frozenset({"data", "settings", "pinned", "tied", "positive"})
"""The fields that hold work. The rest only say how it is looked at."""


def value_at(scene: Scene, path: str) -> Any:
    first, *rest = path.split(".")
    return reduce(getattr, rest, scene.settings.get(first) or getattr(scene, first))


def with_value(scene: Scene, path: str, value: object) -> Scene:
    key, _, rest = path.partition(".")
    if key in scene.settings:
        path, value = "settings", {**scene.settings, key: _with(scene.settings[key], rest, value)}
    return cast(Scene, _with(scene, path, value))


def _with(holder: Any, path: str, value: object) -> object:
    """A copy of nested frozen dataclasses with one value replaced."""
    name, _, rest = path.partition(".")
    return replace(holder, **{name: _with(getattr(holder, name), rest, value)}) if path else value
