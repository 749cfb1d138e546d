"""Fresh problems for Newton boosting: two stumps on a few points, with λ and γ."""

import math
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
        if not is_fair(additive):
            continue
        first, second = additive.ensemble.trees.impurity[additive.ensemble.trees.roots]
        # The first split always stays. The second may be pruned, but neither by a hair.
        gamma = _one_digit((first if whole(rng, 0, 1) else min(first, second)) * 0.9)
        if abs(second - gamma) > 0.05 * gamma:
            return Problem(points, replace(settings, gamma=gamma))


def _one_digit(value: float) -> float:
    """Rounded down to its first digit."""
    power = math.floor(math.log10(value))
    return float(f"{int(value / 10**power)}e{power}")
