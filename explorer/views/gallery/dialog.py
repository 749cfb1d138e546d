"""The gallery's dialog: pages of tiles in groups, and a search through them all."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from PySide6.QtCore import QEvent, QObject, QSize, Qt, Slot
from PySide6.QtGui import QHideEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QDialog,
    QFrame,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from explorer.controllers.session import Session
from explorer.views.appearance import Appearance
from explorer.views.gallery.entries import PAGES, entries
from explorer.views.gallery.pictures import PICTURE, Pictures
from explorer.views.gallery.tile import PADDING, Tile
from explorer.views.widgets.basic import ACROSS, DOWN, MARGIN, Card, button, describe, label, stack

_BESIDE_TILES = 2 * MARGIN + 16
"""The margins and the scroll bar."""
_COLUMNS = 5
_SMALLEST, _LARGEST = QSize(800, 360), QSize(1228, 680)
_SEARCH_WIDTH = 196
_Key = Qt.Key
_ARROWS = {
    _Key.Key_Left: (0, -1),
    _Key.Key_Right: (0, 1),
    _Key.Key_Up: (-1, 0),
    _Key.Key_Down: (1, 0),
}


class Gallery(QDialog):
    def __init__(
        self, window: QWidget, session: Session, appearance: Appearance, run: Callable[[str], None]
    ) -> None:
        """`run` carries out the command of that name."""
        super().__init__(window)
        self.setWindowTitle("Examples and lessons")
        self._window, self._session, self._appearance, self._run = window, session, appearance, run
        self.setMinimumSize(_SMALLEST)
        self._page, self._scale = PAGES[0], 1.0
        self.rows: list[list[Tile]] = []
        """The tiles on show."""
        self._sheet = QWidget()
        self._grid = QGridLayout(self._sheet)
        self._grid.setContentsMargins(MARGIN, 0, MARGIN, MARGIN)
        self._grid.setSpacing(0)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignLeft)
        self._tiles = {entry: Tile(entry, appearance, self._sheet) for entry in entries()}
        for entry, tile in self._tiles.items():
            tile.clicked.connect(partial(self._choose, entry.command))
            tile.installEventFilter(self)
            tile.hide()
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFrameShape(QFrame.Shape.NoFrame)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self._sheet)
        stack(self, DOWN, self._header(), self._scroll, spacing=0, stretch=self._scroll)
        self.pictures = Pictures(session.scheduler, self)
        self.pictures.painted.connect(lambda entry, image: self._tiles[entry].show_picture(image))
        appearance.changed.connect(self._request_pictures)

    def open_at(self, page: str) -> None:
        self.resize((self._window.size() - QSize(MARGIN, MARGIN) * 2).boundedTo(_LARGEST))
        self.open()
        self._turn_to(page)

    def _header(self) -> QWidget:
        self._tabs = {}
        for page in PAGES:
            turn = partial(self._turn_to, page)
            tab = self._tabs[page] = button(page, "", turn, checkable=True, quiet=True)
            tab.setObjectName("workspace")
            tab.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Expanding)
        self.search = QLineEdit(placeholderText="Type to search", clearButtonEnabled=True)
        describe(self.search, "Search", "Search every example and lesson")
        self.search.setFixedWidth(_SEARCH_WIDTH)
        self.search.textChanged.connect(self._lay_out)
        self.search.installEventFilter(self)
        tip = "Open your own table, or a document"
        own = button("Open a file…", tip, partial(self._choose, "open"), quiet=True)
        header = Card()
        header.setFixedHeight(48)
        parts = *self._tabs.values(), None, own, self.search
        stack(header, ACROSS, *parts, margins=(MARGIN + PADDING - 4, 0))
        return header

    def _turn_to(self, page: str) -> None:
        self._page = page
        self.search.clear()
        self._lay_out()
        shown, title = [tile for row in self.rows for tile in row], self._session.scene.data.title
        self._focus(next((tile for tile in shown if tile.entry.title == title), shown[0]))

    @Slot()
    def _lay_out(self) -> None:
        query = self.search.text().strip()
        for page, tab in self._tabs.items():
            tab.setChecked(page == self._page and not query)
        while item := self._grid.takeAt(0):
            if part := item.widget():
                part.hide()
                if not isinstance(part, Tile):
                    part.deleteLater()
        self.rows = []
        for heading, tiles in self._groups(query):
            self._add_heading(heading)
            for start in range(0, len(tiles), _COLUMNS):
                self._add_row(tiles[start : start + _COLUMNS])
        self._sheet.adjustSize()
        self._scroll.verticalScrollBar().setValue(0)
        self._request_pictures()

    def _groups(self, query: str) -> list[tuple[str, list[Tile]]]:
        tiles = self._tiles.values()
        if not query:
            on_page = (tile for tile in tiles if tile.entry.page == self._page)
            return [(name, [*group]) for name, group in groupby(on_page, lambda t: t.entry.group)]
        found = [tile for tile in tiles if tile.entry.matches(query)]
        found.sort(key=lambda tile: query.casefold() not in tile.entry.title.casefold())
        return [
            (f"{len(found)} found" if found else "No example or lesson has those words.", found)
        ]

    def _add_heading(self, text: str) -> None:
        heading = label(text)
        heading.setObjectName("group")
        heading.setContentsMargins(PADDING, MARGIN, 0, PADDING // 2)
        self._grid.addWidget(heading, self._grid.count(), 0, 1, _COLUMNS)
        heading.show()

    def _add_row(self, tiles: list[Tile]) -> None:
        row = self._grid.count()
        for column, tile in enumerate(tiles):
            self._grid.addWidget(tile, row, column)
            tile.show()
        self.rows.append(tiles)

    @Slot()
    def _request_pictures(self) -> None:
        shown = [tile.entry for row in self.rows for tile in row] if self.isVisible() else []
        self.pictures.request(shown, self._appearance.theme, self._scale * self.devicePixelRatio())

    def _choose(self, command: str) -> None:
        self.accept()
        self._run(command)

    def _focus(self, tile: Tile) -> None:
        tile.setFocus()
        self._scroll.ensureWidgetVisible(tile, 0, 3 * MARGIN)

    def _neighbour(self, tile: Tile, down: int, right: int) -> Tile:
        if right:
            shown = [each for row in self.rows for each in row]
            return shown[min(max(shown.index(tile) + right, 0), len(shown) - 1)]
        number = next(k for k, row in enumerate(self.rows) if tile in row)
        row = self.rows[min(max(number + down, 0), len(self.rows) - 1)]
        return row[min(self.rows[number].index(tile), len(row) - 1)]

    def _key_on_tile(self, tile: Tile, event: QKeyEvent) -> bool:
        key, text = _Key(event.key()), event.text()
        typed = text.isprintable() and (text.strip() or (text and self.search.text()))
        if key in _ARROWS:
            self._focus(self._neighbour(tile, *_ARROWS[key]))
        elif key in (_Key.Key_Return, _Key.Key_Enter):
            tile.click()
        elif typed or key == _Key.Key_Backspace:
            QApplication.sendEvent(self.search, event)
            (self.rows[0][0] if self.rows else self.search).setFocus()
        else:
            return False
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if isinstance(watched, Tile):
            return self._key_on_tile(watched, event)
        if self.rows and event.key() in (_Key.Key_Return, _Key.Key_Enter):
            self.rows[0][0].click()
        elif self.rows and event.key() == _Key.Key_Down:
            self._focus(self.rows[0][0])
        else:
            return False
        return True

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = (self.width() - _BESIDE_TILES) // _COLUMNS - 2 * PADDING
        self._scale = width / PICTURE.width()
        for tile in self._tiles.values():
            tile.enlarge(self._scale)
        self._request_pictures()

    def hideEvent(self, event: QHideEvent) -> None:
        self._request_pictures()
