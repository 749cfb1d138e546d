"""A document: a list of scenes, with an untitled one for each workspace."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from explorer.data.dataset import Dataset
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points
from explorer.document import edits
from explorer.document.bounds import Bounds
from explorer.document.scene import Scene, Workspace
from explorer.document.timeline import OPENING_STEP


@dataclass(frozen=True)
class Document:
    scenes: tuple[Scene, ...]
    current: int = 0

    @classmethod
    def of(cls, *scenes: Scene, current: int = 0) -> Self:
        """These scenes, and the opening scene of each workspace that has no untitled one."""
        present = {scene.workspace for scene in scenes if not scene.title}
        missing = (opening_scene(space) for space in Workspace if space not in present)
        return cls((*scenes, *missing), current)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.current]

    @property
    def lesson(self) -> list[int]:
        """The places of the scenes that have a title."""
        return [place for place, scene in enumerate(self.scenes) if scene.title]

    def index_of(self, workspace: Workspace) -> int:
        """The current scene if it is of that workspace, and otherwise the user's own."""
        return self.current if self.scene.workspace is workspace else self.scratch_of(workspace)

    def scratch_of(self, workspace: Workspace) -> int:
        """The untitled scene of that workspace which is nearest to the current one."""
        places = [i for i, s in enumerate(self.scenes) if s.workspace is workspace and not s.title]
        return min(places, key=lambda place: abs(place - self.current))

    def with_scene(self, index: int, scene: Scene) -> Self:
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index + 1 :]))


def opening_scene(workspace: Workspace) -> Scene:
    if workspace is Workspace.BIAS:
        data = Dataset(workspace.heading, Points.of(np.empty((0, 1)), []))
        view, panels = Bounds.of(0, 1, 0, 1), ("charts",)
        return Scene(workspace, data, "complexity", view, cursor=OPENING_STEP, panels=panels)
    if workspace is Workspace.CLASSIFY:
        example, method, panel = "ten-points", "adaboost", "compare"
    else:
        example, method, panel = "wave", "r2", "median"
    data = load_example(example)
    boosting = edits.usual_boosting(data.points.task)
    scene = Scene(workspace, data, method, edits.EMPTY_VIEW, boosting, panels=(panel,))
    return edits.apply_change(scene, edits.opening(scene, data, example))


def showing(data: Dataset, example: str | None = None) -> Document:
    """A new document that opens on this data, in the workspace of its task."""
    scene = opening_scene(Workspace(data.points.task))
    return Document.of(edits.apply_change(scene, edits.opening(scene, data, example)))
