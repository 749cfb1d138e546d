"""A node's impurity, and that of its two sides after each possible cut.

A scan takes a node's points in the order of one feature x. It fills scores[k] with the weighted
impurity left by cutting after the k-th point, and returns the least of them. The score is
infinite where no cut is allowed, and may be where the cut cannot win.

The order may rise or fall. The right side is found by subtraction from the node, so a scan may be
given only the first of the points that tie at the end.
"""

import math
from typing import NamedTuple

import numpy as np

from ensembles._numba.jit import compiled
from ensembles.arrays import ROUNDING, Floats
from ensembles.trees.nodes import Indices

ENTROPY, GINI, SQUARED_ERROR = range(3)
CRITERIA = {"entropy": ENTROPY, "gini": GINI, "squared_error": SQUARED_ERROR}


class NodeSummary(NamedTuple):
    value: float
    impurity: float
    weight: float


class ScanParams(NamedTuple):
    """What stays the same from one feature of a node to the next."""

    weights: Floats
    total: float
    min_leaf: float
    criterion: int
    table: Floats
    """c · log₂ c for every count c, if the weights are counts; otherwise empty."""
    min_rows: float
    """The fewest points on a side, for `forbid_small_sides`."""
    slack: float
    """A cut that is sure to score this much above the least so far may be skipped."""


def entropy_table(most: int) -> Floats:
    counts = np.arange(most + 1.0)
    return np.asarray(counts * np.log2(np.maximum(counts, 1)))


@compiled
def midpoint(low: float, high: float) -> float:
    """A finite threshold with low ≤ threshold < high, even between neighbouring floats."""
    middle = low / 2 + high / 2
    return middle if low <= middle < high else low


@compiled
def weigh_classes(points: Indices, labels: Indices, weights: Floats, sums: Floats) -> None:
    """Fill sums (K,) with the weight of each class among the points."""
    if len(sums) == 2:
        first = second = 0.0
        for k in range(len(points)):
            part = weights[points[k]] * labels[points[k]]
            first += weights[points[k]] - part
            second += part
        sums[0], sums[1] = first, second
        return
    for c in range(len(sums)):
        sums[c] = 0.0
    for k in range(len(points)):
        sums[labels[points[k]]] += weights[points[k]]


@compiled
def summarise_classes(sums: Floats, criterion: int) -> NodeSummary:
    """The first heaviest class, and −Σ p log₂ p or Σ p(1 − p)."""
    total = most = impurity = 0.0
    for c in range(len(sums)):
        total += sums[c]
        most = max(most, sums[c])
    heaviest = 0
    for c in range(len(sums) - 1, -1, -1):
        if sums[c] >= most - ROUNDING * total:
            heaviest = c
        if 0 < sums[c] < total:
            p = sums[c] / total
            impurity += p * (1 - p) if criterion == GINI else -_x_log_x(p)
    return NodeSummary(float(heaviest), impurity, total)


@compiled
def summarise_numbers(points: Indices, y: Floats, weights: Floats) -> tuple[NodeSummary, float]:
    """The mean and variance, and Σ w(y − mean), which only rounding keeps from 0."""
    origin = y[points[0]]  # Measured from one of them, equal targets have an exact mean.
    if len(points) == 1:  # Half the nodes of a full tree.
        return NodeSummary(origin, 0.0, weights[points[0]]), 0.0
    total = offset = squares = excess = 0.0
    for k in range(len(points)):
        total += weights[points[k]]
        offset += weights[points[k]] * (y[points[k]] - origin)
    mean = origin + offset / total
    for k in range(len(points)):
        deviation = y[points[k]] - mean
        excess += weights[points[k]] * deviation
        squares += weights[points[k]] * deviation * deviation
    return NodeSummary(mean, squares / total, total), excess


@compiled
def scan_two_classes(
    scan: ScanParams, points: Indices, x: Floats, y: Floats, second: float, scores: Floats
) -> float:
    """`second` is the node's weight of the second class."""
    left = left_second = floor = 0.0
    least = math.inf
    for k in range(len(points) - 1):
        i = points[k]
        left += scan.weights[i]
        left_second += scan.weights[i] * y[i]
        right, right_second = scan.total - left, second - left_second
        if needs_logarithms(scan.criterion, scan.table):
            alike = right_second if y[i] else right - right_second
            floor -= _max_fall(scan.weights[i], alike, right, scan.total)
            if floor > least + scan.slack:
                scores[k] = math.inf
                continue
        on_left = _term(scan, left - left_second) + _term(scan, left_second)
        on_right = _term(scan, right - right_second) + _term(scan, right_second)
        score = floor = _weighted_impurity(scan, left, on_left) + _weighted_impurity(
            scan, right, on_right
        )
        scores[k] = score = _if_allowed(scan, score, x[i], x[points[k + 1]], left)
        least = min(least, score)
    return least


