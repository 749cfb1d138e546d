"""The frame that opens beside a button, and closes on a click elsewhere."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QFrame, QWidget

_WIDTH = 290


class Popup(QFrame):
    def __init__(self, opener: QWidget) -> None:
        super().__init__(opener, Qt.WindowType.Popup)
        self.opener = opener
        self.setAttribute(Qt.WidgetAttribute.WA_NoMouseReplay)
        # The window's shortcuts do not reach a popup, and the clicker must work everywhere.
        self.addActions(opener.window().actions())

    def place(self) -> None:
        """Below the button, or above it, and inside the window."""
        if layout := self.layout():
            layout.activate()
        width = max(_WIDTH, self.minimumSizeHint().width())
        fitted = self.hasHeightForWidth()
        height = self.heightForWidth(width) if fitted else self.sizeHint().height()
        self.resize(width, height)
        window, corner = self.opener.window().geometry(), self.opener.mapToGlobal(QPoint(0, 0))
        below = corner.y() + self.opener.height() + 4
        top = below if below + height <= window.bottom() else corner.y() - height - 4
        top = max(top, window.top())
        self.move(min(corner.x(), window.right() - width - 8), top)
