"""What stands around the table of rounds: what was fitted, and why it ended. No Qt."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from explorer.data.labels import label_key
from explorer.data.phrases import listed
from explorer.document.document import Document
from explorer.methods.base import Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.plotspec.cells import is_text, values_of
from explorer.plotspec.formatting import counted

if TYPE_CHECKING:
    from pandas import DataFrame


class Trace:
    """Fits the method on the document's canvas, and no other."""

    def __init__(self, document: Document) -> None:
        scene = document.scene
        fit = METHODS[scene.method].request(scene).fit()
        assert isinstance(fit, PointFit)
        self.fit = fit
        self._scene = replace(scene, cursor=fit.timeline.at(fit.timeline.last_index))
        self._document = document.with_scene(document.current, self._scene)

    @property
    def heading(self) -> str:
        data, fit = self._scene.data, self.fit
        names = data.points.feature_names
        features = listed(names) if len(names) <= 5 else counted(len(names), "feature")
        task = f"{data.points.target_name} from {features}"
        what = f"{data.title}: {task}, {counted(len(data.points), 'point')}"
        if self._positive and label_key(self._positive) != 1:
            what += f", {self._positive} = +1"
        return f"{what}\n{fit.title}: {fit.method.controls(self._scene)[0]}"

    @property
    def ending(self) -> str:
        fit = self.fit
        rounds = counted(fit.timeline.rounds, fit.method.unit)
        if not fit.stop:
            return f"Completed {rounds}."
        notice = fit.canvas(Snapshot(self._document, {fit.method.id: fit})).plots[0].notice
        return f"Stopped after {rounds}: {fit.stop}. {notice}".strip()

    @property
    def report(self) -> dict[str, Any]:
        data, fit = self._scene.data, self.fit
        points = data.points
        return {
            "source": data.title,
            "task": points.task,
            "method": fit.title,
            "features": points.feature_names,
            "target": points.target_name,
            **({"classes": points.classes, "positive": self._positive} if fit.classifies else {}),
            "rows_used": len(fit.points),
            "rows_skipped": data.rows_skipped,
            "notes": [*data.notes, *filter(None, [fit.sample_notice])],
            **fit.report(),
            "stop_reason": fit.stop_reason,
            "ending": self.ending,
        }

    def as_frame(self) -> "DataFrame":
        """The rounds under their columns' keys, with the report as `attrs`."""
        from pandas import DataFrame

        columns = self.fit.table().columns
        frame = DataFrame({c.key: values_of(c) if is_text(c) else c.values for c in columns})
        frame.attrs.update(self.report)
        return frame

    @property
    def _positive(self) -> str | None:
        """The class that is +1, if there is one."""
        fit = self.fit
        two = fit.classifies and len(fit.encoding) == 2
        return fit.points.classes[fit.encoding.class_indices[1]] if two else None
