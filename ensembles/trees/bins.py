"""Splitting by gain on large tables: cuts lie only between bins of about equal counts.

A node's histogram holds the sums A and B of each bin of each feature. Of two children only the
smaller is counted, since the other is what remains of the parent.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.vectors import add_pair
from ensembles.arrays import Bools, Floats, Ints
from ensembles.trees.candidates import thresholds_after
from ensembles.trees.nodes import Indices
from ensembles.trees.sorted_data import SortedData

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
    has_missing: Bools
    """(d,) whether the bin after the last holds missing values."""
    values: Floats
    """(d, MAX_BINS) a value for each bin: its number, which is a category's code, or NaN."""


def _empty_bins(d: int, n: int) -> Bins:
    return Bins(
        codes=np.empty((n, d), np.uint8),
        edges=np.full((d, MAX_BINS), np.inf),
        n_edges=np.empty(d, np.int64),
        has_missing=np.empty(d, np.bool_),
        values=np.tile(np.arange(MAX_BINS, dtype=np.float64), (d, 1)),
    )


NO_BINS = _empty_bins(0, 0)


def bin_columns(X: SortedData, max_bins: int, weights: Floats | None = None) -> Bins:
    """Each category has a bin, whatever `max_bins` is, and so have the missing values."""
    bins = _empty_bins(*X.columns.shape)
    for f, x in enumerate(X.columns):
        has_missing = bins.has_missing[f] = np.isnan(x).any()
        if X.n_categories[f]:
            edges = np.arange(X.n_categories[f] - 1) + 0.5
        else:
            edges = _edges(x, min(max_bins, MAX_BINS - int(has_missing)), weights)
        bins.edges[f, : len(edges)], bins.n_edges[f] = edges, len(edges)
        bins.values[f, len(edges) + 1 :] = np.nan
    _encode(X.columns, bins)
    return bins


def _edges(x: Floats, max_bins: int, weights: Floats | None) -> Floats:
    """A feature with no more distinct values than bins keeps every cut."""
    if weights is None:
        x = np.sort(x)
        passed = np.arange(1.0, len(x) + 1)
    else:
        order = np.argsort(x)
        order = order[weights[order] > 0]
        x, passed = x[order], weights[order].cumsum()
    cuts = np.flatnonzero(x[:-1] < x[1:])
    if len(cuts) >= max_bins:
        shares = np.arange(1, max_bins) * passed[np.searchsorted(x, np.inf) - 1] / max_bins
        if weights is None or not (weights % 1).any():  # Rows come whole.
            shares = np.floor(shares)
        nearest = np.searchsorted(passed[cuts], shares)
        cuts = cuts[np.unique(np.minimum(nearest, len(cuts) - 1))]
    return thresholds_after(x, np.arange(len(x), dtype=np.uint32), cuts)


def empty_histograms(bins: Bins, depth: int) -> Floats:
    """(depth + 1, d, 2 · bins) at each height of the grower's stack, each bin's A and B."""
    # An odd length keeps the features from competing for the same lines of the cache.
    length = (int((bins.n_edges + bins.has_missing).max(initial=0)) + 1) | 1
    return np.empty((depth + 1, len(bins.edges), 2 * length))


@compiled
def count(bins: Bins, points: Indices, a: Floats, b: Floats, counts: bool, out: Floats) -> None:
    """Fill one histogram."""
    for f in range(len(out)):
        for j in range(out.shape[1]):
            out[f, j] = 0.0
    # Four points at a time keep the processor busier, unless they wait for the same bin, as
    # neighbours in a sorted table would.
    codes, quarter = bins.codes, len(points) // 4
    second, third, fourth = points[quarter:], points[2 * quarter :], points[3 * quarter :]
    for place in range(quarter):
        i, j, k, m = points[place], second[place], third[place], fourth[place]
        ai, aj, ak, am = a[i], a[j], a[k], a[m]
        bi, bj, bk, bm = (1.0, 1.0, 1.0, 1.0) if counts else (b[i], b[j], b[k], b[m])
        for f in range(len(out)):
            ci, cj, ck, cm = codes[i, f], codes[j, f], codes[k, f], codes[m, f]
            add_pair(out[f], ci, ai, bi)
            add_pair(out[f], cj, aj, bj)
            add_pair(out[f], ck, ak, bk)
            add_pair(out[f], cm, am, bm)
    for i in points[4 * quarter :]:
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
            bins.codes[i, f] = np.uint64(bins.n_edges[f] + 1) if np.isnan(x[i]) else code
