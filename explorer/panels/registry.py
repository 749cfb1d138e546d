"""Every method and side panel. The window is built from these lists and names none of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from explorer.document.document import Document
from explorer.document.scene import Scene, Workspace
from explorer.methods.adaboost import margins, why
from explorer.methods.adaboost import panels as adaboost
from explorer.methods.adaboost.method import AdaBoostRun
from explorer.methods.base import Run, Snapshot
from explorer.methods.charts import error_chart
from explorer.methods.experiments.base import charts_panel, numbers_panel
from explorer.methods.experiments.presets import EXPERIMENTS
from explorer.methods.point_method import PointRun
from explorer.methods.r2 import median
from explorer.methods.r2 import panels as r2
from explorer.methods.r2.method import R2Run
from explorer.panels import compare, diagram, probe, tables
from explorer.plotspec.plots import PlotGrid, Table

METHODS: dict[str, type[Run]] = {
    method.name: method
    for group in (*compare.COMPARED_METHODS.values(), EXPERIMENTS)
    for method in group
}

_Method = TypeVar("_Method", bound=Run)
_WAITING = PlotGrid(message="This fills in once there is a model.")


@dataclass(frozen=True)
class Panel:
    name: str
    tab: str
    title: str
    """Its entry in the list of a tab that has several panels."""
    build: Callable[[Snapshot], PlotGrid | Table]
    needs: tuple[type[Run], ...] = ()
    """The methods to fit while it is open, besides the one on the canvas."""
    probes: bool = False
    """Whether it is about the probe, which is then shown."""
    joins: bool = False
    """Whether it opens beside the other panels rather than in their place."""


def _about(
    method: type[_Method],
    name: str,
    tab: str,
    title: str,
    build: Callable[[Snapshot, _Method], PlotGrid],
    also: tuple[type[Run], ...] = (),
    **options: bool,
) -> Panel:
    """A panel on the result of one method."""

    def grid(snapshot: Snapshot) -> PlotGrid:
        run = snapshot.result(method)
        if run is None:
            return _WAITING
        built = build(snapshot, run)
        return built if run is snapshot.fit else _naming(built, method)

    return Panel(name, tab, title, grid, (method, *also), **options)


def _naming(grid: PlotGrid, method: type[Run]) -> PlotGrid:
    """A panel that is not about the model on the canvas says which one it is about."""
    if not grid.plots:
        return replace(grid, message=f"This page is about {method.title}. {grid.message}")
    first, *others = grid.plots
    if method.title in first.title:
        return grid
    return replace(grid, plots=(replace(first, title=f"{method.title}: {first.title}"), *others))


def _errors(snapshot: Snapshot) -> PlotGrid:
    if not isinstance(snapshot.fit, PointRun):
        return _WAITING
    return PlotGrid((error_chart(snapshot, snapshot.fit),))


def _following(snapshot: Snapshot) -> PlotGrid | Table:
    """The inspector that suits the selection, the probe or the phase, in that order."""
    scene, phase = snapshot.scene, snapshot.cursor.phase
    if scene.selection is not None:
        name = "point"
    elif scene.layers.probe:
        name = "colour"
    elif scene.method != AdaBoostRun.name:
        name = "diagram"
    elif phase in {"fit", "error"} or snapshot.cursor.round == 0:
        name = "stump" if scene.boosting.depth == 1 else "diagram"
    else:
        name = "margins" if phase == "combine" else "alpha"
    return PANELS[scene.workspace][name].build(snapshot)


def _shared(workspace: Workspace) -> tuple[Panel, Panel, Panel, Panel]:
    return (
        Panel(
            "compare",
            "Compare",
            "Compare",
            compare.compare_panel,
            compare.COMPARED_METHODS[workspace],
        ),
        Panel("rounds", "Charts", "Table of rounds", tables.rounds_table),
        Panel("points", "Inspect", "Table of points", tables.points_table),
        Panel("diagram", "Inspect", "Tree diagram", diagram.tree_diagram),
    )


def _classify() -> tuple[Panel, ...]:
    rivals = compare.COMPARED_METHODS[Workspace.CLASSIFY]
    comparison, *rest = _shared(Workspace.CLASSIFY)
    boost, tab = AdaBoostRun, "Inspect"
    return (
        comparison,
        Panel("errors", "Charts", "Training and test error", _errors),
        _about(boost, "votes", "Charts", "Each learner's ε and α", adaboost.error_and_vote),
        _about(boost, "loss", "Charts", "Exponential loss and its bound", adaboost.loss_and_bound),
        Panel("inspect", tab, "Follow the step, probe or selection", _following, rivals),
        _about(boost, "stump", tab, "Why this stump?", why.why_this_stump),
        _about(boost, "alpha", tab, "Why this α?", why.why_this_alpha),
        _about(
            boost,
            "colour",
            tab,
            "Why this colour here?",
            probe.why_this_colour,
            rivals,
            probes=True,
        ),
        _about(boost, "point", tab, "What happened to this point?", margins.point_history),
        _about(boost, "margins", tab, "How sure is it?", margins.margin_distribution),
        *rest,
        _about(R2Run, "r2", "AdaBoost.R2", "AdaBoost.R2", median.beside_classify, joins=True),
    )


def _regress() -> tuple[Panel, ...]:
    comparison, *rest = _shared(Workspace.REGRESS)
    return (
        _about(R2Run, "median", "Median", "Weighted median", median.median_panel, probes=True),
        comparison,
        _about(R2Run, "errors", "Charts", "Errors and losses", r2.charts),
        Panel("rmse", "Charts", "Training and test error", _errors),
        *rest,
    )


PANELS: dict[Workspace, dict[str, Panel]] = {
    Workspace.CLASSIFY: {panel.name: panel for panel in _classify()},
    Workspace.REGRESS: {panel.name: panel for panel in _regress()},
    Workspace.BIAS: {
        "charts": Panel("charts", "Charts", "Charts", charts_panel),
        "numbers": Panel("numbers", "Numbers", "Numbers", numbers_panel),
    },
}


def open_panels(scene: Scene) -> list[Panel]:
    return [panel for name, panel in PANELS[scene.workspace].items() if name in scene.panels]


def with_panel(scene: Scene, panel: Panel) -> tuple[str, ...]:
    """The open panels once this one is opened too."""
    kept = (other.name for other in open_panels(scene) if other.joins != panel.joins)
    return (*kept, panel.name)


def fits_for(document: Document) -> dict[type[Run], Scene]:
    """What must be fitted for the current scene, the canvas first, and on which scene."""
    scene = document.scene
    methods = [METHODS[scene.method], *(m for panel in open_panels(scene) for m in panel.needs)]
    methods += compare.COMPARED_METHODS.get(scene.workspace, ()) if scene.layers.all_models else ()
    scenes = {method: document.scenes[document.index_of(method.workspace)] for method in methods}
    return {method: scene for method, scene in scenes.items() if not method.why_not_fittable(scene)}
