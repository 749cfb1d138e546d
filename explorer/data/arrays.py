"""Points from the arrays, lists or data frames of a Python session."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats
from explorer.data.dataset import MAX_ROWS, Dataset, InputError
from explorer.data.points import MAX_CLASSES, Points, Task
from explorer.data.readers.cells import text_of
from explorer.data.targets import class_notes, guess_task, in_class_order, task_note


def from_arrays(X: ArrayLike, y: ArrayLike, task: Task | str | None = None) -> Dataset:
    """X is (n,), (n, 1) or (n, 2), and y is (n,). Both are copied."""
    if task is not None and task not in tuple(Task):
        raise InputError(f"task must be 'classify' or 'regress', not {task!r}.")
    features, target = _features(X), _target(y)
    if len(features) != len(target):
        raise InputError(f"X has {len(features):,} rows but y has {len(target):,}.")
    values = _numbers(target)
    guess = Task.CLASSIFY if values is None else guess_task(np.unique(values).tolist(), len(values))
    if features.shape[1] == 2 and values is not None and len(np.unique(values)) <= MAX_CLASSES:
        guess = Task.CLASSIFY  # Regression has one feature.
    classes: tuple[str, ...] = ()
    if Task(task or guess) is Task.CLASSIFY:
        classes, values = _classes(target)
    elif values is None:
        raise InputError("Regression needs numbers in y, which holds labels.")
    elif features.shape[1] == 2:
        raise InputError(
            "y holds numbers to predict, and regression takes one feature: pass one column of X."
        )
    names = _names(X, features.shape[1])
    points = Points.of(features, values, classes, names, *_names(y, 1))
    notes = [*class_notes(points), *([] if task else [task_note(points)])]
    return Dataset("Your data", points, notes=tuple(notes))


def _features(X: ArrayLike) -> Floats:
    try:
        if np.asarray(X).dtype.kind in "cMm":
            raise TypeError("dates and complex numbers have to be converted first")
        features = np.ma.filled(np.ma.array(X, dtype=np.float64, copy=True), np.nan)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"X must hold numbers, in rows of equal length: {error}.") from error
    features = features[:, None] if features.ndim == 1 else features
    if features.ndim != 2 or features.shape[1] not in (1, 2):
        raise InputError(f"X must have one or two columns, but its shape is {features.shape}.")
    if not 0 < len(features) <= MAX_ROWS:
        raise InputError(f"X must have from 1 to {MAX_ROWS:,} rows, not {len(features):,}.")
    for row, column in np.argwhere(~np.isfinite(features))[:1]:
        raise InputError(f"X is {features[row, column]} in row {row}, column {column}.")
    return np.asarray(features)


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
    labels = {
        value: text_of(float(value)) if isinstance(value, float | np.floating) else str(value)
        for value in dict.fromkeys(target)
    }
    codes = {label: code for code, label in enumerate(dict.fromkeys(labels.values()))}
    if len(codes) > MAX_CLASSES:
        raise InputError(
            f"y has {len(codes):,} different values, but at most {MAX_CLASSES} can be classes. "
            "Merge some, or pass task='regress' if they are numbers to predict."
        )
    return in_class_order(list(codes), np.array([codes[labels[value]] for value in target]))


def _names(data: object, count: int) -> tuple[str, ...]:
    """The names that a data frame or series gives its columns; none if they are only numbered."""
    names = list(getattr(data, "columns", [getattr(data, "name", None)]))
    named = len(names) == count and all(isinstance(name, str) and name for name in names)
    return tuple(names) if named else ()
