"""Gradient and Newton boosting, and AdaBoost's variants. The numbers are from the textbooks."""

import json

import numpy as np
import pytest

from explorer.cli import main
from explorer.data.examples.catalog import load_example
from explorer.document.edits import apply_change
from explorer.document.timeline import Cursor
from explorer.methods.opening import showing
from explorer.plotspec.marks import Bars, Dots, Markers, Shading, Text
from explorer.render.marks import top_markers
from tests.explorer.user import document_of, pixels


@pytest.fixture
def stepping(open_window):
    """A window on an example, stepping by phase. In `change`, __ is the dot of a path."""

    def opened(example, **change):
        document = showing(load_example(example), example)
        change = {"by_phase": True} | {k.replace("__", "."): v for k, v in change.items()}
        return open_window(document.with_scene(0, apply_change(document.scene, change)))

    return opened


def cards(user):
    """What the card says at each step, by round and phase."""
    seen = {(0, "start"): user.card}
    while user.session.snapshot.cursor != user.session.snapshot.fit.timeline.end:
        user.press("Right")
        seen[user.scene.cursor.round, user.scene.cursor.phase.value] = user.card
    return seen


@pytest.fixture
def traced(capsys):
    def trace(line):
        assert main(["trace", "--format", "json", "--example", *line.split()]) == 0
        return json.loads(capsys.readouterr().out)

    return trace


def column(report, key):
    return [each[key] for each in report["rounds"]]


def test_li_hangs_example(stepping, traced):
    cuts = [6.5, 3.5, 6.5, 4.5, 6.5, 2.5]
    sums = ["1.9300", "0.8007", "0.4780", "0.3056", "0.2289", "0.1722"]
    said, report = (
        cards(stepping("r2-by-hand", method="gradient")),
        traced("r2-by-hand --method gradient"),
    )
    for t, (cut, total) in enumerate(zip(cuts, sums, strict=True), 1):
        assert f"x ≤ {cut} gains" in said[t, "fit"]
        assert f"Σe² = {total.removesuffix('00')}" in said[t, "combine"]
        assert f"x ≤ {cut}," in report["rounds"][t - 1]["learner"]
    assert [f"{total:.4f}" for total in column(report, "sse")] == sums


@pytest.mark.parametrize(
    ("loss", "start", "cuts", "leaves", "end", "scores"),
    [
        (
            "squared",
            1418,
            [925, 825, 925],
            ["−145.5, 582", "−92.5, 61.67", "15.42, −61.67"],
            "1195.42 ×2, 1349.58 ×2, 2000",
            [1195.42, 1195.42, 1349.58, 1349.58, 2000],
        ),
        (
            "absolute",
            1280,
            [825, 775, 925],
            ["−100, 170", "−20, 10", "−5, 540"],
            "1155, 1185, 1455 ×2, 2000",
            [1155, 1185, 1455, 1455, 2000],
        ),
    ],
)
def test_the_five_rents(stepping, traced, loss, start, cuts, leaves, end, scores):
    user, report = stepping("rents"), traced(f"rents --method gradient --loss {loss}")
    user.set_in("Settings of Gradient boosting", Loss=loss)
    said = cards(user)
    assert f"F₀ = {start}" in said[0, "start"]
    for t, (cut, pair) in enumerate(zip(cuts, leaves, strict=True), 1):
        assert f"area ≤ {cut}" in said[t, "fit"]
        assert f"c = {pair}" in said[t, "leaf"]
        assert report["rounds"][t - 1]["learner"] == pair.replace(",", f" if area ≤ {cut}, else")
    assert f"F₃ = {end}" in said[3, "combine"]
    assert (report["start"], report["scores"]) == (start, pytest.approx(scores, abs=0.005))


def test_a_large_sum_of_squares_is_given_to_six_digits(stepping):
    # 49,475 after the first tree, less 2 × 92.5² + 3 × (185/3)², is 20,954.1666…
    assert "Σe² = 20954.2" in stepping("rents", cursor=Cursor(2, "combine")).card


def test_the_four_dosages(stepping, traced):
    said = cards(stepping("dosage"))
    assert "cuts: 120.33, 4, 56.33" in said[1, "grow"]
    assert "gains 140.17" in said[1, "grow"]
    assert "F₁ = −2.65, 2.6 ×2, −1.75" in said[1, "combine"]
    report = traced("dosage --method newton --rounds 1")
    assert column(report, "gains") == ["120.33, 140.17"]
    assert report["scores"] == pytest.approx([-2.65, 2.6, 2.6, -1.75])
    assert traced("dosage --method newton --lambda 1")["rounds"][0]["gains"] == "62.49, 82.90"
    assert traced("dosage --method newton --gamma 150 --rounds 1")["scores"] == pytest.approx(
        [0.2] * 4
    )


