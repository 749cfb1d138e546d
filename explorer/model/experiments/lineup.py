"""The experiments in the order of the lecture, and the examples that open them."""

from dataclasses import dataclass, field

from explorer.model.cursor import Cursor
from explorer.model.experiments.averaging import AveragingRun
from explorer.model.experiments.complexity import ComplexityRun, RegularisationRun
from explorer.model.experiments.decorrelation import DecorrelationRun
from explorer.model.experiments.settings import OPENING_STEP
from explorer.model.experiments.voting import VotingRun
from explorer.model.run import Run
from explorer.model.scene import Change, Experiment

EXPERIMENTS: tuple[type[Run], ...] = (
    ComplexityRun,
    RegularisationRun,
    AveragingRun,
    VotingRun,
    DecorrelationRun,
)


@dataclass(frozen=True)
class SetUp:
    title: str
    method: type[Run]
    experiment: Experiment = field(default_factory=Experiment)
    cursor: Cursor = OPENING_STEP

    @property
    def change(self) -> Change:
        placed = {"method": self.method.name, "cursor": self.cursor, "probe": None}
        return {**placed, "experiment": self.experiment}


SET_UPS = {
    "underfitting": SetUp("Too simple: a straight line", ComplexityRun, Experiment(degree=1)),
    "balance": SetUp("About right: a cubic", ComplexityRun, Experiment(degree=3)),
    "overfitting": SetUp("Too flexible: through every point", ComplexityRun),
    "depths": SetUp("Trees by depth", ComplexityRun, Experiment(family="tree")),
    "ridge": SetUp("Ridge tames a polynomial", RegularisationRun),
    "averaging": SetUp("Fresh sets against the bootstrap", AveragingRun),
    "voting": SetUp("Five trees vote", VotingRun, cursor=Cursor(5)),
    "forest-wins": SetUp("The forest beats Bagging", DecorrelationRun),
    "forest-loses": SetUp(
        "The forest loses: Friedman's first", DecorrelationRun, Experiment(problem="friedman")
    ),
}
