"""The examples of Bias and variance."""

from dataclasses import dataclass, field

from explorer.document.scene import Change
from explorer.document.timeline import Cursor
from explorer.methods.experiments.settings import OPENING_STEP, ExperimentSettings


@dataclass(frozen=True)
class Preset:
    title: str
    method: str
    experiment: ExperimentSettings = field(default_factory=ExperimentSettings)
    cursor: Cursor = OPENING_STEP

    @property
    def change(self) -> Change:
        placed = {"method": self.method, "cursor": self.cursor, "probe": None}
        return {**placed, "experiment": self.experiment}


PRESETS = {
    "underfitting": Preset(
        "Too simple: a straight line", "complexity", ExperimentSettings(degree=1)
    ),
    "balance": Preset("About right: a cubic", "complexity", ExperimentSettings(degree=3)),
    "overfitting": Preset("Too flexible: through every point", "complexity"),
    "depths": Preset("Trees by depth", "complexity", ExperimentSettings(family="tree")),
    "ridge": Preset("Ridge tames a polynomial", "regularisation"),
    "averaging": Preset("Fresh sets against the bootstrap", "averaging"),
    "voting": Preset("Five trees vote", "voting", cursor=Cursor(5)),
    "forest-wins": Preset("The forest beats Bagging", "decorrelation"),
    "forest-loses": Preset(
        "The forest loses: Friedman's first",
        "decorrelation",
        ExperimentSettings(problem="friedman"),
    ),
}
