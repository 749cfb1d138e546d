"""The four ways to combine learners, each kept up to date as learners join.

`predictions` is (learners, n), and NaN where a learner abstains. A `tally` is (K, n), a row for
each class, so that every inner loop runs along the points.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ensembles._numba.jit import compiled, compiled_loop, lean_kernel
from ensembles._numba.sums import dot
from ensembles.arrays import ROUNDING, Floats, Ints
from ensembles.checks import packed
from ensembles.median import medians, staged_medians

FEW_CLASSES = 4
"""Up to this many, a pass over the points for each class beats one pass that looks classes up."""


class Truth(NamedTuple):
    """What the predictions at n points are judged against."""

    y: Floats
    weights: Floats
    """The sample weights."""


_NO_TRUTH = Truth(np.empty(0), np.empty(0))


class Combination(ABC):
    """The learners added so far, combined at n points."""

    @abstractmethod
    def add(self, predictions: Floats, weights: Floats, truth: Truth = _NO_TRUTH) -> Floats:
        """Add learners. Given the truth, return (learners, 2) the error and the weight judged.

        The error after each learner is the weight of the mistakes, or the weighted sum of squares.
        """

    @abstractmethod
    def scores(self) -> Floats: ...

    def predict(self) -> Floats | Ints:
        return self.scores()


class Vote(Combination):
    def __init__(self, tally: Floats) -> None:
        self.tally, self.buffer, self.total = tally, np.zeros((5, tally.shape[1])), 0.0

    def add(self, predictions: Floats, weights: Floats, truth: Truth = _NO_TRUTH) -> Floats:
        errors = np.zeros((len(weights), 2))
        self.total = _add_votes(
            predictions, weights, truth, self.total, self.tally, self.buffer, errors
        )
        return errors

    def scores(self) -> Floats:
        return self.tally.T

    def predict(self) -> Ints:
        return winners(self.tally.T, self.total)


class Mean(Combination):
    def __init__(self, n: int) -> None:
        self.means, self.totals = np.zeros((2, n))

    def add(self, predictions: Floats, weights: Floats, truth: Truth = _NO_TRUTH) -> Floats:
        errors = np.zeros((len(weights), 2))
        _add_to_means(predictions, weights, truth, self.means, self.totals, errors)
        return errors

    def scores(self) -> Floats:
        return self.means.copy()


class Median(Combination):
    """A median keeps no running state, so all its learners must be added at once."""

    def __init__(self, n: int) -> None:
        self.medians = np.zeros(n)

    def add(self, predictions: Floats, weights: Floats, truth: Truth = _NO_TRUTH) -> Floats:
        errors = np.zeros((len(weights), 2))
        if len(truth.y):
            residuals = staged_medians(predictions, weights) - truth.y
            errors[:, 0] = np.einsum("ti,ti,i->t", residuals, residuals, truth.weights)
            errors[:, 1] = truth.weights.sum()
        else:
            self.medians = medians(predictions, weights)
        return errors

    def scores(self) -> Floats:
        return self.medians


class Sum(Combination):
    """A row of sums for each tree of a round. Sums within rounding of each other are tied."""

    def __init__(self, n: int, intercept: Floats, n_classes: int) -> None:
        self.sums, self.total = np.repeat(intercept[:, None], n, axis=1), np.abs(intercept).max()
        self.n_classes = n_classes

    def add(self, predictions: Floats, weights: Floats, truth: Truth = _NO_TRUTH) -> Floats:
        errors = np.full((len(weights), 2), truth.weights.sum())
        self.total = _add_to_sums(
            predictions, weights, truth, self.n_classes, self.total, self.sums, errors
        )
        return errors

    def scores(self) -> Floats:
        if self.n_classes == 2:
            return zero_within_rounding(self.sums[0], self.total)
        return np.array(self.sums.T if self.n_classes else self.sums[0])

    def predict(self) -> Floats | Ints:
        if self.n_classes in (0, 2):
            return (self.scores() > 0).astype(np.intp) if self.n_classes else self.scores()
        return winners(self.sums.T, self.total)


def winners(tally: ArrayLike, total: float) -> Ints:
    """(n,) the class with most votes in each row of tally (n, K), out of `total` votes.

    Classes within rounding of the most are tied, and the first of them wins.
    """
    by_class = packed(np.transpose(tally))
    winner, most = np.empty((2, by_class.shape[1]))
    _find_winners(by_class, float(total), winner, most)
    return np.asarray(winner, dtype=np.intp)


def margins_of(tally: Floats, own: Floats, total: Floats | float) -> Floats:
    """(n,) (own class's votes − best other's) / total, from tally (K, n); 0 within rounding."""
    is_own = np.arange(len(tally))[:, None] == own
    lead = zero_within_rounding((tally * is_own).sum(axis=0) - (tally * ~is_own).max(axis=0), total)
    return np.asarray(np.divide(lead, total, out=lead, where=lead != 0))


def zero_within_rounding(scores: Floats, total: Floats | float) -> Floats:
    return np.where(np.abs(scores) > ROUNDING * total, scores, 0.0)


@lean_kernel
def _add_votes(
    predictions: Floats,
    votes: Floats,
    truth: Truth,
    total: float,
    tally: Floats,
    buffer: Floats,
    out: Floats,
) -> float:
    for t in range(len(votes)):
        cast_votes(tally, predictions[t], votes[t])
        total += votes[t]
        if len(truth.y):
            out[t, 0], out[t, 1] = _weigh_mistakes(tally, predictions[t], total, truth, buffer)
    return total


@compiled
def cast_votes(tally: Floats, predicted: Floats, vote: float) -> None:
    """Add the vote to the class that is predicted at each point."""
    if len(tally) > FEW_CLASSES:
        for i in range(len(predicted)):
            if 0 <= predicted[i] < len(tally):
                tally[np.uint32(predicted[i]), i] += vote
        return
    for c in range(len(tally)):
        row, label = tally[c], float(c)
        for i in range(len(predicted)):
            row[i] += vote if predicted[i] == label else 0.0


@compiled_loop
def _weigh_mistakes(
    tally: Floats, predicted: Floats, total: float, truth: Truth, buffer: Floats
) -> tuple[float, float]:
    """After the vote for `predicted`: the weight that is wrong, and the weight that has had a vote.

    The first three rows of buffer (5, n) start at 0, and follow the most votes for a class before
    the point's own, for its own, and for one after it. That settles a mistake without looking at
    all K classes.
    """
    y, w = truth
    before, own, after, is_wrong, has_vote = buffer[0], buffer[1], buffer[2], buffer[3], buffer[4]
    if len(tally) == 2:
        first, second = tally[0], tally[1]
        for i in range(len(y)):
            voted = first[i] + second[i] > 0
            winner = 1.0 if second[i] - first[i] > ROUNDING * total else 0.0
            is_wrong[i], has_vote[i] = voted & (winner != y[i]), voted
    else:
        for i in range(len(y)):
            if 0 <= predicted[i] < len(tally):
                group = np.uint32(predicted[i] >= y[i]) + np.uint32(predicted[i] > y[i])
                buffer[group, i] = max(buffer[group, i], tally[np.uint32(predicted[i]), i])
        for i in range(len(y)):
            most = max(before[i], max(own[i], after[i]))
            beaten = (most - own[i] > ROUNDING * total) | (most - before[i] <= ROUNDING * total)
            is_wrong[i], has_vote[i] = (most > 0) & beaten, most > 0
    return dot(w, is_wrong), dot(w, has_vote)


@lean_kernel
def _find_winners(tally: Floats, total: float, winner: Floats, most: Floats) -> None:
    for i in range(len(most)):
        winner[i], most[i] = len(tally), -np.inf
    for c in range(len(tally)):
        row = tally[c]
        for i in range(len(most)):
            most[i] = max(most[i], row[i])
    for c in range(len(tally)):
        row, label = tally[c], float(c)
        for i in range(len(most)):
            winner[i] = min(winner[i], label if most[i] - row[i] <= ROUNDING * total else np.inf)


@lean_kernel
def _add_to_means(
    predictions: Floats, weights: Floats, truth: Truth, means: Floats, totals: Floats, out: Floats
) -> None:
    """A running mean: unlike a sum it cannot overflow, and it keeps a constant exactly."""
    for t in range(len(weights)):
        predicted, weight = predictions[t], weights[t]
        for i in range(len(predicted)):
            if weight > 0 and not np.isnan(predicted[i]):
                totals[i] += weight
                share = weight / totals[i]
                means[i] += share * predicted[i] - share * means[i]
        out[t, 0], out[t, 1] = _squared_error(means, totals, truth)


@lean_kernel
def _add_to_sums(
    predictions: Floats,
    weights: Floats,
    truth: Truth,
    n_classes: int,
    total: float,
    sums: Floats,
    out: Floats,
) -> float:
    y, w = truth
    for t in range(len(weights)):
        weight, error = weights[t], 0.0
        total += abs(weight)
        for k in range(len(sums)):
            row, predicted = sums[k], predictions[t * len(sums) + k]
            for i in range(len(row)):
                row[i] += weight * predicted[i]
        for i in range(len(y)):
            if n_classes:
                error += w[i] * (_largest_sum(sums, i, n_classes, ROUNDING * total) != y[i])
            else:
                error += w[i] * np.square(sums[0, i] - y[i])
        out[t, 0] = error
    return total


@compiled
def _largest_sum(sums: Floats, i: int, n_classes: int, rounding: float) -> int:
    """The class that `Sum` predicts at point i."""
    if n_classes == 2:
        return int(sums[0, i] > rounding)
    most, winner = -np.inf, 0
    for k in range(n_classes - 1, -1, -1):
        most = max(most, sums[k, i])
        winner = k if most - sums[k, i] <= rounding else winner
    return winner


@compiled_loop
def _squared_error(means: Floats, totals: Floats, truth: Truth) -> tuple[float, float]:
    y, w = truth
    squares = judged = 0.0
    for i in range(len(y)):
        residual = means[i] - y[i] if totals[i] > 0 else 0.0
        squares += w[i] * residual * residual
        judged += w[i] * (totals[i] > 0)
    return squares, judged
