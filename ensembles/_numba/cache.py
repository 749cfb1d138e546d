"""Keeping compiled kernels on disk. A cache that is stale, damaged or unwritable costs a compile.

numba watches only a kernel's own file, though it compiles in whatever that file imports. So each
version of the source gets a folder of its own, and an older cache is never read.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, update_wrapper
from hashlib import sha256
from pathlib import Path
from typing import Any

import numba
from platformdirs import user_cache_path

_numba: Any = numba


class CachedKernel:
    """Calls a compiled function, and compiles it afresh if its cache fails."""

    def __init__(self, function: Callable[..., Any], **options: Any) -> None:
        update_wrapper(self, function)
        self._uncached = self.dispatcher = _numba.njit(**options)(function)
        folder = cache_folder(Path(function.__code__.co_filename).parent)
        # numba reads this setting as it decorates, and other people's kernels must not see ours.
        usual, _numba.config.CACHE_DIR = _numba.config.CACHE_DIR, str(folder)
        try:
            with suppress(RuntimeError):  # There is nowhere to write.
                cached = _numba.njit(cache=True, **options)(function)
                # Failing our folder, numba would use one that other versions share.
                if Path(cached.stats.cache_path).is_relative_to(folder):
                    self.dispatcher = cached
        finally:
            _numba.config.CACHE_DIR = usual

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


def cache_folder(kernel_folder: Path) -> Path:
    """For the kernels of a folder of source files: under NUMBA_CACHE_DIR, or the user's cache."""
    root = _numba.config.CACHE_DIR or user_cache_path("ensemble-explorer", appauthor=False)
    return Path(root).absolute() / f"kernels-{_source_hash(kernel_folder)}"


@cache
def _source_hash(kernel_folder: Path) -> str:
    """A hash of numba's version, this package, and the folder if it lies outside the package.

    The estimators are left out. They only call kernels, so an edit there needs no compile.
    """
    digest = sha256(numba.__version__.encode())
    for path in sorted({*Path(__file__).parents[1].rglob("*.py"), *kernel_folder.glob("*.py")}):
        if path.parent.name != "estimators":
            digest.update(path.read_bytes())
    return digest.hexdigest()[:16]
