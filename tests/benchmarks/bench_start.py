"""From launching the program to its first painted example."""

import subprocess
import sys
from statistics import median

from tests.benchmarks.harness import Row, timed
from tests.benchmarks.launch import launched

PEER = "import sklearn.ensemble, matplotlib.pyplot"


def run():
    peer = timed(lambda: subprocess.run([sys.executable, "-c", PEER], check=True), 5, budget=20)
    launched("ready")

    def seconds(until, **options):
        return median(launched(until, **options)["seconds"] for _ in range(5))

    yield Row("first painted example", seconds("painted"), peer, PEER)
    yield Row("very first launch: window up", seconds("painted", cold=True), peer, PEER)
    yield Row("ready to step (no target)", seconds("ready"), peer, PEER, 0)
    first = launched("ready", cold=True)
    assert "Preparing" in first["said"]
    yield Row("very first launch: ready to step (no target)", first["seconds"], peer, PEER, 0)
