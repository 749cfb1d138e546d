"""Getting the kernels ready, while plain Python stands in for them.

On a first launch another process compiles them, as compiling here would hold Python's lock and
make the window stutter. That process runs this module. What it fails to save is compiled here.
"""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryFile
from threading import Event, Thread

from ensembles._numba.cache_folder import cache_folder
from ensembles._numba.kernel import KERNELS, interpreter
from ensembles._numba.warm_up import STAGES as _MATHEMATICS
from ensembles._numba.warm_up import run_compiled
from explorer.methods import curves
from explorer.render import raster

STAGES = (raster.compile_kernels, *_MATHEMATICS, curves.compile_kernels)

_HEAD_START = 1.0
"""The seconds for which loading, which holds Python's lock too, leaves to the first picture."""


class WarmUp:
    def __init__(self) -> None:
        self.when_done: Callable[[], object] = lambda: None
        self._abandoned = Event()
        missing = [kernel for kernel in KERNELS if not kernel.compiled]
        self._compiler = None if all(each.is_cached for each in missing) else _start_compiler()
        if missing:
            interpreter.is_standing_in = True
            thread = Thread(target=self._run, name="warm-up", daemon=True)
            thread.start()
            # These run last first. Python must not shut down under a thread that is in numba.
            atexit.register(thread.join)
            atexit.register(self.abandon)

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
                    run_compiled(stage)
        finally:
            interpreter.is_standing_in = False
            if self._compiler:
                self._compiler.communicate()
        self.when_done()


@cache
def warm_up() -> WarmUp:
    """The one that serves every window. The first call starts it."""
    return WarmUp()


def _start_compiler() -> subprocess.Popen[bytes] | None:
    """It prints a line after each stage, which also ends it if this program has crashed."""
    paths = os.pathsep.join(map(str, [Path(__file__).parents[2], *sys.path]))
    folder = cache_folder(Path(raster.__file__))
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()  # Where nothing can be saved, it would be of no use.
        return subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": paths},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # Interrupting a notebook's cell must not end it.
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    return None


if __name__ == "__main__":
    for each in STAGES:
        run_compiled(each)
        print(flush=True)
