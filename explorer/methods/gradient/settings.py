"""The settings of gradient boosting, and their controls."""

from dataclasses import dataclass
from typing import Literal

from explorer.document.scene import Scene
from explorer.methods import boosting
from explorer.methods.additive import method as additive
from explorer.methods.gradient.losses import OF_CLASSES, OF_MANY_CLASSES, OF_NUMBERS, LossWords
from explorer.methods.label_encoding import class_count
from explorer.plotspec.controls import Choice, Control, Number


@dataclass(frozen=True)
class GradientSettings(additive.AdditiveSettings):
    rounds: int = 100
    learning_rate: float = 0.1
    depth: int = 3
    loss: Literal["square", "absolute", "huber", "quantile"] = "square"
    class_loss: Literal["logistic", "exponential"] = "logistic"
    quantile: float = 0.9
    leaves: int = 1
    """The most in a tree; 1 is no limit."""
    patience: int = 0
    """Rounds without improvement after which it stops; 0 never stops early."""

    def loss_in(self, scene: Scene) -> LossWords:
        if not scene.data.points.classes:
            return OF_NUMBERS[self.loss]
        return OF_CLASSES[self.class_loss] if class_count(scene) <= 2 else OF_MANY_CLASSES


def controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings: GradientSettings = scene.settings["gradient"]
    loss, found = settings.loss_in(scene), [*boosting.controls("gradient")]
    field, losses = (
        ("class_loss", OF_CLASSES) if scene.data.points.classes else ("loss", OF_NUMBERS)
    )
    own: list[Control] = []
    if loss is not OF_MANY_CLASSES:
        options = tuple((name, words.title) for name, words in losses.items())
        own.append(Choice(f"gradient.{field}", "Loss", options, "What the trees work to lower"))
    if is_quantile := loss.title == "quantile":
        own.append(Number("gradient.quantile", "Quantile q", 0.01, 0.99, 0.05, decimals=2))
    tips = (
        "The most leaves in a tree",
        "Stop after so many rounds with no gain on a tenth set aside",
    )
    limits = (
        Number("gradient.leaves", "Leaves", 1, 1000, tip=tips[0], lowest="no limit"),
        Number("gradient.patience", "Stop early after", 0, 100, tip=tips[1], lowest="never"),
    )
    summary = [settings.summary_in(scene), loss.title + f" {settings.quantile:g}" * is_quantile]
    summary += [f"{settings.leaves} leaves"] * (settings.leaves > 1)
    summary += [f"patience {settings.patience}"] * (settings.patience > 0)
    seed = additive.seed_control("gradient", settings.subsample < 1 or settings.patience > 0)
    return " · ".join(summary), (
        *found,
        *own,
        *additive.controls("gradient", scene),
        *limits,
        *seed,
    )
