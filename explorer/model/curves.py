"""Regression trees and their ensembles as exact step curves."""

from collections.abc import Callable

import numpy as np

from ensembles.arrays import Floats
from ensembles.trees import Trees
from explorer.model.box import Span
from explorer.model.marks import Line, Stroke
from explorer.model.nodes import levels_of

_MOST_STEPS = 4096
"""With more thresholds in view, those that no screen could tell apart share a step."""


def steps(
    trees: Trees, span: Span, stroke: Stroke, predict: Callable[[Floats], Floats] | None = None
) -> Line:
    """Each tree's curve or, with `predict`, the one curve that combines them."""
    cuts = _thresholds(trees)
    cuts = np.unique(cuts[(cuts > span.low) & (cuts < span.high)])
    if len(cuts) > _MOST_STEPS:
        cuts = cuts[np.diff(np.floor(span.share(cuts) * _MOST_STEPS), prepend=-1) > 0]
    edges = np.concatenate([[span.low], cuts, [span.high]])
    inside = edges[1:, None]  # x ≤ threshold goes left, so a step includes its right end
    levels = trees.predict(inside) if predict is None else predict(inside)[None]
    gap = np.array([np.nan])
    x, y = [gap], [gap]
    for level in levels:
        starts = np.flatnonzero(np.append(True, level[1:] != level[:-1]))
        x += [np.repeat(np.append(edges[starts], span.high), 2)[1:-1], gap]
        y += [np.repeat(level[starts], 2), gap]
    return Line(np.concatenate(x)[1:-1], np.concatenate(y)[1:-1], stroke)


def _thresholds(trees: Trees) -> Floats:
    nodes = np.concatenate([trees.roots[:0], *levels_of(trees)])
    return np.asarray(trees.threshold[nodes[trees.feature[nodes] >= 0]])
