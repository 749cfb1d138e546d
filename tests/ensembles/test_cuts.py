"""The candidate cuts of a node, each scored afresh from the rows on its two sides."""

from functools import partial

import numpy as np
import pytest

import ensembles
from ensembles.trees.bins import NO_BINS, bin_columns
from ensembles.trees.cuts import MISSING, gain_cuts, impurity_cuts, reaching, stump_cuts
from ensembles.trees.gains import GainParams
from ensembles.trees.grower import tree_params
from ensembles.trees.sorted_data import training_set
from tests.ensembles.samples import line
from tests.ensembles.test_splits import entropy, fall, gini, newton_cost, squares, table, walk

SEEDS = range(10)


def prepared(X, y, classes, **options):
    counts = [len(labels) for labels in X.categories]
    return training_set(X.values, y.astype(float), classes, n_categories=counts, **options)


def check(cuts, x, score, best=max):
    """There is a cut between each two values of x, and each has the score of its better parting."""
    assert len(cuts.thresholds) == len(np.unique(x)) - 1
    for threshold, ours in zip(cuts.thresholds, cuts.scores, strict=True):
        if cuts.order is not None:
            masks = [np.isin(np.nan_to_num(x, nan=MISSING), cuts.order[: int(threshold) + 1])]
        else:
            masks = [left for left in (x <= threshold, ~(x > threshold)) if not left.all()]
        assert ours == pytest.approx(best(map(score, masks)), abs=1e-9)


@pytest.mark.parametrize(
    ("criterion", "cost", "classes"),
    [("squared_error", squares, 0), ("gini", gini, 2), ("entropy", entropy, 3)],
)
def test_the_cuts_at_each_node_of_a_tree(criterion, cost, classes):
    kind = ensembles.DecisionTreeClassifier if classes else ensembles.DecisionTreeRegressor
    for seed in SEEDS:
        X, y = table(seed, classes)
        tree, data = (
            kind(max_depth=2, criterion=criterion).fit(X, y).trees_,
            prepared(X, y, classes),
        )
        for node, _, rows, left in walk(tree, X):
            inside = reaching(tree, node, data.X)
            assert np.flatnonzero(inside).tolist() == rows.tolist()
            gain = partial(fall, lambda part: cost(part) / len(rows), y[rows])  # noqa: B023
            for f, x in enumerate(X.values[rows].T):
                cuts = impurity_cuts(data, tree_params(data, criterion, 2), inside * 1.0, f)
                check(cuts, x, gain)
                if f == tree.feature[node]:
                    assert cuts.scores.max() == pytest.approx(gain(left), abs=1e-9)


def error(y, w, left):
    pairs = [(a, b) for a in set(y) for b in set(y) if a != b]
    return min(w[np.where(left, a, b) != y].sum() for a, b in pairs)


@pytest.mark.parametrize("classes", [2, 3])
def test_the_errors_of_stumps(classes):
    for seed in SEEDS:
        X, y = table(seed, classes)
        w = np.random.default_rng(seed).dirichlet(np.ones(len(y)))
        for f, x in enumerate(X.values.T):
            check(stump_cuts(prepared(X, y, classes), w, f), x, partial(error, y, w), min)


@pytest.mark.parametrize("binned", [False, True])
def test_the_gains_of_a_sum(binned):
    for seed in SEEDS:
        X, a = table(seed, 0)
        b, inside = np.random.default_rng(seed).uniform(0.1, 1, len(a)), a < 1
        data = prepared(X, a, 0, sort=not binned)
        bins = bin_columns(data.X, 16) if binned else NO_BINS
        gain = partial(fall, partial(newton_cost, 1), np.column_stack([a, b])[inside])
        for f, x in enumerate(X.values[inside].T):
            check(gain_cuts(data.X, GainParams(1.0), bins, a, b, inside, f), x, gain)


def test_a_cut_needs_enough_weight_on_each_side():
    weights = np.array([1.0, 1, 0, 1, 1, 1])
    data = training_set(line(range(6)), np.arange(6.0), 0, weights=weights)
    params = tree_params(data, "squared_error", None, 2)
    assert impurity_cuts(data, params, weights, 0).thresholds.tolist() == [2, 3.5]
    with pytest.raises(ValueError, match="feature must be a whole number from 0 to 0, not 1"):
        impurity_cuts(data, params, weights, 1)


def test_whole_weights_give_the_bins_of_repeated_rows():
    rng = np.random.default_rng(0)
    x, counts = line([*rng.normal(size=99), np.nan]), rng.integers(4, size=100)
    weighted = bin_columns(training_set(x, np.ones(100), 0).X, 7, counts * 1.0)
    repeated = bin_columns(training_set(x.repeat(counts, 0), np.ones(counts.sum()), 0).X, 7)
    assert weighted.edges.tolist() == repeated.edges.tolist()
