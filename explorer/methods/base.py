"""A method, the result of fitting it, and the snapshot that every picture is made from."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, Protocol, Self

from explorer.document.document import Document
from explorer.document.scene import Change, Scene, Workspace
from explorer.document.timeline import Cursor, Phase, Timeline
from explorer.methods.questions import Problem, Question, first_rounds
from explorer.plotspec.controls import Choice, Control, Number, Switch, bound
from explorer.plotspec.plots import Caption, Film, PlotGrid, Table

FIRST_METHOD = {
    Workspace.CLASSIFY: "adaboost",
    Workspace.REGRESS: "r2",
    Workspace.BIAS: "complexity",
}
"""The method that each workspace opens with."""

WAITING = PlotGrid(message="This fills in once there is a model.")

MAX_STRIPS = 6


class FitProgress(Protocol):
    def __call__(self, share: float, so_far: "FitResult | None" = None, /) -> None:
        """Report how far a fit is, perhaps with a partial result to show. Raises to cancel it."""


@dataclass(frozen=True)
class Layer:
    """A field of `Layers` that a method obeys, with its name in the menu."""

    name: str
    text: str
    only: Workspace | None = None


@dataclass(frozen=True)
class CodeLine:
    """A line of a method's pseudocode."""

    latex: str
    phase: Phase | None = None
    """The phase that carries it out, if it is inside the loop over rounds."""
    start: bool = False
    """Whether it is the start, before round 1."""


@dataclass(frozen=True)
class Panel:
    """A page of the side panel."""

    name: str
    tab: str
    title: str
    """Its entry in the list of a tab that has several panels."""
    build: Callable[["Snapshot"], PlotGrid | Table]
    needs: str | None = None
    """A method to fit while it is open, besides the one on the canvas."""
    compares: bool = False
    """Whether every compared run is fitted too."""
    probes: bool = False
    """Whether it is about the probe, which is then shown."""
    edits: bool = False
    """Whether it edits the points that it shows, and so must never lag behind them."""
    joins: bool = False
    """Whether it opens beside the other panels rather than in their place."""
    offered: Callable[[Scene], bool] = lambda scene: True
    """Whether the window lists it. A document or a flag can open it all the same."""
    studies: tuple[Callable[["Snapshot"], "FitRequest | None"], ...] = ()
    """Slow work that it shows. While it is open, that is scheduled after the fits."""

    @classmethod
    def about(
        cls,
        method: str,
        name: str,
        tab: str,
        title: str,
        build: Callable[["Snapshot", Any], PlotGrid],
        **options: Any,
    ) -> Self:
        """A panel on the result of one method, which it names unless that is on the canvas."""

        def grid(snapshot: Snapshot) -> PlotGrid:
            if (fit := snapshot.fits.get(method)) is None:
                return WAITING
            built = build(snapshot, fit)
            return built if fit is snapshot.fit else _naming(built, fit.title)

        return cls(name, tab, title, grid, method, **options)


@dataclass(frozen=True, eq=False, kw_only=True)
class Method:
    """What the app knows of a method before it is fitted. Each is listed in `registry`."""

    id: str
    title: str
    workspaces: tuple[Workspace, ...]
    questions: Callable[[Any, Scene], tuple[Question, ...]]
    """For its settings, what can be asked about a round, in order. Each phase has one at least."""
    settings_key: str
    """Where a scene keeps its settings. Methods that are set together share a key."""
    defaults: Any
    """Its settings, as a frozen dataclass."""
    controls: Callable[[Scene], tuple[str, tuple[Control, ...]]]
    """The scene's settings in a few words, and their controls."""
    fit: Callable[["FitRequest", FitProgress], "FitResult"]
    """Runs off the GUI thread."""
    worksheet: Workspace | None = None
    """The usual task of its worksheets. None if its questions need more than a sheet can give."""
    unit: str = "round"
    for_examples: Mapping[str, Any] = field(default_factory=dict)
    """The settings that show an example's point, by its name; "" serves the by-hand ones."""
    opens: tuple[str, ...] = ()
    """The examples that put it on the canvas."""
    depends_on: Callable[[Any, Scene], object] = lambda settings, scene: settings
    """What the fit depends on besides the points. It is repeated when that changes."""
    more: Callable[[Scene], Change | None] = lambda scene: None
    """The change that offers more rounds after the last."""
    flags: Mapping[str, str] = field(default_factory=dict)
    """For each field of its settings that the command line sets, the flag."""
    as_scikit_learn: Mapping[str, Any] = field(default_factory=dict)
    """The fields of its settings on which courses differ, each with scikit-learn's value."""
    layers: tuple[Layer, ...] = ()
    panels: tuple[Panel, ...] = ()
    point_columns: Callable[[Scene], tuple[str, ...]] = lambda scene: ()
    """What the table of points shows of it: the keys of its fit's `point_values`."""
    algorithm: Callable[[Scene], tuple[CodeLine, ...]] = lambda scene: ()
    """Its pseudocode, as the scene's settings make it."""
    problems: Callable[[Random, Scene], Problem] | None = None
    """Draws a problem to do by hand, for the scene's workspace and in its conventions."""
    by_hand: Callable[[Any], Any] = first_rounds
    """The user's settings, cut down to the work that is asked of them on their own points."""
    why_not_by_hand: Callable[[Any, Scene], str] = lambda settings, scene: ""
    """What in its settings or the points is too much to do by hand, as a clause, if anything."""

    def phases(self, settings: Any, scene: Scene) -> tuple[Phase, ...]:
        """The steps of a round."""
        return tuple(dict.fromkeys(question.phase for question in self.questions(settings, scene)))

    def phases_in(self, scene: Scene) -> tuple[Phase, ...]:
        return self.phases(scene.settings[self.settings_key], scene)

    def questions_in(self, scene: Scene) -> tuple[Question, ...]:
        return self.questions(scene.settings[self.settings_key], scene)

    def controls_of(self, field: str, scene: Scene) -> list[Number | Choice | Switch]:
        """Those that the scene offers for a field of its settings. The last is the most exact."""
        path = f"{self.settings_key}.{field}"
        return [control for control in bound(self.controls(scene)[1]) if control.path == path]

    def request(self, scene: Scene) -> "FitRequest":
        """The run with the scene's own settings."""
        return FitRequest(self, scene.settings[self.settings_key], scene)


