"""Open, import, paste, drop and copy."""

import csv
import io
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, QObject, QTimer
from PySide6.QtWidgets import QApplication, QInputDialog, QPlainTextEdit, QWidget

from explorer.controllers.session import Session
from explorer.data.dataset import CSV_ENCODING, Columns, Layout, TableOrigin
from explorer.data.holdout import all_points
from explorer.data.noise import remove_noise
from explorer.data.points import Points
from explorer.document.document import Document
from explorer.methods.opening import new_document
from explorer.plotspec.formatting import counted
from explorer.storage import SUFFIX, is_document, read_document
from explorer.storage.atomic import write_atomically
from explorer.views.appearance import Appearance
from explorer.views.dialogs.choose import complain, complaining, path_to_open, path_to_save
from explorer.views.dialogs.waiting import waited_for
from explorer.views.files.app_paths import remember
from explorer.views.files.document_file import DOCUMENTS, DocumentFile, digest_of, files_in_use

CSV_TABLES = "CSV table (*.csv)"
_TABLES = "*.csv *.tsv *.tab *.txt *.dat *.data *.xlsx *.xlsm *.xls *.ods *.arff *.libsvm *.svm"
_TYPED_EXAMPLE = "point x1 x2 y w\nA 1 yes + 1/4\nB 2 no - 1/8\nC 3 no + 1/8\nD 4 yes - 1/2\n"
_MAX_RETYPED = 20_000
_FILTERS = (f"Tables and documents ({_TABLES} *{SUFFIX})", DOCUMENTS, "All files (*)")


def offered(content: QMimeData) -> Path | str | None:
    """The first file, or else the text, of what is dropped or pasted."""
    files = (Path(url.toLocalFile()) for url in content.urls() if url.isLocalFile())
    return next(files, None) or (None if content.hasUrls() else content.text() or None)


class FileActions(QObject):
    def __init__(
        self, window: QWidget, session: Session, appearance: Appearance, document_file: DocumentFile
    ) -> None:
        super().__init__(window)
        self._window, self._session = window, session
        self._appearance, self._document_file = appearance, document_file

    def new(self) -> None:
        if self._document_file.may_discard():
            self._document_file.replace(new_document(), None)

    def choose_and_open(self) -> None:
        if path := path_to_open(self._window, "Open", _FILTERS):
            self.open(path)

    def open(self, source: Path | str) -> None:
        """A document, a table's file, or a table as text."""
        if isinstance(source, Path) and is_document(source):
            self._open_document(source)
        else:
            self._import(TableOrigin(source, Layout(), Columns(), 0))

    def drop(self, content: QMimeData) -> None:
        # Later, since the program that it was dragged from waits until the drop returns.
        if source := offered(content):
            QTimer.singleShot(0, self, lambda: self.open(source))

    def paste(self) -> None:
        content = QApplication.clipboard().mimeData()
        if source := content and offered(content):
            self.open(source)
        else:
            self._session.said.emit("There is nothing to paste. Copy some cells first.")

    def type_table(self) -> None:
        """It starts from the text that was last read, so that a slip in that can be mended."""
        origin = self._session.scene.data.origin
        text = origin.source if origin and isinstance(origin.source, str) else ""
        text = text if 0 < len(text) <= _MAX_RETYPED else _TYPED_EXAMPLE
        prompt = "A line for the headings and one for each point, with spaces between the values:"
        dialog = QInputDialog(self._window)
        dialog.setWindowTitle("Type a table")
        dialog.setOption(QInputDialog.InputDialogOption.UsePlainTextEditForTextInput)
        dialog.setLabelText(prompt)
        dialog.setTextValue(text)
        for field in dialog.findChildren(QPlainTextEdit):
            field.setAccessibleName("Table")
            field.setTabChangesFocus(True)
        accepted = dialog.exec()
        dialog.deleteLater()
        if accepted:
            self.open(dialog.textValue())

    def change_columns(self) -> None:
        if origin := self._session.scene.data.origin:
            # Features may have been ticked in or out since the table was read.
            features = remove_noise(self._session.scene.data.points).feature_names or None
            self._import(replace(origin, columns=replace(origin.columns, features=features)))

    def copy_points(self) -> None:
        points = all_points(self._session.scene.data)
        with suppress(CancelledError):
            cells = waited_for(self._window, "Copying the points…", lambda _: _as_cells(points))
            QApplication.clipboard().setText(cells)
            self._session.said.emit(f"Copied {counted(len(points), 'point')}.")

    def export_points(self) -> None:
        points = all_points(self._session.scene.data)
        name = f"{self._document_file.name} points.csv"
        in_use = files_in_use(self._window, self._session)

        def write(_: object) -> None:
            assert path
            write_atomically(path, _as_csv(points).encode(CSV_ENCODING))

        if path := path_to_save(self._window, "Export the points", name, CSV_TABLES, in_use):
            with complaining(self._window):
                waited_for(self._window, f"Writing {path.name}…", write, can_cancel=False)
                self._session.said.emit(f"Wrote {counted(len(points), 'point')} to {path.name}.")

    def _open_document(self, path: Path) -> None:
        def read() -> Document:
            return waited_for(self._window, f"Opening {path.name}…", lambda _: read_document(path))

        with complaining(self._window):
            digest, document = digest_of(path), read()
            if self._document_file.may_discard():
                # During the question, this window or another may have saved to this very file.
                self._document_file.replace(document if digest_of(path) == digest else read(), path)

    def _import(self, origin: TableOrigin) -> None:
        from explorer.views.dialogs.import_dialog import ImportDialog

        source = origin.source
        if isinstance(source, Path) and (problem := _why_not_readable(source)):
            complain(self._window, problem)
            return
        dialog = ImportDialog(self._window, self._appearance, origin)
        with suppress(CancelledError):
            dialog.read(origin.layout)
            dialog.exec()
        dialog.deleteLater()
        if dialog.dataset:
            self._session.load(dialog.dataset, origin.example)
            if isinstance(source, Path) and not origin.example:
                remember(source)


def _why_not_readable(path: Path) -> str:
    """What no setting of the import dialog could settle."""
    try:
        path.open("rb").close()
    except OSError as error:
        return f"{path} cannot be opened: {error.strerror}."
    return ""


def _as_csv(points: Points) -> str:
    from explorer.data.points_csv import points_csv

    return points_csv(points)


def _as_cells(points: Points) -> str:
    """With tabs, which is what a spreadsheet splits pasted text at."""
    cells = io.StringIO()
    rows = csv.reader(io.StringIO(_as_csv(points), newline=""))
    csv.writer(cells, delimiter="\t", lineterminator="\n").writerows(rows)
    return cells.getvalue()
