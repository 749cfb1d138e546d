"""Fresh problems for AdaBoost.R2: three stumps on a few points, with no resampling."""

from random import Random

import numpy as np

from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from explorer.document.scene import Scene
from explorer.methods import problems
from explorer.methods.questions import MAX_ROUNDS_ASKED, Problem
from explorer.methods.r2.settings import R2Settings

_MAX_MEAN_LOSS = 0.485
"""Nearer to ½, a vote is so small that rounding β would spoil it."""
_MIN_MARGIN = 0.02
"""Of all the votes: how far from half of them the largest stays."""


def problem(rng: Random, scene: Scene) -> Problem:
    settings = R2Settings(MAX_ROUNDS_ASKED, depth=1, loss=scene.settings["r2"].loss, resample=False)
    model = AdaBoostRegressor(
        n_estimators=settings.rounds, max_depth=1, loss=settings.loss, resample=False
    )
    # Only a vote of more than half can move the median of three from the middle one.
    # That is rare with fewer than six points.
    has_majority = bool(problems.whole(rng, 0, 1))
    while True:
        points = problems.numbers_on_a_line(rng, 6 if has_majority else 5, 20)
        if _is_fair(model.fit(points.features, points.target), has_majority):
            return Problem(points, settings)


def _is_fair(model: AdaBoostRegressor, has_majority: bool) -> bool:
    """Every round is kept, the first has short numbers, and rounding cannot move the median."""
    votes = model.estimator_weights_
    if len(votes) < MAX_ROUNDS_ASKED or model.estimator_errors_.max() > _MAX_MEAN_LOSS:
        return False
    residuals = model.losses(1)[0]
    is_short = problems.are_multiples(residuals, 0.5) and not np.isclose(residuals.max(), 1)
    excess = votes.max() / votes.sum() - 0.5
    return is_short and bool((excess if has_majority else -excess) > _MIN_MARGIN)
