"""Placing, moving and removing points, and taking it all back."""

import numpy as np
import pytest
from PySide6.QtTest import QTest

from explorer.data.examples.catalog import EXAMPLES
from explorer.plotspec.marks import Shading
from tests.explorer.user import LEFT, PLAIN, RIGHT, SHIFT, class_at, move, wait_until


@pytest.fixture
def empty(user):
    user.press("Ctrl+L")
    return user


def rows(user):
    labels = (user.points.classes[place] for place in user.points.class_index)
    return [(*xy, label) for xy, label in zip(user.points.features.tolist(), labels, strict=True)]


def test_a_newcomer_is_led_from_an_empty_canvas_to_boosting(empty):
    assert "Click" in empty.plot.notice
    assert (empty.plot.bounds.x.ends, empty.plot.bounds.y.ends) == ((0, 10), (0, 10))
    empty.click(2, 2)
    assert "add another" in empty.plot.notice
    empty.click(8, 3, modifier=SHIFT)
    assert rows(empty) == [(2, 2, "+1"), (8, 3, "-1")]
    assert "Put a point among" in empty.plot.notice
    assert empty.window.transport.next.text() == "Stopped: no mistakes"
    assert empty.markers.labels == ("1/2", "1/2")
    picture = empty.picture()
    assert [class_at(picture, empty.spot(x, 6)) for x in (4.5, 5.5)] == [0, 1]
    empty.click(9, 3)
    assert "ε₁ = 1/3" in empty.card


def test_a_drag_refits_as_it_goes_and_is_one_undo(user):
    user.press("Right")
    before, picture = rows(user), user.picture()
    QTest.mousePress(user.plot_view.viewport(), LEFT, PLAIN, user.spot(6, 8))
    for x in (5, 3, 2):
        move(user.plot_view.viewport(), user.spot(x, 8), LEFT)
        wait_until(lambda x=x: user.markers.xy[2].tolist() == [x, 8])
    user.settle()
    assert "ε₁ = 1/5" in user.card
    QTest.mouseRelease(user.plot_view.viewport(), LEFT, PLAIN, user.spot(2, 8))
    user.press("Ctrl+Z")
    assert rows(user) == before
    assert np.array_equal(user.picture(), picture)
    user.press("Ctrl+Shift+Z")
    assert rows(user)[2] == (2, 8, "+1")


def test_the_cursor_keeps_its_place_through_a_one_round_fit(empty):
    for x, modifier in ((1, PLAIN), (5, SHIFT), (9, PLAIN)):
        empty.click(x, 5, modifier=modifier)
    empty.press("Right", "Right")
    empty.drag((9, 5), (3, 5))
    assert empty.position == "Round 1 of 1"
    empty.drag((3, 5), (9, 5))
    assert empty.position == "Round 3 of 50"


def test_right_click_and_the_delete_key_remove_points(user):
    user.click(1, 5, RIGHT)
    user.click(2, 2)
    user.press("Del")
    assert [row[:2] for row in rows(user)[:2]] == [(6, 8), (7, 9)]
    assert len(user.points) == 8


def test_a_class_key_relabels_the_selection_or_else_chooses_the_class(user):
    user.click(1, 5)
    user.press("2")
    assert rows(user)[0] == (1, 5, "-1")
    user.press("Esc", "2")
    user.click(5, 3)
    assert rows(user)[-1] == (5, 3, "-1")


def test_snapping_can_be_switched_off(user):
    user.click(5.3, 2.8)
    user.press("G")
    user.click(7.3, 2.8)
    assert rows(user)[-2][:2] == (5, 3)
    assert rows(user)[-1][:2] == pytest.approx((7.3, 2.8), abs=0.03)


def test_a_stroke_of_the_spray_or_the_eraser_is_one_undo(empty):
    empty.press("G", "S")
    empty.drag((2, 5), (3, 5), (4, 5))
    sprayed = rows(empty)
    assert len(sprayed) == 6
    assert all(abs(y - 5) < 1.5 for _, y, _ in sprayed)
    empty.press("E")
    empty.drag(*(row[:2] for row in sprayed))
    assert rows(empty) == []
    empty.press("Ctrl+Z")
    assert rows(empty) == sprayed
    empty.press("Ctrl+Z")
    assert rows(empty) == []


def test_clearing_and_loading_can_be_undone_with_their_view_and_step(user):
    user.press("Right", "Right")
    picture = user.picture()
    user.choose("Examples", "Moons")
    assert user.position == "Start"
    user.press("Ctrl+L")
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.position == "Round 2 of 3"
    assert np.array_equal(user.picture(), picture)


