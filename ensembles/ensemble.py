"""An ensemble as one value. Every prediction, error curve and region derives from it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

import numpy as np

from ensembles.arrays import Floats
from ensembles.trees.structure import Trees


class Combiner(StrEnum):
    """How the trees' predictions hₜ(x) and weights wₜ make one answer."""

    VOTE = "vote"
    """The class with the most weight."""
    MEAN = "mean"
    """Σ wₜhₜ(x) / Σ wₜ."""
    MEDIAN = "median"
    """The weighted median."""
    SUM = "sum"
    """F(x) = intercept + Σ wₜhₜ(x). Of two classes, the second where F(x) > 0."""


@dataclass(frozen=True, eq=False)
class Ensemble:
    trees: Trees
    weights: Floats
    combiner: Combiner
    n_classes: int = 0
    intercept: float = 0.0

    @classmethod
    def of_equals(cls, trees: Trees, n_classes: int = 0) -> Self:
        """The majority vote of the trees or, with no classes, their mean."""
        combiner = Combiner.VOTE if n_classes else Combiner.MEAN
        return cls(trees, np.ones(len(trees)), combiner, n_classes)

    def __len__(self) -> int:
        return len(self.trees)

    def __getitem__(self, which: slice) -> Self:
        """Some of the members: `ensemble[:t]` is the ensemble after t rounds."""
        return replace(self, trees=self.trees[which], weights=self.weights[which])
