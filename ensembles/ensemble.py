"""An ensemble as one value. Every prediction, error curve and region derives from it."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Bools, Floats
from ensembles.checks import as_points, as_targets, as_weights, packed
from ensembles.combiners import Combination, Mean, Median, Sum, Truth, Vote
from ensembles.losses import sigmoid, softmax
from ensembles.median import staged_medians
from ensembles.progress import Progress
from ensembles.trees.sorted_data import unit_of
from ensembles.trees.structure import BLOCK, TILE, Tiles, Trees, blocks

_MAX_STAGED_MEDIANS = 2**24
"""Medians that `staged_predict` may hold. It sorts once for each such group of stages."""


class Combiner(StrEnum):
    """How the trees' predictions hₜ(x) and weights wₜ make one answer."""

    VOTE = "vote"
    """The class with the most weight."""
    MEAN = "mean"
    """Σ wₜhₜ(x) / Σ wₜ."""
    MEDIAN = "median"
    """The weighted median."""
    SUM = "sum"
    """F(x) = intercept + Σ wₜhₜ(x). Of two classes, the second where F(x) > 0. With more,
    each class has a tree in every round and a sum of its own, and the largest sum wins."""


@dataclass(frozen=True, eq=False)
class Ensemble:
    """Weighted trees, and the rule that combines them.

    Parameters
    ----------
    trees : Trees
        The members hₜ. For a vote their leaves hold class indices, otherwise numbers.
    weights : array of shape (rounds,)
        The weight wₜ of each round, which is one member or `width` of them.
    combiner : Combiner
    n_classes : int
        0 for regression.
    intercept : float, or array of shape (width,)
        Where a sum starts.
    half_log_odds : bool
        Whether a sum for two classes estimates half the log-odds, and not the log-odds.
    """

    trees: Trees
    weights: Floats
    combiner: Combiner
    n_classes: int = 0
    intercept: float | Floats = 0.0
    half_log_odds: bool = False

    def __post_init__(self) -> None:
        if (shape := np.shape(self.weights)) != (len(self),):
            raise ValueError(f"{len(self)} trees need a vote each, not shape {shape}.")
        if self.combiner != Combiner.SUM and (self.combiner == Combiner.VOTE) != (
            self.n_classes > 0
        ):
            raise ValueError(f"A {self.combiner} cannot have {self.n_classes} classes.")

    @classmethod
    def of_equals(cls, trees: Trees, n_classes: int = 0) -> Self:
        """The majority vote of the trees or, with no classes, their mean."""
        combiner = Combiner.VOTE if n_classes else Combiner.MEAN
        return cls(trees, np.ones(len(trees)), combiner, n_classes)

    @property
    def width(self) -> int:
        """Trees to a round: K for a sum with K > 2 classes, and otherwise 1."""
        return self.n_classes if self.combiner == Combiner.SUM and self.n_classes > 2 else 1

    def __len__(self) -> int:
        return len(self.trees) // self.width

    def __getitem__(self, which: slice) -> Self:
        """Some of the rounds: `ensemble[:t]` is the ensemble after t of them."""
        roots = self.trees.roots.reshape(-1, self.width)[which].flatten()
        return replace(self, trees=Trees(roots, *self.trees.nodes), weights=self.weights[which])

    @property
    def nbytes(self) -> int:
        """The memory that it keeps alive. A slice shares all the nodes of its whole."""
        return self.trees.nbytes + self.weights.nbytes

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """(n,) class indices, or numbers."""
        if len(self) == 1 and self.combiner != Combiner.SUM and self.weights[0] > 0:
            alone = self.trees.predict(X).ravel()
            return alone.astype(np.intp) if self.n_classes else alone
        return np.concatenate([block.predict() for block in self._combine(X)])

    def scores(self, X: ArrayLike) -> Floats:
        """(n, K) the sums of a vote or of K > 2 classes, or (n,) the mean, median or sum."""
        return np.concatenate([block.scores() for block in self._combine(X)])

    def probabilities(self, X: ArrayLike) -> Floats:
        """(n, K) of a sum with classes: σ of the log-odds, or the softmax of the K sums."""
        return self.probabilities_of(self.scores(X))

    def probabilities_of(self, scores: Floats) -> Floats:
        """`probabilities` from the `scores`, after any number of rounds."""
        if self.combiner != Combiner.SUM or not self.n_classes:
            raise ValueError("Only a sum that predicts classes has probabilities.")
        F = scores * (2 if self.half_log_odds else 1)
        return sigmoid(np.column_stack([-F, F])) if self.n_classes == 2 else softmax(F)

    def staged_predict(self, X: ArrayLike) -> Iterator[NDArray[Any]]:
        """`predict` after 1, 2, … rounds."""
        if self.combiner == Combiner.MEDIAN:
            return self._staged_medians(as_points(X))
        return (combination.predict() for combination in self._stages(X))

    def staged_scores(self, X: ArrayLike) -> Iterator[Floats]:
        """`scores` after 1, 2, … rounds."""
        if not self.n_classes:
            return self.staged_predict(X)
        return (combination.scores().copy() for combination in self._stages(X))

    def staged_errors(
        self,
        X: ArrayLike,
        y: ArrayLike,
        root: bool = False,
        progress: Progress | None = None,
        *,
        sample_weight: ArrayLike | None = None,
        abstains: Callable[[slice], Bools] | None = None,
    ) -> Floats:
        """(members,) the share of mistakes, or the mean squared error, after 1, 2, … members.

        y holds numbers, or class indices with −1 for an unknown class. With `root`, numbers give
        the square root, even where the square is too large or too small for a float.

        `abstains(members)` marks, as (members, n), where members of a vote or a mean have no say.
        A point counts once a member has judged it, and the error is NaN until one has.
        """
        points = as_points(X)
        y, w = as_targets(y, len(points)), as_weights(sample_weight, len(points))
        unit, weights = self._error_unit(y), packed(self.weights)
        totals = np.zeros((len(self), 2))
        for rows, columns in blocks(points, len(points) if abstains else self._block_size):
            n, truth = columns.shape[1], Truth(y[rows] / unit, w[rows])
            combination = self._start(n, unit)
            for members, predictions in self._tiles(columns):
                if unit != 1:
                    predictions /= unit
                if abstains:
                    predictions[abstains(members)] = np.nan
                totals[members] += combination.add(predictions, weights[members], truth)
                if progress and n:
                    progress((rows.start + n * members.stop / len(self)) / len(points))
        with np.errstate(over="ignore", invalid="ignore"):
            errors = totals[:, 0] / totals[:, 1]
            return np.sqrt(errors) * unit if root and not self.n_classes else errors * unit * unit

    def _start(self, n: int, unit: float = 1.0) -> Combination:
        """The combination of no members at n points, with numbers measured in `unit`s."""
        match self.combiner:
            case Combiner.VOTE:
                return Vote(np.zeros((self.n_classes, n)))
            case Combiner.MEAN:
                return Mean(n)
            case Combiner.MEDIAN:
                return Median(n)
            case Combiner.SUM:
                return Sum(n, np.full(self.width, self.intercept / unit), self.n_classes)

    def _stages(self, X: ArrayLike) -> Iterator[Combination]:
        points = as_points(X)
        combination, weights = self._start(len(points)), packed(self.weights)
        for members, predictions in self._tiles(packed(points.T), 1):
            combination.add(predictions, weights[members])
            yield combination

    def _combine(self, X: ArrayLike) -> Iterator[Combination]:
        """All the members combined, for each block of the points."""
        weights = packed(self.weights)
        for _, columns in blocks(as_points(X), self._block_size):
            combination = self._start(columns.shape[1])
            for members, predictions in self._tiles(columns):
                combination.add(predictions, weights[members])
            yield combination

    @property
    def _block_size(self) -> int:
        """A median needs all its members at once, so its points come a few at a time."""
        if self.combiner != Combiner.MEDIAN:
            return BLOCK
        # An odd length keeps one point's predictions from competing for a line of the cache.
        return max(64, TILE // max(1, len(self))) | 1

    def _tiles(self, columns: Floats, rounds: int | None = None) -> Tiles:
        """`Trees.tiles` in whole rounds, which its slices count."""
        width = self.width
        rounds = len(self) if self.combiner == Combiner.MEDIAN else rounds
        size = width * max(1, rounds or TILE // max(1, width * columns.shape[1]))
        for trees, predictions in self.trees.tiles(columns, size):
            yield slice(trees.start // width, trees.stop // width), predictions

    def _staged_medians(self, points: Floats) -> Iterator[Floats]:
        group = max(16, _MAX_STAGED_MEDIANS // max(1, len(points)))
        for first in range(0, len(self), group):
            so_far = self[: first + group]
            stages = np.empty((len(so_far) - first, len(points)))
            for rows, columns in blocks(points, so_far._block_size):
                _, predictions = next(so_far._tiles(columns))
                stages[:, rows] = staged_medians(predictions, packed(so_far.weights))[first:]
            yield from stages

    def _error_unit(self, y: Floats) -> float:
        """Makes the largest number about 2⁴⁰⁰, so that a far smaller residual has a square too."""
        if self.n_classes:
            return 1.0
        values = self.trees.value
        extremes = [values.min(initial=0), values.max(initial=0), np.max(self.intercept)]
        return max(unit_of(np.append(y, extremes)) / 2.0**400, sys.float_info.min)
