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
                    curves = fit.cuts(t, k, node)
                    thresholds, gains = curves[feature]
                    best = max(gains.max(initial=0) for _, gains in curves)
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
