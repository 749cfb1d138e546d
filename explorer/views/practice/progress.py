"""A dash for each question, in groups of a round."""

from PySide6.QtCore import QRectF

from explorer.plotspec.marks import ColourRole
from explorer.practice.attempt import Attempt
from explorer.render.context import PaintContext
from explorer.views.appearance import Appearance
from explorer.views.widgets.surface import Surface

_WIDTH, _THICKNESS = 200, 5
_GAP, _ROUND_GAP = 2, 6


class Progress(Surface):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "Progress")
        self.setFixedSize(_WIDTH, _THICKNESS)
        self._rounds: list[int] = []
        self._index = 0

    def show_attempt(self, attempt: Attempt) -> None:
        self._rounds, self._index = [step.round for step in attempt.steps], attempt.index
        self.setAccessibleDescription(f"{attempt.index} of {len(attempt.steps)} done")
        self.update()

    def draw(self, context: PaintContext) -> None:
        for index, round_ in enumerate(self._rounds):
            pitch = (_WIDTH - _ROUND_GAP * (self._rounds[-1] - 1)) / len(self._rounds)
            dash = QRectF(index * pitch + _ROUND_GAP * (round_ - 1), 0, pitch - _GAP, _THICKNESS)
            role = ColourRole.ACCENT if index <= self._index else ColourRole.FAINT
            colour = context.theme.colour(role, 1.0 if index < self._index else 0.5)
            context.use(None, colour).drawRoundedRect(dash, _THICKNESS / 2, _THICKNESS / 2)
