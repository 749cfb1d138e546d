"""From one lesson to another: running on, the outline, and opening a saved lesson."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.document.scene import Layout, Workspace
from explorer.document.timeline import Cursor
from explorer.lessons import route
from explorer.lessons.stops import stop_of
from explorer.methods.opening import new_document, opening_scene
from explorer.storage import write_document
from explorer.storage.shipped_lessons import LESSONS, load_lesson
from explorer.views.dialogs.choose import Role
from explorer.views.files import document_file
from tests.explorer.user import LEFT, wait_until

BY_HAND, AFTER_IT = "lesson-by-hand", "lesson-why-it-works"
SPOKEN = Qt.ItemDataRole.AccessibleTextRole


def own_lesson(**second):
    """Two scenes of two stops each. `second` sets fields of each scene's second stop."""
    scene = replace(opening_scene(Workspace.CLASSIFY), panels=())
    first = stop_of(scene, "Before", "")
    stops = first, replace(first, **{"caption": "After <b>", "cursor": Cursor(1), **second})
    return new_document(*(replace(scene, title=title, stops=stops) for title in ("One", "Two")))


def at_its_end(name):
    lesson = load_lesson(name)
    return route.entering(lesson, lesson.lesson[-1], -1)


def place(user):
    return user.session.document.shipped, user.session.document.current, user.scene.stop


def test_the_bar_runs_on_into_the_next_lesson_and_back(open_window):
    user = open_window(at_its_end(BY_HAND))
    end, bar = place(user), user.window.lesson
    assert bar.next.text() == "Next lesson"
    user.push(bar.next)
    assert place(user) == (AFTER_IT, 0, 0)
    assert (bar.next.text(), bar.again.isVisible()) == ("Continue", False)
    user.push(bar.back)
    assert place(user) == end
    assert not user.window.isWindowModified()


def test_the_course_has_two_ends(open_window):
    first, *_, last = LESSONS
    user = open_window(load_lesson(first))
    user.press("PgUp")
    assert place(user) == (first, 0, 0)
    assert not user.window.lesson.back.isEnabled()
    user = open_window(at_its_end(last))
    assert not user.window.lesson.next.isEnabled()


@pytest.mark.parametrize("presenting", [False, True])
def test_running_on_asks_about_unsaved_work(open_window, present, monkeypatch, presenting):
    user = open_window(at_its_end(BY_HAND))
    user.choose("Lessons", "Leave the lesson")
    user.click(3, 3)
    user.choose("Lessons", "Return to the lesson")
    work, answers = user.session.document, [Role.RejectRole, Role.DestructiveRole]

    def answer(window, *_):
        assert window.updatesEnabled()  # Nothing covers the question.
        return answers.pop(0)

    monkeypatch.setattr(document_file, "ask", answer)
    if presenting:
        present(user)
    user.press("PgDown")
    assert user.session.document is work
    assert user.window.isWindowModified()
    wait_until((user.window.presentation.screen or user.window).isActiveWindow, 5)
    user.press("PgDown")
    assert (place(user), answers) == ((AFTER_IT, 0, 0), [])
    assert user.window.navigator.presenting == presenting


def test_a_lesson_of_ones_own_leads_nowhere_else(open_window, present):
    user = open_window(own_lesson())
    present(user)
    user.press("PgUp", *["PgDown"] * 5)
    assert place(user) == ("", 1, 1)


def test_the_outline_by_mouse(open_window):
    user = open_window(own_lesson(layout=Layout.TEXT, text="# Why $x$?\n\nBecause."))

    def click(name, row):
        rows = user.find(name)
        QTest.mouseClick(rows.viewport(), LEFT, pos=rows.visualItemRect(rows.item(row)).center())
        user.settle()

    user.push("Outline")
    stops = user.find("Scenes and stops")
    words = [stops.item(row).text() or stops.item(row).data(SPOKEN) for row in range(stops.count())]
    assert words == ["One", "Before", "Why x?", "Two", "Before", "Why x?"]
    assert stops.currentRow() == 1
    click("Scenes and stops", 5)
    assert (place(user), QApplication.activePopupWidget()) == (("", 1, 1), None)
    user.push("Outline")
    click("Lessons", 1 + list(LESSONS).index(BY_HAND))
    assert place(user) == ("", 1, 1)
    click("Scenes and stops", 2)
    assert place(user) == (BY_HAND, 0, 1)


def test_the_outline_by_keys_in_the_presenter(student, present):
    screen = present(student)

    def in_outline(*keys):
        screen.activateWindow()
        wait_until(screen.hasFocus, 5)
        student.press("O")
        assert QApplication.activePopupWidget().parent() is screen
        student.press(*keys)
        assert QApplication.activePopupWidget() is None
        assert student.window.presentation.screen is screen

    in_outline("Down", "Down", "Esc")
    assert place(student) == (BY_HAND, 0, 0)
    in_outline("Down", "Return")
    assert place(student) == (BY_HAND, 0, 1)
    in_outline("Left", "Down", "Right", "Down", "Down", "Return")
    assert place(student) == (AFTER_IT, 0, 1)


def test_a_saved_lesson_opens_where_it_was_saved_and_offers_to_start_again(user, tmp_path):
    write_document(path := tmp_path / "mine.ensemble", route.visiting(own_lesson(), 1))
    again = user.window.lesson.again
    user.window.file_actions.open(path)
    user.settle()
    assert (place(user), again.isVisible()) == (("", 1, 0), True)
    user.push("Start again")
    assert (place(user), again.isVisible()) == (("", 0, 0), False)
    user.press("PgDown")
    assert not again.isVisible()


@pytest.mark.parametrize("key", ["PgDown", "N"])
def test_ask_first_asks_in_the_window(user, key):
    user.press("H", "Q", key)
    assert user.card == "Where would you cut, to get the least weight wrong?"
    assert user.scene.cursor.round == 0
    user.press(key)
    assert user.scene.cursor == Cursor(1, "fit")
    assert "Where would you cut" not in user.card


def test_ask_first_asks_in_the_lesson_bar(open_window):
    user = open_window(own_lesson(question="What now?"))
    bar = user.window.lesson
    user.press("Q", "PgDown")
    assert (bar.words.text, bar.next.text(), user.scene.stop) == ("What now?", "Reveal", 0)
    user.push(bar.next)
    assert bar.words.text == "After <b>"
