"""The command line, called in this process."""

import csv
import json
import math
from pathlib import Path

import numpy as np
import pytest

from explorer.storage import SUFFIX, write_document
from tests.explorer.command_line import outcome
from tests.explorer.user import document_of

TEN = "--example ten-points"


@pytest.fixture
def run(qapp, capsys, tmp_path, monkeypatch):
    """Runs a command line in a folder with a few tables: its status, output and notes."""
    monkeypatch.chdir(tmp_path)
    Path("line.csv").write_text("x,kind\n0,a\n1,a\n2,a\n3,b\n3.5,?\n4,b\n5,b\n6,a\n7,a\n8,a\n9,b\n")
    Path("one.csv").write_text("x,kind\n0,a\n1,a\n2,a\n")
    Path("apart.csv").write_text("x,kind\n0,a\n1,a\n2,b\n3,b\n")
    Path("xor.csv").write_text("a,b,c\n0,0,p\n0,1,q\n1,0,q\n1,1,p\n")
    Path("broken.ensemble").write_text("{")
    return lambda line: outcome(line.split(), capsys)


@pytest.fixture
def traced(run):
    return lambda flags: json.loads(run(f"trace {flags} --format json")[1])


def column(report, key):
    return [entry[key] for entry in report["rounds"]]


def test_another_courses_conventions(run, traced):
    assert run(f"trace {TEN} --criterion gini --no-half")[1].splitlines()[1:6] == [
        "AdaBoost: 3 rounds · stumps · Gini · no ½",
        "",
        "t       ε       α       Z   train    loss  learner",
        "1  0.3000  0.8473  1.4000  0.3000  0.9165  +1 if x₁ ≤ 2.5, else −1",
        "2  0.2143  1.2993  1.5714  0.3000  0.7521  −1 if x₂ ≤ 6.5, else +1",
    ]
    assert traced(f"{TEN} --depth 2")["settings"]["criterion"] == "entropy"
    assert traced(f"{TEN} --method tree --criterion gini")["settings"]["criterion"] == "gini"
    assert "must be one of: entropy, gini" in run(f"trace {TEN} --method tree --criterion error")[2]
    assert "--no-half has no effect" in run(f"trace {TEN} --variant real --no-half")[2]


def test_one_tree_is_printed_with_its_splits(run, traced):
    # a a a | b b b | a a a | b: the gains are 0.48 − 0.7 · 24/49, 24/49 − 4/7 · 3/8 and 3/8.
    assert run("trace line.csv --method tree --criterion gini")[1].splitlines()[-7:] == [
        "x ≤ 2.5?  gain 0.137",
        "  yes: predict a",
        "  no: x ≤ 5.5?  gain 0.276",
        "    yes: predict b",
        "    no: x ≤ 8.5?  gain 0.375",
        "      yes: predict a",
        "      no: predict b",
    ]
    stump = {"question": "x ≤ 1.5", "gain": "1", "yes": "a", "no": "b"}
    assert traced("apart.csv --method tree")["tree"] == stump


def test_the_ten_points_give_the_textbook_table(run):
    status, out, notes = run(f"trace {TEN}")
    assert (status, notes) == (0, "")
    assert out.splitlines()[3:] == [
        "t       ε       α       Z   train      ∏Z  learner",
        "1  0.3000  0.4236  0.9165  0.3000  0.9165  +1 if x₁ ≤ 2.5, else −1",
        "2  0.2143  0.6496  0.8207  0.3000  0.7521  +1 if x₁ ≤ 8.5, else −1",
        "3  0.1364  0.9229  0.6863  0.0000  0.5162  −1 if x₂ ≤ 6.5, else +1",
        "",
        "Completed 3 rounds.",
    ]


def test_csv_and_latex_hold_nothing_but_the_table(run):
    rows = csv.DictReader(run(f"trace {TEN} --format csv")[1].splitlines())
    alphas = [math.log(odds) / 2 for odds in (7 / 3, 11 / 3, 19 / 3)]
    assert [float(row["alpha"]) for row in rows] == pytest.approx(alphas, rel=1e-12)
    _, out, notes = run("trace apart.csv --format latex")
    assert out.startswith(r"\begin{tabular}")
    assert out.endswith("\\end{tabular}\n")
    assert "Stopped after 1 round: no mistakes" in notes


