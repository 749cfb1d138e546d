"""Which columns become the features and the target, where the user has not said."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from statistics import median

from explorer.data.dataset import Columns, InputError
from explorer.data.phrases import listed
from explorer.data.points import MAX_CLASSES, Task
from explorer.data.readers.cells import Kind, kind_of, quoted, text_of
from explorer.data.readers.numerals import number
from explorer.data.readers.table import ParsedTable, TableColumn
from explorer.data.readers.vocabulary import COORDINATE_NAME, ID_NAME, TARGET_NAME
from explorer.data.targets import guess_task


@dataclass(frozen=True)
class ColumnSelection:
    features: tuple[TableColumn, ...]
    target: TableColumn
    task: Task
    notes: tuple[str, ...] = ()

    @property
    def numeric(self) -> tuple[TableColumn, ...]:
        """The columns that are read as numbers."""
        return (*self.features, self.target) if self.task is Task.REGRESS else self.features

    @property
    def columns(self) -> Columns:
        x, *y = (column.name for column in self.features)
        return Columns(x, y[0] if y else None, self.target.name, self.task)


def choose(table: ParsedTable, asked: Columns, usual: Columns) -> ColumnSelection:
    """Fill in what was not asked for: from `usual` where that fits, or else by guessing."""
    if not table.body.numeric:
        setting = "sheet (--sheet)" if table.grid.sheets else "separator (--separator)"
        raise InputError(
            "No column holds numbers, and a feature must be numeric. "
            f"Code a column as numbers, or check the {setting}."
        )
    x, y, target = (_find(table, name) for name in (asked.x, asked.y, asked.target))
    given = [column for column in (x, y, target) if column]
    if len({column.index for column in given}) < len(given):
        raise InputError("x, y and the target must be different columns.")
    free = [c for c in table.columns if c not in given and any(map(text_of, c.cells))]
    preferred = [c for name in (usual.x, usual.y) if (c := _find(table, name))]
    target = target or _guess_target(free, x, y, asked.task, _find(table, usual.target))
    task = Task(asked.task or task_of(target))
    y = None if y is target else y
    notes: tuple[str, ...] = ()
    if y and task is Task.REGRESS:
        notes, y = (f"Regression has one feature, so {y.name} is not used.",), None
    candidates = _feature_candidates([c for c in free if c is not target], preferred, table)
    if x is None:
        if not candidates:
            raise InputError(
                f"No numeric column is left to be the feature x, with {target.name} as the "
                "target. Choose the columns (--x, --target), or check the separator (--separator)."
            )
        x = candidates.pop(0)
    if task is Task.CLASSIFY and y is None and not (asked.x and (asked.target or asked.y)):
        y = next((c for c in candidates if not _is_id(c, table) and len(c.counts) > 1), None)
        y = y or next((c for c in candidates if COORDINATE_NAME.fullmatch(c.name)), None)
    choice = ColumnSelection((x, y) if y else (x,), target, task, notes)
    for column in choice.numeric:
        _check_numeric(column, table)
    return choice


def task_of(column: TableColumn) -> Task:
    """The task that the sample of this column suggests."""
    if not column.numeric:
        return Task.CLASSIFY
    values = _values(column)
    return guess_task(values, len(column.cells))


def _values(column: TableColumn) -> set[float]:
    """Some of its distinct numbers: enough to tell whether they are few."""
    values = (number(text, column.mark.decimal or ".") for text in column.counts)
    return set(islice((value for value in values if value == value), 5 * MAX_CLASSES))


def _find(table: ParsedTable, wanted: str | None) -> TableColumn | None:
    if not wanted:
        return None
    for spelling in (str, lambda name: text_of(name).casefold(), _bare):
        found = [c for c in table.columns if spelling(c.name) == spelling(wanted) != ""]
        if len(found) == 1:
            return found[0]
    if re.fullmatch(r"\s*\d{1,9}\s*", wanted) and 1 <= int(wanted) <= len(table.columns):
        return table.columns[int(wanted) - 1]
    names = listed([quoted(column.name) for column in table.columns], shown=40)
    raise InputError(
        f"There is no column {quoted(wanted)}. Give a number from 1 to {len(table.columns)}, "
        f"or one of {names}."
    )


def _bare(name: str) -> str:
    """Without case, spaces and underscores; x₁ can be typed as x1."""
    return re.sub(r"[\s_]", "", text_of(name).casefold()).translate(str.maketrans("₁₂", "12"))


def _guess_target(
    free: list[TableColumn],
    x: TableColumn | None,
    y: TableColumn | None,
    task: Task | None,
    usual: TableColumn | None,
) -> TableColumn:
    if y and task is Task.REGRESS:
        return y
    if usual in free and usual and task in (None, task_of(usual)):
        return usual
    # An id is the target only when nothing else is left, and the last numeric column never is.
    numeric = [column for column in free if column.numeric]
    options = [c for c in free if x or numeric != [c]]
    options = [c for c in options if not ID_NAME.fullmatch(c.name)] or options
    named = [c for c in options if TARGET_NAME.fullmatch(c.name)][::-1]
    if not any(c.name.casefold() == "x" for c in [*free, *filter(None, [x])]) or len(options) < 3:
        named += [c for c in options[-1:] if c.name.casefold() == "y"]
    classes = [] if task is Task.REGRESS else _class_columns(options)
    amounts = sorted((c for c in options if c.numeric), key=lambda c: task_of(c) is Task.REGRESS)
    if task is Task.REGRESS:
        named = [c for c in named if c.numeric]
    elif task is Task.CLASSIFY or y:
        # Asked to classify, even a few numbers such as 3.1 and 3.10 are labels.
        few = MAX_CLASSES if task else 0
        named = [c for c in named if task_of(c) is Task.CLASSIFY or len(c.counts) <= few]
    if task is Task.CLASSIFY:
        amounts = [c for c in options if task_of(c) is Task.CLASSIFY] or amounts
    for guess in (*named, *classes, y, *amounts[::-1], *options[::-1]):
        if guess:
            return guess
    raise InputError(
        "A feature and a target are needed, but only one column has values. "
        "If there are more, set the separator (--separator)."
    )


def _class_columns(columns: list[TableColumn]) -> list[TableColumn]:
    """Those that could hold classes, likeliest first: the last, the first, then other text."""
    columns = [c for c in columns if not (c.index == 0 and _counts_rows(c))]
    while len(columns) > 1 and len(columns[-1].counts) == 1 and not columns[-1].numeric:
        columns.pop()
    ends = [*columns[-1:], *columns[:1]]
    ranked = [*ends, *(c for c in reversed(columns) if not c.numeric)]
    return [c for c in ranked if _holds_classes(c, is_last=c is columns[-1])]


def _holds_classes(column: TableColumn, is_last: bool) -> bool:
    if column.numeric:
        values = _values(column)
        # A long sample may miss a rare class; years are seldom what is predicted.
        varies = len(values) > 1 or (is_last and values <= {0, 1})
        return varies and task_of(column) is Task.CLASSIFY and max(values, default=0) < 1000
    some = islice(column.counts.items(), 3 * MAX_CLASSES)
    sizes = [size for text, size in some if kind_of(text) in (Kind.WORD, Kind.NUMBER)]
    mostly_filled = 2 * sum(sizes) > len(column.cells)
    return 1 < len(sizes) <= MAX_CLASSES and mostly_filled and (is_last or max(sizes) > 1)


def _feature_candidates(
    free: Sequence[TableColumn], preferred: list[TableColumn], table: ParsedTable
) -> list[TableColumn]:
    """Numeric columns from the left; ids, constants, dates and codes wait for the others."""

    def rank(column: TableColumn) -> tuple[bool, ...]:
        if COORDINATE_NAME.fullmatch(column.name):
            return (False,) * 4
        calendar = column.name.casefold() in ("day", "month")
        few = len(column.counts) <= 3 < len(column.cells) / 3
        return (_is_id(column, table), len(column.counts) < 2, calendar or few, True)

    numeric = [column for column in free if column.numeric]
    first = [column for column in preferred if column in numeric]
    return first + sorted((column for column in numeric if column not in first), key=rank)


def _is_id(column: TableColumn, table: ParsedTable) -> bool:
    if COORDINATE_NAME.fullmatch(column.name):
        return False
    if ID_NAME.fullmatch(column.name):
        return True
    if any(any(map(text_of, other.cells)) for other in table.columns[: column.index]):
        return len(column.cells) > 10 and _counts_rows(column)
    texts = [text_of(cell) for cell in column.cells]
    serial = all(map(str.isdecimal, texts)) and len(column.counts) > 0.8 * len(texts)
    long = serial and not column.named and median(map(len, texts)) >= 6
    row_names = not column.named and table.header is not None
    return _counts_rows(column) or long or row_names


def _counts_rows(column: TableColumn) -> bool:
    """Does it run 1, 2, 3, … or 0, 1, 2, …, perhaps with a few rows removed?"""
    values = [number(cell, ".") for cell in column.cells[:100]]
    steps = [b - a for a, b in pairwise(values) if b == b and a == a]
    return len(steps) > 1 and values[0] in (0, 1) and min(steps) >= 1 and median(steps) == 1


def _check_numeric(column: TableColumn, table: ParsedTable) -> None:
    words = [text for text in islice(column.counts, 50) if kind_of(text) is Kind.WORD]
    if words and column.index not in table.body.numeric:
        names = listed([quoted(c.name) for c in table.columns if c.numeric], shown=12)
        raise InputError(
            f"{column.name} holds text such as {quoted(words[0])}, where numbers are needed. "
            f"Columns with numbers: {names or 'none'}."
        )
