"""Sample weights: whole numbers act as repeated rows, and samples are drawn in proportion."""

from fractions import Fraction

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn import ensemble, metrics, tree
from sklearn.base import clone, is_classifier

import ensembles as e
from ensembles.columns import Coded
from ensembles.fractions import exact_weights
from ensembles.losses import Absolute, Quantile
from tests.ensembles.samples import line, noisy, wave

ANY_CLASSES = [
    e.DecisionTreeClassifier(),
    e.DecisionTreeClassifier(criterion="gini", min_samples_leaf=4),
    e.AdaBoostClassifier(8),
    e.AdaBoostClassifier(4, max_depth=2),
    e.GradientBoostingClassifier(n_estimators=5, min_samples_leaf=3),
    e.NewtonBoostingClassifier(n_estimators=5, gamma=0.1),
]
OTHERS = [
    *(e.AdaBoostClassifier(6, variant=variant) for variant in ("real", "gentle", "logit")),
    e.GradientBoostingClassifier(n_estimators=5, loss="exponential", max_leaf_nodes=3),
    e.NewtonBoostingClassifier(n_estimators=5, max_bins=4),
    e.DecisionTreeRegressor(),
    e.DecisionTreeRegressor(min_samples_leaf=5),
    e.AdaBoostRegressor(6, resample=False),
    e.AdaBoostRegressor(6, resample=False, loss="exponential"),
    *(
        e.GradientBoostingRegressor(n_estimators=5, loss=loss, alpha=0.7)
        for loss in ("squared_error", "absolute_error", "huber", "quantile")
    ),
    e.GradientBoostingRegressor(n_estimators=5, max_bins=5),
    e.NewtonBoostingRegressor(n_estimators=5, min_child_weight=3),
]
RESAMPLING = [
    e.BaggingClassifier(5),
    e.RandomForestRegressor(5),
    e.AdaBoostRegressor(5),
    e.GradientBoostingRegressor(n_estimators=5, subsample=0.5, n_iter_no_change=2),
]
LABELS = ((), (), tuple("abcd"))


def table(model, seed, n_classes=2, n=40):
    """Two numbers and a category, with gaps; targets; and weights from 0 to 3."""
    rng = np.random.default_rng(seed)
    X, y = noisy(n, n_classes, seed=seed) if is_classifier(model) else wave(n, 2, seed)
    X = np.column_stack([X.round(1), rng.integers(4, size=n)])
    X[:, 1:][rng.random((n, 2)) < 0.15] = np.nan
    return X, y, rng.integers(4, size=n)


def both_ways(model, X, y, w):
    weighted = clone(model).fit(Coded(X, LABELS), y, w)
    return weighted, clone(model).fit(Coded(X.repeat(w, axis=0), LABELS), y.repeat(w))


@pytest.mark.parametrize(
    ("model", "n_classes"),
    [*((model, 2) for model in ANY_CLASSES + OTHERS), *((model, 3) for model in ANY_CLASSES)],
    ids=repr,
)
def test_whole_weights_equal_repeated_rows(model, n_classes):
    for seed in range(12):
        X, y, w = table(model, seed, n_classes)
        weighted, repeated = both_ways(model, X, y, w)
        for name in "feature", "left", "missing_left", "categories":
            assert_array_equal(getattr(weighted.trees_, name), getattr(repeated.trees_, name))
        for name in "threshold", "value", "weight", "impurity":
            ours, theirs = getattr(weighted.trees_, name), getattr(repeated.trees_, name)
            assert_allclose(ours, theirs, atol=1e-9)
        assert_allclose(weighted.ensemble_.scores(X), repeated.ensemble_.scores(X), atol=1e-9)
        assert_allclose(weighted.feature_importances_, repeated.feature_importances_, atol=1e-9)
        assert_allclose(
            weighted.staged_errors(X, y, sample_weight=w),
            repeated.staged_errors(X.repeat(w, axis=0), y.repeat(w)),
            atol=1e-12,
        )
        if getattr(weighted, "additive_", None):
            ours, theirs = weighted.additive_, repeated.additive_
            assert_allclose(ours.losses, theirs.losses)
            assert ours.largest_residual > 0
            cuts = [(fit.cuts(2, 0, f).scores for f in range(3)) for fit in (ours, theirs)]
        else:
            cuts = [(fit.cuts(1, f).scores for f in range(3)) for fit in (weighted, repeated)]
        for ours, theirs in zip(*cuts, strict=True):
            assert_allclose(ours, theirs, atol=1e-7)


