"""Which column is the target, where neither the user nor the file says.

Each column earns points for its place, its name and its values, and the most points win.
"""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from itertools import islice

from explorer.data.kinds import ColumnKind
from explorer.data.points import MAX_CLASSES, Task
from explorer.data.readers import vocabulary
from explorer.data.readers.numerals import number
from explorer.data.readers.table import TableColumn
from explorer.data.targets import guess_task


class _Values(Enum):
    TWO_CLASSES = auto()
    LABELS = auto()
    CODES = auto()
    """A few whole numbers that recur."""
    COUNTS = auto()
    MEASUREMENTS = auto()
    OTHER = auto()
    """Dates, or too many labels to be classes."""


_CLASSES = (_Values.TWO_CLASSES, _Values.LABELS, _Values.CODES)
_AMOUNTS = (_Values.COUNTS, _Values.MEASUREMENTS)

_POINTS_FOR_PLACE = {
    # First, between, last.
    _Values.TWO_CLASSES: (21, 10, 35),
    _Values.LABELS: (15, 9, 30),
    _Values.CODES: (15, 0, 28),
    _Values.COUNTS: (14, 1, 20),
    _Values.MEASUREMENTS: (14, 1, 20),
    _Values.OTHER: (-50, -50, -50),
}
_POINTS_FOR_NAME = (
    (vocabulary.TARGET_NAME, tuple(_Values), 100),
    (vocabulary.EVENT_NAME, _CLASSES, 26),
    (vocabulary.CLASS_NAME, _CLASSES, 12),
    (vocabulary.AMOUNT_NAME, _AMOUNTS, 22),
    (vocabulary.CIRCUMSTANCE_NAME, tuple(_Values), -8),
)
_POINTS_FOR_STANDING_OUT = 10


def task_of(column: TableColumn) -> Task:
    """The task that the file declares, or else that the sample of this column suggests."""
    if not column.numeric:
        return Task.CLASSIFY
    return Task.REGRESS if column.kind_declared else guess_task(_numbers(column), len(column.cells))


def holds_classes(column: TableColumn) -> bool:
    return _values_of(column) in _CLASSES


def ranked_targets(columns: Sequence[TableColumn], ends_with_names: bool) -> list[TableColumn]:
    """The usable columns of a table, given in its order, from the likeliest target to the least."""
    if not columns:
        return []
    values = {column: _values_of(column) for column in columns}
    first, last = columns[0], _last_observed(columns, values)
    points = dict.fromkeys(columns, 0)
    for column in columns:
        place = 2 if column is last else 0 if column is first else 1
        points[column] = _POINTS_FOR_PLACE[values[column]][place]
        points[column] += _points_for_name(column, values[column])
    for column in _standing_out(first, last, values):
        points[column] += _POINTS_FOR_STANDING_OUT
    if ends_with_names and values[first] in _AMOUNTS:
        points[first] += 15  # A row's name and its target tend to stand at opposite ends.
    if len(columns) > 3 and _is_odd_one_out(first, columns[1:]):
        points[first] += 25
    if y := _named_y(columns):
        points[y] += 50
    return sorted(columns, key=lambda column: (points[column], column.index), reverse=True)


def _numbers(column: TableColumn) -> set[float]:
    """Some of its distinct numbers: enough to tell whether they are few."""
    values = (number(text, column.mark.decimal or ".") for text in column.present)
    return set(islice((value for value in values if value == value), 5 * MAX_CLASSES))


def _values_of(column: TableColumn) -> _Values:
    count, filled = len(column.present), column.present.total()
    if column.kind is ColumnKind.DATE or 2 * filled <= len(column.cells):
        return _Values.OTHER
    if not column.numeric:
        if count > MAX_CLASSES:
            return _Values.OTHER
        return _Values.LABELS if count > 2 else _Values.TWO_CLASSES
    numbers = _numbers(column)
    # Years recur too, but are not classes.
    if guess_task(numbers, len(column.cells)) is Task.CLASSIFY and max(numbers, default=0) < 1000:
        return _Values.CODES if len(numbers) > 2 else _Values.TWO_CLASSES
    return _Values.COUNTS if all(map(float.is_integer, numbers)) else _Values.MEASUREMENTS


def _labelled(values: dict[TableColumn, _Values]) -> list[TableColumn]:
    """The columns that hold classes as text."""
    return [column for column in values if values[column] in _CLASSES and not column.numeric]


def _last_observed(
    columns: Sequence[TableColumn], values: dict[TableColumn, _Values]
) -> TableColumn:
    """The last column, passing over any that says when, where or who but for the only labels."""
    labelled = _labelled(values)
    for column in reversed(columns[1:]):
        is_circumstance = vocabulary.is_called(column.name, vocabulary.CIRCUMSTANCE_NAME)
        if values[column] is not _Values.OTHER and ([column] == labelled or not is_circumstance):
            return column
    return columns[-1]


def _points_for_name(column: TableColumn, values: _Values) -> int:
    for name, fits, points in _POINTS_FOR_NAME:
        if values in fits and vocabulary.is_called(column.name, name):
            return points
    return 0


def _standing_out(
    first: TableColumn, last: TableColumn, values: dict[TableColumn, _Values]
) -> list[TableColumn]:
    """An end column with the only classes or labels, or the only counts among many measurements."""
    sorts = Counter(values.values())
    only_counts = sorts[_Values.COUNTS] == 1 and sorts[_Values.MEASUREMENTS] > 3
    classes = [column for column in values if values[column] in _CLASSES]
    found = [column for column in (first, last) if [column] in (classes, _labelled(values))]
    return found + [last] * (only_counts and values[last] is _Values.COUNTS)


def _is_odd_one_out(column: TableColumn, others: Sequence[TableColumn]) -> bool:
    """Do all the others hold the same few answers, such as yes and no, and this one not?"""
    answers = others[0].present.keys()
    alike = all(other.present.keys() == answers for other in others)
    return alike and holds_classes(column) and column.present.keys() != answers


def _named_y(columns: Sequence[TableColumn]) -> TableColumn | None:
    """The column called y, unless it is a coordinate beside x."""
    by_name = {column.name.casefold(): column for column in columns}
    return by_name.get("y") if "x" not in by_name or len(columns) < 3 else None
