"""A lecturer who writes a lesson, saves it and makes slides of it."""

import json
import subprocess
from shutil import which

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from explorer.cli import main
from explorer.data.dataset import InputError
from explorer.document.equality import same
from explorer.export.figure import Figure
from explorer.export.pages import every_step, every_stop
from explorer.lessons.stops import strayed
from explorer.panels.view_model import fitted
from explorer.storage import read_document, write_document
from explorer.storage.shipped_lessons import LESSONS, load_lesson
from explorer.views.dialogs import export_figure
from explorer.views.files import document_file
from explorer.views.presenter.editor import Editor
from tests.explorer.user import LEFT, wait_until
from tests.explorer.views.test_look import layout_faults, rect_of


def outline(user):
    document = user.session.document
    scenes = (document.scenes[index] for index in document.lesson)
    return [(scene.title, [stop.cursor.round for stop in scene.stops]) for scene in scenes]


def test_writing_a_lesson_and_undoing_it(user):
    user.press("Ctrl+Shift+K", "N", "Ctrl+K", "N", "Ctrl+K", "Ctrl+Shift+K")
    assert outline(user) == [("Ten points", [0, 1, 2]), ("Ten points", [2])]
    user.choose("Lessons", "Edit the lesson…")
    editor = user.window.findChild(Editor)

    def choose(row):
        spot = editor.list.visualItemRect(editor.list.item(row)).center()
        QTest.mouseClick(editor.list.viewport(), LEFT, pos=spot)
        user.settle()

    def push(name):
        user.push(next(b for b in editor.findChildren(QPushButton) if b.text() == name))

    choose(4)
    editor.fields.line.selectAll()
    QTest.keyClicks(editor.fields.line, "<b>A & B")
    push("Move up")
    assert user.window.lesson.title.text() == "<b>A & B"
    choose(4)
    QTest.keyClicks(editor.fields.caption, "One stump")
    assert (user.window.lesson.words.text, user.position) == ("One stump", "Round 1 of 3")
    push("Move down")
    assert outline(user) == [("<b>A & B", [2]), ("Ten points", [0, 2, 1])]
    user.push(user.window.transport.back)
    push("Use the current view")
    assert (outline(user)[1][1], user.window.lesson.words.text) == ([0, 2, 0], "One stump")
    choose(3)
    push("Delete")
    choose(0)
    push("Delete")
    assert outline(user) == [("Ten points", [2, 0])]
    for _ in range(7):
        push("Undo")
    assert outline(user) == [("Ten points", [0, 1, 2]), ("Ten points", [2])]
    for _ in range(4):
        push("Undo")
    assert outline(user) == []
    assert not editor.fields.caption.isEnabled()


def test_the_keys_while_writing(user, tmp_path, monkeypatch):
    monkeypatch.setattr(document_file, "path_to_save", lambda *_: tmp_path / "mine.ensemble")
    user.press("Ctrl+Shift+K", "Right")
    assert user.position == "Round 1 of 3"
    user.click(3, 3)
    user.press("Ctrl+Shift+K")
    user.choose("Lessons", "Edit the lesson…")
    editor = user.window.findChild(Editor)
    editor.fields.caption.setFocus()
    wait_until(editor.fields.caption.hasFocus, 5)
    user.press("Ctrl+K", "Ctrl+S")
    assert outline(user) == [("Ten points", [0]), ("Ten points", [1, 1])]
    assert read_document(tmp_path / "mine.ensemble").scene.stop == 1
    editor.list.setFocus()
    user.press("Up", "Up", "Up")
    user.session.change({"selection": 0})
    user.press("Del")
    assert len(user.points) == 10
    assert not user.window.isWindowModified()


@pytest.mark.parametrize("size", [(1024, 768), (1366, 768)])
def test_the_editor_stands_beside_all_that_it_edits(open_window, size):
    user = open_window(load_lesson("lesson-by-hand"), *size)
    user.press("PgDown")
    whole = rect_of(user.plot_view)
    user.choose("Lessons", "Edit the lesson…")
    assert user.window.size().toTuple() == size
    assert layout_faults(user) == []
    for part in (user.plot_view, user.window.lesson, user.window.card):
        assert rect_of(part).left() > rect_of(user.window.editor).right()
    user.push("Close")
    assert rect_of(user.plot_view) == whole
    assert user.plot_view.hasFocus()


def test_opening_a_lesson_asks_about_unsaved_work(user, monkeypatch):
    monkeypatch.setattr(document_file, "ask", lambda *_: document_file.Role.RejectRole)
    user.click(3, 3)
    user.choose("Lessons", "5. AdaBoost by hand")
    assert (outline(user), len(user.points)) == ([], 11)


