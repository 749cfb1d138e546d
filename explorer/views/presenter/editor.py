"""The lesson's editor. The window shows the chosen row, and every edit takes effect at once."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Slot
from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QBoxLayout, QListWidget, QWidget

from explorer.controllers.session import Session
from explorer.document.document import Document
from explorer.document.scene import Scene
from explorer.lessons import editing, route
from explorer.lessons.markdown import blocks_of, words_of
from explorer.lessons.stops import strayed
from explorer.views.presenter.word_fields import WordFields
from explorer.views.widgets.basic import ACROSS, DOWN, Card, action_button, button, describe, stack

_WIDTH = 310
_BUTTONS = {"add-scene": "Add a scene", "add-stop": "Add a stop", "undo": "Undo", "redo": "Redo"}
_EDITS = {"notes": "the notes", "reveal": "how a text appears", "markdown": "how captions are read"}
LessonRow = tuple[int, int | None]
"""The place of a scene, and of one of its stops or None for the scene itself."""


class Editor(Card):
    """A column at the side of the window, so that it covers nothing of what it edits."""

    def __init__(
        self, session: Session, actions: Mapping[str, QAction], close: Callable[[], None]
    ) -> None:
        super().__init__()
        self.setAccessibleName("Edit the lesson")
        self.setFixedWidth(_WIDTH)
        self._session, self._on_scene = session, False
        self._typing: dict[str, object] = {}
        self._rows: list[LessonRow] = []
        self.list = QListWidget()
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fields = WordFields()
        describe(self.list, "Scenes and stops")
        self._up = button("Move up", "Earlier in the lesson", partial(self._move, -1))
        self._down = button("Move down", "Later in the lesson", partial(self._move, 1))
        self._delete = button("Delete", "Undo brings it back", self._remove)
        self._retake = button(
            "Use the current view",
            "Keep this stop's words, with what the window shows now",
            partial(self._edit, editing.stop_retaken, "changing a stop"),
        )
        self._lay_out(actions, button("Close", "Close the editor", close))
        self.list.currentRowChanged.connect(self._choose)
        self.fields.edited.connect(self._write)
        session.changed.connect(self.refresh)

    def _lay_out(self, actions: Mapping[str, QAction], close: QWidget) -> None:
        def row(*parts: QWidget | None) -> QBoxLayout:
            return stack(None, ACROSS, *parts)

        scene, stop, undo, redo = (action_button(actions[n], text) for n, text in _BUTTONS.items())
        order = row(self._up, self._down, self._delete), row(scene, stop)
        words = self.fields, self._retake
        last = row(undo, redo, None, close)
        column = stack(self, DOWN, self.list, *order, *words, last, margins=(12, 12))
        for either in (self.list, self.fields):
            column.setStretchFactor(either, 1)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    @property
    def _row(self) -> LessonRow:
        document = self._session.destination
        scene = document.scene
        return document.current, None if self._on_scene or not scene.stops else scene.stop

    @Slot()
    def refresh(self) -> None:
        if self.isHidden():
            return
        document, stop_index = self._session.destination, self._row[1]
        scene = document.scene
        self._list_rows(document)
        stop = None if stop_index is None else scene.stops[stop_index]
        self.fields.show_words(scene, stop)
        self._delete.setEnabled(bool(scene.title))
        among = document.lesson if stop_index is None else range(len(scene.stops))
        at = document.current if stop_index is None else stop_index
        self._up.setEnabled(at in among[1:])
        self._down.setEnabled(at in among[:-1])
        looks_away = stop and (scene.view, scene.selection) != (stop.view, stop.selection)
        self._retake.setEnabled(stop is not None and bool(strayed(scene) or looks_away))

    def _list_rows(self, document: Document) -> None:
        texts: dict[LessonRow, str] = {}
        for index in document.lesson:
            scene = document.scenes[index]
            texts[index, None] = scene.title
            texts |= {(index, p): _summary(p, scene) for p in range(len(scene.stops))}
        self._rows = list(texts)
        with QSignalBlocker(self.list):
            while self.list.count() > len(texts):
                self.list.takeItem(0)
            self.list.addItems([""] * (len(texts) - self.list.count()))
            for number, ((_, stop_index), text) in enumerate(texts.items()):
                item, font = self.list.item(number), self.list.font()
                font.setBold(stop_index is None)
                item.setText(text)
                item.setFont(font)
            self.list.setCurrentRow(self._rows.index(self._row) if self._row in texts else -1)

    @Slot(int)
    def _choose(self, number: int) -> None:
        if number >= 0:
            index, stop_index = self._rows[number]
            self._on_scene, self._typing = stop_index is None, {}
            self._session.travel(route.in_full(self._session.document, index, stop_index or 0))
            self.refresh()

    def _edit(
        self, edit: Callable[[Document], Document], text: str, gesture: object = None
    ) -> None:
        self._session.edit_document(edit(self._session.destination), text, gesture)

    def _move(self, direction: int) -> None:
        move = editing.scene_moved if self._row[1] is None else editing.stop_moved
        self._edit(partial(move, direction=direction), f"moving a {self._noun}")

    def _remove(self) -> None:
        delete = editing.scene_deleted if self._row[1] is None else editing.stop_deleted
        self._edit(delete, f"deleting a {self._noun}")

    @property
    def _noun(self) -> str:
        return "scene" if self._row[1] is None else "stop"

    @Slot(str, object)
    def _write(self, name: str, value: object) -> None:
        """What is typed into one field of one row is undone together."""
        of_scene = self._row[1] is None or name == "markdown"
        change = editing.scene_changed if of_scene else editing.words_changed
        document = change(self._session.destination, **{name: value})
        typed = type(value) is str
        gesture = self._typing.setdefault(f"{name} of {self._row}", object()) if typed else None
        self._session.edit_document(document, f"changing {_EDITS.get(name, f'a {name}')}", gesture)


def _summary(stop_index: int, scene: Scene) -> str:
    stop = scene.stops[stop_index]
    step = f"Round {stop.cursor.round}, {stop.cursor.phase}" if stop.cursor.round else "Start"
    words = blocks_of(stop.caption, scene.markdown) or blocks_of(stop.text)[:1]
    return f"    {stop_index + 1}.  {words_of(words)[:200] or step}"
