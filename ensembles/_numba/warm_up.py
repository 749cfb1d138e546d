"""Getting every kernel ready before anyone waits for it, by fitting and querying tiny models."""

from collections.abc import Callable

import numpy as np

from ensembles._numba.kernel import interpreter
from ensembles.dependence import restricted
from ensembles.ensemble import Ensemble
from ensembles.estimators.adaboost_classifier import AdaBoostClassifier
from ensembles.estimators.adaboost_regressor import AdaBoostRegressor
from ensembles.estimators.bagging import RandomForestClassifier, RandomForestRegressor
from ensembles.estimators.gradient_boosting import GradientBoostingRegressor
from ensembles.importance import permutation_importance
from ensembles.trees.regions import shade
from ensembles.trees.structure import WIDE, Trees

_X, _Y = np.arange(8.0).reshape(4, 2), np.array([0, 1, 1, 0])


def compile_kernels() -> None:
    """Compile each kernel, or load it from the cache, so that none runs as plain Python."""
    for stage in STAGES:
        run_compiled(stage)


def run_compiled(stage: Callable[[], None]) -> None:
    with interpreter.set_aside():
        stage()


def _regions() -> None:
    nothing = restricted(Ensemble.of_equals(Trees.joined([]), 2), [0], np.zeros((1, 1)), [0.0])
    shade(nothing, (0.0, 1.0), (0.0, 1.0), (2, 2))


def _adaboost() -> None:
    model = AdaBoostClassifier(n_estimators=2).fit(_X, _Y)
    model.predict(_X)
    model.staged_errors(_X, _Y)
    model.stump_errors(2)
    model.trees_.goes_left(0, _X)
    model.tied_stumps(2)
    model.trees_[:1].predict(np.zeros((1, WIDE)))


def _forests() -> None:
    model = RandomForestClassifier(n_estimators=2).fit(_X, _Y)
    model.staged_oob_errors()
    model.allowed_features(0)
    permutation_importance(model, _X, _Y, n_jobs=1)
    RandomForestRegressor(n_estimators=2).fit(_X, _Y).staged_errors(_X, _Y)


def _r2() -> None:
    model = AdaBoostRegressor(n_estimators=2).fit(_X, _Y)
    model.ensemble_.scores(_X)
    model.staged_errors(_X, _Y)
    model.sample_weights(1)
    model.draws(1)


def _gradient() -> None:
    GradientBoostingRegressor(n_estimators=2, max_bins=2).fit(_X, _Y).predict(_X)


STAGES = (_regions, _adaboost, _forests, _r2, _gradient)
"""In the order in which a new user is likely to need them."""
