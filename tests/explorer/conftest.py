import pytest

from explorer.views.window import Window
from tests.explorer.user import seated_at


@pytest.fixture
def open_window(qtbot):
    """Opens a window on a document and returns its user."""

    def opened(document=None, width=1440, height=900):
        window = Window(document)
        qtbot.addWidget(window)
        return seated_at(window, width, height)

    return opened


@pytest.fixture
def user(open_window):
    return open_window()
