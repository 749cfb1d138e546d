"""The points on a canvas. Immutable: every edit returns new points."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Bools, Floats, Ints
from explorer.data.phrases import sub

MAX_CLASSES = 10


class Task(StrEnum):
    CLASSIFY = "classify"
    REGRESS = "regress"


class ColumnKind(StrEnum):
    NUMBER = "number"
    CATEGORY = "category"
    """Its values are indices into the column's `categories`."""
    DATE = "date"
    """Its values are days since the start of 1970."""


@dataclass(frozen=True)
class Feature:
    name: str
    kind: ColumnKind = ColumnKind.NUMBER
    categories: tuple[str, ...] = ()

    def nearest(self, values: Floats | float) -> Floats | float:
        """The values that the column can hold: of categories, a whole index."""
        if self.kind is not ColumnKind.CATEGORY:
            return values
        return np.clip(np.round(values), 0, len(self.categories) - 1) if self.categories else np.nan


@dataclass(frozen=True, eq=False)
class Points:
    """n points, each with d features and a target.

    A class is known by its index in `classes`, which with more than two also picks its shape and
    colour. The tuple only ever grows, so a class keeps its symbol while others come and go.
    """

    features: Floats
    """(n, d), with NaN for a missing value."""
    target: Floats
    """(n,): the number to predict, or the index of the point's class."""
    flipped: Bools
    """(n,): whose label was made wrong on purpose."""
    columns: tuple[Feature, ...]
    target_name: str
    classes: tuple[str, ...] = ()
    """The labels as written; empty for regression."""
    weights: Floats | None = None
    """(n,): how much each point counts, if they differ."""
    names: NDArray[np.object_] | None = None
    """(n,): what each point is called, if not by its number."""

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
        table = np.ascontiguousarray(features, dtype=np.float64)
        table = table[:, None] if table.ndim == 1 else table
        d = table.shape[1]
        names = feature_names or [sub("x", k + 1) if d > 1 else "x" for k in range(d)]
        values, columns = np.ascontiguousarray(target, np.float64), tuple(map(Feature, names))
        return cls(table, values, np.zeros(len(values), bool), columns, target_name, classes)

    def __len__(self) -> int:
        return len(self.target)

    @property
    def task(self) -> Task:
        return Task.CLASSIFY if self.classes else Task.REGRESS

    @property
    def class_index(self) -> Ints:
        return self.target.astype(np.intp)

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def take(self, rows: Ints | Bools) -> Self:
        return replace(self, **{name: values[rows] for name, values in self._arrays().items()})

    def with_classes(self, classes: tuple[str, ...]) -> Self:
        """The same labels, numbered as in `classes`, which gains any that it lacks."""
        classes = tuple(dict.fromkeys((*classes, *self.classes)))
        indices = np.array([classes.index(label) for label in self.classes], np.float64)
        return replace(self, target=indices[self.class_index], classes=classes)

    def joined(self, other: "Points") -> Self:
        """With the other points after these. Where they have no weights or names, 1 and blank."""
        added = {"weights": np.ones(len(other)), "names": np.full(len(other), "", object)}
        added |= other._arrays()
        longer: dict[str, Any] = {
            name: np.concatenate([values, added[name]]) for name, values in self._arrays().items()
        }
        return replace(self, **longer)

    def _arrays(self) -> dict[str, Any]:
        """The fields that have a row for each point."""
        return {name: each for name, each in vars(self).items() if isinstance(each, np.ndarray)}
