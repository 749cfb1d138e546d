"""A kernel runs compiled or, while that would mean a longer wait, as the plain Python that it is.

Both give the same numbers, bit for bit, so a fit may change from one to the other as it goes.
"""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, update_wrapper
from hashlib import sha256
from pathlib import Path
from threading import local
from time import thread_time
from typing import Any

import numpy as np

from ensembles._numba.cache_folder import cache_folder

KERNELS: list["Kernel"] = []
HELPERS: deque[tuple[Callable[..., Any], dict[str, Any]]] = deque()
"""The functions that kernels call, with their options, until numba is told of them."""

_COMPILING, _LOADING = 4.0, 0.5
"""The seconds of plain Python that are better than a compile, and than loading numba."""
_SECONDS_A_STEP = 2e-6
"""In plain Python, of one unit of `effort`."""
_STEPS_A_VALUE = 8


class _Thread(local):
    insists = False


class Interpreter:
    """Decides which calls run as plain Python."""

    def __init__(self) -> None:
        self.seconds_left = _COMPILING
        """Once so much time has gone on plain Python, the program is worth a compile."""
        self.is_standing_in = False
        """Whether the kernels are on their way, so that every small call is taken meanwhile."""
        self._thread = _Thread()

    def takes(self, kernel: "Kernel", arguments: tuple[Any, ...]) -> bool:
        if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
            return True
        if self._thread.insists:
            return False
        seconds = _effort(arguments) * _SECONDS_A_STEP
        if self.is_standing_in:
            return seconds < (_LOADING if kernel.is_cached else _COMPILING)
        return seconds < self.seconds_left and not kernel.is_cached

    @contextmanager
    def set_aside(self) -> Iterator[None]:
        """Compile or load each kernel that this thread calls."""
        before, self._thread.insists = self._thread.insists, True
        try:
            yield
        finally:
            self._thread.insists = before


interpreter = Interpreter()


class Kernel:
    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self._function, self._options = function, options
        self._source = Path(function.__code__.co_filename)
        self.compiled: Any = None
        KERNELS.append(self)

    def __call__(self, *arguments: Any) -> Any:
        if self.compiled:
            return self.compiled(*arguments)
        if interpreter.takes(self, arguments):
            return self.interpreted(*arguments)
        result = self._cached(*arguments)
        self.compiled = self._cached  # Until now, other threads have not had to wait for it.
        if self._cached.is_saved:
            with suppress(OSError):
                self._receipt.touch()
        return result

    def interpreted(self, *arguments: Any) -> Any:
        start = thread_time()
        with np.errstate(all="ignore"):  # Overflow as silently as compiled code does.
            result = self._function(*arguments)
        interpreter.seconds_left -= thread_time() - start
        return result

    @property
    def is_cached(self) -> bool:
        """Whether it has been compiled before, as far as can be told without numba."""
        return os.path.exists(self._receipt)  # noqa: PTH110  (Path.exists may raise)

    @cached_property
    def _cached(self) -> Any:
        from ensembles._numba.cache import CachedKernel

        return CachedKernel(self._function, cache_folder(self._source), **self._options)

    @cached_property
    def _receipt(self) -> Path:
        """Like numba's own files, it is for one Python and one installed copy of the source."""
        stamp = f"{sys.version}{self._source}{self._source.stat().st_mtime}".encode()
        name = f"{self._function.__name__}-{sha256(stamp).hexdigest()[:16]}"
        return cache_folder(self._source) / name


def _effort(argument: object) -> int:
    """A guess at the steps of a call. A fit states its own; others go by their largest array."""
    if isinstance(argument, np.ndarray):
        return _STEPS_A_VALUE * argument.size if argument.dtype == np.float64 else 0
    if isinstance(argument, tuple):
        return getattr(argument, "effort", 0) or max(map(_effort, argument), default=0)
    return 0
