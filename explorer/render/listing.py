"""Pseudocode: a typeset line to a row, with the current ones lit."""

from itertools import groupby

from PySide6.QtCore import QRectF

from explorer.plotspec.marks import ColourRole, Listing
from explorer.plotspec.plots import PlotGrid, Table
from explorer.render.context import PaintContext
from explorer.render.formula import formula_box, formula_size, paint_on_baseline, typeset
from explorer.render.text import width_of

_PADDING, _INDENT = 7.0, 16.0
_SCALES = 0.72, 0.86
"""Of the step card's formulas. The lines share one; only a line that needs less has its own."""


def typeset_ahead(panel: PlotGrid | Table) -> PlotGrid | Table:
    """The panel, once a worker has done what would stall its first painting."""
    plots = panel.plots if isinstance(panel, PlotGrid) else ()
    for listing in filter(None, (plot.listing for plot in plots)):
        for row in listing.rows:
            typeset(row.latex, True)
    return panel


def paint_listing(context: PaintContext, listing: Listing, rect: QRectF) -> None:
    pitch, right = rect.height() / len(listing.rows), rect.right() - _PADDING
    lefts = [rect.left() + _PADDING + _INDENT * row.indented for row in listing.rows]
    fitting = []
    for row, left in zip(listing.rows, lefts, strict=True):
        size, room = formula_size(row.latex, True), right - left - width_of(row.aside) - _PADDING
        fitting.append(min(max(room, 1) / size.width(), pitch / size.height()))
    shared = min(max(min(fitting), _SCALES[0]), _SCALES[1])
    top, painter = rect.top(), context.use(None, context.theme.colour(ColourRole.ACCENT, 0.14))
    for lit, rows in groupby(row.lit for row in listing.rows):
        band = QRectF(rect.left(), top, rect.width(), len([*rows]) * pitch)
        top = band.bottom()
        if lit:
            painter.drawRoundedRect(band, 5, 5)
    for number, (row, left, own) in enumerate(zip(listing.rows, lefts, fitting, strict=True)):
        middle = rect.top() + (number + 0.5) * pitch
        colour = ColourRole.ACCENT if row.lit else ColourRole.MUTED
        scale, box = min(shared, own), formula_box(row.latex, True)
        # A tall line leaves the common baseline rather than its row.
        lowest = middle + pitch / 2 - box.bottom() * scale
        baseline = min(max(middle + 5 * shared, middle - pitch / 2 - box.top() * scale), lowest)
        paint_on_baseline(context, row.latex, left, baseline, scale)
        context.write(right, middle, row.aside, colour, bold=row.lit, align=1)
