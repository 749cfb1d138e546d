"""The table of points, on a table with a category, a date, gaps and weights."""

from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.data.dataset import Dataset
from explorer.data.points import ColumnKind, Feature, Points
from explorer.methods.opening import showing
from tests.explorer.user import LEFT

COAT, BORN, MASS, PET, WEIGHT = range(1, 6)


@pytest.fixture
def user(open_window):
    columns = (
        Feature("coat", ColumnKind.CATEGORY, ("long", "short")),
        Feature("born", ColumnKind.DATE),
        Feature("mass"),
    )
    values = [[1, 31, 2.5], [np.nan, np.nan, np.nan], [0, 365, 9]]
    points = Points.of(values, [0, 1, 1], ("cat", "dog"), target_name="pet")
    points = replace(points, columns=columns, weights=np.array([1, 0.5, 0]))
    document = showing(Dataset("Pets", points, test=points))
    return open_window(document.with_scene(0, replace(document.scene, panels=("points",))))


def row_of(user, row):
    model = user.window.side.views[0].table.model()
    return [model.index(row, column).data() for column in range(COAT, WEIGHT + 1)]


def retype(user, row, column, text):
    table = user.window.side.views[0].table
    table.scrollTo(index := table.model().index(row, column))
    spot = table.visualRect(index).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=spot)
    QTest.mouseDClick(table.viewport(), LEFT, pos=spot)
    user.press("Backspace")
    QTest.keyClicks(QApplication.focusWidget(), text)
    user.press("Return", "Esc")


def test_values_are_shown_by_name_and_gaps_are_blank(user):
    assert row_of(user, 0) == ["short", "1970-02-01", "2.5", "cat", "1"]
    assert row_of(user, 1) == ["", "", "", "dog", "0.5"]


def test_gaps_can_be_filled_and_made(user):
    for column, text in ((COAT, "long"), (BORN, "1970-01-11 06:00"), (MASS, "4"), (WEIGHT, "3")):
        retype(user, 1, column, text)
    assert (user.points.features[1].tolist(), user.points.weights[1]) == ([0, 10.25, 4], 3)
    for column in (COAT, BORN, MASS):
        retype(user, 0, column, "")
    assert np.isnan(user.points.features[0]).all()


def test_a_new_name_is_a_new_category_of_the_test_points_too(user):
    retype(user, 0, COAT, "curly")
    assert user.points.columns[0].categories == ("long", "short", "curly")
    assert user.scene.data.test.columns == user.points.columns
    assert row_of(user, 0)[0] == "curly"


@pytest.mark.parametrize(
    ("column", "text", "message"), [(BORN, "1970-02-30", "not a date"), (WEIGHT, "-1", "0 or more")]
)
def test_what_cannot_be_used_is_refused(user, column, text, message):
    before = user.points
    retype(user, 0, column, text)
    assert message in user.toast
    assert user.points is before
