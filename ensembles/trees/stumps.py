"""The stump of least weighted error.

A threshold moves along each feature in turn, from the lowest point to the highest. Running sums
of the weight that it has passed give the error at every position, so one pass tries them all.

Weights are held here as fixed-point integers. Their sums are exact, so a million points tie
where ten would, in whatever order they come.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, compiled_loop
from ensembles.arrays import MAX_CATEGORIES, ROUNDING, Bools, Floats
from ensembles.trees.arrangements import (
    Arrangement,
    Response,
    arrange,
    count_variants,
    empty_arrangement,
    is_plain,
    write_cut,
)
from ensembles.trees.criteria import midpoint, summarise_classes
from ensembles.trees.nodes import (
    LEAF,
    Indices,
    Nodes,
    empty_nodes,
    goes_left,
    is_below,
    is_heavier,
    set_leaf,
    set_split,
)
from ensembles.trees.sorted_data import SortedData, TrainingSet

FixedPoint = NDArray[np.int64]

FIXED_POINT_SCALE = 2.0**61
"""The integer that stands for a weight of 1."""
_TIE = int(ROUNDING * FIXED_POINT_SCALE)
_NO_CUT = 2**62
"""The error where no threshold can go: more than all the weight."""


class StumpSearch(NamedTuple):
    """Buffers for the search, and afterwards its findings."""

    blocked: Bools
    """(d, m) true where no threshold follows the k-th point of a feature's order."""
    errors: FixedPoint
    """(d, m) the least error of a threshold there, if it might win."""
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
    found: Nodes
    """The first of the stumps that tie for the least error, with three nodes to each."""
    arrangement: Arrangement
    ranks: Floats
    """(K, MAX_CATEGORIES + 1) each category's place in each order of one feature, or NaN."""


