"""The decorators that hand a function to numba."""

import re
from collections.abc import Callable
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_IMPORT = re.compile(rb"^from ensembles\.(\w+) import", re.MULTILINE)

# Counting references to arrays costs more than a small node's arithmetic, and code that
# allocates nothing can do without.
_NO_ALLOCATION = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    return _cached(function, error_model="numpy")


def lean_kernel(function: Function) -> Function:
    """A `kernel` that creates no array: quicker to compile and to run."""
    return _cached(function, **_NO_ALLOCATION)


def compiled(function: Function) -> Function:
    """Let kernels call a function that creates no array. To Python it stays a plain function."""
    return cast(Function, cast(Any, register_jitable)(forceinline=True, **_NO_ALLOCATION)(function))


def compiled_sum(function: Function) -> Function:
    """A `compiled` function whose additions may be regrouped, to do several at once."""
    decorate = cast(Any, register_jitable)(fastmath={"reassoc"}, **_NO_ALLOCATION)
    return cast(Function, decorate(function))


def _cached(function: Function, **options: Any) -> Function:
    dispatcher = cast(Any, numba).njit(cache=True, nogil=True, no_cfunc_wrapper=True, **options)(
        function
    )
    if dispatcher is function:  # NUMBA_DISABLE_JIT. Overflow as silently as compiled code does.
        return np.errstate(all="ignore")(function)
    # numba watches only the kernel's own file, yet compiles in what that file imports.
    dispatcher._cache._cache_file._source_stamp = _stamp(Path(function.__code__.co_filename))
    return cast(Function, dispatcher)


@cache
def _stamp(path: Path) -> bytes:
    """A digest of a source file and of every module of this package that it draws on."""
    source = path.read_bytes()
    imported = (Path(__file__).with_name(f"{name.decode()}.py") for name in _IMPORT.findall(source))
    return sha256(source + b"".join(map(_stamp, imported))).digest()
