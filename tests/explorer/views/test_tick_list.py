import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from explorer.data.dataset import Dataset
from explorer.data.phrases import sub
from explorer.data.points import Points
from explorer.methods.opening import showing
from tests.explorer.user import LEFT

BUTTON = "Columns in the model"


def table(names):
    values = np.random.default_rng(0).random((20, len(names)))
    return showing(Dataset("Table", Points.of(values, np.arange(20) % 2, ("p", "q"), names)))


@pytest.fixture
def user(open_window):
    return open_window(table(("age", "mass", "<b>span</b>", "top speed")))


def ticks(user):
    rows = user.find("Columns in use")
    items = (rows.item(k) for k in range(rows.count()))
    return [i.text() for i in items if i.checkState() is Qt.CheckState.Checked and not i.isHidden()]


def click_on(user, row):
    rows = user.find("Columns in use")
    QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(row)).center())
    user.settle()


def notes():
    return [
        n.text() for n in QApplication.activePopupWidget().findChildren(QLabel) if n.isVisible()
    ]


def test_a_click_ticks_a_column_out_and_undo_brings_it_back(user):
    user.push(BUTTON)
    click_on(user, 1)
    assert ticks(user) == ["age", "<b>span</b>", "top speed"]
    assert user.model.n_features_in_ == 3
    user.close_popover()
    assert user.find(BUTTON).text() == "3 of 4 columns"
    user.press("Ctrl+Z")
    assert user.model.n_features_in_ == 4


def test_the_last_column_stays_and_the_list_says_why(user):
    user.push(BUTTON)
    for row in range(4):
        click_on(user, row)
    assert ticks(user) == ["top speed"]
    assert "at least one column" in notes()[0]
    user.push("Use all the columns")
    assert (len(ticks(user)), notes()) == (4, [])
    user.close_popover()


def test_one_of_a_thousand_columns_is_found_and_ticked_by_keyboard(open_window):
    user = open_window(table(tuple(sub("Gene ", k) for k in range(1000))))
    user.press("Ctrl+J")
    QTest.keyClicks(QApplication.focusWidget(), "gene 98")
    assert len(ticks(user)) == 11
    user.press("Return", "Down", "Space", "7", "Return")
    assert [c.name for _, c in user.points.spare_columns] == ["Gene ₉₈", "Gene ₉₈₀", "Gene ₉₈₇"]
    user.press("x", "Return")
    assert notes() == ["No column has such a name."]
    user.close_popover()
    assert user.find(BUTTON).text() == "997 of 1,000 columns"


def test_the_menu_refits_on_the_plane_and_adds_noise(user):
    shown = {user.points.feature_names[k] for k in user.scene.projection.shown}
    user.choose("Edit", "Columns in use", "Only these two columns")
    assert set(user.points.feature_names) == shown
    user.choose("Edit", "Columns in use", "Add a column of noise")
    assert (user.find(BUTTON).text(), user.model.n_features_in_) == ("3 of 5 columns", 3)
    user.choose("Edit", "Columns in use", "Use all the columns")
    assert user.model.n_features_in_ == 5


def test_the_first_screen_has_no_such_button(open_window):
    assert not open_window().window.toolbar.columns.isVisible()
