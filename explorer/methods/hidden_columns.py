"""What the plane says of the columns that it does not show."""

from dataclasses import replace
from itertools import chain, islice
from typing import TYPE_CHECKING

from ensembles.ensemble import Ensemble
from ensembles.trees.structure import Trees
from explorer.data.samples import MAX_MEASURED
from explorer.document.edits import show_column
from explorer.document.projection import Projection
from explorer.document.scene import Scene
from explorer.methods.base import Snapshot
from explorer.plotspec.formatting import counted, short
from explorer.plotspec.plots import LegendEntry, Link, Plot
from explorer.plotspec.questions import question

if TYPE_CHECKING:
    from explorer.methods.point_fit import PointFit

_MAX_LINKS, _LEVELS = 3, 3


def explained(fit: "PointFit", snapshot: Snapshot, plot: Plot) -> Plot:
    """The canvas, with what became of the hidden columns and links to the newest cuts of them."""
    scene, split = snapshot.scene, fit.newest_split(snapshot)
    entry = _legend_entry(scene.projection, fit.ensemble)
    plot = replace(plot, subject=(entry, *(plot.subject or ())))
    if split is None or scene.trial or not scene.layers.learner:
        return plot
    tree, node = split
    # Once a learner has joined, the picture is about the ensemble.
    is_new = snapshot.cursor.round > snapshot.combined
    return replace(plot, links=_links(scene, tree, None if is_new else [node]))


def _legend_entry(projection: Projection, ensemble: Ensemble) -> LegendEntry:
    points = projection.points
    if projection.through is not None:
        text = f"slice through point {short(points.name_of(projection.through))}"
    elif projection.slices(ensemble):
        text = "slice through typical values"
    elif len(points) > MAX_MEASURED:
        text = f"partial dependence, on {MAX_MEASURED:,} rows"
    else:
        hidden = len(points.columns) - len(projection.shown)
        text = f"averaged over {counted(hidden, 'other column')}"
    return LegendEntry(text)


def _links(scene: Scene, tree: Trees, nodes: list[int] | None = None) -> tuple[Link, ...]:
    """The first cut of each hidden column among these nodes, by default the tree's top ones."""
    projection, first_cuts = scene.projection, dict[int, int]()
    for node in nodes or chain.from_iterable(islice(tree.levels(), _LEVELS)):
        if tree.feature[node] >= 0:
            first_cuts.setdefault(int(tree.feature[node]), int(node))
    # A column takes the place of y, unless only x is free: the tree cuts y, or y is the target.
    axis = len(projection.shown) - 1
    if projection.shown[axis] in first_cuts and projection.shown[0] not in first_cuts:
        axis = 0
    hidden = (pair for pair in first_cuts.items() if pair[0] not in projection.shown)
    return tuple(
        Link(f"{question(scene.data.points, tree, node)} ›", show_column(scene, axis, feature))
        for feature, node in islice(hidden, _MAX_LINKS)
    )
