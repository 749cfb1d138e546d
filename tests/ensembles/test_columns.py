"""Tables with text, categories, dates and gaps, as every estimator takes them."""

import pickle
from datetime import UTC, date, datetime

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_array_equal

import ensembles
from ensembles import DecisionTreeClassifier, DecisionTreeRegressor
from ensembles.columns import Coded, learn_coding
from tests.ensembles.test_contract import NAMES

NAN, DAY = np.nan, 86_400
DAYS = ["1970-01-02", None, "1970-01-01"]


@pytest.mark.parametrize(
    ("column", "values", "labels"),
    [
        (pd.Series(["b", None, "a"]), [1, NAN, 0], ("a", "b")),
        (pd.Series(["b", NAN, "a"], dtype=object), [1, NAN, 0], ("a", "b")),
        (pd.Series(["b", pd.NA, "a"], dtype="string"), [1, NAN, 0], ("a", "b")),
        (pd.Series(["NA", "", "nan"]), [1, 0, 2], ("", "NA", "nan")),
        (pd.Categorical([10, None, 2], [2, 5, 10]), [1, NAN, 0], (2, 10)),
        (pd.Categorical(["2", "1", "2"]), [1, 0, 1], ("1", "2")),
        (pd.Series(["2", None, "1.5"]), [2, NAN, 1.5], ()),
        (pd.Series([True, False, True]), [1, 0, 1], ()),
        (pd.Series([True, pd.NA, False], dtype="boolean"), [1, NAN, 0], ()),
        (pd.Series([3, pd.NA, 1], dtype="Int64"), [3, NAN, 1], ()),
        (pd.Series([None, None, None]), [NAN] * 3, ()),
        (pd.to_datetime(DAYS), [DAY, NAN, 0], ()),
        (pd.to_datetime(DAYS).tz_localize("Etc/GMT+1"), [DAY + 3600, NAN, 3600], ()),
        (pd.to_timedelta(["1D", None, "2s"]), [DAY, NAN, 2], ()),
        ([date(1970, 1, 2), pd.NaT, datetime(1970, 1, 1, 0, 1, tzinfo=UTC)], [DAY, NAN, 60], ()),
    ],
)
def test_a_column_of_a_data_frame(column, values, labels):
    coded = learn_coding(pd.DataFrame({"x": column, "plain": [1, 2, 3]}))
    assert_array_equal(coded.values, np.column_stack([values, [1, 2, 3]]))
    assert coded.categories == (labels, ())


@pytest.mark.parametrize("convert", [list, np.array, lambda rows: np.array(rows, object)])
def test_rows_of_text_and_numbers(convert):
    coded = learn_coding(convert([["b", 1.5], [NAN, 2], ["a", NAN]]))
    assert_array_equal(coded.values, [[1, 1.5], [NAN, 2], [0, NAN]])
    assert coded.categories == (("a", "b"), ())


def test_an_array_of_dates():
    assert_array_equal(learn_coding(np.array([DAYS], "M8[D]")).values, [[DAY, NAN, 0]])


@pytest.mark.parametrize("name", NAMES)
def test_every_estimator_learns_a_set_of_categories_and_a_gap(name):
    colours = ["amber", "blue", "cyan", "dun", None] * 12
    X = pd.DataFrame({"colour": colours, "day": pd.Timestamp("2020-01-01"), "on": True})
    y = [1, 0, 1, 0, 1] * 12
    model = getattr(ensembles, name)(max_depth=1).fit(X, y)
    model = pickle.loads(pickle.dumps(model))
    assert model.categories_ == (("amber", "blue", "cyan", "dun"), (), ())
    assert model.score(X, y) > 0.9
    # The codes come from the fit, and not from the rows that are predicted.
    assert_array_equal(model.predict(X[3:5].astype({"colour": "category"})), model.predict(X)[3:5])
    assert_array_equal(model.predict(X.to_numpy().tolist()), model.predict(X))


@pytest.mark.parametrize("common", ["a", "b"])
def test_a_new_category_or_gap_goes_to_the_heavier_side(common):
    X = [["a"], ["b"], [common]]
    model = DecisionTreeClassifier().fit(X, np.ravel(X))
    assert model.predict([["new"], [None]]).tolist() == [common] * 2
    assert model.predict(np.array([[NAN]])).tolist() == [common]


def test_categories_that_are_numbers_are_matched_by_value():
    X = pd.DataFrame({"ward": pd.Categorical([10, 20, 30, 30])})
    model = DecisionTreeRegressor(1).fit(X, [0, 5, 0, 0])
    assert model.predict(np.array([[20.0], [1.0], [30.0]])).tolist() == [5, 0, 0]


def test_coded_points_are_matched_by_label():
    model = DecisionTreeRegressor().fit(
        Coded(np.array([[0.0], [1], [1]]), (("a", "b"),)), [3, 7, 7]
    )
    assert model.predict(np.array([[0.0], [1], [2]])).tolist() == [3, 7, 7]
    assert model.predict([["a"], ["b"]]).tolist() == [3, 7]
    assert model.predict(Coded(np.array([[0.0], [1], [2]]), (("z", "a"),))).tolist() == [7, 3, 7]


def test_the_limits_themselves_are_allowed():
    names = [[f"c{k}"] for k in range(255)]
    assert DecisionTreeRegressor().fit(names, range(255)).score(names, range(255)) == 1
    assert DecisionTreeRegressor().fit(np.eye(2, 2000), [0, 1]).n_features_in_ == 2000


@pytest.mark.parametrize(
    ("X", "cause"),
    [
        (pd.DataFrame({"id": [f"c{k}" for k in range(256)]}), "'id' has 256 categories.* 255"),
        (pd.DataFrame(np.eye(2, 2001)).add_prefix("g"), "2,001 features.* 2,000.*'g2000'"),
        (pd.DataFrame({"age": [30, "?"]}), "row 1, column 'age' .* not a number: '\\?'"),
        (pd.DataFrame({"tags": [["a"], ["b"]]}), "column 'tags' must hold numbers, text or dates"),
        (Coded(np.array([[0.0], [2]]), (("a", "b"),)), "column 0 must hold codes from 0 to 1"),
        (Coded(np.array([[0.0], [0.5]]), (("a", "b"),)), "column 0 must hold codes"),
        (Coded(np.eye(2), ((),)), "2 features, but labels for 1"),
    ],
)
def test_a_table_that_cannot_be_fitted_is_refused_by_column(X, cause):
    with pytest.raises(ValueError, match=cause):
        DecisionTreeClassifier().fit(X, [0, 1])


def test_swapped_columns_are_noticed():
    model = DecisionTreeClassifier().fit([["a", 1], ["b", 2]], [0, 1])
    with pytest.raises(ValueError, match=r"column 0 .* is 1, but the model was fitted on text"):
        model.predict([[1, "a"]])
