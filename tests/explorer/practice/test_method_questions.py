"""The questions and problems of trees, Bagging, AdaBoost.R2, and gradient and Newton boosting."""

import re
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from explorer.data.dataset import Dataset, InputError
from explorer.data.examples.catalog import load_example
from explorer.data.points import ColumnKind, Feature, Points
from explorer.document.edits import apply_change
from explorer.document.scene import Workspace
from explorer.lessons.markdown import blocks_of, words_of
from explorer.methods.opening import opening_scene, showing
from explorer.methods.questions import Numbers, OneOf
from explorer.methods.registry import METHODS
from explorer.practice.attempt import Attempt
from explorer.practice.expressions import MAX_LENGTH, read
from explorer.practice.marking import Mark, mark
from explorer.practice.picture import picture
from explorer.practice.problems import why_not
from explorer.render.latex_errors import why_not_typeset
from tests.explorer.practice.textbook import Solver, number

CLASSIFY, REGRESS = Workspace.CLASSIFY, Workspace.REGRESS
KINDS = [
    (method, workspace)
    for method in ("tree", "bagging", "forest", "r2", "gradient", "newton")
    for workspace in METHODS[method].workspaces
]
SEEDS = 12
opening = cache(opening_scene)
pytestmark = pytest.mark.usefixtures("kernels")


def scene_of(data, method, **settings):
    if isinstance(data, str):
        scene = showing(load_example(data), data).scene
    else:
        scene = replace(opening(Workspace(data.task)), data=Dataset("Mine", data))
    key = METHODS[method].settings_key
    return apply_change(scene, {"method": method} | {f"{key}.{k}": v for k, v in settings.items()})


def attempt_on(data, method, **settings):
    return Attempt.of_scene(scene_of(data, method, **settings))


def solutions(attempt, topic):
    return [step.solution for step in attempt.steps if step.question.topic == topic]


def values(attempt, topic):
    return [value for solution in solutions(attempt, topic) for value in solution.answer.values]


def choices(attempt, topic):
    return [each.answer.options[each.answer.chosen] for each in solutions(attempt, topic)]


def near(*expected, within=0.005):
    return pytest.approx(expected, abs=within)


EIGHT = Points.of(range(1, 9), [0, 0, 1, 0, 1, 1, 1, 1], ("+1", "-1"))
FIVE = Points.of(range(1, 6), [1, 3, 9, 10, 17])


def test_the_five_rents_of_parr_and_howard():
    attempt = attempt_on("rents", "gradient")
    assert values(attempt, "the start F₀") == [1418]
    assert values(attempt, "the residuals")[:5] == [-258, -218, -138, 32, 582]
    assert choices(attempt, "the cut") == ["area ≤ 925", "area ≤ 825", "area ≤ 925"]
    assert values(attempt, "the leaves") == near(-145.5, 582, -92.5, 61.67, 15.42, -61.67)
    assert values(attempt, "the new sum F")[10:] == near(1195.42, 1195.42, 1349.58, 1349.58, 2000)


def test_the_rents_with_the_absolute_loss():
    attempt = attempt_on("rents", "gradient", loss="absolute")
    assert values(attempt, "the start F₀") == [1280]
    assert values(attempt, "the residuals")[:5] == [-1, -1, 0, 1, 1]
    assert values(attempt, "the leaves") == [-100, 170, -20, 10, -5, 540]


def test_the_dosages_of_statquest():
    attempt = attempt_on("dosage", "newton", rounds=1)
    assert not solutions(attempt, "the start F₀"), "It is given."
    assert values(attempt, "the slopes g") == [10.5, -6.5, -7.5, 7.5]
    assert values(attempt, "the gain") == near(120.33)
    assert values(attempt, "the leaves") == near(-10.5, 7, -7.5)
    assert values(attempt, "the new sum F") == near(-2.65, 2.6, 2.6, -1.75)
    assert values(attempt_on("dosage", "newton", rounds=1, reg_lambda=1), "the gain") == near(62.49)


