"""Random numbers as a function of (seed, member, draw), with no state to share or disturb.

A key names a stream, and `branch(key, k)` is both its k-th number and the key of a stream of
its own. The arithmetic is SplitMix64 (Steele, Lea and Flood, 2014).
"""

import numpy as np
from numpy.typing import NDArray

from ensembles._numba.jit import compiled, lean_kernel
from ensembles.arrays import Floats, Ints
from ensembles.checks import whole_number
from ensembles.trees.nodes import Indices

Key = np.uint64

SAMPLE, SPLITS = 0, 1
"""The branches of a member's key."""
LEFT, RIGHT, FEATURES = 0, 1, 2
"""The branches of a node's key. A change in one branch of a tree leaves the others' draws alone."""

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_MIX = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_MIX = np.uint64(0x94D049BB133111EB)


def seed_of(random_state: int | None) -> int:
    """The seed to fit with; None asks for a fresh one."""
    if random_state is None:
        return int(np.random.default_rng().integers(2**63))
    return whole_number("random_state", random_state, 0, 2**63 - 1)


def draw_counts(seed: int, member: int, p: Floats) -> Ints:
    """(n,) the counts that `resample` gives inside a kernel."""
    counts, room = np.empty((2, len(p)))
    _resample(seed, member, p, counts, room, np.empty(len(p), np.uint32))
    return np.asarray(counts, dtype=np.intp)


@compiled
def branch(key: Key, k: int) -> Key:
    z = key + np.uint64(k + 1) * _STEP
    z = (z ^ (z >> np.uint64(30))) * _FIRST_MIX
    z = (z ^ (z >> np.uint64(27))) * _SECOND_MIX
    return z ^ (z >> np.uint64(31))


@compiled
def member_key(seed: int, member: int, purpose: int) -> Key:
    return branch(branch(branch(np.uint64(seed), 0), member), purpose)


@compiled
def uniform(key: Key, k: int) -> float:
    """In [0, 1)."""
    return float(np.int64(branch(key, k) >> np.uint64(11))) * 2.0**-53


@compiled
def below(key: Key, k: int, count: int) -> np.uint64:
    """One of 0 … count − 1."""
    return np.uint64(np.int64(uniform(key, k) * count))


@compiled
def bootstrap(seed: int, member: int, counts: Floats) -> None:
    """Fill counts (n,) with how often each point comes up in n draws with replacement."""
    key, n = member_key(seed, member, SAMPLE), len(counts)
    for i in range(n):
        counts[i] = 0.0
    for k in range(n):
        counts[below(key, k, n)] += 1.0


@compiled
def resample(
    seed: int, member: int, p: Floats, counts: Floats, room: Floats, guide: Indices
) -> None:
    """`bootstrap`, but point i comes up with probability p[i].

    Each draw falls somewhere along the running sum of p. guide[j] is the first point whose sum
    passes j/n, so the search starts next to its answer.
    """
    key, n = member_key(seed, member, SAMPLE), len(p)
    total = 0.0
    for i in range(n):
        total += p[i]
        room[i] = total
        counts[i] = guide[i] = 0
    passed = np.uint32(0)
    for i in range(n):
        room[i] = room[i] / total * n
        if room[i] <= n - 1:
            guide[np.uint32(np.ceil(room[i]))] += 1
    for j in range(n):
        passed += guide[j]
        guide[j] = passed
    for k in range(n):
        spot = uniform(key, k) * n
        drawn = np.uint64(guide[np.uint32(spot)])
        drawn += np.uint64(room[drawn] <= spot)  # Usually the only step, so not worth a branch.
        while room[drawn] <= spot:
            drawn += np.uint64(1)
        counts[drawn] += 1.0


@compiled
def shuffle_features(node_key: Key, features: NDArray[np.int64]) -> None:
    """Fill features with 0 … d − 1 in the order in which a forest's node considers them."""
    key = branch(node_key, FEATURES)
    for f in range(len(features)):
        place = below(key, f, f + 1)
        features[f] = features[place]
        features[place] = f


@lean_kernel
def _resample(
    seed: int, member: int, p: Floats, counts: Floats, room: Floats, guide: Indices
) -> None:
    resample(seed, member, p, counts, room, guide)


@lean_kernel
def bootstrap_each(seed: int, first: int, counts: Floats) -> None:
    """Fill counts (members, n) for the members from `first` on."""
    for k in range(len(counts)):
        bootstrap(seed, first + k, counts[k])
