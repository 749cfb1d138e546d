"""Permutation importance against shuffling each column and predicting afresh."""

import numpy as np
import pandas as pd
import pytest

import ensembles
from ensembles import permutation_importance
from tests.ensembles.samples import line, noisy, wave

CLASSIFIERS = {
    "adaboost": lambda: ensembles.AdaBoostClassifier(n_estimators=12),
    "tree": ensembles.DecisionTreeClassifier,
    "forest": lambda: ensembles.RandomForestClassifier(n_estimators=6),
    "gradient": lambda: ensembles.GradientBoostingClassifier(n_estimators=6),
    "newton": lambda: ensembles.NewtonBoostingClassifier(n_estimators=6),
}
REGRESSORS = {
    "r2": lambda: ensembles.AdaBoostRegressor(n_estimators=7),
    "tree": ensembles.DecisionTreeRegressor,
    "forest": lambda: ensembles.RandomForestRegressor(n_estimators=6),
    "gradient": lambda: ensembles.GradientBoostingRegressor(n_estimators=6),
}


def brute_force(error, X, repeats, seed):
    X, rng = pd.DataFrame(X), np.random.default_rng(seed)
    orders = [rng.permutation(len(X)) for _ in range(repeats)]

    def shuffled(column, order):
        table = X.copy()
        table[column] = X[column].to_numpy()[order]
        return table

    return np.array([[error(shuffled(c, order)) - error(X) for order in orders] for c in X])


def table(X, seed):
    """With gaps, and a column of categories."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(np.where(rng.random(X.shape) < 0.1, np.nan, X)).add_prefix("x")
    return frame.assign(x0=np.array(list("dacb"))[np.floor(X[:, 0]).astype(int) % 4])


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("name", CLASSIFIERS)
def test_the_rise_in_mistakes_equals_brute_force(name, classes):
    (X, y), (tests, truth) = (noisy(70, classes, 4, seed) for seed in (0, 1))
    model, tests = CLASSIFIERS[name]().fit(table(X, 0), y), table(tests, 1)
    truth[:3], w = 9, np.arange(70) % 3
    found = permutation_importance(model, tests, truth, n_repeats=3, sample_weight=w)

    def error(rows):
        return np.average(model.predict(rows) != truth, weights=w)

    assert found.error == pytest.approx(error(tests))
    assert found.importances == pytest.approx(brute_force(error, tests, 3, 0))


@pytest.mark.parametrize("root", [False, True])
@pytest.mark.parametrize("name", REGRESSORS)
def test_the_rise_in_squared_error_equals_brute_force(name, root):
    (X, y), (tests, truth) = (wave(70, 4, seed) for seed in (0, 1))
    model, tests = REGRESSORS[name]().fit(table(X, 0), y), table(tests, 1)
    found = permutation_importance(model, tests, truth, n_repeats=3, random_state=7, root=root)

    def error(rows):
        return np.mean((model.predict(rows) - truth) ** 2) ** (0.5 if root else 1)

    expected = brute_force(error, tests, 3, 7)
    assert found.error == pytest.approx(error(tests))
    assert found.importances == pytest.approx(expected)
    assert found.importances_mean == pytest.approx(expected.mean(axis=1))
    assert found.importances_std == pytest.approx(expected.std(axis=1))


@pytest.mark.parametrize("classifies", [True, False])
def test_out_of_bag_each_row_is_judged_by_the_trees_that_never_drew_it(classifies):
    X, y = noisy(60, 3, 4) if classifies else wave(60, 4)
    model = (CLASSIFIERS if classifies else REGRESSORS)["forest"]().fit(X, y)
    unseen = np.array([model.bootstrap_counts(t) == 0 for t in range(6)])
    judged = np.flatnonzero(unseen.any(axis=0))

    def error(rows):
        answers = model.trees_.predict(rows.to_numpy())
        heard = [answers[unseen[:, i], i] for i in judged]
        if classifies:
            return np.mean([np.bincount(each.astype(int)).argmax() for each in heard] != y[judged])
        return np.mean(([each.mean() for each in heard] - y[judged]) ** 2)

    found = permutation_importance(model, X, y, out_of_bag=True, n_repeats=2)
    assert found.n_rows == len(judged) < 60
    assert found.error == pytest.approx(model.staged_oob_errors()[-1])
    assert found.importances == pytest.approx(brute_force(error, X, 2, 0))


def test_a_column_that_no_tree_asks_about_scores_exactly_0_on_any_number_of_threads():
    X, y = wave(200, 2)
    X = np.column_stack([X, np.zeros(200)])
    model = REGRESSORS["forest"]().fit(X, y)
    X[:, 2] = y
    one, three = (permutation_importance(model, X, y, n_jobs=jobs).importances for jobs in (1, 3))
    assert np.array_equal(one, three)
    assert one[:2].all()
    assert not one[2].any()


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_the_rise_in_rmse_is_in_the_units_of_the_target(unit):
    X, y = wave(40, 2)
    plain, scaled = (
        permutation_importance(REGRESSORS["tree"]().fit(X, y * u), X, y * u, root=True).importances
        for u in (1, unit)
    )
    assert scaled / unit == pytest.approx(plain)


def test_raising_from_progress_cancels():
    X, y = wave()
    with pytest.raises(ZeroDivisionError):
        permutation_importance(REGRESSORS["tree"]().fit(X, y), X, y, progress=lambda _: 1 / 0)


def test_bad_input_is_refused_with_its_cause():
    X, y = noisy()
    forest, boosted = (CLASSIFIERS[name]().fit(X, y) for name in ("forest", "adaboost"))
    for cause, model, rows, options in [
        ("not fitted", CLASSIFIERS["tree"](), X, {}),
        ("has no bag", boosted, X, {"out_of_bag": True}),
        ("the rows that were fitted", forest, X[:9], {"out_of_bag": True}),
        ("No row is left", forest, X, {"out_of_bag": np.zeros((6, 60), bool)}),
        ("n_repeats", forest, X, {"n_repeats": 0}),
        ("lacks a feature", forest.ensemble_, line(y), {}),
        ("at least one tree", forest.ensemble_[:0], X, {}),
    ]:
        with pytest.raises(ValueError, match=cause):
            permutation_importance(model, rows, y[: len(rows)], **options)
    with pytest.raises(TypeError, match="not str"):
        permutation_importance("forest", X, y)
