"""Which nodes of a tree diagram are unfolded, and where their cards stand.

Each level is packed into the width on its own, so a narrow panel holds far more cards than it
would if every subtree kept a column to itself. Branches never cross, as the order is kept.
"""

import heapq
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from explorer.document.tree_view import AUTOMATIC, Camera
from explorer.plotspec.tree import NodeCard, TreeDiagram
from explorer.render.text import elided, width_of

TITLE_SIZE, LINE_SIZE = 12, 11
PADDING, LINE_HEIGHT, BAR_ROW = 6.0, 13.5, 13.0
_LEAST_SCALE, LEGIBLE_SCALE, _USUAL_SCALE = 0.65, 0.75, 0.84
_LEAST_TEXT, _USUAL_TEXT, _WIDEST_TEXT = 42.0, 84.0, 140.0
"""Widths. Text is wrapped at the usual one, unless that would break a word."""
_TAG_TEXT = 52.0
_MAX_LETTERS = 40
"""More never fit on a line."""
_GAP = 6.0
_BRANCH_HEIGHTS, _COMPACT_BRANCH = (38.0, 66.0), 22.0
"""Not counting the answers."""
KEPT_IN_SIGHT = 28.0
"""Pixels around a card that is brought into sight."""
_MARGIN = 4.0
_FOOT = 14.0
"""Below the last level, for the tags of folded nodes."""
_MAX_STRETCH = 2.0
_ROOM_PER_DETAIL = 1.5


@dataclass(frozen=True)
class TreeLayout:
    diagram: TreeDiagram
    """With the cards as they are drawn."""
    rects: dict[int, QRectF]
    """Of the cards before any zoom, each node before its left and then its right subtree."""
    unfolded: frozenset[int]
    extent: QRectF
    frame: QRectF
    chosen_camera: Camera | None

    @property
    def overview(self) -> Camera:
        """The camera that has every card in sight, with the root at the top."""
        frame, extent = self.frame, self.extent
        scale = min(frame.width() / extent.width(), frame.height() / extent.height(), 1.0)
        return Camera(scale, extent.center().x(), extent.top() + frame.height() / scale / 2)

    @property
    def camera(self) -> Camera:
        return self.chosen_camera or self.overview

    @property
    def transform(self) -> QTransform:
        """From the cards' coordinates to those of the frame."""
        camera, centre = self.camera, self.frame.center()
        moved = QTransform.fromTranslate(centre.x(), centre.y())
        return moved.scale(camera.scale, camera.scale).translate(-camera.x, -camera.y)

    def on_screen(self, node: int) -> QRectF:
        return self.transform.mapRect(self.rects[node])

    def showing(self, node: int) -> "TreeLayout":
        """After the least pan that brings a card into sight."""
        camera, frame, pad = self.camera, self.frame, KEPT_IN_SIGHT
        card = self.on_screen(node).adjusted(-pad, -pad, pad, pad)
        x = max(card.right() - frame.right(), 0) + min(card.left() - frame.left(), 0)
        y = max(card.bottom() - frame.bottom(), 0) + min(card.top() - frame.top(), 0)
        moved = Camera(camera.scale, camera.x + x / camera.scale, camera.y + y / camera.scale)
        return replace(self, chosen_camera=moved)

    def node_at(self, position: QPointF) -> int | None:
        """A card, or the tag below it."""
        if not self.frame.contains(position):
            return None
        spot = self.transform.inverted()[0].map(position)
        under = (
            n for n, rect in self.rects.items() if rect.adjusted(0, 0, 0, _FOOT).contains(spot)
        )
        return next(under, None)


