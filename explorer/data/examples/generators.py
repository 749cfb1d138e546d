"""Generated datasets: each is a shape without noise, to which a recipe adds noise and flips.

Positions, noise and flips come from separate random streams, so that changing one setting
leaves the draws behind the others alone, and a larger size only adds points.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from ensembles.arrays import Floats, Ints
from explorer.data.dataset import Recipe
from explorer.data.points import Points, Task

SIGNS = ("+1", "-1")

_POSITIONS, _NOISE, _FLIPS, _TEST = range(4)

Shape = Callable[[Floats, Floats], tuple[Floats, Floats, Ints]]
"""From two uniform draws on [0, 1) for each point to its x₁, x₂ and class."""


def _in_turn(u: Floats, classes: int = 2) -> Ints:
    return np.arange(len(u)) % classes


def blobs(u: Floats, _: Floats) -> tuple[Floats, Floats, Ints]:
    label = _in_turn(u)
    centre = 1.0 - 2.0 * label
    return centre, centre, label


def three_blobs(u: Floats, _: Floats) -> tuple[Floats, Floats, Ints]:
    label = _in_turn(u, 3)
    angle = np.pi / 2 + 2 * np.pi * label / 3
    return 2 * np.cos(angle), 2 * np.sin(angle), label


def moons(u: Floats, _: Floats) -> tuple[Floats, Floats, Ints]:
    label = _in_turn(u)
    x, y = np.cos(np.pi * u), np.sin(np.pi * u)
    return np.where(label, 1 - x, x), np.where(label, 0.5 - y, y), label


def circles(u: Floats, _: Floats) -> tuple[Floats, Floats, Ints]:
    label = _in_turn(u)
    radius = np.where(label, 1.0, 0.5)
    return radius * np.cos(2 * np.pi * u), radius * np.sin(2 * np.pi * u), label


def spirals(u: Floats, _: Floats) -> tuple[Floats, Floats, Ints]:
    label = _in_turn(u)
    # The square root spreads points evenly along an arm; the two arms stop short of meeting.
    radius = np.sqrt(0.01 + 0.99 * u)
    angle = 3 * np.pi * radius + np.pi * label
    return radius * np.cos(angle), radius * np.sin(angle), label


def xor(u: Floats, v: Floats) -> tuple[Floats, Floats, Ints]:
    return 2 * u - 1, 2 * v - 1, ((u < 0.5) != (v < 0.5)).astype(np.intp)


def diagonal(u: Floats, v: Floats) -> tuple[Floats, Floats, Ints]:
    return 2 * u - 1, 2 * v - 1, (v < u).astype(np.intp)


def vertical(u: Floats, v: Floats) -> tuple[Floats, Floats, Ints]:
    return 2 * u - 1, 2 * v - 1, (u >= 0.5).astype(np.intp)


def _stream(recipe: Recipe, *purpose: int) -> np.random.Generator:
    return np.random.default_rng(np.random.SeedSequence(recipe.seed, spawn_key=purpose))


class Source(ABC):
    """What the points of a recipe are drawn from."""

    task = Task.REGRESS
    test_size = 1000

    def training(self, recipe: Recipe) -> Points:
        return self._draw(recipe, recipe.size)

    def test(self, recipe: Recipe) -> Points:
        return self._draw(recipe, self.test_size, _TEST)

    def truth(self) -> Floats | None:
        """(m, 2): the true curve, if there is one."""
        return None

    @abstractmethod
    def _draw(self, recipe: Recipe, size: int, *purpose: int) -> Points: ...


class _ClassSource(Source):
    """Noise is the standard deviation added to each coordinate, once the class is settled."""

    task = Task.CLASSIFY

    def training(self, recipe: Recipe) -> Points:
        points = self._draw(recipe, recipe.size)
        turn, other = _stream(recipe, _FLIPS).random((recipe.size, 2)).T
        flipped = np.argsort(np.argsort(turn)) < round(recipe.flipped * recipe.size)
        count = len(points.classes)
        wrong = (points.target + 1 + np.floor(other * (count - 1))) % count
        return replace(points, target=np.where(flipped, wrong, points.target), flipped=flipped)


@dataclass(frozen=True)
class Pattern(_ClassSource):
    """Classes in the plane."""

    shape: Shape
    classes: tuple[str, ...] = SIGNS

    def _draw(self, recipe: Recipe, size: int, *purpose: int) -> Points:
        x1, x2, label = self.shape(*_stream(recipe, *purpose, _POSITIONS).random((size, 2)).T)
        noise = recipe.noise * _stream(recipe, *purpose, _NOISE).standard_normal((size, 2))
        return Points.of(np.column_stack([x1, x2]) + noise, label, self.classes)


class NestedSpheres(_ClassSource):
    """Ten standard normal features, and +1 where Σx² is above its median, 9.34."""

    test_size = 10_000

    def _draw(self, recipe: Recipe, size: int, *purpose: int) -> Points:
        x = _stream(recipe, *purpose, _POSITIONS).standard_normal((size, 10))
        noise = recipe.noise * _stream(recipe, *purpose, _NOISE).standard_normal(x.shape)
        return Points.of(x + noise, np.where((x**2).sum(axis=1) > 9.34, 0, 1), SIGNS)


class Friedman1(Source):
    """y = 10 sin(πx₁x₂) + 20(x₃ − ½)² + 10x₄ + 5x₅ + noise · N(0, 1), of ten uniform features."""

    def _draw(self, recipe: Recipe, size: int, *purpose: int) -> Points:
        x = _stream(recipe, *purpose, _POSITIONS).random((size, 10))
        noise = recipe.noise * _stream(recipe, *purpose, _NOISE).standard_normal(size)
        x1, x2, x3, x4, x5 = x.T[:5]
        y = 10 * np.sin(np.pi * x1 * x2) + 20 * (x3 - 0.5) ** 2 + 10 * x4 + 5 * x5
        return Points.of(x, y + noise)


@dataclass(frozen=True)
class NoisyCurve(Source):
    """y = f(x) + noise · spread(x) · N(0, 1), with x uniform on [0, width)."""

    f: Callable[[Floats], Floats]
    width: float = 10.0
    spread: Callable[[Floats], Floats] = np.ones_like
    outliers: tuple[tuple[float, float], ...] = ()
    """For each wild training point: its rank along x as a share, and how far it is raised."""

    def training(self, recipe: Recipe) -> Points:
        points = self._draw(recipe, recipe.size)
        along_x = np.argsort(points.features[:, 0])
        for rank, rise in self.outliers:
            points.target[along_x[int(rank * recipe.size)]] += rise
        return points

    def truth(self) -> Floats:
        x = np.linspace(0, self.width, 1001)
        return np.column_stack([x, self.f(x)])

    def _draw(self, recipe: Recipe, size: int, *purpose: int) -> Points:
        x = self.width * _stream(recipe, *purpose, _POSITIONS).random(size)
        noise = recipe.noise * _stream(recipe, *purpose, _NOISE).standard_normal(size)
        return Points.of(x, self.f(x) + self.spread(x) * noise)


def wave(x: Floats) -> Floats:
    return np.sin(x) + 0.5 * np.sin(3 * x)


def steps(x: Floats) -> Floats:
    return np.select([x <= 3, x <= 7], [1.0, 4.0], 2.0)


def line(x: Floats) -> Floats:
    return x / 2
