"""Each problem is solved as it is printed, and compared with the answers as they are printed."""

import math
import re
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from explorer.cli import main
from explorer.data.dataset import Dataset, InputError
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points
from explorer.document.scene import Workspace, with_value
from explorer.export.homework import content, problems
from explorer.methods.opening import opening_scene, showing
from tests.ensembles import reference
from tests.explorer.export.readers import pdf_pages

CLASSIFY, REGRESS = opening_scene(Workspace.CLASSIFY), opening_scene(Workspace.REGRESS)
SUBSCRIPTS = "₁₂₃"


def drawn(method, seed, count, scene=CLASSIFY):
    return list(islice(problems.drawn(scene, problems.PRINTABLE[method], seed), count))


def of_points(points):
    return problems.of_points(
        showing(Dataset("Mine", points)).scene, problems.PRINTABLE["adaboost"]
    )


def number(text):
    return Fraction(text.split(": ")[-1].replace("−", "-"))


def printed(problem):
    """The points, the numbers for each point, and the cells for each round."""
    by_point = {
        row.name: [number(cell.given or cell.answer) for cell in row.cells]
        for row in content.points_table(problem)[1:]
    }
    X = list(zip(*(by_point[name] for name in problem.fit.points.feature_names), strict=True))
    return X, by_point, {row.name: row.cells for row in content.rounds_table(problem)}


def assert_says(cell, *values):
    assert_close(map(number, cell.answer.split("\n")), values)


def assert_close(shown, values):
    assert [*map(float, shown)] == pytest.approx([*map(float, values)], abs=5.1e-5)


def check_adaboost(problem, factor=0.5):
    X, rows, cells = printed(problem)
    rounds, reason, _ = reference.adaboost(X, [int(sign > 0) for sign in rows["class y"]], 3)
    assert reason == "completed"
    assert rows["weight"] == [Fraction(1, len(X))] * len(X)

    def score(point, size):
        return sum(
            factor * math.log(1 / r.error - 1) * (2 * reference.stump_says(r.stump, point) - 1)
            for r in rounds[:size]
        )

    for t, exact in enumerate(rounds):
        feature, threshold, left, _ = exact.stump
        name = problem.fit.points.feature_names[feature]
        cut = f"+1 where {name} {'≤' if left else '>'} {float(threshold):g}"
        constant = f"{'+1' if left else '−1'} everywhere"
        assert cells["stump"][t].answer == (cut if feature >= 0 else constant)
        wrong = ", ".join(str(i + 1) for i in np.flatnonzero(exact.wrong))
        assert cells["wrong points"][t].answer == wrong
        assert number(cells["error ε"][t].answer) == exact.error
        odds = 1 / exact.error - 1
        vote = f"{'½ ' * (factor < 1)}ln({odds}) =\u00a0{factor * math.log(odds):.4f}"
        assert cells["vote α"][t].worked == vote
        says = [2 * reference.stump_says(exact.stump, point) - 1 for point in X]
        assert rows[f"h{SUBSCRIPTS[t]} says"] == says
        assert t == 2 or rows[f"new weight {t + 1}"] == exact.weights
        if (at_spot := cells["ensemble H"][t]).given:
            spot = [*map(number, at_spot.given.strip("at ():").split(", "))]
            assert number(at_spot.answer) == np.sign(score(spot, t + 1))
    scores = [score(point, 3) for point in X]
    np.testing.assert_allclose(np.array(rows["Σ α h"], float), scores, atol=0.005)
    assert rows["H says"] == np.sign(scores).tolist()
    return rows, rounds


@pytest.mark.parametrize("half", [True, False])
def test_adaboost_equals_the_exact_reference(half):
    for problem in drawn("adaboost", half, 12, with_value(CLASSIFY, "adaboost.half", half)):
        rows, rounds = check_adaboost(problem, 0.5 if half else 1)
        assert rows["H says"] == rows["class y"]
        assert all(len(each.tied) == 1 and each.stump[0] >= 0 for each in rounds)
        assert all(weight.denominator <= 160 for each in rounds for weight in each.weights)
        assert any(r"\frac{1}{2}" in formula for _, formula in content.tasks(problem)) == half


