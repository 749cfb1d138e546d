"""The decorators that hand a function to numba, which is imported only when it is needed."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from ensembles._numba.kernel import HELPERS, Kernel

Function = TypeVar("Function", bound=Callable[..., Any])


# Counting references to arrays costs more than a small node's arithmetic, and code that
# allocates nothing can do without.
_NO_ALLOCATION = {"_nrt": False, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It is cached on disk and releases the GIL."""
    return cast(Function, Kernel(function, error_model="numpy"))


def lean_kernel(function: Function) -> Function:
    """A `kernel` that creates no array: quicker to compile and to run."""
    return cast(Function, Kernel(function, **_NO_ALLOCATION))


def compiled(function: Function) -> Function:
    """Let kernels call a function that creates no array. To Python it stays a plain function."""
    return _helper(function, forceinline=True, **_NO_ALLOCATION)


def compiled_loop(function: Function) -> Function:
    """A `compiled` function that may stay out of a large caller, with the registers to itself."""
    return _helper(function, **_NO_ALLOCATION)


def compiled_view(function: Function) -> Function:
    """A `compiled` function that returns an array from inside one of its arguments."""
    return _helper(function, forceinline=True, _nrt=True)


def compiled_sum(function: Function) -> Function:
    """A `compiled` function whose additions may be regrouped, to do several at once.

    That changes their last bits, so such a sum may only be compared, with room for rounding.
    """
    return _helper(function, fastmath={"reassoc"}, **_NO_ALLOCATION)


def _helper(function: Function, **options: Any) -> Function:
    HELPERS.append((function, options))
    return function
