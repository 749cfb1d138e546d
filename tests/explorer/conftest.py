import pytest
from PySide6.QtCore import QCoreApplication, QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QWidget

from ensembles._numba.warm_up import run_compiled
from explorer.controllers import background
from explorer.views.main_window import MainWindow
from explorer.views.warm_up import STAGES
from tests.explorer.user import seated_at


@pytest.fixture(scope="session")
def kernels():
    """So that a window has none to wait for."""
    for stage in STAGES:
        run_compiled(stage)


@pytest.fixture
def patience():
    """The seconds for which a step waits for its pictures: so many that load changes nothing."""
    return 30.0


@pytest.fixture
def qtbot(qtbot, kernels, patience, monkeypatch):
    monkeypatch.setattr(background, "PATIENCE", patience)
    return qtbot


@pytest.fixture
def open_window(qtbot):
    """Opens a window on a document and returns its user."""

    def opened(document=None, width=1440, height=900):
        window = MainWindow(document)
        qtbot.addWidget(window)
        return seated_at(window, width, height)

    return opened


@pytest.fixture
def user(open_window):
    return open_window()


@pytest.fixture(autouse=True)
def _earlier_windows_are_deleted():
    """Qt deletes closed windows only in an event loop, and tests run none."""
    if QCoreApplication.instance():
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(autouse=True)
def _no_button_is_still_down():
    """QTest's double click has no release, and Qt would remember that in the next test."""
    for button in QApplication.mouseButtons():
        QTest.mouseRelease(QWidget(), button)
