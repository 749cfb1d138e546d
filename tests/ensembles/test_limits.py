"""Large fits: the limit on a model's size, memory, and cancelling inside one tree."""

import platform
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import CancelledError

import numba
import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.base import clone

import ensembles
from ensembles import (
    AdaBoostClassifier,
    AdaBoostRegressor,
    BaggingRegressor,
    DecisionTreeClassifier,
    RandomForestClassifier,
)
from ensembles.trees.regions import shade

compiling = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="Too large to interpret.")


def random_labels(n):
    rng = np.random.default_rng(0)
    return rng.random((n, 2)), rng.integers(0, 2, n)


def cancel(share):
    raise InterruptedError


@pytest.mark.parametrize(
    "model",
    [
        AdaBoostClassifier(30, 0.1, 3),
        AdaBoostRegressor(30, 0.01, 5, "square"),
        BaggingRegressor(30, n_jobs=1),
        RandomForestClassifier(30, n_jobs=2),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_model_at_the_size_limit_keeps_its_trees_so_far(model, monkeypatch):
    X, y = random_labels(100)
    whole = clone(model).fit(X, y)
    assert whole.stop_reason_ == "completed"
    monkeypatch.setattr("ensembles.parallel.BATCH_EFFORT", 10_000)  # Four trees to a batch.
    monkeypatch.setattr("ensembles.parallel._MIN_THREAD_EFFORT", 1)
    for limit, kept in (whole.trees_.roots[9], 9), (whole.trees_.roots[9] + 1, 10):
        monkeypatch.setattr("ensembles.trees.store.MAX_MODEL_NODES", int(limit))
        cut_short = clone(model).set_params(n_estimators=10**12).fit(X, y)
        assert (cut_short.stop_reason_, len(cut_short.trees_)) == ("model_too_large", kept)
        assert len(cut_short.trees_.feature) == whole.trees_.roots[kept]
        assert getattr(cut_short, "dropped_", None) is None
        assert_array_equal(cut_short.ensemble_.scores(X), whole.ensemble_[:kept].scores(X))
        assert model.set_params(n_estimators=kept).fit(X, y).stop_reason_ == "completed"


@compiling
@pytest.mark.parametrize(
    ("model", "kernel"),
    [
        (DecisionTreeClassifier(), "ensembles.parallel.bag"),
        (AdaBoostClassifier(1, max_depth=None), "ensembles.estimators.adaboost_classifier.boost"),
        (AdaBoostRegressor(1, max_depth=None, resample=False), "ensembles.r2.boost"),
    ],
    ids=["tree", "adaboost", "r2"],
)
def test_cancelling_ends_a_single_tree_part_way(model, kernel, monkeypatch):
    # Alternating labels split off one point at a time, so this tree would take many seconds.
    X, y = np.arange(100_000.0)[:, None], np.arange(100_000) % 2
    model.fit(X[:4], y[:4])
    module, name = kernel.rsplit(".", 1)
    grow = getattr(sys.modules[module], name)
    started, interrupted = threading.Event(), threading.Event()

    def watched(*arguments):
        started.set()
        try:
            return grow(*arguments)
        except CancelledError:
            interrupted.set()
            raise

    monkeypatch.setattr(kernel, watched)
    with pytest.raises(InterruptedError):
        model.fit(X, y, progress=lambda share: started.is_set() and cancel(share))
    assert interrupted.wait(30)


def test_cancelled_out_of_bag_errors_can_be_asked_for_again():
    X, y = random_labels(100)
    model, untouched = (RandomForestClassifier(5).fit(X, y) for _ in range(2))
    with pytest.raises(InterruptedError):
        model.staged_oob_errors(progress=cancel)
    assert_array_equal(model.staged_oob_errors(), untouched.staged_oob_errors())


@compiling
def test_shading_needs_no_memory_for_the_leaves():
    ensemble = RandomForestClassifier(100).fit(*random_labels(2_000)).ensemble_
    shade(ensemble[:0], (0, 1), (0, 1), (50, 50))
    tracemalloc.start()
    shade(ensemble, (0, 1), (0, 1), (50, 50))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < ensemble.nbytes / 20


MEMORY = """
import threading, numpy as np, ensembles

def resident(field):
    return 1024 * int(dict(line.split(":", 1) for line in open("/proc/self/status"))[field][:-3])

def fit_and_drop():
    print(model().fit(X, y).ensemble_.nbytes)

X, y = np.random.default_rng(0).random((2, 2_000, 1))
model = lambda: ensembles.{}
model().fit(X[:9], y[:9])
with open("/proc/self/clear_refs", "w") as peak:
    peak.write("5")
before = resident("VmRSS")
for _ in range(2):
    worker = threading.Thread(target=fit_and_drop)
    worker.start(), worker.join()
print(resident("VmHWM") - before, resident("VmRSS") - before)
"""


@compiling
@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Reads Linux's own figures.")
@pytest.mark.parametrize(
    "model", ["BaggingRegressor(1600, n_jobs=2)", "AdaBoostRegressor(1600, 0.001, None)"]
)
def test_a_fit_needs_little_more_than_its_model_and_gives_it_back(model):
    ensembles.compile_kernels()  # So that the other process only loads them.
    output = subprocess.check_output([sys.executable, "-c", MEMORY.format(model)], text=True)
    size, _, peak, left = map(int, output.split())
    assert size > 10**8
    assert peak < 1.3 * size
    assert left < 0.25 * size
