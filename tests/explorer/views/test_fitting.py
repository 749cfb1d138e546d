"""Fits run off the GUI thread: slow ones hold nothing up, and can be cancelled."""

from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.controllers import nudging
from explorer.document.edits import apply_change
from explorer.document.timeline import Cursor
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.bagging.fit import ForestFit, TreeFit
from tests.explorer.user import LEFT, PLAIN, move, wait_until


@pytest.fixture
def gate(user, monkeypatch):
    """The forest's fit reports progress, but gets no further, until the gate is set."""
    opened, fit = Event(), ForestFit.__init__
    opened.fitted = []

    def held(self, request, progress):
        while not opened.wait(0.002):
            progress(0.4)
        opened.fitted.append(request.scene.data.points.features[2].tolist())
        fit(self, request, progress)

    monkeypatch.setattr(ForestFit, "__init__", held)
    yield opened
    opened.set()


def drag_without_waiting(user):
    QTest.mousePress(user.plot_view.viewport(), LEFT, PLAIN, user.spot(6, 8))
    for x in (5, 4, 3, 2):
        move(user.plot_view.viewport(), user.spot(x, 8), LEFT)
    QTest.mouseRelease(user.plot_view.viewport(), LEFT, PLAIN, user.spot(2, 8))


def test_a_slow_panel_never_holds_up_the_canvas_and_skips_stale_edits(user, gate):
    user.press("Right")
    drag_without_waiting(user)
    wait_until(lambda: "ε₁ = 1/5" in user.card)
    assert gate.fitted == []
    gate.set()
    user.settle()
    assert gate.fitted in ([[5, 8], [2, 8]], [[2, 8]])
    assert user.session.snapshot.fits["forest"].points is user.points


def test_a_long_fit_shows_progress_and_can_be_cancelled_and_repeated(user, gate):
    drag_without_waiting(user)
    status = user.window.canvas.status
    wait_until(lambda: status.isVisible() and status.words.text() == "Fitting… 40%")
    user.push("Cancel")
    assert status.words.text() == "The fit was cancelled."
    assert "forest" not in user.session.snapshot.fits
    gate.set()
    user.push("Fit again")
    assert user.session.snapshot.fits["forest"].points is user.points
    assert not status.isVisible()


def test_a_result_for_classes_that_were_undone_is_never_shown(user, gate):
    user.window.commands.actions["add-class"].trigger()
    QTest.keyClick(user.window, "z", Qt.KeyboardModifier.ControlModifier)
    shown = []
    user.session.refitted.connect(lambda: shown.append(user.session.snapshot.fits.get("forest")))
    gate.set()
    user.settle()
    user.press("Right")
    assert {run.points.classes for run in shown if run} == {("+1", "-1")}
    assert "forest" in user.session.snapshot.fits


def test_a_failed_fit_is_reported_and_leaves_the_others_alone(user, qtbot, monkeypatch):
    monkeypatch.setattr(TreeFit, "estimator", lambda *_: Broken())
    with qtbot.capture_exceptions() as raised:
        user.click(5, 3)
    assert [str(error) for _, error, _ in raised] == ["broken"]
    assert sorted(user.session.snapshot.fits) == ["adaboost", "bagging", "forest"]
    assert user.session.snapshot.fits["forest"].points is user.points


class Broken:
    def set_params(self, **_):
        return self

    def fit(self, *_, **__):
        raise ArithmeticError("broken")


def test_steps_asked_for_during_a_fit_are_taken_after_it(user, monkeypatch):
    done, fit = Event(), AdaBoostFit.__init__
    monkeypatch.setattr(AdaBoostFit, "__init__", lambda *given: done.wait() and fit(*given))
    user.window.commands.actions["moons"].trigger()
    for _ in range(3):
        QTest.keyClick(user.window, Qt.Key.Key_PageDown)
    done.set()
    user.settle()
    assert user.position == "Round 3 of 50"


def test_the_table_edits_the_newest_points_while_a_fit_is_running(user, gate):
    gate.set()
    user.choose("View", "Panels", "Inspect: Table of points")
    user.press("A")
    gate.clear()
    user.window.commands.actions["blobs"].trigger()
    QTest.mouseClick(user.find("Add a row"), LEFT)
    assert len(user.points) == 201


def test_a_pan_along_one_feature_keeps_the_stop_that_is_being_fitted(user, gate):
    gate.set()
    user.choose("Examples", "Ten points on a line")
    gate.clear()
    document = user.session.document
    stop = apply_change(user.scene, {"bagging.trees": 3, "cursor": Cursor(2)})
    user.session.travel(document.with_scene(document.current, stop))
    user.session.change(nudging.zoomed(user.scene, 1))
    gate.set()
    user.settle()
    assert user.scene.cursor == Cursor(2)
