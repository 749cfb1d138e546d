"""Who wins the vote where, over a window on the plane.

A tree is constant on the rectangle of each leaf, so nothing is predicted pixel by pixel. Every
leaf adds its vote at the four corners of its rectangle, and running sums fill the rectangles in.
Cells lie between the thresholds in view, and thresholds that no pixel tells apart share an edge.
"""

from dataclasses import dataclass

import numpy as np

from ensembles._numba.jit import kernel
from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.trees.structure import Trees

UNDECIDED = -1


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
    """(y cells, x cells): (top − second) / Σ votes."""

    def boundary(self) -> Ints:
        """(s, 4): segments x₀, y₀, x₁, y₁ between different winners, as indices of edges."""
        upright = _runs(self.winner[:, 1:].T != self.winner[:, :-1].T)
        level = _runs(self.winner[1:] != self.winner[:-1])
        return np.concatenate([upright[:, [0, 1, 0, 2]], level[:, [1, 0, 2, 0]]])


def _pixel_centres(low: float, high: float, count: int) -> Floats:
    share = (np.arange(count) + 0.5) / count
    half_way = (high / 2 - low / 2) * share  # in halves, since high − low can overflow
    return np.maximum.accumulate(low + half_way + half_way)


def shade(
    trees: Trees,
    votes: Floats,
    n_classes: int,
    x_range: tuple[float, float],
    y_range: tuple[float, float],
    size: tuple[int, int],
) -> Region:
    """The vote of trees on one or two features, exact at the centre of each of `size` pixels."""
    width, height = size
    x_edges, y_edges = np.full(width + 1, np.nan), np.full(height + 1, np.nan)
    leaves = _leaf_rectangles(
        *(trees.roots, trees.feature, trees.threshold, trees.left, trees.right, trees.value),
        *(_pixel_centres(*x_range, width), _pixel_centres(*y_range, height), x_edges, y_edges),
    )
    x, y = _cells(x_edges, *x_range), _cells(y_edges, *y_range)
    column, row = np.cumsum(~np.isnan(x_edges)) - 1, np.cumsum(~np.isnan(y_edges)) - 1
    winner, lead = _count_votes(leaves, np.array(votes, np.float64), max(n_classes, 2), column, row)
    return Region(x, y, winner, lead)


def compile_kernels() -> None:
    """Compile the kernels, or load them from the cache, by shading no trees."""
    shade(Trees.joined([]), np.empty(0), 2, (0.0, 1.0), (0.0, 1.0), (2, 2))


def _cells(edges: Floats, low: float, high: float) -> Cells:
    """From the edge, or NaN, before each pixel. Writes the two ends into `edges`."""
    edges[0], edges[-1] = low, high
    pixels = np.flatnonzero(~np.isnan(edges))
    return Cells(edges[pixels], pixels)


def _runs(differs: Ints) -> Ints:
    """(s, 3): the edge, start and end of each unbroken run of True along the rows."""
    padded = np.zeros((differs.shape[0], differs.shape[1] + 2), bool)
    padded[:, 1:-1] = differs
    flips = np.flatnonzero(padded[:, 1:] != padded[:, :-1])
    line, place = np.divmod(flips, differs.shape[1] + 1)
    return np.column_stack([line[::2] + 1, place[::2], place[1::2]])


@kernel
def _leaf_rectangles(
    roots: Ints,
    feature: Ints,
    threshold: Floats,
    left: Ints,
    right: Ints,
    value: Floats,
    xs: Floats,
    ys: Floats,
    x_edges: Floats,
    y_edges: Floats,
) -> Ints:
    """(leaves in view, 6): pixels x₀, x₁, y₀, y₁, the class and the tree. Notes the edges."""
    leaves = np.empty((len(feature), 6), np.int32)
    found = 0
    for tree in range(len(roots)):
        waiting = [(np.int64(roots[tree]), 0, len(xs), 0, len(ys))]
        while waiting:
            node, x0, x1, y0, y1 = waiting.pop()
            while feature[node] >= 0:
                across = feature[node] == 0
                centres, first, last = (xs, x0, x1) if across else (ys, y0, y1)
                cut, end = first, last
                while cut < end:  # bisect for the first pixel beyond the threshold
                    middle = (cut + end) // 2
                    if centres[middle] <= threshold[node]:
                        cut = middle + 1
                    else:
                        end = middle
                if cut == first:
                    node = right[node]
                    continue
                if cut < last and across:
                    x_edges[cut] = threshold[node]
                    waiting.append((np.int64(right[node]), cut, x1, y0, y1))
                    x1 = cut
                elif cut < last:
                    y_edges[cut] = threshold[node]
                    waiting.append((np.int64(right[node]), x0, x1, cut, y1))
                    y1 = cut
                node = left[node]
            for place, number in enumerate((x0, x1, y0, y1, int(value[node]), tree)):
                leaves[found, place] = number
            found += 1
    return leaves[:found]


@kernel
def _count_votes(
    leaves: Ints, votes: Floats, n_classes: int, column: Ints, row: Ints
) -> tuple[Ints, Floats]:
    """The winner and its lead in each cell. `column` and `row` give the cell of a pixel."""
    width, height = column[-1], row[-1]
    # Only differences between classes matter, so each is counted against the first.
    corners = np.zeros((height + 1, n_classes - 1, width + 1))
    for leaf in leaves:
        west, east, south, north, label, tree = leaf
        x0, x1, y0, y1 = column[west], column[east], row[south], row[north]
        for k in range(n_classes - 1):
            gain = votes[tree] * (int(label == k + 1) - int(label == 0))
            corners[y0, k, x0] += gain
            corners[y0, k, x1] -= gain
            corners[y1, k, x0] -= gain
            corners[y1, k, x1] += gain

    total = votes.sum()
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
    return winner, lead
