"""What every sum of trees offers: its rounds, its probabilities, its regions and its stops."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier

from ensembles import (
    AdaBoostClassifier,
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    NewtonBoostingClassifier,
    NewtonBoostingRegressor,
    losses,
)
from ensembles.trees.regions import shade
from tests.ensembles.samples import noisy, wave

CLASSIFIERS = [
    (GradientBoostingClassifier(subsample=0.7), 2),
    (GradientBoostingClassifier(loss="exponential"), 2),
    (GradientBoostingClassifier(max_leaf_nodes=4), 4),
    (NewtonBoostingClassifier(gamma=0.5), 3),
    *((AdaBoostClassifier(max_depth=2, variant=v), 2) for v in ("real", "gentle", "logit")),
]
REGRESSORS = [
    (GradientBoostingRegressor(loss="huber", subsample=0.5), 0),
    (GradientBoostingRegressor(loss="quantile", min_samples_leaf=5), 0),
    (NewtonBoostingRegressor(gamma=0.1), 0),
    (NewtonBoostingRegressor(max_bins=8, subsample=0.8), 0),
]


def fitted(model, n_classes):
    X, y = noisy(90, n_classes) if n_classes else wave(90, 2)
    return clone(model).set_params(n_estimators=7).fit(X, y if n_classes else 100 * y), X


@pytest.mark.parametrize(("model", "n_classes"), CLASSIFIERS + REGRESSORS)
def test_a_round_grown_again_is_the_round_that_was_fitted(model, n_classes):
    model, X = fitted(model, n_classes)
    fit, ensemble, sizes = model.additive_, model.ensemble_, []
    assert_array_equal(fit.scores(0), np.tile(fit.start, (90, 1)))
    for t in range(7, 0, -1):
        stage, after = fit.stage(t), fit.scores(t)
        assert_allclose(after, ensemble[:t].scores(X).reshape(90, -1), atol=1e-10)
        assert_array_equal(stage.trees.predict(X), ensemble[t - 1 : t].trees.predict(X))
        assert_allclose(after, stage.before + ensemble.weights[0] * stage.trees.predict(X).T)
        assert fit.losses[t] == pytest.approx(stage.loss.value(fit.y, after.squeeze()).mean())
        assert stage.used.sum() == round(90 * getattr(model, "subsample", 1))
        sizes.append(np.abs(stage.b if hasattr(model, "variant") else stage.a).max())
        for k in range(ensemble.width):
            for node in np.concatenate([*stage.grown[k : k + 1].levels()]):
                if (feature := stage.grown.feature[node]) >= 0:
                    curves = [fit.cuts(t, k, f, node) for f in range(X.shape[1])]
                    thresholds, gains = curves[feature].thresholds, curves[feature].scores
                    best = max(cuts.scores.max(initial=0) for cuts in curves)
                    chosen = gains[thresholds == stage.grown.threshold[node]].item()
                    assert chosen == pytest.approx(best) == stage.gains[node]
    assert fit.largest_residual == max(sizes)
    if is_classifier(model):
        assert_array_equal([*model.staged_decision_function(X)][2], ensemble[:3].scores(X))


@pytest.mark.parametrize("rounds", [0, 7])
@pytest.mark.parametrize(("model", "n_classes"), CLASSIFIERS)
def test_the_shading_is_the_lead_in_probability(model, n_classes, rounds):
    ensemble = fitted(model, n_classes)[0].ensemble_[:rounds]
    region = shade(ensemble, (-2, 2), (-2, 2), (40, 40))
    x, y = (-2 + (cells.pixels[:-1] + 0.5) / 10 for cells in (region.x, region.y))
    points = np.c_[np.tile(x, len(y)), np.repeat(y, len(x))]
    p = np.sort(ensemble.probabilities(points))
    assert_allclose(p.sum(axis=1), 1)
    assert_allclose(region.lead.ravel(), p[:, -1] - p[:, -2], atol=1e-12)
    decided = p[:, -1] > p[:, -2] + 1e-9
    assert_array_equal(region.winner.ravel(), np.where(decided, ensemble.predict(points), -1))


@pytest.mark.parametrize("loss", [*(kind() for kind in losses.KINDS), losses.Logistic(2.0)])
def test_residuals_and_hessians_are_the_derivatives(loss):
    rng, step = np.random.default_rng(0), 1e-6
    y, F = rng.integers(2, size=30).astype(float), rng.normal(0, 2, 30)
    if isinstance(loss, losses.Multinomial):
        F, step = rng.normal(size=(30, 3)), np.array([0, step, 0])

    def along(values):
        return values[:, 1] if values.ndim == 2 else values

    def slope(function):
        return along(function(y, F + step) - function(y, F - step)) / 2e-6

    assert_allclose(along(loss.residuals(y, F)), -slope(loss.value), atol=1e-6)
    if hasattr(loss, "hessians"):
        assert_allclose(along(loss.hessians(y, F)), -slope(loss.residuals), atol=1e-6)


@pytest.mark.parametrize(("model", "n_classes"), CLASSIFIERS[:4] + REGRESSORS[:3])
def test_enough_bins_part_the_points_as_exact_cuts_do(model, n_classes):
    X, y = noisy(250, n_classes) if n_classes else wave(250, 2)
    X[:, 1] = np.maximum(X[:, 1], np.quantile(X[:, 1], 0.7))  # Mostly its least value.
    model = clone(model).set_params(n_estimators=5, subsample=1.0)
    exact = model.fit(X, y).additive_.scores(5)
    assert_allclose(model.set_params(max_bins=256).fit(X, y).additive_.scores(5), exact, atol=1e-9)


@pytest.mark.parametrize("max_bins", [None, 256])
def test_one_full_step_of_unlimited_depth_fits_every_point(max_bins):
    X, y = wave(60)
    model = GradientBoostingRegressor(
        n_estimators=1, learning_rate=1, max_depth=None, max_bins=max_bins
    )
    assert_allclose(model.fit(X, y).predict(X), y)


def test_a_step_too_large_for_a_float_is_divergence():
    model = GradientBoostingRegressor().fit(np.c_[:3], [-1.7e308, 1.7e308, 1.7e308])
    assert model.stop_reason_ == "diverged"
    assert_allclose(model.predict([[0]]), 1.7e308 / 3)


def test_bins_hold_equal_counts():
    model = GradientBoostingRegressor(max_bins=4).fit(np.c_[:100] ** 2, np.arange(100))
    trees = model.trees_
    assert set(trees.threshold[trees.feature == 0]) == {600.5, 2450.5, 5550.5}


@pytest.mark.parametrize("variant", ["real", "gentle", "logit"])
def test_separable_points_stay_finite(variant):
    X, y = np.c_[:6], [0, 0, 0, 1, 1, 1]
    model = AdaBoostClassifier(3_000, 2.0, variant=variant).fit(X, y)
    assert (model.stop_reason_, model.score(X, y)) == ("completed", 1)
    assert np.isfinite([*model.decision_function(X), *model.additive_.losses]).all()


@pytest.mark.parametrize(
    ("model", "n_classes"),
    [
        (GradientBoostingRegressor(learning_rate=50), 0),
        (NewtonBoostingRegressor(learning_rate=50, max_bins=16), 0),
        (AdaBoostClassifier(100, 300, variant="gentle"), 2),
    ],
)
def test_a_fit_that_diverges_keeps_its_finite_rounds(model, n_classes):
    X, y = noisy(60, 2) if n_classes else wave(60)
    assert model.fit(X, y).stop_reason_ == "diverged"
    assert 0 < len(model.ensemble_) == len(model.additive_.losses) - 1 < 100
    assert np.isfinite([*model.ensemble_.scores(X), *model.additive_.losses]).all()


def test_a_first_round_that_diverges_leaves_the_start():
    X, y = noisy(61)
    model = GradientBoostingClassifier(learning_rate=1e6, loss="exponential", max_depth=1).fit(X, y)
    assert (model.stop_reason_, len(model.ensemble_)) == ("diverged", 0)
    assert_allclose(model.predict_proba(X)[:, 1], y.mean())
    assert model.feature_importances_.tolist() == [0, 0]


@pytest.mark.parametrize("n_classes", [0, 3])
def test_early_stopping_waits_for_rows_that_it_never_fits(n_classes):
    X, y = noisy(120, 3) if n_classes else wave(120)
    kind = GradientBoostingClassifier if n_classes else GradientBoostingRegressor
    model = kind(learning_rate=0.5, n_iter_no_change=4, validation_fraction=0.25).fit(X, y)
    fit, T = model.additive_, len(model.ensemble_)
    held = ~fit.stage(1).used
    assert (model.stop_reason_, held.sum()) == ("no_improvement", 30)
    curve = [fit.loss.value(y, fit.scores(t).squeeze())[held].mean() for t in range(1, T + 1)]
    assert np.argmin(curve) == T - 5
    rest = kind(learning_rate=0.5, n_estimators=T).fit(X[~held], y[~held])
    assert_allclose(rest.ensemble_.scores(X), model.ensemble_.scores(X))


def test_every_row_is_as_likely_to_be_sampled():
    fit = GradientBoostingRegressor(n_estimators=400, subsample=0.3).fit(*wave(10)).additive_
    assert_allclose(np.mean([fit.stage(t + 1).used for t in range(400)], axis=0), 0.3, atol=0.07)


@pytest.mark.parametrize("max_bins", [None, 32])
@pytest.mark.parametrize("loss", ["squared_error", "absolute_error", "huber"])
@pytest.mark.parametrize(("scale", "shift"), [(2.0**900, 0), (2.0**-900, 0), (1, 1e9)])
def test_the_targets_units_do_not_matter(loss, max_bins, scale, shift):
    X, y = wave(60, 2)
    model = GradientBoostingRegressor(loss=loss, n_estimators=3, max_depth=2, max_bins=max_bins)
    expected, importances = model.fit(X, y).predict(X), model.feature_importances_
    assert_allclose(
        (model.fit(X, y * scale + shift).predict(X) - shift) / scale, expected, atol=1e-5
    )
    assert_allclose(model.feature_importances_, importances, atol=1e-5)


@pytest.mark.parametrize("max_bins", [None, 32])
def test_rounding_is_not_split(max_bins):
    model = GradientBoostingRegressor(init="zero", max_bins=max_bins)
    assert set(model.fit(wave(500)[0], np.full(500, 0.1)).trees_.feature) == {-1}


def test_the_size_limit_keeps_whole_rounds(monkeypatch):
    monkeypatch.setattr("ensembles.trees.store.MAX_MODEL_NODES", 200)
    model = GradientBoostingClassifier().fit(*noisy(90, 3))
    assert model.stop_reason_ == "model_too_large"
    assert len(model.trees_) == 3 * len(model.ensemble_)
    assert model.trees_.roots[-3] < 200 <= len(model.trees_.value)


@pytest.mark.parametrize(
    "model", [AdaBoostClassifier(variant="real"), GradientBoostingClassifier(loss="exponential")]
)
def test_methods_for_two_classes_refuse_three(model):
    with pytest.raises(ValueError, match="two classes, but y has 3"):
        model.fit(*noisy(30, 3))


def test_a_variant_keeps_nothing_of_an_earlier_discrete_fit():
    model = AdaBoostClassifier(3).fit(*noisy())
    assert model.additive_ is None
    with pytest.raises(AttributeError, match="variant='discrete'"):
        model.set_params(variant="real").fit(*noisy()).sample_weights(1)


def test_the_compiled_logistic_residuals_are_numpys(monkeypatch):
    X, y = noisy(1_001)
    fit, F = (
        GradientBoostingClassifier(n_estimators=1).fit(X, y).additive_,
        np.sinh(np.linspace(-7, 7, 1_001)),
    )
    monkeypatch.setattr(fit, "scores", lambda t: F[:, None])
    sign = 2 * y - 1
    assert_allclose(fit.stage(1).a[:, 0], sign / (1 + np.exp(sign * F)), rtol=1e-15)
