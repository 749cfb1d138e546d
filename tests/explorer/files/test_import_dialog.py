"""Kinds and roles, changed with the mouse and the keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from explorer.data.points import Task
from explorer.views.dialogs.import_columns import Field
from tests.explorer.files.dialogs import answering
from tests.explorer.user import LEFT, PLAIN

TABLE = "id,len,zone,times,home,pet\n" + "".join(
    f"{i + 1},{i * 1.5},{i % 3 + 1},{i % 4 + 2},{['NA', 'EU'][i % 5 % 2]},{'pq'[i % 2]}\n"
    for i in range(12)
)


@pytest.fixture
def paste(user):
    def paste_and_open(step, text=TABLE):
        QApplication.clipboard().setText(text)
        with answering(user, lambda dialog: (step(dialog), user.push("Open"))):
            user.press("Ctrl+V")

    return paste_and_open


def shown(dialog, field):
    model = dialog.columns.model()
    return [model.index(row, field).data() for row in range(model.rowCount())]


def click(dialog, row, field, modifier=PLAIN, *, on_box=False):
    view = dialog.columns
    view.scrollTo(index := view.model().index(row, field))
    cell = view.visualRect(index)
    spot = QPoint(cell.left() + 10, cell.center().y()) if on_box else cell.center()
    QTest.mouseClick(view.viewport(), LEFT, modifier, spot)


def change(dialog, row, field, text):
    click(dialog, row, field)
    menu = QApplication.activePopupWidget()
    action = next(action for action in menu.actions() if action.text() == text)
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def test_kinds_and_roles_are_shown_and_changed(user, paste):
    def step(dialog):
        assert shown(dialog, Field.KIND) == ["number"] * 4 + ["category"] * 2
        assert shown(dialog, Field.ROLE) == ["left out", *["feature"] * 4, "target"]
        assert shown(dialog, Field.VALUES)[0].startswith("(an id)  1 · 2 · 3")
        change(dialog, 2, Field.KIND, "category")
        assert "zone" in dialog.scatter.points.feature_names
        change(dialog, 3, Field.ROLE, "weights")
        click(dialog, 4, Field.NAME, on_box=True)
        assert dialog.count.text() == "2 features"

    def again(dialog):
        assert shown(dialog, Field.KIND)[2] == "category"
        assert shown(dialog, Field.ROLE)[2:5] == ["feature", "weights", "left out"]
        user.push("Cancel")

    paste(step)
    assert user.points.feature_names == ("len", "zone")
    assert user.points.columns[1].categories == ("1", "2", "3")
    assert user.points.weights[:5].tolist() == [2, 3, 4, 5, 2]
    with answering(user, again):
        user.choose("File", "Choose columns…")
    said = []
    user.session.said.connect(said.append)
    with answering(user, lambda _: user.push("Open")):
        user.choose("File", "Choose columns…")
    assert said[-1].startswith("The table was read afresh. Undo brings back")


def test_a_new_target_frees_the_old_one_and_its_kind_is_the_task(user, paste):
    def step(dialog):
        change(dialog, 3, Field.ROLE, "target")
        assert user.find("Target", QComboBox).currentText() == "times"
        assert shown(dialog, Field.KIND)[3] == "category"
        change(dialog, 3, Field.KIND, "number")
        assert user.find("Task", QComboBox).currentText() == "regress"

    paste(step)
    assert user.points.feature_names == ("len", "zone", "home", "pet")
    assert (user.points.target_name, user.points.task) == ("times", Task.REGRESS)
    assert "1 column was left out: id (an id)." in user.scene.data.notes


def test_an_impossible_choice_is_explained_and_can_be_mended_by_keyboard(user, paste):
    def step(dialog):
        user.push("Use none")
        assert "No column is a feature" in dialog.message.text()
        assert not user.find("Open").isEnabled()
        click(dialog, 0, Field.NAME)
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Space, Qt.Key.Key_Right, Qt.Key.Key_Space):
            QTest.keyClick(dialog.columns, key)
        for key in (Qt.Key.Key_Down, Qt.Key.Key_Return):
            QTest.keyClick(QApplication.activePopupWidget(), key)

    paste(step)
    assert user.points.feature_names == ("len",)
    assert len(user.points.columns[0].categories) == 12


@pytest.mark.parametrize(("typed", "zones"), [(None, 12), ("3", 8)])
def test_the_user_says_what_is_missing(user, paste, typed, zones):
    def step(_):
        if typed:
            box = user.find("Missing values", QComboBox)
            box.lineEdit().selectAll()
            QTest.keyClicks(box, typed)
            QTest.keyClick(box, Qt.Key.Key_Return)
        else:
            user.pick("Missing values", "empty cells only")

    paste(step)
    assert user.points.columns[3].categories == ("EU", "NA")
    assert np.isfinite(user.points.features[:, 1]).sum() == zones


def test_a_range_of_1000_columns_changes_at_once(user, paste):
    rows = np.random.default_rng(0).normal(size=(8, 1000)).round(2)
    text = ",".join(f"g{k}" for k in range(1000)) + ",class\n"
    text += "".join(f"{','.join(map(str, row))},{'pq'[i % 2]}\n" for i, row in enumerate(rows))

    def step(dialog):
        assert dialog.count.text() == "1,000 features"
        click(dialog, 3, Field.NAME)
        click(dialog, 1000, Field.NAME, Qt.KeyboardModifier.ShiftModifier)
        change(dialog, 999, Field.ROLE, "left out")

    paste(step, text)
    assert (user.points.feature_names, user.points.target_name) == (("g0", "g1", "g2"), "class")


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig"])
def test_the_encoding_that_was_found_has_the_name_in_the_list(user, tmp_path, encoding):
    (path := tmp_path / "pets.csv").write_text(TABLE, encoding)

    def step(dialog):
        assert user.find("Encoding", QComboBox).currentText() == "Automatic: UTF-8"
        user.push("Cancel")

    with answering(user, step):
        user.window.file_actions.open(path)
