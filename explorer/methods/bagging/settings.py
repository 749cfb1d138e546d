"""The settings of the single tree, Bagging and the forest."""

from typing import Any

from explorer.document.scene import MAX_TREES, Scene, Workspace
from explorer.plotspec.controls import Choice, Control, Note, Number, Switch, seed
from explorer.plotspec.formatting import counted


def tree_count(scene: Scene) -> int:
    return min(scene.boosting.rounds, MAX_TREES) if scene.bagging.tied else scene.bagging.trees


def of_a_tree(scene: Scene) -> dict[str, Any]:
    chosen = scene.bagging
    criterion = {"criterion": chosen.criterion} if scene.workspace is Workspace.CLASSIFY else {}
    return {"max_depth": chosen.depth or None, "min_samples_leaf": chosen.leaf_size, **criterion}


def of_an_ensemble(scene: Scene) -> dict[str, Any]:
    members = {"n_estimators": tree_count(scene), "random_state": scene.bagging.seed}
    return {**of_a_tree(scene), **members}


def summary(scene: Scene) -> str:
    trees = "A tree a round" if scene.bagging.tied else counted(scene.bagging.trees, "tree")
    return f"{trees} · depth {scene.bagging.depth}" if scene.bagging.depth else trees


def controls(scene: Scene) -> tuple[Control, ...]:
    chosen, features = scene.bagging, scene.data.points.features.shape[1]
    found: list[Control] = [
        Switch("bagging.tied", "One tree for each round", "All the ensembles grow together")
    ]
    if not chosen.tied:
        found.append(Number("bagging.trees", "Trees", 1, MAX_TREES, tip="In each ensemble"))
    elif scene.boosting.rounds > MAX_TREES:
        found.append(Note(f"The trees stop at {MAX_TREES:,}."))
    found += [
        Number("bagging.depth", "Depth", 0, 50, tip="How deep a tree may grow", lowest="no limit"),
        Number("bagging.leaf_size", "Leaf size", 1, 1000, tip="The fewest points in a leaf"),
    ]
    if scene.workspace is Workspace.CLASSIFY:
        criteria = (("entropy", "entropy"), ("gini", "Gini"))
        found.append(Choice("bagging.criterion", "Criterion", criteria, "What a split lowers"))
    if features > 1:
        tip = "How many features the forest may choose from at each split"
        found.append(Number("bagging.features_per_split", "Features per split", 1, 2, tip=tip))
    if chosen.features_per_split >= features:
        found.append(Note("With every feature allowed, a forest is the same model as Bagging."))
    return (*found, seed("bagging.seed", "Decides the bootstrap samples"))
