"""Opening the window, as a program of its own or from someone else's."""

import sys

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QApplication

from explorer.model.document import Document
from explorer.views.window import Window

_open: list[Window] = []
"""A window that nothing refers to would be collected, and close."""


def open_window(document: Document | None = None) -> Window:
    if QApplication.instance() is None:
        QApplication(sys.argv[:1]).setApplicationName("Ensemble Explorer")
    QApplication.setStyle("Fusion")  # the one style that takes a palette everywhere
    window = Window(document)
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.destroyed.connect(lambda: _open.remove(window))
    _open.append(window)
    window.show()
    window.session.said.emit(" ".join(window.session.scene.data.notes))
    return window


def wait_until_closed(window: Window) -> None:
    loop = QEventLoop()
    window.destroyed.connect(loop.quit)
    loop.exec()
