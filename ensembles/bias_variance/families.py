"""Models of several complexities, all fitted at once to a curve's evenly spaced points.

On such a fixed design a fit is a few coefficients, and its prediction is coefficients · basis(x).
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable

import numpy as np
from numpy.polynomial.legendre import legvander
from numpy.typing import ArrayLike

from ensembles.arrays import Floats
from ensembles.bias_variance.problems import Curve
from ensembles.checks import as_floats, whole_number
from ensembles.estimators.decision_tree import DecisionTreeRegressor


class Family(ABC):
    curve: Curve

    @abstractmethod
    def fit(self, y: Floats) -> Floats:
        """(models, p) coefficients from the targets (n,) at the curve's design."""

    @abstractmethod
    def predict(self, coefficients: Floats, x: Floats) -> Floats:
        """(…, len(x)) from coefficients (…, p)."""


class Polynomials(Family):
    """θ minimises (1/n) Σ (yᵢ − θ · P(xᵢ))² + λ‖θ‖², with the intercept left out of ‖θ‖².

    P is the Legendre basis on x scaled to [−1, 1].

    Parameters
    ----------
    curve : Curve
    degrees, penalties : numbers or arrays
        There is a model for each pair of a degree and a λ. A single number serves for all.
    """

    def __init__(self, curve: Curve, degrees: ArrayLike, penalties: ArrayLike = 0.0) -> None:
        self.curve = curve
        pairs = np.broadcast(degrees, as_floats(penalties, "penalties"))
        models = [(whole_number("degree", d, 0, curve.n - 1), penalty) for d, penalty in pairs]
        if not models or min(penalty for _, penalty in models) < 0:
            raise ValueError("Give at least one degree, and no penalty below 0.")
        self._highest = max(degree for degree, _ in models)
        self._solvers = np.zeros((len(models), self._highest + 1, curve.n))
        for solver, (degree, penalty) in zip(self._solvers, models, strict=True):
            solver[: degree + 1] = _ridge_solver(_legendre(curve.design, degree), penalty)

    def fit(self, y: Floats) -> Floats:
        return self._solvers @ y

    def predict(self, coefficients: Floats, x: Floats) -> Floats:
        # Not `@`: on a product this small, waking BLAS's threads can take longer than the sums.
        basis = np.ascontiguousarray(_legendre(x, self._highest).T)
        return np.asarray(np.einsum("...p,px->...x", coefficients, basis))

    def bias_and_variance(self, x: Floats) -> tuple[Floats, Floats]:
        """Each (models, len(x)), exactly.

        A prediction is linear in the targets, h(x) = Σ sᵢ(x) yᵢ. So its mean is Σ sᵢ(x) f(xᵢ), the
        fit to targets without noise, and its variance is noise² · Σ sᵢ(x)².
        """
        curve = self.curve
        mean = self.predict(self.fit(curve.truth(curve.design[:, None])), x)
        s = self.predict(self._solvers.transpose(0, 2, 1), x)
        return mean - curve.truth(x[:, None]), curve.noise**2 * (s**2).sum(axis=1)


def _legendre(x: Floats, degree: int) -> Floats:
    return np.asarray(legvander(2 * x - 1, degree), np.float64)


def _ridge_solver(basis: Floats, penalty: float) -> Floats:
    """(p, n) takes y to θ.

    The penalty is p − 1 more rows of least squares, each asking for √(nλ) θⱼ = 0. That avoids
    PᵀP, which at a high degree and λ = 0 would lose every digit.
    """
    n, p = basis.shape
    rows = np.vstack([basis, np.sqrt(n * penalty) * np.eye(p)[1:]])
    return np.asarray(np.linalg.pinv(rows)[:, :n], np.float64)


class TreesByDepth(Family):
    """Regression trees. A coefficient is what the tree predicts at one point of the design.

    That is the whole tree, since every threshold lies midway between two of those points.

    Parameters
    ----------
    curve : Curve
    depths : whole numbers
        There is a model for each.
    """

    def __init__(self, curve: Curve, depths: Iterable[int]) -> None:
        self.curve = curve
        self._depths = [whole_number("depth", depth, 1) for depth in depths]
        if not self._depths:
            raise ValueError("Give at least one depth.")
        self.thresholds = (curve.design[:-1] + curve.design[1:]) / 2

    def fit(self, y: Floats) -> Floats:
        X = self.curve.design[:, None]
        return np.array([DecisionTreeRegressor(d).fit(X, y).predict(X) for d in self._depths])

    def predict(self, coefficients: Floats, x: Floats) -> Floats:
        return coefficients[..., np.searchsorted(self.thresholds, x)]
