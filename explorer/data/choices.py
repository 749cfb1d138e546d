"""A choice that the user makes by name."""

from collections.abc import Mapping
from typing import TypeVar

from explorer.data.dataset import InputError

_Value = TypeVar("_Value")


def chosen(argument: str, name: str, choices: Mapping[str, _Value]) -> _Value:
    """The choice of that name, in any letter case."""
    if (key := str(name).lower()) not in choices:
        raise InputError(f"{argument} must be one of {', '.join(choices)} here, not “{name}”.")
    return choices[key]
