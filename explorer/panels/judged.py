"""The rows on which a panel judges a model: the fairest that there are."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ensembles.arrays import Bools
from ensembles.checks import packed
from ensembles.combiners import Mean, Vote
from ensembles.progress import Progress
from ensembles.trees.structure import BLOCK
from explorer.data.points import Points
from explorer.document.scene import Scene
from explorer.methods.point_fit import PointFit
from explorer.plotspec.controls import Button
from explorer.plotspec.formatting import counted

_HELD_OUT = 0.3


class RowKind(StrEnum):
    TEST = "test"
    OUT_OF_BAG = "out-of-bag"
    TRAINING = "training"


@dataclass(frozen=True)
class Judged:
    fit: PointFit

    @property
    def kind(self) -> RowKind:
        if self.fit.data.test:
            return RowKind.TEST
        return RowKind.TRAINING if self.fit.out_of_bag_errors is None else RowKind.OUT_OF_BAG

    @property
    def points(self) -> Points:
        return self.fit.data.test or self.fit.points

    @property
    def caveat(self) -> str:
        if self.kind is not RowKind.TRAINING:
            return ""
        return " The model has seen them: hold some out for a fair measure."

    def named(self, count: int) -> str:
        """Such as "90 test rows"."""
        return counted(count, f"{self.kind} row")

    def out_of_bag(self, tree: int) -> Bools:
        """(n,) the rows that a tree, counted from 0, never drew."""
        return np.asarray(self.fit.model.bootstrap_counts(tree) == 0)

    def predictions(self, size: int, progress: Progress) -> tuple[NDArray[Any], NDArray[Any]]:
        """The true and the predicted target of each row that the first `size` rounds can judge."""
        ensemble, X = self.fit.ensemble_at(size), self.points.features
        truth, n = self.fit.target(self.points), len(X)
        if self.kind is not RowKind.OUT_OF_BAG:
            blocks = []
            for start in range(0, n, BLOCK):
                progress(start / n)
                blocks.append(ensemble.predict(X[start : start + BLOCK]))
            return truth, np.concatenate(blocks)
        combination = Vote(np.zeros((ensemble.n_classes, n))) if ensemble.n_classes else Mean(n)
        judged = np.zeros(n, np.bool_)
        for tree, answers in ensemble.trees.tiles(packed(X.T), 1):
            progress(tree.start / size)
            unseen = self.out_of_bag(tree.start)
            combination.add(np.where(unseen, answers, np.nan), np.ones(1))
            judged |= unseen
        return truth[judged], combination.predict()[judged]

    def controls(self, scene: Scene) -> tuple[Button, ...]:
        return hold_out_button(scene) if self.kind is RowKind.TRAINING else ()


def hold_out_button(scene: Scene) -> tuple[Button, ...]:
    """None if there are test points already, or too few points to spare any."""
    if scene.data.test is not None or len(scene.data.points) < 4:
        return ()
    change = {"data.held_out": _HELD_OUT, "layers.test": True}
    tip = "Set some points aside, to measure test error on"
    return (Button(f"Hold out {_HELD_OUT:.0%}", change, tip),)