def lay_out_tree(diagram: TreeDiagram, frame: QRectF) -> TreeLayout:
    frame = QRectF(frame.topLeft(), frame.size().expandedTo(QSizeF(1, 1)))
    room = frame.size() * _ROOM_PER_DETAIL**diagram.view.detail - QSizeF(2 * _MARGIN, _FOOT)
    if max(len(diagram.path), len(diagram.growing) + 1) > _n_levels(diagram, room / LEGIBLE_SCALE):
        in_full = diagram.card
        diagram = replace(diagram, card=cache(lambda node: replace(in_full(node), compact=True)))
    unfolded = diagram.view.unfolded
    if unfolded is None:
        unfolded = _unfolded_within(diagram, room / LEGIBLE_SCALE)
        if len(unfolded) + 1 < diagram.card(diagram.root).n_leaves:
            # Only a whole tree is worth the smallest text.
            unfolded = _unfolded_within(diagram, room / _USUAL_SCALE)
    depths = _depths(diagram, unfolded)
    # A node that the user unfolded may be a leaf of the tree that a refit has brought since.
    unfolded = frozenset(n for n in unfolded & depths.keys() if diagram.card(n).children)
    levels: list[list[int]] = [[] for _ in range(max(depths.values()) + 1)]
    for node, depth in depths.items():
        levels[depth].append(node)
    centres = _centres(diagram, levels, [n for n in depths if n not in unfolded], room.width())
    tops = _tops(diagram, levels, room.height())
    rects, extent = {}, QRectF()
    for node, depth in depths.items():
        card = diagram.card(node)
        size, slot = card_size(card), _slot(card)
        rects[node] = QRectF(QPointF(centres[node] - size.width() / 2, tops[depth]), size)
        extent |= QRectF(centres[node] - slot / 2, tops[depth], slot, size.height())
    extent.adjust(-2, -_MARGIN, 2, _FOOT)  # for the halo of a lit card
    return TreeLayout(diagram, rects, unfolded, extent, frame, diagram.view.camera)


def kept_legible(layout: TreeLayout) -> TreeLayout:
    """Where the user can pan, a path too long to be read as a whole is shown from its end."""
    diagram = layout.diagram
    focus = diagram.growing[-1:] or diagram.path[-1:]
    is_untouched = diagram.view == AUTOMATIC
    if not (focus and is_untouched and layout.overview.scale < _LEAST_SCALE):
        return layout
    end = layout.rects[focus[0]]
    y = end.bottom() - layout.frame.height() / LEGIBLE_SCALE / 2
    layout = replace(layout, chosen_camera=Camera(LEGIBLE_SCALE, layout.overview.x, y))
    for node in (*focus, *diagram.card(focus[0]).children):
        layout = layout.showing(node)
    return layout


@lru_cache(maxsize=4096)
def on_two_lines(text: str, size: int, bold: bool = False) -> tuple[str, ...]:
    """One line if that is narrow enough, or else two that are as even as the words allow."""
    spaces = [k for k, letter in enumerate(text[:_MAX_LETTERS]) if letter == " " and k > 1]
    ways = [(text[:k], text[k + 1 :]) for k in spaces]
    lines: tuple[str, ...] = (text,)
    if ways and width_of(text, size, bold) > _USUAL_TEXT:
        lines = min(ways, key=lambda way: max(width_of(line, size, bold) for line in way))
    return tuple(elided(line, _WIDEST_TEXT, size, bold) for line in lines if line)


def title_lines(card: NodeCard) -> tuple[str, ...]:
    if card.compact:
        return (elided(card.title, _WIDEST_TEXT, TITLE_SIZE, bold=True),)
    return on_two_lines(card.title, TITLE_SIZE, True)


@lru_cache(maxsize=4096)
def card_size(card: NodeCard) -> QSizeF:
    title, lines = title_lines(card), () if card.compact else card.lines
    widths = [width_of(line, TITLE_SIZE, True) for line in title]
    widths += [min(width_of(line, LINE_SIZE), _WIDEST_TEXT) for line in lines]
    widths += [_LEAST_TEXT + width_of(card.lines[0], LINE_SIZE)] * card.compact
    widths += [_TAG_TEXT] * bool(card.children)
    height = LINE_HEIGHT * (len(title) + len(lines)) + BAR_ROW
    return QSizeF(max(*widths, _LEAST_TEXT), height) + QSizeF(2 * PADDING + 1, 2 * PADDING - 1)


@lru_cache(maxsize=4096)
def answer_size(card: NodeCard) -> QSizeF:
    """Of the label on the branch that leads to a card."""
    lines = on_two_lines(card.answer, LINE_SIZE)
    width = max((width_of(line, LINE_SIZE) for line in lines), default=0)
    return QSizeF(width + 10, len(lines) * LINE_HEIGHT + 3)


