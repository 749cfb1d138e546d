"""A document as JSON. The keys are the fields of its dataclasses, and each point has a line."""

import json
from collections.abc import Callable, Iterator
from dataclasses import fields, is_dataclass, replace
from itertools import pairwise
from typing import Any

import numpy as np

from ensembles.arrays import Floats
from explorer.data.dataset import Dataset
from explorer.data.holdout import all_points
from explorer.data.points import Feature, Points
from explorer.document.document import Document
from explorer.document.equality import same
from explorer.document.scene import Layout, LessonStop, Scene
from explorer.lessons.stops import WORDS, stop_of

FORMAT = "ensemble-explorer"
VERSION = 2
TRANSIENT = frozenset({"selection", "highlight", "page", "trial", "lit_node", "tree_view"})
"""The fields of a scene that are not saved."""

_ROWS_AT_ONCE = 5000
"""Few enough that a worker which saves leaves the window its turn within a frame."""
_SHORT = 72


class NumberTable:
    """A table of numbers, written without passing through Python lists all at once."""

    def __init__(self, *columns: np.ndarray[Any, Any]) -> None:
        self.columns = columns

    def text(self, indent: str) -> Iterator[str]:
        from pydantic_core import to_json  # several times as fast as json on floats

        for start in range(0, len(self.columns[0]), _ROWS_AT_ONCE):
            part = (column[start : start + _ROWS_AT_ONCE].tolist() for column in self.columns)
            rows = (
                to_json(list(zip(*part, strict=True)), inf_nan_mode="null")
                .decode()[1:-1]
                .replace(",", ", ")
            )
            yield f"{',' if start else '['}\n{indent}  " + rows.replace("], ", f"],\n{indent}  ")
        yield f"\n{indent}]" if len(self.columns[0]) else "[]"


def encoded(document: Document, progress: Callable[[float], None]) -> bytes:
    datasets = [scene.data for scene in document.scenes]
    rows = sum(len(data.points) + len(data.test or ()) for data in datasets)
    pieces, lines = [], 0
    saved = {"format": FORMAT, "version": VERSION, **_fields(document, "shipped")}
    for piece in _text(saved, ""):
        # A file name, which becomes a title, can hold bytes that are not text.
        pieces.append(piece.encode(errors="replace"))
        lines += piece.count("\n")
        progress(min(lines / (rows + 1), 1.0))
    return b"".join([*pieces, b"\n"])


def plain(value: Any) -> Any:
    """The value as dictionaries, lists, text and numbers, with `NumberTable` for its arrays."""
    if isinstance(value, Points):
        return _points(value)
    if isinstance(value, Dataset):
        return _dataset(value)
    if isinstance(value, Scene):
        # The points come last, so that they do not bury the settings.
        stops = pairwise((replace(stop_of(value), selection=None), *value.stops))
        changes = [_stop(before, stop) for before, stop in stops]
        return {**settings_of(value), "stops": changes, "data": plain(value.data)}
    if is_dataclass(value):
        return _fields(value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    return value.item() if isinstance(value, np.generic) else value


def settings_of(scene: Scene) -> dict[str, Any]:
    return _fields(scene, *TRANSIENT, "stops", "data")


def picture_of(stop: LessonStop) -> dict[str, Any]:
    return _fields(stop, *WORDS, "data")


def _stop(before: LessonStop, stop: LessonStop) -> dict[str, Any]:
    """Its words, and how it differs from the one before."""
    words = {name: value for name in WORDS if (value := getattr(stop, name))}
    if stop.layout is Layout.PICTURE:
        del words["layout"]
    changes = words | _changes(picture_of(before), picture_of(stop))
    # New data or new axes would otherwise open on the view that fits them.
    shown = {"axes": plain(stop.axes), "view": plain(stop.view)}
    if same(before.data, stop.data):
        return changes | shown if "axes" in changes else changes
    return changes | shown | {"data": plain(stop.data)}


def _changes(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _changes(old[key], value) if isinstance(value, dict) else value
        for key, value in new.items()
        if value != old[key]
    }


def _fields(holder: Any, *left_out: str) -> dict[str, Any]:
    names = (field.name for field in fields(holder) if field.name not in left_out)
    return {name: plain(getattr(holder, name)) for name in names}


def _dataset(data: Dataset) -> dict[str, Any]:
    # The user's own table is left out: its path and its other rows and columns are not for readers.
    origin = data.origin
    from_table: dict[str, Any] = {}
    if origin and origin.example:
        from_table = {"columns": plain(origin.columns), "example": origin.example}
    elif origin:
        from_table = {"notes": plain(origin.notes_to_save)}
    columns = tuple(_without_unused(data, k) for k in range(len(data.points.columns)))
    return {
        **_fields(data, "origin", "points", "test", "truth"),
        **from_table,
        "points": plain(replace(data.points, columns=columns)),
        "test": None if data.test is None else plain(replace(data.test, columns=columns)),
        "truth": None if data.truth is None else _rows(data.truth),
    }


def _without_unused(data: Dataset, feature: int) -> Feature:
    """A category whose rows were all deleted keeps its place, but not what the table called it."""
    column = data.points.columns[feature]
    if not column.categories:
        return column
    used = set(np.unique(all_points(data).features[:, feature]).tolist())
    names = (n if k in used else f"(unused {k + 1})" for k, n in enumerate(column.categories))
    return replace(column, categories=tuple(names))


def _points(points: Points) -> dict[str, Any]:
    of_rows = {"weights": points.weights, "names": points.names}
    return {
        **{key: plain(getattr(points, key)) for key in ("columns", "target_name", "classes")},
        **{key: values.tolist() for key, values in of_rows.items() if values is not None},
        "flipped": np.flatnonzero(points.flipped).tolist(),
        "rows": _rows(points.features, points.class_index if points.classes else points.target),
    }


def _rows(table: Floats, *more: np.ndarray[Any, Any]) -> NumberTable:
    return NumberTable(*table.T, *more)


def _text(value: Any, indent: str) -> Iterator[str]:
    if isinstance(value, NumberTable):
        yield from value.text(indent)
    elif (line := _on_one_line(value)) is not None:
        yield line
    else:
        named = isinstance(value, dict)
        for index, item in enumerate(value):
            yield f"{',' if index else '[{'[named]}\n{indent}  " + (f'"{item}": ' if named else "")
            yield from _text(value[item] if named else item, indent + "  ")
        yield f"\n{indent}{']}'[named]}"


def _on_one_line(value: Any) -> str | None:
    """None for what reads better with a line for each entry."""
    if _has_rows(value):
        return None
    line = json.dumps(value, ensure_ascii=False)
    numbers = isinstance(value, list) and all(isinstance(item, int | float) for item in value)
    return line if len(line) <= _SHORT or numbers or not isinstance(value, dict | list) else None


def _has_rows(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_rows, value.values() if isinstance(value, dict) else value))
    return isinstance(value, NumberTable)
