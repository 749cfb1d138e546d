"""AdaBoost's errors and weights as exact fractions, for checking against paper.

With learning rate 1 and K classes, reweighting and normalising together leave the wrong points
(K − 1)/K of the weight and the right ones 1/K, so no logarithm is needed.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import gcd

import numpy as np

from ensembles.arrays import Bools, Ints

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


def exact_weights(mistakes: Iterable[Bools], n_points: int, n_classes: int) -> list[ExactWeights]:
    """The weights after 0, 1, 2, … rounds, for as long as their fractions stay short."""
    history = [ExactWeights(np.ones(n_points, np.int64))]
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
