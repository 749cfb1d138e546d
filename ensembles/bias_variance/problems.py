"""Sources of training sets whose true function is known."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from numbers import Real

import numpy as np
from numpy.random import Generator

from ensembles.arrays import Floats
from ensembles.checks import one_of, whole_number

FUNCTIONS: dict[str, Callable[[Floats], Floats]] = {
    "sine": lambda x: np.sin(1.5 * np.pi * x),
    "line": lambda x: 1.6 * x - 0.8,
    "step": lambda x: np.where(x <= 0.5, -0.7, 0.7),
    "bump": lambda x: 1.8 / (1 + 25 * (2 * x - 1) ** 2) - 0.8,
}
"""Each takes [0, 1] into [−1, 1]."""

GRID = (np.arange(200) + 0.5) / 200
"""Where a curve's bias and variance are measured, to be averaged over x."""
TEST_SIZE = 200


class Purpose(IntEnum):
    TRAINING, TEST, GRID, CALIBRATION = range(4)


def stream(seed: int, purpose: Purpose, number: int = 0) -> Generator:
    """Random numbers of their own, so that more training sets leave the earlier ones alone."""
    return np.random.default_rng([whole_number("seed", seed, 0), purpose, number])


@dataclass(frozen=True)
class Problem(ABC):
    """y = f(x) + noise · N(0, 1), in training sets of n points.

    Parameters
    ----------
    n : int
    noise : float
        Its standard deviation.
    """

    n: int = 100
    noise: float = 1.0

    def __post_init__(self) -> None:
        whole_number("n", self.n, 2)
        if not isinstance(self.noise, Real) or not 0 <= float(self.noise) < math.inf:
            raise ValueError(f"noise must be a finite number of at least 0, not {self.noise!r}.")

    @abstractmethod
    def truth(self, X: Floats) -> Floats:
        """(n,) f at X (n, d)."""

    @abstractmethod
    def positions(self, random: Generator, n: int) -> Floats:
        """(n, d) random points."""

    def observe(self, X: Floats, random: Generator) -> Floats:
        return self.truth(X) + self.noise * random.standard_normal(len(X))

    def draw(self, random: Generator, n: int | None = None) -> tuple[Floats, Floats]:
        X = self.positions(random, self.n if n is None else n)
        return X, self.observe(X, random)


@dataclass(frozen=True)
class _OfAFunction(Problem):
    n: int = 10
    noise: float = 0.3
    function: str = "sine"

    def __post_init__(self) -> None:
        super().__post_init__()
        one_of("function", self.function, FUNCTIONS)


@dataclass(frozen=True)
class Curve(_OfAFunction):
    """A `Problem` with one feature on [0, 1].

    Parameters
    ----------
    n, noise : as in `Problem`
    function : "sine", "line", "step" or "bump"
    """

    @property
    def design(self) -> Floats:
        """(n,) evenly spaced x, for experiments that redraw only the noise."""
        return np.linspace(0, 1, self.n)

    def truth(self, X: Floats) -> Floats:
        return FUNCTIONS[self.function](X[:, 0])

    def positions(self, random: Generator, n: int) -> Floats:
        return random.random((n, 1))


@dataclass(frozen=True)
class Border(_OfAFunction):
    """Two classes in the unit square: 1 above a curve, else 0. Noise blurs the border.

    Its parameters are those of `Curve`.
    """

    def height(self, x: Floats, shift: Floats | float = 0.0) -> Floats:
        """x₂ = ½ + 0.3 (f(x₁) + shift)."""
        return 0.5 + 0.3 * (FUNCTIONS[self.function](x) + shift)

    def truth(self, X: Floats) -> Floats:
        return (X[:, 1] > self.height(X[:, 0])).astype(np.float64)

    def positions(self, random: Generator, n: int) -> Floats:
        return random.random((n, 2))

    def observe(self, X: Floats, random: Generator) -> Floats:
        shift = self.noise * random.standard_normal(len(X))
        return (X[:, 1] > self.height(X[:, 0], shift)).astype(np.float64)


@dataclass(frozen=True)
class Correlated(Problem):
    """Ten standard normal features with pairwise correlation ½, and f = Σx / 3."""

    def truth(self, X: Floats) -> Floats:
        return np.asarray(X.sum(axis=1) / 3)

    def positions(self, random: Generator, n: int) -> Floats:
        shared, own = random.standard_normal((n, 1)), random.standard_normal((n, 10))
        return (shared + own) / math.sqrt(2)


@dataclass(frozen=True)
class Friedman(Problem):
    """Friedman's first problem: ten uniform features, of which the last five are useless.

    f = 10 sin(π x₁x₂) + 20 (x₃ − ½)² + 10 x₄ + 5 x₅
    """

    def truth(self, X: Floats) -> Floats:
        x1, x2, x3, x4, x5 = X.T[:5]
        return np.asarray(10 * np.sin(np.pi * x1 * x2) + 20 * (x3 - 0.5) ** 2 + 10 * x4 + 5 * x5)

    def positions(self, random: Generator, n: int) -> Floats:
        return random.random((n, 10))
