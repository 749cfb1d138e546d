"""Tables from homework sheets, and their columns of names and weights."""

import pytest

from explorer.data.dataset import Columns, InputError, Layout
from explorer.data.points_csv import points_csv
from explorer.data.readers.load import load
from explorer.data.readers.tuples import listed_points
from tests.explorer.data.sheets import SHEETS, stated


@pytest.mark.parametrize("form", SHEETS)
def test_a_sheet_becomes_its_problem_and_reads_back_from_csv(form):
    text, *problem = SHEETS[form]
    points = load(text).points
    assert list(stated(points)) == problem
    assert list(stated(load(points_csv(points)).points)) == problem


def test_turning_is_said_and_a_separator_prevents_it():
    text = "a\t1\t2\t3\t4\nb\t5\t6\t7\t8.5"
    assert "a column for each point" in load(text).notes[0]
    assert len(load(text, layout=Layout(separator="tab")).points) == 2


def test_a_wide_table_with_its_target_last_is_not_turned():
    points = load("name a b c d label\nx 1 2 3 4 0\ny 2 3 4 6 1\nz 3 1 1 1 0").points
    assert stated(points)[::2] == ("a,b,c,d,label", "x y z")


@pytest.mark.parametrize(
    "text",
    [
        "height weight sex\n170 65 f\n180 80 m\n160 55 f\n175 77 m",
        "x z w label\n1 6 2 f\n2 8 5 m\n3 5 1 f\n5 7 7 m",
    ],
)
def test_a_measurement_called_weight_stays_a_feature(text):
    assert load(text).points.weights is None


def test_dashes_in_a_csv_file_are_left_alone():
    points = load("age,y\n1 - 5,a\n6 – 9,b\n1 - 5,a\n6 – 9,b").points
    assert points.columns[0].categories == ("1 - 5", "6 – 9")


def test_an_accountants_negative_number_is_no_pair():
    points = load("x\ty\n(1,234)\ta\n(2,500.5)\tb\n(3,000)\ta").points
    assert points.features[:, 0].tolist() == [-1234, -2500.5, -3000]


def test_blood_pressures_are_not_fractions():
    points = load("bp,ill\n120/80,no\n140/90,yes\n120/80,no\n140/90,yes").points
    assert points.columns[0].categories == ("120/80", "140/90")


def test_any_column_can_hold_the_names_or_the_weights():
    text = "x,code,share,y\n1,07,1/2,a\n2,NA,,b\n3,11,⅛,b\n4,,3/8,a"
    points = load(text, Columns(names="code", weights="share")).points
    assert [points.name_of(row) for row in range(3)] == ["07", "11", "3"]
    assert points.weights.tolist() == [0.5, 0.125, 0.375]
    with pytest.raises(InputError, match="code holds the names"):
        load(text, Columns(x="code", names="code"))


def test_empty_rows_do_not_hide_the_names():
    assert stated(load("point,x,y\nA,1,+\n,,\nB,2,-\nC,3,+").points)[2] == "A B C"


def test_the_guesses_can_be_refused():
    points = load(SHEETS["a column of pairs"].text, Columns(names="", weights="")).points
    assert (points.names, points.weights, points.feature_names) == (None, None, ("x1", "x2", "w"))


def test_the_names_of_a_long_table_are_kept_only_if_asked_for():
    text = "name,x,y\n" + "".join(f"P{i},{i * i},{i % 2}\n" for i in range(31))
    assert load(text).points.names is None
    assert load(text, Columns(names="name")).points.name_of(30) == "P30"


@pytest.mark.parametrize(
    ("text", "columns", "rows"),
    [
        ("x w y\n1 0.5 a\n2 -0.7 b\n4 1.2 a", "x,w,y", 3),
        ("x1 x2 weight\n1 7 60.5\n2 3 71.2\n4 5 80.9", "x1,x2,weight", 3),
        ("age\tmass\ty\n(0, 10)\t3\ta\n(10, 20)\t9\tb\n(0, 10)\t4\ta", "age,mass,y", 3),
        ("result a b c d\npass 81 7.5 0 53\nfail 47 2.7 2 85", "a,b,c,d,result", 2),
        ("a\tb\tp\n1\t8\t(0, 1)\n4\t7\t(3, 2)\n2\t5\t(5, 6.5)", "a,b,p1,p2", 3),
    ],
    ids=["negative w", "weight as target", "intervals", "wide", "pairs last"],
)
def test_an_ordinary_table_keeps_its_rows_and_columns(text, columns, rows):
    points = load(text).points
    assert (stated(points)[0], len(points), points.weights) == (columns, rows, None)


def test_splitting_pairs_and_reading_a_fraction_are_said():
    assert "a column of its own" in load(SHEETS["a column of pairs"].text).notes[0]
    assert "“4/5” in rooms was read as 0.8" in load("rooms,y\n2,a\n3,b\n4/5,a").notes[0]


def test_a_long_gap_in_an_open_bracket_is_passed_over():
    """A pattern that can split the gap in many ways would take many seconds over it."""
    assert listed_points(["((1,2)," + " " * 980 + ";"] * 20)[1:] == [["1", "2"]] * 20
