"""Undo and redo. An edit puts back what it changed, and leaves the rest as it now is."""

from dataclasses import dataclass, fields, replace
from typing import Any

from explorer.data.dataset import Dataset
from explorer.document.document import Document
from explorer.document.edits import apply_change
from explorer.document.scene import UNDOABLE, Scene

MAX_EDITS = 1_000
MAX_BYTES_HELD = 750_000_000
"""Over all edits, each of which holds the points as they were. The newest edit is always kept."""


@dataclass(frozen=True)
class Edit:
    text: str
    before: Document
    after: Document
    index: int | None
    """The scene that was edited; None when the list of scenes was."""
    gesture: object = None
    """Edits in a row with the same gesture, such as one drag, are undone as one."""


class UndoHistory:
    def __init__(self) -> None:
        self.done: list[Edit] = []
        self.undone: list[Edit] = []

    def record(self, edit: Edit) -> None:
        if self.done and edit.gesture is not None and self.done[-1].gesture is edit.gesture:
            self.done[-1] = replace(edit, before=self.done[-1].before)
        else:
            self.done.append(edit)
            self._forget_the_oldest()
        self.undone.clear()

    def _forget_the_oldest(self) -> None:
        # Edits share the arrays that they leave alone, which then count once.
        seen: set[int] = set()
        held = 0
        for age, edit in enumerate(reversed(self.done)):
            for array in _arrays_of(edit.before.scenes[edit.index or 0].data):
                held += 0 if id(array) in seen else array.nbytes
                seen.add(id(array))
            if age == MAX_EDITS or (age and held > MAX_BYTES_HELD):
                del self.done[: len(self.done) - age]
                return

    def undo(self, document: Document) -> Document:
        edit = self.done.pop()
        self.undone.append(edit)
        return _travelled(document, edit.index, edit.after, edit.before)

    def redo(self, document: Document) -> Document:
        edit = self.undone.pop()
        self.done.append(edit)
        return _travelled(document, edit.index, edit.before, edit.after)


def changes_work(before: Scene, after: Scene) -> bool:
    return any(getattr(before, name) is not getattr(after, name) for name in UNDOABLE)


def _arrays_of(data: Dataset) -> list[Any]:
    return [*data.points.arrays.values(), *(data.test.arrays.values() if data.test else ())]


def _travelled(now: Document, index: int | None, start: Document, end: Document) -> Document:
    if index is None:
        return end
    old, new = start.scenes[index], end.scenes[index]
    names = (field.name for field in fields(Scene) if field.name != "trial")
    change = {n: getattr(new, n) for n in names if getattr(old, n) is not getattr(new, n)}
    if now.scenes[index].data.points.columns != old.data.points.columns:
        # A lesson has moved on to other columns, and nothing of that stop fits the restored data.
        return replace(now.with_scene(index, new), current=index)
    if old.data.points.columns != new.data.points.columns and now.scenes[index].axes != old.axes:
        # The axes that were chosen since count other columns.
        change |= {"axes": new.axes, "view": new.view}
    # The undone edit must be seen, so its scene becomes the current one.
    return replace(now.with_scene(index, apply_change(now.scenes[index], change)), current=index)
