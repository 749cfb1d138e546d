"""The current learner as a tree diagram, and the part of the canvas that a node stands for."""

from dataclasses import replace
from weakref import WeakValueDictionary

from explorer.document.bounds import Bounds
from explorer.document.tree_view import AUTOMATIC, TreeView
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.node_marks import cell_marks, with_node
from explorer.methods.point_fit import PointFit
from explorer.panels.node_cards import NodeCards
from explorer.plotspec.controls import Button, Control
from explorer.plotspec.formatting import counted, short
from explorer.plotspec.plots import LegendEntry, Plot, PlotGrid, Sign
from explorer.plotspec.tree import TreeDiagram

_MAX_DETAIL = 3
_LEAST_HEIGHT = 260
_on_show: WeakValueDictionary[object, NodeCards] = WeakValueDictionary()
"""Hovering and panning ask for the same cards again and again. They live as long as a diagram."""


def tree_diagram(snapshot: Snapshot) -> PlotGrid:
    if (cards := _cards(snapshot)) is None:
        return PlotGrid(message="Step to a fitted tree to see its splits.")
    scene, fit, sums = snapshot.scene, cards.fit, cards.sums
    legend = _legend(cards)
    path: tuple[int, ...] = ()
    if scene.selection is not None and fit.is_compatible(scene):
        row = scene.data.points.features[[scene.selection]]
        path = sums.path_to(int(cards.tree.leaves(row)[0, 0]))
        name = short(scene.data.points.name_of(scene.selection))
        legend += (LegendEntry(f"point {name}", plane.LEARNER),)
    current = fit.current_node(snapshot)
    growing = () if current is None else sums.path_to(current)
    n_leaves = cards.card(sums.root).n_leaves
    plot = Plot(
        Bounds.of(0, 1, 0, 1),
        title=f"{fit.title}: {cards.name}",
        headline=f"{counted(n_leaves, 'leaf', 'leaves')}, depth {sums.depth}",
        legend=legend,
        least_height=_LEAST_HEIGHT,
        diagram=TreeDiagram(sums.root, cards.card, scene.tree_view, path, growing, scene.lit_node),
    )
    return PlotGrid((plot,), _controls(scene.tree_view, n_leaves))


def with_lit_node(snapshot: Snapshot, canvas: PlotGrid) -> PlotGrid:
    """The canvas, showing the node that is lit in the diagram."""
    scene, node = snapshot.scene, snapshot.scene.lit_node
    if node is None or scene.layers.all_models or (cards := _cards(snapshot)) is None:
        return canvas
    # The node may be of a tree that a refit has replaced since.
    if not (cards.sums.has(node) and cards.fit.is_compatible(scene)):
        return canvas
    cells = cell_marks(scene, cards.tree, node, 0.1 if scene.projection.hides_columns else 0.22)
    plots = (
        with_node(plot, scene, cards.tree, node, cells if plot.editable else ())
        for plot in canvas.plots
    )
    return replace(canvas, plots=tuple(plots))


def _cards(snapshot: Snapshot) -> NodeCards | None:
    fit = snapshot.fit
    if not isinstance(fit, PointFit):
        return None
    if (number := fit.timeline.reached(snapshot.cursor, fit.grown_at)) == 0:
        return None
    key = fit, snapshot.cursor, snapshot.scene.chosen_class
    return _on_show.get(key) or _on_show.setdefault(key, NodeCards(snapshot, fit, number))


def _legend(cards: NodeCards) -> tuple[LegendEntry, ...]:
    fit, entries = cards.fit, []
    if fit.classifies:
        classes = zip(fit.encoding.names, fit.encoding.colours, strict=True)
        entries += [LegendEntry(name, Sign.PATCH, colour) for name, colour in classes]
        entries += [LegendEntry("by weight")] * cards.is_weighted
    if any(len(features) > 1 for features in cards.offered.values()):
        entries.append(LegendEntry("or: also offered to the split"))
    elif cards.offered and len(fit.points.columns) > 1:
        entries.append(LegendEntry("one column offered to each split"))
    return tuple(entries)


def _controls(view: TreeView, n_leaves: int) -> tuple[Control, ...]:
    more = Button(
        "More nodes",
        {"tree_view": TreeView(detail=view.detail + 1)},
        "Unfold more of the tree, and draw it smaller",
        enabled=view.detail < _MAX_DETAIL and n_leaves > 2,
    )
    tip = "Undo all folding, panning and zooming"
    return more, Button("Reset the view", {"tree_view": AUTOMATIC}, tip, enabled=view != AUTOMATIC)
