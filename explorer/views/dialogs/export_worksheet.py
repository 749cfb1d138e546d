"""The dialog for a worksheet and its answers."""

from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from explorer.controllers.session import Session
from explorer.data.dataset import InputError
from explorer.export.homework.problems import MAX_COPIES, MAX_SEED, PRINTABLE, fresh_seed
from explorer.export.homework.sheets import Worksheet, answers_beside, may_write_answers
from explorer.export.job import Job
from explorer.plotspec.formatting import counted
from explorer.views.dialogs.choose import path_to_save
from explorer.views.dialogs.export import ExportDialog, PagePreview
from explorer.views.widgets.basic import label

_PDF = "PDF document (*.pdf)"


class WorksheetDialog(ExportDialog):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session, "Export a worksheet")
        scene = session.scene
        methods = sorted(
            PRINTABLE.values(),
            key=lambda method: (
                method.id != scene.method,
                scene.workspace not in method.workspaces,
            ),
        )
        self._method = self.choice("Method", ((method.title, method) for method in methods))
        self._own = self.choice("Points", (("Drawn at random", False), ("On the canvas", True)))
        self._copies = self.number("Problems", 1, MAX_COPIES, 1)
        self._seed = self.number("Seed", 0, MAX_SEED, fresh_seed())
        for spin in (self._copies, self._seed):
            self.form.addRow(label(spin.accessibleName()), spin)
        self._paper = self.choice("Paper", (("A4", "a4"), ("US Letter", "letter")))
        self._method.setFocus()
        self.refresh()

    def previewed(self) -> tuple[list[QImage], str]:
        for spin in (self._copies, self._seed):
            spin.setEnabled(not self._own.currentData())
        sheets, height = self._worksheet(), 2 * PagePreview.ROOM.height() * self.devicePixelRatioF()
        summary = (
            f"{counted(sheets.copies, 'problem')}, on a page each, with the window's conventions. "
            "The worked answers go into a second PDF."
        )
        if not sheets.own_points:
            summary += " Only the answers show the seed."
        return sheets.images(height), summary

    def job(self) -> Job | None:
        path = path_to_save(self, self.windowTitle(), "worksheet.pdf", _PDF, self.in_use)
        if path is None:
            return None
        beside = answers_beside(path)
        answers = (
            beside
            if may_write_answers(path)
            else path_to_save(self, "Save the answers", beside.name, _PDF, self.in_use)
        )
        if answers == path:
            raise InputError("The answers need a file of their own.")
        return self._worksheet().job(path, answers) if answers else None

    def _worksheet(self) -> Worksheet:
        method, paper = self._method.currentData(), self._paper.currentData()
        scene = self.session.scene
        if self._own.currentData():
            if not scene.workspace.has_points:
                raise InputError("The experiments have no points of their own.")
            return Worksheet(scene, method, own_points=True, paper=paper)
        if scene.workspace not in method.workspaces:  # Its conventions are set in another.
            document = self.session.document
            scene = document.scenes[document.scratch_of(method.worksheet)]
        copies, seed = self._copies.value(), self._seed.value()
        return Worksheet(scene, method, copies=copies, seed=seed, paper=paper)
