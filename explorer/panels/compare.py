"""The other methods on the same points: beside the canvas, or all at equal size."""

from dataclasses import replace

import numpy as np

from explorer.document.scene import Change, Scene, Workspace
from explorer.methods import plane
from explorer.methods.adaboost.method import AdaBoostRun
from explorer.methods.bagging import method as grown
from explorer.methods.bagging.captions import out_of_bag_text
from explorer.methods.base import Run, Snapshot
from explorer.methods.charts import Series, by_round
from explorer.methods.point_method import PointRun
from explorer.methods.r2.method import R2Run
from explorer.plotspec.controls import Button, Control, Popover, Switch
from explorer.plotspec.formatting import counted
from explorer.plotspec.marks import Markers, Stroke
from explorer.plotspec.plots import Plot, PlotGrid

COMPARED_METHODS: dict[Workspace, tuple[type[PointRun], ...]] = {
    Workspace.CLASSIFY: (AdaBoostRun, grown.TreeRun, grown.BaggingRun, grown.ForestRun),
    Workspace.REGRESS: (R2Run, grown.RegressionTreeRun, grown.RegressionBaggingRun),
}
_HELD_OUT = 0.3
_SHORT_TITLES = {"One tree": "Tree", "Random forest": "Forest"}


def compare_panel(snapshot: Snapshot) -> PlotGrid:
    scene = snapshot.scene
    if plane.what_is_missing(scene):
        return PlotGrid(
            message="One tree and the other ensembles will appear here, on your points."
        )
    others = [method for method in COMPARED_METHODS[scene.workspace] if method.name != scene.method]
    plots = [] if scene.layers.all_models else [_panel(snapshot, method) for method in others]
    return PlotGrid((*plots, *_chart(snapshot)), _controls(scene))


def all_models(snapshot: Snapshot) -> PlotGrid:
    plots = (_panel(snapshot, method) for method in COMPARED_METHODS[snapshot.scene.workspace])
    return PlotGrid(tuple(_editable(snapshot.scene, plot) for plot in plots), columns=2)


def taking_canvas(method: type[Run]) -> Change:
    return {"method": method.name, "layers.all_models": False}


def _editable(scene: Scene, plot: Plot) -> Plot:
    marks = (mark for mark in plot.marks if not isinstance(mark, Markers))
    return replace(plot, marks=(*marks, plane.markers(scene)), editable=True)


def _panel(snapshot: Snapshot, method: type[PointRun]) -> Plot:
    scene, run = snapshot.scene, snapshot.result(method)
    if run is None:
        waiting = plane.miniature(scene, ())
        return replace(waiting, title=method.title, headline="…", opens=taking_canvas(method))
    size, title, note = snapshot.size(run), run.title, ""
    if len(run.phases) > 1:
        title += f" · {counted(size, run.unit)}"
    if isinstance(run, grown.BaggingRun):
        note = out_of_bag_text(run, run.out_of_bag_errors[size - 1] if size else np.nan)
    plot = plane.miniature(scene, run.ensemble_marks(scene, size, _outline(run)))
    headline = run.headline(size)
    return replace(plot, title=title, headline=headline, note=note, opens=taking_canvas(method))


def _outline(run: PointRun) -> Stroke:
    return Stroke(width=1.5) if run.classifies else Stroke(run.colour)


def _chart(snapshot: Snapshot) -> list[Plot]:
    scene = snapshot.scene
    runs = [run for method in COMPARED_METHODS[scene.workspace] if (run := snapshot.result(method))]
    if not runs:
        return []
    longest, series = max(2, *(run.timeline.rounds for run in runs)), []
    for run in runs:
        errors = run.training_errors if run.test_errors is None else run.test_errors
        name, shown = _SHORT_TITLES.get(run.title, run.title), snapshot.size(run)
        name += " (sample)" if run.rows is not None and run.test_errors is None else ""
        if isinstance(run, grown.TreeRun):
            errors, shown = np.repeat(errors, longest), longest * shown
        series.append(
            Series(name, errors, shown, Stroke(run.colour, 2.0 if run is snapshot.fit else 1.5))
        )
    kind = "Training" if runs[0].test_errors is None else "Test"
    title = f"{kind} {'error' if runs[0].classifies else 'RMSE'} · by ensemble size"
    chart = by_round(title, series[::-1], snapshot.combined, runs[0].classifies, "", most_linear=20)
    note = "With one feature a forest is the same model as Bagging."
    note = note if scene.data.points.features.shape[1] == 1 else ""
    if (n := len(scene.data.points)) > grown.MAX_FITTED:
        note = f"{grown.sample_notice(n)} {note}"
    return [replace(chart, legend=chart.legend[::-1], note=note, weight=0.8)]


def _controls(scene: Scene) -> tuple[Control, ...]:
    summary, settings = grown.BaggingRun.settings(scene)
    controls: tuple[Control, ...] = (
        Popover(summary, settings, "Settings of the tree, Bagging and the forest"),
        Switch("layers.all_models", "2×2", "Show every model at equal size"),
    )
    if scene.data.test is None and len(scene.data.points) >= 4:
        tip = "Set some points aside, to measure test error on"
        controls += (
            Button(
                f"Hold out {_HELD_OUT:.0%}", {"data.held_out": _HELD_OUT, "layers.test": True}, tip
            ),
        )
    return controls
