"""The points on a canvas. Immutable: every edit returns new points."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ensembles.arrays import Bools, Floats, Ints

MAX_CLASSES = 10


class Task(StrEnum):
    CLASSIFY = "classify"
    REGRESS = "regress"


@dataclass(frozen=True, eq=False)
class Points:
    """n points with one or two features and a target. Every number is finite.

    A class is known by its place in `classes`, which with more than two classes also picks its
    shape and colour. The tuple only ever grows, so a class keeps its look while others come and go.
    """

    features: Floats
    """(n, 1) or (n, 2); regression has one feature."""
    target: Floats
    """(n,): the number to predict, or the place of the point's class in `classes`."""
    flipped: Bools
    """(n,): whose label was made wrong on purpose."""
    feature_names: tuple[str, ...]
    target_name: str
    classes: tuple[str, ...] = ()
    """The labels as written; empty for regression."""

    @classmethod
    def of(
        cls,
        features: ArrayLike,
        target: ArrayLike,
        classes: tuple[str, ...] = (),
        feature_names: tuple[str, ...] = (),
        target_name: str = "y",
    ) -> Self:
        """Points from anything array-like, with the usual names where none are given."""
        columns = np.ascontiguousarray(features, dtype=np.float64)
        if columns.ndim == 1:
            columns = columns[:, None]
        names = feature_names or (("x",) if columns.shape[1] == 1 else ("x₁", "x₂"))
        values = np.ascontiguousarray(target, dtype=np.float64)
        return cls(columns, values, np.zeros(len(values), bool), names, target_name, classes)

    def __len__(self) -> int:
        return len(self.target)

    @property
    def task(self) -> Task:
        return Task.CLASSIFY if self.classes else Task.REGRESS

    @property
    def class_index(self) -> Ints:
        return self.target.astype(np.intp)

    def take(self, rows: Ints | Bools) -> Self:
        return replace(
            self, features=self.features[rows], target=self.target[rows], flipped=self.flipped[rows]
        )

    def with_classes(self, classes: tuple[str, ...]) -> Self:
        """The same labels, numbered by their places in `classes`, which has them all."""
        places = np.array([classes.index(label) for label in self.classes], np.float64)
        return replace(self, target=places[self.class_index], classes=classes)

    def joined(self, other: "Points") -> Self:
        return replace(
            self,
            features=np.concatenate([self.features, other.features]),
            target=np.concatenate([self.target, other.target]),
            flipped=np.concatenate([self.flipped, other.flipped]),
        )
