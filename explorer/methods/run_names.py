"""Names for pinned runs, from the settings in which they differ."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count
from statistics import multimode
from typing import Any

from explorer.document.scene import Scene, value_at, with_value
from explorer.methods.base import FitRequest, FitResult, Method
from explorer.plotspec.controls import Choice, Number, Switch, bound

UNNAMED = "pin-{}"
"""The id of a run that was pinned in the window. Any other id is a name that the user gave."""


def run_names(scene: Scene, runs: Mapping[str, FitRequest | FitResult]) -> dict[str, str]:
    """By id, for those of the scene's pinned runs that are among `runs`. No two are the same."""
    pinned = [pin for pin in scene.pinned if pin.id in runs]
    names = {pin.id: pin.id for pin in pinned if not re.fullmatch(UNNAMED.format(r"\d"), pin.id)}
    for pin in (pin for pin in pinned if pin.id not in names):
        method = runs[pin.id].method
        words = differences(scene, method, pin.settings)
        named = any(method.title in word for word in words)
        other = [method.title] * (pin.method != scene.method and not named)
        name = ", ".join(other + words) if words else f"{method.title}, pinned"
        numbered = (f"{name} ({number})" if number > 1 else name for number in count(1))
        names[pin.id] = next(each for each in numbered if each not in names.values())
    return {pin.id: names[pin.id] for pin in pinned}


def differences(scene: Scene, method: Method, settings: Any) -> list[str]:
    """Such as "ν = 0.3", for each setting in which it departs from most runs of its method.

    A run that departs in none gets the settings in which others depart from it.
    """
    others = {pin.settings for pin in scene.pinned if pin.method == method.id}
    others.add(own := scene.settings[method.settings_key])
    scene = replace(scene, tied=scene.tied and settings is own)
    scene = with_value(scene, method.settings_key, settings)
    unusual = ["by hand"] if getattr(settings, "picks", ()) else []
    usual: list[str] = []
    # Of two controls for one setting, the later is the more exact.
    for path, control in {each.path: each for each in bound(method.controls(scene)[1])}.items():
        (key, _, field), value = path.partition("."), value_at(scene, path)
        values = [getattr(other, field) for other in others if key == method.settings_key]
        varied = (method.depends_on(replace(settings, **{field: each}), scene) for each in values)
        matters = any(inputs != method.depends_on(settings, scene) for inputs in varied)
        is_variant = field == "variant" and value != "discrete"  # Another method in all but name.
        if is_variant or (matters and multimode(values) != [value]):
            unusual.append(_worded(control, value))
        elif matters and not (usual and _is_off(control, value)):
            usual.append(_worded(control, value))
    return unusual or usual


def _is_off(control: Number | Choice | Switch, value: Any) -> bool:
    """Such as a limit that is set to "no limit"."""
    return isinstance(control, Number) and bool(control.lowest) and value == control.low


def _worded(control: Number | Choice | Switch, value: Any) -> str:
    label, symbol = control.label.lower(), control.label.split()[-1]
    if isinstance(control, Switch):
        return f"{label} {'on' if value else 'off'}"
    if isinstance(control, Choice):
        return dict(control.options).get(value, f"{label} {value}")
    if _is_off(control, value):
        return f"{label}: {control.lowest}"
    number = f"{100 * value:g}%" if control.percent else f"{value:,.10g}"
    if len(symbol) == 1 or not symbol.isascii():
        return f"{symbol} = {number}"
    if label.endswith("s"):
        return f"{number} {label.removesuffix('s' * (value == 1))}"
    return f"{label} {number}"
