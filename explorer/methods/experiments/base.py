"""What the experiments share: results that fill in as they come, and the side panels."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from copy import copy
from time import perf_counter
from typing import Any, Generic, TypeVar

from explorer.document.scene import Change, Scene, Workspace, value_at
from explorer.document.timeline import Phase, Timeline
from explorer.methods.base import FitProgress, FitRequest, FitResult, Method, Panel, Snapshot
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.methods.questions import Question
from explorer.plotspec.controls import Number
from explorer.plotspec.plots import PlotGrid, Table

_REPORT_EVERY = 0.2
"""Seconds between partial results. A quicker run appears whole."""
_WAITING = PlotGrid(message="This fills in as the experiment runs.")

_Result = TypeVar("_Result")


class ExperimentFit(FitResult, Generic[_Result]):
    settings: ExperimentSettings
    results: tuple[_Result, ...]

    def __init__(self, request: FitRequest, progress: FitProgress) -> None:
        super().__init__(request)
        total, coming = self.simulate(self.settings)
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
        steps = self.settings.members if self.method.unit == "member" else len(results)
        self.timeline = Timeline((Phase.COMBINE,), steps)

    @abstractmethod
    def simulate(self, chosen: ExperimentSettings) -> tuple[int, Iterator[_Result]]:
        """How many results there will be, and the results."""

    @abstractmethod
    def charts(self, snapshot: Snapshot) -> PlotGrid: ...

    @abstractmethod
    def numbers(self, snapshot: Snapshot) -> Table:
        """The figures behind the charts."""


def experiment(
    count: Number,
    depends_on: Callable[[ExperimentSettings], object],
    question: str = "What will the next training set change?",
    unit: str = "set",
    **fields: Any,
) -> Method:
    """A method of Bias and variance. `count` is the control for its number of steps.

    The settings that the simulation does not depend on only choose what is shown of it.
    """

    def more(scene: Scene) -> Change | None:
        steps = value_at(scene, count.path)
        return {count.path: min(2 * steps, int(count.high))} if steps < count.high else None

    return Method(
        workspaces=(Workspace.BIAS,),
        questions=lambda *_: (Question(Phase.COMBINE, f"the next {unit}", question),),
        unit=unit,
        settings_key="experiment",
        defaults=ExperimentSettings(),
        depends_on=lambda settings, _: depends_on(settings),
        more=more,
        panels=_PANELS,
        **fields,
    )


def _charts(snapshot: Snapshot) -> PlotGrid:
    return snapshot.fit.charts(snapshot) if isinstance(snapshot.fit, ExperimentFit) else _WAITING


def _numbers(snapshot: Snapshot) -> PlotGrid | Table:
    fit = snapshot.fit
    return (
        fit.numbers(snapshot) if isinstance(fit, ExperimentFit) and snapshot.combined else _WAITING
    )


_PANELS = (
    Panel("charts", "Charts", "Charts", _charts),
    Panel("numbers", "Numbers", "Numbers", _numbers),
)
