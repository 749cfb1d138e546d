"""What the export dialogs share: settings on the left, a live preview on the right."""

from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt, Slot
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QComboBox, QDialog, QFormLayout, QPushButton, QSpinBox, QWidget

from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.export.job import Job
from explorer.views.dialogs.choose import complain, complaining
from explorer.views.dialogs.export_progress import ExportProgress
from explorer.views.files.document_file import files_in_use
from explorer.views.widgets.basic import ACROSS, DOWN, button, describe, label, stack

_GAP = 12


class PagePreview(QWidget):
    """Pages of one size, side by side and as large as they fit."""

    ROOM = QSize(660, 470)

    def __init__(self) -> None:
        super().__init__()
        self.images: list[QImage] = []
        self.setAccessibleName("Preview")
        self.setMinimumSize(self.ROOM)

    def show_images(self, images: list[QImage]) -> None:
        self.images = images
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.images:
            return
        count = len(self.images)
        room = QSizeF((self.width() - _GAP * (count - 1)) / count - 2, self.height() - 2)
        size = QSizeF(self.images[0].size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
        left = (self.width() + _GAP - count * (size.width() + _GAP)) / 2
        top = (self.height() - size.height()) / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(self.palette().mid().color())
            for index, image in enumerate(self.images):
                page = QRectF(left + index * (size.width() + _GAP), top, *size.toTuple()).toRect()
                painter.drawImage(page, image)
                painter.drawRect(page.adjusted(-1, -1, 0, 0))


class ExportDialog(QDialog):
    """A subclass adds its fields, and supplies `previewed` and `job`."""

    def __init__(self, window: QWidget, session: Session, title: str) -> None:
        super().__init__(window)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session, self.in_use = session, files_in_use(window, session)
        self.preview, self.summary = PagePreview(), label(kind="note")
        self.summary.setAccessibleName("Summary")
        self.export = button("Export…", "Choose the file, and write it", self._export)
        self.export.setDefault(True)
        self.form = QFormLayout()
        self.form.setVerticalSpacing(9)
        self.buttons = stack(None, ACROSS, None, button("Cancel", clicked=self.reject), self.export)
        side = QWidget()
        side.setFixedWidth(300)
        column = stack(side, DOWN, spacing=12)
        column.addLayout(self.form)
        column.addWidget(self.summary)
        column.addStretch(1)
        column.addLayout(self.buttons)
        stack(self, ACROSS, side, self.preview, margins=(14, 14), spacing=16, stretch=self.preview)

    def previewed(self) -> tuple[list[QImage], str]:
        """The preview and a sentence on it. Raises InputError if nothing can be exported."""
        raise NotImplementedError

    def job(self) -> Job | None:
        """Ask where to write. None if the user thought better of it."""
        raise NotImplementedError

    @Slot()
    def refresh(self) -> None:
        try:
            images, summary = self.previewed()
        except InputError as error:
            images, summary = [], str(error)
        self.preview.show_images(images)
        self.summary.setText(summary)
        self.export.setEnabled(bool(images))

    def choice(self, name: str, options: Iterable[tuple[str, object]]) -> QComboBox:
        """A row of the form. Each option is its text and its value."""
        combo = QComboBox()
        for text, value in options:
            combo.addItem(text, value)
        combo.setSizeAdjustPolicy(combo.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        combo.setMaxVisibleItems(20)
        combo.currentIndexChanged.connect(self.refresh)
        describe(combo, name)
        self.form.addRow(label(name), combo)
        return combo

    def number(self, name: str, low: int, high: int, value: int) -> QSpinBox:
        spin = QSpinBox(minimum=low, maximum=high, value=value)
        spin.valueChanged.connect(self.refresh)
        describe(spin, name)
        return spin

    def switch(self, name: str, tip: str, on: bool) -> QPushButton:
        made = button(name, tip, self.refresh, checkable=True)
        made.setChecked(on)
        return made

    def _export(self) -> None:
        with complaining(self):
            if job := self.job():
                progress = ExportProgress(self, job)
                progress.accepted.connect(partial(self._finish, job))
                progress.failed.connect(partial(complain, self))
                progress.open()

    def _finish(self, job: Job) -> None:
        self.session.said.emit(f"Wrote {' and '.join(path.name for path in job.files)}.")
        self.accept()
