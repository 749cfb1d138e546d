"""The work in a window: its file, whether it is saved, and the question before it is lost."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import partial
from itertools import count, filterfalse
from pathlib import Path

from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtWidgets import QWidget

from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.data.phrases import listed
from explorer.document.document import Document
from explorer.document.undo import Edit
from explorer.storage import SUFFIX, write_document
from explorer.storage.shipped_lessons import lesson_title
from explorer.views.dialogs.choose import (
    APP_NAME,
    Role,
    as_file_name,
    ask,
    complaining,
    is_same_file,
    path_to_save,
)
from explorer.views.dialogs.waiting import waited_for
from explorer.views.files.app_paths import remember, set_aside_folder

DOCUMENTS = f"Ensemble Explorer documents (*{SUFFIX})"
_ANSWERS = {"Save": Role.AcceptRole, "Discard": Role.DestructiveRole, "Cancel": Role.RejectRole}
_IF_CHANGED = {
    "Save as…": Role.AcceptRole,
    "Replace": Role.DestructiveRole,
    "Cancel": Role.RejectRole,
}


class DocumentFile(QObject):
    changed = Signal()
    replaced = Signal()

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        session.changed.connect(self._refresh)
        self.belongs_to(None)

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose something. Data that was only opened can be opened again."""
        edited = not all(map(_only_opens, self._edits_since_saving()))
        return edited or self._recovered or self._beyond_undo

    @property
    def name(self) -> str:
        """For a file made from this work, without an extension."""
        title = self._session.scene.data.title
        return self.path.stem if self.path else title.rpartition(".")[0] or title or "Untitled"

    def belongs_to(self, path: Path | None, recovered: bool = False) -> None:
        """Take the document as it stands for what this file holds."""
        self.path = path and path.absolute()
        self._digest = path and digest_of(path)
        self._window.setWindowFilePath(str(self.path or ""))
        self._recovered, self._beyond_undo = recovered, False
        self._oldest: Document | None = None
        self._saved = {id(edit): edit for edit in self._session.history.done}
        if path:
            remember(path)
        self._refresh()

    def replace(self, document: Document, path: Path | None, recovered: bool = False) -> None:
        """Start on another document. Ask `may_discard` first."""
        session = self._session
        session.edit_document(document, "opening a document")
        # Undo must not bring back the last document under the name of this one.
        session.history.done.clear()
        self.belongs_to(path, recovered)
        session.go_to_scene(document.current)
        session.said.emit("")
        self.replaced.emit()

    def may_discard(self) -> bool:
        if not self.unsaved:
            return True
        question = f"Save the changes to {self.path.name}?" if self.path else "Save your work?"
        answer = ask(self._window, question, "What is not saved will be lost.", _ANSWERS)
        return self.save() if answer is Role.AcceptRole else answer is Role.DestructiveRole

    def set_aside(self) -> bool:
        """Without asking, keep a copy among the recent files. False if it cannot be written."""
        document, folder = self._session.document, set_aside_folder()
        name = as_file_name(document.shipped or self.name)[:60]
        paths = (folder / f"{name} {date.today()} ({number}){SUFFIX}" for number in count(1))
        with suppress(OSError, InputError):
            folder.mkdir(0o700, parents=True, exist_ok=True)
            write_document(path := next(filterfalse(Path.exists, paths)), document)
            remember(path)
            return True
        return False

    def save(self) -> bool:
        """Once the file's data has been cleared or other data opened, this asks for a name.

        In a lesson other data opens beside the scenes, and replaces none of them.
        """
        edits = self._edits_since_saving()
        opened = any(map(_opens_data, edits)) and not self._session.document.lesson
        replaced = opened or any(map(_clears, edits))
        return self._save_to(self.path) if self.path and not replaced else self.save_as()

    def save_as(self) -> bool:
        path = path_to_save(self._window, "Save as", self.name + SUFFIX, DOCUMENTS)
        return path is not None and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        if self.path and is_same_file(path, self.path) and digest_of(path) != self._digest:
            question = f"{path.name} has changed since this window opened or saved it."
            detail = "Replacing it loses what another window or program saved there."
            answer = ask(self._window, question, detail, _IF_CHANGED)
            if answer is not Role.DestructiveRole:
                return answer is Role.AcceptRole and self.save_as()
        write = partial(write_document, path, self._session.document)
        with complaining(self._window, "Your work is still here. Save it somewhere else."):
            waited_for(self._window, f"Saving {path.name}…", write, can_cancel=False)
            self.belongs_to(path)
            if self._session.destination.shipped:  # Now it is no part of the course.
                self._session.travel(replace(self._session.destination, shipped=""))
            self._say_what_is_not_saved()
            return True
        return False

    def _say_what_is_not_saved(self) -> None:
        spare = (scene.data.points.spare_columns for scene in self._session.document.scenes)
        if names := [column.name for columns in spare for _, column in columns]:
            self._session.said.emit(f"Saved without the columns not in use: {listed(names)}.")

    def _edits_since_saving(self) -> list[Edit]:
        """Those made since, and those undone since."""
        now = {id(edit): edit for edit in self._session.history.done}
        return [now.get(key) or self._saved[key] for key in now.keys() ^ self._saved.keys()]

    @Slot()
    def _refresh(self) -> None:
        # Once the history drops its oldest edit, undoing the rest no longer leads back.
        oldest = done[0].before if (done := self._session.history.done) else None
        self._beyond_undo |= bool(oldest and self._oldest and oldest is not self._oldest)
        self._oldest = oldest
        shipped = self._session.document.shipped
        unsaved = (
            "Recovered" if self._recovered else lesson_title(shipped) if shipped else "Untitled"
        )
        name = self.path.name if self.path else unsaved
        # Qt puts the modified mark at [*], and shows a doubled one as it is.
        self._window.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – {APP_NAME}")
        differs = self.path is not None and bool(self._edits_since_saving())
        self._window.setWindowModified(differs or self.unsaved)
        self.changed.emit()


def files_in_use(window: QWidget, session: Session) -> list[Path]:
    """The window's document and the tables that its points came from. No export replaces them."""
    scenes = session.document.scenes
    datasets = [s.data for s in scenes] + [stop.data for s in scenes for stop in s.stops]
    sources = {data.origin.source for data in datasets if data.origin}
    tables = [source for source in sources if isinstance(source, Path)]
    return [*tables, Path(window.windowFilePath())] if window.windowFilePath() else tables


def digest_of(path: Path) -> bytes | None:
    """Changes with the file's content, however coarse the disk's clock. None if unreadable."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()
    except OSError:
        return None


def _opens_data(edit: Edit) -> bool:
    """By its name, since the same example opened afresh looks like any other edit of the points."""
    return edit.index is not None and edit.text.startswith("opening ")


def _clears(edit: Edit) -> bool:
    if edit.index is None:
        return False
    old, new = (document.scenes[edit.index].data for document in (edit.before, edit.after))
    return len(old.points) > 0 and len(new.points) == 0


def _only_opens(edit: Edit) -> bool:
    """Whether it opened a file or an example. What was pasted may be nowhere else."""
    origin = edit.after.scenes[edit.index or 0].data.origin
    return _opens_data(edit) and not (origin and isinstance(origin.source, str))
