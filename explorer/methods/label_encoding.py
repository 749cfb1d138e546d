"""How the user's classes map to the classes 0, 1, … that a model is trained on."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ensembles.arrays import Ints
from explorer.data.labels import class_looks, class_order
from explorer.data.points import Points
from explorer.plotspec.formatting import label
from explorer.plotspec.marks import ColourRef, ColourRole

ABSENT = -1


@dataclass(frozen=True)
class LabelEncoding:
    codes: Ints
    """The code for each place in `Points.classes`; ABSENT where no training point has it."""
    places: tuple[int, ...]
    """For each code, the place of a class that has it."""
    names: tuple[str, ...]
    colours: tuple[ColourRef, ...]

    @classmethod
    def of(cls, points: Points, versus: int | None) -> Self:
        """The classes that are present, in order. `versus`, if it is given, is +1."""
        present = np.bincount(points.class_index, minlength=len(points.classes)) > 0
        found = np.flatnonzero(present).tolist()
        places = [found[k] for k in class_order([points.classes[place] for place in found])]
        codes = np.full(len(points.classes), ABSENT)
        if versus in places and len(places) > 2:
            codes[:] = np.arange(len(codes)) == versus
            other = next(place for place in places if place != versus)
            names = ("the rest", label(points.classes[versus]))
            return cls(codes, (other, versus), names, (ColourRole.MUTED, versus))
        if versus in places[:1]:
            places.reverse()
        codes[places] = np.arange(len(places))
        looks = class_looks(points.classes, versus)
        labels = tuple(label(points.classes[place]) for place in places)
        return cls(codes, tuple(places), labels, tuple(looks[place] for place in places))

    def __len__(self) -> int:
        return len(self.places)

    def encode(self, points: Points) -> Ints:
        return self.codes[points.class_index]

    def code_of(self, place: int) -> int:
        return int(self.codes[place]) if 0 <= place < len(self.codes) else ABSENT

    def legend_text(self, place: int, name: str) -> str:
        """The class, and which of −1 and +1 it stands for when there are two."""
        code, shown = self.code_of(place), label(name)
        sign = ("−1", "+1")[code] if len(self) == 2 and code != ABSENT else shown
        return shown if sign in {shown, f"+{shown}"} else f"{shown} = {sign}"
