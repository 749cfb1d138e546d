"""What every estimator promises."""

import pickle
import threading

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import ensembles
from tests.ensembles.samples import noisy, wave

NAMES = [
    method + task
    for method in (
        "AdaBoost",
        "DecisionTree",
        "Bagging",
        "RandomForest",
        "GradientBoosting",
        "NewtonBoosting",
    )
    for task in ("Classifier", "Regressor")
]


@pytest.fixture(params=[*NAMES, "real", "gentle", "logit"])
def model(request):
    if request.param not in NAMES:
        return ensembles.AdaBoostClassifier(8, variant=request.param)
    model = getattr(ensembles, request.param)()
    return model.set_params(n_estimators=8) if "n_estimators" in model.get_params() else model


def points_for(model, n=60, seed=0):
    n_classes = 3 if getattr(model, "variant", "discrete") == "discrete" else 2
    return noisy(n, n_classes, seed=seed) if is_classifier(model) else wave(n, 2, seed)


@pytest.fixture
def data(model):
    return points_for(model)


def test_settings_follow_scikit_learn(model, data):
    assert (
        is_classifier(model) == type(model).__name__.endswith("Classifier") != is_regressor(model)
    )
    settings = model.set_params(max_depth=2).get_params()
    assert model.fit(*data) is model
    assert model.get_params() == clone(model).get_params() == settings
    assert not hasattr(clone(model), "trees_")
    assert "max_depth=2" in repr(model)
    with pytest.raises(ValueError, match="no setting 'depth'"):
        model.set_params(depth=2)


def test_pipelines_and_searches(model):
    X, y = points_for(model, 200)
    pipeline = make_pipeline(StandardScaler(), model)
    assert cross_val_score(pipeline, X, y, cv=2).mean() > 0.45
    search = GridSearchCV(model, {"max_depth": [1, 3]}, cv=2, error_score="raise").fit(X, y)
    assert_array_equal(
        search.predict(X), model.set_params(**search.best_params_).fit(X, y).predict(X)
    )


def test_any_kind_of_array_gives_the_same_model(model, data):
    X, y = data[0].astype(np.float32), data[1]
    expected = model.fit(X, y).predict(X)
    frozen = X.astype(float)
    frozen.flags.writeable = False
    for points, targets in [
        (X.tolist(), y.tolist()),
        (pd.DataFrame(X, columns=["a", "b"]), pd.Series(y)),
        (np.asfortranarray(X, dtype=float), y),
        (np.repeat(X, 2, axis=1)[:, ::2], np.repeat(y, 2)[::2]),
        (frozen, y),
    ]:
        assert_array_equal(model.fit(points, targets).predict(points), expected)


def test_a_column_of_targets_is_taken_with_a_warning(model, data):
    X, y = data
    expected = model.fit(X, y).predict(X)
    with pytest.warns(UserWarning, match="column-vector y"):
        assert_array_equal(model.fit(X, y[:, None]).predict(X), expected)


def test_columns_in_another_order_are_refused(model, data):
    table = pd.DataFrame(data[0], columns=["a", "b"])
    with pytest.raises(ValueError, match=r"fitted on \['a', 'b'\]"):
        model.fit(table, data[1]).predict(table[["b", "a"]])
    assert not hasattr(model.fit(*data), "feature_names_in_")


def test_pickling(model, data):
    model.fit(*data)
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(data[0]), model.predict(data[0]))


def test_stages_are_the_smaller_models(model, data):
    X, y = points_for(model, 17_000, seed=1)  # More than one block of points.
    stages = list(model.fit(*data).staged_predict(X))
    assert len(stages) == len(model.ensemble_) == len(model.estimator_weights_)
    assert_array_equal(stages[-1], model.predict(X))
    errors = [np.mean(s != y if is_classifier(model) else (s - y) ** 2) for s in stages]
    assert_allclose(model.staged_errors(X, y), errors)
    if is_regressor(model):
        assert_array_equal([model.predict_after(X, t + 1) for t in range(len(stages))], stages)
    if len(stages) > 1:
        assert_array_equal(model.set_params(n_estimators=3).fit(*data).predict(X), stages[2])


def test_the_score_is_scikit_learns(model, data):
    X, y = points_for(model, seed=1)
    metric = accuracy_score if is_classifier(model) else r2_score
    assert model.fit(*data).score(X, y) == pytest.approx(metric(y, model.predict(X)))


@pytest.mark.parametrize("name", NAMES[::2])
def test_labels_unseen_in_fit_are_wrong(name):
    model = getattr(ensembles, name)().fit([[0], [1]] * 20, ["b", "c"] * 20)
    assert model.staged_errors([[0], [0], [1], [1]], ["a", "b", "c", "d"])[-1] == 0.5