@pytest.mark.parametrize(
    ("gamma", "fate", "cause"),
    [
        (100, "it stays", "least gain"),
        (130, "it stays", "above a strong one"),
        (150, "it is pruned", "less than γ goes"),
    ],
)
def test_a_weak_split_stays_only_above_a_strong_one(gamma, fate, cause):
    attempt = attempt_on("dosage", "newton", rounds=1, gamma=gamma)
    assert choices(attempt, "pruning") == [fate]
    assert cause in solutions(attempt, "pruning")[0].mistakes[0].cause


@pytest.mark.parametrize(
    ("loss", "mean_losses", "beta", "vote"),
    [
        ("linear", (0.4340, 0.4670, 0.4839), 0.7668, 0.2655),
        ("square", (0.2918, 0.4639, 0.4912), 0.4119, 0.8869),
        ("exponential", (0.3195, 0.3540, 0.3816), 0.4695, 0.7560),
    ],
)
def test_r2_by_hand(loss, mean_losses, beta, vote):
    attempt = attempt_on("r2-by-hand", "r2", loss=loss)
    assert values(attempt, "the largest residual D")[:1] == near(0.8133, within=1e-4)
    assert values(attempt, "the mean loss") == near(*mean_losses, within=1e-4)
    assert values(attempt, "β and the vote")[:2] == near(beta, vote, within=1e-4)


# The stump on FIVE cuts at 2.5 into 2 and 12, so the residuals are 1, 1, 3, 2 and 5.
R2 = FIVE, "r2", {"depth": 1, "resample": False}
GRADIENT = FIVE, "gradient", {"depth": 1, "learning_rate": 0.5}
NEWTON = FIVE, "newton", {"depth": 1, "gamma": 10}
# The root of EIGHT holds 3 and 5, and is cut into 3 and 1, and 0 and 4.
TREE, GINI = (EIGHT, "tree", {}), (EIGHT, "tree", {"criterion": "gini"})
LOGISTIC = EIGHT, "gradient", {"depth": 1}
# The root of FIVE has the variance 32, and its sides 1 and 38/3.
VARIANCE = FIVE, "tree", {}


@pytest.mark.parametrize(
    ("problem", "topic", "typed", "message"),
    [
        (R2, "the losses", "0.2; 0.2; 0.6; 0.4; 1", "Right"),
        (R2, "the losses", "1; 1; 3; 2; 5", "did not divide by D"),
        (R2, "the losses", "1/12; 1/12; 3/12; 2/12; 5/12", "not by their sum"),
        (R2, "the losses", "0.04; 0.04; 0.36; 0.16; 1", "the square loss"),
        (R2, "the mean loss", "0.48", "Right"),
        (R2, "the mean loss", "2.4", "summed the losses"),
        (R2, "β and the vote", "12/13; ln(13/12)", "Right"),
        (R2, "β and the vote", "12/13; log10(13/12)", "log₁₀"),
        (R2, "β and the vote", "12/13; ln(13/12)/2", "no ½"),
        (R2, "β and the vote", "13/12; ln(12/13)", "upside down"),
        (R2, "the new weights", "0.1876; 0.1876; 0.1937; 0.1906; 0.2", "did not normalise"),
        (GRADIENT, "the start F₀", "8", "Right"),
        (GRADIENT, "the start F₀", "9", "took the median"),
        (GRADIENT, "the residuals", "7; 5; -1; -2; -9", "wrong way round"),
        (GRADIENT, "the leaves", "-6; 4", "Right"),
        (GRADIENT, "the leaves", "-6; 2", "took the median"),
        (GRADIENT, "the leaves", "2; 12", "mean of y"),
        (GRADIENT, "the leaves", "-3; 2", "by ν already"),
        (GRADIENT, "the new sum F", "5; 5; 10; 10; 10", "Right"),
        (GRADIENT, "the new sum F", "2; 2; 12; 12; 12", "left out the learning rate"),
        (
            ("rents", "gradient", {"loss": "absolute"}),
            "the start F₀",
            "1418",
            "mean for the median",
        ),
        (LOGISTIC, "the start F₀", "ln(3/5)", "Right"),
        (LOGISTIC, "the start F₀", "log10(3/5)", "log₁₀"),
        (LOGISTIC, "the start F₀", "3/8", "the probability"),
        (LOGISTIC, "the leaves", "8/5; -8/5", "Right"),
        (LOGISTIC, "the leaves", "3/8; -3/8", "the mean residual"),
        (NEWTON, "the slopes g", "-7; -5; 1; 2; 9", "opposite sign"),
        (NEWTON, "the gain", "144/3 + 144/4", "Right"),
        (NEWTON, "the gain", "144/2 + 144/3", "left out λ"),
        (NEWTON, "the gain", "42", "halved"),
        (NEWTON, "the gain", "74", "subtracted γ"),
        (NEWTON, "the gain", "32", "its ½ and its γ"),
        (NEWTON, "the leaves", "-4; 3", "Right"),
        (NEWTON, "the leaves", "-6; 4", "left out λ"),
        (NEWTON, "the leaves", "4; -3", "minus sign"),
        (TREE, "the entropy", "0.954", "Right"),
        (TREE, "the entropy", "0.662", "used ln"),
        (TREE, "the entropy", "0.287", "used log₁₀"),
        (TREE, "the entropy", "15/32", "used the Gini"),
        (TREE, "the gain", "0.549", "Right"),
        (GINI, "the two sides", "3/8; 0", "Right"),
        (GINI, "the two sides", "5/8; 1", "from 1"),
        (GINI, "the gain", "3/16", "what remains"),
        (VARIANCE, "the variance", "160", "summed the squares"),
        (VARIANCE, "the variance", "160/4", "n − 1"),
        (VARIANCE, "the gain", "24", "Right"),
        (VARIANCE, "the gain", "32 - (1 + 38/3)/2", "evenly"),
        ((FIVE, "bagging", {}), "the share that is drawn", "0.8^5", "stays out of bag"),
    ],
)
def test_a_slip_draws_its_own_message(problem, topic, typed, message):
    data, method, settings = problem
    attempt = attempt_on(data, method, **settings)
    verdict = mark(typed.split(";"), solutions(attempt, topic)[0], attempt.scene.data.points)
    assert message in verdict.message


