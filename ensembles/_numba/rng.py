"""Random numbers as a function of (seed, member, draw), with no state to share or disturb.

A key names a stream, and `branch(key, k)` is both its k-th number and the key of a stream of
its own. The arithmetic is SplitMix64 (Steele, Lea and Flood, 2014).
"""

from typing import NamedTuple

import numpy as np

from ensembles._numba.jit import compiled, compiled_view, lean_kernel
from ensembles.arrays import Floats, Ints
from ensembles.checks import whole_number
from ensembles.trees.nodes import Indices

RandomKey = np.uint64
RandomSource = int | np.random.RandomState | np.random.Generator | None

NO_KEY = RandomKey(0)
"""For a tree that tries every feature, and so needs no random numbers."""
NO_SAMPLING = -1
"""In place of a seed: nothing is drawn, and every point counts as its weight says."""

SAMPLE, SPLITS = 0, 1
"""The branches of a member's key."""
LEFT, RIGHT, FEATURES = 0, 1, 2
"""The branches of a node's key. A change in one branch of a tree leaves the others' draws alone."""

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


class Sampler(NamedTuple):
    """Draws samples of the n points. Each comes in the same array, as a count for each point."""

    enabled: bool
    seed: int
    size: int
    """The draws in a sample: by default, one for each point that has weight."""
    weights: Floats
    """(n,) the sample weights, or empty if they are all the same."""
    counts: Floats
    cumulative: Floats
    guide: Indices


def new_sampler(seed: int, weights: Floats, n_draws: int | None = None) -> Sampler:
    """With `n_draws=0` nothing is drawn, though the seed still decides a forest's features."""
    n, size = len(weights), int(n_draws or np.count_nonzero(weights))
    uneven = weights if np.ptp(weights) else weights[:0]
    buffers = weights.copy(), np.empty(n), np.empty(n, np.uint32)
    return Sampler(seed != NO_SAMPLING and n_draws != 0, max(seed, 0), size, uneven, *buffers)


def seed_of(random_state: RandomSource) -> int:
    """The seed to fit with. None asks for a fresh one, and a generator gives its next number."""
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**63, dtype=np.int64))
    if random_state is None or isinstance(random_state, np.random.Generator):
        return int(np.random.default_rng(random_state).integers(2**63))
    return whole_number("random_state", random_state, 0, 2**63 - 1)


def draw_counts(sampler: Sampler, member: int, p: Floats) -> Ints:
    """(n,) the counts that `resample` gives inside a kernel."""
    _resample(sampler, member, p)
    return sampler.counts.astype(np.intp)


def bootstrap_counts(sampler: Sampler, members: slice) -> Floats:
    """(members, n) the counts that `bootstrap` gives inside a kernel."""
    counts = np.empty((members.stop - members.start, len(sampler.counts)))
    _bootstrap_each(sampler, members.start, counts)
    return counts


@compiled
def branch(key: RandomKey, k: int) -> RandomKey:
    z = key + np.uint64(k + 1) * _STEP
    z = (z ^ (z >> np.uint64(30))) * _FIRST_MIX
    z = (z ^ (z >> np.uint64(27))) * _SECOND_MIX
    return z ^ (z >> np.uint64(31))


@compiled
def member_key(seed: int, member: int, purpose: int) -> RandomKey:
    return branch(branch(branch(np.uint64(seed), 0), member), purpose)


@compiled
def uniform(key: RandomKey, k: int) -> float:
    """In [0, 1)."""
    return float(np.int64(branch(key, k) >> np.uint64(11))) * 2.0**-53


@compiled
def below(key: RandomKey, k: int, count: int) -> np.uint64:
    """One of 0 … count − 1."""
    return np.uint64(np.int64(uniform(key, k) * count))


@compiled_view
def bootstrap(sampler: Sampler, member: int) -> Floats:
    """(n,) how often each point comes up in draws with replacement, in proportion to weight."""
    if sampler.enabled and len(sampler.weights):
        return resample(sampler, member, sampler.weights)
    if sampler.enabled:
        _draw_evenly(sampler.seed, member, sampler.size, sampler.counts)
    return sampler.counts


@compiled
def _draw_evenly(seed: int, member: int, size: int, counts: Floats) -> None:
    key, n = member_key(seed, member, SAMPLE), len(counts)
    for i in range(n):
        counts[i] = 0.0
    for k in range(size):
        counts[below(key, k, n)] += 1.0


@compiled_view
def resample(sampler: Sampler, member: int, p: Floats) -> Floats:
    """`bootstrap`, but point i comes up with probability p[i].

    Each draw falls somewhere along the running sum of p. guide[j] is the first point whose sum
    passes j/n, so the search starts next to its answer.
    """
    _, seed, size, _, counts, cumulative, guide = sampler
    key, n = member_key(seed, member, SAMPLE), len(p)
    total = 0.0
    for i in range(n):
        total += p[i]
        cumulative[i] = total
        counts[i] = guide[i] = 0
    passed = np.uint32(0)
    for i in range(n):
        cumulative[i] = cumulative[i] / total * n
        if cumulative[i] <= n - 1:
            guide[np.uint32(np.ceil(cumulative[i]))] += 1
    for j in range(n):
        passed += guide[j]
        guide[j] = passed
    for k in range(size):
        position = uniform(key, k) * n
        drawn = np.uint64(guide[np.uint32(position)])
        drawn += np.uint64(cumulative[drawn] <= position)  # Usually the only step: spare a branch.
        while cumulative[drawn] <= position:
            drawn += np.uint64(1)
        counts[drawn] += 1.0
    return counts


@compiled
def draw_subset(seed: int, member: int, among: Floats, n: int, size: int, out: Floats) -> None:
    """Mark with 1 `size` of the n points that `among` marks. Every such subset is as likely."""
    key = member_key(seed, member, SAMPLE)
    for i in range(len(out)):
        is_drawn = (among[i] > 0) & (uniform(key, i) * n < size)
        out[i] = is_drawn
        n, size = n - (among[i] > 0), size - is_drawn


@compiled
def shuffle_features(node_key: RandomKey, features: Ints) -> None:
    """Fill features with 0 … d − 1 in the order in which a forest's node considers them."""
    key = branch(node_key, FEATURES)
    for f in range(len(features)):
        place = below(key, f, f + 1)
        features[f] = features[place]
        features[place] = f


@lean_kernel
def _resample(sampler: Sampler, member: int, p: Floats) -> None:
    resample(sampler, member, p)


@lean_kernel
def _bootstrap_each(sampler: Sampler, first: int, counts: Floats) -> None:
    for k in range(len(counts)):
        drawn, row = bootstrap(sampler, first + k), counts[k]
        for i in range(len(row)):
            row[i] = drawn[i]
