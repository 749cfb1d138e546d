"""Fresh problems for one tree, and for Bagging and the forest."""

from random import Random
from typing import Any

import numpy as np

import ensembles
from explorer.data.points import Points
from explorer.document.scene import Scene, Workspace
from explorer.methods import problems
from explorer.methods.bagging.settings import BaggingSettings
from explorer.methods.label_encoding import LabelEncoding
from explorer.methods.problems import has_clear_winner, whole
from explorer.methods.questions import MAX_ROUNDS_ASKED, Problem
from explorer.methods.tree_walk import splits_of

_GRID = 4
"""Few different coordinates leave few cuts to try."""


def one_tree(rng: Random, scene: Scene) -> Problem:
    """Classes are parted in full by two or three splits. Numbers get a tree of depth 2."""
    criterion, classifies = scene.settings["bagging"].criterion, _classifies(scene)
    settings = BaggingSettings(depth=0 if classifies else 2, criterion=criterion, by_split=True)
    model: Any = ensembles.DecisionTreeRegressor(max_depth=2)
    if classifies:
        model = ensembles.DecisionTreeClassifier(criterion=criterion)
    while True:
        if classifies:
            points = problems.classes_on_a_grid(rng, whole(rng, 7, 10), _GRID)
        else:
            points = problems.numbers_on_a_line(rng, whole(rng, 5, 7), 12)
        if _is_fair_tree(model.fit(points.features, points.target), points):
            return Problem(points, settings)


def _is_fair_tree(model: Any, points: Points) -> bool:
    """Every split has a choice, which one cut plainly wins. The first has sides of unlike size."""
    tree, features = model.trees_, range(len(points.columns))
    splits = splits_of(tree)
    if not 2 <= len(splits) <= MAX_ROUNDS_ASKED or (tree.weight[splits] < 3).any():
        return False
    if 2 * tree.weight[tree.left[splits[0]]] == len(points):
        return False
    nodes = np.concatenate([*tree.levels()])
    return problems.are_multiples(tree.value[nodes], 0.5) and all(
        has_clear_winner(model.cuts(1, feature, node) for feature in features) for node in splits
    )


def stumps(rng: Random, scene: Scene, forest: bool = False) -> Problem:
    """Three different stumps. A forest offers each of them one feature."""
    criterion, classifies = scene.settings["bagging"].criterion, _classifies(scene)
    kind: Any = ensembles.RandomForestClassifier if classifies else ensembles.RandomForestRegressor
    while True:
        n = whole(rng, 6, 8)
        if classifies:
            points = problems.classes_on_a_grid(rng, n, _GRID)
        else:
            points = problems.numbers_on_a_line(rng, n, 12)
        settings = BaggingSettings(
            MAX_ROUNDS_ASKED, depth=1, criterion=criterion, seed=whole(rng, 0, 9999)
        )
        model = kind(
            n_estimators=settings.trees,
            max_depth=1,
            criterion=criterion if classifies else "squared_error",
            random_state=settings.seed,
            max_features=1 if forest else len(points.columns),
        )
        # A leaf with as many of each class goes to the first, so their order matters.
        y = LabelEncoding.of(points, None).encode(points) if classifies else points.target
        if _are_fair_stumps(model.fit(points.features, y), points):
            return Problem(points, settings)


def _are_fair_stumps(model: Any, points: Points) -> bool:
    """They disagree, each leaves a point out, and each has a cut that plainly wins."""
    says = model.trees_.predict(points.features)
    if len(np.unique(says, axis=0)) < len(says) or not np.ptp(says, axis=1).all():
        return False
    for i, root in enumerate(model.trees_.roots):
        cuts = [model.cuts(i + 1, feature) for feature in model.allowed_features(i)[root]]
        has_rivals = sum(len(each.scores) for each in cuts) > 1
        if model.bootstrap_counts(i).all() or not (has_rivals and has_clear_winner(cuts)):
            return False
    return True


def _classifies(scene: Scene) -> bool:
    return scene.workspace is Workspace.CLASSIFY