def test_undoing_an_edit_leaves_the_step_alone(user):
    user.click(5, 3)
    user.press("Right", "Right", "Ctrl+Z")
    assert user.position == "Round 2 of 3"


def test_up_to_ten_classes_and_each_keeps_its_look(user):
    add = user.window.commands.actions["add-class"]
    user.choose("Edit", "Class", "Add a class")
    user.click(10, 5)
    user.press("Right")
    assert "most votes wins" in user.card
    for x, y in ((1, 5), (2, 2), (6, 8), (7, 9), (8, 7)):
        user.click(x, y, RIGHT)
    assert user.markers.symbols.tolist() == [1] * 5 + [2]
    assert [key.text for key in user.plot.legend] == ["+1", "−1", "2 = +1"]
    for _ in range(7):
        add.trigger()
    assert len(set(user.points.classes)) == 10
    assert not add.isEnabled()


def test_one_class_against_the_rest(user):
    user.choose("Examples", "Palmer penguins")
    assert "2 rows have missing values" in user.toast
    user.set_in("Settings of AdaBoost", Classes="Gentoo against the rest")
    assert [key.text for key in user.plot.legend] == [
        "Adelie = −1",
        "Chinstrap = −1",
        "Gentoo = +1",
    ]
    assert len(user.model.classes_) == 2


def test_the_toolbar_says_how_much_of_a_table_is_shown(user):
    user.choose("Examples", EXAMPLES["breast-cancer"].title)
    assert user.find("Columns in the model").text() == "2 of 30 columns"


def test_a_stray_click_on_a_table_invents_nothing_and_says_so(user):
    user.choose("Examples", "Palmer penguins")
    user.click(34, 228)
    assert len(user.points) == 344
    assert "Placing is off" in user.toast


def test_the_view_moves_only_when_asked(user):
    view, frame = user.plot.bounds, user.plot_view.plot_items[0].frame.rect
    user.click(5, 3)
    for _ in range(8):
        user.press("Shift+Right")
        assert (user.plot.bounds, user.plot_view.plot_items[0].frame.rect) == (view, frame)
    anchor = user.spot(4, 3)
    user.wheel(4, 3, 3)
    assert user.plot.bounds.x.half == pytest.approx(view.x.half * 0.85**3)
    assert (user.spot(4, 3) - anchor).manhattanLength() <= 1
    target = user.spot(5, 4)
    user.drag((4, 3), (5, 4))
    assert (user.spot(4, 3) - target).manhattanLength() <= 2
    user.press("F")
    assert user.plot.bounds == view


def test_coincident_points_show_their_count(user):
    user.drag((2, 2), (1, 5))
    assert user.markers.stacks == ((0, 2),)


def test_each_layer_can_be_hidden(user):
    user.choose("Examples", "Moons")
    user.press(*["Right"] * 5)
    layers = ("Shading", "The ensemble's boundary", "The current learner", "Earlier learners")
    for layer in (*layers, "Rings on mistakes", "Weight as marker area"):
        before = user.picture()
        user.choose("View", "Layers", layer)
        assert not np.array_equal(user.picture(), before), layer
    assert not any(isinstance(m, Shading) and (m.filled or m.outline) for m in user.plot.marks)
    user.choose("Examples", "Ten points")
    user.choose("View", "Layers", "Weight labels (up to 30 points)")
    assert user.markers.labels == ()


def test_generated_points_have_size_flips_seed_and_pale_test_points(user):
    user.choose("Examples", "Moons")
    user.set_in("About these points", Points=100, Flipped_labels=10)
    assert (len(user.points), user.markers.flipped.sum()) == (100, 10)
    first = user.points.features
    user.set_in("About these points", Seed=5)
    assert not np.array_equal(user.points.features, first)
    user.choose("View", "Layers", "Test points")
    assert user.plot.marks[0].pale
    assert len(user.plot.marks[0].xy) == 1000


def test_the_dark_theme_is_remembered(open_window):
    open_window().choose("View", "Theme", "Dark")
    user = open_window()
    assert user.picture()[300, 300].max() < 60
    user.choose("View", "Theme", "Follow the system")
    assert user.picture()[300, 300].min() > 200


def test_your_settings_carry_over_but_those_of_a_by_hand_example_do_not(user):
    user.choose("Examples", "Moons")
    assert user.model.n_estimators == 50
    user.set_in("Settings of AdaBoost", Rounds=3, Depth=4)
    user.choose("Examples", "Blobs")
    assert (user.model.n_estimators, user.model.max_depth) == (3, 4)
