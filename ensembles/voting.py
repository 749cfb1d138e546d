"""Combining learners by vote or by mean.

`says` holds what each learner predicts for each point, NaN where it abstains. A `tally` is
(K, n), a row for each class, so that every inner loop runs along the points.
"""

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.checks import packed
from ensembles.jit import compiled, compiled_sum, lean_kernel


def winners(tally: ArrayLike, total: float) -> Ints:
    """(n,) the class with most votes in each row of tally (n, K), out of `total` votes.

    Classes within rounding of the most are tied, and the first of them wins.
    """
    by_class = packed(np.transpose(tally))
    elected = np.empty((2, by_class.shape[1]))
    _elect_all(by_class, float(total), elected)
    return np.asarray(elected[0], dtype=np.intp)


def margins_of(tally: Floats, own: Ints, total: Floats | float) -> Floats:
    """(n,) (own class's votes − best other's) / total, from tally (K, n); 0 within rounding."""
    is_own = np.arange(len(tally))[:, None] == own
    lead = (tally * is_own).sum(axis=0) - (tally * ~is_own).max(axis=0)
    decided = np.abs(lead) > ROUNDING * total
    return np.asarray(np.divide(lead, total, out=np.zeros_like(lead), where=decided))


@compiled
def cast_votes(tally: Floats, says: Floats, vote: float) -> None:
    for c in range(len(tally)):
        row, label = tally[c], float(c)
        for i in range(len(says)):
            row[i] += vote if says[i] == label else 0.0


@compiled
def count_mistakes(tally: Floats, total: float, y: Floats, room: Floats) -> tuple[int, int]:
    """How many points the vote gets wrong, and how many have had a vote. room is (2, n)."""
    winner, most = room[0], room[1]
    _elect(tally, total, winner, most)
    wrong = heard = 0
    for i in range(len(y)):
        wrong += (most[i] > 0) & (winner[i] != y[i])
        heard += most[i] > 0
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
    room: Floats,
    scores: Floats,
) -> None:
    """Add each learner's votes, and to its row of scores the (mistakes, points heard) so far."""
    for t in range(len(votes)):
        cast_votes(tally, says[t], votes[t])
        wrong, heard = count_mistakes(tally, totals[t], y, room)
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


@compiled
def _elect(tally: Floats, total: float, winner: Floats, most: Floats) -> None:
    for i in range(len(most)):
        winner[i] = most[i] = 0.0
    for c in range(len(tally)):
        row = tally[c]
        for i in range(len(most)):
            most[i] = row[i] if row[i] > most[i] else most[i]
    for c in range(len(tally) - 1, -1, -1):
        row = tally[c]
        for i in range(len(most)):
            # Arithmetic rather than a conditional store, which many processors do slowly.
            winner[i] += (c - winner[i]) * (most[i] - row[i] <= ROUNDING * total)


@lean_kernel
def _elect_all(tally: Floats, total: float, room: Floats) -> None:
    _elect(tally, total, room[0], room[1])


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
