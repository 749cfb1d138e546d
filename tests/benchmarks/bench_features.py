"""Every other feature, through the window, the command line and Python, small and large."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from explorer.data.points_csv import points_csv
from explorer.document.timeline import Cursor
from explorer.methods.registry import methods_of
from explorer.panels import registry
from explorer.storage import read_document, write_document
from tests.benchmarks.harness import Row, timed
from tests.benchmarks.window import drawn, key, painted, window_on

AT_ONCE = 0.1
"""Seconds: about the longest wait that still feels like none."""
SIZES = (300, 100_000)


def stepping(user, change):
    user.session.change({**change, "cursor": Cursor(3)})
    painted(user)
    return timed(lambda: key(user, "Right"), 9)


def slowest(work, times):
    name = max(times, key=times.get)
    return Row(f"{work}, slowest of {len(times)} ({name})", times[name], AT_ONCE, "100 ms")


def in_the_window(example, size):
    data = drawn(example, size)
    settings = {} if data.points.classes else {"r2__loss": "exponential"}
    with window_on(data, selection=0, **settings) as user:
        work, workspace = f"{example}, {size:,} points", user.scene.workspace
        panels = {
            name: stepping(user, {"panels": (name,)}) for name in registry.panels_of(workspace)
        }
        yield slowest(f"{work}: step with a panel", panels)
        ensembles = [m for m in methods_of(workspace) if len(m.phases_in(user.scene)) > 1]
        methods = {m.id: stepping(user, {"method": m.id, "panels": ()}) for m in ensembles}
        yield slowest(f"{work}: step a method", methods)
        with TemporaryDirectory() as folder:
            path, document = Path(folder, "a.ensemble"), user.session.document
            seconds = timed(lambda: (write_document(path, document), read_document(path)), 3)
        yield Row(f"{work}: save and open", seconds, 2, "2 s")


def on_the_command_line(folder):
    for size in SIZES:
        Path(folder, f"{size}.csv").write_text(points_csv(drawn("circles", size).points), "utf-8")
    lines = [
        f"{command} {size}.csv" for size in SIZES for command in ("trace", "export --out a.png")
    ]
    for line in (
        *lines,
        "worksheet --out a.pdf --copies 30",
        "export --out a.pdf --example lesson-r2",
    ):
        command = [sys.executable, "-m", "explorer", *line.split()]
        options = {"cwd": folder, "check": True, "capture_output": True}
        yield Row(line, timed(lambda c=command, o=options: subprocess.run(c, **o), 3), 5, "5 s")


def run():
    for example in ("circles", "fan"):
        for size in SIZES:
            yield from in_the_window(example, size)
    with TemporaryDirectory() as folder:
        yield from on_the_command_line(folder)
