"""The gallery, by mouse and by keys."""

import numpy as np
import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from ensembles._numba.kernel import interpreter
from explorer.data.examples.catalog import EXAMPLES
from explorer.render.context import pixels_of
from explorer.render.theme import DARK, LIGHT
from explorer.render.thumbnail import thumbnail
from explorer.storage.shipped_lessons import LESSONS
from explorer.views import main_window
from explorer.views.gallery.entries import entries
from explorer.views.gallery.pictures import PICTURE
from explorer.views.gallery.tile import Tile
from tests.explorer.user import LEFT, User, class_at, wait_until

ENTRIES = {entry.command: entry for entry in entries()}


def opened(user, menu="Examples"):
    user.choose(menu, f"Gallery of {menu.lower()}…")
    wait_until(user.window.gallery.isActiveWindow, 5)
    return user.window.gallery


def shown(gallery):
    return [tile.entry.command for row in gallery.rows for tile in row]


def focused():
    return QApplication.focusWidget().accessibleName()


def type_in(text):
    for letter in text:
        QTest.keyClicks(QApplication.focusWidget(), letter)


def colours(image):
    packed = pixels_of(image).astype(int)
    return np.stack([packed >> 16, packed >> 8, packed], axis=-1) & 0xFF


def test_every_example_and_lesson_is_offered_with_a_short_line():
    assert {*EXAMPLES, *LESSONS} <= ENTRIES.keys()
    assert all(20 < len(entry.summary) <= 80 for entry in ENTRIES.values())


@pytest.mark.parametrize("name", ENTRIES)
def test_every_entry_has_a_picture(qapp, name):
    picture = thumbnail(ENTRIES[name].fitted_plot(lambda *_: None), PICTURE, LIGHT, 1.0, True)
    assert (pixels_of(picture) != 0xFFFFFFFF).mean() > 0.02


def test_one_click_opens_an_example_of_another_workspace(user):
    user.push("Choose an example")
    user.push("Regress")
    tile = user.find("Step", Tile)
    assert tile.accessibleDescription() == EXAMPLES["step"].summary
    user.push(tile)
    assert not user.window.gallery.isVisible()
    assert (user.scene.workspace, user.scene.data.title, user.model.max_depth) == (
        "regress",
        "Step",
        2,
    )


def test_one_click_sets_up_an_experiment(user):
    opened(user)
    user.push("Bias and variance")
    user.push("Five trees vote")
    assert (user.scene.workspace, user.scene.method) == ("bias-and-variance", "voting")


def test_the_lessons_menu_opens_it_on_the_lessons(user):
    gallery = opened(user, "Lessons")
    assert shown(gallery) == list(LESSONS)
    user.press("Return")
    assert user.scene.stops


def test_arrows_move_from_the_open_example_and_leave_the_window_alone(user):
    gallery = opened(user)
    assert focused() == "Ten points"
    user.press("Left", "Up", "Right")
    assert focused() == "Ten points on a line"
    user.press("Down")
    assert focused() == gallery.rows[1][1].entry.title
    user.press("Escape")
    assert not gallery.isVisible()
    assert (user.scene.data.title, user.position) == ("Ten points", "Start")


def test_typing_searches_every_page_and_enter_opens_the_first_found(user):
    gallery = opened(user)
    type_in("flow NILEx")
    assert not gallery.rows
    words = [each.text() for each in gallery.findChildren(QLabel) if each.isVisible()]
    assert words == ["No example or lesson has those words."]
    user.press("Return", "Backspace")
    assert shown(gallery) == ["nile"]
    user.press("Return")
    assert user.scene.data.title == "Flow of the Nile"


def test_it_fits_the_smallest_window_and_scrolls_to_the_focus(open_window):
    user = open_window(width=910, height=480)
    gallery = opened(user)
    assert gallery.width() <= 910
    assert gallery.height() <= 480
    for _ in shown(gallery):
        tile = QApplication.focusWidget()
        assert tile.visibleRegion().boundingRect() == tile.rect()
        user.press("Right")
    assert tile.entry.command == shown(gallery)[-1]


@pytest.mark.parametrize("theme", [LIGHT, DARK])
def test_a_picture_shows_the_fitted_regions_in_the_theme(user, theme):
    user.window.appearance.choose(theme)
    gallery = opened(user)
    type_in("diagonal")
    wait_until(lambda: not gallery.pictures.busy)
    picture = gallery.rows[0][0].picture
    corners = picture.rect().topLeft(), picture.rect().bottomRight()
    # Above the diagonal the class is +1, which is the first colour.
    assert [class_at(colours(picture), corner, theme) for corner in corners] == [0, 1]
    user.window.appearance.choose(None)


def test_the_points_stand_in_while_the_kernels_compile(qtbot, monkeypatch):
    monkeypatch.setattr(interpreter, "is_standing_in", True)
    window = main_window.MainWindow()
    qtbot.addWidget(window)
    window.show()
    window.commands.actions["example-gallery"].trigger()
    tile = User(window).find("Diagonal", Tile)
    try:
        wait_until(lambda: tile.picture is not None)
        assert (colours(tile.picture)[0, 0] == 255).all()
        assert (colours(tile.picture) < 255).any()
    finally:
        interpreter.is_standing_in = False
    wait_until(lambda: class_at(colours(tile.picture), tile.rect().topLeft()) == 0)
    QTest.mouseClick(tile, LEFT)
    assert window.session.scene.data.title == "Diagonal"
