"""Running Bagging in batches of members, on several threads."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from functools import partial

from ensembles._numba.rng import new_sampler
from ensembles.bagging import bag
from ensembles.checks import whole_number
from ensembles.progress import BATCH_EFFORT, Monitor
from ensembles.trees.criteria import entropy_table
from ensembles.trees.grower import TreeParams, effort, max_nodes
from ensembles.trees.learners import model_learner, tree_learner
from ensembles.trees.ranks import ranks_if_quicker
from ensembles.trees.sorted_data import TrainingSet
from ensembles.trees.store import empty_store
from ensembles.trees.structure import Trees

_MIN_THREAD_EFFORT = BATCH_EFFORT // 10
_MAX_BATCH_NODES, _MIN_BATCH_TREES = 2**17, 8
"""A thread's batch is copied into the model, so it is small, yet enough to be worth its buffers."""


def thread_count(n_jobs: int | None) -> int:
    """None and −1 mean one thread for each core."""
    if n_jobs is not None and n_jobs != -1:
        return whole_number("n_jobs", n_jobs, 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grow_members(
    data: TrainingSet,
    params: TreeParams,
    seed: int,
    count: int,
    threads: int,
    monitor: Monitor,
    n_draws: int | None = None,
) -> Trees:
    """Members 0 … count − 1, or as many as the limit on a model's size allows.

    Each sample has `n_draws` draws: by default, one for each point that has weight. With 0, every
    member takes all the points as they are.
    """
    X, y, make_sampler = data.X, data.y, partial(new_sampler, seed, data.weights, n_draws)
    if n_draws and 0 < len(params.table) <= n_draws:
        params = params._replace(table=entropy_table(n_draws))
    params = params._replace(ranks=ranks_if_quicker(X, params.max_features))
    each, tree_size = effort(data, params), max_nodes(data, params)
    threads = max(1, min(threads, count, count * each // _MIN_THREAD_EFFORT))
    small = max(_MAX_BATCH_NODES // tree_size, _MIN_BATCH_TREES)
    size = max(1, min(BATCH_EFFORT // each, small, -(-count // threads)))

    def grow_apart(start: int) -> Trees:
        own = tree_learner(data, params, empty_store(data, size, tree_size, start), monitor)
        bag(X, y, make_sampler(), own, start, min(start + size, count))
        return own.store.finish()

    learner, sampler = model_learner(data, params, count, monitor), make_sampler()
    model, done = learner.store, 0
    # Its threads start only when the first batch is asked for.
    with closing(_map_in_order(grow_apart, range(0, count, size), threads)) as batches:
        while done < count and (n_fitting := model.trees_that_fit(done, tree_size)):
            if threads == 1:
                start, done = done, min(count, done + size, done + n_fitting)
                bag(X, y, sampler, learner, start, done)
            else:
                done += model.extend(done, next(batches))
            monitor.report(done / count)
    return model.finish()


def _map_in_order(
    work: Callable[[int], Trees], items: Iterable[int], threads: int
) -> Generator[Trees, None, None]:
    """Unlike `Executor.map` it works only a little ahead, so that results do not pile up."""
    pending: deque[Future[Trees]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) > threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
