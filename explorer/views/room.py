"""How much of the window each of its parts gets."""

from dataclasses import dataclass

from explorer.document.scene import Layout, Scene
from explorer.document.timeline import Phase
from explorer.lessons.slide import slide_of
from explorer.lessons.stops import awaits_panel
from explorer.methods.registry import METHODS
from explorer.render.card import CARD_HEIGHT, LOW_CARD_HEIGHT, TALL_CARD_HEIGHT
from explorer.render.film import FILM_HEIGHT, LOW_FILM_HEIGHT

MIN_SIZE = 900, 440
"""So that it fits a screen of 910×480 together with its frame."""
_LESSON_BAR = 92
_MIN_HEIGHT_FOR_FILM = 760
"""Lower than this, not counting a lesson's bar, the filmstrip moves into the transport."""
_LOW = 600
"""Lower than this, the bars and the step card are drawn tighter."""
_MIN_WIDTH_FOR_ONE_ROW = 900
"""Of a step card with its sentence beside its numbers."""
_MIN_WIDTH_FOR_TWO_PANELS = 1360
_ONE_PANEL, _TWO_PANELS = 0.28, 0.43
"""The side panel's share of the width."""


@dataclass(frozen=True)
class Room:
    """Heights, and the side panel's width. A part of size 0 is hidden."""

    toolbar: int
    canvas: bool
    card: int
    film: int
    side: int
    transport: int


def share_room(scene: Scene, width: int, height: int, least_side: int) -> Room:
    layout, in_lesson = slide_of(scene).layout, bool(scene.title)
    free = height - _LESSON_BAR * in_lesson
    # Only the editor or the console can leave so little, and then the canvas comes first.
    is_narrow = width < MIN_SIZE[0]
    side = 0 if is_narrow else _side_width(scene, width, least_side)
    card = TALL_CARD_HEIGHT if width - side < _MIN_WIDTH_FOR_ONE_ROW else CARD_HEIGHT
    toolbar, transport = (36, 48) if free < _LOW else (44, 56)
    if height < _LOW:
        card = LOW_CARD_HEIGHT
    if is_narrow or (in_lesson and height < _LOW):
        toolbar = 0  # The menus offer all that it does.
    match layout:
        case Layout.TEXT:
            return Room(toolbar, False, 0, 0, 0, 0)
        case Layout.BESIDE:
            return Room(toolbar, True, 0, 0, 0, transport)
        case Layout.PANEL:
            return Room(toolbar, False, 0, 0, width, transport)
    film = FILM_HEIGHT if free >= _MIN_HEIGHT_FOR_FILM else LOW_FILM_HEIGHT
    has_film = _has_ensemble(scene) and not is_narrow
    return Room(toolbar, True, card, film if has_film else 0, side, transport)


def _has_ensemble(scene: Scene) -> bool:
    """A single tree has no sum for the filmstrip to show."""
    methods = {scene.method, *(stop.method for stop in scene.stops)}
    combines = (Phase.COMBINE in METHODS[method].phases_in(scene) for method in methods)
    return not scene.workspace.has_points or any(combines)


def _side_width(scene: Scene, width: int, least: int) -> int:
    count = len(scene.panels) or awaits_panel(scene)
    share = _TWO_PANELS if count > 1 and width >= _MIN_WIDTH_FOR_TWO_PANELS else _ONE_PANEL
    return max(round(width * share), least) if count else 0
