"""The examples of Bias and variance."""

from dataclasses import dataclass, field

from explorer.document.scene import Change
from explorer.document.timeline import Cursor
from explorer.methods.experiments.settings import OPENING_STEP, ExperimentSettings


@dataclass(frozen=True)
class Preset:
    title: str
    summary: str
    method: str
    experiment: ExperimentSettings = field(default_factory=ExperimentSettings)
    cursor: Cursor = OPENING_STEP

    @property
    def change(self) -> Change:
        placed = {"method": self.method, "cursor": self.cursor, "probe": None}
        return {**placed, "experiment": self.experiment}


PRESETS = {
    "underfitting": Preset(
        "Too simple: a straight line",
        "Every fit misses the curve in the same way. That is bias.",
        "complexity",
        ExperimentSettings(degree=1),
    ),
    "balance": Preset(
        "About right: a cubic",
        "The fits stay near the truth, and near one another.",
        "complexity",
        ExperimentSettings(degree=3),
    ),
    "overfitting": Preset(
        "Too flexible: through every point",
        "Each fit follows its own noise. That is variance.",
        "complexity",
    ),
    "depths": Preset(
        "Trees by depth",
        "A deeper tree has less bias and more variance.",
        "complexity",
        ExperimentSettings(family="tree"),
    ),
    "ridge": Preset(
        "Ridge tames a polynomial",
        "A penalty on the coefficients trades variance for bias.",
        "regularisation",
    ),
    "averaging": Preset(
        "Fresh sets against the bootstrap",
        "Averaging removes less variance when the trees share their data.",
        "averaging",
    ),
    "voting": Preset(
        "Five trees vote",
        "Each tree is wrong in different places, and the majority less often.",
        "voting",
        cursor=Cursor(5),
    ),
    "forest-wins": Preset(
        "The forest beats Bagging",
        "With fewer features at each split, the trees are less alike.",
        "decorrelation",
    ),
    "forest-loses": Preset(
        "The forest loses: Friedman's first",
        "Half the features are noise, and the forest must often split on them.",
        "decorrelation",
        ExperimentSettings(problem="friedman"),
    ),
}
