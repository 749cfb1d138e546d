"""Sorting one node's points by a feature, from their ranks among all the points.

A forest's node tries only a few features, and sorting those costs less than keeping every feature
in order. A point's place in the node is how many of the node's points have a lower rank. Counting
them leaves the processor no branch to guess, so it is much quicker than a comparison sort.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled
from ensembles.trees.nodes import Indices
from ensembles.trees.sorted_data import SortedData

NO_RANKS = np.empty((0, 0), np.uint32)
LOWEST = 0
"""The rank that is shared by all the points at a feature's lowest value, which is often 0.

No cut parts them, so they need no sorting. Features with categories or gaps do not use it.
"""
_ONE, _WORD_BITS = np.uint64(1), np.uint64(64)


class SortBuffers(NamedTuple):
    points: Indices
    """(n,) the node's points that need sorting."""
    places: Indices
    """(n,) their ranks, and then their places in the node."""
    present: NDArray[np.uint64]
    """A bit for each rank, which is set if the node has it."""
    before: Indices
    """For each word of `present`, how many bits are set in the earlier words."""


def sort_buffers(n: int) -> SortBuffers:
    points, places = np.empty((2, n), np.uint32)
    words = n // 64 + 1
    return SortBuffers(points, places, np.empty(words, np.uint64), np.empty(words, np.uint32))


def ranks_if_quicker(X: SortedData, max_features: int) -> Indices:
    """(d, n) each point's rank in each feature; or `NO_RANKS`, if keeping them in order is quicker.

    Keeping one feature in order costs a step for each point of a node, and sorting it several.
    """
    d, n = X.columns.shape
    if 2 * max_features >= d:
        return NO_RANKS
    ranks, rising = np.zeros((d, n), np.uint32), np.arange(1, X.order.shape[1] + 1, dtype=np.uint32)
    for x, order, n_categories, rank in zip(X.columns, X.order, X.n_categories, ranks, strict=True):
        rank[order] = rising
        if not n_categories and not math.isnan(x[order[-1]]):
            rank *= x != x[order[0]]
    steps = 1 + math.log2(n) / 4 * np.count_nonzero(ranks) / ranks.size
    return ranks if steps * max_features < d else NO_RANKS


@compiled
def sort_by_rank(points: Indices, rank: Indices, out: Indices, buffers: SortBuffers) -> int:
    """Write the points in rising order of rank, and return how many places are skipped in front.

    Of the points whose rank is `LOWEST`, only one is written, next to the others.
    """
    count = np.uint64(0)
    for k in range(len(points)):
        i = points[k]
        buffers.points[count], buffers.places[count] = i, (own := rank[i])
        count += np.uint64(own != LOWEST)
    n_lowest = len(points) - int(np.int64(count))
    ranks, back = buffers.places[: len(points) - n_lowest], out[n_lowest:]
    if len(ranks) ** 2 <= 4 * len(buffers.present):  # Too few to be worth a pass over every word.
        for k in range(len(ranks)):
            back[_count_lower(ranks, ranks[k])] = buffers.points[k]
    else:
        _ranks_to_places(ranks, buffers.present, buffers.before)
        for k in range(len(ranks)):
            back[ranks[k]] = buffers.points[k]
    if not n_lowest:
        return 0
    k = 0
    while rank[points[k]] != LOWEST:
        k += 1
    out[n_lowest - 1] = points[k]
    return n_lowest - 1


@compiled
def _count_lower(ranks: Indices, rank: np.uint32) -> np.uint32:
    count = np.uint32(0)
    for k in range(len(ranks)):
        count = np.uint32(count + np.uint32(ranks[k] < rank))
    return count


@compiled
def _ranks_to_places(ranks: Indices, present: NDArray[np.uint64], before: Indices) -> None:
    """Replace each of these distinct ranks by how many of them are lower."""
    for w in range(len(present)):
        present[w] = 0
    for k in range(len(ranks)):
        present[ranks[k] // _WORD_BITS] |= _ONE << (ranks[k] % _WORD_BITS)
    count = np.uint64(0)
    for w in range(len(present)):
        before[w] = count
        count += _count_bits(present[w])
    for k in range(len(ranks)):
        word, bit = ranks[k] // _WORD_BITS, _ONE << (ranks[k] % _WORD_BITS)
        ranks[k] = before[word] + _count_bits(present[word] & (bit - _ONE))


@compiled
def _count_bits(word: np.uint64) -> np.uint64:
    """The compiler knows this loop, and makes it one instruction."""
    count = np.uint64(0)
    while word:
        word &= word - _ONE
        count += _ONE
    return count
