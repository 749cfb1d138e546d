"""The Export menu, by real events."""

import csv
from threading import Event

import pytest
from PIL import Image
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QMessageBox, QSpinBox

from explorer.data.examples.catalog import load_example
from explorer.export.figure import Figure
from explorer.export.pages import Page
from explorer.methods.opening import showing
from explorer.views.dialogs.export_progress import ExportProgress
from tests.explorer.export.readers import drawn, pdf_pages, words_in
from tests.explorer.user import pixels, wait_until

modal = QApplication.activeModalWidget


@pytest.fixture
def saving_as(qapp):
    """Types these paths into the next file dialogs."""
    paths, watch = [], QTimer(interval=5)

    def answer():
        if paths and isinstance(dialog := modal(), QFileDialog):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setText(str(paths.pop(0)))
            QTest.keyClick(field, Qt.Key.Key_Return)

    watch.timeout.connect(answer)
    watch.start()
    yield lambda *more: paths.extend(more)
    watch.stop()
    assert not paths


def opened(user, command):
    user.choose("File", "Export", command)
    wait_until(lambda: modal() is not None, 5)
    return modal()


def type_number(user, name, number):
    field = user.find(name, QSpinBox)
    field.selectAll()
    QTest.keyClicks(field, str(number))


def export(user):
    user.push("Export…")
    wait_until(lambda: modal() is None, 30)


def test_a_figure_is_previewed_and_written(user, saving_as, tmp_path):
    user.press("Right", "Right")
    dialog = opened(user, "Figure or animation…")
    assert dialog.summary.text() == "Round 2 of 3 · Combine."
    light = pixels(dialog.preview)
    user.pick("Theme", "Dark")
    dark = pixels(dialog.preview)
    assert dark.mean() < light.mean() - 100
    user.push("Step card")
    assert (pixels(dialog.preview) != dark).any()
    type_number(user, "Width", 900)
    type_number(user, "Height", 500)
    saving_as(tmp_path / "figure")
    export(user)
    picture = drawn(tmp_path / "figure.png")
    assert picture.shape == (500, 900, 3)
    assert picture[0].max() < 60
    assert user.toast == "Wrote figure.png."


def test_a_closed_panel_is_fitted_for_the_figure_and_stays_closed(user, saving_as, tmp_path):
    user.press("End")
    dialog, panels = opened(user, "Figure or animation…"), user.scene.panels
    user.pick("Format", "SVG drawing")
    user.pick("Show", "AdaBoost.R2")
    wait_until(dialog.export.isEnabled)
    saving_as(tmp_path / "a.svg")
    export(user)
    assert "Weighted median" in words_in(tmp_path / "a.svg")
    assert user.scene.panels == panels


def test_steps_and_format_follow_each_other(user, saving_as, tmp_path):
    dialog = opened(user, "Figure or animation…")
    user.pick("Steps", "Every phase")
    assert user.find("Format").currentText() == "PDF document"
    assert dialog.summary.text().startswith("19 pages")
    user.pick("Format", "PNG image")
    assert user.find("Steps").currentText() == "This step"
    user.pick("Format", "GIF animation")
    saving_as(tmp_path / "a.gif")
    export(user)
    with Image.open(tmp_path / "a.gif") as image:
        assert (image.n_frames, image.size) == (4, (960, 600))


@pytest.fixture
def exporting(open_window, saving_as, tmp_path):
    """A user whose export of 51 pages is under way."""
    user = open_window(showing(load_example("moons"), "moons"))
    opened(user, "Figure or animation…")
    user.pick("Steps", "Every round")
    (tmp_path / "out").mkdir()
    saving_as(tmp_path / "out" / "a.pdf")
    user.push("Export…")
    wait_until(lambda: isinstance(modal(), ExportProgress) and modal().bar.value() > 1, 10)
    assert modal().bar.value() < modal().bar.maximum() == 51
    return user


def test_a_long_export_shows_progress_and_can_be_cancelled(exporting, tmp_path):
    exporting.push("Cancel")
    assert not isinstance(modal(), ExportProgress)
    exporting.push("Cancel")
    assert modal() is None
    assert not any((tmp_path / "out").iterdir())


