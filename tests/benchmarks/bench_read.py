"""Reading a clean CSV file, beside pandas.read_csv."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from explorer.data.readers.load import load, preview
from tests.benchmarks.harness import Row, timed

SIZES = (100_000, 1_000_000)


def measurements(rng, rows, columns=4):
    table = pd.DataFrame(rng.normal(50, 10, (rows, columns)).round(3)).add_prefix("size ")
    return table.assign(species=rng.choice(["Adelie", "Chinstrap", "Gentoo"], rows))


def full_precision(rng, rows):
    return pd.DataFrame(rng.normal(size=(rows, 2)), columns=["x", "y"])


def small_integers(rng, rows):
    table = pd.DataFrame(rng.integers(0, 100, (rows, 2)), columns=["age", "score"])
    return table.assign(passed=rng.integers(0, 2, rows))


def peak_megabytes(work):
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def run() -> Iterator[Row]:
    rng = np.random.default_rng(0)
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        read, peer = partial(load, path), partial(pd.read_csv, path)
        for make in (measurements, full_precision, small_integers):
            name, seconds = make.__name__.replace("_", " "), []
            for rows in SIZES:
                make(rng, rows).to_csv(path, index=False)
                assert len(read().points) == rows
                seconds.append(timed(read, repeats=5))
                work = f"Read {rows:,} rows of {name}"
                yield Row(work, seconds[-1], timed(peer, repeats=5), "pandas", target=1 / 5)
            yield Row(f"Ten times the rows of {name}", seconds[1], 13 * seconds[0], "13 × the time")
        yield Row("Preview 1,000,000 rows", timed(partial(preview, path)), 0.25, "budget")

        measurements(rng, 100_000, columns=30).to_csv(path, index=False)
        yield Row("Read 100,000 rows of 31 columns", timed(read, 3), timed(peer), "pandas", 1 / 5)
        # As Python strings, the cells would take about nine times the size of the file.
        budget = (3 * path.stat().st_size + read().points.features.nbytes) / 1e6
        name = "3 × the file, and the points"
        yield Row("Peak memory of that", peak_megabytes(read), budget, name, unit="MB")
