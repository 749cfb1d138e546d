"""The one Qt application of a process, which the window and the command line share."""

import os
import sys

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QApplication

from explorer.controllers.imports import remove_import_hook
from explorer.views.dialogs.choose import APP_NAME


def started(*arguments: str) -> QCoreApplication:
    """The application. Qt's `arguments` count only if this is the call that starts it."""
    remove_import_hook()
    if (application := QApplication.instance()) is None:
        application = QApplication([*sys.argv[:1], *arguments])
        application.setApplicationName(APP_NAME)
    return application


def started_for_windows() -> QCoreApplication:
    """Raises RuntimeError where Qt would abort the process, or open a window that nobody sees."""
    application = started()
    if not isinstance(application, QApplication):
        raise RuntimeError("Qt was started without widgets. Start it as a QApplication instead.")
    asked_for = os.environ.get("QT_QPA_PLATFORM", "")
    if application.platformName() == "offscreen" and "offscreen" not in asked_for:
        raise RuntimeError("Qt was started without a display. Restart Python to open a window.")
    return application
