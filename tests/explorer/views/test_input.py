"""Taps, pinches and typing do what was meant, and leave the points alone otherwise."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.document.scene import Tool
from tests.explorer.user import LEFT, PLAIN, RIGHT, move


@pytest.mark.parametrize("tool", list(Tool))
def test_a_click_moves_the_stump_on_trial_with_any_tool(user, tool):
    user.session.change({"tool": tool})
    user.press("Right")
    user.push("Try your own stump")
    points = user.points
    user.click(4.4, 8)
    assert user.scene.trial.threshold == 4.5
    user.click(7.05, 9)  # on a point
    assert user.scene.trial.threshold == 7.5
    user.click(10, 2, RIGHT)
    user.drag((3, 8), (2, 2))
    assert user.points is points


def test_a_tap_that_slips_is_still_a_click(user):
    view, spot = user.plot.bounds, user.spot(3, 8)
    slipped = spot + QPoint(QApplication.startDragDistance() - 1, 0)
    QTest.mousePress(user.plot_view.viewport(), LEFT, PLAIN, spot)
    move(user.plot_view.viewport(), slipped, LEFT)
    QTest.mouseRelease(user.plot_view.viewport(), LEFT, PLAIN, slipped)
    user.settle()
    assert (user.plot.bounds, user.points.features[-1].tolist()) == (view, [3, 8])


def test_a_pinch_zooms_about_the_fingers(user):
    view, spot = user.plot.bounds, user.spot(4, 3)
    at, pinch = QPointF(spot), Qt.NativeGestureType.ZoomNativeGesture
    device, on_screen = QPointingDevice.primaryPointingDevice(), user.plot_view.mapToGlobal(at)
    event = QNativeGestureEvent(pinch, device, 2, at, at, on_screen, 0.25, QPointF())
    QApplication.sendEvent(user.plot_view.viewport(), event)
    user.settle()
    assert user.plot.bounds.x.half == pytest.approx(view.x.half / 1.25)
    assert (user.spot(4, 3) - spot).manhattanLength() <= 1


def type_keys(user, keys):
    for word in keys.split():
        for key in [word] if word.isalpha() else word:
            if key.isalpha():
                user.press(key)
            else:
                QTest.keyClicks(QApplication.focusWidget(), key)


def rows_of(points):
    labels = (points.classes[place] for place in points.class_index)
    return [(*xy, label) for xy, label in zip(points.features.tolist(), labels, strict=True)]


@pytest.fixture
def table(user):
    user.choose("View", "Panels", "Inspect: Table of points")
    return user.window.side.views[0].table


def edit_cell(user, table, row, column):
    spot = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=spot)
    QTest.mouseDClick(table.viewport(), LEFT, pos=spot)
    user.settle()


@pytest.mark.parametrize("end", ["Return", "Tab"])
@pytest.mark.parametrize("order", list(Qt.SortOrder))
def test_the_end_of_a_row_starts_the_next_and_leaves_no_spare_point(user, table, end, order):
    user.press("Ctrl+L")
    table.sortByColumn(1, order)
    user.push("Add a row")
    type_keys(user, f"1 Tab 2.1 Tab -1 {end} 25 Tab 3 Tab 1 {end} -4 Tab 0 Tab -1 {end}")
    assert rows_of(user.points) == [(1, 2.1, "-1"), (25, 3, "+1"), (-4, 0, "-1")]
    assert len(user.points.classes) == 2


@pytest.mark.parametrize("column", [0, 4])
def test_results_that_arrive_while_a_value_is_typed_leave_it_alone(user, table, column):
    """Column 4 is the weight, so the rows would change places too."""
    table.sortByColumn(column, Qt.SortOrder.DescendingOrder)
    row = int(table.rows.order[0])
    edit_cell(user, table, 0, 1)
    type_keys(user, "12")
    user.session.step(1)
    type_keys(user, ".5 Return")
    assert np.flatnonzero(user.points.features[:, 0] == 12.5).tolist() == [row]


def test_enter_goes_on_in_every_column_and_a_refused_value_is_asked_for_again(user, table):
    user.press("Ctrl+L")
    user.push("Add a row")
    type_keys(user, "1,5 Return 1.5 Return 2 Return -1 Return Return 4 Tab 5 Tab 1 Return")
    assert rows_of(user.points) == [(1.5, 2, "-1"), (4, 5, "+1")]


def test_enter_at_the_end_of_an_earlier_row_goes_to_the_row_below(user, table):
    edit_cell(user, table, 0, 3)
    type_keys(user, "-1 Return 2.5 Return Esc")
    assert rows_of(user.points)[:2] == [(1, 5, "-1"), (2.5, 2, "+1")]
    assert len(user.points) == 10


def test_committing_unchanged_cells_changes_nothing(user, table):
    user.wheel(9, 8, 8)  # the first point is out of sight, and typing a value would bring it in
    points, view = user.points, user.scene.view
    edit_cell(user, table, 0, 1)
    type_keys(user, "Tab Tab Return")
    assert user.points is points
    assert user.scene.view == view
