"""What AdaBoost and AdaBoost.R2 share."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ensembles.arrays import Floats
from explorer.data.points import Points
from explorer.document.edits import can_swap_signs, swap_signs
from explorer.document.scene import MAX_ROUNDS, Change, Scene
from explorer.methods import plane
from explorer.methods.base import CodeLine, Layer
from explorer.methods.label_encoding import class_count
from explorer.methods.point_fit import PointFit
from explorer.plotspec.controls import Button, Choice, Control, Number
from explorer.plotspec.formatting import brief, counted, label, quiet
from explorer.plotspec.plots import Caption

FLAGS = {name: name for name in ("rounds", "learning_rate", "depth")}
LAYERS = (*plane.LAYERS, *plane.WEIGHTED_LAYERS, Layer("earlier", "Earlier learners"))
TOO_LARGE = "Boosting stops, as its trees take up 2 GB. Lower the depth for more rounds."
FOR_EACH_ROUND = CodeLine(r"\text{for }t=1,\ldots,T")
_DEEPEST = 20


@dataclass(frozen=True)
class BoostingSettings:
    rounds: int = 50
    learning_rate: float = 1.0
    depth: int = 1

    @property
    def summary(self) -> str:
        learners = "stumps" if self.depth == 1 else f"depth {self.depth}"
        rate = "" if self.learning_rate == 1 else f" · ν = {self.learning_rate:g}"
        return f"{counted(self.rounds, 'round')} · {learners}{rate}"


def first_weights(scene: Scene) -> CodeLine:
    are_equal = scene.data.points.weights is None
    return CodeLine(r"w_i=1/n" if are_equal else r"w_i=s_i\,/\,\Sigma s", start=True)


def controls(key: str) -> tuple[Number, ...]:
    rate_tip, depth_tip = (
        "Each learner's part is scaled by this",
        "How deep each learner may grow; 1 is a stump",
    )
    return (
        Number(f"{key}.rounds", "Rounds", 1, MAX_ROUNDS, tip="How many learners to fit at most"),
        Number(f"{key}.learning_rate", "Learning rate ν", 0.01, 2, 0.1, rate_tip, decimals=2),
        Number(f"{key}.depth", "Depth", 1, _DEEPEST, tip=depth_tip),
    )


def class_controls(scene: Scene) -> tuple[Control, ...]:
    """Which class is +1. The choice holds for every method in the scene."""
    if len(classes := scene.data.points.classes) > 2:
        against = ((k, f"{label(name)} against the rest") for k, name in enumerate(classes))
        tip = "One class against the rest is a two-class problem"
        return (Choice("positive", "Classes", ((None, "all the classes"), *against), tip),)
    if can_swap_signs(scene):
        return (Button("Swap +1 and −1", swap_signs(scene), "Make the other class +1"),)
    return ()


def variant_of(settings: Any, scene: Scene) -> str:
    """AdaBoost's variant. With more than two classes there is only the discrete one."""
    return str(settings.variant) if class_count(scene) <= 2 else "discrete"


def more_rounds(key: str, scene: Scene) -> Change | None:
    ladder = (10, 50, 100, 200, 500, 1000, 2000, 5000, MAX_ROUNDS)
    return next(({f"{key}.rounds": n} for n in ladder if n > scene.settings[key].rounds), None)


def opening_caption(points: Points) -> Caption:
    if points.weights is not None:
        sentence = "Each point starts with its share of the weights s that the table gives."
        return Caption(
            sentence, r"w_i=s_i\,/\,\Sigma s", (f"Σs = {brief(points.weights.sum(), 6)}",)
        )
    n = len(points)
    sentence = f"All {n:,} points start with equal weight." if n > 1 else "One point has weight 1."
    return Caption(sentence, r"w_i=\frac{1}{n}", (f"= 1/{n:,} = {quiet(1 / n)}",))


def learner_errors(fit: PointFit) -> Floats:
    """The error of every round's learner, a dropped one included."""
    return np.append(fit.model.estimator_errors_, [fit.dropped.error] if fit.dropped else [])


def advice_on_depth(fit: PointFit) -> str:
    """Depth helps only while the trees could still cut between more of the points."""
    features, depth = fit.points.features, fit.settings.depth
    if depth == _DEEPEST or len(features) <= 2 ** (depth - 1) or (features == features[0]).all():
        return "Points that share a position cannot be told apart."
    return "Try a deeper tree."
