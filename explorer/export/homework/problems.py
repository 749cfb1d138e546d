"""Problems that can be solved by hand, and their exact solutions. No Qt."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from explorer.data.dataset import InputError
from explorer.data.examples.generators import SIGNS
from explorer.data.points import Points, Task
from explorer.document.scale import scale_of
from explorer.methods.adaboost.rounds import Round, Rounds
from explorer.methods.label_encoding import LabelEncoding

ROUNDS = 3
GRID = 9
"""Drawn points have whole coordinates from 1 to this."""
MAX_COPIES = 500
MAX_SEED = 2**31 - 1
MAX_POINTS = 12

_LONGEST_DENOMINATOR = 160
_LONGEST_COORDINATE = 6
_MIN_SCORE = 0.05
"""A sum of rounded votes that is this far from 0 still has the right sign."""


@dataclass(frozen=True, eq=False)
class Exercise:
    points: Points
    encoding: LabelEncoding
    rounds: Rounds

    @classmethod
    def fitted(cls, points: Points, positive: int | None = None) -> "Exercise":
        encoding = LabelEncoding.of(points, positive)
        model = AdaBoostClassifier(n_estimators=ROUNDS).fit(
            points.features, encoding.encode(points)
        )
        return cls(points, encoding, Rounds(model, encoding, len(points)))

    @property
    def steps(self) -> list[Round]:
        return [self.rounds[number] for number in range(1, ROUNDS + 1)]

    @property
    def signs(self) -> Ints:
        """(n,): yᵢ, as −1 or +1."""
        return 2 * self.encoding.encode(self.points) - 1

    @property
    def scores(self) -> Floats:
        """(n,): Σ αₜhₜ(xᵢ)."""
        return np.asarray(self.rounds.model.decision_function(self.points.features))

    def weights(self, after: int) -> list[Fraction]:
        exact = self.rounds.exact_after(after)
        assert exact is not None
        return [exact[point] for point in range(len(self.points))]


def fresh_seed() -> int:
    """One that a student cannot guess, as it reproduces the answers."""
    return secrets.randbelow(MAX_SEED + 1)


def drawn(seed: int) -> Iterator[Exercise]:
    """Different problems without end. Asking for more leaves the earlier ones as they were."""
    # Python promises the same `random()` in every version, which NumPy's generators do not.
    rng, seen = Random(seed), set()
    while True:
        points = _candidate(rng)
        key = points.features.tobytes(), points.target.tobytes()
        if key not in seen and _is_promising(points) and _is_fair(p := Exercise.fitted(points)):
            seen.add(key)
            yield p


def of_points(points: Points, positive: int | None = None) -> Exercise:
    """The user's own points as the problem. Stumps may tie there; the sheet gives the rule."""
    if reason := _why_not_by_hand(points):
        raise InputError(f"These points cannot be done by hand: {reason}.")
    problem = Exercise.fitted(points, positive)
    if problem.rounds.perfect:
        raise InputError("One stump separates these points. Put a point among the other class.")
    if problem.rounds.kept < ROUNDS:
        raise InputError(
            f"A worksheet has {ROUNDS} rounds, but on these points no stump beats chance in "
            f"round {problem.rounds.kept + 1}. Move or relabel a point."
        )
    return problem


def coordinate_text(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def _why_not_by_hand(points: Points) -> str:
    if points.task is not Task.CLASSIFY:
        return "a worksheet is about classification, and they are for regression"
    scales = (scale_of(points, feature) for feature in range(len(points.columns)))
    if len(points.columns) > 2 or points.weights is not None or not all(s.is_plain for s in scales):
        return "a worksheet has one or two columns of numbers, with no gaps or weights"
    if len(points) > MAX_POINTS:
        return f"there are {len(points):,}, and a worksheet holds {MAX_POINTS} at most"
    if (classes := len(np.unique(points.target))) != 2:
        return f"a worksheet needs two classes, and they have {classes}"
    longest = max(map(coordinate_text, points.features.ravel()), key=len)
    if len(longest) > _LONGEST_COORDINATE:
        return f"{longest} is too long a number. Snap the points to the grid, or round them"
    return ""


def _candidate(rng: Random) -> Points:
    """Points on the grid, labelled by the majority of three random stumps."""

    def below(bound: int) -> int:
        return int(rng.random() * bound)

    size, spots = 8 + below(3), set[tuple[int, int]]()
    while len(spots) < size:
        spots.add((1 + below(GRID), 1 + below(GRID)))
    stumps = [(below(2), 2 + below(GRID - 2), below(2)) for _ in range(ROUNDS)]
    ordered = sorted(spots)
    votes = (sum((spot[axis] <= cut) == side for axis, cut, side in stumps) for spot in ordered)
    return Points.of(ordered, [2 * vote > ROUNDS for vote in votes], SIGNS)


def _is_promising(points: Points) -> bool:
    return bool(3 <= points.target.sum() <= len(points) - 3)


def _is_fair(problem: Exercise) -> bool:
    """One right answer in each round, short fractions, and an ensemble that gets all right."""
    model = problem.rounds.model
    if problem.rounds.kept < ROUNDS or problem.rounds.perfect or (model.ties_ > 1).any():
        return False
    for step in problem.steps:
        before = np.array(problem.weights(step.number - 1))
        # A constant is not offered as an answer, so it must not do as well as the best cut.
        if before[step.wrong].sum() >= min(before[problem.signs == y].sum() for y in (-1, 1)):
            return False
    weights = (weight for after in range(ROUNDS + 1) for weight in problem.weights(after))
    short = all(weight.denominator <= _LONGEST_DENOMINATOR for weight in weights)
    return short and bool((problem.signs * problem.scores > _MIN_SCORE).all())
