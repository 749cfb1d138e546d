"""Remembering what is worked out from some points, for at most as long as they live."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast
from weakref import WeakKeyDictionary

from explorer.data.points import Points

_Function = TypeVar("_Function", bound=Callable[..., Any])
_MAX_KNOWN = 32
"""The history of edits keeps far more points alive than are ever on show."""


def per_points(function: _Function) -> _Function:
    """Cache function(points, …). Its results must not refer to the points themselves."""
    results: WeakKeyDictionary[Points, dict[object, Any]] = WeakKeyDictionary()

    @wraps(function)
    def cached(points: Points, *arguments: object) -> Any:
        if len(results) > _MAX_KNOWN:
            results.clear()
        known = results.setdefault(points, {})
        if arguments not in known:
            known[arguments] = function(points, *arguments)
        return known[arguments]

    return cast(_Function, cached)
