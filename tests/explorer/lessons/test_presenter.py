"""A lecturer with a clicker."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from explorer.document.timeline import Cursor
from explorer.lessons.editing import stop_changed
from explorer.lessons.route import question_of_next_stop, visiting
from explorer.storage.shipped_lessons import load_lesson
from tests.explorer.lessons.test_course import own_lesson
from tests.explorer.user import LEFT, PLAIN, RIGHT, pixels, wait_until


def still(screen):
    wait_until(lambda: not screen.canvas.animating)
    screen.say()
    return pixels(screen)


def test_f5_presents_and_esc_leaves(user, present):
    screen = present(user)
    assert not user.window.updatesEnabled()
    user.press("F5", "Shift+F5", "Down", "PgDown", "Up")
    assert user.window.presentation.screen is screen
    assert user.position == "Round 1 of 3"
    assert screen.panel.isVisible()
    user.press("Esc")
    assert user.window.presentation.screen is None
    assert user.window.updatesEnabled()


def test_closing_the_window_ends_the_presentation(user, present):
    present(user)
    user.window.close()
    assert user.window.presentation.screen is None


@pytest.mark.parametrize("key", ["B", "."])
def test_blanking(user, present, key):
    screen = present(user)
    before = still(screen)
    user.press(key)
    assert not pixels(screen).any()
    user.press(key)
    assert np.array_equal(still(screen), before)
    user.press(key, "PgDown")
    assert np.array_equal(still(screen), before)


def test_type_and_lines_follow_the_display_and_the_keys(user, present):
    screen = present(user)
    usual = screen.canvas.zoom
    user.press("+", "Shift++", "-")
    assert screen.canvas.zoom == pytest.approx(1.1 * usual)
    screen.resize(2048, 1536)
    wait_until(lambda: screen.canvas.zoom > 2 * usual, 5)
    assert screen.canvas.zoom == pytest.approx(2.2 * usual)


def test_larger_text_does_not_flatten_the_panel(student, present):
    screen = present(student)
    student.press("PgDown", "+", "+", "+")
    assert min(cell.frame.rect.height() for cell in screen.panel.plot_items) >= 60
    assert len(screen.panel.plot_items) == 2


def test_the_canvas_holds_still_when_a_panel_opens(open_window, present):
    user = open_window(own_lesson(panels=("errors",)))
    screen = present(user)
    before = screen.canvas.geometry()
    user.press("PgDown")
    assert screen.panel.isVisible()
    assert screen.canvas.geometry() == before


def test_with_the_largest_text_the_plot_has_half_of_the_height(open_window, present):
    user = open_window(own_lesson(caption="A long caption. " * 12, question="What now?"))
    screen = present(user)
    user.press("+", "+", "+")
    assert screen.canvas.plot_items[0].frame.rect.height() * screen.canvas.zoom > 768 / 2
    before, top = still(screen), screen.canvas.y()
    user.press("Q", "PgDown")
    assert screen.canvas.y() == top
    assert not np.array_equal(still(screen)[:top], before[:top])


def test_points_are_locked_until_l_and_the_probe_is_not(user, present):
    user.click(3, 3)
    user.session.change({"layers.probe": True, "probe": (5, 3)})
    screen, points = present(user), user.points
    canvas = screen.canvas
    QTest.mouseClick(canvas.viewport(), LEFT, PLAIN, user.spot(8, 4, canvas))
    QTest.mouseClick(canvas.viewport(), RIGHT, PLAIN, user.spot(2, 2, canvas))
    QTest.mouseClick(canvas.viewport(), LEFT, PLAIN, user.spot(2, 2, canvas))
    user.press("Del", "Backspace", "2", "Ctrl+Z", "Ctrl+L")
    assert user.points is points
    assert "L unlocks" in screen.remark
    user.drag((5, 3), (7, 4), plot_view=canvas)
    assert user.scene.probe == pytest.approx((7, 4), abs=0.05)
    user.press("L")
    QTest.mouseClick(canvas.viewport(), LEFT, PLAIN, user.spot(2, 2, canvas))
    user.press("Del")
    assert len(user.points) == len(points) - 1


def test_ask_first_gives_nothing_away(user, present):
    screen = present(user)
    user.press("H", "Q")
    before, above = still(screen), int((screen.plan.card.top() - 10) * screen.zoom)
    user.press("PgDown")
    assert screen.accessibleDescription() == "Where would you cut, to get the least weight wrong?"
    asked, left = still(screen), screen.canvas.geometry().right()
    assert np.array_equal(asked[:above, :left], before[:above, :left])
    assert not screen.panel.isVisible()
    assert not np.array_equal(asked, before)
    user.press("PgUp")
    assert np.array_equal(still(screen), before)
    user.press("PgDown", "PgDown")
    assert user.scene.cursor == Cursor(1, "fit")
    user.press("PgDown", "Esc")
    assert not user.window.navigator.question


def test_ask_first_at_stops(student, present):
    screen = present(student)
    student.press("Q", "PgDown")
    assert "Where would you cut" in screen.accessibleDescription()
    assert student.scene.stop == 0
    student.press("Q", *["PgDown"] * 9, "Q")
    still(screen)
    before, frame = pixels(screen.canvas), screen.canvas.plot_items[0].frame.rect
    assert screen.canvas.grid.plots[0].headline == "before h₂: training error 30%"
    student.press("PgDown")
    changed_rows = np.flatnonzero((pixels(screen.canvas) != before).any(axis=(1, 2)))
    assert 0 < changed_rows.max() < frame.top()
    assert "What will the new mistakes weigh" in screen.accessibleDescription()
    assert "7/66" not in screen.accessibleDescription()
    student.press("PgDown")
    assert "7/66" in screen.accessibleDescription()


def test_the_first_stop_of_a_scene_has_its_question():
    lesson = load_lesson("lesson-by-hand")
    assert "Where would you cut" in question_of_next_stop(visiting(lesson, 0, 6))
    assert question_of_next_stop(visiting(lesson, 1, 7)) == ""
    lesson = stop_changed(visiting(lesson, 2), question="And here?")
    assert question_of_next_stop(visiting(lesson, 1, 7)) == "And here?"
