"""Answering dialogs that hold up the code which opened them."""

from contextlib import contextmanager

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from explorer.views.dialogs.waiting import ProgressDialog
from tests.explorer.user import wait_until


@contextmanager
def answering(user, *steps):
    """Each step is given the next dialog that opens. One more than expected is a failure."""
    waiting, failures, timer = list(steps), [], QTimer(interval=2)

    def look():
        dialog = QApplication.activeModalWidget()
        if dialog is None or isinstance(dialog, ProgressDialog):
            return
        try:
            assert waiting, f"an unexpected {dialog}"
            waiting.pop(0)(dialog)
        except Exception as failure:
            failures.append(failure)
            dialog.reject()

    timer.timeout.connect(look)
    timer.start()
    try:
        yield
        wait_until(lambda: failures or not waiting, 10)
    finally:
        timer.stop()
    if failures:
        raise failures[0]
    if user.window.isVisible():
        user.window.activateWindow()
        user.settle()


def naming(path):
    def step(dialog):
        assert isinstance(dialog, QFileDialog)
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setCompleter(None)  # its popup would take the keys
        dialog.activateWindow()
        field.setFocus()
        wait_until(field.hasFocus, 5)
        field.selectAll()
        QTest.keyClicks(field, str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)
        assert not dialog.isVisible(), (field.text(), dialog.selectedFiles())

    return step


def pushing(name, about=""):
    def step(dialog):
        assert isinstance(dialog, QMessageBox)
        assert about in dialog.text()
        button = next(b for b in dialog.buttons() if b.text().replace("&", "") == name)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    return step
