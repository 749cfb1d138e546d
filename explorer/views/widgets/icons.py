"""The icons in assets/icons, drawn in the colour of the widget's text."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QComboBox, QPushButton, QWidget

from explorer.data.assets import asset_path

ICON = 16
"""An icon's width and height."""
_GAP = 4
"""Between an icon and its text. The style sheet's padding leaves room for both."""


def paint_icon(widget: QWidget, name: str, x: float, y: float) -> None:
    """Centred on (x, y). For a widget to call while it is painted."""
    colour = widget.palette().color(widget.foregroundRole()).name()
    with QPainter(widget) as painter:
        corner = QPointF(round(x - ICON / 2), round(y - ICON / 2))
        painter.drawPixmap(corner, _tinted(name, colour, widget.devicePixelRatioF()))


@lru_cache(maxsize=256)
def _tinted(name: str, colour: str, ratio: float) -> QPixmap:
    source = asset_path("icons", f"{name}.svg").read_bytes()
    pixmap = QPixmap(round(ICON * ratio), round(ICON * ratio))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(QByteArray(source.replace(b"currentColor", colour.encode()))).render(painter)
    pixmap.setDevicePixelRatio(ratio)
    return pixmap


class IconButton(QPushButton):
    """A button with an icon before its text, after it, or both."""

    def __init__(self, before: str = "", after: str = "") -> None:
        super().__init__()
        self.before, self.after = before, after
        self.setProperty("before", bool(before))
        self.setProperty("after", bool(after))

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        if not self.text():  # Qt would leave room for four letters.
            size.setWidth(ICON * (bool(self.before) + bool(self.after)) + 14)
        return size

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        text = self.fontMetrics().size(Qt.TextFlag.TextShowMnemonic, self.text()).width()
        text += 0 if self.icon().isNull() else self.iconSize().width() + _GAP
        count = bool(self.before) + bool(self.after)
        length = text + count * (ICON + _GAP * bool(self.text()))
        start = 7 if self.property("listed") else (self.width() - length) / 2
        for name, x in ((self.before, start + ICON / 2), (self.after, start + length - ICON / 2)):
            if name:
                paint_icon(self, name, x, self.height() / 2)


def show_icon(button: QPushButton, name: str) -> None:
    """Replace the icon before a button's text."""
    if isinstance(button, IconButton) and name != button.before:
        button.before = name
        button.update()


class ComboBox(QComboBox):
    """As wide as the option that is chosen, so that the arrow follows the text."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # After a click, the keys go on stepping.
        self._width = 0

    def show_options(self, texts: list[str], index: int) -> None:
        if texts != [self.itemText(each) for each in range(self.count())]:
            self.clear()
            self.addItems(texts)
            self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 2 * ICON)
        self.setCurrentIndex(index)
        if (width := self.sizeHint().width()) != self._width:
            self._width = width
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        text = self.fontMetrics().horizontalAdvance(self.currentText() or self.placeholderText())
        return QSize(text + 2 * ICON + _GAP, super().sizeHint().height())

    minimumSizeHint = sizeHint

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        paint_icon(self, "down", self.width() - ICON + _GAP, self.height() / 2)
