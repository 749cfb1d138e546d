"""Offering the work of a window that did not close properly."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from explorer.controllers.recovery import Recovery
from explorer.document.document import Document
from explorer.storage import read_document
from explorer.views.dialogs.choose import Role, ask, complaining
from explorer.views.dialogs.waiting import waited_for
from explorer.views.files.app_paths import recovery_folder

_ANSWERS = {"Recover": Role.AcceptRole, "Discard": Role.DestructiveRole, "Later": Role.RejectRole}


def recovered(parent: QWidget) -> Iterator[tuple[Document, Recovery]]:
    """Ask about each abandoned copy, and give those that the user wants back."""
    for copy in Recovery.abandoned(recovery_folder()):
        when = f"{copy.time.day} {copy.time:%B at %H:%M}"
        detail = f"Ensemble Explorer ended before the changes of {when} were saved."
        answer = ask(parent, "Recover your unsaved work?", detail, _ANSWERS)
        if answer is Role.DestructiveRole:
            copy.discard()
            copy.release()
        elif answer is Role.AcceptRole and (document := _read(parent, copy)):
            yield document, copy
        else:
            copy.release()
            return


def _read(parent: QWidget, copy: Recovery) -> Document | None:
    with complaining(parent, f"The copy is still in {copy.path.parent}."):
        return waited_for(parent, "Recovering your work…", lambda _: read_document(copy.path))
    return None
