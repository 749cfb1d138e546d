"""Compiling the functions that only kernels call.

numba optimises each function together with all that it calls, and makes machine code of it. A
helper that lies five calls deep would go through that six times, though only the kernel's copy of
it ever runs. This leaves the work to the kernel. It relies on numba's internals, so a new minor
version of numba needs a run of the tests and the benchmarks.
"""

from typing import Any

from numba import extending
from numba.core import codegen, compiler

from ensembles._numba import vector_code  # noqa: F401  (registers its operations)
from ensembles._numba.kernel import HELPERS

_extending: Any = extending
_Library: Any = codegen.JITCodeLibrary
_Compiler: Any = compiler.Compiler


class _LinkOnlyLibrary(_Library):  # type: ignore[misc]
    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True


class HelperCompiler(_Compiler):  # type: ignore[misc]
    """For numba's option `pipeline_class`. What it compiles cannot be called from Python."""

    def compile_extra(self, function: Any) -> Any:
        state = self.state
        state.library = _LinkOnlyLibrary(state.targetctx.codegen(), function.__qualname__)
        # numba keeps each compiled function under a built-in callable of its own. Any will do.
        state.targetctx = state.targetctx.subtarget(get_executable=lambda *_: object().__sizeof__)
        return super().compile_extra(function)


def register_helpers() -> None:
    """Tell numba of those that have been defined since the last call."""
    while HELPERS:
        function, options = HELPERS.popleft()
        if "fastmath" not in options:  # Inside its caller, it would lose that option.
            options |= {"no_cfunc_wrapper": True, "pipeline_class": HelperCompiler}
        _extending.register_jitable(**options)(function)
