"""Keeping windows responsive between the cells of IPython and Jupyter."""

from functools import cache
from typing import Any

from PySide6.QtCore import QCoreApplication, QSocketNotifier, QTimer

from explorer.views.app import any_open

_MILLISECONDS_A_TURN = 20


def keep_live(shell: Any) -> None:
    """Have the shell run Qt's event loop, and start it again if it stops under an open window."""
    shell.enable_gui("qt")
    if shell.active_eventloop:  # a simple prompt cannot run one, and has just said so
        _watch(shell)


@cache
def _watch(shell: Any) -> None:
    def restore(result: object) -> None:
        # `%matplotlib inline` stops the event loop, though its figures do not mind one.
        if shell.active_eventloop in (None, "inline") and any_open():
            shell.enable_gui("qt")

    shell.events.register("post_run_cell", restore)
    turns = QTimer(QCoreApplication.instance(), interval=_MILLISECONDS_A_TURN)
    turns.timeout.connect(_give_the_kernel_a_turn)
    turns.start()


def _give_the_kernel_a_turn() -> None:
    """Leave the event loop that ipykernel keeps on the application. It comes straight back.

    By itself it leaves only when a message arrives. A cell that arrived just before it entered,
    or one that is in an `await`, would wait for ever.
    """
    if loop := getattr(QCoreApplication.instance(), "qt_event_loop", None):
        for notifier in loop.findChildren(QSocketNotifier):
            notifier.setEnabled(False)  # ipykernel does the same, and enables it on its return.
        loop.quit()
