"""Asking a model about its columns: permutation importance and partial dependence."""

import numpy as np
from sklearn import ensemble, inspection

import ensembles
from ensembles.dependence import partial_dependence
from ensembles.parallel import thread_count
from explorer.data.examples.catalog import load_example
from tests.benchmarks.harness import Row, timed

MODELS = {
    "spam": ("RandomForestClassifier", "GradientBoostingClassifier"),
    "friedman": ("RandomForestRegressor", "GradientBoostingRegressor"),
}
GRID = 50


def halves(example):
    """The training rows and the test rows."""
    data = load_example(example)
    points = data.points.joined(data.test) if data.test else data.points
    return [(points.features[start::2], points.target[start::2]) for start in (0, 1)]


def rows(example, name):
    (X, y), test = halves(example)
    ours, theirs = (
        getattr(library, name)(n_estimators=100, random_state=0).fit(X, y)
        for library in (ensembles, ensemble)
    )
    work, cores = f"{example}, {'forest' if 'Forest' in name else 'gradient'}", thread_count(None)
    # scikit-learn starts processes to use more cores, which does not always pay.
    peer = min(
        timed(lambda jobs=jobs: inspection.permutation_importance(theirs, *test, n_jobs=jobs), 3)
        for jobs in {1, cores}
    )
    own = timed(lambda: ensembles.permutation_importance(ours, *test))
    yield Row(f"permutation importance, {work}", own, peer, "scikit-learn", 5)

    feature = int(ours.feature_importances_.argmax())
    grid = np.linspace(*np.quantile(X[:, feature], [0.05, 0.95]), GRID)
    options = {"custom_values": {feature: grid}, "method": "brute"}
    peer = timed(lambda: inspection.partial_dependence(theirs, X, [feature], **options), 3)
    own = timed(lambda: partial_dependence(ours.ensemble_, X, [feature], [grid]))
    yield Row(f"partial dependence, {work}", own, peer, "scikit-learn, brute", 20)


def run():
    for example, names in MODELS.items():
        for name in names:
            yield from rows(example, name)
