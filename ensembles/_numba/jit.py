"""The decorators that hand a function to numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import register_jitable

from ensembles._numba.cache import CachedKernel
from ensembles._numba.helpers import HelperCompiler

Function = TypeVar("Function", bound=Callable[..., Any])


# Counting references to arrays costs more than a small node's arithmetic, and code that
# allocates nothing can do without.
_NO_ALLOCATION = {"_nrt": False, "error_model": "numpy"}
_HELPER = {"forceinline": True, "no_cfunc_wrapper": True, "pipeline_class": HelperCompiler}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    return _cached(function, error_model="numpy")


def lean_kernel(function: Function) -> Function:
    """A `kernel` that creates no array: quicker to compile and to run."""
    return _cached(function, **_NO_ALLOCATION)


def compiled(function: Function) -> Function:
    """Let kernels call a function that creates no array. To Python it stays a plain function."""
    return cast(Function, cast(Any, register_jitable)(**_HELPER, **_NO_ALLOCATION)(function))


def compiled_loop(function: Function) -> Function:
    """A `compiled` function that may stay out of a large caller, with the registers to itself."""
    options = _HELPER | {"forceinline": False}
    return cast(Function, cast(Any, register_jitable)(**options, **_NO_ALLOCATION)(function))


def compiled_view(function: Function) -> Function:
    """A `compiled` function that returns an array from inside one of its arguments."""
    return cast(Function, cast(Any, register_jitable)(**_HELPER, _nrt=True)(function))


def compiled_sum(function: Function) -> Function:
    """A `compiled` function whose additions may be regrouped, to do several at once."""
    decorate = cast(Any, register_jitable)(fastmath={"reassoc"}, **_NO_ALLOCATION)
    return cast(Function, decorate(function))


def _cached(function: Function, **options: Any) -> Function:
    if cast(Any, numba).config.DISABLE_JIT:  # Overflow as silently as compiled code does.
        return np.errstate(all="ignore")(function)
    return cast(Function, CachedKernel(function, nogil=True, no_cfunc_wrapper=True, **options))
