"""Compiling: once, and ahead of time."""

import os
import subprocess
import sys

import numba
import numpy as np
import pytest

import ensembles
from ensembles._numba.kernel import KERNELS
from tests.ensembles.samples import noisy

compiling = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="Nothing is compiled.")


def python(code):
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "1"}
    done = subprocess.run(
        [sys.executable, "-c", code], env=variables, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture(scope="module")
def fresh_start():
    """What a new process has imported early and late, then each kernel's count of versions."""
    return python("""
import sys, ensembles._numba.warm_up
print("numba" in sys.modules)
ensembles.compile_kernels()
print("sklearn" in sys.modules)
for kernel in ensembles._numba.kernel.KERNELS:
    print(len(kernel.compiled.dispatcher.signatures))
""")


def test_numba_is_imported_late_and_scikit_learn_never(fresh_start):
    assert fresh_start[:2] == ["False", "False"]


@compiling
def test_warming_up_readies_every_kernel(fresh_start):
    assert set(fresh_start[2:]) == {"1"}


@compiling
def test_no_kind_of_input_compiles_a_kernel_again():
    def versions():
        """Other tests may have added some: scikit-learn's checks load a model as read-only."""
        ours = (kernel for kernel in KERNELS if kernel.__module__.startswith("ensembles"))
        return [(kernel.__name__, len(kernel.compiled.dispatcher.signatures)) for kernel in ours]

    ensembles.compile_kernels()
    before = versions()
    X, y = noisy(classes=3)
    frozen = X[:, :1].copy()
    frozen.flags.writeable = False
    for points in X.astype(np.float32), X.astype(int), np.asfortranarray(X), frozen:
        targets = y.astype(np.int8)
        model = ensembles.AdaBoostClassifier(np.int16(3), 1, np.uint8(2))
        model.fit(points, targets, picks={2: ensembles.Stump(0, 0, 0, 2)}).margins(np.int32(2))
        model.trees_[::2].tally(points, [1, 1], 3)
        model.point_history(1), model.tied_stumps(3), model.sample_weights(1)
        regressor = ensembles.AdaBoostRegressor(3, random_state=np.uint32(1)).fit(points, targets)
        regressor.draws(np.int8(1)), regressor.predict(points[:1])
        forest = ensembles.RandomForestRegressor(2, max_features=1).fit(points, targets)
        for fitted in model, regressor, forest:
            fitted.staged_errors(points, targets), list(fitted.staged_predict(points))
    table, weights = [["ab"[i % 2], x if i % 5 else None] for i, x in enumerate(X[:, 0])], y[::-1]
    for name in "AdaBoostClassifier", "DecisionTreeRegressor", "BaggingClassifier":
        model = getattr(ensembles, name)().fit(table, y, weights)
        model.staged_errors(table, y, sample_weight=weights), model.cuts(1, 0)
    for max_bins in None, 4:
        model = ensembles.GradientBoostingRegressor(n_estimators=2, max_bins=max_bins)
        model.fit(table, y, weights).additive_.cuts(2, 0, 1)
    assert versions() == before
