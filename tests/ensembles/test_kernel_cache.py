"""A cache that is stale, damaged or unwritable costs a compile, and never a fit."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import numba
import numpy as np
import pytest

import ensembles

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="Nothing is compiled.")

KERNEL = """
from ensembles.deep.inner import OFFSET, {name}
from ensembles._numba.jit import lean_kernel

@lean_kernel
def add(pair):
    return pair.a + pair.b + OFFSET

def answer():
    return add({name}(1, 2))
"""
INNER = """
from collections import namedtuple
{name} = namedtuple("{name}", "a b")
OFFSET = {offset}
"""
REPORT = """
from ensembles import outer
from ensembles._numba.kernel import interpreter
interpreter.seconds_left = {patience}
answer, compiled = outer.answer(), outer.add.compiled
print(answer, len(compiled.dispatcher.stats.cache_hits) if compiled else "plain")
"""
COMPILED, LOADED, PLAIN = "0", "1", "plain"


class Package:
    """A package with the project's decorators and one small kernel."""

    def __init__(self, folder):
        self.folder, self.cache, self.source = folder, folder / "cache", folder / "ensembles"
        shutil.copytree(
            Path(ensembles.__file__).parent, self.source, ignore=shutil.ignore_patterns("__py*")
        )
        (self.source / "deep").mkdir()
        self.write()

    def write(self, name="Pair", offset=0):
        (self.source / "outer.py").write_text(KERNEL.format(name=name))
        (self.source / "deep" / "inner.py").write_text(INNER.format(name=name, offset=offset))

    def run(self, first="", patience=0):
        """The kernel's answer in a new process, and whether it came from the cache."""
        variables = {"PYTHONDONTWRITEBYTECODE": "1", "NUMBA_CACHE_DIR": str(self.cache)}
        done = subprocess.run(
            [sys.executable, "-c", first + REPORT.format(patience=patience)],
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.split()


@pytest.fixture
def package(tmp_path):
    return Package(tmp_path)


def test_an_edit_anywhere_in_the_package_recompiles(package):
    assert package.run() == ["3", COMPILED]
    assert package.run() == ["3", LOADED]
    package.write(offset=10)
    assert package.run() == ["13", COMPILED]
    package.write(name="Renamed")
    assert package.run() == ["3", COMPILED]
    assert not list(package.source.rglob("*.nb?"))


def test_plain_python_stands_in_only_for_a_kernel_that_is_not_in_the_cache(package):
    assert package.run(patience=4) == ["3", PLAIN]
    assert package.run() == ["3", COMPILED]
    assert package.run(patience=4) == ["3", LOADED]


@pytest.mark.parametrize(("files", "content"), [("*.nbi", b""), ("*.nbc", b"not a kernel")])
def test_a_damaged_cache_file_costs_one_compile(package, files, content):
    package.run()
    (damaged,) = package.cache.rglob(files)
    damaged.write_bytes(content)
    assert package.run() == ["3", COMPILED]
    assert package.run() == ["3", LOADED]


def test_numba_starts_though_the_built_in_names_change_meanwhile(package):
    """IPython changes them around each cell. Here any look at this object's type does."""
    restless = """
import builtins
class Restless:
    @property
    def __class__(self):
        setattr(builtins, f"name_{len(vars(builtins))}", None)
        return Restless
builtins.restless = Restless()
"""
    assert package.run(restless) == ["3", COMPILED]


def test_a_fit_works_with_nowhere_to_write(package, monkeypatch):
    # A file in place of each folder stops even root.
    for blocked in (package.cache, package.source / "__pycache__"):
        blocked.touch()
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(package.cache))
    assert package.run() == ["3", COMPILED]


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot limit a file's size.")
def test_a_fit_works_on_a_full_disk(package):
    full = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (16, 16))"
    assert package.run(full) == ["3", COMPILED]
    assert package.run() == ["3", COMPILED]


def test_a_kernels_own_error_is_raised():
    tree = ensembles.DecisionTreeClassifier().fit([[0, 0], [0, 1]], [0, 1])
    with pytest.raises(ValueError, match="lacks a feature"):
        tree.trees_.predict(np.zeros((1, 1)))
