"""Fitting a forest of 100 full trees, each library with its own default criterion."""

from functools import partial

from ensembles import RandomForestClassifier, compile_kernels
from ensembles.parallel import thread_count
from explorer.data.examples.catalog import load_example
from tests.benchmarks import peers, shapes

TREES = 100
COMPARED_METHODS = {
    "scikit-learn": peers.sklearn_forest,
    "OpenCV": peers.opencv_forest,
    "mlpack": peers.mlpack_forest,
}


def row(name, shape, n, cores=1):
    X, y = shape(n)
    return peers.race(
        f"{TREES} trees, {n:,} points, {name}",
        lambda: RandomForestClassifier(TREES, n_jobs=cores).fit(X, y),
        {library: partial(fit, X, y, TREES, cores) for library, fit in COMPARED_METHODS.items()},
        test=shape(2_000, seed=1),
        learners=TREES,
        target=3,
        cores=cores,
    )


def wide_row(name, X, y, cores):
    """Against scikit-learn alone. Its training rows are enough to show that the trees are full."""
    return peers.race(
        f"{TREES} trees, {len(y):,} points, {name}" + (f", {cores} cores" if cores > 1 else ""),
        lambda: RandomForestClassifier(TREES, n_jobs=cores).fit(X, y),
        {"scikit-learn": partial(peers.sklearn_forest, X, y, TREES, cores)},
        test=(X, y),
        learners=TREES,
        target=4,
        cores=cores,
    )


def run():
    compile_kernels()
    for n in (200, 2_000, 20_000):
        yield row("moons", shapes.moons, n)
    for name, shape in shapes.OTHER_CLASSES.items():
        yield row(name, shape, 2_000)
    cores = thread_count(None)
    yield row(f"moons, {cores} cores", shapes.moons, 20_000, cores)
    spam = load_example("spam").points
    for threads in sorted({1, cores}):
        yield wide_row("spam", spam.features, spam.target.astype(int), threads)
        yield wide_row("200 features", *shapes.two_hundred_features(2_000), threads)
