from datetime import date

import numpy as np
import pytest

from explorer.document.bounds import Span
from explorer.plotspec.dates import date_ticks
from explorer.plotspec.digits import Dates


def days(*day):
    return (date(*day) - date(1970, 1, 1)).days


@pytest.mark.parametrize(
    ("low", "high", "ticks"),
    [
        (
            days(1947, 5, 1),
            days(1985, 1, 1),
            {f"{y}": days(y, 1, 1) for y in (1950, 1960, 1970, 1980)},
        ),
        (
            days(2023, 11, 5),
            days(2024, 3, 2),
            {
                "2023-12": days(2023, 12, 1),
                "2024-01": days(2024, 1, 1),
                "2024-02": days(2024, 2, 1),
                "2024-03": days(2024, 3, 1),
            },
        ),
        (10.4, 11.3, {"12:00": 10.5, "18:00": 10.75, "1970-01-12": 11, "06:00": 11.25}),
    ],
)
def test_ticks_fall_on_whole_years_months_or_hours(low, high, ticks):
    assert {text: at for at, text in date_ticks(Span(low, high), 4) if low <= at <= high} == ticks


def test_a_cut_between_dates_is_written_as_one_that_parts_them_alike():
    assert Dates(np.array([0.0, 3.0])).threshold(1.5) == "1970-01-02"
    assert Dates(np.array([1.25, 1.75])).threshold(1.5) == "1970-01-02 12:00"
