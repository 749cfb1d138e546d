"""The stump of least weighted error.

Weights are counted here in whole grains. Sums of integers are exact, so a million points tie
where ten would, in whatever order they come.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ensembles.arrays import ROUNDING, Bools, Floats
from ensembles.criteria import ENTROPY, midpoint, summarise_classes
from ensembles.jit import compiled, lean_kernel
from ensembles.nodes import LEAF, Indices, Nodes, set_leaf, set_split
from ensembles.training import Training
from ensembles.trees import Stump
from ensembles.voting import FEW_CLASSES

Grains = NDArray[np.int64]

GRAINS = 2.0**61
"""In a weight of 1."""
_TIE = int(ROUNDING * GRAINS)
_NO_CUT = 2**62


class Search(NamedTuple):
    """Room for the search, and afterwards its findings."""

    blocked: Bools
    """(d, n) true where no threshold follows the k-th point of a feature's order."""
    errors: Grains
    """(d, n) the least error of a threshold there."""
    least: Grains
    """(d,) the least error of each feature."""
    grains: Grains
    """(2, n) the weights; and the same, negative for the first class."""
    classes: Grains
    """(2, K) the weight of each class: in all, and left of the current threshold."""
    sides: Floats
    """(3, K) the same for a stump's root, left and right."""
    found: Floats
    """(limit, 4) the feature, threshold, left and right class of the first tied stumps."""
    thorough: bool
    """Whether `errors` must be filled in even for thresholds that cannot win."""


def empty_search(training: Training, limit: int = 1, thorough: bool = False) -> Search:
    d, n = training.columns.shape
    blocked = np.ones((d, n), np.bool_)
    for x, order, row in zip(training.columns, training.order, blocked, strict=True):
        rising = x.take(order)
        row[:-1] = rising[:-1] == rising[1:]
    return Search(
        blocked,
        errors=np.empty((d, n), np.int64),
        least=np.empty(d, np.int64),
        grains=np.empty((2, n), np.int64),
        classes=np.empty((2, training.n_classes), np.int64),
        sides=np.empty((3, training.n_classes)),
        found=np.empty((limit, 4)),
        thorough=thorough,
    )


def best_stumps(training: Training, weights: Floats, limit: int) -> list[Stump]:
    """The first `limit` stumps of least error, in tie order."""
    search = empty_search(training, limit)
    found = search.found[: _search(training, weights, search)].tolist()
    return [Stump(int(f), threshold, int(left), int(right)) for f, threshold, left, right in found]


def error_curves(training: Training, weights: Floats) -> list[tuple[Floats, Floats]]:
    """For each feature, its candidate thresholds and the least weighted error at each."""
    search = empty_search(training, thorough=True)
    _search(training, weights, search)
    curves = []
    for f, blocked in enumerate(search.blocked):
        cuts = np.flatnonzero(~blocked)
        thresholds = np.empty(len(cuts))
        _thresholds(training.columns[f], training.order[f], cuts, thresholds)
        curves.append((thresholds, search.errors[f, cuts] / GRAINS))
    return curves


@compiled
def find_stumps(training: Training, weights: Floats, search: Search) -> int:
    """Fill search.found with the stumps of least error, and return how many there are."""
    grains, signed, totals = search.grains[0], search.grains[1], search.classes[0]
    for i in range(len(weights)):
        grains[i] = np.int64(weights[i] * GRAINS)
    for i in range(len(weights)):
        signed[i] = grains[i] if training.labels[i] else -grains[i]
    total = heaviest = 0
    _weigh_left(training, grains, training.columns[0], np.inf, totals)
    for c in range(len(totals)):
        total += totals[c]
        heaviest = max(heaviest, totals[c])
    least = _NO_CUT
    for f in range(len(training.order)):
        if len(totals) == 2:
            search.least[f] = _scan_two_classes(training.order[f], search, f)
        else:
            search.least[f] = _scan_classes(training, search, f, total, least)
        least = min(least, search.least[f])
    ties = 0
    if len(totals) == 1 or total - heaviest < least - _TIE:
        for c in range(len(totals)):
            if totals[c] >= heaviest - _TIE:
                ties = _note(search.found, ties, LEAF, 0.0, c, c)
        return ties
    for f in range(len(training.order)):
        if search.least[f] <= least + _TIE:
            ties = _note_ties(training, search, f, total, least + _TIE, ties)
    return ties


