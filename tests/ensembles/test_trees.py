"""The tree type, and the grower against the reference and scikit-learn."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import tree as sklearn_tree

from ensembles import DecisionTreeClassifier, DecisionTreeRegressor, Stump, Trees
from ensembles.combiners import winners
from ensembles.trees.structure import BLOCK, WIDE
from tests.ensembles import reference
from tests.ensembles.samples import XOR_X, XOR_Y, flat, line, nested, noisy, tied, wave

KINDS = [("entropy", 2), ("entropy", 4), ("gini", 2), ("gini", 4), ("squared_error", 5)]


def kind_for(criterion):
    return DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier


@pytest.mark.parametrize(("criterion", "classes"), KINDS)
@pytest.mark.parametrize("min_leaf", [1, 2])
def test_every_split_agrees_with_the_reference_on_ties(criterion, classes, min_leaf):
    for seed in range(40):
        X, y = tied(seed, classes)
        model = kind_for(criterion)(min_samples_leaf=min_leaf, criterion=criterion).fit(X, y)
        expected = reference.tree(X, y, [Fraction(1)] * len(y), criterion, min_leaf=min_leaf)
        assert flat(nested(model.trees_)) == pytest.approx(flat(expected))


@pytest.mark.parametrize(("criterion", "classes"), KINDS)
def test_a_shallow_tree_is_scikit_learns_where_that_has_no_ties(criterion, classes):
    compared = 0
    for seed in range(6):
        X, y = wave(300, 3, seed) if criterion == "squared_error" else noisy(300, classes, 3, seed)
        X, probes = X.astype(np.float32), noisy(500, d=3, seed=9)[0].astype(np.float32) * 2
        settings = {"criterion": criterion, "max_depth": 3, "min_samples_leaf": 1 + seed}
        peer = getattr(sklearn_tree, kind_for(criterion).__name__)
        theirs = [peer(**settings, random_state=state).fit(X, y) for state in range(20)]
        if all(np.array_equal(other.tree_.feature, theirs[0].tree_.feature) for other in theirs):
            compared += 1
            ours = kind_for(criterion)(**settings).fit(X, y)
            assert_allclose(ours.predict(probes), theirs[0].predict(probes))
            assert_allclose(
                *map(np.sort, (ours.trees_.impurity, theirs[0].tree_.impurity)), atol=1e-9
            )
            assert sorted(ours.trees_.weight) == sorted(theirs[0].tree_.n_node_samples)
    assert compared >= 3


@pytest.mark.parametrize("criterion", ["entropy", "gini", "squared_error"])
def test_a_full_tree_learns_xor(criterion):
    assert (
        kind_for(criterion)(criterion=criterion).fit(XOR_X, XOR_Y).predict(XOR_X).tolist() == XOR_Y
    )


@pytest.mark.parametrize("kind", [DecisionTreeClassifier, DecisionTreeRegressor])
@pytest.mark.parametrize("layout", ["C", "F"])
def test_a_full_tree_returns_its_targets_among_many_features_and_points(kind, layout):
    X, y = noisy(17_000, 3, d=9)
    assert_array_equal(kind().fit(X, y).predict(np.asarray(X, order=layout)), y)


def test_a_tree_as_deep_as_it_has_points():
    X, y = line(range(3_000)), np.arange(3_000) % 2
    assert_array_equal(DecisionTreeClassifier().fit(X, y).predict(X), y)


def test_inner_nodes_have_a_value_and_a_tied_leaf_goes_to_the_first_class():
    trees = DecisionTreeClassifier().fit(line([0, 0, 1]), ["a", "b", "b"]).trees_
    assert trees.value.tolist() == [1, 0, 1]
    assert trees.weight.tolist() == [3, 2, 1]


@pytest.fixture
def three():
    """A stump, a constant and XOR."""
    targets = [0, 0, 1, 1], [0, 0, 0, 0], XOR_Y
    return Trees.joined([DecisionTreeClassifier().fit(XOR_X, y).trees_ for y in targets])


def test_packed_trees_predict_and_vote(three):
    assert three.predict(XOR_X).tolist() == [[0, 0, 1, 1], [0, 0, 0, 0], XOR_Y]
    assert three.predict([[0.5, 0.5]]).tolist() == [[0], [0], [0]]
    assert three.tally(XOR_X, [1, 2, 4], 2).tolist() == [[7, 0], [3, 4], [2, 5], [6, 1]]
    assert three.mean(XOR_X, [1, 1, 2]).tolist() == [0, 0.5, 0.75, 0.25]
    assert [three.stump(i) for i in range(3)] == [Stump(0, 0.5, 0, 1), Stump(-1, 0, 0, 0), None]


def test_a_slice_shares_the_nodes(three):
    assert three[2:].threshold is three.threshold
    assert three[::-2].predict(XOR_X).tolist() == [XOR_Y, [0, 0, 1, 1]]


def test_no_trees(three):
    for empty in three[:0], Trees.joined([]):
        assert empty.predict(XOR_X).shape == (0, 4)
        assert empty.tally(XOR_X, [], 3).tolist() == [[0, 0, 0]] * 4


def test_too_few_features_or_votes_are_refused(three):
    with pytest.raises(ValueError, match="lacks a feature"):
        three.predict([[0.0]])
    with pytest.raises(ValueError, match="a vote each"):
        three.tally(XOR_X, [1], 2)


def test_votes_tied_within_rounding_go_to_the_first_class():
    tally = [[0, 0.3, 0.1 + 0.2], [0, 0.3, 0.3 + 1e-9], [0, 0, 0]]
    assert winners(tally, 0.6).tolist() == [1, 2, 0]


def test_one_tree_on_a_wide_table_names_an_infinite_value_in_any_block():
    X = np.zeros((BLOCK + 5, WIDE))
    X[BLOCK + 2, 3] = -np.inf
    with pytest.raises(ValueError, match=rf"row {BLOCK + 2}, column 3 .* is infinite"):
        Trees.of_stump(Stump(0, 0.5, 0, 1)).predict(X)
