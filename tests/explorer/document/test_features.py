from dataclasses import replace

import numpy as np
import pytest

from explorer import storage
from explorer.data.dataset import Dataset, InputError
from explorer.data.examples.catalog import generate, load_example
from explorer.data.noise import NOISE
from explorer.data.points import ColumnKind, Feature, Points
from explorer.document import edits, features, undo
from explorer.document.edits import apply_change
from explorer.document.scene import FitSpec, Pick
from explorer.document.undo import Edit, UndoHistory
from explorer.methods.opening import new_document, showing


def scene_of(points, **change):
    return apply_change(showing(Dataset("Table", points)).scene, {"axes": (0, 1), **change})


def numbered(rows=30, width=6):
    """A value is 100 × its column + its row, and the class is the row's parity."""
    values = np.arange(rows)[:, None] + 100 * np.arange(width)
    return Points.of(values, np.arange(rows) % 2, ("p", "q"), tuple("abcdef"[:width]))


def after(scene, edit, *arguments):
    return apply_change(scene, edit(scene, *arguments))


def reopened(scene, path):
    storage.write_document(path, new_document(scene))
    return storage.read_document(path).scene


@pytest.mark.parametrize("seed", range(10))
def test_spare_columns_follow_their_rows_and_return_to_their_places(seed):
    rng, scene = np.random.default_rng(seed), scene_of(numbered())
    for _ in range(8):
        places = rng.choice(6, rng.integers(1, 7), replace=False).tolist()
        scene = after(scene, features.using, places)
        assert scene.data.points.feature_names == tuple("abcdef"[k] for k in sorted(places))
        assert len(set(scene.axes)) == min(len(places), 2)
        assert max(scene.axes) < len(places)
        scene = after(scene, edits.remove_points, 0)
        scene = apply_change(scene, {"data.held_out": rng.choice([0, 0.2, 0.4])})
    data = apply_change(after(scene, features.all_features), {"data.held_out": 0}).data
    rows = data.points.features[:, 0]
    assert len(rows) == 22
    assert np.array_equal(data.points.features, rows[:, None] + 100 * np.arange(6))
    assert np.array_equal(data.points.target, rows % 2)


def test_a_placed_point_is_typical_in_the_spare_columns():
    values = [[0, 0, 1, 2], [1, 1, np.nan, 0], [2, 2, 4, 2]]
    points = Points.of(values, [0, 1, 0], ("p", "q"))
    colour = Feature("colour", ColumnKind.CATEGORY, ("blue", "green", "red"))
    scene = after(
        scene_of(replace(points, columns=(*points.columns[:3], colour))), features.only_shown
    )
    scene = after(after(scene, edits.add_points, np.array([[7.0, 8.0]]), 1), features.all_features)
    assert scene.data.points.features[-1].tolist() == [7, 8, 2.5, 2]


def test_axes_picks_and_pins_follow_their_columns():
    picks = Pick(1, 0, 0.5, 0, 1), Pick(2, 4, 400.5, 0, 1)
    scene = scene_of(numbered(), axes=(4, 2), selection=3, **{"adaboost.picks": picks})
    scene = replace(scene, pinned=(FitSpec("pin-1", "adaboost", scene.settings["adaboost"]),))
    less = after(scene, features.ticked, 0, False)
    assert (less.axes, less.view, less.selection) == ((3, 1), scene.view, 3)
    assert less.settings["adaboost"].picks == (Pick(2, 3, 400.5, 0, 1),)
    assert less.pinned[0].settings == less.settings["adaboost"]
    mended = after(less, features.ticked, 4, False)
    assert [mended.data.points.feature_names[k] for k in mended.axes] == ["b", "c"]
    assert 90 < mended.view.x.low < 100
    assert 129 < mended.view.x.high < 140


def test_one_feature_stays():
    scene = after(scene_of(numbered()), features.using, [3])
    with pytest.raises(InputError, match="at least one column"):
        features.ticked(scene, 3, False)


def test_noise_is_seeded_and_leaves_no_trace():
    scene = after(showing(load_example("friedman")).scene, features.ticked, 9, False)
    noisy, again = (after(scene, features.with_noise, True).data for _ in range(2))
    assert noisy.points.columns[-1] == noisy.test.columns[-1] == NOISE
    assert np.array_equal(noisy.points.features, again.points.features)
    others = noisy.test.features[:500, -1], noisy.points.target, *noisy.points.features.T[:-1]
    assert abs(np.corrcoef([noisy.points.features[:, -1], *others])[0, 1:]).max() < 0.15
    back = after(replace(scene, data=noisy), features.with_noise, False).data.points
    assert np.array_equal(back.whole().features, load_example("friedman").points.features)
    assert back.columns == scene.data.points.columns


def test_the_real_columns_return_when_the_noise_was_the_only_one():
    scene = after(after(scene_of(numbered()), features.with_noise, True), features.using, [6])
    assert after(scene, features.with_noise, False).data.points.feature_names == tuple("abcdef")


@pytest.mark.parametrize("saved", [False, True])
def test_redrawing_keeps_the_ticks_the_noise_and_the_edits(saved, tmp_path):
    scene = after(showing(load_example("friedman")).scene, features.using, [1, 3, 8])
    scene = after(after(scene, edits.remove_points, 0), features.with_noise, True)
    scene = reopened(scene, tmp_path / "a.ensemble") if saved else scene
    data = apply_change(scene, {"data.recipe.size": 600}).data
    assert data.points.feature_names == data.test.feature_names == ("x₂", "x₄", "x₉", NOISE.name)
    drawn = generate(data.recipe).points
    assert np.array_equal(data.points.features[:, :3], drawn.features[1:, [1, 3, 8]])
    assert len(data.points.spare_columns) == (0 if saved else 7)


def test_spare_columns_are_not_saved(tmp_path):
    points = Points.of([[1, 2, 987654], [3, 4, 987654]], [0, 1], ("p", "q"), ("a", "b", "salary"))
    scene = reopened(after(scene_of(points), features.only_shown), tmp_path / "a.ensemble")
    assert scene.data.points.feature_names == ("a", "b")
    text = (tmp_path / "a.ensemble").read_text()
    assert "salary" not in text
    assert "987654" not in text


def test_spare_columns_count_towards_the_memory_of_undo(monkeypatch):
    monkeypatch.setattr(undo, "MAX_BYTES_HELD", 4000)
    history, document = (
        UndoHistory(),
        new_document(after(scene_of(numbered()), features.only_shown)),
    )
    for _ in range(5):
        before, document = document, new_document(after(document.scene, edits.remove_points, 0))
        history.record(Edit("deleting", before, document, 0))
    assert len(history.done) == 2  # 26, 27 and 28 rows of 57 bytes are too many.


def test_undo_mends_axes_that_were_chosen_since():
    before = new_document(scene_of(numbered(width=2), axes=()))
    wide = new_document(apply_change(before.scene, {"data.points": numbered()}))
    history = UndoHistory()
    history.record(Edit("opening", before, wide, 0))
    assert history.undo(new_document(replace(wide.scene, axes=(4, 5)))).scene.axes == ()
