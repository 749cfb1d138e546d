"""Test error beside scikit-learn's, with the same settings, averaged over seeds."""

from functools import partial

import numpy as np
import pytest
from sklearn import config_context, datasets, ensemble
from sklearn.model_selection import train_test_split

import ensembles

TREES = 12
"""Few, because nearly all the time goes to scikit-learn's cost per tree."""
NUMBERS = {
    "friedman1": partial(datasets.make_friedman1, 500, noise=1),
    "friedman2": partial(datasets.make_friedman2, 500, noise=125),
    "friedman3": partial(datasets.make_friedman3, 500, noise=0.1),
    "diabetes": lambda random_state: datasets.load_diabetes(return_X_y=True),
}


@pytest.fixture(autouse=True)
def _spare_scikit_learn_its_checks():
    with config_context(assume_finite=True, skip_parameter_validation=True):
        yield


def pair(method, task, d, seed):
    """scikit-learn's forest with every feature is its Bagging of trees, and fits sooner."""
    settings = {"n_estimators": TREES, "random_state": seed}
    if method == "AdaBoost":
        return ensembles.AdaBoostRegressor(**settings), ensemble.AdaBoostRegressor(**settings)
    settings["criterion"] = "entropy" if task == "Classifier" else "squared_error"
    drawn = int(np.sqrt(d)) if task == "Classifier" else max(1, d // 3)
    features = d if method == "Bagging" else drawn
    theirs = getattr(ensemble, f"RandomForest{task}")(**settings, max_features=features)
    return getattr(ensembles, method + task)(**settings), theirs


@pytest.mark.parametrize("method", ["Bagging", "RandomForest"])
@pytest.mark.parametrize(("name", "seeds"), [("wine", 20), ("breast_cancer", 8), ("digits", 4)])
def test_accuracy_is_at_most_a_point_and_a_half_lower(method, name, seeds):
    X, y = getattr(datasets, f"load_{name}")(return_X_y=True)
    scores = []
    for seed in range(seeds):
        train, test, y_train, y_test = train_test_split(X, y, test_size=0.4, random_state=seed)
        models = pair(method, "Classifier", X.shape[1], seed)
        scores.append([model.fit(train, y_train).score(test, y_test) for model in models])
    ours, theirs = np.mean(scores, axis=0)
    assert ours >= theirs - 0.015


@pytest.mark.parametrize("method", ["AdaBoost", "Bagging", "RandomForest"])
@pytest.mark.parametrize("name", NUMBERS)
def test_squared_error_is_at_most_five_percent_higher(method, name):
    errors = []
    for seed in range(20):
        X, y = NUMBERS[name](random_state=seed)
        train, test, y_train, y_test = train_test_split(X, y, train_size=150, random_state=seed)
        models = pair(method, "Regressor", X.shape[1], seed)
        errors.append(
            [np.mean((m.fit(train, y_train).predict(test) - y_test) ** 2) for m in models]
        )
    ours, theirs = np.mean(errors, axis=0)
    assert ours <= 1.05 * theirs
