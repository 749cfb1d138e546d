"""Growing independent trees: one on all the points, or many on bootstrap samples, in parallel."""

import os
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import lean_kernel
from ensembles._numba.rng import (
    LEFT,
    RIGHT,
    SPLITS,
    bootstrap,
    branch,
    member_key,
    shuffle_features,
)
from ensembles.arrays import Floats
from ensembles.checks import whole_number
from ensembles.progress import BATCH_EFFORT, Progress
from ensembles.trees.grower import Bench, Rules, effort, empty_bench, grow, most_nodes
from ensembles.trees.nodes import LEAF, Nodes, empty_nodes
from ensembles.trees.sorted_data import Training
from ensembles.trees.structure import Trees

NO_SAMPLING = -1
"""In place of a seed: every point counts once."""

_WORTH_A_THREAD = BATCH_EFFORT // 10


def thread_count(n_jobs: int | None) -> int:
    """None and −1 mean one thread for each core."""
    if n_jobs is not None and n_jobs != -1:
        return whole_number("n_jobs", n_jobs, 1)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def grow_members(
    training: Training, rules: Rules, seed: int, count: int, threads: int, progress: Progress | None
) -> Trees:
    """Members 0 … count − 1. Each depends on the seed and its own number alone."""
    each = effort(training, rules)
    threads = max(1, min(threads, count, count * each // _WORTH_A_THREAD))
    size = max(1, min(BATCH_EFFORT // each, -(-count // threads)))
    batches = [range(first, min(first + size, count)) for first in range(0, count, size)]
    parts: list[Trees] = []
    with closing(_grow_batches(training, rules, seed, batches, threads)) as grown:
        for batch, part in zip(batches, grown, strict=True):
            parts.append(part)
            if progress:
                progress(batch.stop / count)
    return Trees.joined(parts)


def features_allowed(
    tree: Trees, seed: int, member: int, d: int, max_features: int
) -> dict[int, tuple[int, ...]]:
    """For each split of a member, by node, the features that it could choose from."""
    root, size = int(tree.roots[0]), 0
    splits = []
    pending = [root]
    while pending:
        node = pending.pop()
        size = max(size, node - root + 1)
        if tree.feature[node] != LEAF:
            splits.append(node)
            pending += [int(tree.right[node]), int(tree.left[node])]
    orders = np.empty((size, d), np.int64)
    _shuffle_again(tree.nodes, root, seed, member, np.empty(size, np.uint64), orders)
    allowed = {}
    for node in splits:
        order = orders[node - root].tolist()
        tried = max(max_features, order.index(tree.feature[node]) + 1)
        allowed[node] = tuple(sorted(order[:tried]))
    return allowed


def _grow_batches(
    training: Training, rules: Rules, seed: int, batches: list[range], threads: int
) -> Generator[Trees, None, None]:
    work = partial(_grow_batch, training, rules, seed)
    if threads == 1:
        yield from map(work, batches)
        return
    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(work, batches)
    finally:
        pool.shutdown(cancel_futures=True)


def _grow_batch(training: Training, rules: Rules, seed: int, members: range) -> Trees:
    roots = np.empty(len(members), np.int32)
    nodes = empty_nodes(len(members) * most_nodes(training, rules))
    counts, bench = np.ones(len(training.y)), empty_bench(training)
    used = _grow_each(training, rules, seed, members.start, counts, bench, nodes, roots)
    return Trees.grown(roots, nodes, used)


@lean_kernel
def _grow_each(
    training: Training,
    rules: Rules,
    seed: int,
    first: int,
    counts: Floats,
    bench: Bench,
    nodes: Nodes,
    roots: NDArray[np.int32],
) -> int:
    free = 0
    for k in range(len(roots)):
        if seed != NO_SAMPLING:
            bootstrap(seed, first + k, counts)
        roots[k], key = free, member_key(max(seed, 0), first + k, SPLITS)
        free = grow(training, counts, rules, key, bench, nodes, free)
    return free


@lean_kernel
def _shuffle_again(
    nodes: Nodes,
    root: int,
    seed: int,
    member: int,
    keys: NDArray[np.uint64],
    orders: NDArray[np.int64],
) -> None:
    """A tree's nodes lie together with parents first, so one pass hands every key down."""
    keys[0] = member_key(seed, member, SPLITS)
    for k in range(len(keys)):
        if nodes.feature[root + k] != LEAF:
            shuffle_features(keys[k], orders[k])
            keys[nodes.left[root + k] - root] = branch(keys[k], LEFT)
            keys[nodes.right[root + k] - root] = branch(keys[k], RIGHT)