def test_slips_in_the_later_rounds_of_r2():
    attempt = attempt_on("r2-by-hand", "r2", loss="square")
    points, second = attempt.scene.data.points, solutions(attempt, "the mean loss")[1]
    counted = sum(second.givens[0].values) / 10
    assert "counted the points" in mark([f"{counted:.4f}"], second, points).message
    solver = Solver(attempt.scene, attempt.steps[-1])
    says = sorted(map(number, solver.predictions()))
    for typed, message in [(says[1], "the middle one"), (sum(says) / 3, "mean for the median")]:
        assert message in mark([f"{typed:.4f}"], solver.solution, points).message


def check(attempt):
    """The solver is right every time, and every calculation in the working comes out."""
    for step in attempt.steps:
        solution = step.solution
        verdict = mark(Solver(attempt.scene, step).reply(), solution, attempt.scene.data.points)
        assert verdict.mark is Mark.RIGHT, (verdict, step.question.topic, solution)
        assert all(len(given.values) == len(attempt.fit.points) for given in solution.givens)
        if not isinstance(solution.answer, Numbers):
            continue
        for block in blocks_of(solution.working):
            line = re.sub(r"\|(.*?)\|", r"sqrt((\1)^2)", words_of((block,)))
            found = re.fullmatch(r".*?[:=] ([^=]+) = (\S+)", line)
            if (
                found
                and len(found[1]) <= MAX_LENGTH
                and not re.search(r"median|quantile|sign|clip|∂|\[", line)
            ):
                worked, result = float(read(found[1]).value), number(found[2])
                assert worked == pytest.approx(result, rel=0.02, abs=1e-3), line


