"""A tree as a diagram. How much of it is unfolded depends on the room, which `render` knows."""

from collections.abc import Callable
from dataclasses import dataclass

from explorer.document.tree_view import TreeView
from explorer.plotspec.marks import ColourRef, ColourRole


@dataclass(frozen=True)
class NodeCard:
    title: str
    """The column that a split asks about, or what a leaf predicts."""
    answer: str
    """The answer to its parent's question that leads here."""
    lines: tuple[str, ...]
    """The first is the count."""
    description: str
    """All that is known of the node, in sentences."""
    share: float
    """Of the root's rows."""
    children: tuple[int, ...] = ()
    n_leaves: int = 1
    mix: tuple[tuple[ColourRef, float], ...] = ()
    """Each class's share of the node."""
    level: float | None = None
    """The mean, from 0 at the least mean in the tree to 1 at the greatest."""
    colour: ColourRef = ColourRole.INK
    """Of the title."""
    compact: bool = False
    """Whether it has only one line of title, and the count beside its bar."""


@dataclass(frozen=True)
class TreeDiagram:
    root: int
    card: Callable[[int], NodeCard]
    """The card of a node, made only when it may come into sight."""
    view: TreeView
    path: tuple[int, ...] = ()
    """The nodes that the selected point passes."""
    growing: tuple[int, ...] = ()
    """The nodes from the root to the split that has just been made."""
    lit: int | None = None
    hint: str = ""
    """Stands below the diagram while no node is lit."""
