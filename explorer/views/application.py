"""The one Qt application of a process, which the window and the command line share."""

import os
import sys

from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication

from explorer.controllers.imports import remove_import_hook
from explorer.data.dataset import InputError
from explorer.system import drawing_platforms, with_advice
from explorer.views.dialogs.choose import APP_NAME


def started(*arguments: str) -> QCoreApplication:
    """The application. Qt's `arguments` count only if this is the call that starts it."""
    remove_import_hook()
    if (application := QApplication.instance()) is None:
        application = QApplication([*sys.argv[:1], *arguments])
        application.setApplicationName(APP_NAME)
    return application


def started_for_painting() -> None:
    """Needs no display. Call this before importing anything that paints."""
    # Qt keeps its first platform, so a display is taken if there is one: a window may follow.
    # Windows and macOS always have one, and their fonts come with it.
    is_first = QApplication.instance() is None and sys.platform == "linux"
    _with_widgets(started(*(["-platform", drawing_platforms()] if is_first else [])))
    if not QFontDatabase.families():
        raise InputError(with_advice("No font is installed."))


def started_for_windows() -> QCoreApplication:
    """Raises RuntimeError where Qt would abort the process, or open a window that nobody sees."""
    application = _with_widgets(started())
    asked_for = os.environ.get("QT_QPA_PLATFORM", "")
    if application.platformName() == "offscreen" and "offscreen" not in asked_for:
        raise RuntimeError("Qt was started without a display. Restart Python to open a window.")
    return application


def _with_widgets(application: QCoreApplication) -> QApplication:
    if not isinstance(application, QApplication):
        raise RuntimeError("Qt was started without widgets. Start it as a QApplication instead.")
    if not application.thread().isCurrentThread():
        raise RuntimeError("Qt can draw only on the thread that started it.")
    return application
