"""Keeping compiled kernels on disk. A cache that is damaged or unwritable costs a compile."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock
from typing import Any

import numba

from ensembles._numba.helpers import register_helpers
from ensembles._numba.start import start_numba

_numba: Any = numba
_decorating = Lock()


class CachedKernel:
    """Calls a compiled function, and compiles it afresh if its cache fails."""

    def __init__(self, function: Callable[..., Any], folder: Path, **options: Any) -> None:
        options |= {"nogil": True, "no_cfunc_wrapper": True}
        with _decorating:
            start_numba()
            register_helpers()
            self._uncached = self.dispatcher = _numba.njit(**options)(function)
            # numba reads this setting as it decorates, and other people's kernels must not see it.
            usual, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
            try:
                with suppress(RuntimeError):  # There is nowhere to write.
                    cached = _numba.njit(cache=True, **options)(function)
                    # Failing our folder, numba would use one that other versions share.
                    if Path(cached.stats.cache_path).is_relative_to(folder):
                        self.dispatcher = cached
            finally:
                _numba.config.CACHE_DIR = usual

    @property
    def is_saved(self) -> bool:
        return self.dispatcher is not self._uncached

    def __call__(self, *arguments: Any) -> Any:
        dispatcher = self.dispatcher
        try:
            return dispatcher(*arguments)
        except Exception as error:
            types = tuple(map(_numba.typeof, arguments))
            # No kernel raises OSError, so that is a compiled kernel that could not be saved.
            kernel_ran = types in dispatcher.signatures and not isinstance(error, OSError)
            if kernel_ran or dispatcher is self._uncached:
                raise
        self._recover(types)
        return self.dispatcher(*arguments)

    def _recover(self, types: tuple[Any, ...]) -> None:
        """Compile for these types, replacing the damaged cache if the disk allows it."""
        dispatcher = self.dispatcher
        if types not in dispatcher.signatures:
            with suppress(OSError):
                for file in Path(dispatcher.stats.cache_path).glob(self._cache_files):
                    file.unlink()
                dispatcher.compile(types)
        if types not in dispatcher.signatures:
            self.dispatcher = self._uncached

    @property
    def _cache_files(self) -> str:
        function = self.dispatcher.py_func
        return f"{Path(function.__code__.co_filename).stem}.{function.__name__}-*"
