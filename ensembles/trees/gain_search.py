"""Finding the cut of greatest gain, between any two points or only between bins."""

import math
from concurrent.futures import CancelledError

from ensembles._numba.jit import compiled
from ensembles.arrays import ROUNDING, Floats
from ensembles.trees.arrangements import (
    Response,
    arrange,
    count_variants,
    is_plain,
    write_cut,
    write_sides,
)
from ensembles.trees.bins import count, subtract
from ensembles.trees.gains import (
    VANISHING,
    GainRule,
    Sums,
    beats,
    gain,
    is_allowed,
    may_beat,
    node_value,
    sum_over,
)
from ensembles.trees.grower import Split, TreeBuffers, make_split
from ensembles.trees.nodes import (
    LEAF,
    Indices,
    Nodes,
    is_below,
    partition,
    partition_by,
    pop,
    set_leaf,
)
from ensembles.trees.sorted_data import SortedData

_STRETCH = 16


@compiled
def split_by_gain(
    X: SortedData, rule: GainRule, buffers: TreeBuffers, nodes: Nodes, height: int, levels_left: int
) -> Split:
    """For `grow`. Ties go to the lowest feature, then to the lowest threshold."""
    _, node, start, end = pop(buffers.traversal, height + 1)
    row, span = buffers.rows[height], rule.spans[node - rule.root]
    span[0], span[1], span[2] = row, start, end
    points, params = buffers.order[row][start:end], rule.params
    is_binned, A, B = len(rule.bins.edges) > 0, 0.0, 0.0
    if is_binned and node == rule.root:
        count(rule.bins, points, rule.a, rule.b, params.counts, rule.histograms[0])
        for k in range(0, rule.histograms.shape[2], 2):
            A, B = A + rule.histograms[0, 0, k], B + rule.histograms[0, 0, k + 1]
        nodes.weight[node] = B
    elif is_binned:
        A, B = rule.pending[height, 0], rule.pending[height, 1]
    # Sums left by a parent come of subtraction, and in a very light node are mostly rounding.
    if is_binned and B + params.reg_lambda > 1e-6 * nodes.weight[rule.root]:
        sums = Sums(A, B, ROUNDING * rule.largest * len(points))
    else:
        sums = sum_over(points, rule.a, rule.b, params.counts)
    set_leaf(nodes, node, node_value(params, sums.A, sums.B), 0.0, sums.B)
    if not levels_left or len(points) < 2 or not sums.B > VANISHING or params.min_split > sums.B:
        return LEAF, 0.0, 0
    if is_binned:
        return _split_bins(X, rule, sums, buffers, nodes, height, levels_left)
    return _split_points(X, rule, sums, buffers, nodes, node, start, end)


@compiled
def _split_points(
    X: SortedData,
    rule: GainRule,
    sums: Sums,
    buffers: TreeBuffers,
    nodes: Nodes,
    node: int,
    start: int,
    end: int,
) -> Split:
    response = Response(rule.a, rule.b[:0] if rule.params.counts else rule.b, False, 0)
    best, feature, best_variant, n_before = 0.0, LEAF, 0, 0
    for f in range(len(X.columns)):
        if buffers.cancelled[0]:
            raise CancelledError
        column, n_categories, rising = X.columns[f], X.n_categories[f], buffers.order[f][start:end]
        points, x = rising, column
        for variant in range(count_variants(column, n_categories, rising, 0)):
            if not is_plain(column, n_categories, rising):
                arrange(column, n_categories, rising, response, variant, buffers.arrangement)
                points, x = buffers.arrangement.points[: len(rising)], buffers.arrangement.x
            best, place = _scan_points(rule, sums, points, x, best)
            if place:
                feature, best_variant, n_before = f, variant, place
    if feature == LEAF:
        return LEAF, 0.0, 0
    nodes.impurity[node] = best
    column, n_categories = X.columns[feature], X.n_categories[feature]
    rising = buffers.order[feature][start:end]
    if not is_plain(column, n_categories, rising):
        arrange(column, n_categories, rising, response, best_variant, buffers.arrangement)
    return make_split(X, response, buffers, nodes, node, feature, start, end, n_before)


@compiled
def _scan_points(
    rule: GainRule, node: Sums, points: Indices, x: Floats, best: float
) -> tuple[float, int]:
    """The best gain so far, and how many points come before its cut: 0 if none here beats it."""
    params, a, b = rule.params, rule.a, rule.b
    A, B, n_before = 0.0, 0.0, 0
    # In a column that is mostly its least value, such as 0, only the rest is summed.
    skipped, ahead = 0, len(points) // 2
    while _STRETCH <= ahead < len(points) and x[points[ahead]] == x[points[0]]:
        skipped, ahead = ahead, ahead + _STRETCH
    if skipped:
        rest = sum_over(points[skipped:], a, b, params.counts)
        A, B = node.A - rest.A, node.B - rest.B
    for first in range(skipped, len(points) - 1, _STRETCH):
        stop = min(first + _STRETCH, len(points) - 1)
        if stop == first + _STRETCH:
            added = _sum_stretch(points[first:stop], a, b, params.counts)
            if not may_beat(params, node, A, B, added, best) or x[points[first]] == x[points[stop]]:
                A, B = A + added[0], B + added[1]
                continue
        stretch = points[first : stop + 1]
        for k in range(len(stretch) - 1):
            i = stretch[k]
            A += a[i]
            B += 1.0 if params.counts else b[i]
            if (
                beats(params, node, A, B, best)
                and x[i] < x[stretch[k + 1]]
                and is_allowed(params, node, B)
            ):
                best, n_before = gain(params, node, A, B), first + k + 1
    return best, n_before


