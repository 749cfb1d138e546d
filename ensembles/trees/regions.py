"""An ensemble over a window on the plane: who wins the vote where, or the score itself.

A tree is constant on the rectangle of each leaf, so nothing is predicted pixel by pixel. Every
leaf adds its vote at the four corners of its rectangle, and running sums fill the rectangles in.
Cells lie between the thresholds in view, and thresholds that no pixel tells apart share an edge.
"""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, kernel
from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.checks import packed
from ensembles.ensemble import Combiner, Ensemble
from ensembles.trees.nodes import LEAF, Nodes

UNDECIDED = -1
FORK = -2
"""The feature of a node that sends a share of every point left: its threshold. See `dependence`."""
_HEADROOM = 2.0**64
"""The unit for leaves so large that they overflow where they meet in a corner."""
_MAX_MEDIAN_WORK = 2**23
"""Cells × trees. A median is taken cell by cell, so beyond this the pixels are made larger."""


@dataclass(frozen=True, eq=False)
class Cells:
    """One axis, cut into m cells of at least one pixel."""

    edges: Floats
    """(m + 1,): the two ends of the view and the thresholds between them."""
    pixels: Ints
    """(m + 1,): the first pixel of each cell, and then the number of pixels."""


@dataclass(frozen=True, eq=False)
class Region:
    x: Cells
    y: Cells
    winner: Ints
    """(y cells, x cells): the class with the most votes, or UNDECIDED where two share them."""
    lead: Floats
    """(y cells, x cells): (top − second) / Σ votes. For a sum it is the top class's
    probability less the second's."""

    def boundary(self) -> Ints:
        """(s, 4): segments x₀, y₀, x₁, y₁ between different winners, as indices of edges."""
        upright = _runs(self.winner[:, 1:].T != self.winner[:, :-1].T)
        level = _runs(self.winner[1:] != self.winner[:-1])
        return np.concatenate([upright, level[..., ::-1]]).reshape(-1, 4)


class _PixelAxis(NamedTuple):
    centres: Floats
    """(pixels,)"""
    edges: Floats
    """(pixels + 1,) a threshold that falls just before each pixel's centre, or NaN."""
    cell: Ints
    """(pixels + 1,) the cell of each pixel."""


def _pixel_axis(low: float, high: float, count: int) -> _PixelAxis:
    edges, cell = np.full(count + 1, np.nan), np.zeros(count + 1, np.int64)
    return _PixelAxis(_centres(low, high, count), edges, cell)


@lru_cache(maxsize=16)  # The pictures of a window have few sizes between them.
def _centres(low: float, high: float, count: int) -> Floats:
    share = (np.arange(count) + 0.5) / count
    half_way = (high / 2 - low / 2) * share  # in halves, since high − low can overflow
    return np.maximum.accumulate(low + half_way + half_way)


def shade(
    ensemble: Ensemble,
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    size: tuple[int, int],
) -> Region:
    """The classes of an ensemble on one or two features, exact at the centre of each pixel."""
    if not ensemble.n_classes:
        raise ValueError("Only an ensemble that predicts classes has regions.")
    x, y, x_cells, y_cells = _find_cells(ensemble, x_range, y_range, size)
    # Only differences between classes matter, so each is counted against the first.
    corners = _corners(ensemble, x, y, max(ensemble.n_classes - 1, 1), relative=True)
    width = _sum_width(ensemble)
    total = float(np.abs(ensemble.weights).sum())
    if width:
        intercept = np.full(width, ensemble.intercept)
        corners[0, :, 0] += intercept[1:] - intercept[0] if width > 1 else intercept
        total += float(np.abs(intercept).max())
    winner, lead = _count_votes(corners, total, width > 1)
    if width == 1:  # σ(F) − σ(−F) = tanh(F/2)
        lead = np.tanh(lead * (total if ensemble.half_log_odds else total / 2))
    return Region(x_cells, y_cells, winner, lead)


def cell_scores(
    ensemble: Ensemble,
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    size: tuple[int, int],
) -> tuple[Cells, Cells, Floats]:
    """The cells along x and y, and (y cells, x cells, …) the ensemble's `scores` in each."""
    x, y, x_cells, y_cells = _find_cells(ensemble, x_range, y_range, size)
    if ensemble.combiner is not Combiner.MEDIAN:
        return x_cells, y_cells, _scores(ensemble, x, y)
    most = max(int((_MAX_MEDIAN_WORK / max(len(ensemble), 1)) ** 0.5), 2)
    if len(x_cells.edges) * len(y_cells.edges) > most**2:
        x_cells, y_cells = _coarser(x_cells, most), _coarser(y_cells, most)
    xs, ys = x.centres[x_cells.pixels[:-1]], y.centres[y_cells.pixels[:-1]]
    return x_cells, y_cells, grid_scores(ensemble, xs, ys)


