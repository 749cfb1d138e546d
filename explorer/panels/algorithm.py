"""The pseudocode of the method on the canvas, above its error chart."""

from explorer.document.bounds import Bounds
from explorer.document.timeline import START, Cursor
from explorer.methods.base import Snapshot
from explorer.methods.charts import error_chart
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.plotspec.marks import Listing, ListingRow
from explorer.plotspec.plots import Plot, PlotGrid

_LEAST_ROW, _MAX_ROW = 26, 36


def algorithm_panel(snapshot: Snapshot) -> PlotGrid:
    method, fit, cursor = METHODS[snapshot.scene.method], snapshot.fit, snapshot.cursor
    rows, above = [], ""
    for line in method.algorithm(snapshot.scene):
        name = "start" if line.start else line.phase or ""
        step = Cursor(max(cursor.round, 1), line.phase) if line.phase else START
        lit = step == cursor if line.phase else line.start and cursor.round == 0
        exists = line.start or (line.phase and fit and fit.timeline.nearest(step) == step)
        opens = {"cursor": step} if exists else None
        rows.append(ListingRow(line.latex, bool(line.phase), name * (name != above), lit, opens))
        above = name
    listing = Plot(
        Bounds.of(0, 1, 0, 1),
        listing=Listing(tuple(rows)),
        title=fit.title if fit else method.title,
        weight=0.18 * len(rows),
        least_height=_LEAST_ROW * len(rows),
        max_height=_MAX_ROW * len(rows),
    )
    charts = [error_chart(snapshot, fit)] if isinstance(fit, PointFit) else []
    return PlotGrid((*[listing] * bool(rows), *charts), columns=1)
