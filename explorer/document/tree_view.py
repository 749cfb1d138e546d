"""How the tree diagram is folded, panned and zoomed."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Camera:
    scale: float
    x: float
    y: float
    """The spot of the unscaled diagram that stands in the middle of the frame."""


@dataclass(frozen=True)
class TreeView:
    """By default the diagram unfolds as many nodes as can be read, and all of them are in sight."""

    unfolded: frozenset[int] | None = None
    """The nodes whose children are shown, once the user has folded or unfolded one."""
    detail: int = 0
    """How often the user has asked for more nodes."""
    camera: Camera | None = None


AUTOMATIC = TreeView()
