"""Points from the arrays, lists or data frames of a Python session."""

from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats
from ensembles.checks import as_array
from ensembles.columns import learn_coding
from explorer.data.dataset import MAX_ROWS, Dataset, InputError
from explorer.data.points import (
    MAX_CLASSES,
    SECONDS_A_DAY,
    ColumnKind,
    Feature,
    Points,
    Task,
    default_names,
)
from explorer.data.readers.cells import text_of
from explorer.data.targets import class_notes, guess_task, in_class_order, task_note

_BOOL = bool | np.bool_


def from_arrays(X: ArrayLike, y: ArrayLike, task: Task | str | None = None) -> Dataset:
    """X is (n,) or (n, d), of numbers, text, dates and gaps, and y is (n,). Both are copied."""
    if task is not None and task not in tuple(Task):
        raise InputError(f"task must be 'classify' or 'regress', not {task!r}.")
    (features, columns), target = _features(X), _target(y)
    if len(features) != len(target):
        raise InputError(f"X has {len(features):,} rows but y has {len(target):,}.")
    values = _numbers(target)
    guess = Task.CLASSIFY if values is None else guess_task(np.unique(values).tolist(), len(values))
    if len(columns) == 2 and values is not None and len(np.unique(values)) <= MAX_CLASSES:
        guess = Task.CLASSIFY  # On a plane a few values are classes, whatever they are.
    classes: tuple[str, ...] = ()
    if Task(task or guess) is Task.CLASSIFY:
        classes, values = _classes(target)
    elif values is None:
        raise InputError("Regression needs numbers in y, which holds labels.")
    points = replace(Points.of(features, values, classes, (), *_names(y, 1)), columns=columns)
    notes = [*class_notes(points), *([] if task else [task_note(points)])]
    return Dataset("Your data", points, notes=tuple(notes))


def _features(X: Any) -> tuple[Floats, tuple[Feature, ...]]:
    """The values as the estimators code them, but with dates in days."""
    try:
        table = _as_table(X)
        coded = learn_coding(table)
    except ValueError as error:
        raise InputError(str(error)) from error
    features = coded.values.copy()
    if len(features) > MAX_ROWS:
        raise InputError(f"X must have from 1 to {MAX_ROWS:,} rows, not {len(features):,}.")
    width = features.shape[1]
    columns = []
    for k, name in enumerate(_names(X, width) or default_names(width)):
        example = _cell(table, int(np.isnan(features[:, k]).argmin()), k)
        labels = coded.categories[k] or ((False, True) if isinstance(example, _BOOL) else ())
        if labels and np.nanmax(features[:, k]) < len(labels):
            columns.append(Feature(name, ColumnKind.CATEGORY, tuple(map(_label, labels))))
        elif isinstance(example, date | np.datetime64):
            features[:, k] /= SECONDS_A_DAY
            columns.append(Feature(name, ColumnKind.DATE))
        else:
            columns.append(Feature(name))
    return features, tuple(columns)


def _as_table(X: Any) -> Any:
    """A single column becomes a table of one."""
    if hasattr(X, "to_frame"):
        return X.to_frame()
    if hasattr(X, "columns"):
        return X
    cells = as_array(X, "X")
    if np.ma.is_masked(X):
        cells = np.where(X.mask, np.array(None), cells)
    elif cells.dtype.kind == "U" and not isinstance(X, np.ndarray):
        cells = np.array(X, object)  # The numbers among the text stay numbers.
    return cells[:, None] if cells.ndim == 1 else cells


def _cell(table: Any, row: int, column: int) -> object:
    return table.iloc[row, column] if hasattr(table, "iloc") else table[row, column]


def _label(value: object) -> str:
    return text_of(float(value)) if isinstance(value, float | np.floating) else str(value)


def _target(y: ArrayLike) -> NDArray[Any]:
    # As objects, a NaN in a list of strings stays a NaN.
    target = np.array(y, dtype=object)
    target = target[:, 0] if target.shape[1:] == (1,) else target
    if target.ndim != 1:
        raise InputError(f"y must have one value a row, but its shape is {target.shape}.")
    for row, value in enumerate(target):
        if not isinstance(value, str | int | float | np.integer | np.floating | np.bool_) or (
            isinstance(value, float | np.floating) and not np.isfinite(value)
        ):
            raise InputError(f"y is {value!r} in row {row}, neither a label nor a finite number.")
    return target


def _numbers(target: NDArray[Any]) -> Floats | None:
    if any(isinstance(value, str | bool | np.bool_) for value in target):
        return None
    return target.astype(np.float64)


def _classes(target: NDArray[Any]) -> tuple[tuple[str, ...], Floats]:
    labels = {value: _label(value) for value in dict.fromkeys(target)}
    codes = {label: code for code, label in enumerate(dict.fromkeys(labels.values()))}
    if len(codes) > MAX_CLASSES:
        raise InputError(
            f"y has {len(codes):,} different values, but at most {MAX_CLASSES} can be classes. "
            "Merge some or, if they are numbers to predict, pass a regressor or task='regress'."
        )
    return in_class_order(list(codes), np.array([codes[labels[value]] for value in target]))


def _names(data: object, count: int) -> tuple[str, ...]:
    """The names that a data frame or series gives its columns; none if they are only numbered."""
    names = list(getattr(data, "columns", [getattr(data, "name", None)]))
    named = len(names) == count and all(isinstance(name, str) and name for name in names)
    return tuple(names) if named else ()
