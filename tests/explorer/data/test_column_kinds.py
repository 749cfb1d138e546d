"""Numbers, categories and dates, with gaps and weights, and what formats declare about them."""

from math import nan

import pytest
from numpy.testing import assert_allclose, assert_array_equal

from explorer.data.dataset import Columns, InputError, Layout
from explorer.data.points import Task
from explorer.data.readers.load import load, preview


def kinds(text, **layout):
    return [str(column.kind) for column in preview(text, Layout(**layout)).table.columns]


def beside_numbers(cells):
    return "c,y\n" + "".join(f'"{cell}",{i}.5\n' for i, cell in enumerate(cells))


def column(cells, **layout):
    return load(beside_numbers(cells), Columns("c", target="y"), Layout(**layout))


def test_a_mixed_table():
    text = "day,size,colour,w,kind\n1970-01-03,1.5,red,2,p\n,NA,blue,0.5,q\n1971-01-01,3,?,1,p\n"
    text += "1970-01-04,4,red,-1,q\n1970-01-05,5,red,,q\n"
    dataset = load(text, Columns(target="kind", features=("day", "size", "colour"), weights="w"))
    points = dataset.points
    assert_array_equal(points.features, [[2, 1.5, 1], [nan, nan, 0], [365, 3, nan]])
    assert [feature.categories for feature in points.columns] == [(), (), ("blue", "red")]
    assert points.weights.tolist() == [2, 0.5, 1]
    assert (
        dataset.notes[0] == "2 rows were skipped: w is negative in line 5; w is missing in line 6."
    )


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["2", "3", "4", "5more"] * 4, "category"),
        ([*map(str, range(40)), *(f"PC {i}" for i in range(15))], "category"),
        (["1.5", "2", "n.d.", "3"], "number"),
        (["1.5", "-", "-", "-", "2"], "number"),
        (["1.5", *[""] * 900], "number"),
        (["1.2.10", "1.3.11", "2.1.12"], "category"),
        (["May", "June", "May"], "category"),
    ],
)
def test_the_kind_that_is_found(cells, kind):
    assert kinds(beside_numbers(cells))[0] == kind


def test_categories_that_look_alike_are_pointed_out():
    assert "“Clay” and “clay” in c" in column(["clay", "peat", "Clay"] * 2).notes[0]


def test_255_categories_are_the_limit():
    labels = [f"c{i}" for i in range(256)]
    assert len(column(labels[:255] * 2).points.columns[0].categories) == 255
    with pytest.raises(InputError, match="c has more than 255 categories"):
        column(labels * 2)


@pytest.mark.parametrize(
    ("cell", "days"),
    [
        *(
            (cell, 44)
            for cell in ["1970-02-14", "1970/2/14", "14.02.1970", "14/02/70", "2/14/1970"]
        ),
        *(
            (cell, 44)
            for cell in ["14 Feb 1970", "February 14th, 1970", "14-Feb-70", "1970年2月14日"]
        ),
        *((cell, 31) for cell in ["1970-02", "Feb 1970", "02/1970", "1970-02-01T02:00:00+02:00"]),
        ("1970-02-14 06:00", 44.25),
        ("2/14/1970 6:00 PM", 44.75),
        ("1970/02/14 5:30:00 PM GMT+5:30", 44.5),
        ("1970/02/14 10:00:00 PM GMT-8", 45.25),
        ("1969 Q4", -92),
    ],
)
def test_dates_are_days_since_1970(cell, days):
    dataset = column([cell, "1970-01-01", "1970-02-30"])
    assert_allclose(dataset.points.features[:, 0], [days, 0, nan])
    assert "c is not a date in line 4 (“1970-02-30”)" in dataset.notes[1]


def test_the_order_of_day_and_month_is_settled_by_the_column_or_said():
    settled = column(["01/02/1970", "13/02/1970"])
    assert settled.points.features[:, 0].tolist() == [31, 43]
    assert "was read as" not in " ".join(settled.notes)
    assumed = column(["01/02/1970", "01/03/1970"])
    assert assumed.points.features[:, 0].tolist() == [1, 2]
    assert "“01/02/1970” in c was read as 2 January 1970" in assumed.notes[0]


def test_the_user_says_what_is_missing():
    text = "a,region\n1.5,NA\n-999.0,EU\nNA,NA\n4.5,none\n5.5,EU\n"
    assert "--missing" in load(text, Columns(target="region")).notes[0]
    assert load(text, layout=Layout(missing="")).points.classes == ("EU", "NA", "none")
    points = load(text, layout=Layout(missing="-999, none")).points
    assert points.classes == ("EU", "NA")
    assert_array_equal(points.features[:, 0], [1.5, nan, nan, 5.5])
    assert kinds(beside_numbers(["1.5", "lost", "lost", "lost"]), missing="lost")[0] == "number"


