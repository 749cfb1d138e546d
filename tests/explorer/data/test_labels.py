"""Which labels are one class, and which class is +1."""

import pytest

from explorer.data.dataset import Columns
from explorer.data.labels import class_order
from explorer.data.points import Task
from explorer.data.readers.load import load


@pytest.mark.parametrize(
    "ordered",
    [
        ["−2", "-1", "+1", "2", "1e1"],
        ["1", "1.0"],
        ["10", "2", "a"],
        ["10", "2", "nan"],
        ["1_0", "2"],
        ["9007199254740992", "+9007199254740993"],
        ["-", "+"],
        ["−", "＋"],
        ["-ve", "+ve"],
        ["no", "Yes"],
        ["false", "TRUE"],
        ["unknown", "positive"],
        ["not cancer", "cancer"],
        ["other", "1"],
        ["other", "1.0"],
        ["HIV-", "HIV+"],
        ["(-)", "(+)"],
        ["class -1", "class +1"],
        ["nonspam", "Spam"],
        ["NoFraud", "Fraud"],
        ["n", "Y"],
        ["f", "m"],
        ["maybe", "no", "yes"],
        [],
    ],
)
def test_the_order_of_classes(ordered):
    labels = ordered[::-1]
    assert [labels[k] for k in class_order(labels)] == ordered


@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (["3.1", "3.10", "3.9"], ("3.1", "3.10", "3.9")),
        (["100", "1E2", "20"], ("20", "100", "1E2")),
        (["1", "1.0", "+1", "2"], ("1", "2")),
        (["9007199254740992", "9007199254740993"], ("9007199254740992", "9007199254740993")),
    ],
)
@pytest.mark.parametrize("rows", [12, 12_000])
def test_only_whole_numbers_merge(labels, classes, rows):
    lines = (f"{i},{i % 7},{labels[i % len(labels)]}\n" for i in range(rows))
    data = load("x,y,class\n" + "".join(lines), Columns(task=Task.CLASSIFY))
    assert data.points.classes == classes
