"""The pointer and the pen."""

import numpy as np
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from explorer.export.layout import card_body
from explorer.views.presenter.buttons import FloatingButtons
from tests.explorer.user import LEFT, PLAIN, RIGHT, pixels

RED = [0xF0, 0x14, 0x3C]


def scribble(widget, *spots, button=LEFT):
    """Through the native window, so that Qt decides which widget gets the mouse."""
    window = widget.window().windowHandle()
    spots = [widget.mapTo(widget.window(), spot) for spot in spots]
    QTest.mousePress(window, button, PLAIN, spots[0])
    for spot in spots[1:]:
        QTest.mouseMove(window, spot)
    QTest.mouseRelease(window, button, PLAIN, spots[-1])


def is_red(screen, x, y):
    return pixels(screen)[y, x].tolist() == RED


def test_the_pointer_follows_the_mouse_and_esc_puts_it_down(user, present):
    screen = present(user)
    before = pixels(screen)
    user.press("R")
    for x in (200, 400):
        QTest.mouseMove(screen.windowHandle(), QPoint(x, 300))
    assert is_red(screen, 400, 300)
    assert not is_red(screen, 200, 300)
    user.press("Esc")
    assert np.array_equal(pixels(screen)[:650], before[:650])
    user.press("Esc")
    assert user.window.presentation.screen is None


def test_ink_lasts_as_long_as_its_picture(user, present):
    screen = present(user)
    user.press("D")
    for key in ("X", "PgDown", "+"):
        scribble(screen, QPoint(200, 300), QPoint(400, 300))
        scribble(screen, QPoint(400, 400), QPoint(200, 400))
        assert is_red(screen, 300, 300)
        assert not is_red(screen, 400, 350)
        user.press("B")
        assert not pixels(screen).any()
        user.press("B", "D", "D")
        assert is_red(screen, 300, 400)
        user.press(key)
        assert not is_red(screen, 300, 300)


def test_neither_tool_edits_unlocked_points(user, present):
    user.click(3, 3)
    screen, points = present(user), user.points
    on_point, beside = (user.spot(*at, screen.canvas) for at in ((2, 2), (8, 4)))
    user.press("L")
    for key in ("R", "D"):
        user.press(key)
        scribble(screen.canvas, beside)
        scribble(screen.canvas, on_point, beside)
        scribble(screen.canvas, on_point, button=RIGHT)
        assert user.points is points
    user.press("D")
    scribble(screen.canvas, beside)
    assert len(user.points) == len(points) + 1


def test_the_buttons_come_with_the_mouse(user, present):
    screen = present(user)
    buttons = {b.accessibleName(): b for b in screen.findChildren(QAbstractButton)}
    assert not buttons["Pen"].isVisible()
    QTest.mouseMove(screen.windowHandle(), QPoint(300, 300))
    scribble(buttons["Pen"], QPoint(9, 9))
    assert buttons["Pen"].isChecked()
    scribble(screen, QPoint(200, 300), QPoint(400, 300))
    assert is_red(screen, 300, 300)
    scribble(buttons["Wipe the ink"], QPoint(9, 9))
    assert not is_red(screen, 300, 300)
    scribble(buttons["Pointer"], QPoint(9, 9))
    assert (buttons["Pen"].isChecked(), buttons["Pointer"].isChecked()) == (False, True)
    scribble(buttons["Next step or stop"], QPoint(9, 9))
    assert user.scene.cursor.round == 1
    user.press("B")
    assert not buttons["Pen"].isVisible()


def test_the_buttons_cover_neither_words_nor_picture(student, present):
    screen = present(student)
    buttons = screen.findChild(FloatingButtons)
    student.press("PgDown")
    QTest.mouseMove(screen.windowHandle(), QPoint(300, 300))
    assert buttons.isVisible()
    assert buttons.geometry().bottom() <= screen.plan.caption.top() * screen.zoom
    assert buttons.x() > screen.width() / 2
    student.session.leave_lesson()
    student.settle()
    assert buttons.geometry().bottom() <= card_body(screen.plan.card).top() * screen.zoom
    assert buttons.y() > screen.height() * 0.7
