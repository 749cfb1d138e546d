"""The settings of Newton boosting, and their controls."""

from dataclasses import dataclass
from functools import partial

from explorer.document.scene import Scene
from explorer.methods import boosting
from explorer.methods.additive import method as additive
from explorer.plotspec.controls import Control, Number


@dataclass(frozen=True)
class NewtonSettings(additive.AdditiveSettings):
    rounds: int = 100
    learning_rate: float = 0.3
    depth: int = 6
    reg_lambda: float = 1.0
    gamma: float = 0.0
    min_child_weight: float = 1.0


def controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings = scene.settings["newton"]
    penalty = partial(Number, low=0, high=10**12, decimals=2)
    summary = [settings.summary_in(scene), f"λ = {settings.reg_lambda:g}"]
    summary += [f"γ = {settings.gamma:g}"] * (settings.gamma > 0)
    summary += [f"Σh ≥ {settings.min_child_weight:g}"] * (settings.min_child_weight != 1)
    return " · ".join(summary), (
        *boosting.controls("newton"),
        penalty("newton.reg_lambda", "λ", tip="Shrinks each leaf, a small one most"),
        penalty("newton.gamma", "γ", tip="The least gain that keeps a split"),
        penalty("newton.min_child_weight", "Least Σh", tip="On each side: min_child_weight"),
        *additive.controls("newton", scene, probability=bool(scene.data.points.classes)),
        *additive.seed_control("newton", settings.subsample < 1),
    )
