"""Choosing the method, its pseudocode, pinned runs, and the models that Compare shows."""

from dataclasses import replace
from threading import current_thread, main_thread

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.cli import main
from explorer.document.timeline import Cursor, Phase
from explorer.methods.registry import METHODS
from explorer.plotspec.marks import Line
from explorer.render import listing
from explorer.storage import write_document
from tests.explorer.export.readers import svg_elements, words_in
from tests.explorer.user import LEFT, RIGHT, document_of, pixels

SETTINGS, SHOW = "Settings of AdaBoost", "Choose the models to compare"


def choose_from_title(user, title):
    def pick():
        menu = QApplication.activePopupWidget()
        action = next(a for a in menu.actions() if a.text() == title)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())

    QTimer.singleShot(0, pick)
    user.push("Choose the method")
    user.window.activateWindow()
    user.settle()


def click_panel(user, cell, share_down=0.5):
    rect = user.panel.plot_items[cell].frame.rect
    spot = QPointF(rect.center().x(), rect.top() + share_down * rect.height())
    QTest.mouseClick(user.panel.viewport(), LEFT, pos=spot.toPoint())
    user.settle()


def pin_rates(user, *rates):
    for rate in rates:
        user.set_in(SETTINGS, Learning_rate_ν=rate)
        user.press("K")


def titles(plot_view):
    return [plot.title.partition(" · ")[0] for plot in plot_view.grid.plots]


def test_the_title_chooses_the_method_and_a_panel_about_another_gives_way(user):
    choose_from_title(user, "Random forest")
    assert (user.plot.title, user.scene.panels) == ("Random forest", ("compare",))
    user.press("Ctrl+2")
    choose_from_title(user, "Bagging")
    assert (user.plot.title, user.scene.panels) == ("Bagging", ("algorithm",))
    user.press("Ctrl+3")
    assert not user.window.canvas.overlay.method.isVisible()
    assert "Algorithm" not in user.window.side.tabs


def test_only_offered_panels_are_listed(open_window, monkeypatch):
    r2 = METHODS["r2"]
    panels = tuple(replace(p, offered=lambda scene: scene.method == "r2") for p in r2.panels)
    monkeypatch.setitem(METHODS, "r2", replace(r2, panels=panels))
    user = open_window()
    user.press("Ctrl+2")
    side, entry = user.window.side, user.window.commands.actions["regress.panel.median"]
    assert "Median" in side.tabs
    assert entry.isVisible()
    choose_from_title(user, "Bagging")
    assert "Median" not in side.tabs
    assert not entry.isVisible()
    user.push("Charts")
    assert side.views[0].pages.findText("Errors and losses") == -1


@pytest.mark.parametrize("workspace", ["Ctrl+1", "Ctrl+2"])
def test_inspect_follows_another_method_and_fits_no_other(user, workspace):
    user.press(workspace)
    choose_from_title(user, "Bagging")
    user.push("Inspect")
    user.press("Right")
    user.click(*user.markers.xy[0])
    assert titles(user.panel) == ["Bagging: h₁"]
    assert list(user.session.snapshot.fits) == ["bagging"]


def test_the_algorithm_lights_its_line_and_a_click_goes_there(open_window, monkeypatch):
    threads = set()
    monkeypatch.setattr(listing, "typeset", lambda *_: threads.add(current_thread()))
    user = open_window(width=1024, height=768)
    user.push("Algorithm")
    assert threads
    assert main_thread() not in threads

    def lit():
        """Of the eight rows, those whose left end is tinted."""
        picture, rect = pixels(user.panel), user.panel.plot_items[0].frame.rect
        ys = (rect.top() + (np.arange(8) + 0.5) * rect.height() / 8).astype(int)
        return np.flatnonzero(picture[ys, int(rect.left()) + 3, 0] < 255).tolist()

    assert lit() == [0]
    user.press("Right", "Right")
    assert lit() == [7]
    click_panel(user, 0, 4.5 / 8)
    assert (user.scene.cursor, lit()) == (Cursor(2, Phase.VOTE), [4])
    click_panel(user, 0, 1.5 / 8)  # "for t = 1, …, T" is no step.
    assert lit() == [4]
    click_panel(user, 0, 0.5 / 8)
    assert user.position == "Start"
    assert titles(user.panel) == ["AdaBoost", "Error by round"]
    assert all(tab.width() >= tab.sizeHint().width() for tab in user.window.side.tabs.values())


