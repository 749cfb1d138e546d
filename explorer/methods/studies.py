"""Slow measurements for a panel. They are scheduled like fits, so no step waits for one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from ensembles.progress import Progress
from explorer.document.equality import same
from explorer.document.scene import Scene
from explorer.document.timeline import Phase, Timeline
from explorer.methods.base import FitProgress, FitRequest, FitResult, Snapshot
from explorer.methods.point_fit import PointFit
from explorer.plotspec.formatting import counted
from explorer.plotspec.plots import Caption, PlotGrid

Value = TypeVar("Value")

NOT_MEASURED = "Not measured yet"


class StudyResult(FitResult):
    """A result that only a panel shows."""

    timeline = Timeline((Phase.COMBINE,))

    def canvas(self, snapshot: Snapshot) -> PlotGrid:
        return PlotGrid()

    def caption(self, snapshot: Snapshot) -> Caption:
        return Caption("")


@dataclass(frozen=True)
class Study(Generic[Value]):
    """A measurement of the model on the canvas, as it is at the cursor."""

    id: str
    measure: Callable[..., Value]
    """Takes the fit, the number of its rounds, a `Progress`, and the options."""
    options: Callable[[Scene], tuple[object, ...]] = lambda scene: ()

    def request(self, snapshot: Snapshot) -> FitRequest | None:
        fit = snapshot.fit
        if not (isinstance(fit, PointFit) and snapshot.combined):
            return None
        method = replace(fit.method, id=self.id, fit=self._run, depends_on=lambda given, _: given)
        settings = fit, snapshot.combined, self.options(snapshot.scene)
        return FitRequest(method, settings, snapshot.scene)

    def result(self, snapshot: Snapshot) -> tuple[Value | None, bool]:
        """The newest value, and whether it is up to date. Without a window it is measured now."""
        request, known = self.request(snapshot), snapshot.fits.get(self.id)
        current = bool(request and known and same(request.settings, known.settings))
        if request and not current and not snapshot.live:
            known, current = request.fit(), True
        return (known.value if isinstance(known, _Measured) else None), current

    def _run(self, request: FitRequest, progress: FitProgress) -> FitResult:
        return _Measured(request, self.measure, progress)


class _Measured(StudyResult):
    def __init__(
        self, request: FitRequest, measure: Callable[..., Any], progress: Progress
    ) -> None:
        super().__init__(request)
        fit, size, options = request.settings
        self._fit: PointFit = fit
        self.nbytes, self.value = fit.nbytes, measure(fit, size, progress, *options)

    def is_compatible(self, scene: Scene) -> bool:
        return scene.method == self._fit.method.id and self._fit.is_compatible(scene)


def after(fit: PointFit, size: int) -> str:
    """Such as "after 12 trees". One whole tree has no steps to count."""
    if fit.method.unit == "tree" and len(fit.timeline.phases) == 1:
        return ""
    return f"after {counted(size, fit.method.unit)}"


def not_started(snapshot: Snapshot, fit: PointFit) -> str:
    hint = snapshot.hint(" Press → to step.")
    return f"This fills in after the first {fit.method.unit}.{hint}"
