"""Which class is +1, and its colour."""

import json
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.cli import main
from explorer.document.timeline import Cursor
from explorer.render.theme import LIGHT
from tests.explorer.export.readers import pdf_pages
from tests.explorer.user import class_at, document_of

X = [(1, 5), (5, 5), (3, 3), (1, 1), (5, 1), (9, 3), (9, 5)]
BLUE, ORANGE = 0, 1


def labelled(positive, negative, **change):
    labels = [positive] * 5 + [negative] * 2
    return document_of(X, labels, cursor=Cursor(1), **change)


def colour_of(user, row):
    spot = user.spot(*X[row])
    rgb = user.picture()[spot.y(), spot.x()].tolist()
    return [list(LIGHT.colour(symbol).getRgb()[:3]) for symbol in range(3)].index(rgb)


def legend(user):
    return {key.text: key.colour for key in user.plot.legend}


@pytest.mark.parametrize(("positive", "negative"), [("+", "-"), ("Yes", "no"), ("true", "false")])
def test_the_positive_class_is_plus_one_and_blue(open_window, positive, negative):
    user = open_window(labelled(positive, negative))
    assert legend(user) == {f"{positive} = +1": BLUE, f"{negative} = −1": ORANGE}
    assert (colour_of(user, 0), colour_of(user, 6)) == (BLUE, ORANGE)
    assert class_at(user.picture(), user.spot(2, 2)) == BLUE


def test_swapping_the_signs_can_be_undone(open_window):
    user = open_window(labelled("yes", "no"))
    user.choose("Edit", "Class", "Swap +1 and −1")
    assert legend(user) == {"no = +1": BLUE, "yes = −1": ORANGE}
    assert (colour_of(user, 0), class_at(user.picture(), user.spot(2, 2))) == (ORANGE, ORANGE)
    assert np.sign(user.model.decision_function([X[0], X[6]])).tolist() == [-1, 1]
    user.press("Ctrl+Z")
    assert colour_of(user, 0) == BLUE


def test_two_classes_keep_their_colours_when_a_third_is_added(open_window):
    user = open_window(labelled("yes", "no"))
    user.choose("Edit", "Class", "Add a class")
    user.click(7, 2)
    assert legend(user) == {"yes": BLUE, "no": ORANGE, "2": 2}
    assert (colour_of(user, 0), colour_of(user, 6)) == (BLUE, ORANGE)


def test_enter_on_a_label_keeps_it_beside_a_similar_one(open_window):
    user = open_window(labelled("v1.0", "v1", panels=("points",)))
    table = user.window.side.views[0].table
    table.setFocus()
    for row, text in ((0, "v1.0"), (6, "v1.0")):
        table.setCurrentIndex(table.rows.index(row, 3))
        QTest.keyClicks(table, text[0])
        QTest.keyClicks(table.focusWidget(), text[1:])
        QTest.keyClick(table.focusWidget(), Qt.Key.Key_Tab)
        user.settle()
    labels = [user.points.classes[k] for k in user.points.class_index]
    assert labels == ["v1.0"] * 5 + ["v1", "v1.0"]


@pytest.mark.parametrize(
    ("flags", "positive"), [([], "+"), (["--positive", "-"], "-"), (["--positive", "−"], "-")]
)
def test_the_flag_chooses_the_positive_class(tmp_path, capsys, flags, positive):
    (path := tmp_path / "signs.csv").write_text("x,class\n1,+\n2,+\n3,-\n4,+\n")
    assert main(["trace", str(path), "--format", "json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["positive"] == positive
    assert main(["trace", str(path), "--positive", "cat"]) == 2
    assert "one of the classes (-, +), not “cat”" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("flags", "signs"), [([], "+1 +1 +1 −1"), (["--positive", "no"], "−1 −1 −1 +1")]
)
def test_a_worksheet_follows_the_chosen_sign(qapp, tmp_path, monkeypatch, flags, signs):
    monkeypatch.chdir(tmp_path)
    rows = (f"{x},{'yes' if x in {0, 1, 2, 6, 7, 8} else 'no'}\n" for x in range(10))
    Path("line.csv").write_text("x,class\n" + "".join(rows))
    assert main(["worksheet", "line.csv", "--out", "w.pdf", *flags]) == 0
    assert f"class y {signs}" in pdf_pages(Path("w.pdf"), "-layout")[0]


def test_swapped_labels_that_are_signs_are_quoted(user):
    user.choose("Edit", "Class", "Swap +1 and −1")
    assert legend(user) == {"“−1” = +1": BLUE, "“+1” = −1": ORANGE}


def test_a_swap_outlasts_adding_a_class(open_window):
    user = open_window(labelled("yes", "no"))
    user.choose("Edit", "Class", "Swap +1 and −1")
    user.choose("Edit", "Class", "Add a class")
    assert legend(user) == {"no = +1": BLUE, "yes = −1": ORANGE, "2": 2}
