"""An export in progress. Painting shares caches with the window, so it stays on the GUI thread,
one page for each turn of the event loop.
"""

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from explorer.data.dataset import InputError
from explorer.export.job import Job
from explorer.views.widgets.basic import ACROSS, DOWN, button, label, stack


class Progress(QDialog):
    """Starts when it is shown. It is accepted once the files are written."""

    failed = Signal(str)

    def __init__(self, parent: QWidget, job: Job) -> None:
        super().__init__(parent)
        self.setWindowTitle("Exporting")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._steps = job.steps()
        self.bar = QProgressBar(maximum=job.pages, value=0, format="%v of %m")
        self.bar.setMinimumWidth(340)
        self.bar.setAccessibleName("Progress")
        words = label(f"Writing {' and '.join(path.name for path in job.files)}…", "note")
        cancel = button("Cancel", "Stop, and write nothing", self.reject)
        row = stack(None, ACROSS, self.bar, cancel, spacing=10, stretch=self.bar)
        stack(self, DOWN, words, row, margins=(16, 14), spacing=10)
        self._turns = QTimer(self)
        self._turns.timeout.connect(self._paint_a_page)
        self._turns.start()

    def done(self, result: int) -> None:
        self._turns.stop()
        self._steps.close()
        super().done(result)

    @Slot()
    def _paint_a_page(self) -> None:
        try:
            next(self._steps)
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
