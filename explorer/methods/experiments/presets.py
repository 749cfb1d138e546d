"""The experiments in the order of the lecture, and the examples that open them."""

from dataclasses import dataclass, field

from explorer.document.scene import Change, Experiment
from explorer.document.timeline import OPENING_STEP, Cursor
from explorer.methods.base import Run
from explorer.methods.experiments.averaging import AveragingRun
from explorer.methods.experiments.complexity import ComplexityRun, RegularisationRun
from explorer.methods.experiments.decorrelation import DecorrelationRun
from explorer.methods.experiments.voting import VotingRun

EXPERIMENTS: tuple[type[Run], ...] = (
    ComplexityRun,
    RegularisationRun,
    AveragingRun,
    VotingRun,
    DecorrelationRun,
)


@dataclass(frozen=True)
class Preset:
    title: str
    method: type[Run]
    experiment: Experiment = field(default_factory=Experiment)
    cursor: Cursor = OPENING_STEP

    @property
    def change(self) -> Change:
        placed = {"method": self.method.name, "cursor": self.cursor, "probe": None}
        return {**placed, "experiment": self.experiment}


PRESETS = {
    "underfitting": Preset("Too simple: a straight line", ComplexityRun, Experiment(degree=1)),
    "balance": Preset("About right: a cubic", ComplexityRun, Experiment(degree=3)),
    "overfitting": Preset("Too flexible: through every point", ComplexityRun),
    "depths": Preset("Trees by depth", ComplexityRun, Experiment(family="tree")),
    "ridge": Preset("Ridge tames a polynomial", RegularisationRun),
    "averaging": Preset("Fresh sets against the bootstrap", AveragingRun),
    "voting": Preset("Five trees vote", VotingRun, cursor=Cursor(5)),
    "forest-wins": Preset("The forest beats Bagging", DecorrelationRun),
    "forest-loses": Preset(
        "The forest loses: Friedman's first", DecorrelationRun, Experiment(problem="friedman")
    ),
}
