"""The settings of the experiments, with controls whose limits keep every run short."""

from dataclasses import dataclass

from explorer.document.scene import Scene
from explorer.document.timeline import Cursor
from explorer.plotspec.controls import Button, Choice, Number, Slider, seed
from explorer.plotspec.formatting import brief, counted


@dataclass(frozen=True)
class ExperimentSettings:
    """The settings of Bias and variance."""

    function: str = "sine"
    noise: float = 0.3
    points: int = 10
    """In a training set for polynomials."""
    tree_points: int = 40
    seed: int = 0
    sets: int = 200
    family: str = "polynomial"
    degree: int = 9
    depth: int = 6
    penalty: float = 0.05
    members: int = 50
    member_depth: int = 2
    """Of the trees that are averaged; 0 is no limit."""
    repeats: int = 100
    problem: str = "correlated"
    problem_noise: float = 1.0
    problem_points: int = 100
    features: int = 3
    """Per split, in the forest."""
    boosted_depth: int = 2

    def __post_init__(self) -> None:
        # n points determine no more than n coefficients.
        object.__setattr__(self, "degree", min(self.degree, self.points - 1))


def of(scene: Scene) -> ExperimentSettings:
    chosen: ExperimentSettings = scene.settings["experiment"]
    return chosen


OPENING_STEP = Cursor(25)
"""Far enough into every experiment for its lesson to show, with steps still to take."""
DEPTHS = tuple(range(1, 11))
PENALTIES = (0.0, *(float(f"{k}e{power}") for power in range(-5, 1) for k in (1, 2, 5)), 10.0)
FEATURES = 10
_PRESET_POINTS = 7

FUNCTION = Choice(
    "experiment.function",
    "True function",
    (("sine", "sine"), ("line", "straight line"), ("step", "step"), ("bump", "bump")),
    "What the data are drawn from",
)
PROBLEM = Choice(
    "experiment.problem",
    "Problem",
    (("correlated", "Ten correlated features"), ("friedman", "Friedman's first")),
    "What the data are drawn from",
)
FAMILY = Choice(
    "experiment.family", "Model", (("polynomial", "polynomial"), ("tree", "tree")), "What is fitted"
)
_NOISE_TIP, _POINTS_TIP = "Its standard deviation", "In each training set"
NOISE = Number("experiment.noise", "Noise", 0, 1, 0.05, _NOISE_TIP, decimals=2)
PROBLEM_NOISE = Number("experiment.problem_noise", "Noise", 0, 5, 0.25, _NOISE_TIP, decimals=2)
POINTS = Number("experiment.points", "Points", 2, 30, tip=_POINTS_TIP)
TREE_POINTS = Number("experiment.tree_points", "Points", 5, 200, 5, _POINTS_TIP)
PROBLEM_POINTS = Number("experiment.problem_points", "Points", 10, 300, 10, _POINTS_TIP)
SETS = Number("experiment.sets", "Training sets", 2, 1000, 10, "One is drawn at each step")
MEMBERS = Number("experiment.members", "Members", 2, 100, 5, "In each ensemble")
REPEATS = Number("experiment.repeats", "Repeats", 2, 200, 10, "How often it is all done afresh")
MEMBER_DEPTH = Number(
    "experiment.member_depth", "Depth", 0, 20, tip="Of each tree", lowest="no limit"
)
BOOSTED_DEPTH = Number(
    "experiment.boosted_depth", "Depth in boosting", 1, 6, tip="The other trees have no limit"
)
SEED = seed("experiment.seed", "Decides every training set")


def penalty_text(penalty: float) -> str:
    return f"{penalty:.5f}".rstrip("0").rstrip(".")


def _whole_numbers(values: range | tuple[int, ...]) -> tuple[tuple[object, str], ...]:
    return tuple((value, str(value)) for value in values)


DEPTH = Slider("experiment.depth", "Depth", _whole_numbers(DEPTHS), "How deep the tree may grow")
PENALTY = Slider(
    "experiment.penalty",
    "λ",
    tuple((penalty, penalty_text(penalty)) for penalty in PENALTIES),
    "How much large coefficients cost",
)
FEATURES_PER_SPLIT = Slider(
    "experiment.features",
    "Features per split",
    _whole_numbers(range(1, FEATURES + 1)),
    "How many features the forest may choose from at each split",
)
PRESETS = tuple(
    Button(
        str(size),
        {"experiment.points": _PRESET_POINTS, "experiment.degree": size - 1},
        f"{counted(size, 'coefficient')} on {_PRESET_POINTS} points",
    )
    for size in (1, 2, 3, _PRESET_POINTS)
)


def degree_slider(chosen: ExperimentSettings) -> Slider:
    tip = "The highest degree passes through every point"
    return Slider("experiment.degree", "Degree", _whole_numbers(range(chosen.points)), tip)


def summary(points: int, noise: float) -> str:
    return f"{points} points · noise {brief(noise)}"
