"""Being the weak learner."""

from tests.explorer.user import RIGHT

CHOOSE = "Pick a best stump, or type one in"


def start(user):
    user.press("Right")
    user.push("Try your own stump")


def test_error_and_vote_follow_the_line(user):
    start(user)
    user.drag((2.5, 3.5), (3.4, 3.5))
    assert "ε₁ = 2/5 = 0.4 | α₁ = 0.2027" in user.card
    assert user.markers.ringed.sum() == 4
    user.push("Cancel")
    user.press("Right")
    assert "ε₁ = 3/10" in user.card


def test_a_stump_no_better_than_chance_is_explained_and_not_applied(user):
    start(user)
    user.push("Flip sides")
    assert "no better than guessing" in user.card
    assert "ε₁ = 7/10" in user.card
    assert not user.find("Accept").isEnabled()


def test_boosting_goes_on_from_a_tied_stump_until_it_is_undone(user):
    start(user)
    user.set_in(CHOOSE, Tied_for_best="−1 if x₂ ≤ 6.5, else +1")
    user.push("Accept")
    assert user.film.term(1).by_hand
    assert user.markers.ringed.nonzero()[0].tolist() == [0, 1, 8]
    user.press("Right")
    assert "ε₂ = 3/14" in user.card
    user.press("Ctrl+Z")
    assert not user.film.term(1).by_hand


def test_flipping_the_axis(user):
    start(user)
    user.push("Flip axis")
    user.push("Flip sides")
    user.drag((5, user.scene.trial.threshold), (5, 6.4))
    assert (user.scene.trial.feature, user.scene.trial.threshold) == (1, 6.5)
    assert "ε₁ = 3/10" in user.card


def test_a_pick_survives_edits_until_it_stops_beating_chance(user):
    start(user)
    user.drag((2.5, 3.5), (1.4, 3.5))
    user.push("Accept")
    user.drag((7, 9), (7, 8))
    assert "ε₁ = 2/5" in user.card
    user.click(10, 2, RIGHT)
    user.click(9, 8, RIGHT)
    assert "set aside" in user.plot.notice
    assert not user.film.term(1).by_hand


def test_the_filmstrip_shows_your_stump_and_not_the_best(user):
    user.press("T")
    (shading, _) = user.film.term(1).plot.marks
    assert shading.ensemble.trees.stump(0).threshold == 5.5


def test_stepping_on_says_that_the_stump_was_not_accepted(user):
    start(user)
    user.press("Right")
    assert "not accepted" in user.toast


def test_changing_the_settings_ends_the_trial(user):
    start(user)
    user.set_in("Settings of AdaBoost", Depth=2)
    assert not user.window.card.heading.isVisible()
