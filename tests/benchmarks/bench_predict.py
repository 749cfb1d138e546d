"""Each model, fitted to 2,000 points, predicting 100,000 new ones on one core.

The peer of Bagging is scikit-learn's forest with every feature allowed. It is the same model as
its Bagging, which copies and checks the points again for every tree.
"""

from sklearn import ensemble, tree

import ensembles
from tests.benchmarks import shapes
from tests.benchmarks.harness import Row, timed


def classifiers():
    entropy_tree = tree.DecisionTreeClassifier(criterion="entropy", random_state=0)
    return [
        (ensembles.AdaBoostClassifier(), ensemble.AdaBoostClassifier(random_state=0)),
        (ensembles.DecisionTreeClassifier(), entropy_tree),
        (
            ensembles.BaggingClassifier(),
            ensemble.RandomForestClassifier(criterion="entropy", max_features=None, random_state=0),
        ),
        (
            ensembles.RandomForestClassifier(),
            ensemble.RandomForestClassifier(criterion="entropy", random_state=0),
        ),
    ]


def regressors():
    return [
        (ensembles.AdaBoostRegressor(), ensemble.AdaBoostRegressor(random_state=0)),
        (ensembles.DecisionTreeRegressor(), tree.DecisionTreeRegressor(random_state=0)),
        (ensembles.BaggingRegressor(), ensemble.RandomForestRegressor(random_state=0)),
        (
            ensembles.RandomForestRegressor(),
            ensemble.RandomForestRegressor(max_features=1 / 3, random_state=0),
        ),
    ]


def row(name, shape, ours, theirs):
    training, (X, y) = shape(2_000), shape(100_000, seed=1)
    ours.fit(*training)
    if hasattr(theirs, "n_estimators"):  # Boosting may stop early: give both the same number.
        theirs.set_params(n_estimators=len(ours.trees_)).fit(*training)
        ours.set_params(n_estimators=len(theirs.estimators_)).fit(*training)
    else:
        theirs.fit(*training)
    our_score, their_score = (model.score(X[:5_000], y[:5_000]) for model in (ours, theirs))
    if our_score < their_score - 0.1:
        raise RuntimeError(f"{ours} on {name}: a score of {our_score} against {their_score}")
    our_time = timed(lambda: ours.predict(X), budget=1.0)
    their_time = timed(lambda: theirs.predict(X), budget=1.0)
    return Row(f"{type(ours).__name__}.predict, {name}", our_time, their_time, "scikit-learn", 2)


def run():
    for name, shape, models in (
        ("moons", shapes.moons, classifiers),
        ("ten classes", shapes.ten_classes, classifiers),
        ("30 features", shapes.thirty_features, classifiers),
        ("wave", shapes.wave, regressors),
        ("30 features", shapes.OTHER_NUMBERS["30 features"], regressors),
    ):
        for ours, theirs in models():
            yield row(name, shape, ours, theirs)
