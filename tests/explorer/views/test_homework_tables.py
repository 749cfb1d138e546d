"""A sheet's table, pasted or typed, with names and starting weights; and the table of weights."""

import csv

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from explorer.storage import read_document, write_document
from tests.explorer.data.sheets import SHEETS, stated
from tests.explorer.files.dialogs import answering, naming
from tests.explorer.user import LEFT
from tests.explorer.views.test_points_table import retype

# The best stump says + up to 2.5 and gets only D wrong, so ε = 1/8. D then holds 1/2, and the
# others' weights are multiplied by (1/2) / (7/8) = 4/7.
SHEET = "point x y w\nA 1 + 1/8\nB 2 + 1/4\nC 3 - 1/2\nD 4 + 1/8\n"
START, AFTER_ONE = ["1/8", "1/4", "1/2", "1/8"], ["1/14", "1/7", "2/7", "1/2"]


def paste(user, text):
    QApplication.clipboard().setText(text)
    with answering(user, lambda _: user.push("Open")):
        user.press("Ctrl+V")


def table_of(user):
    return user.window.side.views[0].table


def columns_of(user):
    model = table_of(user).model()
    return [
        [model.index(row, column).data() for row in range(model.rowCount())]
        for column in range(model.columnCount())
    ]


def type_on(user, *texts):
    for text in texts:
        for letter in text:
            QTest.keyClicks(QApplication.focusWidget(), letter)
        user.press("Return")


def test_every_sheet_is_ready_to_step_by_phase_in_fractions(user):
    for form, (text, *problem) in SHEETS.items():
        paste(user, text)
        assert list(stated(user.points)) == problem, form
        assert user.scene.by_phase, form
        assert " ".join(user.markers.names) == SHEETS[form].names, form
        if user.points.classes:
            assert all("/" in label for label in user.markers.labels), form


def test_the_table_of_weights_follows_the_cursor_and_is_copied_as_formulas(user):
    paste(user, SHEET)
    user.push("Charts")
    user.pick("What this panel shows", "Table of weights")
    user.press("Right", "Right")
    assert "1/8" in user.card
    user.press("Right", "Right")
    assert columns_of(user) == [list("ABCD"), START]
    user.press("Right")
    assert columns_of(user) == [list("ABCD"), START, AFTER_ONE]
    user.push("Copy")
    lines = QApplication.clipboard().text().splitlines()
    assert lines[:2] == ["point\tstart\tafter 1", "A\t=1/8\t=1/14"]


def test_the_table_of_weights_is_exported_whole(user, tmp_path):
    paste(user, SHEET.replace("B", "=B"))
    for name in ("weights.csv", "weights.tex"):
        with answering(user, naming(tmp_path / name)):
            user.choose("File", "Export", "Table of weights…")
    rows = list(csv.DictReader((tmp_path / "weights.csv").read_text("utf-8-sig").splitlines()))
    assert float(rows[0]["after_1"]) == pytest.approx(1 / 14)
    assert "after_50" in rows[0]
    assert "A & 1/8 & 1/14 & " in (tmp_path / "weights.tex").read_text()
    user.choose("File", "Export", "Copy the table of weights")
    assert "\n'=B\t=1/4\t=1/7\t" in QApplication.clipboard().text()


def test_names_and_starting_weights_are_typed_and_saved(user, tmp_path):
    paste(user, "x y\n1 +\n2 +\n3 -\n4 +")
    user.choose("Edit", "Table of points", "Name the points A, B, C")
    user.choose("Edit", "Table of points", "Give starting weights")
    for row, column, text in ((1, 1, "Bo"), (0, 4, "1/8"), (2, 4, "1/2"), (3, 4, "1/8")):
        retype(user, row, column, text)
    assert columns_of(user)[4] == list(user.markers.labels) == START
    retype(user, 0, 1, "Bo")
    assert "already a point called “Bo”" in user.toast
    user.push("Add a row")
    user.press("Esc")
    assert user.markers.names == ("A", "Bo", "C", "D", "B")
    write_document(path := tmp_path / "sheet.ensemble", user.session.document)
    assert stated(read_document(path).scene.data.points) == stated(user.points)


def test_a_table_is_typed_from_nothing_with_a_new_column_of_yes_and_no(user):
    user.press("Ctrl+L")
    user.choose("Edit", "Table of points", "Add a column")
    type_on(user, "smokes")
    header = table_of(user).horizontalHeader()
    spot = QPoint(header.sectionViewportPosition(1) + 12, 8)
    QTest.mouseClick(header.viewport(), LEFT, pos=spot)
    QTest.mouseDClick(header.viewport(), LEFT, pos=spot)
    type_on(user, "pain")
    user.push("Add a row")
    type_on(user, "T", "30", "yes", "ill", "F", "45", "no", "well", "T", "1/2", "no", "ill")
    rows = "T,30,yes,ill; F,45,no,well; T,0.5,no,ill"
    assert stated(user.points)[:2] == ("pain,x₂,smokes,y", rows)
    assert user.points.classes == ("ill", "well")
    assert user.model.estimator_errors_.tolist() == [0]


def test_a_table_is_typed_as_text(user):
    def type_sheet(dialog):
        field = dialog.findChild(QPlainTextEdit)
        for line in SHEET.splitlines():
            QTest.keyClicks(field, line)
            QTest.keyClick(field, "\r")
        dialog.accept()

    with answering(user, type_sheet, lambda _: user.push("Open")):
        user.choose("File", "Type a table…")
    assert (user.markers.names, list(user.markers.labels)) == (tuple("ABCD"), START)


def test_a_new_column_comes_into_sight_and_escape_keeps_its_name(user):
    paste(user, SHEETS["yes and no, with names of two words"].text)
    user.choose("Edit", "Table of points", "Add a column")
    header = table_of(user).horizontalHeader()
    assert header.sectionViewportPosition(4) + header.sectionSize(4) <= header.width()
    QTest.keyClicks(QApplication.focusWidget(), "age")
    user.press("Esc")
    assert user.points.feature_names[-1] == "x₄"
