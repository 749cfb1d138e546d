from fractions import Fraction

import pytest

from explorer.document.bounds import Span
from explorer.plotspec.formatting import brief, coordinate, exactly, fixed, label, percent, quiet


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (fixed(-0.42364), "−0.4236"),
        (fixed(3e-9), "3.000e−09"),
        (fixed(1700000000002.56), "1700000000002.56"),
        (fixed(0.000123), "0.000123"),
        (fixed(0.005), "0.0050"),
        (percent(0.9999), ">99.9%"),
        (fixed(-0.0), "0.0000"),
        (quiet(0.1 + 0.2), "0.3"),
        (quiet(100.0), "100"),
        (quiet(0.43402), "0.4340"),
        (quiet(1e-10), "1.000e−10"),
        (brief(12345.6), "12,346"),
        (coordinate(1700000002.5, Span(1700000000, 1700000010)), "1700000002.5"),
        (coordinate(0.1 + 0.2, Span(0, 1)), "0.3"),
        (percent(0.0001), "<0.1%"),
        (percent(float("nan")), "none yet"),
        (exactly(Fraction(3, 14), 3 / 14), "3/14 = 0.2143"),
        (exactly(Fraction(3001, 14000), 3001 / 14000), "0.2144"),
        (label("-1"), "−1"),
        (label("-ve"), "-ve"),
    ],
)
def test_numbers_and_labels(written, expected):
    assert written == expected
