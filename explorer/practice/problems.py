"""The scene that a student works on: a fresh problem, or their own points if those will do."""

from dataclasses import replace
from random import Random
from typing import Any

import numpy as np

from explorer.data.dataset import Dataset
from explorer.data.points import ColumnKind, Points
from explorer.document import edits
from explorer.document.scene import Scene, Workspace
from explorer.methods.base import Method
from explorer.methods.fittable import why_not_fittable
from explorer.methods.questions import MAX_POINTS
from explorer.methods.registry import METHODS, methods_of
from explorer.plotspec.formatting import in_full, short

MAX_COLUMNS = 6
MAX_CATEGORIES = 5
_LONGEST_NUMBER = 6


def practisable(workspace: Workspace) -> list[Method]:
    return [method for method in methods_of(workspace) if method.problems]


def fresh_problem(scene: Scene, method_id: str, seed: int) -> Scene:
    """In the scene's workspace, and with its conventions. The same seed gives the same problem."""
    method = METHODS[method_id]
    assert method.problems is not None
    problem = method.problems(Random(seed), scene)
    return _bare(scene, method, Dataset("A fresh problem", problem.points), problem.settings)


def own_problem(scene: Scene) -> Scene:
    """The scene's training points and settings, for the first rounds, with no stump yet chosen."""
    method = METHODS[scene.method]
    settings = edits.with_picks(scene.settings[method.settings_key], lambda _: None)
    data = Dataset(scene.data.title, scene.data.points)
    return replace(_bare(scene, method, data, method.by_hand(settings)), positive=scene.positive)


def why_not(scene: Scene) -> str:
    """Why the scene's own points and settings cannot be worked by hand, if they cannot."""
    method = METHODS[scene.method]
    if not method.problems:
        return f"{method.title} has no questions to practise."
    if reason := _why_not_these(scene.data.points):
        return f"Your points cannot be done by hand: {reason}."
    if reason := why_not_fittable(scene):
        return reason
    if reason := method.why_not_by_hand(scene.settings[method.settings_key], scene):
        return f"{method.title} cannot be done by hand here: {reason}."
    return ""


def _why_not_these(points: Points) -> str:
    if not len(points):
        return "there are none yet"
    if len(points) > MAX_POINTS:
        return f"there are {len(points):,}, and {MAX_POINTS} is the most"
    if (width := len(points.columns)) > MAX_COLUMNS:
        return f"they have {width:,} features, and {MAX_COLUMNS} is the most. Untick the others"
    for column, values in zip(points.columns, points.features.T, strict=True):
        if np.isnan(values).any():
            return f"“{short(column.name)}” has missing values"
        if column.kind is ColumnKind.DATE:
            return f"“{short(column.name)}” holds dates. Untick it"
        if column.categories and len(np.unique(values)) > MAX_CATEGORIES:
            return f"“{short(column.name)}” has more than {MAX_CATEGORIES} categories. Untick it"
    longest = max(map(in_full, np.append(points.features, points.target)), key=len)
    if len(longest) > _LONGEST_NUMBER:
        return f"{longest} is too long a number. Snap the points to the grid, or round them"
    return ""


def _bare(scene: Scene, method: Method, data: Dataset, settings: Any) -> Scene:
    """Nothing of the user's view comes along: no panel, probe, lesson or pinned run."""
    all_settings = {**scene.settings, method.settings_key: settings}
    return Scene(scene.workspace, data, method.id, edits.view_of(data), all_settings)