def test_gradient_boosting_equals_the_exact_reference():
    for problem in drawn("gradient", 1, 12, REGRESS):
        X, rows, cells = printed(problem)
        y = np.array(rows["y"])
        F = np.full(len(y), y.sum() / len(y))
        assert_says(cells["start F₀"][0], F[0])
        for t in range(2):
            assert_close(rows[f"r{SUBSCRIPTS[t]}"], y - F)
            stump = reference.tree(X, y - F, [1] * len(y), "squared_error", max_depth=1)
            assert cells["cut"][t].answer == f"x ≤ {float(stump[1]):g}"
            assert_says(cells["leaves"][t], *stump[2:])
            F = F + [reference.stump_says(stump, point) / 2 for point in X]
            assert_close(rows[f"F{SUBSCRIPTS[t]}"], F)


def test_newton_boosting_equals_its_formulas():
    for problem in drawn("newton", 1, 12, REGRESS):
        _, rows, cells = printed(problem)
        rules = content.rules(problem, may_tie=False).replace(". ", " ")
        lam, gamma = (number(rules.split(f"{name} = ")[1].split()[0]) for name in "λγ")
        x, y = np.array(rows["x"]), np.array(rows["y"])
        F = np.full(len(y), y.sum() / len(y))
        for t in range(2):
            assert_close(rows[f"g{SUBSCRIPTS[t]}"], g := F - y)
            gain, cut = max(
                (sum(s.sum() ** 2 / (len(s) + lam) for s in (g[x <= cut], g[x > cut])), cut)
                for cut in (x[1:] + x[:-1]) / 2
            )
            gain -= g.sum() ** 2 / (len(g) + lam)
            assert cells["cut"][t].answer == f"x ≤ {float(cut):g}"
            assert_says(cells["gain"][t], gain)
            for leaf in [x <= cut, x > cut] if gain >= gamma else [x == x]:
                F[leaf] -= g[leaf].sum() / (int(leaf.sum()) + lam) / 2
            assert_close(rows[f"F{SUBSCRIPTS[t]}"], F)


@pytest.mark.parametrize(
    ("scene", "criterion", "name"),
    [
        (CLASSIFY, "entropy", "entropy"),
        (with_value(CLASSIFY, "bagging.criterion", "gini"), "gini", "Gini impurity"),
        (REGRESS, "squared_error", "variance"),
    ],
)
def test_a_tree_equals_the_exact_reference(scene, criterion, name):
    for problem in drawn("tree", 1, 8, scene):
        X, rows, cells = printed(problem)
        y, depth = (rows["y"], 2) if scene is REGRESS else (rows["class y"], math.inf)
        ones = [Fraction(1)] * len(y)
        everyone = list(zip(X, y, ones, strict=True))
        assert_says(cells[name][0], reference.impurity(everyone, criterion))
        splits = [(reference.tree(X, y, ones, criterion, depth), everyone)]
        for t, ((feature, threshold, *children), inside) in enumerate(splits):
            column = problem.fit.points.feature_names[feature]
            assert cells["cut"][t].answer == f"{column} ≤ {float(threshold):g}"
            sides = [[r for r in inside if (r[0][feature] > threshold) == k] for k in (0, 1)]
            impurities = [reference.impurity(side, criterion) for side in sides]
            assert_says(cells["two sides"][t], *impurities)
            after = np.dot(impurities, [len(side) for side in sides]) / len(inside)
            assert_says(cells["gain"][t], reference.impurity(inside, criterion) - after)
            splits += [pair for pair in zip(children, sides, strict=True) if type(pair[0]) is tuple]
        assert len(splits) == len(cells["cut"])


def test_own_points_may_tie_or_need_a_constant():
    for name in ("ten-points", "line-ten"):
        check_adaboost(of_points(load_example(name).points))
    check_adaboost(of_points(Points.of(range(5), [1, 1, 0, 1, 1], ("a", "b"))))


def test_problems_differ_and_follow_from_the_seed():
    def first(count, seed):
        return [repr(content.points_table(each)) for each in drawn("adaboost", seed, count)]

    many = first(10, 5)
    assert len(set(many)) == 10
    assert first(3, 5) == many[:3]
    assert not set(first(3, 6)) & set(many)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (Points.of(range(5), range(5)), "regression"),
        (Points.of(range(16), [0, 1] * 8, ("a", "b")), "there are 16"),
        (Points.of(range(3), range(3), ("a", "b", "c")), "have 3"),
        (Points.of(np.empty((0, 2)), [], ("a", "b")), "have 0"),
        (Points.of([1, 2, 1 / 3], [0, 1, 1], ("a", "b")), "Snap the points"),
        (Points.of(range(4), [0, 0, 1, 1], ("a", "b")), "One stump separates"),
        (Points.of([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 1, 1, 0], ("a", "b")), "than chance"),
    ],
)
def test_points_that_cannot_be_done_by_hand_are_refused(points, message):
    with pytest.raises(InputError, match=message):
        of_points(points)


