"""How the user's classes map to the classes 0, 1, … that a model is trained on."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from ensembles.arrays import Ints
from explorer.data.labels import label_key
from explorer.data.points import Points
from explorer.data.signs import class_symbols, in_play
from explorer.document.scene import Scene
from explorer.plotspec.formatting import label
from explorer.plotspec.marks import ColourRef, ColourRole

ABSENT = -1


@dataclass(frozen=True)
class LabelEncoding:
    codes: Ints
    """The code for each class of `Points.classes`; ABSENT where no training point has it."""
    class_indices: tuple[int, ...]
    """For each code, the index of a class that has it."""
    names: tuple[str, ...]
    colours: tuple[ColourRef, ...]

    @classmethod
    @lru_cache(maxsize=8)
    def of(cls, points: Points, positive: int | None) -> Self:
        """The classes that are present, in order. `positive`, if it is given, is +1."""
        class_indices = list(in_play(points))
        codes = np.full(len(points.classes), ABSENT)
        if positive in class_indices and len(class_indices) > 2:
            codes[:] = np.arange(len(codes)) == positive
            other = next(class_index for class_index in class_indices if class_index != positive)
            names = ["the rest", label(points.classes[positive])]
            return cls(codes, (other, positive), tuple(names), (ColourRole.MUTED, positive))
        if swapped := positive in class_indices[:1]:
            class_indices.reverse()
        codes[class_indices] = np.arange(len(class_indices))
        symbols = class_symbols(points, positive)
        names = [label(points.classes[k]) for k in class_indices]
        if len(names) == 2 and (label_key(names[0]) == 1 or label_key(names[1]) == -1) and swapped:
            names = [f"“{name}”" for name in names]  # or it would be taken for its own sign
        colours = tuple(symbols[k] for k in class_indices)
        return cls(codes, tuple(class_indices), tuple(names), colours)

    def __len__(self) -> int:
        return len(self.class_indices)

    def encode(self, points: Points) -> Ints:
        return self.codes[points.class_index]

    def code_of(self, class_index: int) -> int:
        return int(self.codes[class_index]) if 0 <= class_index < len(self.codes) else ABSENT

    def legend_text(self, class_index: int, name: str) -> str:
        """The class, and which of −1 and +1 it stands for when there are two."""
        code = self.code_of(class_index)
        alone = code != ABSENT and self.colours[code] != ColourRole.MUTED
        shown = self.names[code] if alone else label(name)
        sign = ("−1", "+1")[code] if len(self) == 2 and code != ABSENT else shown
        return shown if sign in {shown, f"+{shown}"} else f"{shown} = {sign}"


def class_count(scene: Scene) -> int:
    """How many classes a model of the scene tells apart; 0 for regression."""
    points = scene.data.points
    return len(LabelEncoding.of(points, scene.positive)) if points.classes else 0
