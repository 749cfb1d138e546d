"""Getting every kernel ready before anyone waits for it."""

import numpy as np

from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from ensembles.estimators.bagging import RandomForestClassifier, RandomForestRegressor
from ensembles.estimators.gradient_boosting import GradientBoostingRegressor
from ensembles.importance import permutation_importance
from ensembles.trees.structure import WIDE


def compile_kernels() -> None:
    """Compile each kernel, or load it from the cache, by fitting and querying tiny models."""
    X = np.arange(8.0).reshape(4, 2)
    y = np.array([0, 1, 1, 0])

    classifier = AdaBoostClassifier(n_estimators=2).fit(X, y)
    classifier.predict(X)
    classifier.staged_errors(X, y)
    classifier.stump_errors(2)
    classifier.trees_.goes_left(0, X)
    classifier.tied_stumps(2)
    classifier.trees_[:1].predict(np.zeros((1, WIDE)))

    forest = RandomForestClassifier(n_estimators=2).fit(X, y)
    forest.staged_oob_errors()
    forest.allowed_features(0)
    permutation_importance(forest, X, y)
    RandomForestRegressor(n_estimators=2).fit(X, y).staged_errors(X, y)

    regressor = AdaBoostRegressor(n_estimators=2).fit(X, y)
    regressor.ensemble_.scores(X)
    regressor.staged_errors(X, y)
    regressor.sample_weights(1)
    regressor.draws(1)

    GradientBoostingRegressor(n_estimators=2, max_bins=2).fit(X, y).predict(X)
