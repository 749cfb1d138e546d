"""Lining up a node's points so that categories and missing values can be cut like numbers.

A split search tries the cuts along one order of the points. A plain feature has a single order.
One with missing numbers has two, with those last or first. Categories, of which "missing" is one
more, are ordered by their mean target, and the best set is then a cut in that order (Fisher, 1958;
Breiman et al., 1984). With more than two classes there is an order for each class against the rest.
"""

import math
from typing import NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, compiled_loop
from ensembles.arrays import MAX_CATEGORIES, ROUNDING, Floats, Ints
from ensembles.trees.criteria import midpoint
from ensembles.trees.nodes import Indices, Nodes, add_category, is_heavier

MISSING_LAST, MISSING_FIRST = range(2)
"""The variants for numbers. For categories, the variant is the class that orders them."""


class Response(NamedTuple):
    """What the points are fitted to. Categories are ordered by Σa / Σb."""

    a: Floats
    b: Floats
    """Empty if each is 1."""
    weighted: bool
    """Whether a holds targets or classes, which are yet to be multiplied by the weights b."""
    n_classes: int


class Arrangement(NamedTuple):
    """One order of a node's points, which the next writes over."""

    points: Indices
    x: Floats
    """(n,) by point, a stand-in for the feature that rises along the order."""
    runs: Ints
    """(categories + 1, 2) where each category starts and ends among the points as they came."""
    means: Floats
    """Σa / Σb of each run."""
    bins: Indices
    """Where bins stand in for the points, those that are not empty."""
    sums: Floats
    """(2, bins) a and b of each bin."""


def empty_arrangement(n: int) -> Arrangement:
    """For n points, or for the bins of a feature."""
    most = MAX_CATEGORIES + 1
    n = max(n, most)
    return Arrangement(
        points=np.empty(n, np.uint32),
        x=np.empty(n),
        runs=np.empty((most, 2), np.int64),
        means=np.empty(most),
        bins=np.empty(most, np.uint32),
        sums=np.empty((2, most)),
    )


@compiled
def is_plain(x: Floats, n_categories: int, points: Indices) -> bool:
    """Whether the points, which are in rising order of x, can be cut just as they are."""
    return not (n_categories or math.isnan(x[points[len(points) - 1]]))


@compiled
def count_variants(x: Floats, n_categories: int, points: Indices, n_classes: int) -> int:
    """How many orders there are to try."""
    if n_categories:
        return n_classes if n_classes > 2 else 1
    return 1 if is_plain(x, n_categories, points) else 2


@compiled_loop
def arrange(
    x: Floats,
    n_categories: int,
    points: Indices,
    response: Response,
    variant: int,
    out: Arrangement,
) -> None:
    """Write one order of the points, which come in rising order of x with the missing last."""
    if n_categories:
        _arrange_categories(x, points, response, variant, out)
        return
    present = len(points)
    while present and math.isnan(x[points[present - 1]]):
        present -= 1
    # In front, they pass for the lowest value. Parting them from the rest is tried only once.
    shift = len(points) - present if variant == MISSING_FIRST else 0
    stand_in = x[points[0]] if variant == MISSING_FIRST and present else math.inf
    for k in range(present):
        out.points[shift + k], out.x[points[k]] = points[k], x[points[k]]
    for k in range(present, len(points)):
        out.points[k - present if shift else k], out.x[points[k]] = points[k], stand_in


@compiled
def _arrange_categories(
    x: Floats, points: Indices, response: Response, variant: int, out: Arrangement
) -> None:
    runs, means, label = out.runs, out.means, variant if response.n_classes > 2 else 1
    count = end = 0
    while end < len(points):
        start, code = end, x[points[end]]
        while end < len(points) and (x[points[end]] == code or math.isnan(code)):
            end += 1
        A, B = _sums(response, points[start:end], label)
        mean, k = A / max(B, 1e-300), count
        # An insertion sort, in which categories that tie keep the order of their codes.
        while k and means[k - 1] - mean > ROUNDING * min(abs(mean), abs(means[k - 1])):
            means[k], runs[k, 0], runs[k, 1] = means[k - 1], runs[k - 1, 0], runs[k - 1, 1]
            k -= 1
        means[k], runs[k, 0], runs[k, 1] = mean, start, end
        count += 1
    place = 0
    for rank in range(count):
        for k in range(runs[rank, 0], runs[rank, 1]):
            out.points[place], out.x[points[k]] = points[k], rank
            place += 1


@compiled
def _sums(response: Response, points: Indices, label: int) -> tuple[float, float]:
    """Σa and Σb, where for classes Σa is the weight of this one."""
    A = B = 0.0
    for k in range(len(points)):
        a, b = response.a[points[k]], response.b[points[k]] if len(response.b) else 1.0
        if response.weighted:
            a = b * (a == label) if response.n_classes else b * a
        A, B = A + a, B + b
    return A, B


@compiled_loop
def write_cut(
    x: Floats,
    n_categories: int,
    points: Indices,
    n_before: int,
    response: Response,
    nodes: Nodes,
    node: int,
) -> bool:
    """Give a node the rule that parts the first `n_before` arranged points from the rest.

    Return whether those go left. Of two sets of categories, it is the lighter that does.
    """
    left, right, keeps_sides = points[:n_before], points[n_before:], True
    if n_categories:
        nodes.threshold[node] = math.nan
        before, after = _sums(response, left, 0)[1], _sums(response, right, 0)[1]
        if is_heavier(before, before + after):
            left, right, keeps_sides = right, left, False
    else:
        low, high = x[points[n_before - 1]], x[points[n_before]]
        nodes.threshold[node] = math.inf if math.isnan(high) else midpoint(low, high)
    write_sides(x, left, right, nodes, node)
    return keeps_sides


@compiled
def write_sides(x: Floats, left: Indices, right: Indices, nodes: Nodes, node: int) -> None:
    """Note where these points send the missing values, and the categories if they are such."""
    for word in range(nodes.categories.shape[1]):
        nodes.categories[node, word] = 0
    has_categories, on_left, on_right = math.isnan(nodes.threshold[node]), False, False
    for k in range(len(left)):
        if math.isnan(x[left[k]]):
            on_left = True
        elif has_categories:
            add_category(nodes, node, int(x[left[k]]))
    for k in range(len(right)):
        on_right |= math.isnan(x[right[k]])
    nodes.missing_left[node], nodes.saw_missing[node] = on_left, on_left or on_right