def test_adaboost_gives_a_row_the_weight_of_all_its_copies():
    model = e.AdaBoostClassifier(6)
    X, y, w = table(model, 0)
    weighted, repeated = both_ways(model, X, y, w)
    owner = np.arange(len(y)).repeat(w)
    assert_allclose(weighted.training_errors_, repeated.training_errors_)
    assert_allclose(weighted.normalisers_, repeated.normalisers_)
    assert_allclose(weighted.sample_weights(4), np.bincount(owner, repeated.sample_weights(4), 40))
    row = int(np.argmax(w))
    ours, theirs = weighted.point_history(row), repeated.point_history(np.argmax(owner == row))
    assert_allclose(ours[0], theirs[0] * w[row])
    assert_allclose(ours[1], theirs[1])


@pytest.mark.parametrize("model", ANY_CLASSES + OTHERS + RESAMPLING, ids=repr)
def test_a_row_without_weight_changes_nothing_however_wild(model):
    X, y, _ = table(model, 1)
    wild = 7 if is_classifier(model) else 1e6
    more = np.vstack([X, [0.05, 0.05, 1]]), np.append(y, wild), [1] * len(y) + [0]
    with_it, without = clone(model).fit(*more), clone(model).fit(X, y)
    assert_allclose(with_it.ensemble_.scores(X), without.ensemble_.scores(X), atol=1e-9)


@pytest.mark.parametrize(
    "model", [e.AdaBoostClassifier(), e.AdaBoostRegressor(max_depth=1, resample=False)]
)
def test_a_learner_is_perfect_if_it_errs_only_without_weight(model):
    model.fit(line([0, 1, 2, 3]), [0, 0, 1, 0], [1, 1, 1, 0])
    assert model.stop_reason_ == "perfect"


def test_a_row_without_weight_cannot_make_a_fit_diverge():
    model = e.AdaBoostClassifier(1000, variant="real").fit(line([0, 1, 2]), [0, 1, 0], [9, 9, 0])
    assert model.stop_reason_ == "completed"
    assert np.isfinite(model.additive_.losses).all()


def is_free_of_scale(model):
    """λ is measured against the weights, and the edges of bins round whole weights down."""
    return not hasattr(model, "reg_lambda") and not getattr(model, "max_bins", None)


@pytest.mark.parametrize("scale", [1e-300, 0.1])
@pytest.mark.parametrize(
    "model", [*filter(is_free_of_scale, ANY_CLASSES + OTHERS + RESAMPLING)], ids=repr
)
def test_small_equal_weights_are_no_weights(model, scale):
    X, y, _ = table(model, 2)
    light, plain = clone(model).fit(X, y, np.full(len(y), scale)), clone(model).fit(X, y)
    assert_allclose(light.ensemble_.scores(X), plain.ensemble_.scores(X), atol=1e-9)


@pytest.mark.parametrize("scale", [1e-300, 1, 1e300])
@pytest.mark.parametrize("criterion", ["entropy", "gini"])
def test_a_very_light_row_gets_a_leaf_of_its_own(criterion, scale):
    weights = np.array([5, 5, 1e-6]) * scale
    model = e.DecisionTreeClassifier(criterion=criterion).fit(line([0, 1, 2]), [0, 1, 0], weights)
    assert model.predict(line([0, 1, 2])).tolist() == [0, 1, 0]


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (e.DecisionTreeRegressor(3), tree.DecisionTreeRegressor(max_depth=3)),
        (
            e.DecisionTreeClassifier(3),
            tree.DecisionTreeClassifier(max_depth=3, criterion="entropy"),
        ),
        (
            e.GradientBoostingRegressor(n_estimators=10),
            ensemble.GradientBoostingRegressor(n_estimators=10),
        ),
        (
            e.GradientBoostingClassifier(n_estimators=10),
            ensemble.GradientBoostingClassifier(n_estimators=10),
        ),
    ],
)
def test_fractional_weights_agree_with_scikit_learn(ours, theirs):
    X, y = noisy(300, 3) if is_classifier(ours) else wave(300, 2)
    w = np.random.default_rng(0).uniform(0.01, 2, 300)
    assert_allclose(ours.fit(X, y, w).predict(X), theirs.fit(X, y, w).predict(X), atol=1e-9)


