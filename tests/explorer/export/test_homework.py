import math
from fractions import Fraction
from itertools import islice

import numpy as np
import pytest

from explorer.cli import main
from explorer.data.dataset import InputError
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points
from explorer.export.homework import problems, working
from tests.ensembles import reference
from tests.explorer.export.readers import pdf_pages


def numbers(cells):
    return [Fraction(cell.replace("−", "-")) for cell in cells]


def check_answers(problem):
    """Solve the problem as it is printed, and compare with the answers as they are printed."""
    rows = {row.name: numbers(row.cells) for row in working.points_table(problem)}
    names = problem.points.feature_names
    X = list(zip(*(rows[name] for name in names), strict=True))
    y = [int(sign > 0) for sign in rows["class y"]]
    rounds, reason, _ = reference.adaboost(X, y, 3)
    assert reason == "completed"
    scores, before = np.zeros(len(y)), rows["weight at start"]
    assert before == [Fraction(1, len(y))] * len(y)
    for t, (exact, row) in enumerate(
        zip(rounds, working.rounds_table(problem)[1:], strict=True), 1
    ):
        where, wrong, error, vote, grow, shrink = row.cells
        feature, threshold, left, _ = exact.stump
        cut = f"{names[feature]} {'≤' if left else '>'} {float(threshold):g}"
        assert where == (cut if feature >= 0 else "everywhere" if left else "nowhere")
        assert numbers(wrong.split(", ")) == [i + 1 for i in np.flatnonzero(exact.wrong)]
        assert Fraction(error.split(" = ")[-1]) == exact.error
        odds = (1 - exact.error) / exact.error
        assert vote == f"½ ln({odds}) = {math.log(odds) / 2:.4f}"
        factors = [Fraction(grow if missed else shrink) for missed in exact.wrong]
        assert [w / factor for w, factor in zip(before, factors, strict=True)] == exact.weights
        assert (before := rows[f"weight after {t}"]) == exact.weights
        says = [2 * reference.stump_says(exact.stump, point) - 1 for point in X]
        assert rows[f"h{'₁₂₃'[t - 1]} says"] == says
        scores += math.log(odds) / 2 * np.array(says)
    np.testing.assert_allclose(np.array(rows["Σ α h"], float), scores, atol=0.005)
    assert rows["H says"] == np.sign(scores).tolist()
    return X, rounds


def test_answers_equal_the_exact_reference_for_100_seeds():
    for seed in range(100):
        X, rounds = check_answers(next(problems.drawn(seed)))
        assert 8 <= len(set(X)) == len(X) <= 10
        assert all(value in range(1, 10) for point in X for value in point)
        assert all(len(each.tied) == 1 and each.stump[0] >= 0 for each in rounds)
        assert all(weight.denominator <= 160 for each in rounds for weight in each.weights)


def test_own_points_may_tie_or_need_a_constant_and_the_sheet_gives_the_rule():
    for name in ("ten-points", "line-ten"):
        check_answers(problem := problems.of_points(load_example(name).points))
        assert "In a tie" in working.task(problem)[0][0]
    check_answers(problem := problems.of_points(Points.of(range(5), [1, 1, 0, 1, 1], ("a", "b"))))
    assert "one class everywhere" in working.task(problem)[0][0]
    assert "tie" not in working.task(next(problems.drawn(0)))[0][0]


def test_problems_differ_and_follow_from_the_seed():
    def first(count, seed):
        return [p.points.features.tobytes() for p in islice(problems.drawn(seed), count)]

    many = first(20, 5)
    assert len(set(many)) == 20
    assert first(3, 5) == many[:3]
    assert not set(first(3, 6)) & set(many)


@pytest.mark.parametrize(
    ("points", "message"),
    [
        (Points.of(range(5), range(5)), "regression"),
        (Points.of(range(13), [0, 1] * 6 + [0], ("a", "b")), "there are 13"),
        (Points.of(range(3), range(3), ("a", "b", "c")), "they have 3"),
        (Points.of(np.empty((0, 2)), [], ("a", "b")), "they have 0"),
        (Points.of([1, 2, 1 / 3], [0, 1, 1], ("a", "b")), "Snap the points"),
        (Points.of(range(4), [0, 0, 1, 1], ("a", "b")), "One stump separates"),
        (Points.of([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 1, 1, 0], ("a", "b")), "in round 1"),
    ],
)
def test_points_that_cannot_be_done_by_hand_are_refused(points, message):
    with pytest.raises(InputError, match=message):
        problems.of_points(points)


def test_the_answers_are_in_a_file_of_their_own(qapp, tmp_path):
    path, answers = tmp_path / "week.pdf", tmp_path / "week-answers.pdf"
    assert main(["worksheet", "--out", str(path), "--copies", "2", "--seed", "7"]) == 0
    posed, solved = pdf_pages(path, "-layout"), pdf_pages(answers, "-layout")
    sheets = zip(islice(problems.drawn(7), 2), posed, solved, strict=True)
    for number, (problem, question, answer) in enumerate(sheets, 1):
        assert f"Problem {number}" in question
        assert f"Problem {number} · seed 7" in answer
        for row in (row for row in working.points_table(problem) if "weight" in row.name):
            line = " ".join((row.name, *row.cells))
            assert line in answer
            assert (line in question) == row.given


def test_a_source_is_the_problem_and_its_labels_stay_text(qapp, tmp_path):
    rows = (f"{x},{'<b>&_%$#' if sign == '+' else 'no'}\n" for x, sign in enumerate("+++---+++-"))
    (source := tmp_path / "mine.csv").write_text("depth,kind\n" + "".join(rows))
    assert main(["worksheet", str(source), "--out", str(tmp_path / "a.pdf")]) == 0
    (answer,) = pdf_pages(tmp_path / "a-answers.pdf", "-layout")
    assert all(text in answer for text in ("<b>&_%$#", "depth", "2.5", "3/10", "3/14", "2/11"))