def pages_of(folder, *flags):
    assert main(["worksheet", "--out", str(folder / "w.pdf"), *flags]) == 0
    return [pdf_pages(folder / name, "-layout") for name in ("w.pdf", "w-answers.pdf")]


@pytest.mark.parametrize(
    ("method", "scene"), [("adaboost", CLASSIFY), ("gradient", REGRESS), ("tree", CLASSIFY)]
)
def test_only_the_second_file_has_the_answers(qapp, tmp_path, method, scene):
    posed, solved = pages_of(tmp_path, "--method", method, "--copies", "2", "--seed", "7")
    sheets = zip(drawn(method, 7, 2, scene), posed, solved, strict=True)
    for count, (problem, question, answer) in enumerate(sheets, 1):
        assert f"Problem {count}" in question
        assert f"Problem {count} · seed 7" in answer
        assert not any(text in question for text in ("≤", ">", "ln(", "leaf:", "In a tie"))
        for row in content.points_table(problem):
            line = "".join((*row.name.split(), *(cell.given or cell.answer for cell in row.cells)))
            assert line in answer.replace(" ", "")
            assert (line in question.replace(" ", "")) == bool(row.cells[0].given)


def test_a_sheet_follows_the_conventions(qapp, tmp_path):
    flags = "--example", "ten-points", "--criterion", "gini", "--no-half"
    (question,), (answer,) = pages_of(tmp_path, *flags)
    assert all(text in question for text in ("Gini", "In a tie", "one class everywhere"))
    assert "+1 where x₁ ≤ 2.5 +1 where x₂ > 6.5 +1 where x₁ ≤ 8.5" in answer
    assert f"vote α ln(7/3) = {math.log(7 / 3):.4f}" in answer


def test_a_sheet_on_a_table_of_categories_names_them(qapp, tmp_path):
    rows = "sun,hot,calm,no", "sun,mild,gale,no", "fog,hot,calm,yes", "rain,hot,calm,yes"
    more = "rain,mild,gale,yes", "rain,mild,gale,no", "fog,mild,gale,yes"
    (source := tmp_path / "mine.csv").write_text("\n".join(("sky,heat,wind,play", *rows, *more)))
    (question,), (answer,) = pages_of(tmp_path, str(source))
    assert "sky sun sun fog rain rain rain fog" in question
    assert "The class +1 is yes" in question
    assert "+1 where sky is fog or rain" in answer


def test_a_sheet_on_own_points_has_the_users_lambda_and_gamma(qapp, tmp_path):
    (source := tmp_path / "mine.csv").write_text("x,y\n1,1.5\n2,2.5\n3,7.5\n4,8.5")
    flags = "--method", "newton", "--task", "regress", "--lambda", "4", "--gamma", "3"
    (question,), (answer,) = pages_of(tmp_path, str(source), *flags)
    assert "λ = 4 · γ = 3" in question
    assert re.search(r"=\s12\b", answer)  # Each side has G = ±6, and scores 36/(2 + 4).


def test_a_source_is_the_problem_with_its_names_and_weights_as_text(qapp, tmp_path):
    rows = zip("ABCDE", range(5), "++-+-", (1, 1, 2, 3, 1), strict=True)
    lines = (f"{who},{x},{'<b>&_%$#' if y == '+' else 'no'},{w}\n" for who, x, y, w in rows)
    (source := tmp_path / "mine.csv").write_text("who,depth,kind,w\n" + "".join(lines))
    flags = "--target", "kind", "--names", "who", "--weights", "w"
    (question,), (answer,) = pages_of(tmp_path, str(source), *flags)
    given = "<b>&_%$#", "point A B C D E", "weight 1/8 1/8 1/4 3/8 1/8"
    assert all(text in question for text in given)
    # The cut at 3.5 gets only C wrong, so C comes to weigh a half.
    assert "new weight 1 1/12 1/12 1/2 1/4 1/12" in answer
