"""Each inspector against numbers worked by hand on the ten points."""

import math

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.plotspec.marks import Bars, Dots, Line
from tests.explorer.user import LEFT, document_of

VOTES = [0.5 * math.log(odds) for odds in (7 / 3, 11 / 3, 19 / 3)]


def show(user, tab, page):
    user.push(tab)
    user.pick("What this panel shows", page)
    user.plot_view.setFocus()


def marks(user, plot, kind):
    return [mark for mark in user.panel.grid.plots[plot].marks if isinstance(mark, kind)]


def cell(table, row, column):
    return table.model().index(row, column).data()


def type_cell(user, table, row, column, text):
    spot = table.visualRect(table.model().index(row, column)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=spot)
    QTest.mouseDClick(table.viewport(), LEFT, pos=spot)
    QTest.keyClicks(QApplication.focusWidget(), text)
    QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
    user.settle()


def test_why_this_stump(user):
    show(user, "Inspect", "Why this stump?")
    assert user.panel.grid.plots == ()
    user.press("Right")
    (across,), (up,) = marks(user, 0, Line), marks(user, 1, Line)
    assert across.x.tolist() == [1.5, 2.5, 3.5, 5, 6.5, 7.5, 8.5, 9.5]
    assert across.y == pytest.approx([0.4, 0.3, 0.4, 0.5, 0.5, 0.4, 0.3, 0.4])
    assert up.y == pytest.approx([0.4, 0.4, 0.4, 0.3, 0.4, 0.4])
    tied = [next(d.x.tolist() for d in marks(user, axis, Dots) if d.hollow) for axis in (0, 1)]
    assert tied == [[2.5, 8.5], [6.5]]
    assert "3 stumps tie" in user.panel.grid.plots[1].note


def test_why_this_alpha(user):
    show(user, "Inspect", "Why this α?")
    user.press("Right", "Right")
    (loss,), least = marks(user, 0, Line), marks(user, 0, Dots)[0]
    assert loss.y == pytest.approx(11 / 14 * np.exp(-loss.x) + 3 / 14 * np.exp(loss.x))
    assert (least.x[0], least.y[0]) == pytest.approx((VOTES[1], 2 * math.sqrt(33) / 14))
    assert [key.text for key in user.panel.grid.plots[1].legend][:2] == [
        "exp(−y·Σαh)",
        "0/1 loss",
    ]


def test_why_this_colour(user):
    show(user, "Inspect", "Why this colour here?")
    user.press("End")
    user.drag((5.5, 5), (5, 8))
    assert len(user.points) == 10
    assert (
        "Σαh = −0.4236 + 0.6496 + 0.9229 = 1.1489. So it says +1." in user.panel.grid.plots[0].note
    )
    assert user.panel.grid.plots[0].title in {"AdaBoost at (5, 7.99)", "AdaBoost at (5, 8)"}
    for plot, name in ((1, "bagging"), (2, "forest")):
        shares = user.session.snapshot.fits[name].model.predict_proba([(5, 7.99)])[0]
        assert [bar.x1[0] for bar in marks(user, plot, Bars)] == pytest.approx(100 * shares)


def test_what_happened_to_this_point(user):
    user.push("Inspect")
    user.press("Right", "Right")
    user.click(6, 8)
    assert marks(user, 0, Line)[0].y == pytest.approx([1 / 10, 1 / 6, 7 / 66])
    assert marks(user, 1, Line)[0].y == pytest.approx([-1, (VOTES[1] - VOTES[0]) / sum(VOTES[:2])])
    assert user.panel.grid.plots[0].headline == "7/66 = 0.1061"


def test_how_sure_is_it(user):
    user.push("Inspect")
    user.press("Right")
    wrong, right = marks(user, 0, Bars)
    assert (wrong.y1[0], right.y1[-1]) == (3, 7)
    user.press("End")
    least = (VOTES[0] + VOTES[1] - VOTES[2]) / sum(VOTES)
    assert (
        f"0 points at or below 0; the least margin is {least:.4f}" in user.panel.grid.plots[1].note
    )


def test_the_inspector_follows_the_phase(user):
    user.push("Inspect")
    shown = []
    for _ in range(6):
        user.press("Shift+Right")
        shown.append(user.panel.grid.plots[0].title.split()[0])
    assert shown == ["Cuts", "Cuts", "Exponential", "Exponential", "Exponential", "Margins"]