def test_json_counts_the_rows_and_notes_go_to_standard_error(run):
    _, out, notes = run("trace line.csv --rounds 3 --format json")
    report = json.loads(out)
    assert (report["rows_used"], report["rows_skipped"]) == (10, 1)
    assert column(report, "error") == pytest.approx([3 / 10, 3 / 14, 2 / 11])
    assert "1 row was skipped" in notes
    assert "classification" in notes


@pytest.mark.parametrize(
    ("source", "reason", "rounds"),
    [(TEN, "completed", 3), ("apart.csv", "perfect", 1), ("xor.csv", "no_better_than_chance", 0)],
)
def test_the_stop_reason_is_given(traced, run, source, reason, rounds):
    report = traced(source)
    assert (report["stop_reason"], len(report["rounds"])) == (reason, rounds)
    assert run(f"trace {source}")[1].endswith(report["ending"] + "\n")


@pytest.mark.parametrize(
    ("loss", "mean_losses", "beta"),
    [("linear", [0.4340, 0.4670, 0.4839], 0.7668), ("square", [0.2918, 0.4639, 0.4912], 0.4119)],
)
def test_regression_by_hand(traced, loss, mean_losses, beta):
    report = traced(f"--example r2-by-hand --loss {loss}")
    assert column(report, "mean_loss") == pytest.approx(mean_losses, abs=5e-5)
    assert column(report, "beta")[0] == pytest.approx(beta, abs=5e-5)


def test_settings_reach_the_model(traced):
    (first,) = traced(f"{TEN} --rounds 1 --learning-rate 0.5")["rounds"]
    assert first["alpha"] == pytest.approx(math.log(7 / 3) / 4)
    assert traced("xor.csv --depth 2")["stop_reason"] == "perfect"
    assert traced("--example moons --seed 1") != traced("--example moons --seed 2")
    assert traced("--example nile --seed 1")["rounds"] != traced("--example nile")["rounds"]
    fixed = "--example nile --no-resample"
    assert traced(f"{fixed} --seed 1")["rounds"] == traced(fixed)["rounds"]


def test_the_flags_for_reading_reach_the_reader(run):
    Path("odd.txt").write_bytes("1,5!7!가\n2,5!8!나\n3,5!9!가\n".encode("cp949"))
    flags = "--encoding cp949 --separator ! --decimal , --no-header --x 2 --y 1 --target 3"
    assert run(f"export odd.txt {flags} --out points.csv")[0] == 0
    rows = Path("points.csv").read_text("utf-8-sig").splitlines()
    assert rows[1:] == ["7.0,1.5,가", "8.0,2.5,나", "9.0,3.5,가"]