def _slot(card: NodeCard) -> float:
    """The width that a card and its answer take up in their level."""
    return max(card_size(card).width(), answer_size(card).width()) + _GAP


def _least_branch(card: NodeCard) -> float:
    return _COMPACT_BRANCH if card.compact else _BRANCH_HEIGHTS[0]


def _n_levels(diagram: TreeDiagram, room: QSizeF) -> float:
    """About as many as fit in the height."""
    root = diagram.card(diagram.root)
    branch = _least_branch(root) + 2 * LINE_HEIGHT
    return (room.height() + branch) // (card_size(root).height() + branch)


def _unfolded_within(diagram: TreeDiagram, room: QSizeF) -> frozenset[int]:
    """The lit paths, and then the nodes with most rows, while their children fit in their level."""
    card = diagram.card
    # Compact cards are for a long path. Their branches are too short to be followed in a crowd.
    only_paths = card(diagram.root).compact and not diagram.view.detail
    n_levels = 0 if only_paths else _n_levels(diagram, room)
    needed = {diagram.root, *diagram.path, *diagram.growing}
    unfolded, widths = set(), Counter[int]()
    waiting = [(False, 0.0, diagram.root, 1)]
    while waiting:
        is_optional, _, node, depth = heapq.heappop(waiting)
        if not (children := card(node).children) or (is_optional and depth >= n_levels):
            continue
        width = round(sum(_slot(card(child)) for child in children))
        if not is_optional or widths[depth] + width <= room.width() + _GAP:
            unfolded.add(node)
            widths[depth] += width
            for child in children:
                heapq.heappush(waiting, (child not in needed, -card(child).share, child, depth + 1))
    return frozenset(unfolded)


def _depths(diagram: TreeDiagram, unfolded: frozenset[int]) -> dict[int, int]:
    """Of the nodes in sight, in reading order."""
    depths, pending = {}, [(diagram.root, 0)]
    while pending:
        node, depth = pending.pop()
        depths[node] = depth
        if node in unfolded:
            pending += [(child, depth + 1) for child in reversed(diagram.card(node).children)]
    return depths


def _centres(
    diagram: TreeDiagram, levels: list[list[int]], ends: list[int], room: float
) -> dict[int, float]:
    """The ends of the branches share the width, and a parent stands midway above its children.

    Cards that would then overlap, or stick out, are moved along their level.
    """
    slot = {node: _slot(diagram.card(node)) for level in levels for node in level}
    slots = np.array([slot[node] for node in ends])
    fullest = max(sum(slot[node] for node in level) for level in levels)
    width = max(min(room, _MAX_STRETCH * slots.sum()), fullest)
    centres = dict(zip(ends, (slots.cumsum() - slots / 2) * width / slots.sum(), strict=True))
    for level in reversed(levels):
        for node in level:
            if node not in centres:
                centres[node] = sum(centres[child] for child in diagram.card(node).children) / 2
        slots = np.array([slot[node] for node in level])
        packed = slots.cumsum() - slots / 2
        # No two cards overlap as long as their shifts from the tightest packing never decrease.
        shifts = np.array([centres[node] for node in level]) - packed
        rising = np.maximum.accumulate(shifts) + np.minimum.accumulate(shifts[::-1])[::-1]
        centres.update(zip(level, packed + (rising / 2).clip(0, width - slots.sum()), strict=True))
    return centres


def _tops(diagram: TreeDiagram, levels: list[list[int]], room: float) -> list[float]:
    cards = [[diagram.card(node) for node in level] for level in levels]
    heights = np.array([max(card_size(card).height() for card in level) for level in cards])
    heights[:-1] += [max(answer_size(card).height() for card in level) for level in cards[1:]]
    spare = (room - _MARGIN - heights.sum()) / max(len(levels) - 1, 1)
    branch = np.clip(spare, _least_branch(cards[0][0]), _BRANCH_HEIGHTS[1])
    return [0.0, *np.cumsum(heights + branch).tolist()]
