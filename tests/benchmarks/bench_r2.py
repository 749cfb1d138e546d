"""AdaBoost.R2 with 100 trees of depth 4: the time per round kept, as either may stop early."""

import numpy as np
from sklearn import ensemble, tree

from ensembles import AdaBoostRegressor
from tests.benchmarks import shapes
from tests.benchmarks.harness import Row, timed


def row(name, shape, n):
    X, y = shape(n)
    ours = AdaBoostRegressor(100, max_depth=4)
    theirs = ensemble.AdaBoostRegressor(
        tree.DecisionTreeRegressor(max_depth=4), n_estimators=100, random_state=0
    )
    our_time = timed(lambda: ours.fit(X, y), budget=1.0) / len(ours.trees_)
    their_time = timed(lambda: theirs.fit(X, y), budget=1.0) / len(theirs.estimators_)
    X_test, y_test = shape(2_000, seed=1)
    our_error, their_error = (np.mean((m.predict(X_test) - y_test) ** 2) for m in (ours, theirs))
    if our_error > 1.25 * their_error:
        raise RuntimeError(f"{name}: a test error of {our_error} against {their_error}")
    return Row(f"A round of R2, {n:,} points, {name}", our_time, their_time, "scikit-learn", 4)


def run():
    for n in (200, 2_000, 20_000):
        yield row("wave", shapes.wave, n)
    for name, shape in shapes.OTHER_NUMBERS.items():
        yield row(name, shape, 2_000)
