"""The field in which a table's column is renamed."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QLineEdit


class HeadingEditor(QLineEdit):
    """Lies over the heading. Enter or a click elsewhere accepts the name, and Esc does not."""

    def __init__(
        self, header: QHeaderView, section: int, name: str, accept: Callable[[str], None]
    ) -> None:
        super().__init__(name, header)
        self._accept = accept
        self.setAccessibleName("Name of the column")
        left, width = header.sectionViewportPosition(section), header.sectionSize(section)
        self.setGeometry(left, 0, width, header.height())
        self.editingFinished.connect(self._finish)
        self.selectAll()
        self.show()
        self.setFocus()

    def event(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Escape:
            return super().event(event)
        event.accept()  # Or the window's shortcut would take the key.
        if event.type() == QEvent.Type.KeyPress:
            self._close()
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        super().keyPressEvent(event)
        event.accept()  # Enter is not for the table beneath.

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._close()

    def _finish(self) -> None:
        self._close()
        self._accept(self.text())

    def _close(self) -> None:
        self.blockSignals(True)
        if self.hasFocus() and (header := self.parentWidget()) and (table := header.parentWidget()):
            table.setFocus()
        self.hide()
        self.deleteLater()
