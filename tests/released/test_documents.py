"""Documents that the first release saved, each beside the rounds that it printed for them."""

import csv
import io
import json
from pathlib import Path

import pytest

from explorer.cli import main
from explorer.storage import read_document, write_document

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


@pytest.mark.parametrize("name", NAMES)
def test_nothing_is_lost_by_opening_and_saving(name, tmp_path):
    old, new = HERE / f"{name}.ensemble", tmp_path / "again.ensemble"
    write_document(new, read_document(old))
    before, after = (json.loads(path.read_bytes())["scenes"] for path in (old, new))
    assert after[: len(before)] == before
