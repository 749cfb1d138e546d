"""Bias, variance and correlation, measured as the training sets come. None of them is kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import Floats


@dataclass(frozen=True)
class Split:
    """The squared error against the truth in its two parts, averaged over x, for each model.

    The parts are NaN after one training set. They are unbiased estimates, so a bias² near 0 may
    come out slightly negative.
    """

    bias2: Floats
    variance: Floats
    error: Floats
    """bias² + variance. Add the noise's variance for the expected test error."""


class Tally:
    """The running mean and spread of predictions at some points, by Welford's method."""

    def __init__(self, truth: Floats) -> None:
        """truth (points,) is f at those points."""
        self.sets = 0
        self.mean: Floats = np.zeros(())
        self._truth = truth
        self._squares: Floats = np.zeros(())

    def add(self, predictions: Floats) -> Split:
        """Count the predictions (models…, points) made from one more training set."""
        self.sets += 1
        away = predictions - self.mean
        self.mean = self.mean + away / self.sets
        self._squares = self._squares + (away * (predictions - self.mean)).mean(axis=-1)
        variance = self._squares / (self.sets - 1 or np.nan)
        miss = ((self.mean - self._truth) ** 2).mean(axis=-1)
        # The mean of R fits is itself off by variance / R, which would pass for bias.
        bias2 = miss - variance / self.sets
        return Split(bias2, variance, miss + self._squares / self.sets)


@dataclass(frozen=True)
class Likeness:
    """How the members of an ensemble vary over repeated training sets, averaged over x."""

    sigma2: Floats
    """σ²: the variance of one member."""
    covariance: Floats
    """ρσ²: between two members of one ensemble."""
    error: Floats
    """One member's own squared error against the truth."""

    @property
    def rho(self) -> Floats:
        """ρ; NaN if the members do not vary at all."""
        return self.covariance / np.where(self.sigma2 > 0, self.sigma2, np.nan)

    def variance_of_mean(self, m: ArrayLike) -> Floats:
        """ρσ² + (1 − ρ)σ²/m."""
        return self.covariance + (self.sigma2 - self.covariance) / np.asarray(m, np.float64)


class MemberTally:
    """A `Tally` of ensembles that are the mean of at least two members."""

    def __init__(self, truth: Floats) -> None:
        self._means = Tally(truth)
        self._within_sum: Floats = np.zeros(())

    def add(self, members: Floats) -> tuple[Split, Likeness]:
        """Count the predictions (models…, m, points) made from one more training set."""
        m = members.shape[-2]
        if m < 2:
            raise ValueError("A correlation needs at least two members.")
        split = self._means.add(members.mean(axis=-2))
        self._within_sum = self._within_sum + members.var(axis=-2, ddof=1).mean(axis=-1)
        # Within one ensemble the members differ by (1 − ρ)σ²; what they share is not seen there.
        within = self._within_sum / self._means.sets
        covariance = split.variance - within / m
        return split, Likeness(covariance + within, covariance, split.error + within * (m - 1) / m)
