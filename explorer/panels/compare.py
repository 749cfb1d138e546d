"""The other runs on the same points: beside the canvas, or all at equal size."""

from dataclasses import replace

import numpy as np

from explorer.document.scene import Change, Scene
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.charts import Series, by_round
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.plotspec.controls import Button, Control, Popover, Switch
from explorer.plotspec.formatting import counted
from explorer.plotspec.marks import Dash, Markers, Stroke
from explorer.plotspec.plots import Plot, PlotGrid

_HELD_OUT = 0.3
_SHORT_TITLES = {"One tree": "Tree", "Random forest": "Forest"}


def compare_panel(snapshot: Snapshot) -> PlotGrid:
    scene = snapshot.scene
    if plane.why_not_fittable(scene):
        return PlotGrid(
            message="One tree and the other ensembles will appear here, on your points."
        )
    others = [] if scene.layers.all_models else [id_ for id_ in _ids(scene) if id_ != scene.method]
    return PlotGrid(
        (*(_picture(snapshot, id_) for id_ in others), *_chart(snapshot)), _controls(scene)
    )


def all_models(snapshot: Snapshot) -> PlotGrid:
    plots = (_picture(snapshot, id_) for id_ in _ids(snapshot.scene))
    return PlotGrid(tuple(_editable(snapshot.scene, plot) for plot in plots), columns=2)


def on_canvas(method: str) -> Change:
    return {"method": method, "layers.all_models": False}


def _ids(scene: Scene) -> list[str]:
    """The compared methods, the one on the canvas, and the pinned runs."""
    return [*dict.fromkeys((*scene.compared, scene.method, *(run.id for run in scene.pinned)))]


def _name(id_: str) -> str:
    return METHODS[id_].title if id_ in METHODS else id_


def _editable(scene: Scene, plot: Plot) -> Plot:
    marks = (mark for mark in plot.marks if not isinstance(mark, Markers))
    return replace(plot, marks=(*marks, plane.markers(scene)), editable=True)


def _picture(snapshot: Snapshot, id_: str) -> Plot:
    scene, fit, title = snapshot.scene, snapshot.fits.get(id_), _name(id_)
    opens = on_canvas(id_) if id_ in METHODS else None
    if not isinstance(fit, PointFit):
        return replace(plane.miniature(scene, ()), title=title, headline="…", opens=opens)
    size = snapshot.size(fit)
    if len(fit.timeline.phases) > 1:
        title += f" · {counted(size, fit.method.unit)}"
    outline = Stroke(width=1.5) if fit.classifies else Stroke(fit.colour)
    plot = plane.miniature(scene, fit.ensemble_marks(scene, size, outline))
    return replace(
        plot, title=title, headline=fit.headline(size), note=fit.footnote(size), opens=opens
    )


def _chart(snapshot: Snapshot) -> list[Plot]:
    scene = snapshot.scene
    fits = {id_: fit for id_ in _ids(scene) if isinstance(fit := snapshot.fits.get(id_), PointFit)}
    if not fits:
        return []
    longest, series = max(2, *(fit.timeline.rounds for fit in fits.values())), []
    for id_, fit in fits.items():
        errors = fit.training_errors if fit.test_errors is None else fit.test_errors
        name, shown = _SHORT_TITLES.get(_name(id_), _name(id_)), snapshot.size(fit)
        name += " (sample)" if fit.rows is not None and fit.test_errors is None else ""
        if len(fit.timeline.phases) == 1:  # A model that does not grow is a level line.
            errors, shown = np.repeat(errors, longest), longest * shown
        dash = Dash.SOLID if id_ in METHODS else Dash.DASHED
        stroke = Stroke(fit.colour, 2.0 if fit is snapshot.fit else 1.5, dash)
        series.append(Series(name, errors, shown, stroke))
    kind, classifies = "Test" if scene.data.test else "Training", bool(scene.data.points.classes)
    title = f"{kind} {'error' if classifies else 'RMSE'} · by ensemble size"
    chart = by_round(title, series[::-1], snapshot.combined, classifies, "", max_linear=20)
    notes = [max(fit.sample_notice for fit in fits.values())]
    if len(scene.data.points.columns) == 1:
        notes.append("With one feature a forest is the same model as Bagging.")
    return [replace(chart, legend=chart.legend[::-1], note=" ".join(notes).strip(), weight=0.8)]


def _controls(scene: Scene) -> tuple[Control, ...]:
    summary, settings = METHODS["bagging"].controls(scene)
    controls: tuple[Control, ...] = (
        Popover(summary, settings, "Settings of the tree, Bagging and the forest"),
        Switch("layers.all_models", "2×2", "Show every model at equal size"),
    )
    if scene.data.test is None and len(scene.data.points) >= 4:
        change = {"data.held_out": _HELD_OUT, "layers.test": True}
        tip = "Set some points aside, to measure test error on"
        controls += (Button(f"Hold out {_HELD_OUT:.0%}", change, tip),)
    return controls
