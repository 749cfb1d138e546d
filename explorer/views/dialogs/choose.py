"""The small dialogs: which file, which answer, and what went wrong."""

import re
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from explorer.data.dataset import InputError
from explorer.storage.atomic import check_writable
from explorer.views.files.app_paths import recent_files

Role = QMessageBox.ButtonRole
APP_NAME = "Ensemble Explorer"

Filters = str | Sequence[str]
"""Qt's name filters, such as "PNG image (*.png)": a sequence, or one text joined by ;;."""


def path_to_open(parent: QWidget, title: str, filters: Filters) -> Path | None:
    dialog = _file_dialog(parent, title, filters)
    dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    return _chosen(dialog)


def path_to_save(
    parent: QWidget, title: str, suggested_name: str, filters: Filters, in_use: Iterable[Path] = ()
) -> Path | None:
    """A file that may be written, or None if the user cancelled or was told why it may not.

    A name without one of the filters' extensions gets that of the chosen filter. The files
    `in_use` are refused, and any other is replaced only after asking.
    """
    dialog = _file_dialog(parent, title, filters)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    # The dialog would ask about the name as it was typed, not the one that is written.
    dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
    dialog.selectFile(as_file_name(suggested_name))
    if (typed := _chosen(dialog)) is None:
        return None
    # GNOME's dialog may name no filter as chosen, and then the first one counts.
    suffixes = re.findall(
        r"\*(\.\w+)", " ".join([dialog.selectedNameFilter(), *dialog.nameFilters()])
    )
    path = typed if typed.suffix.lower() in suffixes else Path(f"{typed}{suffixes[0]}")
    with complaining(parent):
        for source in in_use:
            if is_same_file(typed, source) or is_same_file(path, source):
                raise InputError(f"{source.name} is the file that is open. Choose another name.")
        check_writable(path)
        return path if not path.exists() or _may_replace(parent, path) else None
    return None


def as_file_name(text: str) -> str:
    return re.sub(r'[\\/:*?"<>|\x00-\x1f]', "-", text)


def is_same_file(one: Path, other: Path) -> bool:
    """Under any name or link. False if either does not exist."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def complain(parent: QWidget, message: str) -> None:
    """Show why something could not be done. Returns at once."""
    box = message_box(parent, message)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


@contextmanager
def complaining(parent: QWidget, advice: str = "") -> Iterator[None]:
    """Show an InputError that ends the block. Cancelling ends it in silence."""
    try:
        yield
    except InputError as error:
        complain(parent, f"{error}\n\n{advice}".strip())
    except CancelledError:
        pass


def ask(parent: QWidget, question: str, detail: str, answers: dict[str, Role]) -> Role:
    """The role of the answer given. The first is the default, and Esc rejects."""
    box = message_box(parent, question, detail)
    box.setIcon(QMessageBox.Icon.Question)
    buttons = [box.addButton(text, role) for text, role in answers.items()]
    for made in buttons:
        made.setAccessibleName(made.text())
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return box.buttonRole(box.clickedButton()) if box.clickedButton() else Role.RejectRole


def message_box(parent: QWidget | None, text: str, detail: str = "") -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.Warning, APP_NAME, text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    return box


def _may_replace(parent: QWidget, path: Path) -> bool:
    answers = {"Cancel": Role.RejectRole, "Replace": Role.DestructiveRole}
    return (
        ask(parent, f"{path.name} already exists.", "Replace it?", answers) is Role.DestructiveRole
    )


def _file_dialog(parent: QWidget, title: str, filters: Filters) -> QFileDialog:
    folder = next((path.parent for path in recent_files() if path.parent.is_dir()), "")
    joined = filters if isinstance(filters, str) else ";;".join(filters)
    return QFileDialog(parent, title, str(folder), joined)


def _chosen(dialog: QFileDialog) -> Path | None:
    accepted = dialog.exec()
    dialog.deleteLater()
    return Path(dialog.selectedFiles()[0]) if accepted else None
