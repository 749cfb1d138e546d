"""Keeping windows responsive between the cells of IPython and Jupyter."""

from functools import cache
from typing import Any

from explorer.views.app import any_open


def keep_live(shell: Any) -> None:
    """Have the shell run Qt's event loop for as long as a window is open."""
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
