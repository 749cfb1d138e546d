"""A scene: everything that decides what one workspace shows. Immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import reduce
from typing import Any, TypeVar

from explorer.data.dataset import Dataset
from explorer.document.bounds import Bounds
from explorer.document.timeline import START, Cursor

MAX_ROUNDS = 10_000
MAX_TREES = 1_000
MAX_SCENES = 500

Change = Mapping[str, Any]
"""New values by dotted path, such as {"boosting.rounds": 100}. Every edit is one of these."""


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


@dataclass(frozen=True)
class Pick:
    """A stump chosen by hand for a round. `left` and `right` are places in `Points.classes`."""

    round: int
    feature: int
    threshold: float
    left: int
    right: int


@dataclass(frozen=True)
class Boosting:
    rounds: int = 50
    learning_rate: float = 1.0
    depth: int = 1
    picks: tuple[Pick, ...] = ()
    loss: str = "linear"
    resample: bool = True
    seed: int = 0


@dataclass(frozen=True)
class Bagging:
    """Shared by the single tree, Bagging and the forest."""

    trees: int = 100
    depth: int = 0
    """0 is no limit."""
    leaf_size: int = 1
    criterion: str = "entropy"
    features_per_split: int = 1
    seed: int = 0
    tied: bool = False
    """Whether the number of trees follows the round."""


@dataclass(frozen=True)
class Experiment:
    """The settings of Bias and variance."""

    function: str = "sine"
    noise: float = 0.3
    points: int = 10
    """In a training set for polynomials."""
    tree_points: int = 40
    seed: int = 0
    sets: int = 200
    family: str = "polynomial"
    degree: int = 9
    depth: int = 6
    penalty: float = 0.05
    members: int = 50
    member_depth: int = 2
    """Of the trees that are averaged; 0 is no limit."""
    repeats: int = 100
    problem: str = "correlated"
    problem_noise: float = 1.0
    problem_points: int = 100
    features: int = 3
    """Per split, in the forest."""
    boosted_depth: int = 2

    def __post_init__(self) -> None:
        # n points determine no more than n coefficients.
        object.__setattr__(self, "degree", min(self.degree, self.points - 1))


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
    all_models: bool = False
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
    boosting: Boosting
    bagging: Bagging
    experiment: Experiment
    versus: int | None
    layers: Layers
    panels: tuple[str, ...]
    probe: tuple[float, float] | None
    selection: int | None
    view: Bounds
    data: Dataset


@dataclass(frozen=True)
class Scene:
    workspace: Workspace
    data: Dataset
    method: str
    """The name of the method that has the canvas."""
    view: Bounds
    boosting: Boosting = Boosting()
    bagging: Bagging = Bagging()
    experiment: Experiment = Experiment()
    versus: int | None = None
    """The place of the class that the user made +1. With more than two, it is against the rest."""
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
    stops: tuple[LessonStop, ...] = ()
    stop: int = 0
    """The place of the stop that was last visited."""
    # What the hand is doing just now; not worth saving.
    selection: int | None = None
    highlight: int | None = None
    """The round whose learner is lit up."""
    trial: Pick | None = None
    """The stump being tried by hand."""

    @property
    def settings(self) -> object:
        return self.experiment


UNDOABLE = frozenset({"data", "boosting", "bagging", "experiment", "versus"})
"""The fields that hold work. The rest only say how it is looked at."""

_Frozen = TypeVar("_Frozen")


def value_at(scene: Scene, path: str) -> Any:
    return reduce(getattr, path.split("."), scene)


def with_value(holder: _Frozen, path: str, value: object) -> _Frozen:
    """A copy of nested frozen dataclasses with one value replaced."""
    name, _, rest = path.partition(".")
    inner = with_value(getattr(holder, name), rest, value) if rest else value
    return replace(holder, **{name: inner})  # type: ignore[type-var]