@compiled
def scan_two_counts(
    scan: ScanParams, points: Indices, x: Floats, labels: Indices, second: float, scores: Floats
) -> float:
    """`scan_two_classes` for entropy by the table, which is twice as quick in whole numbers."""
    table, total, total_second = scan.table, np.uint64(scan.total), np.uint64(second)
    left = left_second = np.uint64(0)
    least = math.inf
    for k in range(len(points) - 1):
        i = points[k]
        count = np.uint32(scan.weights[i])
        left += count
        left_second += count * labels[i]
        right, right_second = total - left, total_second - left_second
        on_left = table[left] - (table[left - left_second] + table[left_second])
        on_right = table[right] - (table[right - right_second] + table[right_second])
        score = _if_allowed(scan, on_left + on_right, x[i], x[points[k + 1]], float(np.int64(left)))
        scores[k], least = score, min(least, score)
    return least


@compiled
def scan_classes(
    scan: ScanParams, points: Indices, x: Floats, labels: Indices, buffer: Floats, scores: Floats
) -> float:
    """buffer is (4, K), and its first row the node's weight of each class."""
    sums, left_sums, left_terms, right_terms = buffer[0], buffer[1], buffer[2], buffer[3]
    for c in range(len(sums)):
        left_sums[c] = left_terms[c] = 0.0
        right_terms[c] = _term(scan, sums[c])
    left, least = 0.0, math.inf
    for k in range(len(points) - 1):
        i = points[k]
        label = labels[i]
        left += scan.weights[i]
        left_sums[label] += scan.weights[i]
        left_terms[label] = _term(scan, left_sums[label])
        right_terms[label] = _term(scan, sums[label] - left_sums[label])
        scores[k] = _if_allowed(scan, 0.0, x[i], x[points[k + 1]], left)
        if scores[k] == 0:
            # Summed afresh: a running sum would drift by more than separates a tie from a win.
            on_left = on_right = 0.0
            for c in range(len(sums)):
                on_left += left_terms[c]
                on_right += right_terms[c]
            scores[k] = _weighted_impurity(scan, left, on_left) + _weighted_impurity(
                scan, scan.total - left, on_right
            )
            least = min(least, scores[k])
    return least


@compiled
def scan_numbers(
    scan: ScanParams,
    points: Indices,
    x: Floats,
    y: Floats,
    mean: float,
    excess: float,
    scores: Floats,
) -> float:
    """Scores are the change in Σ w(y − side's mean)², which is −Σ (Σ w(y − mean))² / Σ w."""
    left = left_excess = 0.0
    least = math.inf
    for k in range(len(points) - 1):
        i = points[k]
        left += scan.weights[i]
        left_excess += scan.weights[i] * (y[i] - mean)
        right = max(scan.total - left, scan.total * 1e-15)  # The difference can round to 0.
        right_excess = excess - left_excess
        score = -left_excess * (left_excess / left) - right_excess * (right_excess / right)
        scores[k] = score = _if_allowed(scan, score, x[i], x[points[k + 1]], left)
        least = min(least, score)
    return least


@compiled
def forbid_small_sides(scores: Floats, min_rows: float) -> float:
    """Rule out the cuts that leave too few points on a side, and return the least score left."""
    least = math.inf
    for k in range(len(scores)):
        if min(k + 1, len(scores) - k) < min_rows:
            scores[k] = math.inf
        least = min(least, scores[k])
    return least


@compiled
def needs_logarithms(criterion: int, table: Floats) -> bool:
    """Whether a score is slow to work out, there being no table to look it up in."""
    return criterion == ENTROPY and len(table) == 0


@compiled
def _max_fall(weight: float, alike: float, right: float, total: float) -> float:
    """A bound on how far the entropy score falls when a point leaves the right side for the left.

    With weight `alike` of its class staying behind, the right loses at most w log₂(W / alike),
    the left loses nothing, and log₂ x < 0.54 x.
    """
    return 0.54 * weight * ((right + weight) / alike) if alike > 1e-9 * total else math.inf


@compiled
def _if_allowed(scan: ScanParams, score: float, x: float, next_x: float, left: float) -> float:
    big_enough = (left >= scan.min_leaf) & (scan.total - left >= scan.min_leaf)
    return score if (x != next_x) & big_enough else math.inf


@compiled
def _term(scan: ScanParams, weight: float) -> float:
    """A class's part in `_weighted_impurity`: w² for Gini, w log₂ w for entropy."""
    if scan.criterion == GINI:
        return weight * weight
    return float(scan.table[np.uint32(weight)]) if len(scan.table) else _x_log_x(weight)


@compiled
def _weighted_impurity(scan: ScanParams, weight: float, terms: float) -> float:
    """A side's weight times its impurity: W − Σw²/W, or W log₂ W − Σ w log₂ w."""
    if scan.criterion == GINI:  # A weight found by subtraction can round to 0.
        return weight - terms / max(weight, scan.total * 1e-15)
    return _term(scan, weight) - terms


@compiled
def _x_log_x(x: float) -> float:
    """x log₂ x. On Windows, Python 3.11's own log2 rounds differently from a kernel's."""
    return x * (math.log(x) / math.log(2)) if x > 0 else 0.0
