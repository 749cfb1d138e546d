"""Early stops and trivial models are said in words."""

import numpy as np
import pytest

from explorer.document.timeline import Cursor
from tests.explorer.user import class_at, document_of

XOR = [(0, 0), (1, 1), (0, 1), (1, 0)]


def test_xor_is_stepped_as_far_as_the_phase_that_rejects_it(open_window):
    user = open_window(document_of(XOR, list("aabb")))
    user.press("Right")
    assert "no better than chance" in user.plot.notice
    assert user.position == "Round 1, dropped"
    assert "dropped" in user.card
    assert "ε₁ = 1/2" in user.card
    assert not user.window.card.phases.buttons["vote"].isEnabled()
    assert user.window.transport.next.text() == "Stopped: no better than chance"
    user.set_in("Settings of AdaBoost", Depth=2)
    user.press("End")
    assert "makes no mistakes" in user.plot.notice


def test_the_button_offers_the_reason_after_the_last_kept_round(open_window):
    user = open_window(document_of([0.0, 0.0, 0.0], ["1", "1", "0"]))
    user.press("End")
    assert user.position == "Round 1 of 1"
    user.push(user.window.transport.next)
    assert user.position == "Round 2, dropped"


def test_a_constant_stump_tints_the_canvas_and_says_why(open_window):
    user = open_window(document_of(np.arange(5.0), list("bbabb"), cursor=Cursor(1, "fit")))
    assert "says b everywhere" in user.card
    picture = user.picture()
    assert {class_at(picture, user.spot(x, 0.7)) for x in (0.0, 2.0, 4.0)} == {0}  # +1 is blue


def test_a_single_point_asks_for_more(open_window):
    user = open_window(document_of([(1.0, 1.0)], ["a"]))
    assert "add another" in user.plot.notice
    assert user.window.commands.actions["add-class"].isEnabled()


def test_depth_is_advised_only_where_it_can_help(open_window):
    assert (
        "deeper tree" in open_window(document_of(XOR, list("aabb"), cursor=Cursor(1))).plot.notice
    )
    notice = open_window(document_of([1.0, 1.0], list("ab"), cursor=Cursor(1))).plot.notice
    assert "commonest class" in notice
    assert "share a position" in notice


@pytest.mark.parametrize("y", [list("ababbaab"), [0.1, 0.9, 0.3, 1.4, 2.2, 1.1, 3.5, 2.6]])
def test_a_model_at_the_size_limit_says_so_and_keeps_its_rounds(open_window, monkeypatch, y):
    user = open_window(document_of(np.arange(8.0), y))
    monkeypatch.setattr("ensembles.trees.store.MAX_MODEL_NODES", 3)
    user.set_in(f"Settings of {user.session.snapshot.fit.method.title}", Rounds=20)
    user.press("End")
    assert user.position == "Round 1 of 1"
    assert "2 GB" in user.plot.notice
    assert user.window.transport.next.text() == "Stopped: the model reached 2 GB"