def test_starts_are_those_of_the_repeated_targets():
    rng = np.random.default_rng(0)
    for n in range(1, 30):
        y, w = rng.integers(9, size=n).astype(float), rng.integers(1, 4, n)
        assert Absolute().start(y, w) == np.median(y.repeat(w))
        assert Absolute().leaf(y.copy(), w / 10) == np.median(y.repeat(w))
        assert Quantile(0.3).start(y, w) == pytest.approx(np.quantile(y.repeat(w), 0.3))
        lower = np.quantile(y.repeat(w), 0.25, method="inverted_cdf")
        assert Quantile(0.25).leaf(y.copy(), w / 10) == lower


def test_bagging_draws_in_proportion_to_weight():
    model = e.BaggingRegressor(4000).fit(line(range(4)), range(4), [0.1, 0, 0.3, 0.6])
    counts = np.array([model.bootstrap_counts(i) for i in range(4000)])
    assert set(counts.sum(axis=1)) == {3}
    assert not counts[:, 1].any()
    assert_allclose(counts.mean(axis=0), [0.3, 0, 0.9, 1.8], atol=0.04)
    assert_allclose(model.trees_.value[model.trees_.roots], counts @ np.arange(4) / 3)


def test_the_out_of_bag_score_is_weighted():
    X, y = wave(50, 2)
    w = np.random.default_rng(0).integers(4, size=50)
    model = e.BaggingRegressor(40).fit(X, y, w)
    unseen = np.array([model.bootstrap_counts(i) == 0 for i in range(40)])
    means = (model.trees_.predict(X) * unseen).sum(axis=0) / unseen.sum(axis=0)
    assert model.oob_score_ == pytest.approx(metrics.r2_score(y, means, sample_weight=w))


@pytest.mark.parametrize("model", RESAMPLING, ids=repr)
def test_scores_and_errors_take_weights(model):
    X, y, w = table(model, 3, 3)
    predicted = model.fit(X[:20], y[:20]).predict(X)
    if is_classifier(model):
        score = metrics.accuracy_score(y, predicted, sample_weight=w)
        error = 1 - score
    else:
        score = metrics.r2_score(y, predicted, sample_weight=w)
        error = metrics.mean_squared_error(y, predicted, sample_weight=w)
    assert model.score(X, y, sample_weight=w) == pytest.approx(score)
    assert model.staged_errors(X, y, sample_weight=w)[-1] == pytest.approx(error)


@pytest.mark.parametrize(
    ("weights", "cause"),
    [
        ([1, -1], "sample_weight at row 1 .* is negative"),
        ([1, np.nan], "sample_weight at row 1 .* NaN"),
        ([0, 0], "zero for every row"),
        ([1], "sample_weight must have one value for each"),
    ],
)
def test_bad_weights_are_named(weights, cause):
    with pytest.raises(ValueError, match=cause):
        e.AdaBoostClassifier().fit(line([0, 1]), [0, 1], weights)


def test_exact_fractions_start_from_the_sample_weights():
    wrong = np.array([False, True, False, False])
    first, second = exact_weights([wrong], 4, 2, np.array([0.1, 0.2, 0.3, 0]))
    assert [first[i] for i in range(4)] == [Fraction(k, 6) for k in (1, 2, 3, 0)]
    assert [second[i] for i in range(4)] == [Fraction(k, 8) for k in (1, 4, 3, 0)]
    assert exact_weights([], 2, 2, np.array([1, np.pi])) == []
