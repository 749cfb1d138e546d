"""AdaBoost's errors and weights as exact fractions, for checking against paper.

With learning rate 1 and K classes, reweighting and normalising together leave the wrong points
(K − 1)/K of the weight and the right ones 1/K, so no logarithm is needed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import gcd, lcm

import numpy as np

from ensembles.arrays import EPSILON, Bools, Floats, Ints

_LONGEST = 10**6
"""Past this common denominator nobody is following on paper, and int64 would soon overflow."""


@dataclass(frozen=True, eq=False)
class ExactWeights:
    shares: Ints
    """(n,): whole numbers in the proportions of the weights."""

    def __getitem__(self, point: int) -> Fraction:
        return Fraction(int(self.shares[point]), int(self.shares.sum()))

    def total(self, points: Bools) -> Fraction:
        return Fraction(int(self.shares[points].sum()), int(self.shares.sum()))


def exact_weights(
    mistakes: Iterable[Bools], n_points: int, n_classes: int, sample_weight: Floats | None = None
) -> list[ExactWeights]:
    """The weights after 0, 1, 2, … rounds, for as long as their fractions stay short.

    The list is empty if the sample weights themselves are in no short proportion.
    """
    first = np.ones(n_points, np.int64) if sample_weight is None else _shares(sample_weight)
    if first is None:
        return []
    history = [ExactWeights(first)]
    for wrong in mistakes:
        shares = history[-1].shares
        of_wrong, of_right = int(shares[wrong].sum()), int(shares[~wrong].sum())
        if of_wrong + of_right > _LONGEST:
            break
        # A perfect round shrinks all the weights alike, which changes nothing.
        grow, shrink = (n_classes - 1) * of_right, of_wrong or 1
        common = gcd(grow, shrink)
        shares = shares * np.where(wrong, grow // common, shrink // common)
        history.append(ExactWeights(shares // np.gcd.reduce(shares)))
    return history


def _shares(weights: Floats) -> Ints | None:
    """The least whole numbers in these proportions, such as 3 and 1 for 0.3 and 0.1."""
    ratios, place = np.unique(weights / weights.max(), return_inverse=True)
    heaviest = 1
    for ratio in ratios:
        fraction = Fraction(ratio).limit_denominator(_LONGEST)
        heaviest = lcm(heaviest, fraction.denominator)
        if heaviest > _LONGEST or abs(fraction - ratio) > 4 * EPSILON * ratio:
            return None
    return np.asarray(np.rint(ratios * heaviest)[place], np.int64)
