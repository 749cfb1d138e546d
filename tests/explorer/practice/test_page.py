"""Practise, by mouse and keyboard. The numbers for the ten points are worked out by hand."""

import random
import re
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.controllers import background
from explorer.data.arrays import from_arrays
from explorer.document.scene import Workspace
from explorer.plotspec.marks import Markers, Probe, Rule
from explorer.practice.attempt import Attempt
from explorer.practice.problems import practisable
from tests.explorer.practice.student import Student
from tests.explorer.user import document_of, wait_until
from tests.explorer.views.test_access import controls_of
from tests.explorer.views.test_homework_tables import paste


@pytest.fixture
def student(user):
    """At the first question on the ten points."""
    random.seed(0)
    student = Student(user)
    student.push("My points")
    return student


def test_a_problem_of_each_method_is_solved(user):
    random.seed(0)
    student = Student(user)
    for workspace in Workspace:
        for method in practisable(workspace):
            student.take_up(workspace.heading, method.title)
            assert student.page.attempt.fit.method.id == method.id
            student.work_until("Summary")
            assert student.notes.startswith("Nothing to revisit")
    student.push("Another problem")
    assert student.page.bar.position.text().startswith("Question 1 of")


def test_each_slip_of_adaboost_is_named_and_summed_up(student):
    assert [type(mark) for mark in student.plot.marks] == [Markers]
    student.place("x₁", 2.5, "+1", "−1")
    student.press("Return")
    assert not student.markers.ringed.any()
    student.click_points([2, 3, 4])
    student.press("Return", "Return")
    student.enter("0,3")
    student.press("Return")
    student.enter("ln(7/3)")
    assert student.verdict == "You left out the ½."
    assert student.notes == ""
    student.enter("0.184")  # ½ log₁₀(7/3)
    assert student.verdict.startswith("You used log₁₀.")
    assert student.notes.startswith("Hint")
    student.enter("0.5*ln(7/3)")
    student.press("Return")
    assert "Rows that are alike share a box." in student.instruction
    student.enter("0.0655", "0.1528")  # 0.1 √(3/7) for the first point, 0.1 √(7/3) for the third
    assert student.verdict.startswith("You did not normalise.")
    student.enter("1/14", "1/6")
    student.press("F2")
    assert "1/10 × 1.5275 / 0.9165 = 1/6" in student.notes  # √(7/3), and Z = 2√0.21
    student.press("Return")
    student.work_until("the error ε")
    assert student.markers.areas == pytest.approx([10 / 14] * 2 + [10 / 6] * 3 + [10 / 14] * 5)
    student.enter("3/10")
    assert student.verdict == "You counted the points, and not their weights."
    student.enter("3/14")
    student.press("Return")
    student.work_until("the ensemble H")
    assert {type(mark) for mark in student.plot.marks} == {Rule, Markers, Probe}
    student.work_until("Round 3 · the wrong points")
    record = student.page.aside.record.accessibleDescription()
    assert re.findall(r"Round \d", record) == ["Round 3", "Round 2", "Round 1"]
    assert "ensemble" not in record
    student.work_until("Summary")
    for words in ("The vote α (round 1) You left out the ½.", "The error ε (round 2) You counted"):
        assert words in student.notes
    assert "The stump" not in student.notes


def test_the_mean_is_not_taken_for_the_median(student):
    student.take_up("Regress", "AdaBoost.R2")
    student.work_until("β and the vote")
    student.press("F2")
    student.work_until("the weighted median")
    attempt = student.page.attempt
    predictions = attempt.fit.ensemble.trees.predict([attempt.step.solution.spot]).ravel()
    student.enter(f"({' + '.join(map(str, predictions))}) / {len(predictions)}")
    assert student.verdict == "You took the mean for the median."
    student.work_until("Summary")
    assert "β and the vote (round 1)" in student.notes


def test_a_tied_stump_is_drawn_and_the_rounds_follow_it(student):
    student.drag((2, 3.4), (5, 3.2), (8, 3.5))
    assert student.find("Threshold").text() == "3.5"
    student.drag((5, 3.5), (5, 5), (5, 6.3))
    student.push("Flip sides")
    student.push("Check")
    assert student.verdict == "The cut is right, but its sides are the wrong way round."
    student.push("Flip sides")
    student.push("Check")
    assert student.verdict.startswith("Right. 3 stumps tie")
    student.push("Next")
    for name in (1, 2, 9):
        student.push(f"Mark point {name}")
    student.push("Check")
    assert student.verdict == "Right."
    student.push("Next")
    student.work_until("Round 2")
    assert student.markers.areas == pytest.approx([10 / 6] * 2 + [10 / 14] * 6 + [10 / 6, 10 / 14])
    assert student.scene.settings["adaboost"].picks == ()


