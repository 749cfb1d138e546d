"""The toolbar in the smallest window."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from explorer.data.arrays import from_arrays
from explorer.document import edits
from explorer.methods.opening import showing
from tests.explorer.user import LEFT


def open_table(open_window, classes, columns):
    features = np.random.default_rng(0).random((40, columns))
    opened = showing(from_arrays(features, np.resize(list(classes), 40)))
    scene = edits.apply_change(opened.scene, {"panels": (), "data.title": "A long survey name.csv"})
    return open_window(opened.with_scene(0, scene), 910, 480)


def assert_nothing_is_squeezed(toolbar):
    for each in toolbar.findChildren(QPushButton):
        assert not each.isVisible() or each.width() >= each.sizeHint().width(), each.toolTip()


@pytest.mark.parametrize("columns", [2, 30])
def test_each_of_a_few_classes_has_its_button(open_window, columns):
    user = open_table(open_window, "abc", columns)
    for index, name in enumerate("abc"):
        user.push(name)
        assert user.scene.chosen_class == index
    assert_nothing_is_squeezed(user.window.toolbar)


def test_classes_that_do_not_fit_are_all_in_one_menu(open_window):
    user = open_table(open_window, "abcdefghij", 30)
    user.push("The class to place")
    menu = QApplication.activePopupWidget()
    assert [action.text() for action in menu.actions()] == list("abcdefghij")
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[9]).center())
    user.settle()
    assert (user.scene.chosen_class, user.scene.tool) == (9, "place")
    assert_nothing_is_squeezed(user.window.toolbar)
    user.window.resize(1600, 900)
    user.settle()
    assert user.find("j", QPushButton).isChecked()
    assert user.find("Practise", QPushButton).text() == "Practise"
