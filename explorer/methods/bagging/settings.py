"""The settings that one tree, Bagging and the forest share, and their controls."""

from dataclasses import dataclass

from explorer.document.scene import MAX_TREES, Scene, Workspace
from explorer.methods.bagging.fit import BY_SPLIT
from explorer.methods.base import FIRST_METHOD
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


def controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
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


def controls_of_one(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    depth = scene.settings["bagging"].depth
    return f"depth {depth}" if depth else "grown in full", (BY_SPLIT, *controls(scene)[1])
