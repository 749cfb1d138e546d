import time
from concurrent.futures import CancelledError

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from explorer.document import undo
from explorer.views.dialogs.waiting import waited_for
from tests.explorer.data.test_workbooks import xlsx, xlsx_rows
from tests.explorer.files.dialogs import answering, naming, pushing
from tests.explorer.user import LEFT, PLAIN, wait_until

TABLE = "id,a,b,kind\n1,1.5,7,p\n2,2.5,3,p\n3,,4,q\n4,4.5,9,q\n5,5.5,1,p\n6,0.5,2,q\n7,3,3,pp\n"


@pytest.fixture
def table(tmp_path):
    (path := tmp_path / "a & b.csv").write_text(TABLE)
    return path


def accepting(user):
    return lambda _: user.push("Open")


def test_saving_and_opening_gives_the_same_picture(user, tmp_path):
    user.press("Right")
    assert not user.window.isWindowModified()
    user.click(3, 8)
    assert user.window.isWindowModified()
    before = user.picture()
    with answering(user, naming(tmp_path / "week 3.1")):
        user.press("Ctrl+S")
    assert user.window.windowTitle().startswith("week 3.1.ensemble")
    assert not user.window.isWindowModified()
    user.press("Ctrl+Z")
    assert user.window.isWindowModified()
    with answering(user, pushing("Discard", "week 3.1.ensemble")):
        user.press("Ctrl+N")
    user.choose("File", "Open recent", "week 3.1.ensemble")
    assert (user.picture() == before).all()
    user.press("Ctrl+Z")
    assert len(user.points) == 11


def test_quitting_asks_only_about_edits_and_stays_if_saving_fails(user, tmp_path):
    user.choose("Examples", "Moons")
    assert not user.window.document_file.unsaved
    user.window.document_file.belongs_to(tmp_path / "gone" / "work.ensemble")
    user.session.change({"adaboost.rounds": 7}, "setting the rounds")
    with answering(user, pushing("Cancel")):
        user.press("Ctrl+Q")
    with answering(user, pushing("Save"), pushing("OK", "Cannot write")):
        user.press("Ctrl+Q")
    assert user.window.isVisible()
    with answering(user, pushing("Discard")):
        user.press("Ctrl+Q")
    assert not user.window.isVisible()


def test_edits_too_old_to_undo_still_count_as_unsaved(user, monkeypatch):
    monkeypatch.setattr(undo, "MAX_EDITS", 1)
    user.click(3, 8)
    user.click(4, 9)
    user.press("Ctrl+Z", "Ctrl+Z")
    assert len(user.points) == 11
    assert user.window.isWindowModified()


def test_a_table_is_previewed_opened_and_given_other_columns(user, table):
    def check_and_open(dialog):
        assert dialog.scatter.points.feature_names == ("a", "b")
        assert "single row" in dialog.message.text()
        user.push("Open")

    def predict_b(_):
        user.pick("Target", "b")
        user.push("Open")

    with answering(user, naming(table), check_and_open):
        user.press("Ctrl+O")
    assert "1 row" in user.toast
    assert user.points.features[:2].tolist() == [[1.5, 7], [2.5, 3]]
    user.press("Right")
    assert user.position.startswith("Round 1")
    with answering(user, predict_b):
        user.choose("File", "Choose columns…")
    assert user.points.features[:2].tolist() == [[1.5, 0], [2.5, 0]]
    assert user.points.target[:2].tolist() == [7, 3]


def test_a_shipped_table_keeps_its_credit_with_other_columns(user):
    def other(_):
        user.push("Use all")
        user.push("Open")

    user.choose("Examples", "Palmer penguins")
    with answering(user, other):
        user.choose("File", "Choose columns…")
    assert "body_mass_g" in user.points.feature_names
    assert user.scene.data.title == "Palmer penguins"
    assert "Gorman" in user.scene.data.credit


def test_a_setting_settles_what_the_reader_cannot(user):
    def settle(dialog):
        user.pick("Separator", "bar")
        assert "separator" in dialog.message.text()
        assert not user.find("Open").isEnabled()
        user.pick("Separator", "semicolon")
        user.pick("Decimal mark", "comma")
        user.push("Open")

    QApplication.clipboard().setText("x;kind\n1,234;p\n2,500;q\n3,125;p\n")
    with answering(user, settle):
        user.press("Ctrl+V")
    assert user.points.features.ravel().tolist() == [1.234, 2.5, 3.125]


def drop(user, path):
    content = QMimeData()
    content.setUrls([QUrl.fromLocalFile(str(path))])
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(QPointF(300, 300), Qt.DropAction.CopyAction, content, LEFT, PLAIN)
        QApplication.sendEvent(user.window, event)


def test_dropped_files_open_or_say_why_not_and_leave_the_points(user, table, tmp_path):
    def refuse(dialog):
        assert "empty" in dialog.message.text()
        user.push("Cancel")

    before = user.points
    (tmp_path / "empty.csv").touch()
    (tmp_path / "cut.ensemble").write_text('{"format":')
    for name, step in (
        ("empty.csv", refuse),
        ("cut.ensemble", pushing("OK", "cut short")),
        ("missing.csv", pushing("OK", "No such file")),
    ):
        with answering(user, step):
            drop(user, tmp_path / name)
        assert user.points is before
    with answering(user, accepting(user)):
        drop(user, table)
    wait_until(lambda: len(user.points) == 7, 5)


def test_another_sheet_can_be_chosen_when_one_fails(user, tmp_path):
    def other(_):
        user.pick("Sheet", "Cover")
        assert not user.find("Open").isEnabled()
        user.pick("Sheet", "Data")
        user.push("Open")

    rows = [["x", "kind"], [1, "p"], [2, "q"]]
    book = xlsx(tmp_path, Cover=xlsx_rows([["A title"]]), Data=xlsx_rows(rows))
    with answering(user, other):
        drop(user, book)
    wait_until(lambda: user.points.classes == ("p", "q"), 5)


def test_points_are_copied_pasted_and_exported(user, tmp_path):
    before = user.points
    user.press("Ctrl+C")
    assert QApplication.clipboard().text().startswith("x₁\tx₂\ty\n1.0\t5.0\t+1\n")
    with answering(user, accepting(user)):
        user.press("Ctrl+V")
    assert user.scene.data.title == "Pasted table"
    assert user.window.document_file.unsaved
    assert (user.points.features == before.features).all()
    with answering(user, naming(tmp_path / "out")):
        user.choose("File", "Export the points…")
    assert (tmp_path / "out.csv").read_text("utf-8").endswith("\n10.0,2.0,-1\n")


def test_long_work_shows_progress_and_stops_when_cancelled(user):
    stopped = []

    def endless(report):
        try:
            for _ in range(2000):
                report(0.4)
                time.sleep(0.005)
        except CancelledError:
            stopped.append(True)

    def cancel():
        wait_until(lambda: user.find("Progress").value() == 40, 5)
        user.push("Cancel")

    QTimer.singleShot(0, cancel)
    with pytest.raises(CancelledError):
        waited_for(user.window, "Reading…", endless)
    wait_until(lambda: stopped, 5)


def test_saving_other_data_asks_for_a_name_and_leaves_the_open_file_alone(user, tmp_path):
    with answering(user, naming(tmp_path / "homework")):
        user.press("Ctrl+S")
    homework = (tmp_path / "homework.ensemble").read_bytes()
    user.choose("Examples", "Moons")
    with answering(user, naming(tmp_path / "moons")):
        user.press("Ctrl+S")
    assert (tmp_path / "homework.ensemble").read_bytes() == homework
    assert (tmp_path / "moons.ensemble").exists()
