"""Ten times the rows, the columns or the rounds: the worst growth of CPU time and of peak memory.

The tables have a column of categories and one with gaps.
"""

import gc
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Event
from time import process_time, thread_time

import numpy as np
import pandas as pd
import psutil

import explorer
from ensembles import GradientBoostingRegressor, RandomForestClassifier
from explorer.cli import main
from explorer.data.arrays import from_arrays
from explorer.document.timeline import Cursor
from explorer.methods.opening import showing
from explorer.panels import registry
from explorer.views.memory import release_free_memory, share_one_heap
from tests.benchmarks.harness import Row
from tests.benchmarks.window import drawn, longest_block, window_on

USUAL = {"rows": 2000, "columns": 10, "rounds": 40}
AS_THE_JOB = 2 / 3
"""With ten times these rows a full tree is 16 deep on average and not 11: 15 times the work."""
_COMPARING = ("compare", "colour", "r2")
"""These panels fit other methods, which would hide the growth of this one."""


def table(rows, columns):
    """The features, and a number that depends on four of them."""
    rng = np.random.default_rng(rows + columns)
    X = rng.normal(size=(rows, columns)).round(3)
    y = np.sin(2 * X[:, 0]) + X[:, 1] * X[:, 2] + X[:, 3] / 2 + rng.normal(0, 0.5, rows)
    frame = pd.DataFrame(X).add_prefix("x")
    frame["x1"] = frame["x1"].mask(rng.random(rows) < 0.05)
    frame["x3"] = pd.qcut(frame["x3"], 6, labels=list("uvwxyz"))
    return frame, y


def three_classes(y):
    return np.array(["low", "middle", "high"])[np.digitize(y, [-0.5, 0.5])]


def in_the_window(user, blocks, method, path, classify, X, y, rounds, file):
    """Open the table, fit it, and take a step in each view and with each panel."""

    def change(values):
        for act in (partial(user.session.change, values), partial(user.session.step, -1)):
            blocks.append(longest_block(user, act))

    document = showing(from_arrays(X, three_classes(y) if classify else y))
    user.window.document_file.replace(document, None)
    change({"method": method, path: rounds, "panels": (), "cursor": Cursor(rounds)})
    change({"layers.columns": True})
    change({"layers.columns": False})
    for panel in registry.listed_panels(user.scene):
        if panel.needs in (None, method) and panel.name not in _COMPARING:
            change({"panels": (panel.name,)})
    change({"panels": ()})


def command(name, *flags):
    def job(X, y, rounds, file):
        out = ["--out", str(file.with_suffix(".pdf"))] if name == "export" else []
        with redirect_stdout(io.TextIOWrapper(io.BytesIO())), redirect_stderr(io.StringIO()):
            assert main([name, str(file), "--rounds", str(rounds), *flags, *out]) == 0

    return job


def forest_in_python(X, y, rounds, file):
    RandomForestClassifier(n_estimators=rounds).fit(X, three_classes(y)).predict_proba(X)


def importance_in_python(X, y, rounds, file):
    model = GradientBoostingRegressor(n_estimators=rounds)
    explorer.figure(X, y, model=model, panel="importance").save(file.with_suffix(".png"))


def inputs(folder, rows, columns, rounds):
    X, y = table(rows, columns)
    X.assign(y=three_classes(y)).to_csv(file := Path(folder, f"{rows}x{columns}.csv"), index=False)
    return X, y, rounds, file


def costs(job, given):
    """The CPU seconds, and the most MB that it adds to the process."""
    gc.collect()
    release_free_memory()
    process, done = psutil.Process(), Event()

    def watch():
        start, peak = thread_time(), 0
        while not done.wait(0.002):
            peak = max(peak, process.memory_info().rss)
        return thread_time() - start, peak

    with ThreadPoolExecutor(1) as pool:
        start, before, watching = process_time(), process.memory_info().rss, pool.submit(watch)
        try:
            job(*given)
        finally:
            done.set()
        watched, peak = watching.result()
    return {"s": process_time() - start - watched, "MB": max((peak - before) / 1e6, 1)}


def worst_growth(name, job, usual, larger):
    base, grown = costs(job, usual), {what: costs(job, given) for what, given in larger.items()}
    for measure, unit in (("time", "s"), ("memory", "MB")):
        cost, what = max((each[unit], what) for what, each in grown.items())
        work = f"{name}, {measure}: {cost / base[unit]:.1f}× for 10× the {what}"
        yield Row(work, cost, 10 * base[unit], "10 × the usual", AS_THE_JOB, unit)


def run():
    share_one_heap()
    with window_on(drawn("moons", 200)) as user, TemporaryDirectory() as folder:
        usual, blocks = inputs(folder, **USUAL), []
        larger = {what: inputs(folder, **USUAL | {what: 10 * n}) for what, n in USUAL.items()}
        window = partial(in_the_window, user, blocks)
        jobs = {
            "window, AdaBoost": partial(window, "adaboost", "adaboost.rounds", True),
            "window, Newton": partial(window, "newton", "newton.rounds", False),
            "trace, gradient": command("trace", "--method", "gradient", "--format", "json"),
            "export, Bagging": command("export", "--method", "bagging", "--depth", "6"),
            "Python, forest": forest_in_python,
            "Python, importance": importance_in_python,
        }
        for job in jobs.values():
            job(*usual)
        gc.freeze()  # As the program does after its first fit.
        blocks.clear()
        for name, job in jobs.items():
            yield from worst_growth(name, job, usual, larger)
        yield Row("window: the longest block in all of that", max(blocks), 0.1, "100 ms")
