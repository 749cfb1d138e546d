"""A node of a tree on the canvas: the part of the view that leads to it, and its points."""

from dataclasses import replace

import numpy as np

from ensembles.trees.structure import Trees
from explorer.document.scene import Scene
from explorer.methods import plane
from explorer.plotspec.marks import Bars, ColourRole, Dots, Line, Mark, Markers
from explorer.plotspec.plots import Plot

_MAX_RINGS = 3000
_RING_SIZE, _RING_SIZE_IN_STRIPS = 16.0, 7.5


def cell_marks(scene: Scene, tree: Trees, node: int, opacity: float = 0.0) -> tuple[Mark, ...]:
    """A node's rectangles on the plane, outlined and, with an opacity, filled."""
    if not (cells := scene.projection.cells(tree, node, plane.reach(scene))):
        return ()
    x0, x1, y0, y1 = np.array([(*cell.x.ends, *cell.y.ends) for cell in cells]).T
    gaps = np.full(len(cells), np.nan)
    x, y = np.column_stack([x0, x1, x1, x0, x0, gaps]), np.column_stack([y0, y0, y1, y1, y0, gaps])
    outline = Line(x.ravel()[:-1], y.ravel()[:-1], plane.LEARNER)
    return (Bars(x0, x1, y0, y1, ColourRole.ACCENT, opacity), outline) if opacity else (outline,)


def with_node(plot: Plot, scene: Scene, tree: Trees, node: int, cells: tuple[Mark, ...]) -> Plot:
    """With the cells below its points. If columns are hidden, the node's own points are ringed."""
    layers = [k for k, mark in enumerate(plot.marks) if isinstance(mark, Markers)]
    if not layers:
        return plot
    dots = plot.marks[layers[-1]]
    assert isinstance(dots, Markers)
    if scene.projection.hides_columns or scene.shows_columns:
        X = scene.data.points.features
        reaches = tree.reaches(node, X if dots.rows is None else X[dots.rows])
        if np.count_nonzero(reaches) <= _MAX_RINGS:
            x, y = dots.xy[reaches].T
            size = _RING_SIZE_IN_STRIPS if plot.strip else _RING_SIZE
            cells += (Dots(x, y, ColourRole.ACCENT, size, hollow=True),)
    return replace(plot, marks=(*plot.marks[: layers[0]], *cells, *plot.marks[layers[0] :]))
