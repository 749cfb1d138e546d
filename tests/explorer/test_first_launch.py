"""The window before its kernels are compiled: plain Python stands in, and then hands over."""

import os
import subprocess
import sys
from dataclasses import replace

import numpy as np

from ensembles._numba.kernel import Kernel
from explorer.data.examples.catalog import load_example
from explorer.methods.opening import showing
from tests.explorer.user import pixels

OPENING = """
import sys
from ensembles._numba.kernel import KERNELS, Kernel, interpreter
from explorer.views.app import open_window
from explorer.views.warm_up import warm_up
from tests.explorer.user import User, wait_until
"""


def python(code, **variables):
    command, env = [sys.executable, "-c", OPENING + code], os.environ | variables
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_with_an_empty_cache_a_key_shows_round_1_and_leaving_python_stops_the_compiler(tmp_path):
    code = """
import atexit, pathlib
atexit.register(lambda: print(compiler.poll() not in (0, None)))
sys.path.append(pathlib.Path(".."))
user = User(open_window())
user.window.activateWindow()
user.settle()
user.press("Right")
print(user.session.snapshot.cursor.round, *user.session.snapshot.fits)
print(any(kernel.compiled for kernel in KERNELS if kernel.__name__ in ("boost", "bag")))
compiler = warm_up()._compiler
"""
    stepped = ["1", "adaboost", "tree", "bagging", "forest"]
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path)) == [*stepped, "False", "True"]


def test_the_window_takes_over_every_kernel_from_the_other_process(kernels):
    code = """
Kernel.is_cached = False
compiler = warm_up()._compiler
wait_until(lambda: not interpreter.is_standing_in, 100)
print(compiler.wait(), sum(len(k.compiled.dispatcher.stats.cache_misses) for k in KERNELS))
"""
    assert python(code) == ["0", "0"]


def test_plain_python_paints_the_same_pixels(open_window, monkeypatch):
    def picture():
        document = showing(load_example("moons"), "moons")
        user = open_window(document.with_scene(0, replace(document.scene, panels=())), 910, 480)
        user.press("Right")
        return pixels(user.plot_view)

    compiled = picture()
    monkeypatch.setattr(Kernel, "__call__", Kernel.interpreted)
    np.testing.assert_array_equal(picture(), compiled)