def test_the_keyboard_alone_will_do(student):
    student.press("Tab", "8", ".", "5", "Tab", "Down", "Tab", "Up", "Return", "Return")
    student.press(*["Tab"] * 5, *["Space", "Tab"] * 3, "Return")
    assert student.verdict == "Right."
    assert all(each.accessibleName() and each.toolTip() for each in controls_of(student.page))


def test_on_a_line_a_stump_is_typed_at_once_and_enter_checks_it(open_window):
    points = from_arrays([1, 2, 3, 4, 5], [1, 1, -1, -1, 1], "classify")
    user = open_window()
    user.session.load(points)
    student = Student(user)
    student.push("My points")
    student.press("3", ".", "5", "Return")
    assert student.verdict == "Another stump does better."
    student.press("2", ".", "5", "Tab", "Tab", "Tab", "Space", "Return")
    assert student.verdict == "Right."


def test_an_expression_is_read_but_not_judged_and_help_comes_on_request(student):
    student.work_until("the vote α")
    field = student.find("α₁", QLineEdit)
    QTest.keyClicks(field, "sqrt(2)/4")
    assert (field.reading, student.verdict) == ("= 0.3536", "")
    student.enter("import os")
    assert student.verdict
    assert len(student.page.attempt.outcome.wrong) == 0
    student.press("F2")
    assert "Hint" in student.notes
    assert "0.42" not in student.notes
    student.push("Show the working")
    assert "0.4236" in student.notes
    assert field.text() == "0.4236"


def test_the_window_rests_meanwhile_and_the_attempt_waits(student):
    document, window = student.session.document, student.window
    student.work_until("the wrong points")
    student.click_points([2])
    student.page.onward.setFocus()
    student.press("PgDown", "End", "T", "A", "Ctrl+2", "Ctrl+N", "Ctrl+V", "Ctrl+K", "F5", "F9")
    assert student.session.document is document
    assert window.presentation.screen is None
    assert QApplication.activeModalWidget() is None
    assert [menu.text() for menu in window.menuBar().actions() if menu.isVisible()] == ["P&ractise"]
    assert not window.canvas.isVisible()
    assert not window.acceptDrops()
    student.push("Leave")
    student.press("PgDown")
    assert student.session.snapshot.cursor.round == 1
    student.press("F6")
    assert student.markers.ringed.nonzero()[0].tolist() == [2]


def test_my_points_are_those_that_the_window_has_now(student):
    student.push("Leave")
    student.press("Ctrl+2")
    student.session.load(from_arrays([1, 2, 3, 4], [1.0, 1.5, 4.0, 9.0], "regress"))
    student.session.change({"method": "gradient"})
    student.choose("Practise", "On my points")
    student.enter("15.5/4")
    assert student.verdict == "Right."
    student.press("Return")
    assert "alike" not in student.instruction


CHEST_PAIN = """pain,blocked,weight,ill
Yes,Yes,205,Yes
No,Yes,180,Yes
Yes,No,210,Yes
Yes,Yes,167,Yes
No,Yes,156,No
No,Yes,125,No
Yes,No,168,No
Yes,Yes,172,No"""


def test_a_pasted_sheet_with_three_features_is_worked_from_its_table(user):
    paste(user, CHEST_PAIN)
    wait_until(lambda: len(user.scene.data.points) == 8)
    student = Student(user)
    student.push("My points")
    table = student.page.aside.table
    assert not student.page.canvas.isVisible()
    assert [table.item(1, k).text() for k in range(6)] == ["2", "No", "Yes", "180", "Yes", "1/8"]
    assert table.horizontalHeaderItem(5).text() == "sample weight"
    student.push("Check")
    assert student.verdict == "The cut needs its categories."
    student.pick("Categories", "No")
    student.push("Check")
    assert student.verdict == "Another stump does better."
    student.place("weight", 176, "No", "Yes")
    student.press("Return")
    student.push("Mark point 4")
    student.press("Return", "Return")
    student.enter("1/8")
    assert student.verdict == "Right."
    student.push("Fresh problem")
    assert student.page.canvas.isVisible()
    assert student.page.aside.isAncestorOf(table)


def test_too_many_points_are_refused(open_window):
    student = Student(open_window(document_of([[x, x % 3] for x in range(20)], [0, 1] * 10)))
    fresh = student.page.attempt
    student.push("My points")
    assert "Your points cannot be done by hand: there are 20, and 15 is the most" in student.verdict
    assert student.page.attempt is fresh


@pytest.mark.parametrize("patience", [background.PATIENCE])
def test_the_page_is_built_late_and_a_slow_fit_does_not_freeze_it(user, monkeypatch):
    assert "practice" not in vars(user.window)
    released, fresh = Event(), Attempt.fresh
    monkeypatch.setattr(Attempt, "fresh", lambda *given: released.wait(60) and fresh(*given))
    QTest.keyClick(user.window, Qt.Key.Key_F6)
    page = user.window.practice
    waiting = page.attempt, page.verdict.text()
    released.set()
    assert waiting == (None, "Setting the problem…")
    wait_until(lambda: page.attempt)
