"""Whether two immutable values are the same, so that work on one serves for the other."""

from dataclasses import is_dataclass

import numpy as np

_WORTH_COMPARING = 20_000
"""Larger arrays count as the same only if they are one object."""


def same(a: object, b: object) -> bool:
    """Equality that looks into dataclasses, tuples and arrays. It may err only towards False."""
    if a is b:
        return True
    if type(a) is not type(b):
        return False
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        alike = a.size <= _WORTH_COMPARING and a.shape == b.shape and a.dtype == b.dtype
        return alike and a.tobytes() == b.tobytes()
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(same, a, b))
    if isinstance(a, dict) and isinstance(b, dict):
        return same(tuple(a.items()), tuple(b.items()))
    if is_dataclass(a):
        return all(same(getattr(a, name), getattr(b, name)) for name in a.__dataclass_fields__)
    return bool(a == b)