@pytest.mark.parametrize(("gamma", "kept"), [(130, 2), (150, 0)])
def test_a_weak_split_survives_above_a_strong_one(stepping, gamma, kept):
    user = stepping("dosage", cursor=Cursor(1, "prune"), panels=("pruning",))
    user.set_in("Settings of Newton boosting (XGBoost)", γ=gamma, λ=0)
    assert f"{2 - kept} of 2 splits pruned" in user.card
    bars = [mark for mark in user.panel.grid.plots[0].marks if isinstance(mark, Bars)]
    assert bars[0 if kept else 1].x1 == pytest.approx([120.33, 140.17], abs=0.005)


def test_the_pruning_panel_shows_what_lambda_took_from_each_gain(stepping):
    user = stepping(
        "dosage", cursor=Cursor(1, "prune"), panels=("pruning",), newton__reg_lambda=1.0
    )
    kept, _, unshrunk, _ = user.panel.grid.plots[0].marks
    assert kept.x1 == pytest.approx([62.49, 82.90], abs=0.005)
    assert unshrunk.x == pytest.approx([120.33, 140.17], abs=0.005)


VARIANTS = {
    "Real AdaBoost": [
        "x₁ ≤ 2.5: 0.8047, −0.2260",
        "x₁ ≤ 8.5: 0.2941, −0.7729",
        "x₂ ≤ 6.5: −0.6686, 0.7285",
    ],
    "Gentle AdaBoost": [
        "x₁ ≤ 2.5: 1, −0.25",
        "x₂ ≤ 6.5: −0.6179, 0.6636",
        "x₁ ≤ 8.5: 0.4533, −1",
    ],
    "LogitBoost": [
        "x₁ ≤ 2.5: 2, −0.5",
        "x₂ ≤ 6.5: −1.1059, 1.5849",
        "x₁ ≤ 8.5: 0.5994, −2.7884",
    ],
}


@pytest.mark.parametrize(
    ("variant", "flag"), [*zip(VARIANTS, ["real", "gentle", "logit"], strict=True)]
)
def test_the_variants_on_ten_points(stepping, traced, variant, flag):
    user, report = stepping("ten-points"), traced(f"ten-points --variant {flag}")
    user.set_in("Settings of AdaBoost", Variant=variant)
    said = cards(user)
    assert user.plot.title == report["method"] == variant
    for t, (cut, pair) in enumerate((row.split(": ") for row in VARIANTS[variant]), 1):
        assert f"{cut} gains" in said[t, "fit"]
        assert f"c = {pair}" in said[t, "leaf"]
        assert report["rounds"][t - 1]["learner"] == pair.replace(",", f" if {cut}, else")


@pytest.mark.parametrize(
    ("example", "change"),
    [
        *(("wave", {"gradient__loss": loss}) for loss in ("square", "huber")),
        ("wave", {"gradient__loss": "quantile", "gradient__subsample": 0.5}),
        ("wave", {"method": "newton", "newton__gamma": 0.1}),
        ("moons", {"gradient__class_loss": "exponential"}),
        ("three-blobs", {}),
        ("three-blobs", {"method": "newton", "newton__subsample": 0.5}),
        *(
            ("ten-points", {"method": "adaboost", "adaboost__variant": variant})
            for variant in ("real", "gentle", "logit")
        ),
    ],
)
def test_stepping_back_gives_the_same_pixels(stepping, example, change):
    user = stepping(example, **{"method": "gradient", "panels": ("inspect",)} | change)

    def seen():
        return user.picture(), pixels(user.window.card), pixels(user.window.side)

    forward = [seen()]
    for _ in range(len(user.session.snapshot.fit.timeline.phases) + 1):
        user.press("Right")
        forward.append(seen())
        assert not np.array_equal(forward[-1][1], forward[-2][1])
    for expected in forward[-2::-1]:
        user.press("Left")
        assert all(map(np.array_equal, seen(), expected))


def test_the_residuals_are_under_the_canvas_on_one_scale(stepping):
    user = stepping("rents")
    user.press("Right")
    first = user.plot_view.grid.plots[1]
    assert top_markers(first.marks).xy[:, 1] == pytest.approx([-258, -218, -138, 32, 582])
    user.press("End")
    assert user.plot_view.grid.plots[1].bounds == first.bounds


def test_marker_area_is_the_size_of_the_residual(open_window):
    # With one point in four of class b, F₀ gives it p = ¼: residuals of ¼, ¼, ¼ and ¾.
    user = open_window(document_of(np.arange(4.0), list("aaab"), method="gradient"))
    user.press("Shift+Right")
    assert isinstance(user.markers, Markers)
    assert user.markers.areas == pytest.approx(np.array([1, 1, 1, 3]) / 1.5)


def test_the_card_says_why_newton_cannot_split_a_few_points(open_window):
    document = document_of(
        np.arange(6.0), list("aaabbb"), method="newton", cursor=Cursor(1, "grow")
    )
    card = open_window(document).card
    assert "No cut leaves Σh ≥ 1 on each side" in card
    assert "Σh = 1.5 in all" in card


