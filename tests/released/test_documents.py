"""Documents that the first release saved, each beside the rounds that it printed for them."""

import csv
import io
import json
from pathlib import Path

import numpy as np
import pytest

from explorer.cli import main
from explorer.document.scene import value_at
from explorer.lessons.stops import at_stop
from explorer.storage import read_document, write_document
from explorer.storage.writing import plain

HERE = Path(__file__).parent
NAMES = ["table", "forest", "lesson"]


def nearly(cell):
    return cell if isinstance(cell, str) else pytest.approx(cell, rel=1e-12)


def rows_of(text):
    return list(csv.reader(io.StringIO(text), quoting=csv.QUOTE_NONNUMERIC))


@pytest.mark.parametrize("name", NAMES)
def test_the_rounds_are_as_they_were(name, capsys):
    assert main(["trace", str(HERE / f"{name}.ensemble"), "--format", "csv"]) == 0
    header, _, rounds = capsys.readouterr().out.partition("\n")
    old_header, _, old_rounds = (HERE / f"{name}.csv").read_text("utf-8").partition("\n")
    assert header == old_header
    assert rows_of(rounds) == [list(map(nearly, row)) for row in rows_of(old_rounds)]


def now_called(key, scene):
    """Where format 2 keeps a value of format 1, as a path in a scene."""
    regress = scene.workspace == "regress"
    renamed = {"boosting": "r2" if regress else "adaboost", "versus": "positive"}
    return "tied" if key == "bagging.tied" else ".".join(renamed.get(k, k) for k in key.split("."))


def leaves(saved, prefix=""):
    for key, value in saved.items():
        yield from (
            leaves(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]
        )


def check_scene(saved, scene):
    """Every value in the file, but for the settings of methods that the workspace does not have."""
    unused = {
        "classify": ("experiment", "boosting.loss", "boosting.resample", "boosting.seed"),
        "regress": ("experiment", "boosting.picks"),
        "bias-and-variance": ("boosting", "bagging"),
    }[scene.workspace]
    for key, value in leaves(saved):
        if key.endswith(".rows"):
            points = value_at(scene, key.removesuffix(".rows"))
            assert np.column_stack([points.features, points.target]).tolist() == value
        elif key.endswith(("points.flipped", "test.flipped")):
            assert np.flatnonzero(value_at(scene, key)).tolist() == value
        elif key == "method":
            assert scene.method == value.removeprefix("regression-")
        elif not key.startswith((*unused, "stops")):
            if key.endswith(".picks"):  # They were all cuts at a threshold.
                value = [pick | {"categories": []} for pick in value]
            assert plain(value_at(scene, now_called(key, scene))) == value, key


@pytest.mark.parametrize("name", NAMES)
def test_points_settings_and_stops_are_as_they_were_saved(name, tmp_path):
    old, new = HERE / f"{name}.ensemble", tmp_path / "again.ensemble"
    write_document(new, read_document(old))
    for saved, scene in zip(
        json.loads(old.read_bytes())["scenes"], read_document(new).scenes, strict=False
    ):
        check_scene(saved, scene)
        assert len(scene.stops) == len(saved["stops"])
        for index, stop in enumerate(saved["stops"]):
            words = {key: stop.pop(key, "") for key in ("caption", "question")}
            assert words == {key: getattr(scene.stops[index], key) for key in words}
            check_scene(stop, at_stop(scene, index))


def test_what_a_document_leaves_out_is_as_the_first_release_filled_it_in():
    """sparse.json holds the settings, views and recipes that it saved after opening the file."""
    scenes = read_document(HERE / "sparse.ensemble").scenes
    for saved, scene in zip(json.loads((HERE / "sparse.json").read_bytes()), scenes, strict=False):
        check_scene(saved, at_stop(scene, 0) if scene.stops else scene)
        for index, stop in enumerate(saved.get("stops", ())):
            check_scene({"workspace": saved["workspace"], **stop}, at_stop(scene, index))
