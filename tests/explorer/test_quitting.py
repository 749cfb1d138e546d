"""Quit, with several windows."""

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.explorer.user import LEFT, wait_until


def quit_answering(user, *answers):
    """Presses Ctrl+Q, and returns the windows that asked about their work."""
    left, askers = list(answers), []

    def answer():
        if box := QApplication.activeModalWidget():
            askers.append(box.parent())
            text = left.pop(0)
            QTest.mouseClick(next(b for b in box.buttons() if b.text() == text), LEFT)

    timer = QTimer(interval=5)
    timer.timeout.connect(answer)
    timer.start()
    user.window.activateWindow()
    wait_until(user.window.isActiveWindow, 5)
    user.press("Ctrl+Q")
    timer.stop()
    return askers


def test_quit_asks_about_each_window_and_closes_all(open_window):
    first, second = open_window(), open_window()
    for user in (first, second):
        user.click(3, 3)
    windows = [first.window, second.window]
    assert quit_answering(first, "Cancel") == [first.window]
    assert all(window.isVisible() for window in windows)
    assert quit_answering(first, "Discard", "Discard") == windows
    assert not any(window.isVisible() for window in windows)
