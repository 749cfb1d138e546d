"""The boundary: whatever a caller passes becomes what the kernels expect, or a ValueError."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ensembles.arrays import Floats

_MAX_WEIGHT = 1e30
"""Weights far from 1 are scaled to within this factor of it, so that their squares are floats."""


def as_floats(values: ArrayLike, name: str) -> Floats:
    """Finite float64 values, in whatever shape and layout they came."""
    floats = _as_float64(values, name)
    if not np.isfinite(floats).all():
        raise _refusal(name, floats, ~np.isfinite(floats), "is NaN or infinite")
    return floats


def as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    if hasattr(values, "toarray"):
        raise ValueError(f"{name} is sparse, which is not supported. Pass {name}.toarray().")
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise ValueError(f"The rows of {name} differ in length.") from error
    if array.dtype.kind == "c":
        raise ValueError(f"Complex data not supported: {name} must hold real numbers.")
    return array


def _as_float64(values: ArrayLike, name: str) -> Floats:
    given = as_array(values, name)
    if given.dtype.kind in "mM":
        raise ValueError(f"{name} must hold real numbers, not {given.dtype}.")
    try:
        return given.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        unread = ~np.vectorize(_reads_as_float, otypes=[bool])(given)
        raise _refusal(name, given, unread, "is not a number") from error


def as_points(X: ArrayLike) -> Floats:
    """(n, d) float64, in which NaN is a missing value and nothing is infinite."""
    points = as_matrix(X)
    refuse_infinite(points, slice(None))
    return points


def as_matrix(X: ArrayLike) -> Floats:
    """`as_points`, for a caller that will `refuse_infinite` as it goes."""
    return two_dimensional(_as_float64(X, "X"))


def refuse_infinite(points: Floats, rows: slice) -> None:
    if np.isinf(points[rows]).any():
        raise _refusal("X", points, np.isinf(points), "is infinite")


def two_dimensional(X: NDArray[Any]) -> NDArray[Any]:
    if X.ndim != 2:
        raise ValueError(
            f"X must have a row for each point and a column for each feature, but its shape is "
            f"{X.shape}. Reshape your data: reshape(-1, 1) for a single feature, or "
            "reshape(1, -1) for a single point."
        )
    return X


def as_weights(sample_weight: ArrayLike | None, n: int) -> Floats:
    """(n,) a copy of the weights, which are 1 by default. None is negative, and not all are 0."""
    if sample_weight is None:
        return np.ones(n)
    weights = _one_each(as_floats(sample_weight, "sample_weight"), n, "sample_weight")
    if (weights < 0).any():
        raise _refusal("sample_weight", weights, weights < 0, "is negative")
    if n and not weights.any():
        raise ValueError("sample_weight is zero for every row.")
    heaviest = weights.max() if n else 1.0
    if 1 / _MAX_WEIGHT <= heaviest <= _MAX_WEIGHT:
        return packed(weights.copy())
    return packed(weights / heaviest * (_MAX_WEIGHT if heaviest > 1 else 1 / _MAX_WEIGHT))


def as_targets(y: ArrayLike, n: int) -> Floats:
    """(n,) finite float64."""
    return packed(_one_each(as_floats(y, "y"), n))


def as_labels(y: ArrayLike, n: int) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The classes as `np.unique` orders them, and each of the n points' index into them."""
    labels = _one_each(as_array(y, "y"), n)
    if labels.dtype.kind == "f":
        as_floats(labels, "y")
    if labels.dtype.kind not in "OUST":
        return np.unique(labels, return_inverse=True)
    # Among text NumPy turns a NaN into "nan", so look at the labels as they were given.
    written = np.asarray(y, dtype=object).ravel()
    if any(map(is_missing, set(written))):
        raise _refusal("y", written, np.array([*map(is_missing, written)]), "is a missing label")
    # Sorting only the distinct labels is much quicker. Numbers mixed with text come first.
    classes = sorted(set(labels.tolist()), key=lambda label: (isinstance(label, str), label))
    index = {label: k for k, label in enumerate(classes)}
    codes = np.fromiter(map(index.__getitem__, labels.tolist()), np.intp, n)
    return np.array(classes, dtype=labels.dtype), codes


def packed(values: ArrayLike) -> Floats:
    """Contiguous, writable float64: any other kind of array would be compiled for afresh."""
    floats = np.ascontiguousarray(values, dtype=np.float64)
    return floats if floats.flags.carray else floats.copy()


def whole_number(name: str, value: object, least: int, most: float = math.inf) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, Integral)
        or not least <= int(value) <= most
    ):
        limits = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise ValueError(f"{name} must be a whole number {limits}, not {value!r}.")
    return int(value)


def positive_number(name: str, value: object, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 < float(value) <= most:
        raise ValueError(f"{name} must be a number above 0 and at most {most:g}, not {value!r}.")
    return float(value)


def number_between(name: str, value: object, least: float, most: float) -> float:
    """The limits themselves are allowed, but infinity is not."""
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if (
        not is_number
        or not least <= (number := float(cast(Real, value))) <= most
        or math.isinf(number)
    ):
        raise ValueError(
            f"{name} must be a finite number from {least:g} to {most:g}, not {value!r}."
        )
    return number


def fraction(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 < float(value) < 1:
        raise ValueError(f"{name} must be a number above 0 and below 1, not {value!r}.")
    return float(value)


def one_of(name: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be {' or '.join(map(repr, choices))}, not {value!r}.")
    return value


def _one_each(y: NDArray[Any], n: int, name: str = "y") -> NDArray[Any]:
    if y.shape not in ((n,), (n, 1)):
        raise ValueError(
            f"{name} must have one value for each of X's {n} rows, not shape {y.shape}."
        )
    return y.reshape(n)


def _reads_as_float(value: Any) -> bool:
    try:
        float(value)
    except (TypeError, ValueError, OverflowError):
        return False
    return True


def is_missing(label: Any) -> bool:
    try:
        return label is None or bool(label != label)
    except TypeError:  # pandas' NA is neither equal nor unequal to itself.
        return True


def _refusal(name: str, values: NDArray[Any], bad: NDArray[Any], fault: str) -> ValueError:
    if not values.ndim:
        return ValueError(f"{name} must be an array of numbers, not {values.item()!r}.")
    place = tuple(np.argwhere(bad)[0])
    where = ", ".join(f"{axis} {k}" for axis, k in zip(("row", "column"), place, strict=False))
    return ValueError(f"{name} at {where} (counting from 0) {fault}: {values.item(place)!r}.")