def random_scene(rng, method, workspace):
    n, d = rng.randint(2, 15), rng.randint(1, 4)
    X = [[rng.randint(0, 6) for _ in range(d)] for _ in range(n)]
    if workspace is REGRESS:
        points = Points.of(X, [rng.randint(-30, 90) / 10 for _ in range(n)])
    else:
        classes = rng.choice([("+1", "-1"), ("no", "yes"), ("a", "b", "c")])
        classes = classes[:2] if method in {"gradient", "newton"} else classes
        points = Points.of(X, [0, 1, *rng.choices(range(len(classes)), k=n - 2)], classes)
    if rng.random() < 0.4:
        features, letters = points.features.copy(), ("A", "B", "C", "D")[: rng.randint(2, 4)]
        features[:, 0] %= len(letters)
        columns = Feature("kind", ColumnKind.CATEGORY, letters), *points.columns[1:]
        points = replace(points, features=features, columns=columns)
    if rng.random() < 0.4:
        weights = [1, 2, *rng.choices([0, 0.5, 1, 3], k=n - 2)]
        points = replace(points, weights=np.array(weights, float))
    options = {
        "depth": [1, 1, 2, 3],
        "learning_rate": [1.0, 0.5, 0.1],
        "loss": ["square", "absolute", "huber", "quantile"],
        "class_loss": ["logistic", "exponential"],
        "subsample": [1.0, 1.0, 0.7],
        "start": [None, None, 0.5],
        "bins": [0, 0, 4],
        "leaves": [1, 1, 3],
        "patience": [0, 0, 2],
        "reg_lambda": [0.0, 1.0, 2.5],
        "gamma": [0.0, 0.3, 7.1],
        "min_child_weight": [0.0, 1.0],
        "criterion": ["entropy", "gini"],
        "leaf_size": [1, 1, 2],
        "resample": [True, False],
        "seed": range(100),
    } | ({"loss": ["linear", "square", "exponential"]} if method == "r2" else {})
    own = vars(METHODS[method].defaults)
    return scene_of(points, method, **{k: rng.choice(v) for k, v in options.items() if k in own})


@pytest.mark.parametrize(("method", "workspace"), KINDS)
def test_any_points_and_settings_can_be_solved_from_what_is_shown(method, workspace):
    asked = 0
    for seed in range(SEEDS):
        scene = random_scene(Random(seed), method, workspace)
        assert not why_not(scene)
        attempt = None
        with suppress(InputError):  # The method may stop before there is anything to ask.
            attempt = Attempt.of_scene(scene)
        if attempt:
            check(attempt)
            asked += len(attempt.steps)
    assert asked > 3 * SEEDS


@pytest.mark.parametrize(("method", "workspace"), KINDS)
def test_fresh_problems_are_small_and_have_one_best_cut(method, workspace):
    problems = [Attempt.fresh(opening(workspace), method, seed) for seed in (0, 1, 2, 0)]
    tables = [np.c_[each.fit.points.features, each.fit.points.target] for each in problems]
    assert len({table.tobytes() for table in tables}) == 3
    for attempt, table in zip(problems[:3], tables, strict=False):
        check(attempt)
        assert 7 <= len(attempt.steps) <= 15
        assert len(table) <= 10
        assert np.isin(table, range(21)).all()
        cuts = [step for step in attempt.steps if step.question.topic == "the cut"]
        assert len(cuts) == attempt.rounds * (method != "r2")
        for step in cuts:
            solver, options = Solver(attempt.scene, step), step.solution.answer.options
            every = [
                f"{name} ≤ {x}"
                for k, name in enumerate(solver.names)
                if method != "forest" or options[0].startswith(name)
                for x in sorted({solver.X[i][k] for i in solver.rows})[:-1]
            ]
            *_, second, best = sorted(map(solver.gain_of, every))
            assert solver.gain_of(solver.cut()) == pytest.approx(best)
            assert best > 1.04 * second


@pytest.mark.parametrize(
    ("method", "workspace", "path", "value"),
    [
        ("tree", CLASSIFY, "bagging.criterion", "gini"),
        ("forest", CLASSIFY, "bagging.criterion", "gini"),
        ("gradient", REGRESS, "gradient.loss", "absolute"),
        ("gradient", CLASSIFY, "gradient.class_loss", "exponential"),
        ("r2", REGRESS, "r2.loss", "square"),
        ("r2", REGRESS, "r2.loss", "exponential"),
    ],
)
def test_a_fresh_problem_keeps_the_loss_or_criterion(method, workspace, path, value):
    attempt = Attempt.fresh(apply_change(opening(workspace), {path: value}), method, 0)
    assert getattr(attempt.fit.settings, path.partition(".")[2]) == value
    check(attempt)


