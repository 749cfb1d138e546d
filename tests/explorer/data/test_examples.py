import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_breast_cancer, load_wine, make_friedman1

from ensembles import AdaBoostRegressor
from explorer.data.dataset import Columns, Dataset, InputError, Recipe
from explorer.data.examples.catalog import EXAMPLES, generate, load_example
from explorer.data.holdout import all_points, hold_out
from explorer.data.points import ColumnKind, Feature, Points
from explorer.data.points_csv import points_csv
from explorer.data.readers.load import load

RECIPES = {name: example.recipe for name, example in EXAMPLES.items() if example.recipe}


def rows(points):
    target = np.array(points.classes)[points.class_index] if points.classes else points.target
    features = np.nan_to_num(points.features, nan=np.inf)
    return sorted(zip(features.tolist(), target.tolist(), strict=True))


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_survives_export_with_nothing_specified(name):
    points = load_example(name).points
    again = load(points_csv(points)).points
    assert points.task == again.task == EXAMPLES[name].task
    assert (again.columns, rows(again)) == (points.columns, rows(points))


def test_ten_points():
    points = load_example("ten-points").points
    assert points.classes == ("+1", "-1")
    assert points.features[points.target == 0].tolist() == [[1, 5], [2, 2], [6, 8], [7, 9], [8, 7]]


def test_the_first_example_needs_no_reader():
    code = (
        "import sys; from explorer.data.examples.catalog import load_example;"
        "load_example('ten-points');"
        "sys.exit(bool({'pandas', 'chardet', 'explorer.data.readers.load'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("name", "peer"), [("wine", load_wine), ("breast-cancer", load_breast_cancer)]
)
def test_real_data_matches_its_source(name, peer):
    dataset, data = load_example(name, Columns(x="3", y="13")), peer().data
    assert dataset.points.features.tolist() == data[:, [2, 12]].tolist()
    assert (dataset.origin.example, dataset.origin.column_count) == (name, data.shape[1] + 1)
    assert "CC BY" in dataset.credit


def test_one_chosen_column_keeps_the_usual_others():
    points = load_example("penguins", Columns(x="flipper_length_mm")).points
    assert points.feature_names == ("flipper_length_mm", "bill_length_mm")
    assert points.target_name == "species"


@pytest.mark.parametrize(
    ("name", "shape", "spare"),
    [
        ("heart", (303, 13), 0),
        ("spam", (4601, 57), 0),
        ("penguins", (344, 2), 5),
        ("wine", (178, 2), 11),
        ("breast-cancer", (569, 2), 28),
    ],
)
def test_a_shipped_table_holds_every_column_in_use_or_spare(name, shape, spare):
    data = load_example(name)
    assert (data.points.features.shape, len(data.points.spare_columns)) == (shape, spare)
    whole, frame = data.points.whole(), pd.read_csv(data.origin.source)
    assert whole.feature_names == tuple(frame.columns.drop(whole.target_name))
    for column, values in zip(whole.columns, whole.features.T, strict=True):
        cells = pd.Series(values).map(dict(enumerate(column.categories)) or float)
        pd.testing.assert_series_equal(
            cells, frame[column.name], check_dtype=False, check_names=False
        )


def test_categories_dates_gaps_and_weights_survive_export():
    columns = (
        Feature("grade", ColumnKind.CATEGORY, ("1", "2", "10")),
        Feature("batch", ColumnKind.CATEGORY, ("2024-01-05", "2024-02-05")),
        Feature("note", ColumnKind.CATEGORY, ("=A1", "NA", "a, b")),
        Feature("day", ColumnKind.DATE),
        Feature("time", ColumnKind.DATE),
        Feature("mass"),
    )
    rng = np.random.default_rng(0)
    draws = rng.integers(0, (3, 2, 3, 20_000, 10**9, 999), (40, 6)) / (1, 1, 1, 1, 86_400, 7)
    draws[rng.random(draws.shape) < 0.1] = np.nan
    points = replace(Points.of(draws, rng.random(40)), columns=columns, weights=rng.random(40))
    again = load(points_csv(points)).points
    assert again.columns == columns
    for name in ("features", "target", "weights"):
        np.testing.assert_array_equal(getattr(again, name), getattr(points, name))


