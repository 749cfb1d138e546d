"""Regression trees and their ensembles as exact step curves."""

from collections.abc import Callable

import numpy as np

from ensembles.arrays import Floats
from ensembles.regions import cells_between, pixel_centres
from ensembles.trees import Trees
from explorer.model.box import Span
from explorer.model.marks import Line, Stroke
from explorer.model.nodes import levels_of

_RESOLUTION = 4096
"""Thresholds closer than the view over this many share a step; no screen tells them apart."""


def steps(
    trees: Trees, span: Span, stroke: Stroke, predict: Callable[[Floats], Floats] | None = None
) -> Line:
    """Each tree's curve or, with `predict`, the one curve that combines them."""
    cells = cells_between(_thresholds(trees), span.low, span.high, _RESOLUTION)
    inside = pixel_centres(span.low, span.high, _RESOLUTION)[cells.pixels[:-1], None]
    levels = trees.predict(inside) if predict is None else predict(inside)[None]
    gap = np.array([np.nan])
    x, y = [gap], [gap]
    for level in levels:
        starts = np.flatnonzero(np.append(True, level[1:] != level[:-1]))
        x += [np.repeat(np.append(cells.edges[starts], span.high), 2)[1:-1], gap]
        y += [np.repeat(level[starts], 2), gap]
    return Line(np.concatenate(x)[1:-1], np.concatenate(y)[1:-1], stroke)


def _thresholds(trees: Trees) -> Floats:
    nodes = np.concatenate([trees.roots[:0], *levels_of(trees)])
    return np.asarray(trees.threshold[nodes[trees.feature[nodes] >= 0]])
