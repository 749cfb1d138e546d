"""Each example, as it opens, shows what its summary says: with its own seed and with others."""

import json
from dataclasses import replace

import numpy as np
import pytest

from explorer.cli import main
from explorer.data.examples.catalog import generate, load_example
from explorer.document.edits import apply_change
from explorer.methods.opening import open_data, showing
from explorer.methods.registry import METHODS

SEEDS = 5


def fits(name, method, seeds=SEEDS, **change):
    """First on the points that it opens with. In `change`, __ stands for the dot of a path."""
    data, found = load_example(name), []
    for offset in range(seeds if data.recipe else 1):
        drawn = generate(replace(data.recipe, seed=data.recipe.seed + offset)) if offset else data
        scene = showing(drawn, name).scene
        scene = apply_change(scene, {k.replace("__", "."): v for k, v in change.items()})
        found.append(METHODS[method].request(scene).fit())
    return found


def final_errors(name, method, seeds=SEEDS, **change):
    return np.array([fit.test_errors[-1] for fit in fits(name, method, seeds, **change)])


@pytest.mark.parametrize("name", ["blobs", "moons"])
@pytest.mark.parametrize("method", ["adaboost", "bagging", "forest"])
def test_the_ensembles_beat_one_tree(name, method):
    ensemble, tree = final_errors(name, method), final_errors(name, "tree")
    assert (ensemble < tree).all()
    assert ensemble.mean() < {"blobs": 0.8, "moons": 0.7}[name] * tree.mean()


def test_on_circles_many_of_the_best_stumps_are_constants():
    for fit in fits("circles", "adaboost"):
        trees = fit.ensemble.trees
        assert np.mean(trees.feature[trees.roots] < 0) > 0.25
        assert fit.test_errors[-1] < 0.05


def test_xor_is_beyond_stumps_and_easy_at_depth_2():
    assert (final_errors("xor", "adaboost") > 0.45).all()
    assert (final_errors("xor", "adaboost", adaboost__depth=2) < 0.02).all()


def test_on_spirals_test_error_falls_after_training_error_is_0():
    falls = []
    for fit in fits("spirals", "adaboost", seeds=10):
        (first, *_) = np.flatnonzero(fit.training_errors == 0)
        falls.append(fit.test_errors[first] - fit.test_errors[-1])
    assert falls[0] > 0.02
    assert np.mean(falls) > 0.01


def test_a_staircase_approaches_the_diagonal():
    for fit in fits("diagonal", "adaboost"):
        assert fit.test_errors[0] > 0.2  # The best single cut is wrong on a quarter of the square.
        assert fit.test_errors[-1] < 0.08


def test_later_rounds_spoil_the_vertical_boundary():
    for fit in fits("vertical", "adaboost"):
        assert fit.test_errors[-1] > fit.test_errors[0] + 0.08
        assert fit.training_errors[-1] < fit.training_errors[0]


def test_stumps_together_tell_three_blobs_apart():
    for fit in fits("three-blobs", "adaboost"):
        assert fit.test_errors[0] > 0.33  # A stump names only two classes.
        assert fit.test_errors[-1] < 0.1


def test_stumps_beat_a_large_tree_on_the_spheres():
    assert (final_errors("spheres", "adaboost", 3) < 0.6 * final_errors("spheres", "tree", 3)).all()


def test_the_wave_takes_many_trees():
    for fit in fits("wave", "r2"):
        assert fit.timeline.rounds >= 15
        assert fit.test_errors[-1] < 0.9 * fit.test_errors[0]


@pytest.mark.parametrize("method", ["r2", "bagging"])
def test_one_small_tree_fits_the_step_about_as_well_as_an_ensemble(method):
    assert final_errors("step", "tree") == pytest.approx(final_errors("step", method), rel=0.15)


def test_boosting_chases_the_outliers():
    for fit in fits("outliers", "r2"):
        x, y = fit.points.features, fit.points.target
        wild = abs(y - x[:, 0] / 2) > 3
        assert wild.sum() == 3
        assert fit.model.predict(x[wild]) == pytest.approx(y[wild], abs=1)


def test_the_weight_gathers_where_the_noise_is_large():
    for fit in fits("fan", "r2"):
        weights = fit.model.sample_weights(fit.timeline.rounds)
        assert weights[fit.points.features[:, 0] > 5].sum() > 0.8


def test_friedmans_first_five_features_matter_most():
    for fit in fits("friedman", "r2", seeds=3):
        assert set(np.argsort(fit.model.feature_importances_)[5:]) == {0, 1, 2, 3, 4}


@pytest.mark.parametrize("method", ["r2", "tree", "bagging"])
@pytest.mark.parametrize("seed", range(3))
def test_stumps_find_the_drop_of_the_nile(method, seed):
    (fit,) = fits("nile", method, r2__seed=seed, bagging__seed=seed)
    drops = -np.diff(fit.model.predict(np.arange(1871.0, 1971.0)[:, None]))
    assert 1871 + drops.argmax() == pytest.approx(1898, abs=2)


def test_an_example_about_stumps_has_them_whatever_came_before():
    scene = apply_change(showing(load_example("blobs"), "blobs").scene, {"adaboost.depth": 4})
    assert open_data(scene, load_example("xor"), "xor")["settings"]["adaboost"].depth == 1


def test_trace_has_the_settings_that_the_window_opens_with(capsys):
    assert main(["trace", "--example", "spirals", "--format", "json"]) == 0
    report = json.loads(capsys.readouterr().out)
    assert (report["rows_used"], len(report["rounds"]), report["settings"]["depth"]) == (
        100,
        100,
        3,
    )
