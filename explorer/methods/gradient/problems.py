"""Fresh problems for gradient boosting: two stumps on a few points along a line."""

from random import Random
from typing import Literal

import ensembles
from explorer.document.scene import Scene, Workspace
from explorer.methods.additive.problems import RATE, ROUNDS, candidate, is_fair
from explorer.methods.gradient.losses import OF_CLASSES, OF_NUMBERS
from explorer.methods.gradient.settings import GradientSettings
from explorer.methods.questions import Problem


def problem(rng: Random, scene: Scene) -> Problem:
    """With the scene's loss, but for Huber's and the quantile, which give way to the squared."""
    own, classifies = scene.settings["gradient"], scene.workspace is Workspace.CLASSIFY
    loss: Literal["absolute", "square"] = "absolute" if own.loss == "absolute" else "square"
    settings = GradientSettings(ROUNDS, RATE, depth=1, loss=loss, class_loss=own.class_loss)
    kind = (
        ensembles.GradientBoostingClassifier if classifies else ensembles.GradientBoostingRegressor
    )
    words = OF_CLASSES[own.class_loss] if classifies else OF_NUMBERS[loss]
    model = kind(**settings.for_estimator(), loss=words.estimator_name)
    while True:
        points = candidate(rng, classifies)
        if is_fair(model.fit(points.features, points.target).additive_):
            return Problem(points, settings)
