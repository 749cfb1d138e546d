"""Typed arithmetic: what it comes to, and how it is refused."""

import math
from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.data.dataset import InputError
from explorer.practice.expressions import read

ALPHA = 0.5 * math.log(7 / 3)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, Fraction(3, 10)) for text in ("3/10", "0.3", "0,3", ".3", "30 %", "3E-1", "3÷10")),
        *((text, Fraction(3, 10)) for text in ("3 × 1/10", "3*10^-1", "3·10⁻¹", "ε₁ = 3/10 ≈ 0.3")),
        ("−½", Fraction(-1, 2)),
        ("1/⅓", 3),
        ("1 - 2 - 3", -4),
        ("8/4/2", 1),
        ("1 + 2*3", 7),
        ("-2^2", -4),
        ("2**3**2", 512),
        ("(-2)^3", -8),
        ("1 − (3/8)² − (5/8)²", Fraction(15, 32)),
        ("2(1 - 0.3)[2]", Fraction(14, 5)),
        ("1,000", 1),
    ],
)
def test_arithmetic_on_fractions_is_exact(text, value):
    assert read(text).value == value
    assert isinstance(read(text).value, Fraction)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((text, ALPHA) for text in ("0.5*ln(7/3)", "1/2 ln(7/3)", "½ln(7/3)", "0,5 LOG(7/3)")),
        ("(ln 7 - ln3)/2", ALPHA),
        *((text, 2 * 0.21**0.5) for text in ("2sqrt(0.21)", "2√0.21", "2*0.21^(1/2)")),
        *((text, 1 / math.e) for text in ("e^-1", "exp(-1)", "1/e", "e^{-1}")),
        *((text, 3) for text in ("log2(8)", "log₂ 8", "log_2(8)", "log10(1000)", "log₁₀1000")),
        ("0.1e^0.5", 0.1 * math.exp(0.5)),
        ("ln(4)^2", math.log(4) ** 2),
    ],
)
def test_functions_and_products_without_a_sign(text, value):
    assert read(text).value == pytest.approx(value, rel=1e-12)


@pytest.mark.parametrize(
    ("text", "last_place"),
    [("0.420", "0.001"), ("-12", "1"), ("42.5%", "0.001"), ("4.2e-3", "0.0001"), ("1/4", None)],
)
def test_a_lone_number_says_how_precisely_it_was_written(text, last_place):
    assert read(text).last_place == (last_place and Fraction(last_place))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Type a number"),
        ("1/0", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("ln(0)", "no ln of 0"),
        ("√(-1)", "negative number"),
        ("(-8)^0.5", "whole power"),
        ("(1 + 2", "bracket is open"),
        ("1 + 2)", "out of place"),
        ("3 +", "missing at the end"),
        *((text, "side by side") for text in ("1 1/2", "1½", "1,000.5")),
        *((text, "too large") for text in ("9^9^9", "exp(1000)", "1e100*10", "(10^99)^99")),
        ("1e999999999", "power of ten"),
        ("1" * 201, "too long"),
        ("(" * 40 + "1" + ")" * 40, "nested"),
        ("2^" * 40 + "1", "nested"),
        ("nan", "“nan” is not a number"),
        ("abs(-1)", "“abs” is not a number"),
        ("\x00", "U\\+0000"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


PIECES = st.sampled_from([*"019.,e+-*/^()%½²⁻√= ", "ln", "exp", "log2", "1e-99", "1e99", "99"])


@settings(max_examples=400, derandomize=True, deadline=None)
@given(st.text() | st.lists(PIECES, max_size=12).map("".join))
def test_any_text_is_a_finite_number_or_is_refused(text):
    with suppress(InputError):
        assert math.isfinite(read(text).value)
