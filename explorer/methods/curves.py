"""Regression trees and their ensembles as exact step curves."""

import numpy as np

from ensembles.arrays import Floats
from ensembles.ensemble import Ensemble
from ensembles.trees.regions import grid_scores, has_forks
from ensembles.trees.structure import Trees
from explorer.document.bounds import Span
from explorer.document.scene import Scene
from explorer.plotspec.marks import Line, Stroke

_MAX_STEPS = 2000
_MAX_SPLITS = 100_000
"""Past this many in view, finding which of them differ would take longer than a frame."""


def steps(scene: Scene, ensemble: Ensemble, stroke: Stroke, each: bool = False) -> Line:
    """The ensemble's curve on the scene's plane or, with `each`, the curve of every member."""
    return steps_over(scene.view.x, scene.projection.restricted(ensemble), stroke, each)


def steps_over(span: Span, ensemble: Ensemble, stroke: Stroke, each: bool = False) -> Line:
    edges = np.concatenate([[span.low], _cuts(ensemble.trees, span), [span.high]])
    inside = edges[1:, None]  # x ≤ threshold goes left, so a step includes its right end
    if each:
        levels = ensemble.trees.predict(inside)
    elif has_forks(ensemble.trees):
        levels = grid_scores(ensemble, edges[1:], np.zeros(1))
    else:
        levels = ensemble.predict(inside)[None]
    gap = np.array([np.nan])
    x, y = [gap], [gap]
    for level in levels:
        starts = np.flatnonzero(np.append(True, level[1:] != level[:-1]))
        x += [np.repeat(np.append(edges[starts], span.high), 2)[1:-1], gap]
        y += [np.repeat(level[starts], 2), gap]
    return Line(np.concatenate(x)[1:-1], np.concatenate(y)[1:-1], stroke)


def _cuts(trees: Trees, span: Span) -> Floats:
    """The thresholds in view. Where no screen could tell them all apart, a step to a pixel."""
    found, splits = [np.empty(0)], 0
    for nodes in trees.levels():
        cuts = trees.threshold[nodes[trees.feature[nodes] >= 0]]
        found.append(cuts[(cuts > span.low) & (cuts < span.high)])
        if (splits := splits + len(found[-1])) > _MAX_SPLITS:
            break
    else:
        if len(cuts := np.unique(np.concatenate(found))) <= _MAX_STEPS:
            return cuts
    return span.evenly(_MAX_STEPS)[1:-1]
