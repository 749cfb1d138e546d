"""The first screen, the icons, and the window at its smallest."""

from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QPushButton, QSlider

from explorer.data.examples.catalog import load_example
from explorer.document.scene import Layout
from explorer.methods.opening import showing
from explorer.render.card import MIN_TEXT, fits, lay_out_card
from explorer.render.theme import DARK, LIGHT
from explorer.storage.shipped_lessons import load_lesson
from explorer.views.widgets.icons import ComboBox
from tests.explorer.legibility import Proofreader
from tests.explorer.user import pixels
from tests.explorer.views.test_access import controls_of

RELEASED_CONTROLS = 35
"""On the first screen of commit 4d98d51 at 1440×900, as `controls_of` counts them."""
SMALLEST = 910, 480


def rect_of(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def card_layout(user):
    view = user.window.card.view
    return lay_out_card(view.caption, view.room)


def layout_faults(user):
    """The widgets that are squeezed, cut off by a parent, or lie over another."""
    window = user.window
    labels = [w for w in window.findChildren(QLabel) if w.isVisible() and w.text()]
    film = [window.filmstrip] * window.filmstrip.isVisible()
    parts = [*controls_of(window), *labels, *film]
    faults = []
    for part in parts:
        is_placed = part.parent() is window.canvas or isinstance(part, QSlider)
        if not is_placed and part.width() < part.sizeHint().width():
            faults.append(("squeezed", part))
        if part.visibleRegion().boundingRect() != part.rect() and part not in film:
            faults.append(("cut off", part))
    faults += [
        ("overlap", a) for a, b in combinations(parts, 2) if rect_of(a).intersects(rect_of(b))
    ]
    if film and user.film:
        page = window.filmstrip.page
        if not all(page.contains(box.geometry()) for box in window.filmstrip.item.boxes):
            faults.append(("cut off", window.filmstrip))
    if window.card.isVisible():
        room, sentence = card_layout(user).sentence, window.card.view.caption.sentence
        if not fits(sentence, room.width(), room.height(), MIN_TEXT):
            faults.append(("cut off", window.card.view))
    return [(fault, part.accessibleName() or part.text()) for fault, part in faults]


def test_the_first_screen_has_a_fifth_fewer_controls_and_one_strong_button(user):
    controls = controls_of(user.window)
    assert len(controls) <= 0.8 * RELEASED_CONTROLS
    assert [c.text() for c in controls if c.property("primary")] == ["Next round"]
    assert len(user.markers.symbols) == 10
    titles = [item.spec.title for item in user.panel.plot_items]
    assert user.panel.isVisible()
    assert {"Bagging · 100 trees", "Random forest · 100 trees"} <= set(titles)


def test_placing_a_point_and_stepping_a_round_take_one_click_each(user):
    user.click(5, 3)
    assert len(user.points) == 11
    user.push("Next")
    assert user.position == "Round 1 of 3"


def test_the_keyboard_reaches_the_tools_and_what_left_the_toolbar(user):
    user.window.toolbar.tools.setFocus()
    user.press("Space")
    menu = QApplication.activePopupWidget()
    assert isinstance(menu, QMenu)
    assert {"Erase", "Add a class", "Clear the points"} <= {a.text() for a in menu.actions()}
    QTest.keyClick(menu, Qt.Key.Key_Up)
    QTest.keyClick(menu, Qt.Key.Key_Return)
    assert len(user.points) == 0
    user.push("Undo")
    assert len(user.points) == 10


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_an_icon_takes_the_colour_of_the_themes_text(open_window, theme):
    user = open_window(None, *SMALLEST)
    user.window.appearance.choose(theme)
    play = user.find("Play", QPushButton)
    assert play.text() == ""
    middle = pixels(play)[play.height() // 2, play.width() // 2]
    assert "#{:02x}{:02x}{:02x}".format(*middle) == theme.ink
    user.window.appearance.choose(None)


@pytest.mark.parametrize("example", ["wine", "heart", "rents", "wave"])
def test_every_phase_and_panel_fits_the_smallest_window(open_window, example):
    user = open_window(showing(load_example(example), example), *SMALLEST)
    assert user.window.size().toTuple() == SMALLEST
    assert layout_faults(user) == []
    user.press("H")
    for _ in user.window.card.phases.buttons:
        user.press("Right")
        assert layout_faults(user) == []
    assert user.window.filmstrip.isVisible()
    assert user.film.result is not None
    assert user.plot_view.height() > SMALLEST[1] / 2
    for tab in user.window.side.tabs.values():
        user.push(tab)
        assert layout_faults(user) == []
    user.press("T")
    assert layout_faults(user) == []


def test_a_single_tree_leaves_the_filmstrips_room_to_the_canvas(user):
    height = user.plot_view.height()
    user.choose("Step", "On the canvas", "One tree")
    assert not user.window.filmstrip.isVisible()
    assert user.plot_view.height() > height


def test_a_low_window_shows_fewer_columns_at_a_time(open_window):
    user = open_window(showing(load_example("heart"), "heart"), *SMALLEST)
    user.press("Right", "C")
    assert layout_faults(user) == []
    assert all(item.frame.rect.height() >= 20 for item in user.plot_view.plot_items)
    user.window.resize(1440, 900)
    user.settle()
    assert len(user.plot_view.plot_items) == 6 + 1


def test_every_experiment_fits_the_smallest_window(open_window):
    user = open_window(None, *SMALLEST)
    user.press("Ctrl+3")
    experiments = user.find("Experiment", ComboBox)
    for index in range(experiments.count()):
        user.pick("Experiment", experiments.itemText(index))
        user.press("Right")
        assert layout_faults(user) == []


def test_a_lesson_fits_the_smallest_window_and_its_canvas_holds_still(open_window):
    user = open_window(load_lesson("lesson-xgboost"), *SMALLEST)
    places = {}
    for _ in range(20):
        assert layout_faults(user) == []
        if user.scene.stops[user.scene.stop].layout is Layout.PICTURE:
            place = rect_of(user.plot_view)
            assert places.setdefault(user.scene.title, place) == place
        user.press("Right")
    assert places


def test_the_window_shrinks_to_900_by_440_and_no_further(open_window):
    user = open_window(None, 1, 1)
    assert user.window.size().toTuple() == (900, 440)
    user.press("Right")
    assert layout_faults(user) == []


def test_the_list_of_columns_opens_inside_the_smallest_window(open_window):
    user = open_window(showing(load_example("heart"), "heart"), *SMALLEST)
    user.push("Columns in the model")
    assert user.window.geometry().contains(QApplication.activePopupWidget().geometry())
    user.close_popover()


def test_the_settings_open_inside_the_smallest_window(open_window):
    user = open_window(showing(load_example("dosage"), "dosage"), *SMALLEST)
    user.push(controls_of(user.window.transport.settings)[0])
    assert user.window.geometry().contains(QApplication.activePopupWidget().geometry())
    user.close_popover()


@pytest.mark.parametrize("example", ["moons", "rents", "wave"])
def test_the_cards_numbers_and_formula_keep_their_place_at_1024(open_window, example):
    user = open_window(showing(load_example(example), example), 1024, 768)
    user.press("Right", "H")
    for _ in user.window.card.phases.buttons:
        user.press("Right")
        layout = card_layout(user)
        assert layout.numbers_scale == 1
        assert layout.formula_scale >= 0.7


@pytest.mark.parametrize("size", [SMALLEST, (1440, 900)])
def test_a_notice_keeps_clear_of_the_ticks(open_window, size):
    user = open_window(showing(load_example("heart"), "heart"), *size)
    canvas = user.window.canvas
    canvas.status.say("Fitting… 10%. It is slower while the maths is compiled or loaded.", "")
    canvas.say("Pinned.")
    frame = user.plot_view.plot_items[0].frame.rect.translated(user.plot_view.pos())
    assert frame.contains(QRectF(canvas.status.geometry()))
    assert frame.contains(QRectF(canvas.toast.geometry()))


def test_small_points_stand_out_on_the_dark_heat_map(open_window):
    user = open_window(showing(load_example("friedman"), "friedman"), 1024, 768)
    user.choose("View", "Theme", "Dark")
    user.press("End")
    blue = user.picture()[..., 2]  # No colour of the heat map has more than 140.
    spots = [user.spot(*xy) for xy in user.markers.xy]
    rims = [blue[s.y() - 6 : s.y() + 7, s.x() - 6 : s.x() + 7].max() for s in spots]
    user.window.appearance.choose(None)
    assert sum(rim > 190 for rim in rims) > 0.95 * len(rims)


def test_the_votes_in_a_low_filmstrip_keep_apart(open_window, monkeypatch):
    user = open_window(showing(load_example("wave"), "wave"), 1366, 740)
    user.press("Right", "Right")
    assert user.window.transport.shows_film
    assert user.film.current == 2
    assert Proofreader(monkeypatch).faults(user.window) == []
