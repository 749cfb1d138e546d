"""The weighted median: the lowest value at which the running weight reaches half the total."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles._numba.quantiles import select
from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.checks import as_floats


def weighted_median(values: ArrayLike, weights: ArrayLike) -> float:
    """Of two values with exactly half the weight on either side, the lower."""
    order, k = median_rank(values, weights)
    return float(as_floats(values, "values")[order[k]])


def median_rank(values: ArrayLike, weights: ArrayLike) -> tuple[Ints, int]:
    """The stable order of the values, and the position in it of their weighted median."""
    values, weights = as_floats(values, "values"), as_floats(weights, "weights")
    if values.ndim != 1 or values.shape != weights.shape or not len(values):
        shapes = f"{values.shape} and {weights.shape}"
        raise ValueError(f"values and weights must be lists of one length above 0, not {shapes}.")
    if weights.min() < 0 or weights.max() == 0:
        raise ValueError("weights must not be negative, nor all zero.")
    order = np.argsort(values, kind="stable")
    running = np.cumsum(weights[order] / weights.max())
    return order, int(np.searchsorted(running, _half(running[-1])))


def medians(predictions: Floats, votes: Floats) -> Floats:
    """(n,) the weighted median of each column of predictions (learners, n)."""
    result = np.empty(predictions.shape[1])
    _select_each(predictions, votes, float(votes.sum()), np.empty((2, len(votes))), result)
    return result


def staged_medians(predictions: Floats, votes: Floats) -> Floats:
    """(learners, n) the same after 1, 2, … learners, with one sort for all the stages."""
    by_point = np.ascontiguousarray(predictions.T)
    stages, ranks = np.empty_like(by_point), np.empty(len(votes), np.intp)
    _follow_each(by_point, np.argsort(by_point), votes, ranks, np.empty(len(votes)), stages)
    return stages.T


@compiled
def _half(total: float) -> float:
    return total * (0.5 - ROUNDING)


@lean_kernel
def _select_each(
    predictions: Floats, votes: Floats, total: float, buffer: Floats, result: Floats
) -> None:
    values, weights = buffer[0], buffer[1]
    for i in range(len(result)):
        for t in range(len(votes)):
            values[t], weights[t] = predictions[t, i], votes[t]
        result[i] = select(values, weights, _half(total))


@lean_kernel
def _follow_each(
    predictions: Floats,
    order: NDArray[np.intp],
    votes: Floats,
    ranks: NDArray[np.intp],
    slots: Floats,
    stages: Floats,
) -> None:
    """Each learner has a slot in the sorted order. As votes fill them, the median moves along."""
    for i in range(len(predictions)):
        for k in range(len(votes)):
            ranks[order[i, k]], slots[k] = k, 0.0
        rank, running, total = ranks[0], 0.0, 0.0
        for t in range(len(votes)):
            slots[ranks[t]] = votes[t]
            running += votes[t] * (ranks[t] <= rank)
            total += votes[t]
            while running < _half(total) and rank + 1 < len(slots):
                rank += 1
                running += slots[rank]
            while running - slots[rank] >= _half(total) and rank > 0:
                running -= slots[rank]
                rank -= 1
            stages[i, t] = predictions[i, order[i, rank]]
