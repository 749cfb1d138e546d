"""Numbers in the units of the data, as they are printed and read back."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.document.timeline import Cursor
from explorer.panels import registry, view_model
from explorer.plotspec.cells import shown
from explorer.plotspec.digits import Digits
from explorer.plotspec.marks import Rule
from tests.explorer.user import document_of

BY_HAND = np.array([5.56, 5.70, 5.91, 6.40, 6.80, 7.05, 8.90, 8.70, 9.00, 9.05])
NUMBER = r"(−?[0-9.]+(?:e[+−][0-9]+)?)"


def read(text):
    return float(text.replace("−", "-"))


def at(step, X, y, **change):
    return view_model.fitted(document_of(X, y, cursor=step, panels=(), **change))


def panel(snapshot, name):
    return registry.panels_of(snapshot.scene.workspace)[name].build(snapshot)


@st.composite
def columns(draw):
    """Two columns of 14 values at any scale and offset, each with up to two outliers."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    X = rng.normal(size=(14, 2)) if draw(st.booleans()) else rng.integers(0, 9, (14, 2)) * 1.0
    for x in X.T:
        scale = 10.0 ** draw(st.integers(-9, 12))
        x[:] = (x + draw(st.sampled_from([0, 1e3, -1e9]))) * scale
        x[: draw(st.integers(0, 2))] = scale * draw(st.sampled_from([1e4, -1e7, 1e12]))
    return X, rng


@settings(derandomize=True, deadline=None, max_examples=60)
@given(columns())
def test_every_printed_stump_classifies_as_the_model_does(case):
    X, rng = case
    y = rng.permutation(["a", "b"] * 7)
    for number in (1, 2, 3):
        snapshot = at(Cursor(number, "fit"), X, y, adaboost__rounds=3)
        stump = snapshot.fit.learner(snapshot.cursor.round).stump(0)
        if stump.feature < 0:
            continue
        lines = (
            mark for mark in view_model.canvas(snapshot).plots[0].marks if isinstance(mark, Rule)
        )
        line = next(line for line in lines if line.low_text)
        texts = [line.low_text, line.high_text, view_model.caption(snapshot).numbers[0]]
        texts.append(panel(snapshot, "stump").plots[-1].note.replace(" at ", " ≤ "))
        texts += shown(snapshot.fit.table().columns[-1])[snapshot.cursor.round - 1 :][:1]
        for text in texts:
            name, cut = re.search(f"(x[₁₂]) [≤>] {NUMBER}", text).groups()
            printed = X[:, ["x₁", "x₂"].index(name)] <= read(cut)
            assert (printed == (X[:, stump.feature] <= stump.threshold)).all(), text


@settings(derandomize=True, deadline=None, max_examples=60)
@given(columns())
def test_a_printed_tree_classifies_as_the_model_does(case):
    X, rng = case
    y = rng.permutation(["a", "b"] * 7)
    snapshot = at(Cursor(1), X, y, method="tree", bagging__depth=8)
    diagram = panel(snapshot, "diagram").plots[0].diagram

    def labels(rows, node=diagram.root):
        if not (card := diagram.card(node)).children:
            return np.full(len(rows), card.title)
        left, right = card.children
        cut = re.fullmatch(f"≤ {NUMBER}", diagram.card(left).answer)[1]
        yes = rows[:, ["x₁", "x₂"].index(card.title)] <= read(cut)
        return np.where(yes, labels(rows, left), labels(rows, right))

    assert labels(X).tolist() == np.array(["a", "b"])[snapshot.fit.model.predict(X)].tolist()


@settings(derandomize=True, deadline=None, max_examples=60)
@given(columns())
def test_a_printed_regression_stump_cuts_where_the_model_does(case):
    X, rng = case
    snapshot = at(Cursor(1, "fit"), X[:, 0], rng.normal(size=14), task="regress", r2__depth=1)
    tree, numbers = snapshot.fit.learner(1), view_model.caption(snapshot).numbers
    if numbers:
        printed = X[:, 0] <= read(numbers[0].partition(" up to ")[2])
        assert (printed == (X[:, 0] <= tree.threshold[tree.roots[0]])).all()


@pytest.mark.parametrize(
    ("values", "cut", "text"),
    [
        ([11, 14, 15, 99999], 14.5, "14.5"),
        ([1000010, 1000131], 1000070.5, "1000070.5"),
        ([0.1, 0.2], 0.1 / 2 + 0.2 / 2, "0.15"),
        ([1.0, 1.0000000000000002], 1.0, "1"),
        ([0.12345678, 0.23456789], 0.179012335, "0.179"),
        ([-1.7e308, 1.79e308], 4.5e306, "4.5e+306"),
    ],
)
def test_a_threshold_is_no_longer_than_it_needs_to_be(values, cut, text):
    assert Digits(np.array(values, float)).threshold(cut) == text


@pytest.mark.parametrize(
    ("x_unit", "y", "stump", "largest"),
    [
        (1, BY_HAND, ("6.2367 up to 6.5", "8.9125 beyond"), "0.8133"),
        (2e-5, BY_HAND * 2e-5, ("0.000124733 up to 0.00013", "0.00017825 beyond"), "0.000016267"),
        (1, BY_HAND + 1.7e12, ("1700000000006.24 up to 6.5", "1700000000008.91 beyond"), "0.813"),
    ],
)
def test_the_worked_example_keeps_its_digits_at_any_scale(x_unit, y, stump, largest):
    X, settings = np.arange(1, 11) * x_unit, {"r2__depth": 1, "r2__resample": False}
    assert view_model.caption(at(Cursor(1, "fit"), X, y, **settings)).numbers == stump
    snapshot = at(Cursor(1, "loss"), X, y, **settings)
    assert view_model.caption(snapshot).numbers[0].startswith(f"D = {largest}")
    assert shown(snapshot.fit.table().columns[1])[0].startswith(largest)


def test_a_point_is_written_as_it_was_typed():
    snapshot = at(Cursor(), [1000.001, 1000.002, 14, 1e9], list("abab"))
    assert shown(panel(snapshot, "points").columns[1]) == [
        "1000.001",
        "1000.002",
        "14",
        "1000000000",
    ]
    assert view_model.point_tip(snapshot, 2).startswith("Point 3 at (14)")


def test_a_small_amount_keeps_its_digits_beside_huge_values():
    digits = Digits(np.array([0.001, 0.002, 1e6, 2e6, 3e6, 4e6]))
    assert [digits.amount(v) for v in (0.0005, 0.499, 2e6)] == ["0.000500", "0.499", "2000000"]
