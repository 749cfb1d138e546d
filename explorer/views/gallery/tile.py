"""One entry of the gallery: a button with a picture, a title and a summary."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from explorer.plotspec.marks import ColourRole, Stroke
from explorer.render.context import PaintContext
from explorer.render.text import LEADING, wrapped
from explorer.render.theme import BODY, SMALL
from explorer.views.appearance import Appearance
from explorer.views.gallery.entries import Entry
from explorer.views.gallery.pictures import PICTURE
from explorer.views.widgets.basic import as_button_text

PADDING = 8
_RADIUS = 6
_BOLD_SHARE = 0.95
"""Lines are broken in regular type, which is this much narrower than bold."""


class Tile(QAbstractButton):
    def __init__(self, entry: Entry, appearance: Appearance, parent: QWidget) -> None:
        super().__init__(parent)
        self.entry, self._appearance = entry, appearance
        self.picture: QImage | None = None
        self.setText(as_button_text(entry.title))
        self.setAccessibleName(entry.title)
        self.setAccessibleDescription(entry.summary)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Minimum)
        self.enlarge(1.0)

    def enlarge(self, scale: float) -> None:
        """Scale the picture, and break the text to its width."""
        size = PICTURE * scale
        self._frame = QRectF(QPointF(PADDING, PADDING), QSizeF(size))
        self._title = wrapped(self.entry.title, size.width() * _BOLD_SHARE, BODY)
        self._summary = wrapped(self.entry.summary, size.width(), SMALL)
        text_height = LEADING * (BODY * len(self._title) + SMALL * len(self._summary))
        self.setFixedWidth(size.width() + 2 * PADDING)
        self.setMinimumHeight(math.ceil(self._frame.bottom() + text_height) + 2 * PADDING + 2)

    def show_picture(self, picture: QImage) -> None:
        self.picture = picture
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            context = PaintContext(painter, self._appearance.theme)
            if self.underMouse() or self.hasFocus():
                tint = context.theme.colour(ColourRole.ACCENT, 0.09)
                context.use(None, tint).drawRoundedRect(self.rect(), 2 * _RADIUS, 2 * _RADIUS)
            self._paint_picture(context)
            y = self._frame.bottom() + PADDING
            for lines, colour, size, bold in (
                (self._title, ColourRole.INK, BODY, True),
                (self._summary, ColourRole.MUTED, SMALL, False),
            ):
                for line in lines:
                    context.write(PADDING, y + LEADING * size / 2, line, colour, size, bold)
                    y += LEADING * size
                y += 2

    def _paint_picture(self, context: PaintContext) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(self._frame.adjusted(0.5, 0.5, -0.5, -0.5), _RADIUS, _RADIUS)
        if self.picture is None:
            context.use(None, context.theme.colour(ColourRole.FAINT, 0.2)).drawPath(outline)
        else:
            with context.saved() as painter:
                painter.setClipPath(outline)
                painter.drawImage(self._frame, self.picture)
        quiet = Stroke(ColourRole.FAINT, 1.0, opacity=0.7)
        context.use(Stroke(ColourRole.ACCENT, 2.0) if self.hasFocus() else quiet).drawPath(outline)
