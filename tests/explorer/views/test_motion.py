"""A step in motion. The tests hold its clock, and set the time themselves."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from explorer.render.marks import top_markers
from explorer.views.main_window import MainWindow
from explorer.views.plot.motion import Motion
from tests.explorer.user import LEFT, document_of, move, pixels


@pytest.fixture(autouse=True)
def _held_clock(monkeypatch):
    monkeypatch.setattr(Motion, "start", lambda self: (super(Motion, self).start(), self.pause()))


@pytest.fixture
def moving(user):
    user.choose("View", "Motion")
    return user


def painted(user):
    pixels(user.plot_view)
    return user.plot_view.plot_items[0].box.marks_item.image.shapes


def at(user, milliseconds):
    user.plot_view.motion.setCurrentTime(milliseconds)
    return pixels(user.plot_view)


def test_markers_grow_and_shrink_to_their_new_weights(moving):
    moving.press("Right")
    # Three of ten points are wrong: their areas go from 1 to 10/6, and the others' to 10/14.
    for milliseconds, share in ((0, 1 / 4), (75, 13 / 16), (150, 1)):
        at(moving, milliseconds)
        areas = np.sort(top_markers(painted(moving).marks).areas)
        assert areas == pytest.approx([1 - share * 2 / 7] * 7 + [1 + share * 2 / 3] * 3)


def test_the_new_learner_fades_in_from_the_first_frame(moving):
    view = moving.scene.view
    spot = moving.spot(view.x.at(0.97), view.y.at(0.03))
    pictures = [pixels(moving.plot_view)]
    moving.press("Right")
    pictures += [at(moving, milliseconds) for milliseconds in (0, 75, 150)]
    paper, first, middle, last = (picture[spot.y(), spot.x()] for picture in pictures)
    assert abs(last - paper).max() > 30
    assert first == pytest.approx(paper + (last - paper) / 4, abs=2)
    assert middle == pytest.approx(paper + (last - paper) * 13 / 16, abs=2)


def test_a_key_during_the_motion_steps_at_once_and_it_ends_on_the_still_picture(user):
    user.press("Right", "Right")
    still = pixels(user.plot_view)
    user.press("Home")
    user.choose("View", "Motion")
    user.press("Right")
    at(user, 40)
    user.press("Right")
    assert user.position == "Round 2 of 3"
    assert not np.array_equal(at(user, 0), still)
    assert np.array_equal(at(user, 150), still)


def test_the_filmstrip_follows_a_moment_later(moving):
    moving.press("Right", "Right")
    assert moving.film.current == 2


def test_a_jump_and_a_drag_of_the_slider_do_not_move(moving):
    moving.press("End")
    assert painted(moving).fade is None
    slider = moving.window.transport.slider
    QTest.mousePress(slider, LEFT, pos=QPoint(slider.width() - 8, slider.height() // 2))
    move(slider, end := QPoint(2 * slider.width() // 3, slider.height() // 2), LEFT)
    assert moving.position == "Round 2 of 3"
    assert painted(moving).fade is None
    QTest.mouseRelease(slider, LEFT, pos=end)


def test_many_points_do_not_move(open_window):
    x = np.random.default_rng(0).random((2001, 2))
    user = open_window(document_of(x, x.sum(axis=1) > 1, panels=()))
    user.choose("View", "Motion")
    user.press("Right")
    assert painted(user).fade is None


def test_motion_is_on_until_it_is_switched_off_and_that_is_remembered(qtbot, user):
    qtbot.addWidget(first := MainWindow(None))
    assert first.appearance.motion
    user.choose("View", "Motion")
    user.choose("View", "Motion")
    user.press("Right")
    assert painted(user).fade is None
    qtbot.addWidget(later := MainWindow(None))
    assert not later.appearance.motion
