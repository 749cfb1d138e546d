"""An export in progress. Each page is prepared on a worker, and painted on the GUI thread."""

from concurrent.futures import CancelledError, wait
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QWidget

from explorer.controllers.background import Latest
from explorer.data.dataset import InputError
from explorer.export.job import Job, Pending
from explorer.views.dialogs.waiting import ProgressDialog


class ExportProgress(ProgressDialog):
    """Starts when it is shown. It is accepted once the files are written."""

    failed = Signal(str)

    def __init__(self, parent: QWidget, job: Job) -> None:
        super().__init__(parent, f"Writing {' and '.join(path.name for path in job.files)}…")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._job, self._steps, self._ended = job, job.steps(), False
        self._pending: Pending = None
        self.bar.setMaximum(job.pages)
        self.bar.setValue(0)
        self.bar.setFormat("%v of %m")
        self._pages = Latest(self, self._paint_page)
        QTimer.singleShot(0, self, self._prepare_page)

    def done(self, result: int) -> None:
        self._ended = True
        self._steps.close()
        super().done(result)

    @Slot()
    def _prepare_page(self) -> None:
        self._pages.request(partial(self._prepared, self.bar.value()))

    def _prepared(self, number: int) -> Exception | None:
        """On the worker. A failure is handed on, to be dealt with like one in painting."""
        try:
            if number < self._job.pages:
                self._job.prepare(number, self._check_wanted)
            wait(self._pending or ())
        except Exception as error:
            return error
        return None

    def _check_wanted(self, *_: object) -> None:
        if self._ended:
            raise CancelledError

    def _paint_page(self, failure: Exception | None) -> None:
        if self._ended:
            return
        try:
            if failure:
                raise failure
            self._pending = next(self._steps)
        except StopIteration:
            self.accept()
        except InputError as error:
            self.reject()
            self.failed.emit(str(error))
        except Exception:
            self.reject()
            raise
        else:
            self.bar.setValue(self.bar.value() + 1)
            QTimer.singleShot(0, self, self._prepare_page)  # Input gets a turn between pages.
