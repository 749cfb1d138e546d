"""Stepping AdaBoost on the ten points, whose numbers are known from paper."""

from collections import Counter

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

from explorer.plotspec.marks import Rule, Shading
from explorer.render.theme import LIGHT
from tests.explorer.user import LEFT, turn, wait_until

SETTINGS = "Settings of AdaBoost"
TABLE = [
    ("x₁ ≤ 2.5: +1", "ε₁ = 3/10 = 0.3", "α₁ = 0.4236", {"1/14": 7, "1/6": 3}, 3),
    ("x₁ ≤ 8.5: +1", "ε₂ = 3/14 = 0.2143", "α₂ = 0.6496", {"1/22": 4, "7/66": 3, "1/6": 3}, 3),
    (
        "x₂ ≤ 6.5: −1",
        "ε₃ = 3/22 = 0.1364",
        "α₃ = 0.9229",
        {"1/38": 1, "7/114": 3, "11/114": 3, "1/6": 3},
        0,
    ),
]


def stump_line(user):
    return next(mark for mark in user.plot.marks if isinstance(mark, Rule) and mark.low_text)


def inked_area(user, picture, row):
    """How many pixels around a point have its class's own colour."""
    centre, colour = (
        user.spot(*user.points.features[row]),
        LIGHT.colour(int(user.points.target[row])),
    )
    patch = picture[centre.y() - 26 : centre.y() + 26, centre.x() - 26 : centre.x() + 26]
    return (abs(patch - colour.getRgb()[:3]).max(axis=2) < 90).sum()


def test_opens_at_step_zero_with_a_hint(user):
    assert user.position == "Start"
    assert "Press → to begin" in user.card
    assert set(user.markers.labels) == {"1/10"}
    assert not any(isinstance(mark, Shading | Rule) for mark in user.plot.marks)


def test_each_round_shows_the_numbers_of_the_table(user):
    for cut, error, vote, weights, mistakes in TABLE:
        user.push(user.window.transport.next)
        user.push("Fit")
        assert stump_line(user).low_text == cut
        user.push("Combine")
        assert error in user.card
        assert vote in user.card
        assert Counter(user.markers.labels) == weights
        assert np.count_nonzero(user.markers.ringed) == mistakes


def test_marker_area_on_screen_is_proportional_to_weight(user):
    start = user.picture()
    user.press("End")
    end = user.picture()
    # Rows 0 and 2 are circles and rows 6 and 9 squares.
    for row, weight in ((0, 1 / 6), (2, 7 / 114), (6, 11 / 114), (9, 1 / 38)):
        assert inked_area(user, end, row) / inked_area(user, start, 0) == pytest.approx(
            10 * weight, rel=0.08
        )


def test_phases_tell_round_three(user):
    user.press("Right", "Right")
    user.push(user.window.transport.stride)
    told = {}
    for phase in ("fit", "error", "vote", "reweight", "normalise", "combine"):
        user.press("Right")
        assert user.window.card.phases.buttons[phase].isChecked()
        told[phase] = user.card, user.markers, " ".join(key.text for key in user.plot.subject)
    assert "−1 if x₂ ≤ 6.5" in told["fit"][0]
    assert told["fit"][1].ringed is None
    assert np.flatnonzero(told["error"][1].ringed).tolist() == [0, 1, 8]
    assert "α₃ = 0.9229" in told["vote"][0]
    assert "√(19/3) = 2.5166" in told["reweight"][0]
    assert told["reweight"][1].labels[0] == "1/22 → 0.114"
    assert told["reweight"][1].before[0] == pytest.approx(10 / 22)
    assert "Z₃ = 0.6863" in told["normalise"][0]
    assert "shading: h₃" in told["normalise"][2]
    assert "shading: the ensemble" in told["combine"][2]


def test_ties_are_counted(user):
    user.press("Shift+Right")
    assert user.card.startswith("3 stumps tie")


