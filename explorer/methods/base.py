"""What a method supplies: a fit, its steps, and the picture and words for each step."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Protocol, TypeVar

from explorer.document.document import Document
from explorer.document.scene import Change, Scene, Workspace
from explorer.document.timeline import Cursor, Phase, Timeline
from explorer.plotspec.controls import Control
from explorer.plotspec.plots import Caption, Film, PlotGrid, Table


class Progress(Protocol):
    def __call__(self, share: float, so_far: "Run | None" = None, /) -> None:
        """Report how far a fit is, perhaps with a partial result to show. Raises to cancel it."""


class Run(ABC):
    """The immutable result of one fit. A subclass is a method; list it in `catalogue`."""

    name: ClassVar[str]
    title: ClassVar[str]
    workspace: ClassVar[Workspace]
    phases: ClassVar[tuple[Phase, ...]]
    unit: ClassVar[str] = "round"

    timeline: Timeline
    stop: str = ""
    """A few words on why the method stopped early, if it did."""

    @abstractmethod
    def __init__(self, scene: Scene, progress: Progress) -> None:
        """Fit, off the GUI thread. Of the scene, only `inputs` may affect the result."""

    @classmethod
    @abstractmethod
    def inputs(cls, scene: Scene) -> tuple[Any, ...]:
        """What the fit depends on. It is repeated when these change."""

    @classmethod
    def why_not_fittable(cls, scene: Scene) -> str:
        """What the user must do before there is anything to fit."""
        return ""

    @classmethod
    @abstractmethod
    def settings(cls, scene: Scene) -> tuple[str, tuple[Control, ...]]:
        """The settings in a few words, and their controls."""

    @classmethod
    def more(cls, scene: Scene) -> Change | None:
        """The change that offers more rounds after the last."""
        return None

    @abstractmethod
    def is_compatible(self, scene: Scene) -> bool:
        """Whether this result can stand in while the scene is refitted."""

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


_Method = TypeVar("_Method", bound=Run)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """A document with its newest results: all that a picture depends on."""

    document: Document
    fits: Mapping[str, Run]
    probing: bool = False
    """Whether the probe is on the canvas."""

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def fit(self) -> Run | None:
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

    def result(self, method: type[_Method]) -> _Method | None:
        run = self.fits.get(method.name)
        return run if isinstance(run, method) else None

    def size(self, run: Run) -> int:
        """How many of a run's learners to show: up to the cursor if it is being stepped."""
        stepped = run is self.fit or (self.scene.bagging.tied and len(run.phases) > 1)
        return min(self.combined, run.timeline.rounds) if stepped else run.timeline.rounds

    def cursor_of(self, run: Run) -> Cursor:
        """The step at which to show a run, whether or not it has the canvas."""
        return self.cursor if run is self.fit else Cursor(self.size(run))
