"""A node of a tree on the canvas: the part of the view from which points can reach it."""

import numpy as np

from ensembles.trees.structure import Trees
from explorer.document.scene import Scene
from explorer.plotspec.marks import Bars, Line, Mark, Stroke


def node_marks(
    scene: Scene, tree: Trees, node: int, stroke: Stroke, opacity: float = 0.0
) -> tuple[Mark, ...]:
    """Its rectangles, outlined and, with an opacity, filled."""
    if not (cells := scene.projection.cells(tree, node, scene.view)):
        return ()
    x0, x1, y0, y1 = np.array([(*cell.x.ends, *cell.y.ends) for cell in cells]).T
    gaps = np.full(len(cells), np.nan)
    x, y = np.column_stack([x0, x1, x1, x0, x0, gaps]), np.column_stack([y0, y0, y1, y1, y0, gaps])
    outline = Line(x.ravel()[:-1], y.ravel()[:-1], stroke)
    return (Bars(x0, x1, y0, y1, stroke.colour, opacity), outline) if opacity else (outline,)
