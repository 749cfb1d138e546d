"""Regression trees and their ensembles as exact step curves.

On one feature each leaf is an interval, so a tree is walked once and not once for each x.
"""

import numpy as np

from ensembles._numba.jit import compiled, kernel
from ensembles.arrays import Floats, Ints
from ensembles.checks import packed
from ensembles.ensemble import Combiner, Ensemble
from ensembles.median import medians
from ensembles.trees.nodes import LEAF, Nodes, empty_nodes
from ensembles.trees.regions import FORK
from ensembles.trees.structure import Trees
from explorer.document.bounds import Span
from explorer.document.scene import Scene
from explorer.plotspec.marks import Line, Stroke

_MAX_STEPS = 2000
_MAX_SPLITS = 20_000
"""Past this many in view, finding which of them differ would hold up a step."""
_BATCH = 16
"""Trees whose mean is kept as one."""
_MAX_HELD = 2**17
"""Trees × steps. A median needs every tree's level at once, so it takes a few steps at a time."""
_MIN_STEPS_HELD = 128
"""With fewer, walking each tree again costs more than the memory saves."""


def steps(scene: Scene, ensemble: Ensemble, stroke: Stroke, each: bool = False) -> Line:
    """The ensemble's curve on the scene's plane or, with `each`, the curve of every member."""
    return steps_over(scene.view.x, scene.projection.restricted(ensemble), stroke, each)


def steps_over(span: Span, ensemble: Ensemble, stroke: Stroke, each: bool = False) -> Line:
    edges = _exact_edges(ensemble.trees, span)
    edges = span.evenly(_MAX_STEPS) if edges is None else edges
    x = edges[1:]  # x ≤ threshold goes left, so a step includes its right end
    levels = _of_each(ensemble.trees, x) if each else _combined(ensemble, x)[None]
    return _line(edges, levels, stroke)


class GrowingCurve:
    """The curves of an ensemble's first members. Hovering and probing ask for one again and again.

    A mean of deep trees has millions of nodes, so the mean of each batch of them is kept.
    """

    def __init__(self, span: Span) -> None:
        self._span = span
        self._means: dict[int, Floats] = {}
        self._last: tuple[int, Line] | None = None

    def of(self, size: int, ensemble: Ensemble) -> Line:
        """`ensemble` is the model after so many rounds."""
        if (last := self._last) is None or last[0] != size:
            self._last = last = size, self._drawn(ensemble)
        return last[1]

    def _drawn(self, ensemble: Ensemble) -> Line:
        is_long_mean = ensemble.combiner is Combiner.MEAN and len(ensemble) > _BATCH
        if not is_long_mean or _exact_edges(ensemble.trees, self._span) is not None:
            return steps_over(self._span, ensemble, Stroke())
        edges, shares = self._span.evenly(_MAX_STEPS), ensemble.weights / ensemble.weights.sum()
        level = np.zeros(_MAX_STEPS - 1)
        for start in range(0, len(ensemble), _BATCH):
            end = start + _BATCH
            if (mean := self._means.get(start)) is None or end > len(ensemble):
                mean = _combined(ensemble[start:end], edges[1:])
            if end <= len(ensemble):
                self._means[start] = mean
            level += shares[start:end].sum() * mean
        return _line(edges, level[None], Stroke())


def _line(edges: Floats, levels: Floats, stroke: Stroke) -> Line:
    """A curve for each row of levels, which lie between the edges."""
    padded = np.full((len(levels), len(edges) + 1), np.nan)
    padded[:, 1:-1] = levels
    curve, jump = np.nonzero(padded[:, :-1] != padded[:, 1:])
    y = padded[curve[:, None], jump[:, None] + (0, 1)].ravel()[1:-1]
    return Line(np.where(np.isnan(y), np.nan, edges[jump].repeat(2)[1:-1]), y, stroke)


def _exact_edges(trees: Trees, span: Span) -> Floats | None:
    """The span's ends and the thresholds between, unless no screen could tell them all apart."""
    found = _find_cuts(trees.nodes, trees.roots, float(span.low), float(span.high))
    if len(found) > _MAX_SPLITS or len(cuts := np.unique(found)) > _MAX_STEPS:
        return None
    return np.concatenate([[span.low], cuts, [span.high]])


def _of_each(trees: Trees, x: Floats) -> Floats:
    """(trees, n) the level of each tree at the rising x."""
    levels = np.zeros((len(trees), len(x)))
    _add_steps(trees.nodes, trees.roots, np.ones(len(trees)), x, levels)
    return levels


def _combined(ensemble: Ensemble, x: Floats) -> Floats:
    """(n,) the ensemble's level at the rising x."""
    trees, weights = ensemble.trees, packed(ensemble.weights)
    if ensemble.combiner is Combiner.MEDIAN and len(trees) > 1:
        size = max(_MAX_HELD // len(trees), _MIN_STEPS_HELD) | 1
        parts = (_of_each(trees, x[start : start + size]) for start in range(0, len(x), size))
        return np.concatenate([medians(part, weights) for part in parts])
    if ensemble.combiner is not Combiner.SUM:
        weights = weights / weights.sum() if weights.any() else np.ones(len(trees)) / len(trees)
    levels = np.full((1, len(x)), ensemble.intercept, np.float64)
    _add_steps(trees.nodes, trees.roots, weights, x, levels)
    return levels.ravel()


@kernel
def _find_cuts(nodes: Nodes, roots: Ints, low: float, high: float) -> Floats:
    """The thresholds between low and high, until there are too many."""
    found: list[float] = []
    pending = [root for root in roots]  # noqa: C416  (numba has no list(array))
    while pending and len(found) <= _MAX_SPLITS:
        node = pending.pop()
        while nodes.feature[node] != LEAF:
            is_fork, threshold = nodes.feature[node] == FORK, nodes.threshold[node]
            if is_fork or low < threshold < high:
                pending.append(nodes.right[node])
                if not is_fork:
                    found.append(threshold)
            node = nodes.left[node] if is_fork or low < threshold else nodes.right[node]
    return np.array(found)


@kernel
def _add_steps(nodes: Nodes, roots: Ints, weights: Floats, x: Floats, levels: Floats) -> None:
    """Add each weighted tree at the rising x to its own row of levels, or else to the only row."""
    for tree in range(len(roots)):
        row, pending = levels[tree % len(levels)], [(roots[tree], weights[tree], 0, len(x))]
        while pending:
            node, weight, first, last = pending.pop()
            while nodes.feature[node] != LEAF and first < last:
                threshold = nodes.threshold[node]
                if nodes.feature[node] == FORK:
                    pending.append((nodes.right[node], weight * (1 - threshold), first, last))
                    weight *= threshold
                else:
                    cut = _first_above(x, first, last, threshold)
                    pending.append((nodes.right[node], weight, cut, last))
                    last = cut
                node = nodes.left[node]
            amount = weight * nodes.value[node]
            for i in range(np.uint64(first), np.uint64(last)):
                row[i] += amount


@compiled
def _first_above(x: Floats, first: int, last: int, threshold: float) -> int:
    """By bisection, the first index from `first` on beyond the threshold, or else `last`."""
    while first < last:
        middle = (first + last) // 2
        first, last = (middle + 1, last) if x[middle] <= threshold else (first, middle)
    return first


def compile_kernels() -> None:
    """Compile the kernels, or load them from the cache, with the curve of no trees."""
    none = Trees(np.empty(0, np.int32), *empty_nodes(0))
    steps_over(Span(0.0, 1.0), Ensemble(none, np.empty(0), Combiner.SUM), Stroke())
