"""Which typed numbers pass, and what is said of the others."""

import math
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.data.points import Points
from explorer.methods.questions import Mistake, Numbers, Solution
from explorer.practice.marking import Mark, mark

ALPHA = 0.5 * math.log(11 / 3)  # 0.64964…


def marked(texts, values, **slips):
    def numbers(each):
        return Numbers(tuple(each), ("value",) * len(each))

    mistakes = tuple(Mistake(numbers(wrong), cause) for cause, wrong in slips.items())
    return mark(texts, Solution(numbers(values), "", mistakes), Points.of([0], [0]))


@pytest.mark.parametrize(
    ("value", "right", "rough", "wrong"),
    [
        (
            ALPHA,
            ["0.6496", "0.65", "0.649", "65%", "½ ln(11/3)", "0.5 ln(0.786/0.214)"],
            ["0.6", "0.64", "0.5 ln(0.79/0.21)"],
            ["13/20", "0.7", "1", "-0.65"],
        ),
        (Fraction(3, 14), ["3/14", "6/28", "0.21", "3*0.071"], ["0.2"], ["214/1000", "3/13", "0"]),
        (Fraction(1, 14), ["0.071", "0.0714"], ["0.07"], ["0.1", "0.08"]),
        (0.1 + 0.2, ["3/10", "0.3", "0.300"], [], ["1/3", "0.33"]),
        (Fraction(0), ["0", "0.00", "-0", "1 - 1"], [], ["0.01"]),
        (Fraction(49, 4), ["12.25", "12.2", "12.3"], ["12"], ["12.4", "13"]),
        (Fraction(2001), ["2001"], [], ["2000"]),
    ],
)
def test_sensible_rounding_passes(value, right, rough, wrong):
    for texts, expected in ((right, Mark.RIGHT), (rough, Mark.ROUGH), (wrong, Mark.WRONG)):
        assert {t: marked([t], [value]).mark for t in texts} == dict.fromkeys(texts, expected)


@settings(derandomize=True, deadline=None)
@given(st.floats(1e-4, 1e5), st.sampled_from([-1, 1]), st.integers(3, 15))
def test_three_significant_digits_always_pass_and_a_tenth_more_never(size, sign, digits):
    value = sign * size
    assert marked([f"{value:.{digits - 1}e}"], [value]).mark is Mark.RIGHT
    assert marked([f"{1.1 * value:.{digits - 1}e}"], [value]).mark is Mark.WRONG


def test_two_decimals_do_for_a_small_value_beside_a_larger_one():
    assert marked(["0.07", "0.17"], [Fraction(1, 14), Fraction(1, 6)]).mark is Mark.RIGHT


def test_a_small_difference_may_carry_the_error_of_larger_numbers():
    assert marked(["0.016", "-0.674"], [0.0133, -0.6767]).mark is Mark.RIGHT
    assert marked(["0.05", "-0.68"], [0.0133, -0.6767]).cells == {0}


def test_a_slip_is_named_even_when_it_is_rounded():
    slips = {"doubled": [2 * ALPHA], "negated": [-ALPHA]}
    assert marked(["1.3"], [ALPHA], **slips).cause == "doubled"
    assert marked(["-0.65"], [ALPHA], **slips).message == "negated"
    assert marked(["2"], [ALPHA], **slips).cause == ""


def test_a_slip_that_gives_the_right_answer_is_no_slip():
    assert marked(["0.3"], [Fraction(3, 10)], counted=[0.3]).mark is Mark.RIGHT


def test_a_slip_that_lands_near_the_answer_is_still_wrong():
    assert marked(["0.652"], [ALPHA]).mark is Mark.RIGHT
    assert marked(["0.652"], [ALPHA], near=[0.6521]).cause == "near"
    assert marked(["0.2"], [Fraction(3, 14)], counted=[Fraction(2, 10)]).cause == "counted"


def test_the_cells_at_fault_are_told():
    verdict = marked(["1", "5", "3"], [1, 2, 3])
    assert (verdict.cells, verdict.message) == ({1}, "1 of the 3 values is not right.")
    verdict = marked(["9", "", "x"], [1, 2, 3])
    assert (verdict.mark, verdict.cells) == (Mark.UNREADABLE, {1, 2})


def test_a_wrong_expression_says_how_it_was_read():
    assert "comes to 1.5" in marked(["1/2sqrt(9)"], [Fraction(1, 6)]).message