@pytest.mark.parametrize(
    ("X", "y", "expected"),
    [
        ([[1, 2]], [7], 7),
        ([[1, 2], [3, 4], [5, 0]], [7, 7, 7], 7),
    ],
)
def test_one_point_or_one_class_gives_the_trivial_model(model, X, y, expected):
    assert model.fit(X, y).predict([[0, 0], [9, 9]]).tolist() == [expected] * 2
    assert model.staged_errors(X, y).max() == 0


def test_a_constant_feature_is_never_split_on(model, data):
    X = np.column_stack([np.ones(60), data[0][:, 0]])
    assert set(model.fit(X, data[1]).trees_.feature) == {-1, 1}


def test_duplicates_with_opposite_labels_give_one_answer_everywhere(model):
    predicted = model.fit([[1, 1]] * 2, [0, 1]).predict([[0, 0], [1, 1], [2, 2]])
    assert 0 <= predicted.min() == predicted.max() <= 1


def test_no_points_can_be_predicted_but_not_fitted(model, data):
    assert model.fit(*data).predict(np.empty((0, 2))).shape == (0,)
    with pytest.raises(ValueError, match="at least one point"):
        model.fit(np.empty((0, 2)), [])


@pytest.mark.parametrize("bad", [np.inf, -np.inf, "tall"])
def test_a_bad_value_is_named_by_row_and_column(model, data, bad):
    X = data[0].tolist()
    X[3][1] = bad
    with pytest.raises(ValueError, match="row 3, column 1"):
        model.fit(X, data[1])
    with pytest.raises(ValueError, match="row 3, column 1"):
        model.fit(*data).predict(X)


@pytest.mark.parametrize("y", [[1, 2, np.nan], [1, 2, None], pd.array([1, 2, pd.NA], dtype=object)])
def test_a_missing_target_is_named_by_row(model, y):
    with pytest.raises(ValueError, match="y at row 2"):
        model.fit([[1], [2], [3]], y)


def test_a_missing_label_among_text_is_not_a_class():
    with pytest.raises(ValueError, match="y at row 1"):
        ensembles.AdaBoostClassifier().fit([[1], [2]], ["a", np.nan])


def test_bad_shapes_are_named(model, data):
    X, y = data
    for call, cause in [
        (lambda: model.predict(X), "not fitted"),
        (lambda: model.fit(X[:, 0], y), "reshape"),
        (lambda: model.fit([[1, 2], [3]], [0, 1]), "differ in length"),
        (lambda: model.fit(X + 1j, y), "real numbers"),
        (lambda: model.fit(X, y[1:]), "60 rows"),
        (lambda: model.fit(X, y).predict(X[:, :1]), "fitted on 2"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_bad_settings_are_named(model, data):
    for name in model.get_params():
        for bad in (np.inf if name in ("init", "base_score") else -2, "many", np.nan):
            with pytest.raises(ValueError, match=name):
                clone(model).set_params(**{name: bad}).fit(*data)


@pytest.mark.parametrize("inline_size", [0, 10**6])
def test_progress_rises_to_one_on_the_calling_thread(model, inline_size, monkeypatch):
    monkeypatch.setattr("ensembles.progress._MAX_INLINE_SIZE", inline_size)
    calls = []
    if "n_estimators" in model.get_params():
        model.set_params(n_estimators=60, max_depth=4)
    if "learning_rate" in model.get_params():
        model.set_params(learning_rate=0.01)
    model.fit(
        *points_for(model, 20_000), progress=lambda s: calls.append((s, threading.get_ident()))
    )
    shares, threads = zip(*calls, strict=True)
    assert list(shares) == sorted(shares)
    assert shares[-1] == 1
    if inline_size:  # From another thread the reports come by the clock.
        assert (len(shares) > 2) == (len(model.trees_) > 1)
    assert set(threads) == {threading.get_ident()}


def test_raising_from_progress_cancels_and_keeps_the_earlier_model(model, data):
    def cancel(share):
        raise InterruptedError

    before, threads = model.fit(*data).predict(data[0]), set(threading.enumerate())
    with pytest.raises(InterruptedError):
        model.fit(*points_for(model, 20_000), progress=cancel)
    for thread in set(threading.enumerate()) - threads:
        thread.join(30)
        assert not thread.is_alive()
    assert_array_equal(model.predict(data[0]), before)


@pytest.mark.parametrize("name", NAMES[::2])
def test_a_classifier_refuses_measurements_as_labels(name):
    model, (X, y) = getattr(ensembles, name)(), wave(2_000)
    with pytest.raises(ValueError, match="2,000 classes"):
        model.fit(X, np.arange(2_000))
    for continuous in (y, y.astype(object), y.astype(np.float32), np.sign(y) / 2):
        with pytest.raises(ValueError, match=r"continuous.*astype\(str\)"):
            model.fit(X, continuous)
    assert model.fit(X[:4], [1.0, 2.0] * 2).classes_.tolist() == [1, 2]
    assert model.fit(X[:4], np.array([0.5, 1.5] * 2).astype(str)).classes_.tolist() == [
        "0.5",
        "1.5",
    ]
