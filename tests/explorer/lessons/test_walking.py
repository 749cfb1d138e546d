"""A student alone with a lesson."""

from dataclasses import replace
from threading import Event
from zlib import crc32

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.document.scene import Workspace
from explorer.document.timeline import Cursor
from explorer.lessons.route import position_text
from explorer.lessons.slide import reveals
from explorer.methods.adaboost.fit import AdaBoostFit
from explorer.methods.opening import new_document, opening_scene
from explorer.storage.shipped_lessons import LESSONS, lesson_beside, load_lesson
from tests.explorer.monkey import Monkey
from tests.explorer.user import wait_until


def position(user):
    return user.session.document.current, user.scene.stop


def fingerprint(widget):
    image = widget.grab().toImage()
    return crc32(image.constBits())


def tap(user, key, times=1):
    """Without waiting for the fits."""
    for _ in range(times):
        QTest.keyClick(user.window, key)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_is_walked_to_its_end_and_back(name, open_window, present):
    user = open_window(lesson := load_lesson(name), 1024, 768)
    screen, bar = present(user), user.window.lesson.words

    def look():
        screen.say()  # a slow fit leaves its progress there for a moment
        caption = screen.contents.page.caption
        stop = user.scene.stops[user.scene.stop]
        assert caption == bar.text
        assert caption == stop.caption or (stop.text and not stop.caption)
        return position(user), fingerprint(screen)

    stops = [(i, *each) for i in lesson.lesson for each in enumerate(lesson.scenes[i].stops)]
    route = [(i, p) for i, p, stop in stops for _ in range(reveals(stop) + 1)]
    there = [look()]
    for _ in route[1:]:
        user.press("PgDown")
        there.append(look())
    assert [stop for stop, _ in there] == route
    user.press("PgDown")
    if following := lesson_beside(name, 1):
        assert (user.session.document.shipped, position(user)) == (following, (0, 0))
        user.press("PgUp")
    back = [look()]
    for _ in route[1:]:
        user.press("PgUp")
        back.append(look())
    assert back[::-1] == there
    assert not user.session.history.done
    assert not user.window.isWindowModified()


def test_the_bar_leads_the_way_and_holds_still(user):
    assert not user.window.lesson.isVisible()
    user.choose("Lessons", "5. AdaBoost by hand")
    bar = user.window.lesson
    assert (bar.title.text(), bar.position.text()) == (
        "The first round",
        "Scene 1 of 4 · stop 1 of 7",
    )
    user.push("Continue")
    assert user.scene.cursor == Cursor(1, "fit")
    canvas = user.plot_view.geometry()
    while not bar.again.isVisible():
        assert user.plot_view.geometry() == canvas or user.scene.title == "Summary"
        user.press("Right")
    assert bar.next.text() == "Next lesson"
    user.push("Leave")
    assert not bar.isVisible()
    user.choose("Lessons", "Return to the lesson")
    assert bar.position.text() == "Scene 4 of 4 · stop 1 of 1"
    user.push("Start again")
    assert bar.position.text() == "Scene 1 of 4 · stop 1 of 7"
    user.press("Right")
    user.choose("Lessons", "Start the lesson again")
    assert position(user) == (0, 0)


def test_a_caption_goes_when_its_picture_does(student):
    student.press("PgDown", "PgDown")
    bar, picture = student.window.lesson, student.picture()
    assert "ε = 3/10" in bar.words.text
    student.click(6, 8)
    assert student.scene.selection == 2
    assert "ε = 3/10" in bar.words.text
    student.drag((6, 8), (1, 8))
    assert position_text(student.session.document) == "Scene 1 of 4"
    assert bar.words.text == student.scene.caption
    assert "Back returns" in bar.position.text()
    student.press("PgUp")
    assert "ε = 3/10" in bar.words.text
    assert np.array_equal(student.picture(), picture)
    student.press("Ctrl+Z")
    assert student.points.features[2].tolist() == [1, 8]


@pytest.mark.parametrize("entry", ["Moons", "Clear the points"])
def test_other_data_goes_to_the_users_own_scene(student, entry):
    student.choose("Examples", entry)
    assert not student.window.lesson.isVisible()
    assert len(student.points) != 10
    assert len(student.session.document.scenes[0].data.points) == 10


@pytest.fixture
def gate(monkeypatch):
    """Holds up every fit of AdaBoost while it is clear."""
    opened, fit = Event(), AdaBoostFit.__init__
    opened.set()
    monkeypatch.setattr(
        AdaBoostFit, "__init__", lambda *given: (opened.wait(20) and fit(*given)) or None
    )
    yield opened
    opened.set()


def test_presses_during_a_fit_count_and_the_old_stop_stays_whole(open_window, gate):
    user = open_window(load_lesson("lesson-when-it-fails"))
    user.press("PgDown")
    caption, picture = user.window.lesson.words.text, user.picture()
    gate.clear()
    tap(user, Qt.Key.Key_PageDown, 3)
    tap(user, Qt.Key.Key_PageUp)
    for probe in ((0.5, 0.5), None):
        user.session.change({"probe": probe})
        assert user.scene.probe == probe
    assert user.window.lesson.words.text == caption
    assert np.array_equal(user.picture(), picture)
    gate.set()
    wait_until(lambda: position(user) == (1, 1))
    assert (user.model.max_depth, len(user.model.trees_)) == (1, 100)


def test_undo_never_puts_a_caption_over_another_model(student, gate):
    student.press("PgDown", "PgDown")
    student.drag((6, 8), (1, 8))
    gate.clear()
    QTest.keyClick(student.window, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert student.points.features[2].tolist() == [6, 8]
    assert student.session.snapshot.fit is None
    gate.set()
    student.settle()
    assert student.model.estimator_errors_[0] == pytest.approx(3 / 10)


def test_a_scene_without_stops_is_walked_by_its_steps(open_window, gate):
    scenes = (replace(opening_scene(w), title=w.value, panels=()) for w in list(Workspace)[:2])
    user = open_window(new_document(*scenes))
    user.press(*["PgDown"] * 5)
    assert (user.scene.title, user.scene.cursor.round) == ("regress", 1)
    gate.clear()
    tap(user, Qt.Key.Key_PageUp, 3)
    gate.set()
    wait_until(lambda: user.scene.title == "classify")
    assert user.scene.cursor == Cursor(2)


def test_anything_may_happen_in_a_lesson(open_window):
    # Outside the course, so that no press leads to a question about unsaved work.
    student = open_window(replace(load_lesson("lesson-by-hand"), shipped=""), 1024, 768)
    monkey, lesson = Monkey(student, 0), student.session.document
    for _ in range(12):
        student.window.commands.actions["resume-lesson"].trigger()
        for _ in range(15):
            monkey.act()
    student.settle()
    for index in lesson.lesson:
        assert student.session.document.scenes[index].stops is lesson.scenes[index].stops
