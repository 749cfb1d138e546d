"""From launching a program to its first result, with the kernels' cache full and empty."""

import subprocess
import sys
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.harness import Row, timed
from tests.benchmarks.launch import environment, launched

PEER = "import sklearn.ensemble, pandas"
FIRST_FIT = """
import numpy as np
X = np.random.default_rng(0).normal(size=(200, 2))
AdaBoostClassifier().fit(X, X[:, 0] > X[:, 1]).predict(X)
"""


def python(*arguments, cold=False):
    def run():
        with TemporaryDirectory() as scratch:
            command, env = [sys.executable, *arguments], environment(scratch, cold)
            subprocess.run(command, env=env, check=True, stdout=subprocess.DEVNULL)

    return timed(run, 5, budget=20)


def run():
    peer = python("-c", PEER)
    peer_fit = python("-c", "from sklearn.ensemble import AdaBoostClassifier" + FIRST_FIT)
    python("-m", "explorer.views.warm_up")
    launched("stepped")
    for cold, when, target in (True, "first", 1 / 3), (False, "later", 1):
        seconds = median(launched("stepped", cold=cold)["seconds"] for _ in range(5))
        yield Row(f"{when} launch, until a key shows round 1", seconds, peer, PEER, target)
        seconds = python("-m", "explorer", "trace", "--example", "moons", cold=cold)
        yield Row(f"{when} trace", seconds, peer, PEER, target)
        seconds = python("-c", "from ensembles import AdaBoostClassifier" + FIRST_FIT, cold=cold)
        yield Row(f"{when} fit from Python", seconds, peer_fit, "scikit-learn's", target)
    seconds = launched("fitted", cold=True)["seconds"]
    yield Row("first launch, until every model is fitted (no target)", seconds, peer, PEER, 0)
