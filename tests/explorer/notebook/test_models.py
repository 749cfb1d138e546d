"""`model=` and `explorer.trace`, against what the models themselves have fitted."""

import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble, tree
from sklearn.datasets import make_classification, make_friedman1
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import ensembles
import explorer
from explorer import storage
from explorer.notebook.documents import document_of

CLASSES = make_classification(120, 4, flip_y=0.2, random_state=1)
THREE = make_classification(120, 5, n_informative=3, n_classes=3, flip_y=0.2, random_state=1)
NUMBERS = make_friedman1(120, 5, noise=1, random_state=1)


def data_for(model):
    return CLASSES if "Classifier" in type(model).__name__ else NUMBERS


def error_of(model, X, y):
    if "Classifier" in type(model).__name__:
        return np.mean(model.predict(X) != y)
    return np.sqrt(np.mean((model.predict(X) - y) ** 2))


def last_error(rounds):
    return rounds.filter(like="training_").iloc[-1].item()


def test_the_rounds_of_the_ten_points_are_those_of_the_lecture():
    X = [(1, 5), (2, 2), (6, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 5), (9, 8), (10, 2)]
    rounds = explorer.trace(X, [1] * 5 + [-1] * 5).head(3)
    assert rounds["round"].tolist() == [1, 2, 3]
    assert rounds["error"].tolist() == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert rounds["alpha"].tolist() == pytest.approx(np.log([7 / 3, 11 / 3, 19 / 3]) / 2)


def test_the_table_says_why_it_ended():
    rounds = explorer.trace(pd.DataFrame({"coat": ["fur", "fur", "scales"]}), [0, 0, 1])
    assert (len(rounds), rounds.attrs["stop_reason"]) == (1, "perfect")


@pytest.mark.parametrize("data", [CLASSES, THREE], ids=["two classes", "three"])
@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"learning_rate": 0.5, "n_estimators": np.int64(20)},
        {"estimator": tree.DecisionTreeClassifier(max_depth=1, criterion="log_loss")},
        {"estimator": tree.DecisionTreeClassifier(max_depth=2), "n_estimators": 8},
    ],
)
def test_the_errors_and_votes_are_scikit_learns(settings, data):
    model = ensemble.AdaBoostClassifier(**settings, random_state=0).fit(*data)
    rounds = explorer.trace(*data, model=model)
    np.testing.assert_allclose(rounds["error"], model.estimator_errors_, rtol=1e-9)
    np.testing.assert_allclose(rounds["alpha"], model.estimator_weights_, rtol=1e-9)


