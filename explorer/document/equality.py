"""Whether two immutable values are the same, so that work on one serves for the other."""

from collections.abc import Callable, Iterable
from dataclasses import fields, is_dataclass
from functools import cache
from operator import attrgetter, eq
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ensembles.trees.structure import Trees

_WORTH_COMPARING = 20_000
"""Larger arrays count as the same only if they are one object."""


def same(a: object, b: object) -> bool:
    """Equality that looks into dataclasses, tuples and arrays. It may err only towards False."""
    return _same_parts((a,), (b,))


@cache
def _test_for(kind: type) -> Callable[[Any, Any], bool]:
    if issubclass(kind, np.ndarray):
        return _same_array
    if issubclass(kind, tuple):
        return lambda a, b: len(a) == len(b) and _same_parts(a, b)
    if issubclass(kind, dict):
        return lambda a, b: list(a) == list(b) and _same_parts(a.values(), b.values())
    if issubclass(kind, Trees):
        return lambda a, b: _same_parts((a.roots, a.nodes), (b.roots, b.nodes))
    if is_dataclass(kind):
        parts = attrgetter("__class__", *(field.name for field in fields(kind)))
        return lambda a, b: _same_parts(parts(a), parts(b))
    return eq


def _same_parts(first: Iterable[Any], second: Iterable[Any]) -> bool:
    for a, b in zip(first, second, strict=False):
        if a is not b and not (type(a) is type(b) and _test_for(type(a))(a, b)):  # type: ignore[arg-type]
            return False
    return True


def _same_array(a: NDArray[Any], b: NDArray[Any]) -> bool:
    alike = a.size <= _WORTH_COMPARING and a.shape == b.shape and a.dtype == b.dtype
    return alike and a.tobytes() == b.tobytes()
