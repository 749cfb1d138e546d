"""What the experiments share: results that fill in as they come, and the side panels."""

from abc import abstractmethod
from collections.abc import Iterator
from copy import copy
from time import perf_counter
from typing import Any, ClassVar, Generic, TypeVar

from explorer.model.cursor import Phase, Timeline
from explorer.model.experiments.settings import COUNTS
from explorer.model.picture import Sheet, Table
from explorer.model.run import Moment, Progress, Run
from explorer.model.scene import Change, Experiment, Scene, Workspace

_REPORT_EVERY = 0.2
"""Seconds between partial results. A quicker run appears whole."""
_WAITING = Sheet(message="This fills in as the experiment runs.")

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
    def charts(self, moment: Moment) -> Sheet: ...

    @abstractmethod
    def numbers(self, moment: Moment) -> Table:
        """The figures behind the charts."""

    @classmethod
    def inputs(cls, scene: Scene) -> tuple[Any, ...]:
        return tuple(getattr(scene.experiment, name) for name in cls.fitted)

    @classmethod
    def more(cls, scene: Scene) -> Change | None:
        control, count = COUNTS[cls.counted_by], getattr(scene.experiment, cls.counted_by)
        return {control.path: min(2 * count, int(control.high))} if count < control.high else None

    def suits(self, scene: Scene) -> bool:
        return True


def charts_panel(moment: Moment) -> Sheet:
    return moment.run.charts(moment) if isinstance(moment.run, ExperimentRun) else _WAITING


def numbers_panel(moment: Moment) -> Sheet | Table:
    if isinstance(moment.run, ExperimentRun) and moment.combined:
        return moment.run.numbers(moment)
    return _WAITING
