"""Points that several of the engine's tests use."""

import numpy as np

TEN_X = [(1, 5), (2, 2), (6, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 5), (9, 8), (10, 2)]
TEN_Y = [1] * 5 + [-1] * 5
XOR_X = [(0, 0), (0, 1), (1, 0), (1, 1)]
XOR_Y = [0, 1, 1, 0]


def line(values):
    return np.array(values, dtype=float).reshape(-1, 1)


def tied(seed, classes=2):
    """A few points on a coarse grid, as lists, with every class present."""
    rng = np.random.default_rng(seed)
    n, d = rng.integers(classes, 13), rng.integers(1, 4)
    y = rng.permutation([*range(classes), *rng.integers(classes, size=n - classes)])
    return rng.integers(4, size=(n, d)).tolist(), y.tolist()


def noisy(n=60, classes=2, d=2, seed=0):
    """Diagonal bands that overlap."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, d))
    score = X.sum(axis=1) + rng.normal(size=n)
    return X, np.argsort(np.argsort(score)) * classes // n


def wave(n=60, d=1, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.uniform(0, 6, (n, d))
    return X, np.sin(X).sum(axis=1) + rng.normal(0, 0.2, n)


def nested(trees, i=0):
    """Tree i in the reference's form."""

    def below(node):
        if trees.feature[node] < 0:
            return trees.value[node]
        children = below(trees.left[node]), below(trees.right[node])
        return (trees.feature[node], trees.threshold[node], *children)

    return below(trees.roots[i])


def flat(node):
    """A nested tree as a list of floats, for `approx`."""
    if not isinstance(node, tuple):
        return [-1.0, float(node)]
    return [float(node[0]), float(node[1]), *flat(node[2]), *flat(node[3])]
