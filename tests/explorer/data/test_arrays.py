from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest

from explorer.data.arrays import from_arrays
from explorer.data.dataset import InputError
from explorer.data.points import ColumnKind, Feature, Points, Task
from explorer.data.points_csv import points_csv


@pytest.mark.parametrize(
    ("y", "classes", "target"),
    [
        (["no", "yes", "None", "no"], ("None", "no", "yes"), [1, 2, 0, 1]),
        ([10, 2, 2.0, 10], ("2", "10"), [1, 0, 0, 1]),
        (np.array([1.0, -1, 1, 1]), ("-1", "1"), [1, 0, 1, 1]),
        (np.array([True, False, True, True]), ("False", "True"), [1, 0, 1, 1]),
        ([0.5, 1, 2, 0.5], (), [0.5, 1, 2, 0.5]),
        ([[10], [25], [31], [47]], (), [10, 25, 31, 47]),
    ],
)
def test_the_task_is_guessed_and_said(y, classes, target):
    dataset = from_arrays([1, 2, 3, 4], y)
    assert (dataset.points.classes, dataset.points.target.tolist()) == (classes, target)
    assert ("classification" if classes else "regression") in dataset.notes[-1]


def test_the_task_can_be_given():
    assert from_arrays([1, 2], [0, 1], "regress").points.task is Task.REGRESS


def test_frames_give_their_names():
    frame = pd.DataFrame({"len": [1, 2], "mass": [3.5, 4], "pet": pd.Categorical(["p", "q"])})
    points = from_arrays(frame[["len", "mass"]], frame["pet"]).points
    assert (points.feature_names, points.target_name) == (("len", "mass"), "pet")
    assert points.features.tolist() == [[1, 3.5], [2, 4]]
    assert from_arrays(frame["len"], frame["mass"]).points.feature_names == ("len",)


def test_a_frame_may_hold_text_dates_and_gaps():
    frame = pd.DataFrame(
        {
            "coat": ["short", None, "long"],
            "born": pd.to_datetime([None, "1970-01-03 12:00", "1969-12-31 00:00"]),
            "seen": [date(1970, 2, 1), None, date(1970, 1, 1)],
            "size": pd.Categorical([10, 2, None]),
            "tame": pd.array([None, True, False], "boolean"),
            "legs": pd.array([4, None, 2], "Int64"),
        }
    )
    points = from_arrays(frame, [0.5, 1.5, 2.25]).points
    assert points.columns == (
        Feature("coat", ColumnKind.CATEGORY, ("long", "short")),
        Feature("born", ColumnKind.DATE),
        Feature("seen", ColumnKind.DATE),
        Feature("size", ColumnKind.CATEGORY, ("2", "10")),
        Feature("tame", ColumnKind.CATEGORY, ("False", "True")),
        Feature("legs"),
    )
    gap = np.nan
    expected = [[1, gap, 31, 1, gap, 4], [gap, 2.5, gap, 0, 1, gap], [0, -1, 0, gap, 0, 2]]
    np.testing.assert_array_equal(points.features, expected)


@pytest.mark.parametrize(
    ("X", "kinds", "values"),
    [
        ([["b", 1], ["a", None]], "category number", [[1, 1], [0, np.nan]]),
        (np.array(["b", "a"]), "category", [[1], [0]]),
        (np.array(["1970-01-05", "NaT"], "datetime64[D]"), "date", [[4], [np.nan]]),
        (np.ma.array([7, 8], mask=[False, True]), "number", [[7], [np.nan]]),
        (pd.Series(["b", "a"]), "category", [[1], [0]]),
    ],
)
def test_so_may_lists_and_arrays(X, kinds, values):
    points = from_arrays(X, [0, 1]).points
    assert [column.kind for column in points.columns] == kinds.split()
    np.testing.assert_array_equal(points.features, values)


def test_later_changes_to_the_arrays_do_not_reach_the_points():
    x, y = np.array([[1.0], [2.0]]), np.array([0.5, 1.5])
    points = from_arrays(x, y).points
    x[:], y[:] = 0, 0
    assert (points.features.tolist(), points.target.tolist()) == ([[1], [2]], [0.5, 1.5])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((np.ones((1, 1, 1)), [0]), "shape"),
        (([], []), "at least one point"),
        (([1, 2], [0]), "2 rows but y has 1"),
        (([[1, 2], [3, np.inf]], [0, 1]), "row 1, column 1"),
        ((["a", 2], [0, 1]), "must be all text"),
        (([1j, 2], [0, 1]), "real numbers"),
        (([[1], [2, 3]], [0, 1]), "differ in length"),
        ((pd.DataFrame({"id": [f"p{k}" for k in range(256)]}), [0] * 256), "'id' has 256"),
        (([1, 2], ["a", np.nan]), "nan in row 1"),
        (([1, 2], ["a", None]), "None in row 1"),
        (([1, 2], ["a", "b"], "regress"), "needs numbers"),
        (([1, 2], [0, 1], "cluster"), "task must be"),
        ((range(11), list("abcdefghijk")), "11 different values"),
    ],
)
def test_bad_arrays_are_explained(arguments, message):
    with pytest.raises(InputError, match=message):
        from_arrays(*arguments)


def test_a_category_is_written_as_its_name():
    coat = Feature("coat", ColumnKind.CATEGORY, ("short", "=long"))
    points = replace(Points.of([1, np.nan, 0], [5, 6, 7]), columns=(coat,))
    assert points_csv(points) == "coat,y\n'=long,5.0\n,6.0\nshort,7.0\n"
    named = replace(points.take([2]), weights=np.array([2.5]), names=np.array(["Rex"], object))
    assert points_csv(named) == "point_name,coat,sample_weight,y\nRex,short,2.5,7.0\n"
