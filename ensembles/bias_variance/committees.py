"""The two ways to come by m trees: m training sets, or m bootstrap samples of one."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from ensembles.arrays import Floats, Ints
from ensembles.bias_variance.problems import Border, Problem
from ensembles.checks import whole_number
from ensembles.estimators.bagging import BaggingRegressor
from ensembles.estimators.decision_tree import DecisionTreeClassifier, DecisionTreeRegressor
from ensembles.trees.structure import Trees


@dataclass(frozen=True)
class Committee:
    """Trees, and what each was grown on.

    Attributes
    ----------
    trees : Trees
    X : array of shape (m, n, d)
    y : array of shape (m, n)
    counts : array of shape (m, n)
        How often each point is in the tree's sample.
    """

    trees: Trees
    X: Floats
    y: Floats
    counts: Ints


def on_independent_sets(
    problem: Problem, m: int, random: Generator, depth: int | None = None
) -> Committee:
    X, y = zip(*(problem.draw(random) for _ in range(whole_number("m", m, 1))), strict=True)
    grow = _classifying_tree if isinstance(problem, Border) else _regression_tree
    trees = Trees.joined([grow(*sample, depth) for sample in zip(X, y, strict=True)])
    return Committee(trees, np.array(X), np.array(y), np.ones((m, problem.n), np.intp))


def on_bootstrap_samples(
    problem: Problem, m: int, random: Generator, depth: int | None = None
) -> Committee:
    X, y = problem.draw(random)
    model = BaggingRegressor(m, depth, random_state=model_seed(random), n_jobs=1).fit(X, y)
    counts = np.array([model.bootstrap_counts(i) for i in range(m)])
    shared = np.broadcast_to(X, (m, *X.shape)), np.broadcast_to(y, counts.shape)
    return Committee(model.trees_, *shared, counts)


def model_seed(random: Generator) -> int:
    """With one seed for all, every training set would be resampled in the same pattern."""
    return int(random.integers(2**62))


def _regression_tree(X: Floats, y: Floats, depth: int | None) -> Trees:
    return DecisionTreeRegressor(depth).fit(X, y).trees_


def _classifying_tree(X: Floats, y: Floats, depth: int | None) -> Trees:
    """A tree whose leaves hold the labels themselves, even if its sample has only one class."""
    model = DecisionTreeClassifier(depth).fit(X, y)
    model.trees_.value[:] += model.classes_[0]
    return model.trees_
