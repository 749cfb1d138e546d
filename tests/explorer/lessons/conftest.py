import pytest

from explorer.storage.shipped_lessons import load_lesson
from tests.explorer.user import wait_until


@pytest.fixture
def student(open_window):
    return open_window(load_lesson("lesson-by-hand"), 1024, 768)


@pytest.fixture
def present():
    """Presses F5, and returns the presenter's screen at the size of an old projector."""

    def started(user):
        user.press("F5")
        screen = user.window.presentation.screen
        wait_until(screen.isActiveWindow, 5)
        assert screen.isFullScreen()
        screen.showNormal()
        screen.resize(1024, 768)
        wait_until(lambda: screen.width() == 1024 and screen.hasFocus(), 5)
        screen.say()
        return screen

    return started
