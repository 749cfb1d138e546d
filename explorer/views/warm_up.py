"""Getting the kernels ready, while plain Python stands in for them.

On a first launch another process compiles them, as compiling here would hold Python's lock and
make the window stutter. That process runs this module. What it fails to save is compiled here.
"""

import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

from ensembles._numba import warm_up
from ensembles._numba.kernel import KERNELS, interpreter
from explorer.methods import curves
from explorer.render import raster

STAGES = (raster.compile_kernels, *warm_up.STAGES, curves.compile_kernels)

_HEAD_START = 1.0
"""The seconds for which loading, which holds Python's lock too, leaves to the first picture."""


class WarmUp:
    def __init__(self) -> None:
        self.when_done: Callable[[], object] = lambda: None
        self._abandoned = Event()
        self._compiler: subprocess.Popen[bytes] | None = None
        missing = [kernel for kernel in KERNELS if not kernel.compiled]
        if missing and not interpreter.is_standing_in:
            if not all(kernel.is_cached for kernel in missing):
                self._compiler = _start_compiler()
            interpreter.is_standing_in = True
            Thread(target=self._run, name="warm-up").start()

    def abandon(self) -> None:
        """The kernels that are finished stay in the cache."""
        self._abandoned.set()
        if self._compiler:
            self._compiler.kill()

    def _run(self) -> None:
        self._abandoned.wait(_HEAD_START)
        try:
            for stage in STAGES:
                if self._compiler and self._compiler.stdout:
                    self._compiler.stdout.readline()
                if not self._abandoned.is_set():
                    warm_up.run_compiled(stage)
        finally:
            interpreter.is_standing_in = False
            if self._compiler:
                self._compiler.communicate()
        self.when_done()


def _start_compiler() -> subprocess.Popen[bytes] | None:
    """It prints a line after each stage, which also ends it if the window has gone."""
    paths = os.pathsep.join([str(Path(__file__).parents[2]), *sys.path])
    with suppress(OSError):
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": paths},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    return None


if __name__ == "__main__":
    for each in STAGES:
        warm_up.run_compiled(each)
        print(flush=True)