def test_pins_are_named_restored_unpinned_and_undone(user):
    user.push("Pin this run")
    assert titles(user.panel)[0] == "AdaBoost, pinned"
    user.press("K")
    assert "pinned already" in user.toast
    assert len(user.scene.pinned) == 1
    pin_rates(user, 0.3)
    user.set_in(SETTINGS, Learning_rate_ν=1, Depth=3)
    user.press("K")
    assert titles(user.panel)[:3] == ["ν = 1, depth 1", "ν = 0.3", "depth 3"]
    choose_from_title(user, "One tree")
    assert titles(user.panel)[1] == "AdaBoost, ν = 0.3"
    click_panel(user, 1)
    settings = user.scene.settings["adaboost"]
    assert (user.scene.method, settings.learning_rate, settings.depth) == ("adaboost", 0.3, 1)
    user.choose("Step", "Unpin", "depth 3")
    assert titles(user.panel)[:3] == ["ν = 1", "ν = 0.3", "Tree"]
    user.press("Ctrl+Z", "Ctrl+Z")
    assert len(user.scene.pinned) == 3
    assert user.scene.method == "tree"


def test_a_pinned_curve_is_whole_and_refits_with_only_a_chart_open(user):
    user.push("Charts")
    user.press("K")
    user.set_in(SETTINGS, Rounds=1)
    user.press("K")
    # Three stumps get the ten points right, and one gets three wrong.
    pinned = user.panel.grid.plots[0].end_labels[:2]
    assert [(label.y, label.text) for label in pinned] == [(0.0, "3 rounds"), (0.3, "1 round")]
    user.click(7, 9, button=RIGHT)  # One of those three.
    assert user.panel.grid.plots[0].end_labels[1].y == pytest.approx(2 / 9)


def test_six_pins_are_the_limit_and_stay_legible(open_window):
    user = open_window(width=1024, height=768)
    pin_rates(user, 1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4)
    assert "limit" in user.toast
    assert len(user.scene.pinned) == 6
    *pictures, chart = user.panel.plot_items
    assert len(pictures) == 9
    assert all(item.frame.rect.height() >= 50 for item in pictures)
    assert chart.width() > 300
    dashed = {
        m.stroke for m in chart.spec.marks if isinstance(m, Line) and m.stroke.dash != "solid"
    }
    assert len({(stroke.dash, stroke.width) for stroke in dashed}) == 6 + 1  # With the tree.
    user.press("A")
    assert len(user.plot_view.plot_items) == 10
    assert all(item.frame.rect.height() >= 70 for item in user.plot_view.plot_items)


def test_a_pin_of_tied_bagging_keeps_its_size(user):
    choose_from_title(user, "Bagging")
    user.push("Settings of Bagging")
    user.push("One tree for each round")
    user.close_popover()
    user.press("K", "K")
    assert [len(user.session.snapshot.fits[run.id].ensemble) for run in user.scene.pinned] == [3]


def test_the_user_chooses_what_compare_shows(user):
    user.press("K")
    user.push(SHOW)
    user.push("Bagging")
    user.push("One tree")
    user.push("Unpin AdaBoost, pinned")
    assert titles(user.panel)[:-1] == ["Random forest"]
    assert list(user.session.snapshot.fits) == ["adaboost", "forest"]
    user.push("One tree")
    user.close_popover()
    assert titles(user.panel)[:-1] == ["One tree", "Random forest"]


def test_pins_in_a_lesson_are_presented_saved_and_exported_as_vectors(user, tmp_path):
    user.push("Algorithm")
    user.press("Ctrl+Shift+K")
    pin_rates(user, 1, 0.3)
    user.press("Ctrl+K", "F5", "PgUp")
    panel = user.window.presentation.screen.panel
    assert [label.text for label in panel.grid.plots[1].end_labels] == ["training"]
    user.press("PgDown")
    assert [label.text for label in panel.grid.plots[1].end_labels[:2]] == ["ν = 1", "ν = 0.3"]
    user.press("Esc")
    write_document(saved := tmp_path / "a.ensemble", user.session.document)
    figure = tmp_path / "a.svg"
    assert main(["export", str(saved), "--panel", "algorithm", "--out", str(figure)]) == 0
    assert all(words in words_in(figure) for words in ("ν = 1", "ν = 0.3", "reweight"))
    assert not svg_elements(figure, "image")


def test_pins_and_the_algorithm_outlast_an_empty_canvas_and_a_fit_of_no_rounds(open_window):
    user = open_window(document_of([[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]))
    user.press("K")  # No stump beats chance on these points.
    user.push("Algorithm")
    assert titles(user.panel) == ["AdaBoost", "Error by round"]
    user.press("Ctrl+L")
    assert titles(user.panel) == ["AdaBoost"]
    assert len(user.scene.pinned) == 1
