"""Saving and exporting lose nothing and give nothing away."""

import codecs
import errno
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QFileDialog, QSpinBox

from explorer.cli import main
from explorer.controllers.recovery import Recovery
from explorer.data.dataset import Columns
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points, Task
from explorer.data.points_csv import points_csv
from explorer.data.readers.load import load
from explorer.export import figure
from explorer.methods.opening import new_document, showing
from explorer.storage import read_document, write_document
from tests.explorer.export.readers import pdf_pages, tool, words_in
from tests.explorer.files.dialogs import answering, naming, pushing
from tests.explorer.user import document_of

TABLE = "id,a,b,note,kind\n1,1,7,u,p\n2,2,3,v,q\n3,3,4,w,p\n4,4,9,x,q\n"
POINTS, ROUNDS = ("File", "Export the points…"), ("File", "Export", "Table of rounds…")


@pytest.fixture
def path(tmp_path):
    write_document(path := tmp_path / "work.ensemble", new_document())
    return path


def count_in(path):
    return len(read_document(path).scene.data.points)


@pytest.mark.parametrize("opened_by", ["command line", "menu"])
def test_save_asks_when_the_file_has_changed_since_it_was_read(user, path, opened_by):
    (
        user.window.file_actions.open
        if opened_by == "menu"
        else user.window.document_file.belongs_to
    )(path)
    user.settle()
    user.click(3, 8)
    write_document(path, document_of([1, 2, 3], [0, 1, 0]))
    with answering(user, pushing("Cancel", "has changed")):
        user.press("Ctrl+S")
    assert count_in(path) == 3
    with answering(user, pushing("Replace", "has changed")):
        user.press("Ctrl+S")
    assert count_in(path) == 11
    path.touch()
    user.click(4, 9)
    with answering(user):
        user.press("Ctrl+S")
    assert count_in(path) == 12


@pytest.mark.parametrize("replace", ["clear", "clear drawn points", "open the same example"])
def test_save_asks_for_a_name_once_the_data_is_replaced(user, path, replace):
    if replace == "clear drawn points":
        user.press("Ctrl+L")
    user.click(3, 8)
    write_document(path, user.session.document)
    user.window.document_file.belongs_to(path)
    before = path.read_bytes()
    if replace == "open the same example":
        user.window.commands.actions["ten-points"].trigger()
    else:
        user.press("Ctrl+L")
    user.click(4, 9)
    with answering(user, naming(path.with_name("other"))):
        user.press("Ctrl+S")
    assert path.read_bytes() == before
    assert count_in(path.with_name("other.ensemble")) == len(user.points)


@pytest.mark.parametrize("command", [POINTS, ROUNDS])
def test_no_export_replaces_the_table_or_the_document(open_window, path, command):
    (table := path.with_name("marks.csv")).write_text(TABLE)
    path.with_name("link.csv").hardlink_to(table)
    user, document = open_window(showing(load(table))), path.read_bytes()
    user.window.document_file.belongs_to(path)
    for name in ("marks", "marks.csv", "link.csv", path.name):
        with answering(user, naming(path.with_name(name)), pushing("OK", "file that is open")):
            user.choose(*command)
    assert (table.read_text(), path.read_bytes()) == (TABLE, document)


@pytest.mark.parametrize("command", [POINTS, ROUNDS])
def test_the_extension_is_added_before_asking_even_on_gnome(user, tmp_path, monkeypatch, command):
    def on_gnome(dialog):
        dialog.filterSelected.emit("")
        naming(tmp_path / "week 3.1")(dialog)

    monkeypatch.setattr(QFileDialog, "selectedNameFilter", lambda _: "")
    (old := tmp_path / "week 3.1.csv").write_text("old")
    with answering(user, on_gnome, pushing("Cancel", "week 3.1.csv already exists")):
        user.choose(*command)
    assert old.read_text() == "old"
    with answering(user, on_gnome, pushing("Replace")):
        user.choose(*command)
    assert old.read_bytes().startswith(codecs.BOM_UTF8)


def test_the_chosen_filter_gives_the_extension(user, tmp_path):
    def as_latex(dialog):
        dialog.selectNameFilter("LaTeX table (*.tex)")
        naming(tmp_path / "rounds")(dialog)

    with answering(user, as_latex):
        user.choose(*ROUNDS)
    assert not (tmp_path / "rounds.tex").read_bytes().startswith(codecs.BOM_UTF8)


def test_csv_files_have_a_byte_order_mark_and_read_back(tmp_path, capsys):
    out = tmp_path / "a.csv"
    assert main(["export", "--example", "ten-points", "--out", str(out)]) == 0
    assert out.read_bytes().startswith(codecs.BOM_UTF8 + "x₁,x₂,y\n".encode())
    points = load(out).points
    assert points.feature_names == ("x₁", "x₂")
    assert (points.features == load_example("ten-points").points.features).all()
    assert main(["trace", str(out), "--format", "csv"]) == 0
    assert capsys.readouterr().out.startswith("round,")


