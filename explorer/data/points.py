"""The points on a canvas. Immutable: every edit returns new points."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Bools, Floats, Ints
from explorer.data.phrases import sub

MAX_WEIGHT = 1e100
"""Of a row, so that no sum of weights overflows."""
MAX_CLASSES = 10
SECONDS_A_DAY = 86_400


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

    def typical(self, values: Floats) -> float:
        """The median of the values that are known or, of categories, the commonest."""
        known = values[~np.isnan(values)]
        if not len(known):
            return float(self.nearest(0.0))
        if self.kind is ColumnKind.CATEGORY:
            return float(np.bincount(known.astype(np.intp)).argmax())
        return float(np.median(known))


def default_names(count: int) -> tuple[str, ...]:
    return tuple(sub("x", k + 1) if count > 1 else "x" for k in range(count))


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
    spare: Floats | None = None
    """(n, s): the columns that are ticked out. No model sees them, and they are never saved."""
    spare_columns: tuple[tuple[int, Feature], ...] = ()
    """Each with its place in `all_columns`, in that order."""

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
        names = feature_names or default_names(table.shape[1])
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
    def usable_weights(self) -> Floats | None:
        """None too if no row weighs anything, as may happen in a sample or among test points."""
        return self.weights if self.weights is not None and self.weights.any() else None

    @property
    def shares(self) -> Floats:
        """(n,) each row's share of the weight."""
        weights = self.usable_weights
        return np.full(len(self), 1 / len(self)) if weights is None else weights / weights.sum()

    @property
    def feature_names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    @property
    def all_columns(self) -> tuple[Feature, ...]:
        """The features, with each spare column in its place among them."""
        columns = list(self.columns)
        for place, column in self.spare_columns:
            columns.insert(place, column)
        return tuple(columns)

    @property
    def places(self) -> list[int]:
        """Where each feature is in `all_columns`."""
        spare = dict(self.spare_columns)
        return [k for k in range(len(self.columns) + len(spare)) if k not in spare]

    def name_of(self, row: int) -> str:
        """The point's name or, if it has none, its number from 1. A name is the user's text."""
        return str(row + 1) if self.names is None or not self.names[row] else self.names[row]

    def using(self, places: Collection[int]) -> Self:
        """With these of `all_columns` as the features, and the others spare."""
        return self._arranged(range(len(self.all_columns)), set(places))

    def whole(self) -> Self:
        """With every spare column back in use."""
        return self.using(range(len(self.all_columns))) if self.spare_columns else self

    def keeping(self, places: Sequence[int]) -> Self:
        """With only these of `all_columns`, in this order, each in use or spare as it was."""
        return self._arranged(places, set(self.places))

    def with_column(self, column: Feature, values: Floats) -> Self:
        features = np.column_stack([self.features, values])
        return replace(self, features=features, columns=(*self.columns, column))

    def take(self, rows: Ints | Bools) -> Self:
        return replace(self, **{name: values[rows] for name, values in self.arrays.items()})

    def with_classes(self, classes: tuple[str, ...]) -> Self:
        """The same labels, numbered as in `classes`, which gains any that it lacks."""
        classes = tuple(dict.fromkeys((*classes, *self.classes)))
        indices = np.array([classes.index(label) for label in self.classes], np.float64)
        return replace(self, target=indices[self.class_index], classes=classes)

    def joined(self, other: "Points") -> Self:
        """With the other points after these. What they lack is 1, blank or typical."""
        added = {"weights": np.ones(len(other)), "names": np.full(len(other), "", object)}
        if self.spare is not None and other.spare is None:
            pairs = zip(self.spare_columns, self.spare.T, strict=True)
            added["spare"] = np.tile([c.typical(x) for (_, c), x in pairs], (len(other), 1))
        added |= other.arrays
        longer: dict[str, Any] = {
            name: np.concatenate([values, added[name]]) for name, values in self.arrays.items()
        }
        return replace(self, **longer)

    @property
    def arrays(self) -> dict[str, Any]:
        """The fields that have a row for each point."""
        return {name: each for name, each in vars(self).items() if isinstance(each, np.ndarray)}

    def _arranged(self, kept: Sequence[int], used: set[int]) -> Self:
        """With the columns at the places `kept`, of which those at the places `used` are in use."""
        table, columns = self.features, self.all_columns
        if self.spare is not None:
            table = np.empty((len(self), len(columns)))
            table[:, self.places] = self.features
            table[:, [place for place, _ in self.spare_columns]] = self.spare
        features = [place for place in kept if place in used]
        spare = {new: place for new, place in enumerate(kept) if place not in used}
        return replace(
            self,
            features=table.take(features, axis=1),
            columns=tuple(columns[place] for place in features),
            spare=table.take(list(spare.values()), axis=1) if spare else None,
            spare_columns=tuple((new, columns[place]) for new, place in spare.items()),
        )