def test_stops_with_their_own_points_and_selection_are_saved(user, tmp_path):
    user.press("Ctrl+K")
    user.click(3, 3)
    user.click(3, 3)
    user.press("Ctrl+K")
    write_document(path := tmp_path / "mine.ensemble", user.session.document)
    scene = read_document(path).scene
    assert [(len(s.data.points), s.selection) for s in scene.stops] == [(10, None), (11, 10)]
    assert same(scene.stops, user.scene.stops)
    assert not strayed(scene)


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_survives_saving(name, tmp_path, monkeypatch):
    monkeypatch.setattr("explorer.document.equality._WORTH_COMPARING", 10**6)  # Spam is large.
    write_document(path := tmp_path / "copy.ensemble", lesson := load_lesson(name))
    copy = read_document(path)
    assert all(same(copy.scenes[index], lesson.scenes[index]) for index in lesson.lesson)


@pytest.mark.parametrize(
    ("scene", "complaint"),
    [
        (
            {"stops": [{}, {"boosting": {"rounds": 0}}]},
            r"stops\[1\].boosting.rounds should be from",
        ),
        ({"stops": [{"panels": ["median"]}]}, r"stops\[0\].panels\[0\] should be one of"),
        ({"stops": [{"method": "r2"}]}, r"stops\[0\].method should be one of"),
        ({"stops": [{"data": {"example": "wave"}}]}, r"stops\[0\].data does not suit"),
        ({"stops": [{"selection": 10}]}, r"stops\[0\].selection is no point"),
        ({"stops": [{"title": "x"}]}, r"stops\[0\].title is not a known key"),
        ({"stops": [3]}, r"stops\[0\] should be an object"),
        ({"stops": [{}] * 201}, "stops should number at most 200"),
        ({"stops": [{}], "stop": 1}, "stop should be one of"),
        ({"stops": [{}], "title": ""}, "title should be given"),
    ],
)
def test_a_bad_stop_is_refused(scene, complaint, tmp_path):
    scenes = [{"title": "A", "workspace": "classify", **scene}]
    path = tmp_path / "bad.ensemble"
    path.write_text(json.dumps({"format": "ensemble-explorer", "version": 1, "scenes": scenes}))
    with pytest.raises(InputError, match=complaint):
        read_document(path)


def check_slides(path):
    if not which("pdftotext"):
        pytest.skip("needs pdftotext")
    text = subprocess.check_output(["pdftotext", "-raw", path, "-"], encoding="utf-8")
    pages = ["".join(page.split()) for page in text.split("\f")[:-1]]
    stops = [(s.title, stop) for s in load_lesson("lesson-by-hand").scenes for stop in s.stops]
    stops += stops[-1:] * 4  # The summary has five lines.
    assert len(pages) == len(stops) == 22
    for page, (title, stop) in zip(pages, stops, strict=True):
        assert "".join(title.split()) in page
        assert "".join(stop.caption.split()[:3]) in page


def test_the_command_line_exports_a_page_for_each_stop(qapp, tmp_path):
    assert main(["export", "--example", "lesson-by-hand", "--out", f"{tmp_path}/a.pdf"]) == 0
    check_slides(tmp_path / "a.pdf")


def test_only_the_page_of_a_stop_says_which_it_is():
    lesson = load_lesson("lesson-by-hand")
    second = every_stop(lesson)[1]
    assert second.position == "Scene 1 of 4 · stop 2 of 7"
    assert [page.position for page in every_step(fitted(lesson), False)] == [""] * 4
    assert Figure().paper(second).title == "The first round"


def test_the_dialog_exports_a_page_for_each_stop(student, tmp_path, monkeypatch):
    monkeypatch.setattr(export_figure, "path_to_save", lambda *_: tmp_path / "a.pdf")
    student.press("Ctrl+E")
    student.pick("Steps", "Every stop of the lesson")
    dialog = QApplication.activeModalWidget()
    student.push(next(b for b in dialog.findChildren(QPushButton) if b.isDefault()))
    wait_until((tmp_path / "a.pdf").exists, 20)
    check_slides(tmp_path / "a.pdf")


@pytest.mark.parametrize(
    ("command", "status", "said"),
    [
        ("trace --example lesson-bagging", 0, "first with points: “Bootstrap and Bagging”"),
        ("trace --example lesson-overfitting", 2, "no points of its own"),
        ("trace --example lesson-r2 --rounds 3", 2, "its own points and settings"),
        ("trace --example lesson", 2, "lesson-by-hand"),
        ("export --example lesson-by-hand --panel stump --out a.png", 2, "--round"),
        ("export --example moons --every stop --out a.pdf", 2, "needs a lesson"),
        ("export --example lesson-r2 --every stop --round 1 --out a.pdf", 2, "--round cannot"),
    ],
)
def test_what_the_command_line_says(command, status, said, qapp, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(command.split()) == status
    assert said in capsys.readouterr().err
