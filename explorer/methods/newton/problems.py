"""Fresh problems for Newton boosting: two stumps on a few points, with λ and γ."""

from dataclasses import replace
from random import Random

import ensembles
from explorer.document.scene import Scene, Workspace
from explorer.methods.additive.problems import RATE, ROUNDS, candidate, is_fair
from explorer.methods.newton.settings import NewtonSettings
from explorer.methods.problems import whole
from explorer.methods.questions import Problem


def problem(rng: Random, scene: Scene) -> Problem:
    classifies = scene.workspace is Workspace.CLASSIFY
    kind = ensembles.NewtonBoostingClassifier if classifies else ensembles.NewtonBoostingRegressor
    while True:
        points, reg_lambda = candidate(rng, classifies), float(whole(rng, 1, 2))
        settings = NewtonSettings(ROUNDS, RATE, depth=1, reg_lambda=reg_lambda, min_child_weight=0)
        model = kind(**settings.for_estimator(), reg_lambda=reg_lambda, min_child_weight=0)
        additive = model.fit(points.features, points.target).additive_
        if is_fair(additive):
            trees = additive.ensemble.trees
            gamma = _gamma(rng, *trees.impurity[trees.roots])
            return Problem(points, replace(settings, gamma=gamma), drawn=("reg_lambda", "gamma"))


def _gamma(rng: Random, first: float, second: float) -> float:
    """A short number, well clear of the two gains. It keeps the first split, and maybe both."""
    if second < 0.85 * first and whole(rng, 0, 2):
        return float(f"{(first + second) / 2:.2g}")
    return float(f"{0.6 * min(first, second):.1g}")
