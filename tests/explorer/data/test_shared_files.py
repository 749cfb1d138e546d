"""Real files, against sums and counts that were worked out without this reader."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from explorer.data.dataset import Columns
from explorer.data.points import ColumnKind, Task
from explorer.data.readers.load import load, preview

FOLDER = Path(__file__).resolve().parents[4] / "shared" / "files"
if not FOLDER.is_dir():
    pytest.skip("the folder of real files is absent", allow_module_level=True)

INDEX = {entry["file"]: entry for entry in json.loads((FOLDER / "index.json").read_bytes())}
WHOLE = {entry["file"]: entry for entry in json.loads((FOLDER / "whole-tables.json").read_bytes())}
FAULTS = FOLDER.parent / "faults"

each_file = pytest.mark.parametrize("name", INDEX)


def task_of(entry):
    return Task.CLASSIFY if entry["task"] == "classification" else Task.REGRESS


def our_name(name):
    """The indexes name columns by number, or as pandas does."""
    name = re.sub(r"^(\d+)$", r"column \1", name.replace("Unnamed: 0", "1"))
    return re.sub(r"\.(\d)$", lambda repeat: f" ({int(repeat[1]) + 1})", name)


@each_file
def test_reads_as_the_index_says(name):
    entry = INDEX[name]
    dataset = load(FOLDER / name, Columns(entry["x"], entry["y"], entry["target"], task_of(entry)))
    assert len(dataset.points) + dataset.rows_skipped == entry["rows_in_file"]
    assert preview(FOLDER / name).layout.header == entry["has_header"]
    points = dataset.points.take(~np.isnan(dataset.points.features).any(axis=1))
    assert len(points) == entry["rows_usable"]
    sums = [entry["sum_x"]] + ([entry["sum_y"]] if entry["y"] else [])
    assert points.features.sum(axis=0).tolist() == pytest.approx(sums, rel=1e-9)
    if entry["classes"]:
        assert Counter(points.classes[i] for i in points.class_index) == entry["classes"]
    else:
        assert points.target.sum() == pytest.approx(entry["sum_target"], rel=1e-9)


@pytest.mark.parametrize(
    "entry",
    [e for e in (*INDEX.values(), *WHOLE.values()) if e.get("target_is_customary", True)],
    ids=lambda entry: entry["file"],
)
def test_the_customary_target_is_guessed(entry):
    points = load(FOLDER / entry["file"]).points
    assert (points.target_name, points.task) == (our_name(entry["target"]), task_of(entry))


@pytest.mark.parametrize("name", WHOLE)
def test_a_whole_table_opens_with_all_its_rows_and_usable_columns(name):
    entry = WHOLE[name]
    dataset = load(FOLDER / name, Columns(target=entry["target"]))
    points = dataset.points
    assert dataset.rows_skipped == entry["missing"].get(entry["target"], 0)
    assert len(points) + dataset.rows_skipped == entry["rows_in_file"]
    kinds = {our_name(column): kind for column, kind in entry["features"].items()}
    usable = [column for column, kind in kinds.items() if kind != "ignore"]
    # The districts of Korea recur, since their cells are merged, and so they are categories.
    assert [each for each in points.feature_names if not each.startswith("행정구역")] == usable
    for column, values in zip(points.columns, points.features.T, strict=True):
        if column.name in usable and not dataset.rows_skipped:
            assert np.isnan(values).sum() == entry["missing"].get(column.name, 0)
            is_coded = (column.kind, kinds[column.name]) == (ColumnKind.NUMBER, "category")
            assert is_coded or column.kind == kinds[column.name]
    if entry["class_counts"]:
        assert Counter(points.classes[i] for i in points.class_index) == entry["class_counts"]


@pytest.mark.parametrize(
    ("name", "features", "target"),
    [
        ("amount_last.csv", ("age", "region"), "charges"),
        ("train_flag.csv", ("dose",), "effect"),
        ("orange_flags.csv", ("len", "mass"), "kind"),
        ("short_header.csv", ("len", "mass"), "column 1"),
        ("sparse_col.csv", ("len", "mass"), "kind"),
        ("date_value.csv", ("date",), "sales"),
        ("all_text.csv", ("sky", "wind"), "go"),
        ("yes_no.csv", ("Chest Pain", "Blocked Arteries", "Patient Weight"), "Heart Disease"),
    ],
)
def test_small_tables_that_once_misled_the_guess(name, features, target):
    points = load(FAULTS / name).points
    assert (points.feature_names, points.target_name) == (features, target)