def test_mistakes_are_explained():
    with pytest.raises(InputError, match="ten-points, line-ten"):
        load_example("nine-points")
    with pytest.raises(InputError, match="no columns"):
        load_example("moons", Columns(x="1"))
    with pytest.raises(InputError, match="size"):
        generate(Recipe("moons", 0, 0.1))


@pytest.mark.parametrize("name", ["moons", "three-blobs"])
def test_flipping_changes_only_the_marked_training_labels(name):
    clean, few, many = (generate(replace(RECIPES[name], flipped=f)) for f in (0, 0.1, 0.3))
    assert np.array_equal(many.points.features, clean.points.features)
    assert np.array_equal(many.points.flipped, many.points.target != clean.points.target)
    assert (few.points.flipped.sum(), many.points.flipped.sum()) == (20, 60)
    assert many.points.flipped[few.points.flipped].all()
    assert rows(many.test) == rows(clean.test)
    assert len(many.test) == 1000


@pytest.mark.parametrize("name", RECIPES)
def test_noise_scales_the_same_draws(name):
    drawn = (generate(replace(RECIPES[name], noise=noise)).points for noise in (0, 0.1, 0.2))
    none, some, twice = (np.column_stack([p.features, p.target]) for p in drawn)
    assert not np.allclose(some, none)
    assert np.allclose(twice - none, 2 * (some - none))


@pytest.mark.parametrize("name", ["wave", "step", "outliers", "fan"])
def test_test_points_scatter_about_the_true_curve(name):
    dataset = generate(replace(RECIPES[name], noise=0))
    errors = dataset.test.target - np.interp(dataset.test.features[:, 0], *dataset.truth.T)
    assert np.quantile(abs(errors), 0.99) < 1e-3


def test_the_wave_keeps_every_round():
    points = load_example("wave").points
    assert len(AdaBoostRegressor().fit(points.features, points.target).estimator_errors_) == 50


def test_holding_out_is_stratified_and_reversible():
    whole = load_example("penguins")
    split = hold_out(whole, 0.3)
    assert np.bincount(split.test.class_index).tolist() == [46, 20, 37]  # Of 152, 68 and 124.
    assert rows(all_points(split)) == rows(whole.points)
    merged = hold_out(split, 0)
    assert (merged.test, rows(merged.points)) == (None, rows(whole.points))
    assert rows(hold_out(merged, 0.3).test) == rows(split.test)


def test_holding_out_leaves_every_class_to_train_on():
    dataset = Dataset("", Points.of([1, 2, 3], [0, 1, 1], ("p", "q")))
    assert hold_out(dataset, 0.9).points.target.tolist() == [0, 1]


def test_fresh_draws_never_join_the_points():
    moons = load_example("moons")
    assert hold_out(moons, 0).test is moons.test
    assert len(all_points(moons)) == len(all_points(hold_out(moons, 0.5))) == 200
    assert rows(hold_out(hold_out(moons, 0.5), 0).test) == rows(moons.test)


def test_the_spheres_are_those_of_the_book():
    data = load_example("spheres")
    assert (data.points.features.shape, data.test.features.shape) == ((2000, 10), (10_000, 10))
    for points in (data.points, data.test):
        outside = np.linalg.norm(points.features, axis=1) ** 2 > 9.34
        assert np.array_equal(np.array(points.classes)[points.class_index] == "+1", outside)
        assert outside.mean() == pytest.approx(0.5, abs=0.03)


def test_friedman_is_the_function_of_scikit_learn():
    class Replay(np.random.RandomState):
        def uniform(self, size):
            return points.features

    points = generate(replace(RECIPES["friedman"], noise=0)).points
    assert points.target == pytest.approx(make_friedman1(500, random_state=Replay())[1])
