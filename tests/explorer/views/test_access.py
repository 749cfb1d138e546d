"""The keyboard, screen readers and the help sheet."""

from collections import Counter

import pytest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QApplication, QComboBox, QSlider

from explorer.document.scene import Workspace
from explorer.panels import registry


def controls_of(scope):
    kinds = (QAbstractButton, QAbstractSpinBox, QComboBox, QSlider)
    return [part for kind in kinds for part in scope.findChildren(kind) if part.isVisible()]


@pytest.mark.parametrize("workspace", Workspace)
def test_every_control_has_a_name_and_a_tooltip(user, workspace):
    user.push(workspace.heading)
    found = []
    for name in registry.panels_of(workspace):
        user.window.commands.actions[f"{workspace}.panel.{name}"].trigger()
        user.settle()
        found += [(c.accessibleName(), c.toolTip()) for c in controls_of(user.window)]
    user.push(controls_of(user.window.transport.settings)[0])
    found += [
        (c.accessibleName(), c.toolTip()) for c in controls_of(QApplication.activePopupWidget())
    ]
    user.close_popover()
    assert len(found) > 20
    assert [words for words in found if not all(words)] == []


def test_tab_reaches_every_button_and_space_presses_it(user):
    reached = set()
    for _ in range(45):
        user.press("Tab")
        reached.add(QApplication.focusWidget())
    buttons = {
        c for c in controls_of(user.window) if isinstance(c, QAbstractButton) and c.isEnabled()
    }
    assert buttons <= reached
    user.window.transport.next.setFocus()
    user.press("Space")
    assert user.position == "Round 1 of 3"
    assert not user.window.player.playing


def test_no_key_has_two_meanings(user):
    entries = (entry for menu in user.window.commands.with_keys().values() for entry in menu)
    keys = Counter(key.toString() for _, keys in dict(entries).items() for key in keys)
    assert [key for key, count in keys.items() if count > 1] == []


def test_the_help_sheet_lists_the_keys(user):
    user.press("F1")
    sheet = QApplication.activeModalWidget()
    words = " ".join(sheet.page.toPlainText().split())
    assert "PgDown, Right Next step" in words
    assert "Right-click Delete a point" in words
    user.push("Close")


def test_the_keyboard_moves_the_view_the_probe_a_point_and_a_stump(user):
    view = user.plot.bounds
    user.press("Ctrl+Right", "Ctrl++")
    assert user.plot.bounds.centre[0] == pytest.approx(view.x.at(0.6))
    assert user.plot.bounds.x.half == pytest.approx(0.85 * view.x.half)
    user.press("F")
    user.choose("View", "Layers", "Probe")
    user.press("Ctrl+Up")
    assert user.scene.probe == pytest.approx((5.5, view.y.at(0.52)))
    user.click(2, 2)
    user.press("Ctrl+Up", "Ctrl+Left")
    assert user.points.features[1].tolist() == [1, 3]
    user.press("T", "Ctrl+Left")
    assert user.scene.trial.threshold == 4.5
