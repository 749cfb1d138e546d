"""Opening the window, as a program of its own or from someone else's."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from explorer.document.document import Document
from explorer.storage import is_document
from explorer.views.application import started_for_windows
from explorer.views.dialogs.choose import complaining
from explorer.views.dialogs.errors import ErrorReporter
from explorer.views.dialogs.recover import recovered
from explorer.views.dialogs.waiting import Report, waited_for
from explorer.views.files.app_paths import remember
from explorer.views.files.autosave import Autosave
from explorer.views.main_window import MainWindow
from explorer.views.memory import collect_little_and_often, keep_releasing, share_one_heap
from explorer.views.warm_up import warm_up

_INTERRUPTED = 128 + signal.SIGINT
_FRAME = 40

_open: list[MainWindow] = []
"""A window that nothing refers to would be collected, and close."""


def open_window(document: Document | None = None) -> MainWindow:
    started_for_windows()
    if QApplication.style().name() != "fusion":  # the one style that takes a palette everywhere
        QApplication.setStyle("Fusion")
    window = MainWindow(document)
    window.autosave = Autosave(window.session, window.document_file)
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.destroyed.connect(lambda: _open.remove(window))
    _open.append(window)
    # A window as large as the screen would be pushed partly off it by its title bar.
    roomy = window.height() + _FRAME <= window.screen().availableSize().height()
    (window.show if roomy else window.showMaximized)()
    _tell_notes(window)
    return window


def any_open() -> bool:
    return any(window.isVisible() for window in _open)


def wait_until_closed(window: MainWindow) -> None:
    """Ctrl+C closes the window, and then interrupts the caller as it would any other wait."""
    loop = QEventLoop()
    window.destroyed.connect(loop.quit)
    with _on_interrupt(lambda: loop.exit(_INTERRUPTED)):
        status = loop.exec()
    if status == _INTERRUPTED:
        window.close()
        raise KeyboardInterrupt


def run(document: Document | None = None, path: Path | None = None) -> int:
    """Be the program until its windows are closed. `path` is the document's own file, if any."""
    return _run(
        document, lambda window: window.document_file.belongs_to(path), document is not None
    )


def run_reading(source: Path, read: Callable[[Report], Document]) -> int:
    """Like `run`, for a large file: the window comes first, and shows how far `read` is."""

    def begin(window: MainWindow) -> None:
        with complaining(window):
            document = waited_for(window, f"Reading {source.name}…", read)
            window.document_file.replace(document, source if is_document(source) else None)
            remember(source)
            _tell_notes(window)

    return _run(None, begin, True)


def _run(document: Document | None, begin: Callable[[MainWindow], None], in_use: bool) -> int:
    share_one_heap()
    application = started_for_windows()
    window = open_window(document)
    warm_up().when_done = collect_little_and_often
    keep_releasing(application)

    def start() -> None:
        begin(window)
        _offer_recovery(window, in_use)

    usual_hook, sys.excepthook = sys.excepthook, ErrorReporter(application).report
    QTimer.singleShot(0, window, start)
    try:
        with _on_interrupt(lambda: application.exit(_INTERRUPTED)):
            return application.exec()
    finally:
        sys.excepthook = usual_hook
        warm_up().abandon()
        for left_open in tuple(_open):
            left_open.close()


@contextmanager
def _on_interrupt(leave: Callable[[], None]) -> Iterator[None]:
    usual_handler = signal.signal(signal.SIGINT, lambda *_: leave())
    # Python handles a signal only while it runs, and an idle event loop never calls it.
    waking = QTimer(interval=200)
    waking.timeout.connect(lambda: None)
    waking.start()
    try:
        yield
    finally:
        waking.stop()
        signal.signal(signal.SIGINT, usual_handler)


def _offer_recovery(first: MainWindow, in_use: bool) -> None:
    for document, copy in recovered(first):
        window = open_window() if in_use else first
        window.document_file.replace(document, None, recovered=True)
        assert window.autosave
        window.autosave.take_over(copy)
        in_use = True


def _tell_notes(window: MainWindow) -> None:
    window.session.said.emit(" ".join(window.session.scene.data.notes))
