"""A table's columns as trees see them: floats, with NaN for missing and codes for categories."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from ensembles.arrays import MAX_CATEGORIES, MAX_FEATURES, Floats
from ensembles.checks import as_array, as_points, is_missing, two_dimensional

Labels = tuple[Any, ...]
"""The categories of one column, in the order of their codes. A column of numbers has none."""

_NUMBER_KINDS = "biuf"
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True, eq=False)
class Coded:
    """An X that is coded already.

    Parameters
    ----------
    values : array of shape (n, d)
        NaN is missing. Of a column's K categories each is its index, and K is any new one.
    categories : tuple of d tuples
        The labels of each column; empty for a column of numbers.
    """

    values: Floats
    categories: tuple[Labels, ...]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype, copy=copy)


def column_names(X: ArrayLike) -> list[str]:
    """Those of a DataFrame, if all of them are text."""
    names = list(getattr(X, "columns", ()))
    return names if all(isinstance(name, str) for name in names) else []


def learn_coding(X: ArrayLike) -> Coded:
    """Training points, coded by the categories that they hold."""
    table = _Table(X)
    n, d = table.shape
    if not n or not d:
        raise ValueError(
            f"X has 0 {'feature' if n else 'point'}(s) (shape={table.shape}) while a minimum of 1 "
            "is required: a fit needs at least one point and one feature."
        )
    if d > MAX_FEATURES:
        raise ValueError(
            f"X has {d:,} features, and the most allowed is {MAX_FEATURES:,}. "
            f"The first one too many is {table.name(MAX_FEATURES)}."
        )
    if isinstance(X, Coded):
        return _checked(X, table, allows_new=False)
    if table.numbers is not None:
        return Coded(as_points(table.numbers), ((),) * d)
    values, categories = np.empty((d, n)), []
    for k, (column, is_declared) in enumerate(table.columns()):
        labels = _labels_of(column, is_declared, table.name(k))
        values[k] = _codes(column, labels) if labels else _numbers(column, table.name(k))
        categories.append(labels)
    return Coded(as_points(values.T), tuple(categories))


def apply_coding(
    X: ArrayLike, categories: Sequence[Labels], takes_codes: bool, model_name: str = "the model"
) -> Floats:
    """(n, d) X coded as the training points were. With `takes_codes`, plain numbers are codes."""
    table = _Table(X)
    n, d = table.shape
    if d != len(categories):
        raise ValueError(
            f"X has {d} features, but {model_name} is expecting {len(categories)} features as "
            f"input: it was fitted on {len(categories)}."
        )
    if isinstance(X, Coded):
        return _recoded(_checked(X, table, allows_new=True), categories)
    if table.numbers is not None and (takes_codes or not any(categories)):
        return table.numbers.astype(np.float64, copy=False)
    values = np.empty((d, n))
    for k, ((column, _), labels) in enumerate(zip(table.columns(), categories, strict=True)):
        if labels:
            values[k] = _codes(column, labels)
            _refuse_numbers_for_text(column, values[k], labels, table.name(k))
        else:
            values[k] = _numbers(column, table.name(k))
    return values.T


class _Table:
    """An array, a list of rows or a DataFrame, column by column."""

    def __init__(self, X: Any) -> None:
        self._names = column_names(X)
        is_frame = hasattr(X, "dtypes") and len(X.shape) == 2
        self._frame = X if is_frame else None
        self.numbers: NDArray[Any] | None = None
        """The whole table, if its type says that it holds only numbers."""
        if self._frame is not None and not all(map(_is_plain_number, X.dtypes)):
            self.shape: tuple[int, ...] = X.shape
            return
        cells = two_dimensional(as_array(X, "X"))
        if cells.dtype.kind in _NUMBER_KINDS:
            self.numbers = cells
        elif cells.dtype.kind in "US" and isinstance(X, np.ndarray):
            cells = cells.astype(str)
            cells = np.where(cells == "nan", None, cells)  # type: ignore[call-overload]
        elif cells.dtype.kind in "US":  # NumPy has turned the numbers among the text into text.
            cells = np.asarray(X, dtype=object)
        self._frame, self._cells, self.shape = None, cells, cells.shape

    def name(self, k: int) -> str:
        return f"column {self._names[k]!r}" if self._names else f"column {k}"

    def columns(self) -> Iterator[tuple[NDArray[Any], bool]]:
        """Each column, and whether its type declares it to hold categories."""
        frame = self._frame
        for k in range(self.shape[1]):
            if frame is None:
                yield self._cells[:, k], False
                continue
            series = frame.iloc[:, k] if hasattr(frame, "iloc") else frame[self._names[k]]
            if str(series.dtype).lower().startswith("categor"):
                yield np.asarray(series, object), True
            else:  # Times with a zone would come as objects, which are slow to read.
                has_zone = getattr(series.dtype, "tz", None) is not None
                yield np.asarray(series, "datetime64[us]" if has_zone else None), False


def _is_plain_number(dtype: object) -> bool:
    return isinstance(dtype, np.dtype) and dtype.kind in "iuf"


def _labels_of(column: NDArray[Any], is_declared: bool, name: str) -> Labels:
    """The sorted categories, or none for numbers, dates, and text that all reads as numbers."""
    if column.dtype.kind not in "OUT":
        return ()
    present = [cell for cell in _distinct(column, name) if not is_missing(cell)]
    if not is_declared:
        if not any(map(_is_word, present)):
            return ()
        if not all(isinstance(cell, str) for cell in present):
            text = next(i for i, cell in enumerate(column) if _is_word(cell))
            raise ValueError(
                f"X at row {text}, {name} (counting from 0) is not a number: {column[text]!r}. "
                "A column of categories must be all text; a missing value is None or NaN."
            )
    _check_count(len(present), name)
    try:
        return tuple(sorted(present))
    except TypeError:
        return tuple(sorted(present, key=repr))


def _is_word(cell: object) -> bool:
    return isinstance(cell, str) and _number(cell) is None


def _distinct(column: NDArray[Any], name: str) -> set[Any]:
    try:
        return set(column.tolist())
    except TypeError as error:
        raise ValueError(f"X's {name} must hold numbers, text or dates: {error}.") from error


def _check_count(count: int, name: str) -> None:
    if count > MAX_CATEGORIES:
        raise ValueError(
            f"X's {name} has {count:,} categories, and the most allowed is {MAX_CATEGORIES}. "
            "Leave it out, or merge its rare categories."
        )


def _codes(column: NDArray[Any], labels: Labels) -> Floats:
    cells, known = column.tolist(), {label: float(k) for k, label in enumerate(labels)}
    for cell in _distinct(column, "column of categories") - known.keys():
        known[cell] = np.nan if is_missing(cell) else len(labels)
    # Each NaN is a key of its own, so one that was not seen above is missing too.
    return np.array([known.get(cell, np.nan) for cell in cells], np.float64)


def _refuse_numbers_for_text(
    column: NDArray[Any], codes: Floats, labels: Labels, name: str
) -> None:
    """Every number would pass for a new category, and hide a mistake such as swapped columns."""
    if all(isinstance(label, str) for label in labels):
        for row in np.flatnonzero(codes == len(labels)):
            if not isinstance(cell := column.item(row), str):
                raise ValueError(
                    f"X at row {row}, {name} (counting from 0) is {cell!r}, but the model was "
                    f"fitted on text there, such as {labels[0]!r}."
                )


def _numbers(column: NDArray[Any], name: str) -> Floats:
    """Dates count seconds from the start of 1970, and durations count seconds."""
    if column.dtype.kind in _NUMBER_KINDS:
        return column.astype(np.float64)
    if column.dtype.kind in "mM":
        return np.asarray(_seconds(column))
    if column.dtype.kind not in "OUT":
        raise ValueError(f"X must hold real numbers, text or dates, not {column.dtype}.")
    numbers = [*map(_number, column.tolist())]
    if None in numbers:
        row = numbers.index(None)
        raise ValueError(
            f"X at row {row}, {name} (counting from 0) is not a number: {column.item(row)!r}."
        )
    return np.array(numbers, np.float64)


def _seconds(times: Any) -> Any:
    elapsed = times - np.datetime64(0, "s") if times.dtype.kind == "M" else times
    return elapsed / np.timedelta64(1, "s")


def _number(cell: Any) -> float | None:
    """None if the cell cannot be read as one. A time without a zone is taken as UTC."""
    if isinstance(cell, np.datetime64 | np.timedelta64):
        return float(_seconds(cell))
    try:
        return float(cell)
    except (TypeError, ValueError, OverflowError):
        pass
    if not isinstance(cell, np.ndarray) and is_missing(cell):
        return np.nan
    if isinstance(cell, date):
        moment = cell if isinstance(cell, datetime) else datetime.combine(cell, time())
        cell = moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH
    return cell / timedelta(seconds=1) if isinstance(cell, timedelta) else None


def _checked(X: Coded, table: _Table, *, allows_new: bool) -> Coded:
    values, categories = as_points(X.values), tuple(map(tuple, X.categories))
    if len(categories) != values.shape[1]:
        raise ValueError(f"X has {values.shape[1]} features, but labels for {len(categories)}.")
    for k, labels in enumerate(categories):
        if labels:
            _check_count(len(labels), table.name(k))
            codes, last = values[:, k], len(labels) - 1 + allows_new
            if ((codes < 0) | (codes > last) | (codes > np.floor(codes))).any():
                raise ValueError(f"X's column {k} must hold codes from 0 to {last}, or NaN.")
    return Coded(values, categories)


def _recoded(X: Coded, categories: Sequence[Labels]) -> Floats:
    """X's values, with the codes that its labels have among other categories."""
    if X.categories == tuple(categories):
        return X.values
    values = X.values.copy()
    for k, (own, labels) in enumerate(zip(X.categories, categories, strict=True)):
        if bool(own) != bool(labels):
            kind = "categories" if labels else "numbers"
            raise ValueError(f"X's column {k} must hold {kind}, as it did in the fit.")
        if labels:
            codes = np.append(_codes(np.fromiter(own, object), labels), len(labels))
            present = ~np.isnan(values[:, k])
            values[present, k] = codes[values[present, k].astype(np.intp)]
    return values