def test_going_back_shows_the_same_pixels(user):
    user.press("Right")
    first = user.picture()
    user.press("PgDown", "Shift+Right")
    assert not np.array_equal(user.picture(), first)
    user.press("PgUp", "Left")
    assert np.array_equal(user.picture(), first)


def test_play_runs_to_the_end_and_can_be_paused(user):
    user.press("Space")
    assert user.window.transport.play.text() == "Pause"
    user.press("Space")
    assert user.window.transport.play.text() == "Play"
    user.press("Right", "Right", "Space")
    wait_until(lambda: user.window.transport.play.text() == "Play")
    assert user.position == "Round 3 of 3"


def test_slider_scrubs(user):
    slider = user.window.transport.slider
    QTest.mousePress(slider, LEFT, pos=QPoint(8, slider.height() // 2))
    QTest.mouseMove(slider, QPoint(slider.width() * 2 // 3, slider.height() // 2))
    QTest.mouseRelease(slider, LEFT, pos=QPoint(slider.width() * 2 // 3, slider.height() // 2))
    assert user.position == "Round 2 of 3"


def test_the_last_round_offers_more(user):
    user.press("End")
    assert user.window.transport.next.text().startswith("More rounds")
    user.push(user.window.transport.next)
    assert user.position == "Round 4 of 10"


def test_page_keys_work_in_a_popover_whose_field_keeps_its_arrows(user):
    user.push(SETTINGS)
    user.find("Rounds").setFocus()
    user.press("Right", "PgDown")
    assert user.position == "Round 1 of 3"
    assert user.scene.settings["adaboost"].rounds == 3
    user.close_popover()


def test_learning_rate_scales_the_vote_and_ends_the_fractions(user):
    user.set_in(SETTINGS, **{"Learning rate ν": 0.5})
    user.press("Right")
    assert "α₁ = 0.2118" in user.card
    assert not any("/" in label for label in user.markers.labels)


def test_filmstrip_gives_nothing_away_and_a_click_goes_to_the_round(user):
    strip = user.window.filmstrip
    user.press("Right", "Right", "Shift+Right")
    assert [user.film.term(t).name for t in strip.item.terms] == [
        "0.42 · h₁",
        "0.65 · h₂",
        "α · h₃",
    ]
    assert user.film.term(1).short_name == "0.42 h₁"
    assert user.film.result is None
    QTest.mouseClick(strip.viewport(), LEFT, pos=strip.item.terms[1].center().toPoint())
    assert user.position == "Round 1 of 3"
    assert list(strip.item.terms) == [1]


def test_filmstrip_pages_through_a_thousand_rounds(user):
    user.choose("Examples", "Moons")
    user.set_in(SETTINGS, Rounds=1000)
    user.press("End")
    strip = user.window.filmstrip
    first = min(strip.item.terms)
    assert max(strip.item.terms) == 1000
    turn(strip.viewport(), QPoint(300, 30), 1)
    assert max(strip.item.terms) == first - 1
    QTest.mouseClick(strip.viewport(), LEFT, pos=strip.item.terms[first - 1].center().toPoint())
    assert user.position == f"Round {first - 1} of 1,000"


def test_one_feature_is_drawn_on_a_line(user):
    user.choose("Examples", "Ten points on a line")
    assert user.plot.y is None
    for error in ("3/10", "3/14", "2/11"):
        user.press("Right")
        assert error in user.card


def test_a_number_past_a_limit_becomes_the_limit_and_says_so(user):
    user.set_in(SETTINGS, Depth=35)
    assert user.scene.settings["adaboost"].depth == 20
    assert user.toast == "Depth goes from 1 to 20."


def test_the_filmstrip_follows_a_step_back_to_where_it_was_hidden(user):
    user.press("Right")
    user.window.filmstrip.hide()
    user.session.step(1)
    user.window.filmstrip.show()
    assert user.film.current == 2
    user.press("Left")
    assert user.film.current == 1
