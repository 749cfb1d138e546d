"""Tab reaches every control of every mode and dialog, and each has a name for screen readers."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QSlider,
    QTextEdit,
    QWidget,
)

from explorer.data.readers.load import load
from explorer.document.scene import Workspace
from explorer.methods.opening import showing
from explorer.methods.registry import methods_of
from explorer.panels import registry
from explorer.views.widgets.form import Form, PopoverField
from tests.explorer.files.dialogs import answering
from tests.explorer.practice.student import Student
from tests.explorer.user import wait_until, with_small_experiments

CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QAbstractSpinBox, QComboBox, QSlider),
    *(QLineEdit, QPlainTextEdit, QTextEdit),
)
TABLE = "name,a,b,c,y\nA,1,5,u,+\nB,2,3,v,-\nC,4,4,u,+\nD,7,1,v,-\nE,8,2,u,+"


def is_control(widget):
    """A part of another control, such as the field of a spin box, is not one."""
    is_usable = isinstance(widget, CONTROLS) and widget.isVisible() and widget.isEnabled()
    return is_usable and not isinstance(widget.parent(), CONTROLS)


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def gaps_in(window):
    """What Tab does not reach, and what has no name."""
    if not window.isActiveWindow():
        window.activateWindow()
        wait_until(window.isActiveWindow, 5)
    reached = []
    while not reached or reached[-1] not in reached[:-1]:
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        reached.append(window.focusWidget())
    for option in [w for w in reached if isinstance(w, QAbstractButton) and w.group()]:
        option.setFocus()
        for key in [Qt.Key.Key_Right] * len(option.group().buttons()):
            QTest.keyClick(window.focusWidget(), key)
            reached.append(window.focusWidget())
    controls = [w for w in window.findChildren(QWidget) if is_control(w) and w.window() is window]
    assert controls
    reached += [w for w in controls if name_of(w) == "Round"]  # The keys that step move it.
    return {
        *(f"no way to {name_of(w)} {type(w).__name__}" for w in controls if w not in reached),
        *(f"no name for {type(w).__name__}" for w in (*controls, *reached) if not name_of(w)),
    }


def popover_buttons(window):
    fields = (field for form in window.findChildren(Form) for field, _ in form._rows.values())
    return [field.widget for field in fields if isinstance(field, PopoverField)]


def gaps_in_popup(user):
    gaps = gaps_in(QApplication.activePopupWidget())
    user.close_popover()
    return gaps


@pytest.mark.parametrize("workspace", Workspace)
def test_every_method_and_panel(open_window, workspace):
    user = open_window(showing(load(TABLE)))
    user.session.edit_document(with_small_experiments(user.session.document), "shrinking")
    user.push(workspace.heading)
    run, gaps, opened = user.window.commands.run, set(), set()
    panels = registry.panels_of(workspace)
    for name in [
        *(f"method-{m.id}" for m in methods_of(workspace)),
        *(f"{workspace}.panel.{p}" for p in panels),
    ]:
        run(name)
        user.settle()
        gaps |= gaps_in(user.window)
        for button in popover_buttons(user.window):
            if is_control(button) and (key := name_of(button)) not in opened:
                opened.add(key)
                user.push(button)
                gaps |= gaps_in_popup(user)
    assert opened
    assert not gaps


def test_every_dialog(open_window):
    user, gaps = open_window(showing(load(TABLE))), {}

    def walk(dialog):
        gaps[name] = gaps_in(dialog)
        dialog.reject()

    for name in (
        *("columns", "type-table", "export-figure", "export-slides", "export-web-page"),
        *("export-worksheet", "example-gallery", "keys", "about"),
    ):
        with answering(user, walk):
            user.window.commands.run(name)
    for name in ("tick", "outline"):
        user.window.commands.run(name)
        gaps[name] = gaps_in_popup(user)
    assert {name: found for name, found in gaps.items() if found} == {}


def test_a_lesson_and_its_editor(user):
    user.press("Ctrl+K")
    assert not gaps_in(user.window)
    user.window.commands.run("edit-lesson")
    user.settle()
    assert user.find("Edit the lesson")
    assert not gaps_in(user.window)


def test_every_form_of_answer(user):
    student, forms = Student(user), set()
    student.push("My points")
    while not student.page.attempt.finished:
        if (form := type(student.page.card.form)) not in forms:
            forms.add(form)
            assert not gaps_in(user.window), form
        student.press("F2", "F2")
        student.push("Next")
    assert len(forms) > 2
    assert not gaps_in(user.window)


def test_keys_sort_by_a_column_and_rename_it(open_window):
    user = open_window(showing(load(TABLE)))
    user.window.commands.run("classify.panel.points")
    table = user.find("Table")
    table.setFocus()
    while table.model().headerData(table.currentIndex().column(), Qt.Orientation.Horizontal) != "b":
        user.press("Right")
    user.press("F3")
    assert table.rows.order.tolist() == [3, 4, 1, 2, 0]
    user.press("F3")
    assert table.rows.order.tolist() == [0, 2, 1, 4, 3]
    user.press("Shift+F2", "Z", "Return")
    assert user.points.feature_names == ("a", "z", "c")
    assert table.hasFocus()


def test_a_menu_restores_a_pinned_run(user):
    pinned = user.scene.settings["adaboost"]
    user.press("K")
    user.choose("Step", "As scikit-learn")
    user.window.commands.actions["restore-0"].trigger()
    assert user.scene.settings["adaboost"] == pinned
