"""Settings and buttons as data. Each is bound to a path in the scene; a view makes the widget."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from explorer.document.scene import Change, Scene


@dataclass(frozen=True)
class Number:
    path: str
    label: str
    low: float
    high: float
    step: float = 1
    tip: str = ""
    decimals: int = 0
    """0 for a whole number."""
    percent: bool = False
    lowest: str = ""
    """A word to show in place of the lowest value."""


@dataclass(frozen=True)
class Choice:
    path: str
    label: str
    options: tuple[tuple[object, str], ...]
    """Each value with its text."""
    tip: str = ""


@dataclass(frozen=True)
class Slider(Choice):
    """A choice among ordered values, which takes effect while it is dragged."""


@dataclass(frozen=True)
class Switch:
    path: str
    label: str
    tip: str = ""


@dataclass(frozen=True)
class Button:
    label: str
    change: Change | Callable[[Scene], Change]
    """A function where it depends on the points, which a picture may lag behind."""
    tip: str = ""
    primary: bool = False
    enabled: bool = True
    checked: bool | None = None
    """Given for a button that turns something on and off."""

    def change_in(self, scene: Scene) -> Change:
        return self.change(scene) if callable(self.change) else self.change


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Popover:
    """A button that opens more controls."""

    label: str
    controls: tuple["Control", ...]
    tip: str = ""


Control = Number | Choice | Switch | Button | Note | Popover


def seed(path: str, tip: str) -> Number:
    return Number(path, "Seed", 0, 2**31 - 1, tip=tip)


def bound(controls: Iterable[Control]) -> Iterator[Number | Choice | Switch]:
    """Those that set a path, also inside popovers."""
    for control in controls:
        if isinstance(control, Popover):
            yield from bound(control.controls)
        elif isinstance(control, Number | Choice | Switch):
            yield control


def allows(control: Number | Choice | Switch, value: Any) -> bool:
    if isinstance(control, Number):
        return value is not None and bool(control.low <= value <= control.high)
    return isinstance(control, Switch) or any(value == option for option, _ in control.options)


def limits(control: Number | Choice | Switch) -> str:
    """What a control allows, in words."""
    if isinstance(control, Number):
        return f"from {control.low:,} to {control.high:,}"
    options = (
        (option for option, _ in control.options) if isinstance(control, Choice) else (False, True)
    )
    return f"one of: {', '.join(map(str, options))}"