@compiled
def plant_stump(training: Training, search: Search, stump: Floats, nodes: Nodes, root: int) -> int:
    """Write a stump, weighed as in the last search, as a tree. Return the first node left free."""
    feature, threshold = int(stump[0]), stump[1]
    x = training.columns[max(feature, 0)]
    _weigh_left(training, search.grains[0], x, threshold, search.classes[1])
    for c in range(training.n_classes):
        whole, left = search.classes[0, c], search.classes[1, c]
        search.sides[0, c] = whole / GRAINS
        search.sides[1, c] = left / GRAINS
        search.sides[2, c] = (whole - left) / GRAINS
    size = 1 if feature == LEAF else 3
    for k in range(size):
        summary = summarise_classes(search.sides[k], ENTROPY)
        set_leaf(nodes, root + k, summary.value, summary.impurity, summary.weight)
    if feature == LEAF:
        nodes.value[root] = stump[2]
    else:
        nodes.value[root + 1], nodes.value[root + 2] = stump[2], stump[3]
        set_split(nodes, root, feature, threshold, root + 1)
    return root + size


@compiled
def _weigh_left(
    training: Training, grains: Grains, x: Floats, threshold: float, sums: Grains
) -> None:
    """Fill sums (K,) with the weight of each class where x ≤ threshold."""
    for c in range(len(sums)):
        weight = 0
        for i in range(len(grains) if len(sums) <= FEW_CLASSES else 0):
            weight += grains[i] & -np.int64((training.labels[i] == c) & (x[i] <= threshold))
        sums[c] = weight
    if len(sums) > FEW_CLASSES:
        for i in range(len(grains)):
            sums[training.labels[i]] += grains[i] & -np.int64(x[i] <= threshold)


@compiled
def _scan_two_classes(order: Indices, search: Search, f: int) -> int:
    signed, blocked, errors = search.grains[1], search.blocked[f], search.errors[f]
    first, second = search.classes[0, 0], search.classes[0, 1]
    balance, least = 0, _NO_CUT
    for k in range(len(order)):
        balance += signed[order[k]]
        errors[k] = balance
    for k in range(len(order)):
        errors[k] = min(first + errors[k], second - errors[k]) | _NO_CUT * blocked[k]
        least = min(least, errors[k])
    return least


@compiled
def _scan_classes(training: Training, search: Search, f: int, total: int, to_beat: int) -> int:
    order, grains, errors = training.order[f], search.grains[0], search.errors[f]
    totals, left = search.classes[0], search.classes[1]
    for c in range(len(left)):
        left[c] = 0
    least, floor = _NO_CUT, 0
    for k in range(len(order)):
        left[training.labels[order[k]]] += grains[order[k]]
        # Passing a point lowers the error by its weight at most, which rules most thresholds out.
        floor -= grains[order[k]]
        errors[k] = _NO_CUT
        if (search.thorough or floor <= min(least, to_beat) + _TIE) and not search.blocked[f, k]:
            # The most weight that two different classes get right, one on each side.
            best_left, best_right, correct = left[0], totals[0] - left[0], 0
            for c in range(1, len(left)):
                right = totals[c] - left[c]
                correct = max(correct, max(best_left + right, left[c] + best_right))
                best_left, best_right = max(best_left, left[c]), max(best_right, right)
            errors[k] = floor = total - correct
            least = min(least, floor)
    return least


@compiled
def _note_ties(training: Training, search: Search, f: int, total: int, most: int, ties: int) -> int:
    """Note every stump on feature f with an error of at most `most`, in tie order."""
    x, order, errors = training.columns[f], training.order[f], search.errors[f]
    totals, left = search.classes[0], search.classes[1]
    for c in range(len(left)):
        left[c] = 0
    weighed = 0
    for k in range(len(errors)):
        if errors[k] > most:
            continue
        _move_left(training.labels, search, order[weighed : k + 1])
        weighed = k + 1
        threshold = midpoint(x[order[k]], x[order[k + 1]])
        for a in range(len(left)):
            for b in range(len(left)):
                if a != b and total - left[a] - (totals[b] - left[b]) <= most:
                    ties = _note(search.found, ties, f, threshold, a, b)
    return ties


@compiled
def _move_left(labels: Indices, search: Search, points: Indices) -> None:
    left = search.classes[1]
    if len(left) == 2:  # Only the difference between the two matters, and it is quicker to sum.
        balance = 0
        for k in range(len(points)):
            balance += search.grains[1, points[k]]
        left[1] += balance
    else:
        for k in range(len(points)):
            left[labels[points[k]]] += search.grains[0, points[k]]


@compiled
def _note(found: Floats, ties: int, feature: int, threshold: float, left: int, right: int) -> int:
    if ties < len(found):
        found[ties, 0], found[ties, 1] = feature, threshold
        found[ties, 2], found[ties, 3] = left, right
    return ties + 1


@lean_kernel
def _search(training: Training, weights: Floats, search: Search) -> int:
    return find_stumps(training, weights, search)


@lean_kernel
def _thresholds(x: Floats, order: Indices, cuts: NDArray[np.intp], thresholds: Floats) -> None:
    for j in range(len(cuts)):
        thresholds[j] = midpoint(x[order[cuts[j]]], x[order[cuts[j] + 1]])
