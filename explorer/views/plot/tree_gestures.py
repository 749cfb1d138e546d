"""What the mouse and the keys do to a tree diagram, each as a change to the scene."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, Qt

from explorer.controllers.nudging import ZOOM_PER_NOTCH
from explorer.document.scene import Change, Scene
from explorer.document.tree_view import Camera
from explorer.plotspec.tree import TreeDiagram
from explorer.render.tree import live_layout
from explorer.render.tree_layout import KEPT_IN_SIGHT, LEGIBLE_SCALE

HINT = (
    "Point at a node to see it on the canvas (↑ ↓). Click to fold or unfold it (Enter). "
    "Scroll to zoom (+ −), and drag to pan."
)
_LARGEST_SCALE = 3.0
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_NOTCHES: dict[int, int] = {Qt.Key.Key_Plus: 1, Qt.Key.Key_Equal: 1, Qt.Key.Key_Minus: -1}


class TreeGestures:
    """For the diagram as the scene has it now, which may be ahead of the picture."""

    def __init__(self, diagram: TreeDiagram, rect: QRectF, scene: Scene) -> None:
        self._diagram = replace(diagram, view=scene.tree_view, lit=scene.lit_node)
        self._rect = rect
        self.layout = live_layout(self._diagram, self._rect)

    def description(self) -> str:
        """Of the lit node."""
        node = self._diagram.lit
        return self._diagram.card(node).description if node in self.layout.rects else ""

    def can_fold(self, node: int | None) -> bool:
        return node in self.layout.rects and bool(self._diagram.card(node).children)

    def folded(self, node: int | None) -> Change:
        """Fold a node or unfold it. Unless all can still be read, its card stays where it is."""
        if node is None or not self.can_fold(node):
            return {}
        view = replace(self._diagram.view, unfolded=self.layout.unfolded ^ {node})
        after = live_layout(replace(self._diagram, view=view), self._rect)
        if self.layout.chosen_camera or after.overview.scale < LEGIBLE_SCALE:
            camera = self.layout.camera
            shift = after.rects[node].topLeft() - self.layout.rects[node].topLeft()
            camera = Camera(camera.scale, camera.x + shift.x(), camera.y + shift.y())
            shown = self._diagram.card(node).children if node in after.unfolded else ()
            for each in shown:
                camera = replace(after, chosen_camera=camera).showing(each).camera
            view = replace(view, camera=camera)
        return {"tree_view": view}

    def panned(self, by: QPointF) -> Change:
        camera = self.layout.camera
        return self._looking(camera.scale, QPointF(camera.x, camera.y) - by / camera.scale)

    def zoomed(self, about: QPointF, factor: float) -> Change:
        """With `factor` times as much in sight, down to the whole diagram."""
        camera, away = self.layout.camera, about - self.layout.frame.center()
        scale = min(camera.scale / factor, _LARGEST_SCALE)
        if scale <= self.layout.overview.scale:
            return {"tree_view.camera": self.layout.chosen_camera and self.layout.overview}
        return self._looking(
            scale, QPointF(camera.x, camera.y) + away / camera.scale - away / scale
        )

    def pressed(self, key: int) -> Change:
        """Up and Down light the nodes in reading order, Enter folds, and + and − zoom."""
        nodes, lit = list(self.layout.rects), self._diagram.lit
        lit = lit if lit in nodes else None
        if key in _STEPS:
            node = nodes[0 if lit is None else (nodes.index(lit) + _STEPS[key]) % len(nodes)]
            camera = self.layout.chosen_camera and self.layout.showing(node).camera
            return {"lit_node": node, "tree_view.camera": camera}
        if key in _NOTCHES:
            about = self.layout.frame if lit is None else self.layout.on_screen(lit)
            return self.zoomed(about.center(), ZOOM_PER_NOTCH ** _NOTCHES[key])
        return self.folded(lit) if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) else {}

    def _looking(self, scale: float, centre: QPointF) -> Change:
        """The middle of the frame stays near the diagram, so that it cannot be lost."""
        reach = self.layout.frame.size() / scale / 2
        x, y = reach.width() - KEPT_IN_SIGHT / scale, reach.height() - KEPT_IN_SIGHT / scale
        near = self.layout.extent.adjusted(-x, -y, x, y)
        x = min(max(centre.x(), near.left()), near.right())
        y = min(max(centre.y(), near.top()), near.bottom())
        return {"tree_view.camera": Camera(scale, x, y)}
