"""The stump of least weighted error.

A threshold moves along each feature in turn, from the lowest point to the highest. Running sums
of the weight that it has passed give the error at every position, so one pass tries them all.

Weights are held here as fixed-point integers. Their sums are exact, so a million points tie
where ten would, in whatever order they come.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled
from ensembles.arrays import ROUNDING, Bools, Floats
from ensembles.trees.criteria import ENTROPY, midpoint, summarise_classes
from ensembles.trees.nodes import LEAF, Indices, Nodes, set_leaf, set_split
from ensembles.trees.sorted_data import SortedData, TrainingSet

FixedPoint = NDArray[np.int64]

FIXED_POINT_SCALE = 2.0**61
"""The integer that stands for a weight of 1."""
_TIE = int(ROUNDING * FIXED_POINT_SCALE)
_NO_CUT = 2**62
"""The error where no threshold can go: more than all the weight."""

STUMP = np.dtype(
    [("feature", np.int64), ("threshold", np.float64), ("left", np.int64), ("right", np.int64)]
)
"""A `Stump`, as kernels hold it."""
StumpRecords = NDArray[Any]


class StumpSearch(NamedTuple):
    """Buffers for the search, and afterwards its findings."""

    blocked: Bools
    """(d, n) true where no threshold follows the k-th point of a feature's order."""
    errors: FixedPoint
    """(d, n) the least error of a threshold there."""
    least: FixedPoint
    """(d,) the least error of each feature."""
    weights: FixedPoint
    """(n,) the weights."""
    signed: FixedPoint
    """(n,) yᵢwᵢ: the same, negative for the first class."""
    totals: FixedPoint
    """(K,) the weight of each class."""
    left: FixedPoint
    """(K,) the part of it left of the current threshold."""
    sides: Floats
    """(3, K) the weight of each class at a stump's root, left and right."""
    found: StumpRecords
    """(limit,) the first of the stumps that tie for the least error."""
    exhaustive: bool
    """Whether `errors` must be filled in even for thresholds that cannot win."""


def stump_search(data: TrainingSet, limit: int = 1, exhaustive: bool = False) -> StumpSearch:
    d, n = data.X.columns.shape
    blocked = np.ones((d, n), np.bool_)
    for x, order, row in zip(data.X.columns, data.X.order, blocked, strict=True):
        rising = x.take(order)
        row[:-1] = rising[:-1] == rising[1:]
    return StumpSearch(
        blocked,
        errors=np.empty((d, n), np.int64),
        least=np.empty(d, np.int64),
        weights=np.empty(n, np.int64),
        signed=np.empty(n, np.int64),
        totals=np.empty(data.n_classes, np.int64),
        left=np.empty(data.n_classes, np.int64),
        sides=np.empty((3, data.n_classes)),
        found=np.empty(limit, STUMP),
        exhaustive=exhaustive,
    )


@compiled
def find_stumps(X: SortedData, y: Floats, w: Floats, search: StumpSearch) -> int:
    """Fill search.found with the stumps of least error, and return how many there are."""
    weights, signed, totals = search.weights, search.signed, search.totals
    for i in range(len(w)):
        weights[i] = np.int64(w[i] * FIXED_POINT_SCALE)
    for i in range(len(weights)):
        signed[i] = weights[i] if y[i] else -weights[i]
    total = heaviest = 0
    _weigh_left(y, weights, X.columns[0], np.inf, totals)
    for c in range(len(totals)):
        total += totals[c]
        heaviest = max(heaviest, totals[c])
    least = _NO_CUT
    for f in range(len(X.order)):
        if len(totals) == 2:
            search.least[f] = _scan_two_classes(X.order[f], search, f)
        else:
            search.least[f] = _scan_classes(X, y, search, f, total, least)
        least = min(least, search.least[f])
    ties = 0
    # The constant stump, which names the heaviest class everywhere, must be strictly better.
    if len(totals) == 1 or total - heaviest < least - _TIE:
        for c in range(len(totals)):
            if totals[c] >= heaviest - _TIE:
                ties = _record(search.found, ties, LEAF, 0.0, c, c)
        return ties
    for f in range(len(X.order)):
        if search.least[f] <= least + _TIE:
            ties = _record_ties(X, y, search, f, total, least + _TIE, ties)
    return ties


@compiled
def write_stump(
    X: SortedData, y: Floats, search: StumpSearch, stump: Any, nodes: Nodes, root: int
) -> int:
    """Write a stump, weighed as in the last search, as a tree. Return the first node left free."""
    feature, threshold = stump["feature"], stump["threshold"]
    x = X.columns[max(feature, 0)]
    _weigh_left(y, search.weights, x, threshold, search.left)
    for c in range(len(search.totals)):
        whole, left = search.totals[c], search.left[c]
        search.sides[0, c] = whole / FIXED_POINT_SCALE
        search.sides[1, c] = left / FIXED_POINT_SCALE
        search.sides[2, c] = (whole - left) / FIXED_POINT_SCALE
    size = 1 if feature == LEAF else 3
    for k in range(size):
        summary = summarise_classes(search.sides[k], ENTROPY)
        set_leaf(nodes, root + k, summary.value, summary.impurity, summary.weight)
    if feature == LEAF:
        nodes.value[root] = stump["left"]
    else:
        nodes.value[root + 1], nodes.value[root + 2] = stump["left"], stump["right"]
        set_split(nodes, root, feature, threshold, root + 1)
    return root + size


