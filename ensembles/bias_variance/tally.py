"""Bias, variance and correlation, measured as the training sets come. None of them is kept."""

from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import ROUNDING, Floats
from ensembles.bias_variance.sampling_error import GROUPS


@dataclass(frozen=True)
class Split:
    """The squared error against the truth in its two parts, averaged over x, for each model.

    Measured parts are NaN after one training set. They are unbiased estimates, so a bias² that is
    small beside the variance may come out negative, or far too large: see `significant`.

    Attributes
    ----------
    bias2 : array
    variance : array
    error : array
        bias² + variance. Add the noise's variance for the expected test error.
    replicates : Split or None
        (groups, models…) the same with each group of sets left out. Exact figures have none.
    """

    bias2: Floats
    variance: Floats
    error: Floats
    replicates: "Split | None" = None


_Figures = TypeVar("_Figures", Split, "Likeness")


class _RunningMean:
    """Row 0 is the mean over all sets so far, and row 1 + g the mean without group g."""

    def __init__(self) -> None:
        self.sets = 0
        self.counts: Floats = np.zeros(())
        self.mean: Floats = np.zeros(())

    def add(self, values: Floats) -> Floats:
        """Count the values (…) from one more set, and return the new mean (rows, …)."""
        counted = np.arange(1 + GROUPS) != 1 + self.sets % GROUPS
        counted = counted.reshape(-1, *[1] * values.ndim)
        self.sets += 1
        self.counts = self.counts + counted
        self.mean = self.mean + (values - self.mean) * (counted / np.maximum(self.counts, 1))
        return np.asarray(self.mean)


class Tally:
    """Splits the error of the predictions at some points, one training set after another.

    Parameters
    ----------
    truth : array of shape (points,)
        f at those points.
    """

    def __init__(self, truth: Floats) -> None:
        self._truth = truth
        self._residual, self._error = _RunningMean(), _RunningMean()

    @property
    def sets(self) -> int:
        return self._error.sets

    @property
    def mean(self) -> Floats:
        """(models…, points) the mean prediction."""
        return np.asarray(self._truth + self._residual.mean[0])

    def add(self, predictions: Floats) -> Split:
        """Count the predictions (models…, points) made from one more training set."""
        return _gathered(Split, self._rows(predictions), self.sets)

    def _rows(self, predictions: Floats) -> tuple[Floats, Floats, Floats]:
        """Bias², variance and error, each (rows, models…)."""
        residual = predictions - self._truth
        error = self._error.add(_mean_square(residual))
        of_mean = _mean_square(self._residual.add(residual))
        sets = np.where(self._error.counts > 1, self._error.counts, np.nan)
        variance = (error - of_mean).clip(0) * sets / (sets - 1)
        # The mean of R fits is itself off by variance / R, which would pass for bias.
        return of_mean - variance / sets, variance, error


def _gathered(kind: type[_Figures], rows: tuple[Floats, Floats, Floats], sets: int) -> _Figures:
    """The figures of row 0, with the rows that have left out a set as their replicates."""
    a, b, c = rows
    groups = slice(1, 1 + sets)
    return kind(a[0], b[0], c[0], kind(a[groups], b[groups], c[groups]))


def _mean_square(values: Floats) -> Floats:
    return np.asarray(np.einsum("...x,...x->...", values, values) / values.shape[-1])


@dataclass(frozen=True)
class Likeness:
    """How the members of an ensemble vary over repeated training sets, averaged over x.

    Attributes
    ----------
    sigma2 : array
        σ²: the variance of one member.
    covariance : array
        ρσ²: between two members of one ensemble.
    error : array
        One member's own squared error against the truth.
    replicates : Likeness or None
        (groups, models…) the same with each group of sets left out.
    """

    sigma2: Floats
    covariance: Floats
    error: Floats
    replicates: "Likeness | None" = None

    @property
    def rho(self) -> Floats:
        """ρ; NaN if the members do not vary at all."""
        return self.covariance / np.where(self.sigma2 > ROUNDING * self.error, self.sigma2, np.nan)

    def variance_of_mean(self, m: ArrayLike) -> Floats:
        """ρσ² + (1 − ρ)σ²/m."""
        return self.covariance + (self.sigma2 - self.covariance) / np.asarray(m, np.float64)


class MemberTally:
    """A `Tally` of ensembles that are the mean of at least two members."""

    def __init__(self, truth: Floats) -> None:
        self._means, self._within = Tally(truth), _RunningMean()

    def add(self, members: Floats) -> tuple[Split, Likeness]:
        """Count the predictions (models…, m, points) made from one more training set."""
        m = members.shape[-2]
        if m < 2:
            raise ValueError("A correlation needs at least two members.")
        _, variance, error = split = self._means._rows(members.mean(axis=-2))
        # Within one ensemble the members differ by (1 − ρ)σ²; what they share is not seen there.
        within = self._within.add(members.var(axis=-2, ddof=1).mean(axis=-1))
        covariance = variance - within / m
        likeness = covariance + within, covariance, error + within * (m - 1) / m
        sets = self._means.sets
        return _gathered(Split, split, sets), _gathered(Likeness, likeness, sets)
