"""The same models in other libraries, and a race against the fastest that did the same work."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

import cv2
import mlpack
import numpy as np
from sklearn import ensemble, tree
from threadpoolctl import threadpool_limits

from tests.benchmarks.harness import Row, timed

ACCURACY_SLACK = 0.05
"""How far our test accuracy may fall below the best peer's before the race is void."""


@dataclass(frozen=True)
class Fitted:
    predict: Callable
    count: Callable
    """Returns the number of learners; asked after the clock has stopped."""


def sklearn_stumps(X, y, rounds):
    model = ensemble.AdaBoostClassifier(
        tree.DecisionTreeClassifier(max_depth=1), n_estimators=rounds, random_state=0
    ).fit(X, y)
    return Fitted(model.predict, lambda: len(model.estimators_))


def opencv_stumps(X, y, rounds):
    model = cv2.ml.Boost_create()
    model.setBoostType(cv2.ml.BOOST_DISCRETE)
    model.setWeakCount(rounds)
    model.setMaxDepth(1)
    model.setWeightTrimRate(0)  # By default it leaves the lightest points out of each round.
    return _opencv(model, X, y)


def mlpack_stumps(X, y, rounds):
    # The least tolerance keeps it from stopping as soon as its error changes little.
    model = mlpack.Adaboost(iterations=rounds, tolerance=1e-300)
    model.fit(training=X.copy(), labels=y.copy())
    return Fitted(lambda X: model.predict(test=X.copy()), lambda: _mlpack_rounds(model))


def _mlpack_rounds(model):
    stored = model._AdaBoostModel.get_cpp_params()["AdaBoostModel"]
    return len(stored["value0"]["smartPointer"]["ptr_wrapper"]["data"]["alpha"])


def sklearn_forest(X, y, trees, cores=1):
    model = ensemble.RandomForestClassifier(trees, n_jobs=cores, random_state=0).fit(X, y)
    return Fitted(model.predict, lambda: len(model.estimators_))


def opencv_forest(X, y, trees, cores=1):
    model = cv2.ml.RTrees_create()
    model.setMaxDepth(25)  # The most that it allows.
    model.setMinSampleCount(1)
    model.setActiveVarCount(int(np.sqrt(X.shape[1])))
    model.setTermCriteria((cv2.TERM_CRITERIA_MAX_ITER, trees, 0))
    return _opencv(model, X, y)


def mlpack_forest(X, y, trees, cores=1):
    model = mlpack.RandomForest(num_trees=trees, minimum_leaf_size=1, seed=1)
    model.fit(training=X.copy(), labels=y.copy())
    return Fitted(lambda X: model.predict(test=X.copy()), lambda: trees)


def _opencv(model, X, y):
    model.train(X.astype(np.float32), cv2.ml.ROW_SAMPLE, y.astype(np.int32))
    return Fitted(
        lambda X: model.predict(X.astype(np.float32))[1].ravel(), lambda: _opencv_trees(model)
    )


def _opencv_trees(model):
    # Its Python interface counts the trees only in the text that it saves.
    storage = cv2.FileStorage(".yml", cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    model.write(storage, "model")
    return int(re.search(r"ntrees: (\d+)", storage.releaseAndGetString())[1])


def race(work, ours, peers, test, learners, target, cores=1):
    """Time ours() against the fastest of the named peers, each of which returns a `Fitted`.

    A peer that stopped early, or whose accuracy on `test` is far below ours, did less work and
    does not count. If we did, that is an error.
    """
    cv2.setNumThreads(cores)
    with threadpool_limits(cores):
        our_time, model = _time(ours)
        results = {name: _time(peer) for name, peer in peers.items()}
    accuracy = model.score(*test)
    accuracies = {
        name: np.mean(fit.predict(test[0]) == test[1]) for name, (_, fit) in results.items()
    }
    if len(model.trees_) != learners or accuracy < max(accuracies.values()) - ACCURACY_SLACK:
        raise RuntimeError(f"{work}: {len(model.trees_)} learners, {accuracy} against {accuracies}")
    times = {
        name: seconds
        for name, (seconds, fit) in results.items()
        if fit.count() == learners and accuracies[name] >= accuracy - 2 * ACCURACY_SLACK
    }
    fastest = min(times, key=times.get)
    return Row(work, our_time, times[fastest], fastest, target)


def _time(fit):
    """The median seconds of fit(), and its result. A fit of many seconds is timed just once."""
    start = perf_counter()
    result = fit()
    seconds = perf_counter() - start
    return (timed(fit, budget=1.0) if seconds < 3 else seconds), result
