"""The side panels of each workspace, and the fits that the open ones need."""

from collections.abc import Mapping
from dataclasses import replace

from explorer.document.document import Document
from explorer.document.scene import Change, Scene, Workspace
from explorer.methods.additive.method import is_additive
from explorer.methods.base import WAITING, FitRequest, FitResult, Panel, Snapshot
from explorer.methods.charts import error_chart
from explorer.methods.fittable import why_not_fittable
from explorer.methods.point_fit import PointFit
from explorer.methods.r2.method import BESIDE_CLASSIFY
from explorer.methods.registry import METHODS, methods_of
from explorer.panels import algorithm, compare, diagram, pins, tables, weights
from explorer.panels.features_per_split import features_per_split_panel, forests_request
from explorer.panels.importance import DEPENDENCE, PERMUTATION, importance_panel
from explorer.panels.predictions import PREDICTIONS, predictions_panel
from explorer.plotspec.plots import PlotGrid, Table

_TABS = ("Median", "Compare", "Algorithm", "Charts", "Inspect")
"""In this order, and before any other."""


def _errors(snapshot: Snapshot) -> PlotGrid:
    fit = snapshot.fit
    return PlotGrid((error_chart(snapshot, fit),)) if isinstance(fit, PointFit) else WAITING


def _following(snapshot: Snapshot) -> PlotGrid | Table:
    """The inspector that suits the selection, the probe or the phase, in that order."""
    scene, fit = snapshot.scene, snapshot.fit
    if not isinstance(fit, PointFit):
        return WAITING
    pointed = "point" if scene.selection is not None else "colour" if scene.layers.probe else None
    name = pointed if pointed and _is_discrete_adaboost(scene) else fit.inspector(snapshot)
    return panels_of(scene.workspace)[name].build(snapshot)


def _is_discrete_adaboost(scene: Scene) -> bool:
    return scene.method == "adaboost" and not is_additive(scene)


_COMPARE = Panel("compare", "Compare", "Compare", compare.compare_panel, compares=True)
_ALGORITHM = Panel("algorithm", "Algorithm", "Algorithm", algorithm.algorithm_panel)
_INSPECT = Panel("inspect", "Inspect", "Follow the step, probe or selection", _following)
_TABLES = (
    Panel("rounds", "Charts", "Table of rounds", tables.rounds_table),
    Panel(
        "weights", "Charts", "Table of weights", weights.weights_panel, offered=weights.has_weights
    ),
    Panel("points", "Inspect", "Table of points", tables.points_table, edits=True),
    Panel("diagram", "Inspect", "Tree diagram", diagram.tree_diagram),
)
_MANY_FEATURES = (
    Panel(
        "importance",
        "Inspect",
        "Which columns matter?",
        importance_panel,
        offered=lambda scene: scene.has_many_columns,
        studies=(DEPENDENCE.request, PERMUTATION.request),
    ),
    Panel(
        "features-per-split",
        "Charts",
        "Error by features per split",
        features_per_split_panel,
        offered=lambda scene: scene.method == "forest" and scene.has_many_columns,
        studies=(forests_request,),
    ),
)
_CONFUSION = Panel(
    "confusion", "Charts", "Confusion matrix", predictions_panel, studies=(PREDICTIONS.request,)
)
_PREDICTED = replace(_CONFUSION, name="predicted", title="Predicted against true")
_BEFORE = {
    Workspace.CLASSIFY: (
        _COMPARE,
        _ALGORITHM,
        Panel("errors", "Charts", "Training and test error", _errors),
        _INSPECT,
    ),
    Workspace.REGRESS: (_COMPARE, _ALGORITHM, replace(_INSPECT, title="Follow the step")),
}
_AFTER = {
    Workspace.CLASSIFY: (*_TABLES, _CONFUSION, *_MANY_FEATURES, BESIDE_CLASSIFY),
    Workspace.REGRESS: (
        Panel("rmse", "Charts", "Training and test error", _errors),
        *_TABLES,
        _PREDICTED,
        *_MANY_FEATURES,
    ),
}


def panels_of(workspace: Workspace) -> dict[str, Panel]:
    """Those of its methods, among those that serve any method."""
    own = (panel for method in methods_of(workspace) for panel in method.panels)
    panels = [*_BEFORE.get(workspace, ()), *own, *_AFTER.get(workspace, ())]
    panels.sort(key=lambda panel: (*_TABS, panel.tab).index(panel.tab))
    return {panel.name: panel for panel in panels}


def open_panels(scene: Scene) -> list[Panel]:
    return [panel for name, panel in panels_of(scene.workspace).items() if name in scene.panels]


def is_listed(scene: Scene, panel: Panel) -> bool:
    return panel.name in scene.panels or panel.offered(scene)


def listed_panels(scene: Scene) -> list[Panel]:
    return [panel for panel in panels_of(scene.workspace).values() if is_listed(scene, panel)]


def choose_method(scene: Scene, method: str) -> Change:
    """Put it on the canvas. A panel about another method gives way to the Algorithm panel."""
    change, after = compare.on_canvas(method), replace(scene, method=method)
    for panel in open_panels(scene) if scene.workspace.has_points else ():
        if not panel.joins and (panel.needs not in (None, method) or not panel.offered(after)):
            return {**change, "panels": with_panel(scene, _ALGORITHM)}
    return change


def with_panel(scene: Scene, panel: Panel) -> tuple[str, ...]:
    """The open panels once this one is opened too."""
    kept = (other.name for other in open_panels(scene) if other.joins != panel.joins)
    return (*kept, panel.name)


def fits_for(
    document: Document, fits: Mapping[str, FitResult] | None = None
) -> dict[str, FitRequest]:
    """What must be fitted for the current scene, by id, the canvas first.

    The studies of a model can be asked for only once it is among `fits`.
    """
    scene, panels = document.scene, open_panels(document.scene)
    comparing = scene.layers.all_models or any(panel.compares for panel in panels)
    comparing |= _INSPECT in panels and scene.layers.probe and _is_discrete_adaboost(scene)
    requests = {}
    for id_ in filter(
        None, (scene.method, *(p.needs for p in panels), *scene.compared * comparing)
    ):
        method = METHODS[id_]
        workspace = (
            scene.workspace if scene.workspace in method.workspaces else method.workspaces[0]
        )
        requests[id_] = method.request(document.scenes[document.index_of(workspace)])
    if comparing or any(panel.tab in ("Algorithm", "Charts") for panel in panels):
        requests |= pins.requests(scene)
    studies = (study(Snapshot(document, fits or {})) for panel in panels for study in panel.studies)
    requests |= {each.method.id: each for each in studies if each}
    return {id_: each for id_, each in requests.items() if not why_not_fittable(each.scene)}
