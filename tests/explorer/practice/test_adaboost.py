"""Attempts at AdaBoost. The numbers for `line-ten` are worked out by hand."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import groupby, product

import numpy as np
import pytest

from explorer.data.dataset import Dataset, InputError
from explorer.data.examples.catalog import load_example
from explorer.data.points import ColumnKind, Feature, Points
from explorer.document.edits import apply_change
from explorer.document.scene import Pick
from explorer.document.timeline import Cursor, Phase
from explorer.lessons.markdown import blocks_of, words_of
from explorer.lessons.route import question_at
from explorer.methods.opening import showing
from explorer.methods.questions import Marked, Numbers, OneOf, Stumps
from explorer.practice.attempt import Attempt
from explorer.practice.marking import Mark
from explorer.practice.problems import fresh_problem
from explorer.views.practice.stump_form import StumpForm

PLUS, MINUS = 0, 1
LINE = load_example("line-ten").points
"""At x = 0 … 9 the classes are + + + − − − + + + −."""


def scene_of(points=LINE, **settings):
    scene = showing(Dataset("Mine", points)).scene
    return apply_change(scene, {f"adaboost.{name}": value for name, value in settings.items()})


def cut(threshold, left=PLUS, right=MINUS, feature=0):
    return Pick(0, feature, threshold, left, right)


def at(number, topic, points=LINE, **settings):
    attempt = Attempt.of_scene(scene_of(points, **settings))
    while (attempt.step.round, attempt.step.question.topic) != (number, topic):
        attempt = attempt.next()
    return attempt


def solved(attempt, *replies):
    for reply in replies:
        attempt = attempt.answer(reply)
        assert attempt.verdict.mark is Mark.RIGHT, (attempt.step.question.text, attempt.verdict)
        attempt = attempt.next()
    return attempt


def right_reply(attempt):
    match attempt.step.solution.answer:
        case Numbers(values):
            return [f"{float(value):.4f}" for value in values]
        case Marked(rows):
            return rows
        case Stumps(best):
            return best[-1]
        case OneOf(_, chosen):
            return chosen


def test_a_whole_problem_by_hand():
    attempt = Attempt.of_scene(scene_of())
    attempt = solved(attempt, cut(2.1), {6, 7, 8}, ["0,3"], ["0.5*ln(7/3)"], ["1/14", "1/6"])
    attempt = solved(attempt, cut(8.9), {3, 4, 5}, ["3/14"], ["0.65"], ["1/22", "1/6", "7/66"])
    (x,) = attempt.step.solution.spot
    assert 3 <= x <= 8  # Only there do h₁ and h₂ disagree, and h₂ has the larger vote.
    attempt = solved(attempt, attempt.step.solution.answer.options.index("+1"))
    attempt = solved(attempt, cut(5.5, MINUS, PLUS), {0, 1, 2, 9}, ["2/11"], ["0.752"])
    (x,) = attempt.step.solution.spot
    label = "−1" if x in {3, 4, 5, 9} else "+1"
    attempt = solved(attempt, attempt.step.solution.answer.options.index(label))
    summary = attempt.summary()
    assert (attempt.finished, summary.asked, summary.unaided, summary.revisit) == (True, 16, 16, ())


def test_the_rounds_follow_whichever_tied_stump_is_chosen():
    attempt = solved(Attempt.of_scene(scene_of()), cut(8.2), {3, 4, 5}, ["0.3"], ["0.424"])
    assert attempt.step.solution.answer.rows == (0, 3)
    attempt = solved(attempt, ["0.071", "0.167"], cut(2.5), {6, 7, 8}, ["3/14"])
    assert attempt.summary().unaided == 8


@pytest.mark.parametrize(
    ("number", "topic", "settings", "reply", "cause"),
    [
        (1, "the stump", {}, cut(2.5, MINUS, PLUS), "wrong way round"),
        (1, "the stump", {}, cut(2.5, PLUS, PLUS), "class that weighs most"),
        (1, "the stump", {}, cut(3.0), "Another stump does better"),
        (2, "the stump", {}, cut(2.5), "fewest mistakes"),
        (1, "the stump", {"criterion": "gini"}, cut(8.5), "here Gini impurity decides"),
        (1, "the wrong points", {}, frozenset({0, 1, 2, 3, 4, 5, 9}), "gets right"),
        (1, "the wrong points", {}, frozenset({6, 7, 9}), "missed 1 point, and marked 1 point"),
        (3, "the wrong points", {}, frozenset({0, 1, 2}), "other side"),
        (2, "the error ε", {}, ["3/10"], "counted the points"),
        (1, "the error ε", {}, ["3"], "counted the points"),
        (2, "the error ε", {}, ["0.79"], "gets right"),
        (1, "the vote α", {}, ["0.847"], "left out the ½"),
        (1, "the vote α", {"half": False}, ["0.424"], "put in a ½"),
        (1, "the vote α", {}, ["0.184"], "log₁₀"),
        (1, "the vote α", {}, ["0.611"], "log₂"),
        (1, "the vote α", {}, ["-0.42"], "upside down"),
        (1, "the vote α", {"learning_rate": 0.3}, ["0.424"], "learning rate"),
        (1, "the new weights", {}, ["0.0655", "0.153"], "did not normalise"),
        (1, "the new weights", {"half": False}, ["0.1", "7/30"], "did not normalise"),
        (1, "the new weights", {}, ["7/58", "3/58"], "swapped"),
        (1, "the new weights", {}, ["0.153", "0.0655"], "swapped"),
        (1, "the new weights", {}, ["0.0863", "0.132"], "right points shrink too"),
        (2, "the new weights", {}, ["1/18", "11/54", "1/18"], "first round's weights"),
        (2, "the ensemble H", {}, 2, "counted the stumps"),
    ],
)
def test_each_slip_draws_its_own_message(number, topic, settings, reply, cause):
    verdict = at(number, topic, **settings).answer(reply).verdict
    assert verdict.mark is Mark.WRONG
    assert cause in verdict.message


def test_a_cause_then_a_hint_then_the_working():
    attempt, seen = at(1, "the vote α"), []
    for text in ("oops", "0.4", "0.85", "0.85", "0.18", "7"):
        attempt = attempt.answer([text])
        seen.append((len(attempt.outcome.wrong), attempt.hint_shown, attempt.working_shown))
    unhelped = [(tries, False, False) for tries in (0, 0, 1, 1)]
    assert seen == [*unhelped, (2, True, False), (3, True, True)]
    assert "½ ln(7/3) = 0.4236" in attempt.step.solution.working
    assert not attempt.answer(["0.4236"]).outcome.right


def test_the_summary_says_what_to_revisit():
    attempt = solved(Attempt.of_scene(scene_of()), cut(2.5), {6, 7, 8})
    attempt = solved(attempt.helped(), ["0.3"])
    attempt = solved(attempt.answer(["0.85"]), ["0.42"], ["1/14", "1/6"], cut(8.5), {3, 4, 5})
    attempt = solved(attempt, ["3/14"]).answer(["1.3"]).next()
    summary = attempt.summary()
    assert (summary.asked, summary.unaided) == (9, 6)
    assert [(each.topic, each.rounds, each.causes) for each in summary.revisit] == [
        ("the vote α", (1, 2), ("You left out the ½.",)),
        ("the error ε", (1,), ()),
    ]


def test_it_follows_the_learning_rate_the_half_and_the_starting_weights():
    # α = ½ · ½ ln(7/3), so the wrong points gain √(7/3) on the right ones.
    total = 7 + 3 * math.sqrt(7 / 3)
    weights = [f"1/{total}", f"sqrt(7/3)/{total}"]
    solved(at(1, "the vote α", learning_rate=0.5), ["0.2118"], weights)
    solved(at(1, "the vote α", half=False), ["ln(7/3)"], ["1/14", "1/6"])
    heavy = replace(LINE, weights=np.array([1.0] * 6 + [2.0] * 3 + [1.0]))
    solved(at(1, "the stump", heavy), cut(8.5), {3, 4, 5}, ["3/13"])


def test_three_classes_need_the_second_logarithm():
    attempt = at(1, "the vote α", Points.of(range(6), [0, 0, 0, 1, 1, 2], ("a", "b", "c")))
    assert "ln(K − 1)" in attempt.answer(["½ ln 5"]).verdict.message
    solved(attempt, ["½ ln 10"], ["1/15", "2/3"])


def test_a_stump_may_say_one_class_everywhere():
    points = Points.of(range(5), [0, 0, 1, 0, 0], ("+1", "-1"))
    for reply in (cut(9), cut(1.5, PLUS, PLUS)):
        solved(at(1, "the stump", points), reply, {2}, ["1/5"])
    by_gini = at(1, "the stump", points, criterion="gini")
    solved(by_gini, cut(2.5, PLUS, PLUS), {2}, ["1/5"])
    assert by_gini.answer(cut(0.5, PLUS, PLUS)).verdict.mark is Mark.WRONG


def test_a_perfect_stump_has_no_vote_to_ask_for():
    attempt = Attempt.of_scene(scene_of(Points.of(range(4), [0, 0, 1, 1], ("+1", "-1"))))
    assert solved(attempt, cut(1.5), frozenset()).finished


def with_categories(codes, names, classes):
    points = Points.of(codes, classes, ("+1", "-1"))
    return replace(points, columns=(Feature("kind", ColumnKind.CATEGORY, names),))


@pytest.mark.parametrize("pick", [((0,), PLUS, MINUS), ((1,), MINUS, PLUS)])
def test_a_column_of_yes_and_no_is_cut_from_either_side(pick):
    points, (group, *sides) = with_categories([0, 0, 0, 1, 1], ("no", "yes"), [0, 0, 1, 1, 1]), pick
    solved(at(1, "the stump", points), Pick(0, 0, 0.0, *sides, group), {2}, ["0.2"])


@pytest.mark.parametrize(
    ("pick", "wrong"), [(((0,), PLUS, MINUS), {2}), (((2,), MINUS, PLUS), {3})]
)
def test_an_even_category_may_go_to_either_side(pick, wrong):
    points = with_categories([0, 0, 1, 1, 2, 2], ("a", "b", "c"), [0, 0, 0, 1, 1, 1])
    group, *sides = pick
    solved(at(1, "the stump", points), Pick(0, 0, 0.0, *sides, group), wrong, ["1/6"])


@pytest.mark.parametrize(("right", "wrong"), [(PLUS, {3}), (MINUS, {4})])
def test_with_gini_an_even_side_may_say_either_class(right, wrong):
    points = Points.of([1, 1, 1, 2, 2], [0, 0, 0, 1, 0], ("+1", "-1"))
    solved(at(1, "the stump", points, criterion="gini"), cut(1.5, PLUS, right), wrong, ["1/5"])


@pytest.mark.parametrize("criterion", ["error", "gini"])
def test_the_stump_that_is_filled_in_is_right_and_each_tie_can_be_followed(qapp, criterion):
    rng = np.random.default_rng(0)
    for kinds in (2, 3, 4, 5):
        codes, classes = rng.integers(kinds, size=12), [0, 1, *rng.integers(2, size=10)]
        points = with_categories(codes, tuple("abcde"), classes)
        attempt = at(1, "the stump", points, criterion=criterion)
        form = StumpForm(attempt, stumps := attempt.step.solution.answer)
        form.reveal()
        for pick in (form.reply(), *stumps.best):
            said = [pick.left if code in pick.categories else pick.right for code in codes]
            wrong = set(np.flatnonzero(np.not_equal(said, classes)).tolist())
            solved(attempt, pick, wrong)


def test_names_stay_text():
    names = np.array([f"*{letter}*$x$" for letter in "ABCDEFGHIJ"], object)
    points = replace(LINE, names=names, columns=(Feature("_a_ `b`"),))
    solution = at(1, "the wrong points", points).step.solution
    assert "*G*$x$, *H*$x$, *I*$x$" in words_of(blocks_of(solution.working))
    assert "_a_ `b`" in words_of(blocks_of(solution.detail))


@pytest.mark.parametrize(
    ("points", "settings", "cause"),
    [
        (LINE.joined(LINE), {}, "there are 20, and 15 is the most"),
        (Points.of(np.eye(3, 7), [0, 1, 0], ("a", "b")), {}, "7 features"),
        (Points.of([1, np.nan, 3], [0, 1, 0], ("a", "b")), {}, "missing values"),
        (Points.of([1, 2.123456, 3], [0, 1, 0], ("a", "b")), {}, "2.123456 is too long"),
        (Points.of([1, 2], [0, 0], ("a", "b")), {}, "class"),
        (Points.of([1, 1, 2, 2], [0, 1, 0, 1], ("a", "b")), {}, "no better than chance"),
        (replace(LINE, weights=np.arange(10.0)), {}, "no weight"),
        (LINE, {"depth": 2}, "Set the depth to 1"),
        (LINE, {"variant": "real"}, "discrete"),
    ],
)
def test_a_refusal_names_its_cause(points, settings, cause):
    with pytest.raises(InputError, match=cause):
        Attempt.of_scene(scene_of(points, **settings))


def test_ask_first_puts_the_same_questions():
    attempt = Attempt.of_scene(scene_of(criterion="gini"))
    for cursor, steps in groupby(attempt.steps, lambda s: Cursor(s.round, s.question.phase)):
        assert question_at(attempt.scene, cursor) == " ".join(s.question.text for s in steps)
    assert "Gini" in question_at(attempt.scene, Cursor(1, Phase.FIT))


def stumps_by_error(points, weights):
    """Every stump, as its error and the rows that it gets wrong, with the least error first."""
    found = []
    for x, side in product(points.features.T, (0, 1)):
        for threshold in np.unique(x)[:-1]:
            wrong = np.flatnonzero((x <= threshold) ^ side != points.class_index).tolist()
            found.append((sum(weights[row] for row in wrong), wrong))
    return sorted(found)


@pytest.mark.parametrize("seed", range(12))
def test_a_fresh_problem_has_one_answer_in_short_fractions(seed):
    attempt = Attempt.fresh(scene_of(learning_rate=0.1, depth=3), "adaboost", seed)
    points = attempt.scene.data.points
    answers = {(step.round, step.question.topic): step.solution.answer for step in attempt.steps}
    weights = [Fraction(1, len(points))] * len(points)
    for number in (1, 2, 3):
        (error, wrong), (runner_up, _), *_ = stumps_by_error(points, weights)
        assert error < runner_up
        assert answers[number, "the wrong points"].rows == set(wrong)
        assert answers[number, "the error ε"].values == (error,)
        weights = [w / 2 / (error if i in wrong else 1 - error) for i, w in enumerate(weights)]
        assert max(weight.denominator for weight in weights) <= 160
        assert number == 3 or answers[number, "the new weights"].values == tuple(weights)


def test_fresh_problems_vary_and_come_again_from_their_seed():
    scene = scene_of(criterion="gini", half=False)
    problems = [fresh_problem(scene, "adaboost", seed) for seed in (*range(25), 0)]
    drawn = [problem.data.points for problem in problems]
    assert np.array_equal(drawn[0].features, drawn[-1].features)
    assert {len(points.columns) for points in drawn} == {1, 2}
    assert {7, 8, 9, 10} <= {len(points) for points in drawn} <= {6, 7, 8, 9, 10}
    settings = problems[0].settings["adaboost"]
    assert (settings.criterion, settings.half) == ("gini", False)


@pytest.mark.parametrize("seed", range(20))
def test_any_small_scene_can_be_finished_along_the_last_of_its_ties(seed):
    rng = np.random.default_rng(seed)
    n, width, classes = rng.integers(4, 13), rng.integers(1, 3), "abc"[: rng.integers(2, 4)]
    points = Points.of(rng.integers(0, 5, (n, width)), np.arange(n) % len(classes), tuple(classes))
    criterion, rate = str(rng.choice(["error", "gini", "entropy"])), float(rng.choice([1, 0.5]))
    scene = scene_of(points, criterion=criterion, half=bool(seed % 2), learning_rate=rate)
    attempt = Attempt.of_scene(scene)
    while not attempt.finished:
        attempt = solved(attempt, right_reply(attempt))
    assert not attempt.summary().revisit
