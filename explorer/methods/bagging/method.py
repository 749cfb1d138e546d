"""One tree, Bagging and the forest as the registry lists them. They are set together."""

from dataclasses import dataclass, replace
from functools import partial

from explorer.document.scene import MAX_TREES, Change, Scene, Workspace
from explorer.document.timeline import Phase
from explorer.methods import plane
from explorer.methods.bagging import algorithm, gains
from explorer.methods.bagging.fit import BY_SPLIT, BaggingFit, ForestFit, tree_count
from explorer.methods.bagging.growth import fit_tree
from explorer.methods.base import FIRST_METHOD, Method, Panel
from explorer.methods.questions import Question
from explorer.plotspec.controls import Choice, Control, Note, Number, Switch, seed
from explorer.plotspec.formatting import counted


@dataclass(frozen=True)
class BaggingSettings:
    trees: int = 100
    depth: int = 0
    """0 is no limit."""
    leaf_size: int = 1
    criterion: str = "entropy"
    features_per_split: int = 0
    """0 is ⌊√d⌋ for classes, and max(1, ⌊d/3⌋) for numbers. More than d is all of them."""
    seed: int = 0
    by_split: bool = False
    """Whether the single tree is stepped split by split."""


def _controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    settings, d = scene.settings["bagging"], len(scene.data.points.columns)
    found: list[Control] = [
        Switch("tied", "One tree for each round", "All the ensembles grow together")
    ]
    if not scene.tied:
        found.append(Number("bagging.trees", "Trees", 1, MAX_TREES, tip="In each ensemble"))
    elif scene.settings[FIRST_METHOD[scene.workspace]].rounds > MAX_TREES:
        found.append(Note(f"The trees stop at {MAX_TREES:,}."))
    found += [
        Number("bagging.depth", "Depth", 0, 50, tip="How deep a tree may grow", lowest="no limit"),
        Number("bagging.leaf_size", "Leaf size", 1, 1000, tip="The fewest points in a leaf"),
    ]
    if scene.workspace is Workspace.CLASSIFY:
        criteria = (("entropy", "entropy"), ("gini", "Gini"))
        found.append(Choice("bagging.criterion", "Criterion", criteria, "What a split lowers"))
    if d > 1 or settings.features_per_split not in (0, 1):
        found.append(_features_per_split(scene))
    if max(settings.features_per_split, 1) >= d:
        found.append(Note("With every feature allowed, a forest is the same model as Bagging."))
    trees = "A tree a round" if scene.tied else counted(settings.trees, "tree")
    summary = f"{trees} · depth {settings.depth}" if settings.depth else trees
    return summary, (*found, seed("bagging.seed", "Decides the bootstrap samples"))


def _features_per_split(scene: Scene) -> Number:
    """A number that was set before columns were ticked out stays valid."""
    points = scene.data.points
    most = max(len(points.columns), scene.settings["bagging"].features_per_split)
    usual = "the square root" if points.classes else "a third"
    tip = f"How many features the forest may choose from at each split. Automatic is {usual} "
    tip += "of their number, rounded down"
    path = "bagging.features_per_split"
    return Number(path, "Features per split", 0, most, tip=tip, lowest="automatic")


def _controls_of_one(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    depth = scene.settings["bagging"].depth
    return f"depth {depth}" if depth else "grown in full", (BY_SPLIT, *_controls(scene)[1])


def _more_trees(scene: Scene) -> Change | None:
    trees = tree_count(scene.settings["bagging"], scene)
    path = f"{FIRST_METHOD[scene.workspace]}.rounds" if scene.tied else "bagging.trees"
    return {path: min(2 * trees, MAX_TREES)} if trees < MAX_TREES else None


_GAINS = Panel.about(
    "tree",
    "gains",
    "Inspect",
    "What would each cut gain?",
    gains.every_cut,
    offered=lambda scene: scene.method == "tree",
)
_method = partial(
    Method,
    workspaces=(Workspace.CLASSIFY, Workspace.REGRESS),
    unit="tree",
    settings_key="bagging",
    defaults=BaggingSettings(),
    for_examples={"step": BaggingSettings(depth=2), "nile": BaggingSettings(depth=1)},
    controls=_controls,
    as_scikit_learn={"criterion": "gini"},
)

TREE = _method(
    id="tree",
    title="One tree",
    questions=lambda *_: (Question(Phase.FIT, "the learner", "What boundary will one tree draw?"),),
    fit=fit_tree,
    controls=_controls_of_one,
    algorithm=algorithm.one_tree,
    depends_on=lambda settings, _: replace(settings, trees=1, features_per_split=0),
    flags={"depth": "depth", "seed": "seed", "criterion": "criterion"},
    layers=plane.LAYERS,
    panels=(_GAINS,),
)
BAGGING = _method(
    id="bagging",
    title="Bagging",
    questions=lambda *_: (
        Question(
            Phase.SAMPLE,
            "the sample",
            "What share of the points will n draws with replacement catch?",
        ),
        Question(Phase.FIT, "the learner", "What will a tree make of this sample?"),
        Question(
            Phase.COMBINE,
            "the ensemble",
            "What does the ensemble say, now that this tree has joined?",
        ),
    ),
    fit=BaggingFit,
    algorithm=algorithm.bagging,
    depends_on=lambda settings, scene: (
        TREE.depends_on(replace(settings, by_split=False), scene),
        tree_count(settings, scene),
    ),
    more=_more_trees,
    flags={"trees": "rounds", **TREE.flags},
    layers=(*plane.LAYERS, *plane.WEIGHTED_LAYERS),
)
FOREST = replace(
    BAGGING,
    id="forest",
    title="Random forest",
    fit=ForestFit,
    algorithm=algorithm.forest,
    depends_on=lambda settings, scene: replace(
        settings, trees=tree_count(settings, scene), by_split=False
    ),
)
