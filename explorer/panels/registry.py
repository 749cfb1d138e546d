"""The side panels of each workspace, and the fits that the open ones need."""

from explorer.document.document import Document
from explorer.document.scene import Scene, Workspace
from explorer.methods import plane
from explorer.methods.base import WAITING, FitRequest, Panel, Snapshot
from explorer.methods.charts import error_chart
from explorer.methods.point_fit import PointFit
from explorer.methods.r2.method import BESIDE_CLASSIFY
from explorer.methods.registry import METHODS, methods_of
from explorer.panels import compare, diagram, tables
from explorer.plotspec.plots import PlotGrid, Table

_TABS = ("Median", "Compare", "Charts", "Inspect")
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
    return panels_of(scene.workspace)[pointed or fit.inspector(snapshot)].build(snapshot)


_COMPARE = Panel("compare", "Compare", "Compare", compare.compare_panel, compares=True)
_TABLES = (
    Panel("rounds", "Charts", "Table of rounds", tables.rounds_table),
    Panel("points", "Inspect", "Table of points", tables.points_table, edits=True),
    Panel("diagram", "Inspect", "Tree diagram", diagram.tree_diagram),
)
_BEFORE = {
    Workspace.CLASSIFY: (
        _COMPARE,
        Panel("errors", "Charts", "Training and test error", _errors),
        Panel(
            "inspect",
            "Inspect",
            "Follow the step, probe or selection",
            _following,
            "adaboost",
            compares=True,
        ),
    ),
    Workspace.REGRESS: (_COMPARE,),
}
_AFTER = {
    Workspace.CLASSIFY: (*_TABLES, BESIDE_CLASSIFY),
    Workspace.REGRESS: (Panel("rmse", "Charts", "Training and test error", _errors), *_TABLES),
}


def panels_of(workspace: Workspace) -> dict[str, Panel]:
    """Those of its methods, among those that serve any method."""
    own = (panel for method in methods_of(workspace) for panel in method.panels)
    panels = [*_BEFORE.get(workspace, ()), *own, *_AFTER.get(workspace, ())]
    panels.sort(key=lambda panel: (*_TABS, panel.tab).index(panel.tab))
    return {panel.name: panel for panel in panels}


def open_panels(scene: Scene) -> list[Panel]:
    return [panel for name, panel in panels_of(scene.workspace).items() if name in scene.panels]


def with_panel(scene: Scene, panel: Panel) -> tuple[str, ...]:
    """The open panels once this one is opened too."""
    kept = (other.name for other in open_panels(scene) if other.joins != panel.joins)
    return (*kept, panel.name)


def fits_for(document: Document) -> dict[str, FitRequest]:
    """What must be fitted for the current scene, by id, the canvas first."""
    scene, panels = document.scene, open_panels(document.scene)
    comparing = scene.layers.all_models or any(panel.compares for panel in panels)
    requests = {}
    for id_ in filter(
        None, (scene.method, *(p.needs for p in panels), *scene.compared * comparing)
    ):
        method = METHODS[id_]
        workspace = (
            scene.workspace if scene.workspace in method.workspaces else method.workspaces[0]
        )
        requests[id_] = method.request(document.scenes[document.index_of(workspace)])
    for run in scene.pinned * comparing:
        requests[run.id] = FitRequest(METHODS[run.method], run.settings, scene)
    return {id_: each for id_, each in requests.items() if not plane.why_not_fittable(each.scene)}
