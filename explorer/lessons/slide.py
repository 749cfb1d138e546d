"""What a scene shows of its stop's slide."""

from dataclasses import dataclass

from explorer.document.scene import Layout, LessonStop, Scene
from explorer.lessons.markdown import Blocks, blocks_of
from explorer.lessons.stops import strayed

WITH_TEXT = frozenset({Layout.TEXT, Layout.BESIDE})


@dataclass(frozen=True)
class Slide:
    layout: Layout = Layout.PICTURE
    text: str = ""
    revealed: int | None = None
    """The last step of the text that is on show. None is all of it."""

    @property
    def blocks(self) -> Blocks:
        return blocks_of(self.text)

    @property
    def shown(self) -> Blocks:
        return tuple(b for b in self.blocks if self.revealed is None or b.step <= self.revealed)

    @property
    def shows_canvas(self) -> bool:
        return self.layout in {Layout.PICTURE, Layout.BESIDE}


def slide_of(scene: Scene) -> Slide:
    """A changed picture stands alone, as the text may no longer hold. So it does with no panel."""
    if not scene.stops:
        return Slide()
    stop = scene.stops[scene.stop]
    if stop.layout is Layout.PANEL and scene.panels:
        return Slide(Layout.PANEL)
    if stop.layout in WITH_TEXT and not strayed(scene):
        return Slide(stop.layout, stop.text, scene.revealed if stop.reveal else None)
    return Slide()


def reveals(stop: LessonStop) -> int:
    """How many presses it takes to show the rest of the stop's text."""
    blocks = blocks_of(stop.text) if stop.reveal and stop.layout in WITH_TEXT else ()
    return blocks[-1].step if blocks else 0
