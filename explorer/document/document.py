"""A document: a list of scenes, with an untitled one for each workspace."""

from dataclasses import dataclass, replace
from typing import Self

from explorer.document.scene import Scene, Workspace


@dataclass(frozen=True)
class Document:
    scenes: tuple[Scene, ...]
    current: int = 0
    shipped: str = ""
    """Its name, if it was opened as one of the lessons that come with the app. Never saved."""

    @property
    def scene(self) -> Scene:
        return self.scenes[self.current]

    @property
    def lesson(self) -> list[int]:
        """The indices of the scenes that have a title."""
        return [index for index, scene in enumerate(self.scenes) if scene.title]

    def index_of(self, workspace: Workspace) -> int:
        """The current scene if it is of that workspace, and otherwise the user's own."""
        return self.current if self.scene.workspace is workspace else self.scratch_of(workspace)

    def scratch_of(self, workspace: Workspace) -> int:
        """The untitled scene of that workspace which is nearest to the current one."""
        indices = [i for i, s in enumerate(self.scenes) if s.workspace is workspace and not s.title]
        return min(indices, key=lambda index: abs(index - self.current))

    def with_scene(self, index: int, scene: Scene) -> Self:
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index + 1 :]))
