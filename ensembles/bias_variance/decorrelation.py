"""One tree, forests and boosting on the same repeated training sets."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance.committees import model_seed
from ensembles.bias_variance.problems import TEST_SIZE, Problem, Purpose, stream
from ensembles.bias_variance.tally import Likeness, MemberTally, Split, Tally
from ensembles.checks import whole_number
from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from ensembles.estimators.bagging import RandomForestRegressor
from ensembles.estimators.decision_tree import DecisionTreeRegressor


@dataclass(frozen=True)
class Comparison:
    """The figures over the training sets so far.

    Attributes
    ----------
    tree : Split
    forests : Split
        With 1 … d features per split. The last is Bagging.
    likeness : Likeness
        Of the members of each of those forests.
    boosting : Split
        AdaBoost.R2 after 1, 2, … rounds. A run that stops early stays as it ended.
    truth : array of shape (points,)
        f where everything is measured.
    predictions : array of shape (d, points)
        What the newest set's forests predict there.
    """

    tree: Split
    forests: Split
    likeness: Likeness
    boosting: Split
    truth: Floats
    predictions: Floats


def decorrelation(
    problem: Problem, members: int = 50, sets: int = 100, seed: int = 0, boosted_depth: int = 2
) -> Iterator[Comparison]:
    """`members` is the number of trees in a forest, and of rounds of boosting."""
    whole_number("members", members, 2)
    points = problem.positions(stream(seed, Purpose.GRID), TEST_SIZE)
    truth = problem.truth(points)
    tree, forests, boosting = Tally(truth), MemberTally(truth), Tally(truth)
    for number in range(1, whole_number("sets", sets, 1) + 1):
        random = stream(seed, Purpose.TRAINING, number)
        X, y = problem.draw(random)
        state = model_seed(random)
        predictions = _forests(X, y, points, members, state)
        yield Comparison(
            tree.add(DecisionTreeRegressor().fit(X, y).predict(points)),
            *forests.add(predictions),
            boosting.add(_boosted(X, y, points, members, boosted_depth, state)),
            truth,
            predictions.mean(axis=1),
        )


def _forests(X: Floats, y: Floats, points: Floats, members: int, seed: int) -> Floats:
    """(d, members, points) what each tree predicts, with 1 … d features per split."""
    forests = (
        RandomForestRegressor(members, random_state=seed, n_jobs=1, max_features=features)
        for features in range(1, X.shape[1] + 1)
    )
    return np.array([forest.fit(X, y).trees_.predict(points) for forest in forests])


def _boosted(X: Floats, y: Floats, points: Floats, rounds: int, depth: int, seed: int) -> Floats:
    """(rounds, points)"""
    model = AdaBoostRegressor(rounds, max_depth=depth, random_state=seed).fit(X, y)
    stages = np.array(list(model.staged_predict(points)))
    return stages[np.minimum(np.arange(rounds), len(stages) - 1)]
