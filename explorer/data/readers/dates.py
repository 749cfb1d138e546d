"""Dates as people write them, in days since 1 January 1970."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from math import isfinite, nan

_EPOCH = datetime(1970, 1, 1)
_DAY = timedelta(days=1)
_MONTHS = "january february march april may june july august september october november december"
_MONTH_NUMBERS = {
    name[:letters]: number
    for number, name in enumerate(_MONTHS.split(), 1)
    for letters in (3, 4, len(name))
}

_ISO = re.compile(r"\d{4}-\d\d-\d\d")
_YEAR, _SHORT_YEAR = r"(?P<year>\d{4})", r"(?P<year>\d{4}|\d\d)"
_MONTH, _NAME = r"(?P<month>\d\d?)", r"(?P<month>[a-z]{3,9})\.?"
_DAY_OF_MONTH = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_TIME = (
    r"(?:,?[ T]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d(?:\.\d+)?))?"
    r" ?(?P<half>[ap]m)?"
    r"(?:z| ?(?:utc|gmt)(?:(?P<sign>[-+])(?P<zone>\d\d?)(?::?(?P<zone_minutes>\d\d))?)?)?)?"
)
_FORMS = [
    re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?{form}{_TIME}", re.I | re.ASCII)
    for form in (
        rf"(?P<first>\d\d?)(?P<gap>[-/.]) ?(?P<next>\d\d?)(?P=gap) ?{_SHORT_YEAR}",
        rf"{_YEAR}(?P<gap>[-/.]) ?{_MONTH}(?P=gap) ?{_DAY_OF_MONTH}\.?",
        rf"{_YEAR}[年년] ?{_MONTH}[月월] ?{_DAY_OF_MONTH}[日일]",
        rf"{_DAY_OF_MONTH}\.?[- /]?{_NAME}[- /,]*{_SHORT_YEAR}",
        rf"{_NAME}[- ]{_DAY_OF_MONTH}[-, ]+{_YEAR}",
        rf"{_YEAR}[-/年년] ?{_MONTH}[月월]?",
        rf"{_MONTH}[-/]{_YEAR}",
        rf"{_NAME}[- ]{_YEAR}",
        rf"{_YEAR}[- ]?Q(?P<quarter>[1-4])",
        rf"{_YEAR}(?:(?P<month>\d\d)(?P<day>\d\d))?",
    )
]
_EITHER_ORDER = _FORMS[0]


def days(text: str, day_first: bool) -> float:
    """NaN unless it is a date. A time is a fraction of a day, in UTC if it has a zone."""
    try:
        return (_moment(text, day_first) - _EPOCH) / _DAY
    except (ValueError, KeyError, OverflowError):
        return nan


def is_date(text: str) -> bool:
    # Beside a two-digit year, 1.2.10 is likelier a version, and 1-2-10 a code.
    if re.fullmatch(r"\d[-.]\d\d?[-.]\d\d|\d\d[-.]\d[-.]\d\d", text):
        return False
    return isfinite(days(text, True)) or isfinite(days(text, False))


def find_order(texts: Iterable[str], separator: str | None) -> tuple[bool, str]:
    """Whether the day comes first, and a date that could be read either way if none settles it."""
    matches = [match for text in texts if (match := _EITHER_ORDER.fullmatch(text))]
    day_first = sum(int(match["first"]) > 12 for match in matches)
    month_first = sum(int(match["next"]) > 12 for match in matches)
    if day_first or month_first or not matches or matches[0]["gap"] == ".":
        return day_first >= month_first, ""
    doubtful = (match[0] for match in matches if int(match["first"]) != int(match["next"]))
    # Where the comma is the decimal mark, the day comes first.
    return separator == ";" or matches[0]["gap"] == "-", next(doubtful, "")


def in_words(value: float) -> str:
    moment = _EPOCH + value * _DAY
    return f"{moment.day} {_MONTHS.split()[moment.month - 1].title()} {moment.year}"


def _moment(text: str, day_first: bool) -> datetime:
    if _ISO.match(text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    match = next((match for form in _FORMS if (match := form.fullmatch(text))), None)
    if match is None:
        raise ValueError(text)
    parts = {name: part for name, part in match.groupdict().items() if part}
    if "first" in parts:
        order = ("day", "month") if day_first else ("month", "day")
        parts |= zip(order, (parts["first"], parts["next"]), strict=True)
    year = int(parts["year"])
    if len(parts["year"]) == 2:
        year += 1900 if year >= 69 else 2000  # As in POSIX.
    name = parts.get("month", str(3 * int(parts.get("quarter", 1)) - 2))
    month = int(name) if name.isdecimal() else _MONTH_NUMBERS[name.lower()]
    hour = int(parts.get("hour", 0))
    if "half" in parts:
        hour = hour % 12 + (12 if parts["half"].lower() == "pm" else 0)
    minute = datetime(year, month, int(parts.get("day", 1)), hour, int(parts.get("minute", 0)))
    zone = timedelta(hours=int(parts.get("zone", 0)), minutes=int(parts.get("zone_minutes", 0)))
    local = minute + timedelta(seconds=float(parts.get("second", 0)))
    return local + zone if parts.get("sign") == "-" else local - zone
