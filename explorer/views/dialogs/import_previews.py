"""The import dialog's picture of the points that a table would make."""

from explorer.data.dataset import Dataset
from explorer.data.points import Points
from explorer.methods import plane
from explorer.methods.opening import showing
from explorer.plotspec.plots import PlotGrid
from explorer.views.appearance import Appearance
from explorer.views.plot.live_view import GridView


class Scatter(GridView):
    def __init__(self, appearance: Appearance) -> None:
        super().__init__(appearance, "Preview")
        self.show_points(None)

    def show_points(self, points: Points | None) -> None:
        self.points = points
        if points is None:
            self.show_grid(PlotGrid(message="No points to show yet."))
        else:
            scene = showing(Dataset("", points)).scene
            self.show_grid(PlotGrid((plane.canvas(scene, plane.markers(scene)),)))