@dataclass(frozen=True, eq=False)
class FitRequest:
    method: Method
    settings: Any
    scene: Scene

    @property
    def inputs(self) -> tuple[object, ...]:
        """Two requests with the same inputs have the same result."""
        scene, data = self.scene, self.scene.data
        points = data.title, data.recipe, id(data.origin), data.points, data.test, scene.positive
        return self.method.id, *points, self.method.depends_on(self.settings, scene)

    def fit(self, progress: FitProgress = lambda *_: None) -> "FitResult":
        return self.method.fit(self, progress)


class FitResult(ABC):
    """One finished run, which never changes, and the picture and words for each of its steps."""

    timeline: Timeline
    stop: str = ""
    """A few words on why the method stopped early, if it did."""
    nbytes = 0
    """The size of the model, where it can be large."""

    def __init__(self, request: FitRequest) -> None:
        self.method, self.settings = request.method, request.settings
        self.title = self.method.title

    def is_compatible(self, scene: Scene) -> bool:
        """Whether this result can stand in while the scene is refitted."""
        return True

    @abstractmethod
    def canvas(self, snapshot: "Snapshot") -> PlotGrid: ...

    @abstractmethod
    def caption(self, snapshot: "Snapshot") -> Caption: ...

    def film(self, snapshot: "Snapshot") -> Film | None:
        return None

    def trial(self, snapshot: "Snapshot") -> Change | None:
        """The change that lets the user try a learner of their own, if they may."""
        return None

    def table(self) -> Table | None:
        """One row for each round."""
        return None


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A document with its newest results: all that a picture depends on."""

    document: Document
    fits: Mapping[str, FitResult]
    """By the id of a pinned run, or else of the method."""
    probing: bool = False
    """Whether the probe is on the canvas."""
    live: bool = False
    """Whether a window will bring the studies that are still missing."""
    strips: int = MAX_STRIPS
    """How many columns a page of the Columns view has room for."""
    hints: bool = True
    """Whether the reader can click and press keys. The reader of a file cannot."""

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def fit(self) -> FitResult | None:
        """The result of the method that has the canvas, once there is one."""
        return self.fits.get(self.scene.method)

    @cached_property
    def cursor(self) -> Cursor:
        """The nearest step to the one asked for."""
        return self.fit.timeline.nearest(self.scene.cursor) if self.fit else Cursor()

    @cached_property
    def combined(self) -> int:
        """How many learners have joined the ensemble on the canvas."""
        return self.fit.timeline.combined(self.cursor) if self.fit else 0

    def hint(self, words: str) -> str:
        """Words such as "Drag the probe.", or nothing if the reader cannot follow them."""
        return words if self.hints else ""

    def size(self, fit: FitResult) -> int:
        """How many of a run's learners to show: up to the cursor if it is being stepped."""
        pinned, grows = fit is not self.fits.get(fit.method.id), len(fit.timeline.phases) > 1
        stepped = fit is self.fit or (self.scene.tied and grows and not pinned)
        return min(self.combined, fit.timeline.rounds) if stepped else fit.timeline.rounds

    def cursor_of(self, fit: FitResult) -> Cursor:
        """The step at which to show a run, whether or not it has the canvas."""
        return self.cursor if fit is self.fit else Cursor(self.size(fit))


def _naming(grid: PlotGrid, method: str) -> PlotGrid:
    if not grid.plots:
        return replace(grid, message=f"This page is about {method}. {grid.message}")
    first, *others = grid.plots
    title = first.title if method in first.title else f"{method}: {first.title}"
    return replace(grid, plots=(replace(first, title=title), *others))
