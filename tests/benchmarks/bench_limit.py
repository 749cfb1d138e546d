"""The largest table: from launch until 200 rounds and the default panels are fitted and painted."""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from explorer.data.points_csv import points_csv
from tests.benchmarks.harness import Row
from tests.benchmarks.launch import launched
from tests.benchmarks.window import drawn, painted, window_on
from tests.explorer.user import wait_until

MEGABYTE = 1e6


def opened(folder, size):
    path = Path(folder, f"{size}.csv")
    path.write_text(points_csv(drawn("moons", size).points), encoding="utf-8")
    report = launched("fitted", str(path), "--rounds", "200")
    assert report["points"] == size
    return report


def cancelling():
    with window_on(drawn("moons", 1_000_000), adaboost__rounds=1, panels=()) as user:
        user.session.change({"adaboost.rounds": 200})
        wait_until(user.window.canvas.status.isVisible)
        start = perf_counter()
        user.push("Cancel")
        painted(user)
        assert user.session.snapshot.fit is None
        return perf_counter() - start


def run():
    launched("ready")
    with TemporaryDirectory() as folder:
        small, large = opened(folder, 100_000), opened(folder, 1_000_000)
    assert "Fitting" in large["said"]
    against, memory = "10 × that of 100,000", large["bytes"] / MEGABYTE
    yield Row("1,000,000 points: time", large["seconds"], 10 * small["seconds"], against, 0.8)
    yield Row(
        "1,000,000 points: memory", memory, 10 * small["bytes"] / MEGABYTE, against, 0.8, "MB"
    )
    yield Row("1,000,000 points: memory", memory, 2000, "2 GB", unit="MB")
    yield Row("1,000,000 points: cancelling the fit", cancelling(), 1.0, "a second")