def test_charts_stop_at_the_cursor(user):
    user.push("Charts")
    user.press("Right", "Right", "Shift+Right", "Shift+Right")
    training = marks(user, 0, Line)[0].y
    assert len(user.panel.grid.plots) == 1
    user.pick("What this panel shows", "Each learner's ε and α")
    errors, votes = (marks(user, plot, Line)[0].y for plot in range(2))
    assert training == pytest.approx([0.3, 0.3])
    assert errors == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert votes == pytest.approx(VOTES[:2])


def test_the_loss_and_its_bound_are_shown_only_where_they_hold(user):
    show(user, "Charts", "Exponential loss and its bound")
    user.press("End")
    _, loss, bound = marks(user, 0, Line)
    assert loss.y == pytest.approx([0.9165, 0.7521, 0.5162], abs=1e-4)
    assert bound.y[0] == pytest.approx(math.exp(-2 * 0.2**2))
    user.set_in("Settings of AdaBoost", **{"Learning rate ν": 0.5})
    assert len(marks(user, 0, Line)) == 2
    user.choose("Examples", "Palmer penguins")
    assert "two classes" in user.panel.grid.message


def test_the_table_of_rounds(user):
    show(user, "Charts", "Table of rounds")
    user.press("Right", "Right")
    table = user.window.side.views[0].table
    assert table.model().rowCount() == 2
    assert [cell(table, 1, c) for c in range(6)] == [
        "2",
        "0.2143",
        "0.6496",
        "0.8207",
        "0.3000",
        "0.7521",
    ]


def test_the_table_of_points_is_linked_both_ways_when_sorted(user):
    show(user, "Inspect", "Table of points")
    table = user.window.side.views[0].table
    header = table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionPosition(2) + 12, 8))
    assert [cell(table, row, 2) for row in range(3)] == ["1", "2", "2"]
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualRect(table.model().index(0, 1)).center()
    )
    assert user.markers.xy[user.markers.selected].tolist() == [3, 1]
    user.press("Down", "PgDown")
    assert (user.markers.selected, user.position) == (1, "Round 1 of 3")
    user.click(7, 9)
    assert table.currentIndex().row() == 9


def test_a_problem_can_be_typed_in(user):
    user.press("Ctrl+L")
    show(user, "Inspect", "Table of points")
    table = user.window.side.views[0].table
    for values in (("1", "2.5", "1"), ("30", "4", "-1")):
        user.push("Add a row")
        for text, key in zip(values, ("Tab", "Tab", "Return"), strict=True):
            QTest.keyClicks(QApplication.focusWidget(), text)
            user.press(key)
    assert user.points.features.tolist() == [[1, 2.5], [30, 4]]
    assert [user.points.classes[place] for place in user.points.class_index] == ["+1", "-1"]
    assert user.plot.bounds.x.low < 0 < 30 < user.plot.bounds.x.high
    type_cell(user, table, 0, 1, "nan")
    assert "is not a number" in user.toast
    assert user.points.features[0, 0] == 1


def test_the_table_reaches_the_last_of_many_rows(open_window):
    x = np.arange(100_000.0)
    user = open_window(document_of(x, x % 2, panels=("points",), adaboost__rounds=1))
    table = user.window.side.views[0].table
    table.scrollToBottom()
    last = table.visualRect(table.model().index(99_999, 1)).center()
    QTest.mouseClick(table.viewport(), LEFT, pos=last)
    user.settle()
    assert user.markers.selected == 99_999


def test_a_class_without_points_does_not_reorder_the_others(user):
    show(user, "Inspect", "Table of points")
    for text in ("q", "+1"):
        type_cell(user, user.window.side.views[0].table, 0, 3, text)
    assert [key.text for key in user.plot.legend] == ["+1", "−1", "q"]


@pytest.mark.parametrize("panel", ["median", "points"])
def test_a_half_typed_cell_never_reaches_another_workspace(user, panel):
    user.session.change({"panels": (panel,)}, index=1)
    regress = user.session.document.scenes[1].data.points
    show(user, "Inspect", "Table of points")
    user.push("Add a row")
    QTest.keyClicks(QApplication.focusWidget(), "7")
    user.push("Regress")
    assert user.points is regress


def test_the_tabs_follow_the_workspace_when_both_show_the_same_panel(user):
    for index in (0, 1):
        user.session.change({"panels": ("diagram",)}, index=index)
    user.push("Regress")
    assert next(iter(user.window.side.tabs)) == "Median"
