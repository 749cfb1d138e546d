"""Flags that were given but cannot be used, which are refused or reported."""

from argparse import Namespace
from collections.abc import Iterable

from explorer.cli.console import tell
from explorer.data.dataset import InputError


def given(options: Namespace, *names: str) -> list[str]:
    """Those of these flags that were given, as they are typed."""
    values = ((name.replace("_", "-"), getattr(options, name)) for name in names)
    return [f"--{'no-' * (value is False)}{name}" for name, value in values if value is not None]


def refuse(options: Namespace, names: Iterable[str], because: str) -> None:
    if flags := given(options, *names):
        raise InputError(f"{flags[0]} cannot be used here: {because}.")


def ignore(options: Namespace, names: Iterable[str], because: str) -> None:
    tell(*(f"{flag} has no effect: {because}." for flag in given(options, *names)))
