"""Real files, against sums and counts that were worked out without this reader."""

import json
from collections import Counter
from pathlib import Path

import pytest

from explorer.data.dataset import Columns
from explorer.data.points import Task
from explorer.data.readers.load import load, preview

FOLDER = Path(__file__).resolve().parents[4] / "shared" / "files"
if not FOLDER.is_dir():
    pytest.skip("the folder of real files is absent", allow_module_level=True)

INDEX = {entry["file"]: entry for entry in json.loads((FOLDER / "index.json").read_bytes())}
IDS = {"Iris.csv", "iris_title_rows.csv", "Social_Network_Ads.csv", "mcycle.csv"} | {
    "breast-cancer-wisconsin.data",
    "watermelon3_utf8_bom.csv",
    "ozone_write_table.txt",
}
"""The files whose first column numbers the rows."""
UNGUESSABLE = {"auto-mpg.data"}
"""Nothing marks its first column out as the target."""

each_file = pytest.mark.parametrize("name", INDEX)


def asked(entry):
    task = Task.CLASSIFY if entry["task"] == "classification" else Task.REGRESS
    return Columns(entry["x"], entry["y"], entry["target"], task)


@each_file
def test_reads_as_the_index_says(name):
    entry = INDEX[name]
    dataset = load(FOLDER / name, asked(entry))
    points = dataset.points
    assert len(points) == entry["rows_usable"]
    assert dataset.rows_skipped == entry["rows_in_file"] - entry["rows_usable"]
    sums = [entry["sum_x"]] + ([entry["sum_y"]] if entry["y"] else [])
    assert points.features.sum(axis=0).tolist() == pytest.approx(sums, rel=1e-9)
    if entry["classes"]:
        assert Counter(points.classes[i] for i in points.class_index) == entry["classes"]
    else:
        assert points.target.sum() == pytest.approx(entry["sum_target"], rel=1e-9)


@each_file
def test_guesses_columns_and_layout(name):
    entry, seen = INDEX[name], preview(FOLDER / name)
    guess = seen.columns
    assert seen.layout.header == entry["has_header"]
    assert guess.task == asked(entry).task
    assert (guess.y is not None) == (guess.task is Task.CLASSIFY)
    if name not in UNGUESSABLE:
        assert guess.target in (entry["target"], f"column {entry['target']}")
    if name in IDS:
        assert seen.names[0] not in (guess.x, guess.y)
    assert load(FOLDER / name, layout=seen.layout).origin.columns == guess