def test_text_alone_with_a_header_without_one_and_with_it_repeated():
    header, rows = "sky,wind,go\n", "clear,calm,no\ngrey,gusty,yes\nclear,gusty,yes\ngrey,calm,no\n"
    for text, size in [(header + rows, 4), (rows, 4), (2 * (header + rows), 8)]:
        points = load(text + "\nAsked on Monday\n").points
        assert (len(points), points.classes) == (size, ("no", "yes"))
        assert points.features[:4].tolist() == [[0, 0], [1, 1], [0, 1], [1, 0]]


def test_numbers_inside_labels_do_not_make_spaces_the_separator():
    text = "age,income,buy\n" + "under 30,10 to 20 k,no\nover 40,20 to 30 k,yes\n" * 2
    assert preview(text).names == ("age", "income", "buy")


@pytest.mark.parametrize("name", ["Nr.", "line"])
@pytest.mark.parametrize("below", ["Source: our survey,,", "Total,,"])
def test_an_id_is_known_with_words_below_it(name, below):
    rows = "".join(f"{k + 1},{k * 7 % 5}.5,{'pq'[k % 2]}\n" for k in range(20))
    assert load(f"{name},size,kind\n{rows}{below}\n").points.feature_names == ("size",)


def test_dates_and_labels_without_a_header():
    assert len(load("2024-01-01,a\n2024-01-02,b\n2024-01-03,a\n2024-01-04,b\n").points) == 4


def test_classes_without_a_name_above_them():
    points = load("len,mass\n" + "a,1.5,2.5\nb,3.5,4.5\n" * 3).points
    assert (points.feature_names, points.classes) == (("len", "mass"), ("a", "b"))


@pytest.mark.parametrize(
    ("low", "high", "classes"),
    [
        ("'-1'", "'1'", ("-1", "1")),
        ("'a, b'", r"'it\'s'", ("a, b", "it's")),
        ("'90s", "o'clock'", ("'90s", "o'clock'")),
        ("0.000000000000000000e+00", "1.000000000000000000e+01", ("0", "10")),
    ],
)
def test_labels_as_other_programs_write_them(low, high, classes):
    points = load("x,kind\n" + f"1.5,{high}\n2.5,{low}\n" * 3).points
    assert (points.classes, points.target[:2].tolist()) == (classes, [1, 0])


def test_libsvm():
    points = load("# pets\n+1 1:1.5 3:-1\n-1 qid:4 2:2e1 # none\n+1\n-1 1:3 3:1\n").points
    assert points.features.tolist() == [[1.5, 0, -1], [0, 20, 0], [0, 0, 0], [3, 0, 1]]
    assert (points.classes, points.target.tolist()) == (("-1", "+1"), [1, 0, 1, 0])
    assert load("0.5 0:1 1:2\n1.5 1:3\n").points.features.tolist() == [[1, 2], [0, 3]]
    assert len(preview("1.5 10:30\n2.5 11:45\n").names) == 2
    with pytest.raises(InputError, match="Line 2 has several labels"):
        load("1 1:1 3:2\n0,2 2:1 3:1\n")
    assert len(preview("1,5 10:30\n2,5 11:45\n").names) == 2


ARFF = """@RELATION r
@ATTRIBUTE 'leg size' REAL % in cm
@attribute born date "dd/MM/yyyy"
@attribute region { NA, 'the EU', "50% {x}" }
@data
1.5, 01/02/1970, NA, {3} % heavy
% a comment
2.5,?,'the EU'
3.5 '01/03/1970' "50% {x}"
{1 02/01/1970}, {0.5}
"""


def test_arff_as_weka_reads_it():
    points = load(ARFF).points
    assert points.feature_names == ("leg size", "born")
    assert_array_equal(points.features, [[1.5, 31], [2.5, nan], [3.5, 59], [0, 1]])
    assert [points.classes[k] for k in points.class_index] == ["NA", "the EU", "50% {x}", "NA"]
    assert points.weights.tolist() == [3, 1, 1, 0.5]
    assert load(ARFF + "4.5,?,?\n").notes[0] == "1 row was skipped: region is missing in line 11."


@pytest.mark.parametrize(
    "header",
    [
        "price,grade,zone,w,shop\nc,d,EU NA,continuous,d\nclass,,,weight,meta\n",
        "cC#price,D#grade,zone,wC#w,mD#shop\n",
    ],
)
def test_what_orange_declares_beats_a_guess(header):
    points = load(header + "1,0,EU,1,a\n2,5,NA,2,b\n" * 4).points
    assert (points.target_name, points.task) == ("price", Task.REGRESS)
    assert (points.feature_names, points.columns[0].categories) == (("grade", "zone"), ("0", "5"))
    assert points.columns[1].categories == (("EU", "NA") if "EU NA" in header else ("EU",))
    assert points.weights.tolist() == [1, 2] * 4