def test_a_document_is_traced_with_its_own_settings_whatever_its_canvas(traced):
    document = document_of(np.arange(10), list("aaabbbaaab"), adaboost__rounds=2, method="forest")
    write_document(Path(f"mine{SUFFIX}"), document)
    assert column(traced(f"mine{SUFFIX}"), "error") == pytest.approx([3 / 10, 3 / 14])
    assert len(traced(f"mine{SUFFIX} --rounds 5")["rounds"]) == 5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("trace", "Give a file"),
        ("trace missing.csv", "missing.csv cannot be opened"),
        ("missing.csv", "missing.csv cannot be opened"),
        ("trace broken.ensemble", "damaged"),
        ("trace broken.ensemble --x 1", "--x cannot be used"),
        ("trace --example nothing", "Choose from: ten-points"),
        (f"trace line.csv {TEN}", "not both"),
        (f"{TEN} trace", "the command comes first"),
        (f"trace {TEN} --round 2", "unrecognised arguments: --round"),
        (f"trace {TEN} --rounds many", "--rounds"),
        (f"trace {TEN} --rounds 0", "--rounds must be from 1 to 10,000, not 0"),
        (f"trace {TEN} --learning-rate nan", "--learning-rate must be from 0.01 to 2"),
        (f"trace {TEN} --depth 21", "--depth must be from 1 to 20"),
        (f"trace {TEN} --seed -1", "--seed must be from 0"),
        (f"trace {TEN} --no-header", "--no-header cannot be used"),
        (f"trace {TEN} --task regress", "no columns or task"),
        ("--x 1", "no file to read"),
        ("trace line.csv --x height", "height"),
        ("trace one.csv --task classify", "class"),
        (f"export {TEN}", "--out"),
        (f"export {TEN} --out a.jpg", "must end in one of"),
        (f"export {TEN} --out nowhere/a.png", "there is no folder"),
        ("export line.csv --out ./line.csv", "is the file that is read"),
        (f"export {TEN} --out a.csv --round 1", "--round cannot be used"),
        (f"export {TEN} --out a.png --every round", ".pdf, .gif or .html"),
        (f"export {TEN} --out a.png --round 4", "--round must be from 0 to 3"),
        (f"export {TEN} --out a.png --phase loss", "one of fit, error"),
        (f"export {TEN} --out a.png --round 0 --phase fit", "no phases"),
        ("export xor.csv --out a.png --phase vote", "its learner is dropped"),
        (f"export {TEN} --out a.png --panel median", "one of compare"),
        (f"export {TEN} --out a.png --method r2", "one of adaboost, gradient"),
        (f"export {TEN} --out a.png --size big", "1920x1080"),
        (f"export {TEN} --out a.png --size 9000x500", "from 240 to 8,000"),
        (f"export {TEN} --out a.png --zoom 50", "zoom must be"),
        (f"export {TEN} --out a.png --probe 1", "x₁ and x₂"),
        (f"export {TEN} --out a.png --point 11", "from 1 to 10"),
        (f"export {TEN} --out a.png --no-canvas", "nothing to draw"),
        (f"export {TEN} --out a.pdf --every phase --rounds 400", "2,401 pages"),
        ("worksheet --out a.png", "must end in .pdf"),
        ("worksheet --out a.pdf --copies 0", "from 1 to 500"),
        ("worksheet --out a.pdf --method forest", "one of adaboost, gradient, newton, tree"),
        ("worksheet --out a.pdf --task regress", "cannot have --task regress"),
        ("worksheet --out a.pdf --example r2-by-hand", "another method: gradient"),
        ("worksheet --out a.pdf --depth 2", "--depth cannot be used"),
        (f"worksheet --out a.pdf {TEN} --copies 2", "one problem"),
        ("worksheet --out a.pdf --example moons", "there are 200"),
    ],
)
def test_bad_input_exits_2_with_one_message_and_writes_nothing(run, line, message):
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, out, notes = run(line)
    assert (status, out) == (2, "")
    (error,) = (note for note in notes.splitlines() if note.startswith("ensemble-explorer: "))
    assert message in error
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        (f"trace {TEN} --loss square", "--loss"),
        (f"trace {TEN} --no-resample", "--no-resample"),
        (f"trace {TEN} --seed 3", "--seed"),
        ("trace line.csv --sheet 2", "--sheet"),
        (f"export {TEN} --out a.csv --depth 2", "--depth"),
        (f"export {TEN} --out a.svg --method tree --learning-rate 0.5", "--learning-rate"),
        (f"export {TEN} --out a.svg --method tree --rounds 5", "--rounds"),
        (f"export {TEN} --out a.svg --method tree --filmstrip", "--filmstrip"),
    ],
)
def test_a_flag_without_effect_is_said(run, line, flag):
    status, _, notes = run(line)
    assert status == 0
    assert f"{flag} has no effect" in notes


@pytest.mark.parametrize("command", ["", "trace", "export", "worksheet"])
def test_each_command_has_help(run, command):
    status, out, _ = run(f"{command} --help")
    assert status == 0
    assert out.startswith(f"usage: ensemble-explorer {command}")


@pytest.mark.parametrize("example", ["ten-points", "r2-by-hand"])
def test_trace_takes_a_method(traced, example):
    report = traced(f"--example {example} --method bagging --rounds 7 --depth 2")
    assert (report["method"], report["settings"]["depth"]) == ("Bagging", 2)
    assert [entry["round"] for entry in report["rounds"]] == [1, 2, 3, 4, 5, 6, 7]
    assert traced(f"--example {example} --method adaboost") == traced(f"--example {example}")


def test_the_window_takes_a_method(run, monkeypatch):
    opened = []
    monkeypatch.setattr("explorer.views.app.run", lambda document, _: opened.append(document) or 0)
    assert run("--example moons --method forest --rounds 9")[0] == 0
    assert (opened[0].scene.method, opened[0].scene.settings["bagging"].trees) == ("forest", 9)
