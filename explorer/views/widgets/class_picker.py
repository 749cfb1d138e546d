"""A button for each class, or one menu of them all, to choose what a click places."""

from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt, Slot
from PySide6.QtGui import QIcon, QImage, QPixmap, QResizeEvent
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from explorer.controllers.session import Session
from explorer.data.points import MAX_CLASSES
from explorer.data.signs import class_symbols
from explorer.document import edits
from explorer.document.scene import Tool
from explorer.plotspec.formatting import label
from explorer.render.context import painting
from explorer.render.glyphs import paint_glyph
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY
from explorer.views.appearance import Appearance
from explorer.views.widgets.basic import (
    ACROSS,
    as_button_text,
    button,
    describe,
    menu_button,
    stack,
)

_ICON = 14
_LONGEST_NAME = 110
_BARE_WIDTH = 32
"""Of a button with its icon alone, and the space after it."""
_MENU_WIDTH = 48


class ClassPicker(QWidget):
    def __init__(self, session: Session, appearance: Appearance) -> None:
        super().__init__()
        self._session, self._appearance = session, appearance
        self.buttons = [
            button(clicked=partial(self._choose, class_index), checkable=True, small=True)
            for class_index in range(MAX_CLASSES)
        ]
        self._menu = QMenu(self)
        self._folded = menu_button(self._menu, "The class to place")
        self._folded.setFixedWidth(_MENU_WIDTH)
        for each in (*self.buttons, self._folded):
            each.setIconSize(QSize(_ICON, _ICON))
        stack(self, ACROSS, *self.buttons, self._folded, None, spacing=2)
        self.setMinimumWidth(_MENU_WIDTH)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._shown: object = None
        self.named_width = 0.0
        """What the buttons need to show their names."""
        self.bare_width = 0
        """What they need to show at all."""
        session.changed.connect(self.refresh)
        appearance.changed.connect(self.refresh)
        self.refresh()

    @Slot()
    def refresh(self) -> None:
        scene = self._session.scene
        classes = scene.data.points.classes
        symbols = class_symbols(scene.data.points, scene.positive) or (0,)
        if (shown := (classes, symbols, self._appearance.theme, self.width())) != self._shown:
            self._shown = shown
            self._dress([label(name) for name in classes] or ["Point"], symbols)
        is_placing = scene.tool in {Tool.PLACE, Tool.SPRAY}
        for class_index, each in enumerate(self.buttons):
            each.setChecked(is_placing and class_index == scene.chosen_class)
        self._folded.setIcon(self.buttons[scene.chosen_class].icon())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def _dress(self, names: list[str], symbols: tuple[int, ...]) -> None:
        """Name the buttons if there is room, and fold them into a menu if they do not all fit."""
        short = [elided(name, _LONGEST_NAME, BODY) for name in names]
        self.named_width = sum(width_of(name, BODY) + _BARE_WIDTH + 8 for name in short)
        self.bare_width = _BARE_WIDTH * len(names)
        has_room, fits = self.named_width <= self.width(), self.bare_width <= self.width()
        self._folded.setVisible(not fits)
        self._menu.clear()
        for class_index, each in enumerate(self.buttons):
            each.setVisible(fits and class_index < len(names))
            if class_index < len(names):
                name, text = names[class_index], as_button_text(short[class_index])
                each.setIcon(self._icon(symbols[class_index]))
                each.setText(text if has_room else "")
                describe(each, name, f"Place points: {name} ({(class_index + 1) % 10})")
                action = self._menu.addAction(each.icon(), text)
                action.setIconVisibleInMenu(True)  # On macOS they are hidden by default.
                action.triggered.connect(each.click)

    def _icon(self, symbol: int) -> QIcon:
        image = QImage(3 * _ICON, 3 * _ICON, QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent)
        with painting(image, self._appearance.theme, 3) as context:
            paint_glyph(context, QPointF(_ICON / 2, _ICON / 2 + 0.5), symbol, 10)
        return QIcon(QPixmap.fromImage(image))

    def _choose(self, class_index: int) -> None:
        self._session.change(
            {**edits.choose_class(self._session.scene, class_index), "selection": None}
        )
        self.refresh()
