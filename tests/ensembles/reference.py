"""The methods written as plainly as possible, in exact fractions wherever they are rational.

Points are sequences of numbers, and classes are 0 … K − 1. Nothing here comes from `ensembles`.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise, permutations


@dataclass(frozen=True)
class Round:
    stump: tuple
    """(feature, threshold, left class, right class); a constant stump is (−1, 0, c, c)."""
    error: Fraction
    tied: list
    """Every stump with the least error, in tie order."""
    wrong: list
    weights: list
    """After the round."""


def thresholds(X, feature):
    values = sorted({Fraction(point[feature]) for point in X})
    return [(low + high) / 2 for low, high in pairwise(values)]


def stump_says(stump, point):
    feature, threshold, left, right = stump
    return left if point[feature] <= threshold else right


def stump_error(stump, X, y, weights):
    wrong = (stump_says(stump, point) != label for point, label in zip(X, y, strict=True))
    return sum(weight for weight, missed in zip(weights, wrong, strict=True) if missed)


def best_stumps(X, y, weights):
    """The stumps of least error, in tie order."""
    classes = range(max(y) + 1)
    splits = [
        (feature, threshold, left, right)
        for feature in range(len(X[0]))
        for threshold in thresholds(X, feature)
        for left, right in permutations(classes, 2)
    ]
    constants = [(-1, 0, c, c) for c in classes]
    errors = {stump: stump_error(stump, X, y, weights) for stump in splits + constants}
    least = min(errors.values())
    return [s for s in splits if errors[s] == least] or [s for s in constants if errors[s] == least]


def adaboost(X, y, rounds, picks=None):
    """AdaBoost with stumps at ν = 1: the rounds kept, the stop reason and the dropped round."""
    K, weights, kept = max(y) + 1, [Fraction(1, len(y))] * len(y), []
    chance = 1 - Fraction(1, K)
    for t in range(1, rounds + 1):
        tied = best_stumps(X, y, weights)
        stump = (picks or {}).get(t)
        if stump is None or stump_error(stump, X, y, weights) >= chance:
            stump = tied[0]
        wrong = [stump_says(stump, point) != label for point, label in zip(X, y, strict=True)]
        error = stump_error(stump, X, y, weights)
        if not any(wrong):
            return [*kept, Round(stump, error, tied, wrong, weights)], "perfect", None
        if error >= chance:
            return kept, "no_better_than_chance", Round(stump, error, tied, wrong, weights)
        gain = (1 - error) / error * (K - 1)  # e^2α: wrong points against right ones
        weights = [w * gain if missed else w for w, missed in zip(weights, wrong, strict=True)]
        total = sum(weights)
        weights = [w / total for w in weights]
        kept.append(Round(stump, error, tied, wrong, weights))
    return kept, "completed", None


def class_weights(rows):
    return {c: sum(w for _, label, w in rows if label == c) for c in sorted({r[1] for r in rows})}


def shares(rows):
    weights = class_weights(rows).values()
    return [weight / sum(weights) for weight in weights]


def mean(rows):
    return sum(w * target for _, target, w in rows) / sum(w for _, _, w in rows)


def impurity(rows, criterion):
    """Of rows (point, target, weight)."""
    if criterion == "entropy":
        return -sum(p * math.log2(p) for p in shares(rows))
    if criterion == "gini":
        return 1 - sum(p * p for p in shares(rows))
    centre = mean(rows)
    return mean([(point, (target - centre) ** 2, w) for point, target, w in rows])


def tree(X, y, weights, criterion, max_depth=math.inf, min_leaf=0):
    """A leaf's value, or (feature, threshold, left tree, right tree)."""
    rows = [row for row in zip(X, y, weights, strict=True) if row[2] > 0]
    total, points = sum(weights), [row[0] for row in rows]
    candidates = []
    for feature in range(len(X[0])) if max_depth and len({row[1] for row in rows}) > 1 else ():
        values = sorted({point[feature] for point in points})
        for below, threshold in zip(values[:-1], thresholds(points, feature), strict=True):
            left = [row for row in rows if row[0][feature] <= below]
            right = [row for row in rows if row[0][feature] > below]
            sizes = [sum(row[2] for row in side) for side in (left, right)]
            if min(sizes) >= min_leaf:
                score = sizes[0] * impurity(left, criterion) + sizes[1] * impurity(right, criterion)
                candidates.append((score, feature, threshold, left, right))
    if not candidates:
        if criterion == "squared_error":
            return mean(rows)
        by_class = class_weights(rows)
        return next(c for c in by_class if by_class[c] >= max(by_class.values()) - 1e-12 * total)
    rounding = 1e-12 * total * (impurity(rows, criterion) if criterion == "squared_error" else 1)
    least = min(candidate[0] for candidate in candidates)
    _, feature, threshold, *sides = next(c for c in candidates if c[0] <= least + rounding)
    children = (
        tree(*zip(*side, strict=True), criterion, max_depth - 1, min_leaf) for side in sides
    )
    return (feature, threshold, *children)


def tree_prediction(node, point):
    while isinstance(node, tuple):
        node = stump_says(node, point)
    return node


def weighted_median(values, weights):
    weights = [Fraction(weight) for weight in weights]
    pairs = list(zip(values, weights, strict=True))
    return min(m for m in values if 2 * sum(w for v, w in pairs if v <= m) >= sum(weights))


LOSSES = {
    "linear": lambda r: r,
    "square": lambda r: r * r,
    "exponential": lambda r: 1 - math.exp(-r),
}


@dataclass(frozen=True)
class R2Round:
    tree: object
    largest: float
    losses: list
    mean_loss: float
    vote: float
    weights: list
    """After the round."""


def r2(X, y, rounds, max_depth, loss, rate=1.0):
    """AdaBoost.R2 with weighted fits, in floats: the rounds kept and the stop reason."""
    p, kept = [1 / len(y)] * len(y), []
    for _ in range(rounds):
        learner = tree(X, y, p, "squared_error", max_depth)
        residuals = [
            abs(target - tree_prediction(learner, x)) for x, target in zip(X, y, strict=True)
        ]
        D = max(residuals)
        if 1e-12 * max(map(abs, y)) >= D:
            vote = 1 + sum(earlier.vote for earlier in kept)
            return [*kept, R2Round(learner, 0, [0] * len(y), 0, vote, p)], "perfect"
        losses = [LOSSES[loss](residual / D) for residual in residuals]
        mean_loss = sum(w * L for w, L in zip(p, losses, strict=True))
        if mean_loss >= 0.5 - 1e-12:
            return kept or [R2Round(learner, D, losses, mean_loss, 1, p)], "no_better_than_chance"
        beta = mean_loss / (1 - mean_loss)
        weights = [w * beta ** (rate * (1 - L)) for w, L in zip(p, losses, strict=True)]
        p = [w / sum(weights) for w in weights]
        kept.append(R2Round(learner, D, losses, mean_loss, rate * math.log(1 / beta), p))
    return kept, "completed"