@compiled
def _sum_stretch(points: Indices, a: Floats, b: Floats, counts: bool) -> tuple[float, float, float]:
    A = B = size = 0.0
    for k in range(0, _STRETCH, 2):
        i, j = points[k], points[k + 1]
        A += a[i] + a[j]
        size += abs(a[i]) + abs(a[j])
        if not counts:
            B += b[i] + b[j]
    return A, _STRETCH if counts else B, size


@compiled
def _split_bins(
    X: SortedData,
    rule: GainRule,
    sums: Sums,
    buffers: TreeBuffers,
    nodes: Nodes,
    height: int,
    levels_left: int,
) -> Split:
    """It also parts the points, and makes the histograms of the children that may split."""
    if buffers.cancelled[0]:
        raise CancelledError
    _, node, start, end = pop(buffers.traversal, height + 1)
    params, bins, histogram = rule.params, rule.bins, rule.histograms[height]
    best, feature, cut, left = 0.0, LEAF, 0, (0.0, 0.0)
    for f in range(len(histogram)):
        pairs, A, B, to_beat = histogram[f], 0.0, 0.0, best
        if X.n_categories[f] or bins.has_missing[f]:
            best, left = _scan_arranged_bins(
                X, f, rule, pairs, sums, buffers, nodes, node, best, left
            )
        else:
            for k in range(bins.n_edges[f]):
                A += pairs[2 * k]
                B += pairs[2 * k + 1]
                if beats(params, sums, A, B, best) and is_allowed(params, sums, B):
                    best, cut, left = gain(params, sums, A, B), k, (A, B)
            if best != to_beat:
                nodes.threshold[node] = bins.edges[f, cut]
        if best != to_beat:
            feature = f
    if feature == LEAF:
        return LEAF, 0.0, 0
    x, points = X.columns[feature], buffers.order[0][start:end]
    spare = buffers.traversal.spare
    is_arranged = X.n_categories[feature] > 0 or bins.has_missing[feature]
    if is_arranged:
        n_left = partition(points, x, nodes, node, spare)
    else:  # The codes say the same as x, and are in the cache.
        n_left = partition_by(points, bins.codes[:, feature], is_below, (cut, False), spare)
    if n_left == 0 or n_left == len(points):  # Subtraction left rounding in an empty bin.
        set_leaf(nodes, node, nodes.value[node], 0.0, sums.B)
        return LEAF, 0.0, 0
    # Only the points can tell for sure which values the node saw.
    seen = points if is_arranged else points[:0]
    write_sides(x, seen[:n_left], seen[n_left:], nodes, node)
    nodes.impurity[node] = best
    # The right child takes its parent's place on the stack, and the left the one above.
    rule.pending[height, 0], rule.pending[height, 1] = sums.A - left[0], sums.B - left[1]
    rule.pending[height + 1, 0], rule.pending[height + 1, 1] = left
    if levels_left > 1:
        fewer_right, above = 2 * n_left > len(points), rule.histograms[height + 1]
        fewer = points[n_left:] if fewer_right else points[:n_left]
        count(bins, fewer, rule.a, rule.b, params.counts, above)
        subtract(histogram, above, fewer_right)
    return feature, nodes.threshold[node], start + n_left


@compiled
def _scan_arranged_bins(
    X: SortedData,
    f: int,
    rule: GainRule,
    pairs: Floats,
    sums: Sums,
    buffers: TreeBuffers,
    nodes: Nodes,
    node: int,
    best: float,
    left: tuple[float, float],
) -> tuple[float, tuple[float, float]]:
    """The best gain so far, and A and B on its left. A cut that beats it becomes the node's rule.

    Each bin that is not empty is taken for one point.
    """
    params, x, n_categories, size = rule.params, rule.bins.values[f], X.n_categories[f], 0
    filled, a, b = (
        buffers.arrangement.bins,
        buffers.arrangement.sums[0],
        buffers.arrangement.sums[1],
    )
    for k in range(rule.bins.n_edges[f] + 1 + rule.bins.has_missing[f]):
        filled[size], a[k], b[k] = k, pairs[2 * k], pairs[2 * k + 1]
        size += b[k] > ROUNDING * sums.B or abs(a[k]) > sums.rounding
    response, rising, points = (
        Response(a, b, False, 0),
        filled[:size],
        buffers.arrangement.points[:size],
    )
    for variant in range(count_variants(x, n_categories, rising, 0) if size else 0):
        arrange(x, n_categories, rising, response, variant, buffers.arrangement)
        A, B, n_before = 0.0, 0.0, 0
        for k in range(size - 1):
            A, B = A + a[points[k]], B + b[points[k]]
            is_cut = buffers.arrangement.x[points[k]] < buffers.arrangement.x[points[k + 1]]
            if is_cut and beats(params, sums, A, B, best) and is_allowed(params, sums, B):
                best, n_before, left = gain(params, sums, A, B), k + 1, (A, B)
        if not n_before:
            continue
        if not write_cut(x, n_categories, points, n_before, response, nodes, node):
            left = sums.A - left[0], sums.B - left[1]
        if math.isfinite(nodes.threshold[node]):
            nodes.threshold[node] = rule.bins.edges[f, points[n_before - 1]]
    return best, left