def test_the_inspectors_show_each_cuts_gain_and_the_leafs_parabola(stepping):
    user = stepping("dosage", cursor=Cursor(1, "grow"), panels=("inspect",))
    _, cuts, winner = user.panel.grid.plots[0].marks
    assert (cuts.x.tolist(), winner.x) == ([15, 22.5, 30], 15)
    assert cuts.y == pytest.approx([120.33, 4, 56.33], abs=0.005)
    user.press("Right", "Right")
    user.click(20, 7)
    (leaf,) = user.panel.grid.plots
    (bottom,) = (mark for mark in leaf.marks if isinstance(mark, Dots))
    # Its points miss by 6.5 and 7.5, and at their mean they lose ½(0.5² + 0.5²).
    assert (*bottom.x, *bottom.y) == pytest.approx((7, 0.25))


def test_dragging_a_point_refits_the_sum(stepping):
    user = stepping("rents", snap=False)
    user.drag((950, 2000), (950, 1800), (950, 1500))
    assert float(user.card.rpartition("F₀ = ")[2]) == pytest.approx(
        user.points.target.mean(), abs=0.01
    )
    assert user.points.target[4] == pytest.approx(1500, abs=10)


def test_a_fit_that_diverges_keeps_its_finite_rounds(stepping):
    user = stepping("rents", gradient__learning_rate=1e6, gradient__rounds=200)
    user.press("End")
    assert user.window.transport.next.text() == "Stopped: it diverged"
    assert "Lower the learning rate" in user.plot.notice
    assert np.isfinite(user.model.predict(user.points.features)).all()


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("dosage", 0, "give --method newton"),
        ("rents --method gradient --lambda 2", 0, "--lambda has no effect"),
        ("rents --method newton --loss huber", 0, "--loss has no effect"),
        ("three-blobs --variant real", 0, "--variant has no effect"),
        ("three-blobs --method gradient --start 1", 0, "--start has no effect"),
        ("rents --method gradient --seed 1", 0, "--seed has no effect"),
        ("rents --method gradient --loss logistic", 2, "--loss must be one of: square, absolute"),
        ("moons --method newton --start 5", 2, "--start must be from 0.01 to 0.99"),
        ("moons --method newton --subsample 0", 2, "--subsample must be from 0.05 to 1"),
        ("moons --method newton --bins 1", 2, "--bins must be from 2 to 256"),
    ],
)
def test_a_flag_that_does_not_apply_is_reported(capsys, line, status, message):
    assert main(["trace", "--rounds", "2", "--example", *line.split()]) == status
    assert message in capsys.readouterr().err


@pytest.mark.parametrize("method", ["adaboost", "gradient", "newton"])
def test_the_first_phase_does_not_give_the_tree_away(stepping, method):
    user = stepping("moons", method=method, adaboost__variant="real")
    user.press("Right")
    assert [len(mark.ensemble) for mark in user.plot.marks if isinstance(mark, Shading)] == [0]


def test_the_canvas_says_when_it_cuts_between_bins(stepping):
    user = stepping("moons", method="newton")
    user.set_in("Settings of Newton boosting (XGBoost)", Cuts="between 16 bins")
    assert "cuts between 16 bins" in [entry.text for entry in user.plot.legend]
    trees = user.model.trees_
    assert len(np.unique(trees.threshold[trees.feature == 0])) < 16


def test_leaves_have_no_values_before_the_leaf_phase(stepping):
    user = stepping(
        "ten-points", adaboost__variant="real", cursor=Cursor(1, "fit"), panels=("diagram",)
    )

    def written():
        diagram = user.panel.grid.plots[0].diagram
        leaves = map(diagram.card, diagram.card(diagram.root).children)
        words = [mark.text for mark in user.plot.marks if isinstance(mark, Text)]
        return " ".join([*words, *(leaf.description for leaf in leaves)])

    assert "x₁: ≤ 2.5" in written()
    assert "0.80" not in written()
    user.press("Right")
    assert written().count("0.80") == 2


def test_the_points_set_aside_for_stopping_early_are_named_and_hollow(stepping):
    user = stepping("rents")
    user.set_in("Settings of Gradient boosting", Stop_early_after=2)
    assert "leaves out 1 point" in user.card
    mean = user.points.target[~user.markers.hollow].mean()
    assert f"F₀ = {mean:g}" in user.card


def test_pinned_runs_are_named_by_the_new_settings(stepping):
    user = stepping("dosage", panels=("compare",), compared=())
    user.press("K")
    user.set_in("Settings of Newton boosting (XGBoost)", Least_Σh=2, **{"F₀": 3})
    user.press("K")
    titles = [plot.title.partition(" · ")[0] for plot in user.panel.grid.plots[:2]]
    assert titles == ["Σh = 1, F₀ = 0.5", "Σh = 2, F₀ = 3"]


def test_a_limit_on_leaves_holds_from_the_fit_on(stepping):
    user = stepping("moons", method="gradient", gradient__leaves=3, cursor=Cursor(1, "fit"))
    assert "then x" in user.card  # The second split of two.