@compiled
def _weigh_left(
    y: Floats, weights: FixedPoint, x: Floats, threshold: float, sums: FixedPoint
) -> None:
    """Fill sums (K,) with the weight of each class where x ≤ threshold."""
    if len(sums) == 2:
        both = second = 0
        for i in range(len(weights)):
            weight = weights[i] * (x[i] <= threshold)
            both += weight
            second += weight * (y[i] != 0)
        sums[0], sums[1] = both - second, second
    else:
        for c in range(len(sums)):
            sums[c] = 0
        for i in range(len(weights)):
            sums[np.uint32(y[i])] += weights[i] * (x[i] <= threshold)


@compiled
def _scan_two_classes(order: Indices, search: StumpSearch, f: int) -> int:
    """Fill search.errors[f], and return the least of them.

    Let W₋ and W₊ be the weights of the two classes, and S = Σ yᵢwᵢ left of the threshold.
    Saying +1 everywhere costs W₋. Saying −1 on the left instead mends the negative points there
    and spoils the positive ones, so ε = W₋ + S. The opposite stump has ε = W₊ − S.
    """
    signed, blocked, errors = search.signed, search.blocked[f], search.errors[f]
    negative, positive = search.totals[0], search.totals[1]
    # The sums come first, so that the second loop can take several thresholds at once.
    running, least = 0, _NO_CUT
    for k in range(len(order)):
        running += signed[order[k]]
        errors[k] = running
    for k in range(len(order)):
        S = errors[k]
        error = min(negative + S, positive - S)
        errors[k] = error = _NO_CUT if blocked[k] else error
        least = min(least, error)
    return least


@compiled
def _scan_classes(
    X: SortedData, y: Floats, search: StumpSearch, f: int, total: int, to_beat: int
) -> int:
    """The same for K classes: ε = total − (weight of class a on the left + of b on the right)."""
    order, weights, errors = X.order[f], search.weights, search.errors[f]
    totals, left, blocked = search.totals, search.left, search.blocked[f]
    for c in range(len(left)):
        left[c] = 0
    least, floor = _NO_CUT, 0
    for k in range(len(order)):
        label, weight = np.uint32(y[order[k]]), weights[order[k]]
        left[label] += weight
        # Passing a point lowers the error by its weight at most, which rules most thresholds out.
        floor -= weight
        errors[k] = _NO_CUT
        if (search.exhaustive or floor <= min(least, to_beat) + _TIE) and not blocked[k]:
            # The most weight that two different classes get right, one on each side.
            best_left, best_right, correct = left[0], totals[0] - left[0], 0
            for c in range(1, len(totals)):
                right = totals[c] - left[c]
                correct = max(correct, max(best_left + right, left[c] + best_right))
                best_left, best_right = max(best_left, left[c]), max(best_right, right)
            errors[k] = floor = total - correct
            least = min(least, floor)
    return least


@compiled
def _record_ties(
    X: SortedData, y: Floats, search: StumpSearch, f: int, total: int, most: int, ties: int
) -> int:
    """Record every stump on feature f with an error of at most `most`, in tie order."""
    x, order, errors = X.columns[f], X.order[f], search.errors[f]
    totals, left = search.totals, search.left
    for c in range(len(left)):
        left[c] = 0
    weighed = 0
    for k in range(len(errors)):
        if errors[k] > most:
            continue
        _move_left(y, search, order[weighed : k + 1])
        weighed = k + 1
        threshold = midpoint(x[order[k]], x[order[k + 1]])
        for a in range(len(left)):
            for b in range(len(left)):
                if a != b and total - left[a] - (totals[b] - left[b]) <= most:
                    ties = _record(search.found, ties, f, threshold, a, b)
    return ties


@compiled
def _move_left(y: Floats, search: StumpSearch, points: Indices) -> None:
    """Add these points' weights to search.left."""
    left = search.left
    if len(left) == 2:  # Only the difference between the two matters, and it is quicker to sum.
        balance = 0
        for k in range(len(points)):
            balance += search.signed[points[k]]
        left[1] += balance
    else:
        for k in range(len(points)):
            left[np.uint32(y[points[k]])] += search.weights[points[k]]


@compiled
def _record(
    found: StumpRecords, ties: int, feature: int, threshold: float, left: int, right: int
) -> int:
    if ties < len(found):
        stump = found[ties]
        stump["feature"], stump["threshold"] = feature, threshold
        stump["left"], stump["right"] = left, right
    return ties + 1
