"""From one lesson to another: running on, the outline, and opening a saved lesson."""

from dataclasses import replace
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from explorer.controllers.background import Latest
from explorer.controllers.fit_scheduler import FitScheduler
from explorer.document.scene import Layout, Workspace
from explorer.document.timeline import Cursor
from explorer.lessons import route
from explorer.lessons.stops import stop_of
from explorer.methods.opening import new_document, opening_scene
from explorer.storage import read_document, write_document
from explorer.storage.shipped_lessons import LESSONS, load_lesson
from explorer.views.dialogs.choose import Role
from explorer.views.files import document_file
from explorer.views.files.app_paths import recent_files
from tests.explorer.user import LEFT, pixels, wait_until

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


@pytest.fixture
def editor(open_window):
    """A user at the end of a lesson, who has placed an eleventh point beside it."""
    user = open_window(at_its_end(BY_HAND))
    user.choose("Lessons", "Leave the lesson")
    user.click(3, 3)
    user.choose("Lessons", "Return to the lesson")
    return user


def test_running_on_asks_about_unsaved_work(editor, monkeypatch):
    work, answers = editor.session.document, [Role.RejectRole, Role.DestructiveRole]
    monkeypatch.setattr(document_file, "ask", lambda *_: answers.pop(0))
    editor.press("PgDown")
    assert editor.session.document is work
    editor.press("PgDown")
    assert (place(editor), answers) == ((AFTER_IT, 0, 0), [])


def test_the_presenter_runs_on_and_keeps_unsaved_work(editor, present):
    screen = present(editor)
    editor.press("PgDown")
    assert (place(editor), editor.window.presentation.screen) == ((AFTER_IT, 0, 0), screen)
    assert "File ▸ Open recent" in screen.remark
    (kept,) = recent_files()
    assert 11 in [len(scene.data.points) for scene in read_document(kept).scenes]


def test_work_that_cannot_be_set_aside_is_asked_about(editor, present, monkeypatch, app_home):
    app_home.mkdir(exist_ok=True)
    (app_home / "set-aside").touch()
    monkeypatch.setattr(document_file, "ask", lambda *_: Role.RejectRole)
    work = editor.session.document
    present(editor)
    editor.press("PgDown")
    assert editor.session.document is work
    assert editor.window.presentation.screen is None


def test_a_lesson_has_one_button_called_back(student):
    student.window.resize(1440, 900)
    student.press("PgDown", "PgDown")
    buttons = [b for b in student.window.findChildren(QAbstractButton) if b.isVisible()]
    named = [b for b in buttons if "Back" in (b.text(), b.accessibleName())]
    assert named == [student.window.lesson.back]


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
    in_outline("PgDown", "PgDown", "PgDown", "PgUp", "Return")
    assert place(student) == (BY_HAND, 0, 3)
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


def test_ask_first_asks_after_a_slide_of_text(open_window, present):
    user = open_window(route.visiting(own_lesson(layout=Layout.TEXT, text="# Why?"), 0, 1))
    document = user.session.document
    second = document.scenes[1]
    asking = replace(second, stops=(replace(second.stops[0], question="Guess!"), second.stops[1]))
    user.session.edit_document(document.with_scene(1, asking), "adding a question")
    screen = present(user)
    slide = pixels(screen)
    user.press("Q", "PgDown")
    screen.say()
    assert (place(user), screen.canvas.isVisible()) == (("", 0, 1), False)
    assert screen.accessibleDescription().endswith("Guess!")
    assert (pixels(screen) != slide).any()
    user.press("PgUp")
    assert (pixels(screen) == slide).all()
    user.press("PgDown", "PgDown")
    assert (place(user), screen.canvas.isVisible()) == (("", 1, 0), True)


def test_no_plot_covers_a_remark(student, present):
    screen = present(student)
    assert screen.plan.card.isEmpty()
    before = pixels(screen)
    student.press("L")
    rows = (pixels(screen) != before).any(axis=(1, 2)).nonzero()[0]
    assert 10 < rows.max() - rows.min() < rows.max() < screen.canvas.y()


def test_a_picture_keeps_its_axes_until_the_next_is_ready(open_window, present, monkeypatch):
    lesson = load_lesson("lesson-r2")
    user = open_window(route.entering(lesson, 0, -1))
    screen = present(user)
    (box,) = screen.canvas.item.boxes
    view = box.target_bounds
    monkeypatch.setattr(Latest, "request", lambda *_: None)
    user.press("PgDown")
    assert user.scene.view != view
    assert box.target_bounds == view


def test_an_impatient_press_skips_no_stop(open_window, present, monkeypatch):
    user = open_window(route.entering(load_lesson("lesson-r2"), 0, -1))
    screen, fitting, fit = present(user), Event(), FitScheduler._fit

    def slowly(*arguments):
        assert fitting.wait(60)
        return fit(*arguments)

    monkeypatch.setattr(FitScheduler, "_fit", slowly)
    QTest.keyClick(screen, Qt.Key.Key_PageDown)
    wait_until(lambda: screen.remark.startswith("Fitting"))
    QTest.keyClick(screen, Qt.Key.Key_PageDown)
    fitting.set()
    user.settle()
    assert place(user) == ("lesson-r2", 1, 0)
