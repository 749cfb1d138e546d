"""Fitting 200 stumps, on one core."""

from functools import partial

from ensembles import AdaBoostClassifier, compile_kernels
from tests.benchmarks import peers, shapes

ROUNDS = 200


def row(name, shape, n):
    X, y = shape(n)
    rivals = {"scikit-learn": peers.sklearn_stumps, "mlpack": peers.mlpack_stumps}
    if y.max() == 1:  # OpenCV boosts two classes only.
        rivals["OpenCV"] = peers.opencv_stumps
    return peers.race(
        f"{ROUNDS} stumps, {n:,} points, {name}",
        lambda: AdaBoostClassifier(ROUNDS).fit(X, y),
        {library: partial(fit, X, y, ROUNDS) for library, fit in rivals.items()},
        test=shape(2_000, seed=1),
        learners=ROUNDS,
        target=2 if n <= 200 else 10,
    )


def run():
    compile_kernels()
    for n in (200, 2_000, 20_000):
        yield row("moons", shapes.moons, n)
    for name, shape in shapes.OTHER_CLASSES.items():
        yield row(name, shape, 2_000)
    yield row("moons", shapes.moons, 200_000)
