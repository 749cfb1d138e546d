"""The gain of a cut, and the value of a leaf, for the trees of a sum.

Each point has two numbers a and b, with sums A and B over a node. A cut gains
S(left) + S(right) − S(node), where S = A²/(B + λ), or −√(B² − A²) for Real AdaBoost.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, compiled_loop
from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.trees.bins import Bins
from ensembles.trees.grower import UNLIMITED
from ensembles.trees.nodes import Indices

VANISHING = 1e-150
"""A leaf with a smaller denominator is 0."""


class GainParams(NamedTuple):
    reg_lambda: float = 0.0
    gamma: float = 0.0
    min_weight: float = 0.0
    """The least B on each side of a cut."""
    max_leaves: int = UNLIMITED
    smoothing: float = 0.0
    """Real AdaBoost's s, and 0 for every other method."""
    counts: bool = False
    """Whether each b counts as 1."""
    min_split: float = 0.0
    """The least B of a node that may split."""


class Sums(NamedTuple):
    A: float
    B: float
    rounding: float
    """How far rounding may have moved A."""


class GainRule(NamedTuple):
    """What one tree is fitted to."""

    params: GainParams
    a: Floats
    b: Floats
    root: int
    spans: Ints
    """(nodes, 3) filled in for node − root: its points are order[row, start:end]."""
    bins: Bins
    histograms: Floats
    pending: Floats
    """(depth + 1, 2) with bins, A and B at each height of the grower's stack."""
    largest: float
    """The largest |a|, which bounds the rounding in a histogram."""


@compiled
def node_value(params: GainParams, A: float, B: float) -> float:
    """A/(B + λ), or Real AdaBoost's ½ ln((W₊ + s)/(W₋ + s)), where W± = (B ± A)/2."""
    if params.smoothing:
        return math.log((B + A + 2 * params.smoothing) / (B - A + 2 * params.smoothing)) / 2
    return A / (B + params.reg_lambda) if B + params.reg_lambda > VANISHING else 0.0


@compiled
def gain(params: GainParams, node: Sums, A: Any, B: Any) -> Any:
    """Of the cut, or cuts, with the sums A and B on the left."""
    if params.smoothing:
        sides = _mixture(A, B, node) + _mixture(node.A - A, node.B - B, node)
        return _mixture(node.A, node.B, node) - sides
    excess, spread, penalty = _terms(params, node, A, B)
    return excess * excess / spread - penalty


@compiled
def is_allowed(params: GainParams, node: Sums, B: Any) -> Any:
    """Whether both sides are heavy enough, and heavier than rounding."""
    lighter, rounding = np.minimum(B, node.B - B), ROUNDING * node.B
    return (lighter >= params.min_weight - rounding) & (lighter + params.reg_lambda > rounding)


@compiled
def beats(params: GainParams, node: Sums, A: float, B: float, best: float) -> bool:
    """Whether the gain is above `best` by more than rounding. It spares the scan a division."""
    if params.smoothing:
        return bool(gain(params, node, A, B) > best + node.rounding)
    excess, spread, penalty = _terms(params, node, A, B)
    surely = abs(excess) - node.rounding
    return bool(surely * abs(surely) > (best + penalty) * spread)


@compiled
def may_beat(
    params: GainParams,
    node: Sums,
    A: float,
    B: float,
    added: tuple[float, float, float],
    best: float,
) -> bool:
    """Whether any cut might beat `best` as a stretch of points, with Σa, Σb and Σ|a|, moves left.

    The excess cannot stray from its two ends by more than it moves in all, and the spread is least
    at one of them. Most stretches fail this, and are only summed.
    """
    if params.smoothing:
        return True
    before, spread_before, penalty = _terms(params, node, A, B)
    after, spread_after, _ = _terms(params, node, A + added[0], B + added[1])
    moved = added[2] + abs(added[0] - (after - before))
    most = (abs(before + after) + moved) / 2
    return bool(most * most > (best + penalty) * min(spread_before, spread_after))


@compiled
def _terms(params: GainParams, node: Sums, A: Any, B: Any) -> tuple[Any, Any, float]:
    """The gain is excess²/spread − penalty, which loses no digits to a large mean.

    The excess is how far the left's A lies above its share, and the penalty pays for a second λ.
    """
    left, both = B + params.reg_lambda, node.B + 2 * params.reg_lambda
    penalty = node.A * (node.A / both) * (params.reg_lambda / (node.B + params.reg_lambda))
    return A - left * (node.A / both), left * (1 - left * (1 / both)), penalty


@compiled
def _mixture(A: Any, B: Any, node: Sums) -> Any:
    """√(B² − A²) = 2√(W₊W₋). The root would magnify rounding, so a side that near pure is pure."""
    minority = B - np.abs(A)
    return np.sqrt(minority * (minority > node.rounding) * np.abs(B + np.abs(A)))


@compiled_loop
def sum_over(points: Indices, a: Floats, b: Floats, counts: bool) -> Sums:
    A = B = size = 0.0
    for k in range(len(points)):
        A += a[points[k]]
        size += abs(a[points[k]])
        B += 1.0 if counts else b[points[k]]
    return Sums(A, B, ROUNDING * size)
