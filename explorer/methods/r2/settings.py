"""The settings of AdaBoost.R2, and their controls."""

from dataclasses import dataclass

from ensembles.r2 import LOSSES
from explorer.document.scene import Scene
from explorer.methods import boosting
from explorer.plotspec.controls import Choice, Control, Switch, seed


@dataclass(frozen=True)
class R2Settings(boosting.BoostingSettings):
    depth: int = 3
    loss: str = "linear"
    resample: bool = True
    seed: int = 0


def controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings, losses = scene.settings["r2"], tuple((loss, loss) for loss in LOSSES)
    return f"{settings.summary} · {settings.loss}", (
        *boosting.controls("r2"),
        Choice("r2.loss", "Loss", losses, "How a residual becomes a loss from 0 to 1"),
        Switch("r2.resample", "Resample", "Off fits each tree to the weights themselves"),
        *([seed("r2.seed", "Decides the samples")] if settings.resample else []),
    )