def test_only_labels_that_would_merge_are_guarded():
    classes = ("1", "1.0", "3.1", "3.10")
    text = points_csv(Points.of(range(4), range(4), classes))
    assert text.splitlines()[1:] == ["0.0,'1", "1.0,'1.0", "2.0,3.1", "3.0,3.10"]
    assert load(text, Columns(task=Task.CLASSIFY)).points.classes == classes


@pytest.mark.parametrize(
    ("table", "columns", "secret"),
    [
        ("a,kind\n1,p\n2,q\nill,p\n4,q\n5,p\n6,q\n", Columns(), "“ill”"),
        ("a,pay,b\n4,5,2.5\n2,5,3\n3,5,7\n", Columns(target="b"), "pay"),
        ('a,kind\n"7,654",\n"1,234",p\n"2,345",q\n"3,456",p\n', Columns(), "7,654"),
    ],
)
def test_notes_that_quote_unused_cells_are_shown_but_not_saved(path, table, columns, secret):
    data = load(table, columns)
    assert secret in " ".join(data.notes)
    write_document(path, showing(data))
    (copy := Recovery.fresh(path.parent)).write(showing(data))
    copy.release()
    assert secret not in path.read_text("utf-8") + copy.path.read_text("utf-8")
    saved = " ".join(read_document(path).scene.data.notes)
    assert ("1 row was skipped" in saved) == bool(data.rows_skipped)


def test_the_seed_is_fresh_and_only_the_answers_carry_it(qapp, tmp_path, capsys):
    def seed_told(name):
        assert main(["worksheet", "--out", str(tmp_path / name)]) == 0
        return re.search(r"--seed (\d+)", capsys.readouterr().err)[1]

    seed, sheet = seed_told("a.pdf"), tmp_path / "a.pdf"
    assert seed != seed_told("b.pdf")
    assert f"seed {seed}" in words_in(tmp_path / "a-answers.pdf")
    metadata = tool("pdfinfo", sheet) + tool("pdfinfo", "-meta", sheet)
    assert not re.search(f"seed|{seed}", words_in(sheet) + metadata.decode())
    assert main(["worksheet", "--seed", seed, "--out", str(tmp_path / "c.pdf")]) == 0
    assert pdf_pages(tmp_path / "c.pdf") == pdf_pages(sheet)


def test_the_dialog_opens_with_a_fresh_seed(user):
    seeds = set()
    for _ in range(2):
        user.choose("File", "Export", "Worksheet…")
        seeds.add(user.find("Seed", QSpinBox).value())
        user.push("Cancel")
        user.window.activateWindow()
    assert len(seeds) == 2


def test_only_a_worksheets_own_answers_are_replaced(qapp, tmp_path, capsys):
    def write(seed):
        return main(["worksheet", "--seed", str(seed), "--out", str(sheet)]) == 0

    sheet, answers = tmp_path / "w.pdf", tmp_path / "w-answers.pdf"
    assert write(1)
    assert write(2)
    sheet.unlink()
    assert not write(3)
    assert "would replace" in capsys.readouterr().err
    assert "seed 2" in words_in(answers)
    assert not sheet.exists()
    for file in (sheet, answers):
        file.write_text("an exam")
    assert not write(4)
    assert answers.read_text() == sheet.read_text() == "an exam"


@pytest.mark.parametrize("name", ["a.pdf", "a.csv"])
def test_a_file_held_by_another_program_is_refused_first(qapp, tmp_path, monkeypatch, capsys, name):
    def held(*_):
        """What Windows answers. Other systems let a file that is open be replaced."""
        raise PermissionError(errno.EACCES, "The process cannot access the file")

    painted = []
    monkeypatch.setattr(figure, "paint_page", lambda *page: painted.append(page))
    if sys.platform != "win32":
        monkeypatch.setattr(Path, "rename", held)
    (out := tmp_path / name).write_text("old")
    with out.open():
        assert main(["export", "--example", "ten-points", "--out", str(out)]) != 0
    assert "close it in the other program" in capsys.readouterr().err
    assert (painted, out.read_text()) == ([], "old")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("size", [2_000, 200_000])
def test_a_write_that_fails_partway_names_the_cause_and_replaces_neither_file(tmp_path, size):
    script = f"""
import pathlib, resource, sys
from explorer.export.job import Job
def pages(size):
    yield
    return bytes(size)
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
folder = pathlib.Path(sys.argv[1])
Job({{folder / "a": pages(10), folder / "b": pages({size})}}, 2).finish()
"""
    for name in "ab":
        (tmp_path / name).write_text("old")
    command = [sys.executable, "-Bc", script, tmp_path]
    assert "File too large." in subprocess.run(command, capture_output=True, text=True).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old", "old"]
