"""A table as a picture. In the window a table is a widget, which scrolls; a page cannot."""

from PySide6.QtCore import QLineF, QRectF, QSizeF

from explorer.plotspec.cells import is_text, one_line, shown
from explorer.plotspec.marks import ColourRole, Stroke
from explorer.plotspec.plots import Column, Table
from explorer.render.context import PaintContext
from explorer.render.text import elided, width_of
from explorer.render.theme import BODY

_ROW = 24.0
_PADDING = 12.0
_MAX_WIDTH = 420.0
_MAX_ROUNDS = 10
"""Of a table with a column for each round, the last so many are painted."""
_MAX_SCALE = 1.5


def paint_table(context: PaintContext, table: Table, rect: QRectF) -> None:
    """As many rows as fit, the current one among them, and a line that says which they are."""
    count = len(table.columns[0].values)
    rows = _rows_in_sight(count, table.current, int(rect.height() // _ROW) - 1)
    columns, widths = _cells(table, rows)
    lines, cut = len(columns[0]), rows.stop - rows.start < count
    scale = min(rect.width() / sum(widths), rect.height() / ((lines + cut) * _ROW), _MAX_SCALE)
    with context.saved() as painter:
        painter.translate(rect.center().x() - scale * sum(widths) / 2, rect.top())
        painter.scale(scale, scale)
        if table.current is not None:
            band = QRectF(0, (table.current - rows.start + 1) * _ROW, sum(widths), _ROW)
            context.use(None, context.theme.colour(ColourRole.ACCENT, 0.12)).drawRect(band)
        rules = [QLineF(0, y, sum(widths), y) for y in (_ROW, lines * _ROW)]
        context.use(Stroke(ColourRole.FAINT, 1.0)).drawLines(rules)
        left = 0.0
        for column, cells, width in zip(_in_sight(table), columns, widths, strict=True):
            align = 0 if is_text(column) else 1
            x = left + _PADDING + align * (width - 2 * _PADDING)
            for line, text in enumerate(cells):
                colour = ColourRole.INK if line else ColourRole.MUTED
                context.write(x, (line + 0.5) * _ROW, text, colour, BODY, align=align)
            left += width
        if cut:
            which = f"Rows {rows.start + 1:,} to {rows.stop:,} of {count:,}"
            context.write(_PADDING, (lines + 0.5) * _ROW, which)


def table_size(table: Table, least_width: float, max_height: float) -> QSizeF:
    """The size at which the table is painted without shrinking."""
    count = len(table.columns[0].values)
    height = min((count + 1) * _ROW, max_height)
    _, widths = _cells(table, _rows_in_sight(count, table.current, int(height // _ROW) - 1))
    return QSizeF(max(round(sum(widths)), least_width), height)


def _cells(table: Table, rows: slice) -> tuple[list[list[str]], list[float]]:
    """The texts of each column, its title first, and the width of each."""
    columns = [
        [elided(one_line(text), _MAX_WIDTH, BODY) for text in (column.title, *shown(column, rows))]
        for column in _in_sight(table)
    ]
    widths = [max(width_of(text, BODY) for text in cells) + 2 * _PADDING for cells in columns]
    return columns, widths


def _in_sight(table: Table) -> tuple[Column, ...]:
    first, *others = table.columns
    return (first, *others[-_MAX_ROUNDS:]) if table.wide else table.columns


def _rows_in_sight(count: int, current: int | None, capacity: int) -> slice:
    if count <= capacity:
        return slice(0, count)
    capacity = max(capacity - 1, 1)
    stop = max((current or 0) + 1, capacity)
    return slice(stop - capacity, stop)
