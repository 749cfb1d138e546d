"""A scene of plots on screen. Its images are painted on a worker; the GUI thread only composes."""

from typing import Generic

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal, Slot
from PySide6.QtGui import QPaintEvent, QResizeEvent, QSinglePointEvent, QTransform

from explorer.controllers.background import Latest
from explorer.document.equality import same
from explorer.plotspec.marks import ColourRole
from explorer.plotspec.plots import PlotGrid
from explorer.render.grid_item import PlotGridItem
from explorer.render.marks import Shapes, ShapesImage
from explorer.render.plot_item import TitledPlot
from explorer.render.scene_view import Item, SceneView
from explorer.render.view_box import MarksItem
from explorer.views.appearance import Appearance


class LiveView(SceneView[Item], Generic[Item]):
    """The scene is laid out in logical pixels, which `zoom` enlarges."""

    def __init__(self, appearance: Appearance, name: str, item: Item) -> None:
        self.zoom = 1.0
        super().__init__(item)
        self.setCentralItem(None)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._appearance = appearance
        self._images, self._painting = Latest(self, self._take_images), False
        appearance.changed.connect(self._take_theme)
        self._take_theme()

    @property
    def page(self) -> QRectF:
        return QRectF(0, 0, self.width() // self.zoom, self.height() // self.zoom)

    def position_of(self, event: QSinglePointEvent) -> QPointF:
        return event.position() / self.zoom

    def lay_out(self) -> None:
        """Fit the scene to the widget. A subclass fits its item to `page`."""
        if self.sceneRect() != self.page or self.transform().m11() != self.zoom:
            self.setSceneRect(self.page)
            self.setTransform(QTransform.fromScale(self.zoom, self.zoom))

    def sizeHint(self) -> QSize:
        return QSize(0, 0)  # Qt's own follows the scene, which here follows the widget.

    minimumSizeHint = sizeHint

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        if event:  # pyqtgraph's constructor calls this too.
            self.lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._images.busy:
            self._request_images()
        super().paintEvent(event)

    def _shapes_of(self, item: MarksItem) -> Shapes:
        return item.shapes(self.zoom * self.devicePixelRatioF())

    def _request_images(self) -> None:
        wanted = ((box.marks_item, self._shapes_of(box.marks_item)) for box in self.item.boxes)
        stale = [
            (i, shapes) for i, shapes in wanted if not (i.image and same(i.image.shapes, shapes))
        ]
        if stale:
            self._painting = True
            self._images.request(lambda: [(item, shapes.rasterised()) for item, shapes in stale])
            self._painting = False

    def _take_images(self, images: list[tuple[MarksItem, ShapesImage]]) -> None:
        for item, image in images:
            item.take(image)
        if not self._painting:
            self.viewport().update()

    @Slot()
    def _take_theme(self) -> None:
        self.theme = self._appearance.theme
        self.setBackground(self.theme.colour(ColourRole.PAPER))


class GridView(LiveView[PlotGridItem]):
    laid_out = Signal()

    def __init__(self, appearance: Appearance, name: str) -> None:
        super().__init__(appearance, name, PlotGridItem())
        self.grid = PlotGrid()

    @property
    def plot_items(self) -> list[TitledPlot]:
        return self.item.plot_items

    def show_grid(self, grid: PlotGrid) -> None:
        self.grid = grid
        self.lay_out()

    def lay_out(self) -> None:
        super().lay_out()
        self.item.show_grid(self._grid_to_paint(), self.page.size())
        self.laid_out.emit()

    def _grid_to_paint(self) -> PlotGrid:
        return self.grid
