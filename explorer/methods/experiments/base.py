"""What the experiments share: results that fill in as they come, and the side panels."""

from abc import abstractmethod
from collections.abc import Iterator
from copy import copy
from time import perf_counter
from typing import Any, ClassVar, Generic, TypeVar

from explorer.document.scene import Change, Experiment, Scene, Workspace
from explorer.document.timeline import Phase, Timeline
from explorer.methods.base import Progress, Run, Snapshot
from explorer.methods.experiments.settings import COUNTS
from explorer.plotspec.plots import PlotGrid, Table

_REPORT_EVERY = 0.2
"""Seconds between partial results. A quicker run appears whole."""
_WAITING = PlotGrid(message="This fills in as the experiment runs.")

_Result = TypeVar("_Result")


class ExperimentRun(Run, Generic[_Result]):
    workspace = Workspace.BIAS
    unit = "set"
    phases = (Phase("combine", "What will the next training set change?"),)
    fitted: ClassVar[tuple[str, ...]]
    """The settings that the simulation depends on. The others only choose what is shown of it."""
    counted_by: ClassVar[str]
    """The setting that gives the number of steps."""

    results: tuple[_Result, ...]

    def __init__(self, scene: Scene, progress: Progress) -> None:
        self.chosen = scene.experiment
        total, coming = self.simulate(self.chosen)
        results, reported = [], perf_counter()
        for result in coming:
            results.append(result)
            so_far = None
            if len(results) > 1 and perf_counter() - reported > _REPORT_EVERY:
                so_far, reported = copy(self), perf_counter()
                so_far._keep(results)
            progress(len(results) / total, so_far)
        self._keep(results)

    def _keep(self, results: list[_Result]) -> None:
        self.results = tuple(results)
        by_member = self.counted_by == "members"
        self.timeline = Timeline(self.phases, self.chosen.members if by_member else len(results))

    @abstractmethod
    def simulate(self, chosen: Experiment) -> tuple[int, Iterator[_Result]]:
        """How many results there will be, and the results."""

    @abstractmethod
    def charts(self, snapshot: Snapshot) -> PlotGrid: ...

    @abstractmethod
    def numbers(self, snapshot: Snapshot) -> Table:
        """The figures behind the charts."""

    @classmethod
    def inputs(cls, scene: Scene) -> tuple[Any, ...]:
        return tuple(getattr(scene.experiment, name) for name in cls.fitted)

    @classmethod
    def more(cls, scene: Scene) -> Change | None:
        control, count = COUNTS[cls.counted_by], getattr(scene.experiment, cls.counted_by)
        return {control.path: min(2 * count, int(control.high))} if count < control.high else None

    def is_compatible(self, scene: Scene) -> bool:
        return True


def charts_panel(snapshot: Snapshot) -> PlotGrid:
    return snapshot.fit.charts(snapshot) if isinstance(snapshot.fit, ExperimentRun) else _WAITING


def numbers_panel(snapshot: Snapshot) -> PlotGrid | Table:
    if isinstance(snapshot.fit, ExperimentRun) and snapshot.combined:
        return snapshot.fit.numbers(snapshot)
    return _WAITING
