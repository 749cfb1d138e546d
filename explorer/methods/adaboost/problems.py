"""Fresh problems for AdaBoost: three rounds that are pleasant to do by hand."""

from dataclasses import replace
from random import Random

from ensembles.arrays import ROUNDING
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from explorer.data.examples.generators import SIGNS
from explorer.data.points import Points
from explorer.document.scene import Scene
from explorer.methods.adaboost.rounds import Rounds
from explorer.methods.adaboost.solutions import CLEAR_LEAD
from explorer.methods.label_encoding import LabelEncoding
from explorer.methods.problems import whole
from explorer.methods.questions import MAX_ROUNDS_ASKED, Problem

_LONGEST_DENOMINATOR = 160
_SHAPES = [(1, size) for size in range(6, 11)] + [(2, size) for size in range(7, 11)] * 3
"""How many features and points, as often as each should be drawn. Six in a plane always tie."""


def problem(rng: Random, scene: Scene) -> Problem:
    """It keeps the scene's criterion and its choice about the ½."""
    settings = replace(
        scene.settings["adaboost"],
        rounds=MAX_ROUNDS_ASKED,
        learning_rate=1.0,
        depth=1,
        picks=(),
        variant="discrete",
    )
    # The shape is drawn first, or those that are seldom fair would hardly appear.
    width, size = _SHAPES[whole(rng, 0, len(_SHAPES) - 1)]
    while not _is_fair(points := _candidate(rng, width, size), settings.criterion):
        pass
    return Problem(points, settings)


def _candidate(rng: Random, width: int, size: int) -> Points:
    """Points on the grid, labelled by the majority of three random stumps."""
    grid = 9 if width == 2 else 12
    spots = set[tuple[int, ...]]()
    while len(spots) < size:
        spots.add(tuple(whole(rng, 1, grid) for _ in range(width)))
    stumps = [
        (whole(rng, 0, width - 1), whole(rng, 2, grid - 1), whole(rng, 0, 1)) for _ in range(3)
    ]
    ordered = sorted(spots)
    votes = (sum((spot[axis] <= cut) == side for axis, cut, side in stumps) for spot in ordered)
    return Points.of(ordered, [vote >= 2 for vote in votes], SIGNS)


def _is_fair(points: Points, criterion: str) -> bool:
    """One right answer in each round, short fractions, and an ensemble that gets all right."""
    if not 2 <= points.target.sum() <= len(points) - 2:
        return False
    model = AdaBoostClassifier(MAX_ROUNDS_ASKED, criterion=criterion)
    model.fit(points.features, points.class_index)
    signs = 2 * points.class_index - 1
    if len(model.trees_) < MAX_ROUNDS_ASKED or not model.estimator_errors_.all():
        return False
    if (signs * model.decision_function(points.features) <= CLEAR_LEAD).any():
        return False
    rounds = Rounds(model, LabelEncoding.of(points, None), len(points))
    for now in (rounds[number] for number in range(1, MAX_ROUNDS_ASKED + 1)):
        # One class everywhere is an odd stump, so it must not do as well as the best cut.
        lighter_class = min(now.weights[signs == y].sum() for y in (-1, 1))
        if now.ties > 1 or now.error >= lighter_class - ROUNDING:
            return False
        exact = rounds.exact_after(now.number)
        assert exact is not None
        if any(exact[row].denominator > _LONGEST_DENOMINATOR for row in range(len(points))):
            return False
    return True
