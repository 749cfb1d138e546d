"""Combining learners by vote or by mean.

`says` holds what each learner predicts for each point, NaN where it abstains. A `tally` is
(K, n), a row for each class, so that every inner loop runs along the points.
"""

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.jit import compiled, compiled_sum, lean_kernel
from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.checks import packed

FEW_CLASSES = 4
"""Up to this many, a pass over the points for each class beats one pass that looks classes up."""


def winners(tally: ArrayLike, total: float) -> Ints:
    """(n,) the class with most votes in each row of tally (n, K), out of `total` votes.

    Classes within rounding of the most are tied, and the first of them wins.
    """
    by_class = packed(np.transpose(tally))
    winner, most = np.empty((2, by_class.shape[1]))
    _elect(by_class, float(total), winner, most)
    return np.asarray(winner, dtype=np.intp)


def margins_of(tally: Floats, own: Ints, total: Floats | float) -> Floats:
    """(n,) (own class's votes − best other's) / total, from tally (K, n); 0 within rounding."""
    is_own = np.arange(len(tally))[:, None] == own
    lead = (tally * is_own).sum(axis=0) - (tally * ~is_own).max(axis=0)
    decided = np.abs(lead) > ROUNDING * total
    return np.asarray(np.divide(lead, total, out=np.zeros_like(lead), where=decided))


@compiled
def cast_votes(tally: Floats, says: Floats, vote: float) -> None:
    if len(tally) > FEW_CLASSES:
        for i in range(len(says)):
            if 0 <= says[i] < len(tally):
                tally[np.uint32(says[i]), i] += vote
        return
    for c in range(len(tally)):
        row, label = tally[c], float(c)
        for i in range(len(says)):
            row[i] += vote if says[i] == label else 0.0


@compiled
def count_mistakes(
    tally: Floats, says: Floats, total: float, y: Floats, leaders: Floats
) -> tuple[int, int]:
    """Once `says` has voted: how many points the vote gets wrong, and how many have had a vote.

    leaders (3, n) starts at 0 and follows the most votes for a class before the point's own, for
    its own, and for one after it. That settles a mistake without looking at all K classes.
    """
    wrong = heard = 0
    if len(tally) == 2:
        first, second = tally[0], tally[1]
        for i in range(len(y)):
            voted = first[i] + second[i] > 0
            wrong += voted & ((1.0 if second[i] - first[i] > ROUNDING * total else 0.0) != y[i])
            heard += voted
        return wrong, heard
    for i in range(len(y)):
        if says[i] >= 0:
            place = np.uint32(says[i] >= y[i]) + np.uint32(says[i] > y[i])
            leaders[place, i] = max(leaders[place, i], tally[np.uint32(says[i]), i])
    before, own, after = leaders[0], leaders[1], leaders[2]
    for i in range(len(y)):
        most = max(before[i], max(own[i], after[i]))
        beaten = (most - own[i] > ROUNDING * total) | (most - before[i] <= ROUNDING * total)
        wrong += (most > 0) & beaten
        heard += most > 0
    return wrong, heard


@lean_kernel
def add_votes(says: Floats, votes: Floats, tally: Floats) -> None:
    for t in range(len(votes)):
        cast_votes(tally, says[t], votes[t])


@lean_kernel
def score_votes(
    says: Floats,
    votes: Floats,
    totals: Floats,
    y: Floats,
    tally: Floats,
    leaders: Floats,
    scores: Floats,
) -> None:
    """Add each learner's votes, and to its row of scores the (mistakes, points heard) so far."""
    for t in range(len(votes)):
        cast_votes(tally, says[t], votes[t])
        wrong, heard = count_mistakes(tally, says[t], totals[t], y, leaders)
        scores[t, 0] += wrong
        scores[t, 1] += heard


@lean_kernel
def add_to_means(says: Floats, votes: Floats, means: Floats, totals: Floats) -> None:
    for t in range(len(votes)):
        _shift_means(means, totals, says[t], votes[t])


@lean_kernel
def score_means(
    says: Floats, votes: Floats, y: Floats, means: Floats, totals: Floats, scores: Floats
) -> None:
    """Add each learner to the means, and to its row of scores (squared error, points heard)."""
    for t in range(len(votes)):
        _shift_means(means, totals, says[t], votes[t])
        squares, heard = _squared_error(means, totals, y)
        scores[t, 0] += squares
        scores[t, 1] += heard


@lean_kernel
def _elect(tally: Floats, total: float, winner: Floats, most: Floats) -> None:
    for i in range(len(most)):
        winner[i], most[i] = len(tally), 0.0
    for c in range(len(tally)):
        row = tally[c]
        for i in range(len(most)):
            most[i] = max(most[i], row[i])
    for c in range(len(tally)):
        row, label = tally[c], float(c)
        for i in range(len(most)):
            winner[i] = min(winner[i], label if most[i] - row[i] <= ROUNDING * total else np.inf)


@compiled
def _shift_means(means: Floats, totals: Floats, says: Floats, vote: float) -> None:
    """A running mean: unlike a sum it cannot overflow, and it keeps a constant exactly."""
    for i in range(len(says)):
        if says[i] == says[i]:
            totals[i] += vote
            share = vote / totals[i]
            means[i] += share * says[i] - share * means[i]


@compiled_sum
def _squared_error(means: Floats, totals: Floats, y: Floats) -> tuple[float, int]:
    squares, heard = 0.0, 0
    for i in range(len(y)):
        miss = means[i] - y[i] if totals[i] > 0 else 0.0
        squares += miss * miss
        heard += totals[i] > 0
    return squares, heard
