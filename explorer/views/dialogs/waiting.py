"""Work that may be long: done on a thread, behind a progress bar once it keeps the user waiting."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import Generic, TypeVar

from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from explorer.views.dialogs.choose import APP_NAME
from explorer.views.widgets.basic import ACROSS, DOWN, button, label, stack

Report = Callable[[float], None]
"""Is told the share that is done, and raises once the work is cancelled."""

_Result = TypeVar("_Result")
_PATIENCE = 0.3
"""Seconds."""


class _Job(Generic[_Result]):
    def __init__(self, work: Callable[[Report], _Result]) -> None:
        self.share, self.cancelled = 0.0, False
        pool = ThreadPoolExecutor(1, "files")
        self.future = pool.submit(work, self._report)
        pool.shutdown(wait=False)

    def _report(self, share: float) -> None:
        if self.cancelled:
            raise CancelledError
        self.share = share


class ProgressDialog(QDialog):
    def __init__(self, parent: QWidget, text: str, can_cancel: bool = True) -> None:
        super().__init__(parent)
        self.setWindowTitle(APP_NAME)
        self._can_cancel = can_cancel
        self.bar = QProgressBar(maximum=0)
        self.bar.setMinimumWidth(340)
        self.bar.setAccessibleName("Progress")
        cancel = [button("Cancel", clicked=self.reject)] if can_cancel else []
        row = stack(None, ACROSS, self.bar, *cancel, spacing=10, stretch=self.bar)
        stack(self, DOWN, label(text, "note"), row, margins=(16, 14), spacing=10)

    def reject(self) -> None:
        if self._can_cancel:
            super().reject()


class _Waiting(ProgressDialog):
    def __init__(self, parent: QWidget, text: str, job: _Job[_Result], can_cancel: bool) -> None:
        super().__init__(parent, text, can_cancel)
        self._job, self._watching = job, QTimer(self, interval=30)
        self._watching.timeout.connect(self._look)
        self._watching.start()

    @Slot()
    def _look(self) -> None:
        if self._job.future.done():
            self._watching.stop()
            self.accept()
        elif self._job.share:
            self.bar.setMaximum(100)
            self.bar.setValue(round(100 * self._job.share))


def waited_for(
    parent: QWidget, text: str, work: Callable[[Report], _Result], can_cancel: bool = True
) -> _Result:
    """What `work` returns or raises; CancelledError if the user gave up."""
    job = _Job(work)
    if not wait([job.future], _PATIENCE).done:
        dialog = _Waiting(parent, text, job, can_cancel)
        finished = dialog.exec()
        dialog.deleteLater()
        if can_cancel and not finished:
            job.cancelled = True
            raise CancelledError
    return job.future.result()
