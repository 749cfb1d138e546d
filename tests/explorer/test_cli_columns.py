"""The flags that choose columns, through `trace` and `export`."""

import json
import math
import shlex
from pathlib import Path

import pytest

from tests.explorer.command_line import outcome

PETS = """id,"len, cm",coat,times,pet
1,5,short,1,cat
2,7,long,3,dog
3,-999,short,1,cat
4,6,curly,1,dog
5,8,long,2,cat
6,9,NA,2,dog
"""


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pets.csv").write_text(PETS)
    return lambda line: outcome(shlex.split(line), capsys)


@pytest.fixture
def traced(run):
    return lambda flags: json.loads(run(f"trace {flags} --format json")[1])


def test_the_exercise_with_three_features_gives_its_votes(traced):
    rows = "0,1,3,-1 0,3,1,-1 1,2,2,-1 1,1,3,-1 1,2,3,-1 0,1,2,-1 1,1,2,1 1,1,1,1 1,3,1,-1 0,2,1,-1"
    Path("staff.csv").write_text("\n".join(["body,skill,potential,y", *rows.split()]))
    report = traced("staff.csv --rounds 6")
    assert report["features"] == ["body", "skill", "potential"]
    alphas = [entry["alpha"] for entry in report["rounds"]]
    assert alphas == pytest.approx([0.6931, 0.7332, 0.4993, 0.5816, 0.5319, 0.5455], abs=5e-5)


@pytest.mark.parametrize(
    ("flags", "features", "target"),
    [
        ("pets.csv", ["len, cm", "coat", "times"], "pet"),
        ("pets.csv --features 'TIMES, \"len, cm\"'", ["times", "len, cm"], "pet"),
        ("pets.csv --features all --x coat --y times", ["len, cm", "coat", "times"], "pet"),
        ("pets.csv --x coat --y times --target 2 --task regress", ["coat", "times"], "len, cm"),
        ("--example wine --task classify", ["alcohol", "flavanoids"], "cultivar"),
        ("--example wine --features hue,ash,alcohol", ["hue", "ash", "alcohol"], "cultivar"),
    ],
)
def test_the_features_follow_the_flags(traced, flags, features, target):
    report = traced(f"{flags} --rounds 1")
    assert (report["features"], report["target"]) == (features, target)


def test_weights_count_in_the_first_error(traced):
    # Short coats are cats and the rest dogs, but for row 5, which weighs 2 of 10.
    first = traced("pets.csv --features coat --weights times --rounds 1")["rounds"][0]
    assert first["alpha"] == pytest.approx(math.log(8 / 2) / 2)


def test_exported_points_keep_their_gaps_categories_and_weights(run):
    assert run("export pets.csv --weights times --missing=-999 --out once.csv")[0] == 0
    lines = Path("once.csv").read_text("utf-8-sig").splitlines()
    assert lines[3].startswith(",short,")
    assert "NA" in lines[6]
    run("export once.csv --out twice.csv")
    assert Path("twice.csv").read_bytes() == Path("once.csv").read_bytes()


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("pets.csv --features coat,,times", "give all, or columns like"),
        ("pets.csv --features coat,size", "no column “size”"),
        ("pets.csv --weights coat", "coat holds text"),
        ("--example moons --weights y", "no columns"),
    ],
)
def test_a_bad_choice_is_explained(run, flags, message):
    status, out, err = run(f"trace {flags}")
    assert (status, out) == (2, "")
    assert message in err


def test_the_table_of_weights_has_the_names_and_fractions(run):
    Path("sheet.csv").write_text("x,y,who,share\n1,+,P,1/8\n2,+,Q,1/4\n3,-,R,1/2\n4,+,S,1/8\n")
    line = "trace sheet.csv --names who --weights share --rounds 1 --table weights"
    # Only S is wrong, so it gets 1/2, and the other weights are multiplied by 4/7.
    assert "\nP        1/8     1/14\n" in run(line)[1]
    last = json.loads(run(f"{line} --format json")[1])["weights"][-1]
    assert last == {"point": "S", "start": 0.125, "after_1": pytest.approx(0.5)}


def test_r2_starts_from_equal_weights_and_keeps_their_sum(run):
    report = json.loads(run("trace --example r2-by-hand --table weights --format json")[1])
    assert [row["start"] for row in report["weights"]] == pytest.approx([0.1] * 10)
    assert sum(row["after_3"] for row in report["weights"]) == pytest.approx(1)


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--example spheres --rounds 1", "up to 1,000 points, and these are 2,000"),
        ("--example ten-points --method tree", "Only discrete AdaBoost and AdaBoost.R2"),
        ("--example ten-points --rounds 201", "ends at round 200"),
    ],
)
def test_the_table_of_weights_states_its_limits(run, flags, message):
    assert message in run(f"trace {flags} --table weights")[2]


def test_a_figure_selects_a_point_by_its_name(run):
    Path("sheet.txt").write_text("point x y\nP 1 +\nQ 2 +\nR 3 -\nS 4 +\n")
    for point in ("R", "3"):
        assert run(f"export sheet.txt --panel weights --point {point} --out {point}.png")[0] == 0
    assert Path("R.png").read_bytes() == Path("3.png").read_bytes()
    assert "a point's name or from 1 to 4" in run("export sheet.txt --point Z --out z.png")[2]
