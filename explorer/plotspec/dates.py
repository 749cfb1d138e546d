"""Ticks on an axis of dates."""

import numpy as np

from explorer.document.bounds import Span

_STEPS = (
    *(("s", n) for n in (1, 10)),
    *(("m", n) for n in (1, 10, 60, 360)),
    *(("D", n) for n in (1, 2, 7, 14)),
    *(("M", n) for n in (1, 3, 6)),
    *(("Y", n) for n in (1, 2, 5, 10, 20, 50, 100, 500, 1000)),
)
_DAYS = {"s": 1 / 86_400, "m": 1 / 1440, "D": 1.0, "M": 30.44, "Y": 365.25}
_FURTHEST = 1e7


def date_ticks(span: Span, most: int) -> list[tuple[float, str]]:
    """Up to `most` whole years, months, days or minutes: each in days since 1970, and as text."""
    fitting = [(unit, n) for unit, n in _STEPS if 2 * span.half <= most * n * _DAYS[unit]]
    if not fitting or max(map(abs, span.ends)) > _FURTHEST:
        return []
    unit, step = fitting[0]
    origin = 1970 * (unit == "Y")  # Round years count from the year 0.
    first, last = (round((end / _DAYS[unit] + origin) / step) for end in span.ends)
    moments = (np.arange(first - 1, last + 2) * step - origin).astype(f"datetime64[{unit}]")
    days = moments.astype("datetime64[s]").astype(np.float64) / 86_400
    texts = (
        str(moment).replace("T00:00", "", unit == "m").rpartition("T")[2] for moment in moments
    )
    return list(zip(days.tolist(), texts, strict=True))
