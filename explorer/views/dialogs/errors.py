"""An error that nobody expected: logged, shown once, and survived."""

import platform
import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, Slot, qVersion
from PySide6.QtWidgets import QApplication, QMainWindow, QMessageBox

from explorer.views.dialogs.choose import Role, message_box
from explorer.views.files.app_paths import home

_LONGEST_LOG = 1_000_000


class ErrorReporter(QObject):
    """Its `report` is made to be `sys.excepthook`."""

    _caught = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._seen: set[object] = set()
        self._box: QMessageBox | None = None
        # Queued, since no dialog may open during a paint event or on another thread.
        self._caught.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        origin = kind, *((frame.f_code, line) for frame, line in traceback.walk_tb(trace))
        if origin in self._seen:
            return
        self._seen.add(origin)
        system = f"Python {platform.python_version()}, Qt {qVersion()}, {sys.platform}"
        heading = f"{datetime.now():%Y-%m-%d %H:%M:%S}, {system}\n"
        details = heading + "".join(traceback.format_exception(kind, error, trace))
        _log(details)
        self._caught.emit(details)

    @Slot(str)
    def _show(self, details: str) -> None:
        if self._box:
            self._box.setDetailedText(f"{self._box.detailedText()}\n{details}")
            return
        windows = (w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
        parent = QApplication.activeModalWidget() or next(windows, None)
        advice = f"Your work is still here, and can be saved. The details are in {_log_path()}."
        box = self._box = message_box(parent, "Something went wrong.", advice)
        box.setDetailedText(details)
        box.setDefaultButton(box.addButton("Carry on", Role.RejectRole))
        copy = box.addButton("Copy details", Role.ActionRole)
        copy.setAccessibleName(copy.text())
        copy.clicked.connect(lambda: QApplication.clipboard().setText(box.detailedText()))
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.destroyed.connect(self._forget_box)
        box.open()

    @Slot()
    def _forget_box(self) -> None:
        self._box = None


def _log(details: str) -> None:
    path = _log_path()
    with suppress(OSError):  # the dialog has the details as well
        path.parent.mkdir(parents=True, exist_ok=True)
        full = path.exists() and path.stat().st_size > _LONGEST_LOG
        with path.open("w" if full else "a", encoding="utf-8", errors="replace") as log:
            print(details, file=log)


def _log_path() -> Path:
    return home() / "errors.log"