def test_a_page_that_is_being_fitted_can_be_cancelled(user, tmp_path):
    fitting, stopped = Event(), Event()

    def endless_fit(document, progress):
        fitting.set()
        try:
            while not stopped.wait(0.001):
                progress(0.5)
        finally:
            stopped.set()

    job = Figure().job([Page(user.session.snapshot, fit=endless_fit)], tmp_path / "a.pdf")
    ExportProgress(user.window, job).open()
    wait_until(fitting.is_set, 10)
    user.push("Cancel")
    wait_until(stopped.is_set, 10)
    assert not (tmp_path / "a.pdf").exists()


def test_a_failed_export_says_why_and_keeps_the_settings(exporting, tmp_path):
    (tmp_path / "out").rmdir()
    wait_until(lambda: isinstance(modal(), QMessageBox), 30)
    assert modal().text().startswith("Cannot write")
    QTest.keyClick(modal(), Qt.Key.Key_Escape)
    assert exporting.find("Steps").currentText() == "Every round"
    exporting.push("Cancel")


def test_the_figure_goes_to_the_clipboard_on_white(user):
    user.choose("View", "Theme", "Dark")
    user.choose("File", "Export", "Copy the canvas as a figure")
    image = QApplication.clipboard().image()
    assert (image.width(), image.pixelColor(0, 0).name()) == (1920, "#ffffff")
    user.press("Ctrl+E")
    type_number(user, "Width", 700)
    user.push("Copy")
    assert QApplication.clipboard().image().width() == 700
    QApplication.clipboard().clear()


def test_the_rounds_are_written_as_csv_and_latex(user, saving_as, tmp_path):
    for name in ("a.csv", "a.tex"):
        saving_as(tmp_path / name)
        user.choose("File", "Export", "Table of rounds…")
    rows = csv.DictReader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert [float(row["error"]) for row in rows] == pytest.approx([3 / 10, 3 / 14, 3 / 22])
    assert "3 & 0.1364 & 0.9229" in (tmp_path / "a.tex").read_text("utf-8")


def test_worksheets_are_written_and_older_answers_are_not_replaced(user, saving_as, tmp_path):
    opened(user, "Worksheet…")
    type_number(user, "Problems", 2)
    type_number(user, "Seed", 41)
    saving_as(tmp_path / "a.pdf")
    export(user)
    opened(user, "Worksheet…")
    user.pick("Points", "On the canvas")
    (tmp_path / "a.pdf").unlink()
    saving_as(tmp_path / "a.pdf", tmp_path / "key.pdf")
    export(user)
    assert "Problem 2 · seed 41" in pdf_pages(tmp_path / "a-answers.pdf")[1]
    assert "3/22" in words_in(tmp_path / "key.pdf")


def test_a_worksheet_is_on_the_chosen_method(user, saving_as, tmp_path):
    opened(user, "Worksheet…")
    user.pick("Method", "One tree")
    user.pick("Points", "On the canvas")
    saving_as(tmp_path / "a.pdf")
    export(user)
    (answers,) = pdf_pages(tmp_path / "a-answers.pdf", "-layout")
    assert "One tree by hand" in answers
    assert "log₂(5/10) = 1" in " ".join(answers.split())  # Five of the ten are in each class.


def test_a_worksheet_on_adaboost_can_be_drawn_from_another_workspace(open_window):
    user = open_window(showing(load_example("wave"), "wave"))
    dialog = opened(user, "Worksheet…")
    user.pick("Method", "AdaBoost")
    assert dialog.export.isEnabled()
    user.pick("Points", "On the canvas")
    assert "these points are for regression" in dialog.summary.text()


def test_too_many_points_for_a_worksheet_is_said_in_the_dialog(open_window):
    user = open_window(showing(load_example("moons"), "moons"))
    dialog = opened(user, "Worksheet…")
    user.pick("Points", "On the canvas")
    assert "there are 200" in dialog.summary.text()
    assert not dialog.export.isEnabled()
    user.push("Cancel")


def test_a_web_page_has_every_round(user, saving_as, tmp_path):
    dialog = opened(user, "Web page…")
    assert dialog.summary.text() == "4 steps, from the start to the end."
    assert not user.find("Width", QSpinBox).isEnabled()
    saving_as(tmp_path / "class")
    export(user)
    assert (tmp_path / "class.html").read_text(encoding="utf-8").count("<section") == 4


def test_slides_are_offered_as_a_pdf_of_every_stop(user):
    user.choose("Lessons", "5. AdaBoost by hand")
    dialog = opened(user, "Slides as PDF…")
    assert any("22 pages" in each.text() for each in dialog.findChildren(QLabel))
    dialog.reject()