def test_fresh_problems_vary_in_whether_gamma_prunes_and_the_votes_move_the_median():
    pruned, moved = set(), set()
    for seed in range(5):
        pruned.add(choices(Attempt.fresh(opening(REGRESS), "newton", seed), "pruning")[1])
        attempt = Attempt.fresh(opening(REGRESS), "r2", seed)
        solver = Solver(attempt.scene, attempt.steps[-1])
        middle = sorted(map(number, solver.predictions()))[1]
        moved.add(solver.weighted_median() != [middle])
    assert (pruned, moved) == ({"it stays", "it is pruned"}, {True, False})


@pytest.mark.parametrize(
    ("points", "method", "settings", "loss"),
    [(FIVE, "gradient", {"loss": "absolute"}, "absolute"), (EIGHT, "newton", {}, "logistic")],
)
def test_the_first_question_names_the_loss_that_decides_it(points, method, settings, loss):
    assert f"the {loss} loss" in attempt_on(points, method, **settings).step.question.text


def test_a_wrong_cut_is_named_so_that_the_summary_can_repeat_it():
    first = solutions(attempt_on(Points.of(range(3), [0, 0, 3]), "tree"), "the cut")[0]
    # The variance is 2. The cut leaves 0 on the left, and 2.25 in two thirds of the points.
    assert first.mistakes[0].cause == "“x ≤ 0.5” gains 0.5, and another cut gains more."


@pytest.mark.parametrize(
    ("method", "settings", "rival"), [("tree", {}, "0.5"), ("newton", {"reg_lambda": 0.0}, "1.5")]
)
def test_the_working_of_a_cut_keeps_back_the_gain_that_is_asked_next(method, settings, rival):
    """The rival leaves 4.5 of the squared error of 6, and a tree divides that gain by 3 points."""
    attempt = attempt_on(Points.of(range(3), [0, 0, 3]), method, **settings)
    working = solutions(attempt, "the cut")[0].working
    assert working == f"“x ≤ 0.5” gains {rival}\n\n“x ≤ 1.5” gains the most"


def test_a_finished_tree_outlines_no_leaf():
    attempt = attempt_on(Points.of(range(3), [0, 0, 3]), "tree")
    while not attempt.finished:
        attempt = attempt.next()
    (plot,) = picture(attempt).plots
    assert "the leaf that is split" not in [entry.text for entry in plot.subject or ()]


def test_a_cut_that_ties_with_the_best_is_not_offered():
    (first, *_) = solutions(attempt_on(Points.of(range(4), [5, 0, 0, 5]), "tree"), "the cut")
    assert first.answer.options == ("x ≤ 0.5", "x ≤ 1.5")


def test_a_cut_of_categories_is_named_by_its_smaller_side():
    sky = Feature("sky", ColumnKind.CATEGORY, ("sun", "rain", "snow"))
    points = replace(Points.of([0, 1, 2, 2], [0, 1, 9, 10]), columns=(sky,))
    answer = solutions(attempt_on(points, "tree"), "the cut")[0].answer
    assert answer == OneOf(("sky is sun", "sky is snow"), 1)


def test_a_users_names_stay_text():
    name, classes = "$a$ *b* `c`_\\", ("1. one", "# two")
    points = Points.of(EIGHT.features, EIGHT.target, classes, (name,))
    points = replace(points, names=np.array([f"*{k}* $x$" for k in range(8)], object))
    for method in ("tree", "bagging", "newton"):
        steps = attempt_on(points, method, depth=1).steps
        text = "\n\n".join(f"{step.solution.detail}\n\n{step.solution.working}" for step in steps)
        blocks = [block for part in text.split("\n\n") for block in blocks_of(part)]
        assert not any(s.math or s.italic or s.code for block in blocks for s in block.spans)
        assert not any(block.marker or block.is_heading for block in blocks)
        assert method == "newton" or name in words_of(blocks)


def test_three_classes_need_one_against_the_rest_for_a_sum_of_trees():
    scene = scene_of(Points.of(range(6), [0, 0, 1, 1, 2, 2], ("a", "b", "c")), "gradient")
    assert "against the rest" in why_not(scene)
    check(Attempt.of_scene(replace(scene, positive=1)))


def test_every_formula_can_be_typeset():
    scenes = [random_scene(Random(seed), *kind) for kind in KINDS for seed in range(8)]
    formulas = {q.formula for s in scenes for q in METHODS[s.method].questions_in(s) if q.formula}
    assert not [formula for formula in formulas if why_not_typeset(formula, False)]
