"""Splitting by gain on large tables: cuts lie only between bins of about equal counts.

A node's histogram holds the sums A and B of each bin of each feature. Of two children only the
smaller is counted, since the other is what remains of the parent.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.vectors import add_pair
from ensembles.arrays import Floats, Ints
from ensembles.trees.candidates import thresholds_after
from ensembles.trees.nodes import Indices

MAX_BINS = 256
"""So that a value takes one byte."""
MAX_BINNED_DEPTH = 64
"""Each level needs a histogram."""


class Bins(NamedTuple):
    codes: NDArray[np.uint8]
    """(n, d) the bin of each value."""
    edges: Floats
    """(d, MAX_BINS) the threshold after each bin, and ∞ from the last on."""
    n_edges: Ints
    """(d,)"""


NO_BINS = Bins(np.empty((0, 0), np.uint8), np.empty((0, 0)), np.empty(0, np.int64))


def bin_columns(columns: Floats, max_bins: int) -> Bins:
    """A feature with no more distinct values than bins keeps every cut."""
    d, n = columns.shape
    bins = Bins(np.empty((n, d), np.uint8), np.full((d, MAX_BINS), np.inf), np.empty(d, np.int64))
    places = np.arange(n, dtype=np.uint32)
    for f in range(d):
        x = np.sort(columns[f])
        cuts = np.flatnonzero(x[:-1] < x[1:])
        if len(cuts) >= max_bins:
            nearest = np.searchsorted(cuts, np.arange(1, max_bins) * n // max_bins - 1)
            cuts = cuts[np.unique(np.minimum(nearest, len(cuts) - 1))]
        bins.edges[f, : len(cuts)], bins.n_edges[f] = thresholds_after(x, places, cuts), len(cuts)
    _encode(columns, bins)
    return bins


def empty_histograms(bins: Bins, depth: int) -> Floats:
    """(depth + 1, d, 2 · bins) at each height of the grower's stack, each bin's A and B."""
    # An odd length keeps the features from competing for the same lines of the cache.
    length = (int(bins.n_edges.max(initial=0)) + 1) | 1
    return np.empty((depth + 1, len(bins.edges), 2 * length))


@compiled
def count(bins: Bins, points: Indices, a: Floats, b: Floats, counts: bool, out: Floats) -> None:
    """Fill one histogram."""
    for f in range(len(out)):
        for j in range(out.shape[1]):
            out[f, j] = 0.0
    codes, whole = bins.codes, len(points) // 4 * 4
    for start in range(0, whole, 4):  # Four points at a time keep the processor busier.
        i, j, k, m = points[start], points[start + 1], points[start + 2], points[start + 3]
        ai, aj, ak, am = a[i], a[j], a[k], a[m]
        bi, bj, bk, bm = (1.0, 1.0, 1.0, 1.0) if counts else (b[i], b[j], b[k], b[m])
        for f in range(len(out)):
            ci, cj, ck, cm = codes[i, f], codes[j, f], codes[k, f], codes[m, f]
            add_pair(out[f], ci, ai, bi)
            add_pair(out[f], cj, aj, bj)
            add_pair(out[f], ck, ak, bk)
            add_pair(out[f], cm, am, bm)
    for i in points[whole:]:
        for f in range(len(out)):
            add_pair(out[f], codes[i, f], a[i], 1.0 if counts else b[i])


@compiled
def subtract(parent: Floats, child: Floats, swap: bool) -> None:
    """Turn the parent's histogram into the other child's, and then swap the two if asked."""
    for f in range(len(parent)):
        first, second = parent[f], child[f]
        for j in range(len(first)):
            rest, own = first[j] - second[j], second[j]
            first[j], second[j] = (own, rest) if swap else (rest, own)


@lean_kernel
def _encode(columns: Floats, bins: Bins) -> None:
    for f in range(len(columns)):
        x, edges = columns[f], bins.edges[f]
        for i in range(len(x)):
            code = np.uint64(0)
            for bit in range(7, -1, -1):  # Bisection, with no branch to guess.
                step = np.uint64(1 << bit)
                code += step * np.uint64(edges[code + step - np.uint64(1)] < x[i])
            bins.codes[i, f] = code
