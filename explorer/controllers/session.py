"""The open document, its history and its fits. Views read `snapshot` and send changes here."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal, Slot

from explorer.controllers.background import Latest
from explorer.controllers.fit_scheduler import FitScheduler
from explorer.data.dataset import Dataset
from explorer.document import edits
from explorer.document.document import Document
from explorer.document.equality import same
from explorer.document.scene import Change, Scene, Workspace
from explorer.document.timeline import Cursor
from explorer.document.undo import Edit, UndoHistory, changes_work
from explorer.lessons.stops import reworked
from explorer.methods.first_axes import first_axes
from explorer.methods.opening import open_data
from explorer.panels import registry, view_model

_READ_AFRESH = "The table was read afresh. Undo brings back any points that you had edited."
_VIEW_ONLY = frozenset({"probe", "highlight", "selection", "view", "lit_node", "tree_view"})
"""View-only fields. Changing them, or a part of one, does not cancel a pending lesson stop."""


class Session(QObject):
    changed = Signal()
    """The document, or the result on the canvas, is new."""
    refitted = Signal()
    """Only results for the panels are new."""
    said = Signal(str)
    """A sentence that the user should see."""

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self.document = document
        self.destination = document
        """The document itself, or the stop of a lesson that is being fitted."""
        self.snapshot = view_model.snapshot_of(document, {})
        self.history = UndoHistory()
        self.scheduler = FitScheduler(self)
        self.scheduler.fitted.connect(self._take_results)
        self._loading = Latest(self, lambda arguments: self._open(*arguments))
        self._show(document)

    @property
    def scene(self) -> Scene:
        return self.document.scene

    def change(
        self, change: Change, text: str = "", gesture: object = None, index: int | None = None
    ) -> None:
        """Change a scene, by default the current one. `text` names the edit for Undo."""
        index = self.document.current if index is None else index
        before = self.document.scenes[index]
        after = edits.apply_change(before, change)
        if same(before, after):
            return
        document = self.document.with_scene(index, after)
        fields = (path.partition(".")[0] for path in change)
        if self.destination is not self.document and _VIEW_ONLY.issuperset(fields):
            self.document = document
            self.snapshot = replace(view_model.snapshot_of(document, self.snapshot.fits), live=True)
            self.changed.emit()
            return
        if changes_work(before, after):
            self.history.record(Edit(text, self.document, document, index, gesture))
        self._show(document)
        if (
            before.trial
            and not after.trial
            and "cursor" in change
            and not changes_work(before, after)
        ):
            self.said.emit("Your stump was not accepted, so the round keeps its own.")

    def edit_document(self, document: Document, text: str, gesture: object = None) -> None:
        """Replace the list of scenes, as one step of the history."""
        self.history.record(Edit(text, self.document, document, None, gesture))
        self._jump(document)

    def travel(self, document: Document) -> None:
        """Go to a stop once it is fitted, so that its words and its picture come together."""
        self.destination = document
        self.scheduler.request(registry.fits_for(document))
        self._take_results()

    def leave_lesson(self) -> None:
        self.go_to_scene(self.document.scratch_of(self.scene.workspace))

    def go_to_scene(self, index: int) -> None:
        self._show(replace(self.document, current=index))

    def go_to_workspace(self, workspace: Workspace) -> None:
        self.go_to_scene(self.document.index_of(workspace))

    def load(self, data: Dataset, example: str | None = None) -> None:
        """Show new data in the workspace of its task, away from the captions of a lesson."""
        if self._loading.busy or (self.scheduler.preparing and len(data.points.columns) > 2):
            # Choosing its plane takes a fit, and the window must not wait for the compiler.
            self._loading.request(lambda: (data, example, first_axes(data)))
        else:
            self._open(data, example)

    def _open(
        self, data: Dataset, example: str | None, axes: tuple[int, ...] | None = None
    ) -> None:
        index = self.document.scratch_of(Workspace(data.points.task))
        self.document = replace(self.document, current=index)
        old, new = self.scene.data.origin, data.origin
        again = old and new and old.source == new.source and not example
        notes = [_READ_AFRESH] if again else []
        self.change(open_data(self.scene, data, example, axes), f"opening {data.title}")
        self._show(self.document)
        self.said.emit(" ".join([*notes, *data.notes]))

    def undo(self) -> None:
        if self.history.done:
            self._jump(self.history.undo(self.document))

    def redo(self) -> None:
        if self.history.undone:
            self._jump(self.history.redo(self.document))

    def go_to(self, cursor: Cursor) -> None:
        self.change({"cursor": cursor})

    def step(self, direction: int, other_stride: bool = False) -> bool:
        """One step forward (+1) or back (−1). False when there is none."""
        fit, start = self.snapshot.fit, self.snapshot.cursor
        if fit is None:
            return False
        cursor = fit.timeline.moved(start, direction, self.scene.by_phase != other_stride)
        if cursor != start:
            self.go_to(cursor)
        return cursor != start

    def refit(self) -> None:
        """Repeat the fits that were cancelled."""
        self.scheduler.resume()
        self._show(self.document)

    def _jump(self, document: Document) -> None:
        """Show it at once, but never a stop's caption over the model of another picture."""
        if document.scene.title:
            self._forget_results_unlike(document)
        self._show(document)

    def _forget_results_unlike(self, document: Document) -> None:
        now, then = registry.fits_for(self.destination), registry.fits_for(document)
        alike = (id_ for id_ in then if id_ in now and same(now[id_].inputs, then[id_].inputs))
        self.scheduler.request({id_: then[id_] for id_ in alike})

    def _arrive(self) -> None:
        document, index = self.destination, self.destination.current
        if reworked(self.document.scenes[index]):  # Undo brings the user's changes back
            self.history.record(Edit("returning to the lesson", self.document, document, index))
        self._show(document)

    def _show(self, document: Document) -> None:
        if self.destination is not self.document and self.destination is not document:
            self._forget_results_unlike(document)  # they are of a stop that was never reached
        self.document = self.destination = document
        self._request_fits()
        self._take_snapshot()
        self.changed.emit()

    def _request_fits(self) -> None:
        """A quick fit arrives at once, and its studies can then be asked for."""
        fits = self.scheduler.fits
        self.scheduler.request(registry.fits_for(self.document, fits))
        if self.scheduler.fits != fits:
            self._request_fits()

    def _take_snapshot(self) -> None:
        snapshot = view_model.snapshot_of(self.document, self.scheduler.fits)
        self.snapshot = replace(snapshot, live=True)

    @Slot()
    def _take_results(self) -> None:
        if self.destination is not self.document:
            (self._arrive if self.scheduler.progress is None else self.refitted.emit)()
            return
        before = self.snapshot
        if before.fit is not self.scheduler.fits.get(self.scene.method):
            self._request_fits()
        self._take_snapshot()
        aside = before.fit is self.snapshot.fit and not self.scene.layers.all_models
        (self.refitted if aside else self.changed).emit()