def stump_search(data: TrainingSet, limit: int = 1) -> StumpSearch:
    (d, m), n = data.X.order.shape, len(data.y)
    blocked = np.ones((d, m), np.bool_)
    for x, order, row in zip(data.X.columns, data.X.order, blocked, strict=True):
        rising = x.take(order)
        row[:-1] = rising[:-1] == rising[1:]
    return StumpSearch(
        blocked,
        errors=np.empty((d, m), np.int64),
        least=np.empty(d, np.int64),
        weights=np.empty(n, np.int64),
        signed=np.empty(n, np.int64),
        totals=np.empty(data.n_classes, np.int64),
        left=np.empty(data.n_classes, np.int64),
        sides=np.empty((3, data.n_classes)),
        found=empty_nodes(3 * limit, data.X.n_categories.max()),
        arrangement=empty_arrangement(n),
        ranks=np.empty((data.n_classes, MAX_CATEGORIES + 1)),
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
    _weigh(y, weights, X.columns[0], is_below, (math.inf, True), totals)
    for c in range(len(totals)):
        total += totals[c]
        heaviest = max(heaviest, totals[c])
    least, response = _NO_CUT, Response(y, w, True, len(totals))
    for f in range(len(X.order)):
        search.least[f] = _NO_CUT
        for variant in range(
            count_variants(X.columns[f], X.n_categories[f], X.order[f], len(totals))
        ):
            error = _scan(X, response, search, f, variant, total, least)
            search.least[f] = min(search.least[f], error)
        least = min(least, search.least[f])
    ties = 0
    # The constant stump, which names the heaviest class everywhere, must be strictly better.
    if len(totals) == 1 or total - heaviest < least - _TIE:
        for c in range(len(totals)):
            if totals[c] >= heaviest - _TIE:
                if 3 * ties < len(search.found.value):
                    set_leaf(search.found, 3 * ties, c, 0.0, 0.0)
                ties += 1
        return ties
    for f in range(len(X.order)):
        if search.least[f] > least + _TIE:
            continue
        x, n_categories, rising = X.columns[f], X.n_categories[f], X.order[f]
        for variant in range(count_variants(x, n_categories, rising, len(totals))):
            if not is_plain(x, n_categories, rising):  # Its order has been written over.
                _scan(X, response, search, f, variant, total, least)
            ties = _record_ties(X, response, search, f, variant, total, least + _TIE, ties)
    return ties


@compiled
def write_stump(
    X: SortedData,
    y: Floats,
    search: StumpSearch,
    stump: Nodes,
    criterion: int,
    nodes: Nodes,
    root: int,
) -> int:
    """Copy the stump at node 0, weighed as in the last search. Return the first node left free."""
    feature, threshold = stump.feature[0], stump.threshold[0]
    x = X.columns[max(feature, 0)]
    if math.isnan(threshold):
        _weigh(y, search.weights, x, goes_left, (stump, 0), search.left)
    else:
        _weigh(y, search.weights, x, is_below, (threshold, stump.missing_left[0]), search.left)
    for c in range(len(search.totals)):
        whole, left = search.totals[c], search.left[c]
        search.sides[0, c] = whole / FIXED_POINT_SCALE
        search.sides[1, c] = left / FIXED_POINT_SCALE
        search.sides[2, c] = (whole - left) / FIXED_POINT_SCALE
    for k in range(1 if feature == LEAF else 3):
        summary = summarise_classes(search.sides[k], criterion)
        value = stump.value[k] if stump.feature[k] == LEAF else summary.value
        set_leaf(nodes, root + k, value, summary.impurity, summary.weight)
    if feature == LEAF:
        return root + 1
    set_split(nodes, root, feature, threshold, root + 1)
    for word in range(stump.categories.shape[1]):
        nodes.categories[root, word] = stump.categories[0, word]
    nodes.saw_missing[root] = saw_missing = stump.saw_missing[0]
    left_is_heavier = is_heavier(nodes.weight[root + 1], nodes.weight[root])
    nodes.missing_left[root] = stump.missing_left[0] if saw_missing else left_is_heavier
    return root + 3


@compiled
def _weigh(
    y: Floats,
    weights: FixedPoint,
    x: Floats,
    test: Callable[..., bool],
    rule: Any,
    sums: FixedPoint,
) -> None:
    """Fill sums (K,) with the weight of each class where test(*rule, x) holds."""
    if len(sums) == 2:
        both = second = 0
        for i in range(len(weights)):
            weight = weights[i] * test(rule[0], rule[1], x[i])
            both += weight
            second += weight * (y[i] != 0)
        sums[0], sums[1] = both - second, second
    else:
        for c in range(len(sums)):
            sums[c] = 0
        for i in range(len(weights)):
            sums[np.uint32(y[i])] += weights[i] * test(rule[0], rule[1], x[i])


@compiled
def _scan(
    X: SortedData,
    response: Response,
    search: StumpSearch,
    f: int,
    variant: int,
    total: int,
    to_beat: int,
) -> int:
    """Fill search.errors[f] for one order of the feature, and return the least of them."""
    order, arranged = X.order[f], search.arrangement
    if not is_plain(X.columns[f], X.n_categories[f], order):
        arrange(X.columns[f], X.n_categories[f], order, response, variant, arranged)
        order = arranged.points[: len(order)]
        for k in range(len(order) - 1):
            search.blocked[f, k] = arranged.x[order[k]] == arranged.x[order[k + 1]]
    if response.n_classes == 2:
        return _scan_two_classes(order, search, f)
    return _scan_classes(order, response.a, search, f, total, to_beat)


@compiled
def _scan_two_classes(order: Indices, search: StumpSearch, f: int) -> int:
    """The error at each threshold, from one running sum.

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


@compiled_loop
def _scan_classes(
    order: Indices, y: Floats, search: StumpSearch, f: int, total: int, to_beat: int
) -> int:
    """The same for K classes: ε = total − (weight of class a on the left + of b on the right)."""
    weights, errors = search.weights, search.errors[f]
    totals, left, blocked = search.totals, search.left, search.blocked[f]
    for c in range(len(left)):
        left[c] = 0
    least, best_left, best_right = _NO_CUT, 0, total
    for k in range(len(order)):
        label, weight = np.uint32(y[order[k]]), weights[order[k]]
        left[label] += weight
        # The heaviest class on the right only gets lighter, so its last known weight gives a floor
        # to the error, which rules most thresholds out.
        best_left = max(best_left, left[label])
        errors[k] = _NO_CUT
        if total - best_left - best_right <= min(least, to_beat) + _TIE and not blocked[k]:
            # The most weight that two different classes get right, one on each side.
            best_left, best_right, correct = left[0], totals[0] - left[0], 0
            for c in range(1, len(totals)):
                right = totals[c] - left[c]
                correct = max(correct, max(best_left + right, left[c] + best_right))
                best_left, best_right = max(best_left, left[c]), max(best_right, right)
            errors[k] = total - correct
            least = min(least, errors[k])
    return least


@compiled
def _record_ties(
    X: SortedData,
    response: Response,
    search: StumpSearch,
    f: int,
    variant: int,
    total: int,
    most: int,
    ties: int,
) -> int:
    """Record every stump of the order last scanned with an error of at most `most`."""
    order, errors, totals, left = X.order[f], search.errors[f], search.totals, search.left
    if not is_plain(X.columns[f], X.n_categories[f], order):
        order = search.arrangement.points[: len(order)]
    may_repeat = X.n_categories[f] > 0 and len(totals) > 2
    if may_repeat:
        _note_ranks(X.columns[f], order, search.arrangement.x, search.ranks[variant])
    for c in range(len(left)):
        left[c] = 0
    weighed = 0
    for k in range(len(errors)):
        if errors[k] > most or (may_repeat and _was_tried(search, variant, order, k)):
            continue
        _move_left(response.a, search, order[weighed : k + 1])
        weighed = k + 1
        best_right = 0
        for b in range(len(left)):
            best_right = max(best_right, totals[b] - left[b])
        for a in range(len(left)):
            if total - left[a] - best_right > most:
                continue
            for b in range(len(left)):
                if a != b and total - left[a] - (totals[b] - left[b]) <= most:
                    if 3 * ties < len(search.found.value):
                        _record(X, response, f, order, k + 1, a, b, search.found, 3 * ties)
                    ties += 1
    return ties


@compiled
def _note_ranks(x: Floats, order: Indices, rank_of_point: Floats, ranks: Floats) -> None:
    for code in range(len(ranks)):
        ranks[code] = math.nan
    for i in order:
        ranks[MAX_CATEGORIES if math.isnan(x[i]) else int(x[i])] = rank_of_point[i]


@compiled
def _was_tried(search: StumpSearch, variant: int, order: Indices, k: int) -> bool:
    """Whether an earlier class's order also parts the categories as the cut after point k does."""
    last_left, last = search.arrangement.x[order[k]], search.arrangement.x[order[len(order) - 1]]
    for earlier in range(variant):
        at_start = at_end = True
        for code in range(search.ranks.shape[1]):
            if search.ranks[variant, code] <= last_left:
                at_start &= search.ranks[earlier, code] <= last_left
                at_end &= search.ranks[earlier, code] >= last - last_left
        if at_start or at_end:
            return True
    return False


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
    X: SortedData,
    response: Response,
    f: int,
    order: Indices,
    n_before: int,
    first: int,
    second: int,
    found: Nodes,
    root: int,
) -> None:
    """Write the stump that names the class `first` before a cut, and `second` after it."""
    x = X.columns[f]
    set_leaf(found, root, first, 0.0, 0.0)
    set_split(found, root, f, midpoint(x[order[n_before - 1]], x[order[n_before]]), root + 1)
    keeps_sides = is_plain(x, X.n_categories[f], X.order[f]) or write_cut(
        x, X.n_categories[f], order, n_before, response, found, root
    )
    set_leaf(found, root + 1, first if keeps_sides else second, 0.0, 0.0)
    set_leaf(found, root + 2, second if keeps_sides else first, 0.0, 0.0)
