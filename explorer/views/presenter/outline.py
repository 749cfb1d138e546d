"""The outline: the lessons, and the scenes and stops of one of them, to jump by."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import (
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QPointF,
    QRect,
    Qt,
    Slot,
)
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from explorer.document.document import Document
from explorer.document.scene import LessonStop, Scene
from explorer.lessons.markdown import Block, Blocks, blocks_of, words_of
from explorer.lessons.slide import WITH_TEXT
from explorer.plotspec.marks import ColourRole
from explorer.render.context import PaintContext
from explorer.render.rich_text import fitted, paint_text
from explorer.render.text import cap_height
from explorer.render.theme import BODY, font
from explorer.storage.shipped_lessons import LESSONS, lesson_title, load_lesson
from explorer.views.appearance import Appearance
from explorer.views.widgets.basic import ACROSS, MARGIN, stack
from explorer.views.widgets.popup import Popup

_WIDTH, _HEIGHT = 880, 640
_LESSONS_WIDTH = 360
_INDENT, _ONE_LINE = 36, 2 * BODY


@dataclass(frozen=True)
class _Row:
    scene: int
    stop: int = 0
    words: Blocks = ()
    """A scene's own row has none."""


class Outline(Popup):
    def __init__(
        self,
        host: QWidget,
        appearance: Appearance,
        document: Document,
        jump: Callable[[str, int, int], None],
    ) -> None:
        """`jump` takes the name of a lesson, the index of a scene and that of a stop."""
        super().__init__(host)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for action in self.actions():  # Here the arrows and the clicker move through the lists.
            self.removeAction(action)
        self._document, self._jump = document, jump
        titles = {name: lesson_title(name) for name in LESSONS}
        if document.lesson and not document.shipped:
            titles = {"": "This document's lesson", **titles}
        self._names = list(titles)
        self._rows: list[_Row] = []
        self.lessons, self.stops = self._list("Lessons"), self._list("Scenes and stops")
        self.lessons.setObjectName("lessons")
        self.lessons.setFixedWidth(_LESSONS_WIDTH)
        self.lessons.addItems(list(titles.values()))
        self.lessons.currentRowChanged.connect(self._show_lesson)
        self.lessons.itemDoubleClicked.connect(self._go)
        self.stops.setItemDelegate(_StopDelegate(self, appearance, self._rows))
        self.stops.itemClicked.connect(self._go)
        stack(self, ACROSS, self.lessons, self.stops, margins=(10, 10), spacing=10)
        room = host.geometry().adjusted(MARGIN, MARGIN, -MARGIN, -MARGIN)
        rect = QRect(0, 0, min(_WIDTH, room.width()), min(_HEIGHT, room.height()))
        rect.moveCenter(room.center())
        self.setGeometry(rect)
        self.lessons.setCurrentRow(self._names.index(document.shipped) if document.lesson else 0)
        (self.stops if document.lesson else self.lessons).setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        match event.key():
            case Qt.Key.Key_Left:
                self.lessons.setFocus()
            case Qt.Key.Key_Right:
                self.stops.setFocus()
            case Qt.Key.Key_Return | Qt.Key.Key_Enter:
                self._go()
            case Qt.Key.Key_PageUp | Qt.Key.Key_PageDown if isinstance(watched, QListWidget):
                row = watched.currentRow() + (1 if event.key() == Qt.Key.Key_PageDown else -1)
                watched.setCurrentRow(min(max(row, 0), watched.count() - 1))
            case Qt.Key.Key_O:
                self.close()
            case _:
                return False
        return True

    def _list(self, name: str) -> QListWidget:
        made = QListWidget()
        made.setAccessibleName(name)
        made.setUniformItemSizes(True)
        made.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        made.installEventFilter(self)
        return made

    @Slot(int)
    def _show_lesson(self, row: int) -> None:
        name = self._names[row]
        is_open = name == self._document.shipped
        lesson = self._document if is_open else load_lesson(name)
        self.stops.clear()
        self._rows.clear()
        current = 0
        for index in lesson.lesson:
            scene = lesson.scenes[index]
            if is_open and index == lesson.current:
                current = len(self._rows) + (scene.stop + 1 if scene.stops else 0)
            title = QListWidgetItem(" ".join(scene.title.split()), self.stops)
            title.setFont(font(BODY, bold=True))
            self._rows.append(_Row(index))
            for number, stop in enumerate(scene.stops):
                self._rows.append(_Row(index, number, words := _opening_words(scene, stop)))
                item = QListWidgetItem(self.stops)
                item.setData(Qt.ItemDataRole.AccessibleTextRole, words_of(words))
        self.stops.setCurrentRow(current)

    @Slot()
    def _go(self) -> None:
        name, row = self._names[self.lessons.currentRow()], self._rows[self.stops.currentRow()]
        self.close()
        self._jump(name, row.scene, row.stop)


class _StopDelegate(QStyledItemDelegate):
    """Paints a stop's number, and as much of its words as fits on a line, formulas and all."""

    def __init__(self, parent: QObject, appearance: Appearance, rows: list[_Row]) -> None:
        super().__init__(parent)
        self._appearance, self._rows = appearance, rows

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        row, rect = self._rows[index.row()], option.rect.toRectF()
        if not row.words:
            return
        text = fitted(row.words, rect.width() - _INDENT - 8, _ONE_LINE, BODY, BODY)
        baseline = rect.center().y() + cap_height(BODY, False) / 2
        context = PaintContext(painter, self._appearance.theme)
        with context.saved():
            context.write(_INDENT - 12, rect.center().y(), f"{row.stop + 1}", size=BODY, align=1)
            corner = QPointF(_INDENT, baseline - text.lines[0].baseline)
            paint_text(context, text, corner, ColourRole.INK)


def _opening_words(scene: Scene, stop: LessonStop) -> Blocks:
    """The first block of its slide or of its caption, as a plain paragraph."""
    slide = blocks_of(stop.text) if stop.layout in WITH_TEXT else ()
    caption = blocks_of(stop.caption, scene.markdown)
    first = (slide or caption or blocks_of(f"Round {stop.cursor.round}", False))[0]
    return (Block(first.spans),)
