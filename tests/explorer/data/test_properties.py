import csv
import io
from contextlib import suppress
from unittest import mock

import numpy as np
from hypothesis import example, given, settings
from hypothesis import strategies as st

from explorer.data.dataset import Columns, InputError, Layout
from explorer.data.points import Points
from explorer.data.points_csv import points_csv
from explorer.data.readers import delimited
from explorer.data.readers.dialect import Dialect
from explorer.data.readers.load import load

quick = settings(
    max_examples=100,
    deadline=None,
    derandomize=True,
    database=None,
)

AWKWARD = ["=1+1", "@a", "-x", "+1", "-1", "1", "1.0", "NA", "?", "'", "'=a", "'1", " a ", "a,b"]
AWKWARD += [
    '"',
    "a\nb",
    "a\n",
    "\t=1",
    "#",
    "# a",
    "Total",
    "mean",
    "a;=b",
    "2019",
    "y",
    "id",
    "cm",
]
words = st.sampled_from(AWKWARD) | st.text("ab1 .,;'\"=-#{%é가", min_size=1, max_size=4)
floats = st.floats(allow_nan=False, allow_infinity=False) | st.integers(0, 3).map(float)


@st.composite
def any_points(draw):
    classes = tuple(draw(st.lists(words, max_size=4, unique=True)))
    width = draw(st.integers(1, 2)) if classes else 1
    size = draw(st.integers(max(1, len(classes)), 8))
    features = draw(st.lists(st.tuples(*[floats] * width), min_size=size, max_size=size))
    amounts = st.lists(floats, min_size=size, max_size=size)
    target = np.arange(size) % len(classes) if classes else draw(amounts)
    *names, target_name = draw(st.lists(words, min_size=width + 1, max_size=width + 1, unique=True))
    return Points.of(features, target, classes, tuple(names), target_name)


def described(points):
    target = [points.classes[i] for i in points.class_index] if points.classes else points.target
    return points.feature_names, points.target_name, points.features.tolist(), list(target)


@quick
@given(any_points())
def test_exported_points_read_back_equal(points):
    x, *y = points.feature_names
    columns = Columns(x, y[0] if y else None, points.target_name, points.task)
    assert described(load(points_csv(points), columns).points) == described(points)


def test_exported_text_is_safe_in_a_spreadsheet():
    points = Points.of([1, 2, 3, 4.5], [0, 1, 2, 3], ("+1", "-1", "=A1", "a;=b"), ("@x",), "k")
    assert points_csv(points) == "'@x,k\n1.0,+1\n2.0,-1\n3.0,'=A1\n4.5,\"a;=b\"\n"


PIECES = [*',;\t "\n\r#.-\0', "1", "2.5", "1,234", "NA", "p", "1e999", "Total", "é", "\n\n", "True"]


@st.composite
def damaged_tables(draw):
    text = draw(
        st.sampled_from(
            [
                "a,b,k\n" + "1.5,2,p\n3,-4.25,q\n" * 4,
                "a;b\n" + "1,5;2\n3;4,25\n" * 4,
                "1 2 0\n3 4 1\n" * 2,
                "@relation r\n@attribute a real\n@attribute k {p,q}\n@data\n1,p\n2,q\n",
            ]
        )
    )
    for _ in range(draw(st.integers(1, 5))):
        start, cut = draw(st.integers(0, len(text))), draw(st.sampled_from([0, 0, 1, 3, 40]))
        text = text[:start] + draw(st.sampled_from(PIECES)) + text[start + cut :]
    return text


layouts = st.builds(
    Layout,
    separator=st.sampled_from([None, None, ",", ";", " ", "  ", "1", "\\"]),
    decimal=st.sampled_from([None, ".", ","]),
    header=st.sampled_from([None, True, False]),
)


@quick
@given(damaged_tables(), layouts)
def test_a_damaged_table_gives_points_or_a_message(text, layout):
    with suppress(InputError):
        points = load(text, layout=layout).points
        assert not np.isinf(points.features).any()
        assert np.isfinite(points.target).all()


def outcome(text):
    try:
        dataset = load(text)
    except InputError:
        return None
    return repr(described(dataset.points)), dataset.notes


@quick
@given(damaged_tables())
@example("a;b\n1,5;2\n3,;4\n2,5;1\n")
def test_where_the_blocks_end_makes_no_difference(text):
    whole = outcome(text)
    with mock.patch.object(delimited, "_BLOCK_CHARACTERS", 12):
        assert outcome(text) == whole


@quick
@given(st.text('a1 ,;"\né', max_size=30), st.sampled_from(",;é"))
def test_rows_are_those_of_the_csv_module(text, separator):
    text += 'z"\n'  # It closes a quote if one is open.
    expected = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    assert Dialect(separator).rows(text) == [row if row != [""] else [] for row in expected]