def grid_scores(ensemble: Ensemble, xs: Floats, ys: Floats) -> Floats:
    """(ys, xs, …) the ensemble's `scores` at each pair of these rising values."""
    if ensemble.combiner is Combiner.MEDIAN:
        points = np.stack(np.meshgrid(xs, ys), axis=-1)
        return ensemble.scores(points.reshape(-1, 2)).reshape(len(ys), len(xs))
    x, y = (
        _PixelAxis(v, np.empty(len(v) + 1), np.arange(len(v) + 1, dtype=np.int64)) for v in (xs, ys)
    )
    return _scores(ensemble, x, y)


def _scores(ensemble: Ensemble, x: _PixelAxis, y: _PixelAxis) -> Floats:
    is_vote = ensemble.combiner is Combiner.VOTE
    if ensemble.combiner is Combiner.MEAN:
        ensemble = replace(ensemble, weights=ensemble.weights / ensemble.weights.sum())
    for unit in (1.0, _HEADROOM):
        in_units = replace(ensemble, weights=ensemble.weights / unit)
        corners = _corners(in_units, x, y, ensemble.n_classes if is_vote else ensemble.width)
        with np.errstate(over="ignore", invalid="ignore"):
            sums = corners.cumsum(axis=0).cumsum(axis=2)[:-1, :, :-1].swapaxes(1, 2)
            scores = sums * unit + ensemble.intercept
        if np.isfinite(scores).all():
            break
    return np.asarray(scores if is_vote or ensemble.width > 1 else scores[..., 0])


def _sum_width(ensemble: Ensemble) -> int:
    """The trees in a round where leaves hold numbers, and 0 where they hold classes."""
    return 0 if ensemble.combiner is Combiner.VOTE or ensemble.n_classes == 1 else ensemble.width


def _find_cells(
    ensemble: Ensemble,
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    size: tuple[int, int],
) -> tuple[_PixelAxis, _PixelAxis, Cells, Cells]:
    """The trees are walked twice, so that no list of their leaves is kept. This is the first."""
    x, y = _pixel_axis(*x_range, size[0]), _pixel_axis(*y_range, size[1])
    _corners(ensemble, x, y, 0)
    return x, y, _cells(x, *x_range), _cells(y, *y_range)


def _corners(
    ensemble: Ensemble, x: _PixelAxis, y: _PixelAxis, depth: int, relative: bool = False
) -> Floats:
    corners, trees = np.zeros((y.cell[-1] + 1, depth, x.cell[-1] + 1)), ensemble.trees
    weights, width = packed(ensemble.weights), _sum_width(ensemble)
    _add_leaves(trees.nodes, trees.roots, weights, width, int(relative), x, y, corners)
    return corners


def _coarser(cells: Cells, most: int) -> Cells:
    kept = np.unique(np.linspace(0, len(cells.edges) - 1, most + 1).round().astype(np.intp))
    return Cells(cells.edges[kept], cells.pixels[kept])


def _cells(axis: _PixelAxis, low: float, high: float) -> Cells:
    """The cells between the edges that were found. Fills in `axis.cell`."""
    axis.edges[0], axis.edges[-1] = low, high
    is_edge = ~np.isnan(axis.edges)
    axis.cell[1:] = is_edge[1:].cumsum()
    (pixels,) = is_edge.nonzero()
    return Cells(axis.edges[pixels], pixels)


def _runs(differs: Ints) -> Ints:
    """(s, 2, 2): both ends of each unbroken run of True along the rows, as its edge and a place."""
    rows, length = differs.shape[0], differs.shape[1] + 1
    padded = np.zeros((rows + 1, length), bool)  # A False after each row ends its last run.
    padded[1:, :-1] = differs
    in_line = padded.ravel()
    (flips,) = (in_line[1:] != in_line[:-1]).nonzero()
    return np.array(divmod(flips + 1, length)).T.reshape(-1, 2, 2)


