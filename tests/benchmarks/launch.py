"""The real program in a process of its own: `python -m tests.benchmarks.launch UNTIL ARGS`.

It prints the time at which the canvas was first `painted`, or painted with its model `ready`, or
with every panel `fitted`, or with round 1 `stepped` to by a key; then its peak memory, and
whether it showed that it was busy.
"""

import json
import os
import subprocess
import sys
import time
from tempfile import TemporaryDirectory

from explorer import cli


def environment(scratch, cold):
    env = {**os.environ, "ENSEMBLE_EXPLORER_HOME": scratch}
    env.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed copy has its bytecode.
    return env | {"NUMBA_CACHE_DIR": scratch} if cold else env


def launched(until, *arguments, cold=False):
    with TemporaryDirectory() as scratch:
        env = environment(scratch, cold)
        command, start = [sys.executable, "-m", __name__, until, *arguments], time.time()
        report = json.loads(
            subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True).stdout
        )
    return {**report, "seconds": report["time"] - start}


def main(until, *arguments):
    """The watch is set only once the program has begun, so its imports cost what they always do."""
    status_of = cli._status_of
    cli._status_of = lambda argv: watch(until, arguments) or status_of(argv)
    sys.argv[1:] = arguments
    cli.main()


def watch(until, arguments):
    from explorer.controllers.imports import remove_import_hook

    remove_import_hook()

    from PySide6.QtCore import Qt, QTimer
    from PySide6.QtTest import QTest

    from explorer.controllers.background import Latest
    from explorer.views.plot.plot_view import PlotView
    from explorer.views.warm_up import warm_up

    paint, statuses, pressed = PlotView.paintEvent, set(), []

    def watched(plot_view, event):
        paint(plot_view, event)
        window = plot_view.window()
        session = window.session
        statuses.add(window.canvas.status.words.text().partition("…")[0])
        loaded = not arguments or session.scene.data.origin is not None
        ready = loaded and session.snapshot.fit is not None
        fitted = ready and session.scheduler.progress is None
        lagging = any(lane.busy for lane in window.canvas.findChildren(Latest))
        whole = plot_view.plot_items and not lagging
        stepped = ready and session.snapshot.cursor.round == 1
        if until == "stepped" and ready and not pressed:
            pressed.append(Qt.Key.Key_Right)
            window.activateWindow()
            QTimer.singleShot(0, lambda: QTest.keyClick(plot_view, *pressed))
        if {"painted": True, "ready": ready, "fitted": fitted, "stepped": stepped}[until] and whole:
            report = {"time": time.time(), "points": len(session.scene.data.points)}
            print(json.dumps({**report, "bytes": peak_memory(), "said": [*statuses]}), flush=True)
            warm_up().abandon()
            os._exit(0)

    PlotView.paintEvent = watched


def peak_memory():
    try:
        from resource import RUSAGE_SELF, getrusage
    except ImportError:
        import psutil

        return psutil.Process().memory_info().peak_wset
    return getrusage(RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)


if __name__ == "__main__":
    main(*sys.argv[1:])
