"""What AdaBoost and AdaBoost.R2 share."""

from typing import Any

import numpy as np

from ensembles.arrays import Floats
from ensembles.trees.structure import Dropped
from explorer.document.scene import MAX_ROUNDS, Change, Scene
from explorer.methods.point_method import PointRun
from explorer.plotspec.controls import Control, Number
from explorer.plotspec.formatting import counted, fixed
from explorer.plotspec.marks import ColourRole
from explorer.plotspec.plots import Caption

_DEEPEST = 20

CONTROLS: tuple[Control, ...] = (
    Number("boosting.rounds", "Rounds", 1, MAX_ROUNDS, tip="How many learners to fit at most"),
    Number(
        "boosting.learning_rate", "Learning rate ν", 0.01, 2, 0.1, "Every vote is scaled by this", 2
    ),
    Number(
        "boosting.depth", "Depth", 1, _DEEPEST, tip="How deep each learner may grow; 1 is a stump"
    ),
)


class BoostingRun(PointRun):
    """A method that follows the scene's boosting settings."""

    colour = ColourRole.ACCENT

    @classmethod
    def inputs(cls, scene: Scene) -> tuple[Any, ...]:
        return *super().inputs(scene), scene.boosting

    @classmethod
    def more(cls, scene: Scene) -> Change | None:
        rounds = scene.boosting.rounds
        more = next(
            (n for n in (10, 50, 100, 200, 500, 1000, 2000, 5000) if n > rounds), MAX_ROUNDS
        )
        return {"boosting.rounds": more} if more > rounds else None


def summary(scene: Scene) -> str:
    settings = scene.boosting
    learners = "stumps" if settings.depth == 1 else f"depth {settings.depth}"
    rate = "" if settings.learning_rate == 1 else f" · ν = {settings.learning_rate:g}"
    return f"{counted(settings.rounds, 'round')} · {learners}{rate}"


def opening_caption(n: int) -> Caption:
    sentence = f"All {n:,} points start with equal weight." if n > 1 else "One point has weight 1."
    return Caption(sentence, r"w_i=\frac{1}{n}", (f"= 1/{n:,} = {fixed(1 / n)}",))


def with_dropped(errors: Floats, dropped: Dropped | None) -> Floats:
    """The error of every round, a dropped one included."""
    return np.append(errors, [dropped.error] if dropped else [])


def advice_on_depth(scene: Scene) -> str:
    """Depth helps only while the trees could still cut between more of the points."""
    features, depth = scene.data.points.features, scene.boosting.depth
    if depth == _DEEPEST or len(features) <= 2 ** (depth - 1) or (features == features[0]).all():
        return "Points that share a position cannot be told apart."
    return "Try a deeper tree."
