"""What a picture shows, in words, for those who cannot see it."""

from collections.abc import Iterable

from explorer.plotspec.cells import shown
from explorer.plotspec.plots import Plot, PlotGrid, Table

_MAX_PLOTS = 12


def describe(picture: PlotGrid | Table) -> str:
    if isinstance(picture, Table):
        return _table(picture)
    plots = [_plot(plot) for plot in picture.plots[:_MAX_PLOTS]]
    more = len(picture.plots) - len(plots)
    return _sentences([*plots, f"And {more:,} more plots" * bool(more)]) or picture.message


def _plot(plot: Plot) -> str:
    parts = [plot.title, "" if plot.veiled else plot.headline]
    if plot.strip:
        parts += [plot.strip.name.text, plot.strip.score]
    if plot.listing:
        parts += [row.latex for row in plot.listing.rows]
    if plot.diagram:
        parts.append("A diagram of the tree")
    if axes := [axis.label for axis in (plot.y, plot.x) if axis and axis.label]:
        parts.append(f"A plot of {' against '.join(axes)}")
    names = [entry.text for entry in (*plot.legend, *(plot.subject or ()))]
    if names := [name for name in (*names, *(end.text for end in plot.end_labels)) if name]:
        parts.append(f"Legend: {', '.join(names)}")
    return _sentences([*parts, plot.notice, plot.note]) or "A plot."


def _table(table: Table) -> str:
    parts = [f"A table of {', '.join(column.title for column in table.columns)}"]
    if table.current is not None:
        row = slice(table.current, table.current + 1)
        cells = (
            f"{column.title} {cell}" for column in table.columns for cell in shown(column, row)
        )
        parts.append(f"The marked row: {', '.join(cells)}")
    return _sentences(parts)


def _sentences(parts: Iterable[str]) -> str:
    return " ".join(f"{part.removesuffix('.')}." for part in parts if part)
