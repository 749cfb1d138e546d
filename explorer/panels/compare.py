"""The other runs on the same points: beside the canvas, or all at equal size."""

from dataclasses import replace

from explorer.document.scene import Change, Scene
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.charts import by_round, pinned_series, run_series
from explorer.methods.fittable import why_not_fittable
from explorer.methods.model_marks import ensemble_marks
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS, methods_of
from explorer.panels import pins
from explorer.panels.judged import hold_out_button
from explorer.plotspec.controls import Button, Control, Popover, Switch
from explorer.plotspec.formatting import brief, counted, percent
from explorer.plotspec.marks import Dash, Markers, Stroke
from explorer.plotspec.plots import Plot, PlotGrid

_FEW, _LEAST_HEIGHT = 4, 52
"""More pictures than this lose their notes, and scroll rather than be lower than this."""
_SHORT_TITLES = {"tree": "Tree", "forest": "Forest", "gradient": "Gradient", "newton": "Newton"}


def compare_panel(snapshot: Snapshot) -> PlotGrid:
    scene = snapshot.scene
    if why_not_fittable(scene):
        return PlotGrid(
            message="One tree and the other ensembles will appear here, on your points."
        )
    others = [id_ for id_ in run_ids(scene) if id_ != scene.method and not scene.layers.all_models]
    chart = _chart(snapshot)
    if len(others) >= _FEW or scene.pinned:
        chart = [replace(plot, wide=True, weight=max(len(others) / 4, 1.2)) for plot in chart]
    return PlotGrid((*_pictures(snapshot, others), *chart), _controls(scene))


def all_models(snapshot: Snapshot) -> PlotGrid:
    pictures = _pictures(snapshot, run_ids(snapshot.scene))
    plots = tuple(_editable(snapshot.scene, plot) for plot in pictures)
    return PlotGrid(plots, columns=2 if 2 <= len(plots) <= _FEW else None)


def on_canvas(method: str) -> Change:
    return {"method": method, "layers.all_models": False}


def run_ids(scene: Scene) -> list[str]:
    """The pinned runs, the compared methods, and the one on the canvas."""
    return [*dict.fromkeys((*(run.id for run in scene.pinned), *scene.compared, scene.method))]


def _editable(scene: Scene, plot: Plot) -> Plot:
    marks = (mark for mark in plot.marks if not isinstance(mark, Markers))
    return replace(plot, marks=(*marks, plane.markers(scene)), editable=True)


def _pictures(snapshot: Snapshot, ids: list[str]) -> list[Plot]:
    scene, names = snapshot.scene, pins.names(snapshot.scene)
    known = {id_: (method.title, on_canvas(id_)) for id_, method in METHODS.items()}
    known |= {run.id: (names[run.id], pins.restore(run)) for run in scene.pinned}
    plots = [_picture(snapshot, id_, *known[id_]) for id_ in ids]
    if len(plots) <= _FEW:
        return plots
    if scene.layers.all_models:
        return [replace(plot, note="", least_height=_LEAST_HEIGHT) for plot in plots]
    return [_compact(snapshot, plot, id_) for plot, id_ in zip(plots, ids, strict=True)]


def _compact(snapshot: Snapshot, plot: Plot, id_: str) -> Plot:
    """With a name and a figure in one row. The chart below says what the figure is."""
    title, figure, fit = _SHORT_TITLES.get(id_, plot.title), plot.headline, snapshot.fits.get(id_)
    if isinstance(fit, PointFit) and (size := snapshot.size(fit)):
        errors = fit.training_errors if fit.test_errors is None else fit.test_errors
        figure = (percent if fit.classifies else brief)(errors[size - 1])
    title = title.partition(" · ")[0] if id_ in METHODS else title
    return replace(plot, title=title, headline=figure, note="", least_height=_LEAST_HEIGHT)


def _picture(snapshot: Snapshot, id_: str, title: str, opens: Change) -> Plot:
    scene, fit = snapshot.scene, snapshot.fits.get(id_)
    if not isinstance(fit, PointFit):
        return replace(plane.miniature(scene, ()), title=title, headline="…", opens=opens)
    size = snapshot.size(fit)
    if len(fit.timeline.phases) > 1 and (count := counted(size, fit.method.unit)) not in title:
        title += f" · {count}"
    own_colour = id_ in METHODS and not fit.classifies
    outline = Stroke(fit.colour) if own_colour else Stroke(width=1.0)
    plot = plane.miniature(scene, ensemble_marks(fit, scene, size, outline))
    return replace(
        plot, title=title, headline=fit.headline(size), note=fit.footnote(size), opens=opens
    )


def _chart(snapshot: Snapshot) -> list[Plot]:
    scene, series = snapshot.scene, pinned_series(snapshot)[::-1]
    fits = {i: fit for i in run_ids(scene) if isinstance(fit := snapshot.fits.get(i), PointFit)}
    if not fits:
        return []
    for fit in (fits[id_] for id_ in reversed(fits) if id_ in METHODS):
        name = _SHORT_TITLES.get(fit.method.id, fit.title)
        dash = Dash.DOTTED if fit.method.id == "tree" else Dash.SOLID
        stroke = Stroke(fit.colour, 2.0 if fit is snapshot.fit else 1.5, dash)
        series.append(run_series(snapshot, fit, name, stroke))
    kind, classifies = "Test" if scene.data.test else "Training", bool(scene.data.points.classes)
    title = f"{kind} {'error' if classifies else 'RMSE'} · by ensemble size"
    floor = () if scene.pinned else (0.0,)  # Runs of one method lie close together.
    chart = by_round(title, series, snapshot.combined, classifies, "", (), floor, max_linear=20)
    notes = [max(fit.sample_notice for fit in fits.values())]
    notes += [_pictures_note(scene), _forest_note(scene, fits)]
    return [
        replace(chart, legend=chart.legend[::-1], note=" ".join(filter(None, notes)), weight=0.8)
    ]


def _forest_note(scene: Scene, fits: dict[str, PointFit]) -> str:
    d = len(scene.data.points.columns)
    if d == 1:
        return "With one feature a forest is the same model as Bagging."
    if d == 2 or "forest" not in fits:
        return ""
    if (tried := fits["forest"].model.max_features_) >= d:
        return "With every feature allowed, the forest is the same model as Bagging."
    return f"The forest tries {tried:,} at each split."


def _pictures_note(scene: Scene) -> str:
    d, shown = len(scene.data.points.columns), len(scene.projection.shown)
    return f"The models use {d:,} features, and the pictures show {shown}." if d > shown else ""


def _controls(scene: Scene) -> tuple[Control, ...]:
    controls: list[Control] = [Popover("Show", _choices(scene), "Choose the models to compare")]
    hold_out = hold_out_button(scene)
    if any(METHODS[id_].settings_key == "bagging" for id_ in scene.compared):
        summary, settings = METHODS["bagging"].controls(scene)
        summary = summary.partition(" · ")[0] if hold_out else summary  # The row is full.
        controls.append(Popover(summary, settings, "Settings of the tree, Bagging and the forest"))
    return (*controls, *hold_out)


def _choices(scene: Scene) -> tuple[Control, ...]:
    methods, buttons = methods_of(scene.workspace), []
    for method in methods:
        ids = tuple(m.id for m in methods if (m.id in scene.compared) != (m is method))
        buttons.append(Button(method.title, {"compared": ids}, checked=method.id in scene.compared))
    for id_, name in pins.names(scene).items():
        buttons.append(Button(f"Unpin {name:.60}", pins.unpin(scene, id_)))
    return (*buttons, Switch("layers.all_models", "2×2", "Show every model at equal size"))