@pytest.mark.parametrize(
    "model",
    [
        ensemble.GradientBoostingRegressor(n_estimators=9, learning_rate=0.4, init="zero"),
        ensemble.GradientBoostingRegressor(n_estimators=9, max_leaf_nodes=3, random_state=4),
        ensemble.GradientBoostingClassifier(n_estimators=9, loss="exponential", max_depth=1),
        ensemble.HistGradientBoostingRegressor(
            max_iter=9, max_depth=3, max_leaf_nodes=None, l2_regularization=2
        ),
        tree.DecisionTreeClassifier(max_depth=3, min_samples_leaf=4),
        tree.DecisionTreeRegressor(max_depth=3),
        ensembles.AdaBoostClassifier(n_estimators=9, variant="gentle"),
        ensembles.AdaBoostRegressor(n_estimators=9, loss="square", random_state=5),
        ensembles.GradientBoostingRegressor(loss="quantile", alpha=0.3, subsample=0.5, max_bins=9),
        ensembles.GradientBoostingRegressor(n_iter_no_change=2, random_state=3, init=1.5),
        ensembles.NewtonBoostingClassifier(n_estimators=3, gamma=1, base_score=0.2, reg_lambda=3),
        ensembles.BaggingRegressor(n_estimators=9, min_samples_leaf=3, random_state=7, n_jobs=1),
        ensembles.RandomForestRegressor(n_estimators=9, max_features=0.6, max_depth=4),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_model_that_carries_over_has_the_same_error_and_no_warning(model):
    X, y = data_for(model)
    rounds = explorer.trace(X, y, model=model)
    assert not hasattr(model, "n_features_in_")
    assert last_error(rounds) == pytest.approx(error_of(model.fit(X, y), X, y), rel=1e-6)


def test_xgboost_is_newton_boosting():
    xgboost = pytest.importorskip("xgboost")
    model = xgboost.XGBRegressor(n_estimators=5, max_depth=2, reg_lambda=4, tree_method="exact")
    model.set_params(max_bin=4)  # The exact method has no bins.
    expected = error_of(model.fit(*NUMBERS), *NUMBERS)
    assert last_error(explorer.trace(*NUMBERS, model=model)) == pytest.approx(expected, rel=1e-5)


@pytest.mark.parametrize(("max_features", "count"), [(None, 5), (1.0, 5), ("sqrt", 2), (3, 3)])
def test_max_features_means_what_it_does_in_scikit_learn(max_features, count):
    model = ensemble.RandomForestRegressor(2, max_features=max_features)
    assert explorer.trace(*NUMBERS, model=model).attrs["settings"]["features_per_split"] == count


@pytest.mark.parametrize(
    ("model", "lost"),
    [
        (
            ensemble.RandomForestClassifier(3, ccp_alpha=0.1, random_state=1, n_jobs=2),
            "random_state=1 (other rows are drawn), ccp_alpha=0.1",
        ),
        (
            ensemble.BaggingRegressor(tree.DecisionTreeRegressor(max_features=2), max_features=3),
            "max_features=3, estimator__max_features=2",
        ),
        (
            ensemble.AdaBoostRegressor(tree.DecisionTreeRegressor(), learning_rate=5),
            "learning_rate=5 (2 is used), estimator__max_depth=None (20 is used)",
        ),
        (
            ensemble.HistGradientBoostingClassifier(max_iter=2, max_depth=2, early_stopping=True),
            "early_stopping=True, max_leaf_nodes=31, min_samples_leaf=20",
        ),
        (ensemble.BaggingClassifier(max_features=1, max_samples=1.0), "max_features=1"),
        (ensemble.GradientBoostingRegressor(loss="huber", alpha=0.5), "alpha=0.5"),
        (
            tree.DecisionTreeRegressor(criterion="poisson", min_samples_leaf=0.1),
            "min_samples_leaf=0.1, criterion='poisson'",
        ),
    ],
    ids=lambda each: type(each).__name__,
)
def test_one_warning_names_what_is_not_carried_over(model, lost):
    with pytest.warns(UserWarning, match=type(model).__name__) as caught:
        explorer.trace(*data_for(model), model=model)
    (warning,) = caught
    assert str(warning.message).endswith(f"carried over: {lost}.")
    assert warning.filename == __file__


def test_the_other_second_derivative_of_three_classes_is_named():
    model = ensemble.HistGradientBoostingClassifier(
        max_iter=2, max_depth=2, max_leaf_nodes=None, min_samples_leaf=1
    )
    with pytest.warns(UserWarning, match=r"carried over: its h = p\(1 − p\)"):
        explorer.trace(*THREE, model=model)


def test_settings_beyond_the_controls_still_give_a_document_that_opens(tmp_path):
    model = ensembles.GradientBoostingClassifier(n_estimators=10**6, init=50, max_bins=7)
    with pytest.warns(UserWarning, match="init=50"):
        document = document_of(*CLASSES, model)
    storage.write_document(path := tmp_path / "a.ensemble", document)
    assert storage.read_document(path).scene.settings == document.scene.settings


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (LogisticRegression(), "LogisticRegression cannot be shown.*AdaBoost, GradientBoosting"),
        (tree.ExtraTreeClassifier(), "ExtraTreeClassifier cannot"),
        (make_pipeline(tree.DecisionTreeClassifier()), "Pipeline cannot"),
        (ensemble.BaggingClassifier(LogisticRegression()), "not with LogisticRegression"),
        (ensembles.BaggingClassifier(tree.DecisionTreeClassifier(), max_depth=2), "but its estim"),
        (ensemble.AdaBoostClassifier, r"write AdaBoostClassifier\(\)"),
    ],
)
def test_another_kind_of_estimator_is_refused_by_name(model, message):
    with pytest.raises(ValueError, match=message):
        explorer.trace(*CLASSES, model=model)


def test_the_model_decides_the_task():
    model = tree.DecisionTreeRegressor()
    assert "training_rmse" in explorer.trace(*CLASSES, model=model)
    with pytest.raises(ValueError, match="the task of DecisionTreeRegressor is 'regress'"):
        explorer.show(*CLASSES, task="classify", model=model)


def test_one_class_is_refused():
    with pytest.raises(ValueError, match="Every point has the class “a”"):
        explorer.trace([1, 2], ["a", "a"])


def test_a_trace_imports_neither_qt_nor_scikit_learn():
    code = "import sys, explorer; explorer.trace([1, 2, 3], list('aba')); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, timeout=300).split()
    assert {"PySide6", "sklearn"}.isdisjoint(modules)