@kernel
def _add_leaves(
    nodes: Nodes,
    roots: Ints,
    weights: Floats,
    width: int,
    relative: int,
    x: _PixelAxis,
    y: _PixelAxis,
    corners: Floats,
) -> None:
    """Note the edges in view, and add each leaf to corners (y edges, scores, x edges).

    `width` is the number of trees in a round of a sum, and 0 for a vote. If `relative` is 1, the
    scores are those of the classes after the first, less the first's.
    """
    for tree in range(len(roots)):
        pending = [
            (
                np.int64(roots[tree]),
                weights[tree // max(width, 1)],
                0,
                len(x.centres),
                0,
                len(y.centres),
            )
        ]
        while pending:
            node, weight, x0, x1, y0, y1 = pending.pop()
            while nodes.feature[node] != LEAF:
                on_x, threshold = nodes.feature[node] == 0, nodes.threshold[node]
                if nodes.feature[node] == FORK:
                    rest = weight * (1 - threshold)
                    pending.append((np.int64(nodes.right[node]), rest, x0, x1, y0, y1))
                    node, weight = nodes.left[node], weight * threshold
                    continue
                first, last = (x0, x1) if on_x else (y0, y1)
                if on_x:
                    cut = _first_above(x.centres, x0, x1, threshold)
                else:
                    cut = _first_above(y.centres, y0, y1, threshold)
                if cut == first:
                    node = nodes.right[node]
                    continue
                if cut < last and on_x:
                    x.edges[cut] = threshold
                    pending.append((np.int64(nodes.right[node]), weight, cut, x1, y0, y1))
                    x1 = cut
                elif cut < last:
                    y.edges[cut] = threshold
                    pending.append((np.int64(nodes.right[node]), weight, x0, x1, cut, y1))
                    y1 = cut
                node = nodes.left[node]
            value = nodes.value[node]
            favoured = (
                value if not width else float(relative) if width == 1 else float(tree % width)
            )
            amount = weight * value if width else weight
            for k in range(corners.shape[1]):
                gain = amount * (int(favoured == k + relative) - relative * int(favoured == 0))
                corners[y.cell[y0], k, x.cell[x0]] += gain
                corners[y.cell[y0], k, x.cell[x1]] -= gain
                corners[y.cell[y1], k, x.cell[x0]] -= gain
                corners[y.cell[y1], k, x.cell[x1]] += gain


@compiled
def _first_above(centres: Floats, first: int, last: int, threshold: float) -> int:
    """The first pixel from `first` on beyond the threshold, or else `last`.

    Where they are evenly spaced, a guess by proportion is out by rounding alone.
    """
    if first == last or threshold < centres[first]:
        return first
    if threshold >= centres[last - 1]:
        return last
    span = centres[last - 1] / 2 - centres[first] / 2
    share = (threshold / 2 - centres[first] / 2) / span if span > 0 else 0.0
    pixel = first + int(share * (last - 1 - first))
    while centres[pixel] > threshold:
        pixel -= 1
    while centres[pixel] <= threshold:
        pixel += 1
    return pixel


@kernel
def _count_votes(corners: Floats, total: float, softmax: bool) -> tuple[Ints, Floats]:
    """The winner in each cell, and its lead as a share of the total, or in probability."""
    height, n_classes, width = corners.shape[0] - 1, corners.shape[1] + 1, corners.shape[2] - 1
    winner = np.zeros((height, width), np.int8)
    lead = np.empty((height, width))
    ahead = np.zeros((n_classes - 1, width))
    top, second = np.empty(width), np.empty(width)
    for j in range(height):
        top[:], second[:] = 0.0, -np.inf
        for k in range(n_classes - 1):
            running = 0.0
            for i in range(width):
                running += corners[j, k, i]
                ahead[k, i] += running
            for i in range(width):
                winner[j, i] = k + 1 if ahead[k, i] > top[i] else winner[j, i]
                second[i] = max(second[i], min(top[i], ahead[k, i]))
                top[i] = max(top[i], ahead[k, i])
        for i in range(width):
            lead[j, i] = (top[i] - second[i]) / total if total > 0 else 0.0
            winner[j, i] = winner[j, i] if lead[j, i] > ROUNDING else UNDECIDED
        for i in range(width if softmax else 0):
            normaliser = math.exp(-top[i])
            for k in range(n_classes - 1):
                normaliser += math.exp(ahead[k, i] - top[i])
            lead[j, i] = (1 - math.exp(second[i] - top[i])) / normaliser
    return winner, lead
