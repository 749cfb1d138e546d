"""A first compile that can be given up, since Python does not exit while a worker is busy."""

from collections.abc import Callable
from threading import get_ident

from numba.core import event


class _Abandoned(BaseException):
    """Like KeyboardInterrupt, it is not an Exception, which numba might take for a type error."""


class WarmUp(event.Listener):
    def __init__(self, prepare: Callable[[], None]) -> None:
        self._prepare = prepare
        self._thread: int | None = None
        self.abandoned = False
        """Once set, `run` raises at the compiler's next pass. Finished kernels stay cached."""

    def run(self) -> None:
        self._thread = get_ident()
        with event.install_listener("numba:run_pass", self):
            self._prepare()

    def on_start(self, _: event.Event) -> None:
        if self.abandoned and get_ident() == self._thread:
            raise _Abandoned

    def on_end(self, _: event.Event) -> None:
        pass
