import signal
import subprocess
import sys

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox, QWidget

from explorer.controllers.recovery import Recovery
from explorer.data.examples.catalog import load_example
from explorer.methods.opening import showing
from explorer.storage import read_document
from explorer.views import app
from explorer.views.dialogs.errors import ErrorReporter
from tests.explorer.files.dialogs import answering, naming, pushing
from tests.explorer.user import LEFT, seated_at, wait_until

EDITING = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from explorer.views import app, application
from explorer.controllers.fit_scheduler import FitScheduler
from tests.explorer.user import LEFT, PLAIN, User

FitScheduler.request = lambda *_: None  # nothing here needs a fit

def edit():
    user = User(app._open[0])
    QTest.qWaitForWindowExposed(user.window)
    QTest.mouseClick(user.plot_view.viewport(), LEFT, PLAIN, user.spot(3, 8))
    print(len(user.points), flush=True)

started = application.started()
QTimer.singleShot(0, edit)
sys.exit(app.run())
"""


@pytest.fixture
def editor(pytestconfig):
    """Another running copy, which has just placed a point at (3, 8)."""
    command = [sys.executable, "-c", EDITING]
    with subprocess.Popen(command, cwd=pytestconfig.rootpath, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline().strip() == b"11"
            yield process
        finally:
            process.kill()


def test_work_is_recovered_once_its_process_is_killed(editor, qapp, app_home, tmp_path):
    folder = app_home / "recovery"
    wait_until(lambda: list(folder.glob("*.ensemble")), 20)
    assert not list(Recovery.abandoned(folder))
    editor.kill()
    editor.wait()
    user = seated_at(app.open_window())
    with answering(user, pushing("Later")):
        app._offer_recovery(user.window, in_use=False)
    with answering(user, pushing("Recover")):
        app._offer_recovery(user.window, in_use=False)
    assert user.points.features[10].tolist() == [3, 8]
    assert user.window.isWindowModified()
    assert not list(Recovery.abandoned(folder))
    with answering(user, naming(tmp_path / "back")):
        user.press("Ctrl+S")
    user.window.close()
    wait_until(lambda: user.window not in app._open, 5)
    assert not list(folder.iterdir())


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_ends_the_program_and_keeps_the_work(editor, app_home):
    editor.send_signal(signal.SIGINT)
    assert editor.wait(20) == 130
    (copy,) = (app_home / "recovery").iterdir()
    assert len(read_document(copy).scene.data.points) == 11


def test_a_large_file_is_read_once_the_window_is_up(qapp, tmp_path):
    seen = []

    def read(_report):
        seen.append(len(app._open))
        return showing(load_example("moons"))

    def look():
        seen.append(app._open[-1].session.scene.data.title)
        qapp.exit(0)

    before = len(app._open)
    QTimer.singleShot(600, look)
    assert app.run_reading(tmp_path / "large.csv", read) == 0
    assert seen == [before + 1, "Moons"]


def test_an_error_in_every_paint_is_shown_and_logged_once(user, monkeypatch, app_home):
    class Faulty(QWidget):
        def paintEvent(self, event):
            raise ZeroDivisionError("no paint")

    monkeypatch.setattr(sys, "excepthook", ErrorReporter(user.window).report)
    faulty = Faulty(user.window)
    faulty.show()
    for _ in range(5):
        faulty.update()
        QApplication.processEvents()
    assert len(user.window.findChildren(QMessageBox)) == 1
    QTest.mouseClick(user.find("Copy details"), LEFT)
    assert 'raise ZeroDivisionError("no paint")' in QApplication.clipboard().text()
    faulty.hide()
    assert (app_home / "errors.log").read_text().count("Traceback") == 1
    assert len(user.points) == 10
