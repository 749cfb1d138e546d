"""The one pass over a table's rows that turns the chosen columns into floats."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ensembles.arrays import Bools, Floats
from explorer.data.dataset import MAX_BYTES, MAX_ROWS, InputError
from explorer.data.phrases import listed
from explorer.data.readers.cells import label_of
from explorer.data.readers.column_values import column_reader
from explorer.data.readers.grid import Block, Cells, Wanted, too_many_rows
from explorer.data.readers.skipped_rows import SkippedRows
from explorer.data.readers.table import ParsedTable, TableColumn
from explorer.data.readers.totals import Totals
from explorer.data.targets import look_alikes


@dataclass(frozen=True)
class Gathered:
    features: Floats
    """(n, d): numbers, days since 1970 or places in `categories`. A gap is NaN."""
    categories: tuple[tuple[str, ...], ...]
    """For each feature, its labels in order; none for numbers and dates."""
    target: Floats
    classes: tuple[str, ...]
    weights: Floats | None
    names: NDArray[np.object_] | None
    skipped_rows: SkippedRows
    cell_notes: tuple[str, ...]

    def notes(self, quoting: bool = True) -> list[str]:
        """Without `quoting`, they hold no text from the cells, and name no feature."""
        return [*self.skipped_rows.notes(quoting), *(self.cell_notes if quoting else ())]


def gather(
    table: ParsedTable,
    features: Sequence[TableColumn],
    target: TableColumn,
    weights: TableColumn | None = None,
    names: TableColumn | None = None,
    *,
    sample_only: bool = False,
    progress: Callable[[float], None] | None = None,
) -> Gathered:
    """Read each column as its `kind` says. A row needs its target and its weight, but no more."""
    columns = [*features, target, *([weights] if weights else [])]
    readers = [column_reader(column, table.grid) for column in columns]
    skipped_rows, totals = SkippedRows(table, columns, len(features)), Totals(table, columns)
    indices = {column.index for column in (*columns, names) if column} | totals.label_columns
    marks = {column.index: column.mark.decimal for column in columns if column.numeric}
    wanted = Wanted(table.sample.lines[0], table.body.width, indices, marks)
    d, count = len(features), 0
    called: list[NDArray[np.object_]] = []
    # Room for every line, so that the table is never held twice. A cell takes at least a byte.
    room = min(table.grid.line_count, MAX_BYTES // len(columns))
    X, required = np.empty((room, d)), np.empty((room, len(columns) - d))
    for block in [table.sample.block(wanted)] if sample_only else table.grid.blocks(wanted):
        if progress:
            progress(min(1.0, block.lines[0] / table.grid.line_count))
        values = np.array([reader.read(block) for reader in readers], np.float64)
        kept = skipped_rows.sift(block, values)
        for reader, column_values in zip(readers, values, strict=True):
            reader.check(block, column_values, kept)
        totals.watch(block, kept, count)
        called += [_names_in(block, names, kept)] if names else []
        values = values if kept.all() else values[:, kept]
        start, count = count, count + values.shape[1]
        if count + skipped_rows.skipped > MAX_ROWS:
            raise too_many_rows()
        if count > room:
            raise InputError("The table has too many cells. Choose fewer columns (--features).")
        X[start:count], required[start:count] = values[:d].T, values[d:].T
        if skipped_rows.next_table:
            break
    if not count:
        reasons = skipped_rows.reasons() or "none is data"
        raise InputError(" ".join([f"No row can be used: {reasons}.", *table.notes]))
    X, required = X[:count], required[:count]
    if found := totals.find([*X.T, *required.T]):
        X, required = (np.delete(array, list(found), axis=0) for array in (X, required))
        skipped_rows.add_totals(found.values())
    labels = [
        reader.finish(each) for reader, each in zip(readers, [*X.T, *required.T], strict=True)
    ]
    # One example for each kind of column is enough.
    assumptions = {r.column.kind: note for r in reversed(readers) if (note := r.assumption())}
    notes = (
        *_gap_note(features, X),
        *skipped_rows.unread_note(),
        *assumptions.values(),
        *_alike_note(features, labels),
    )
    return Gathered(
        X,
        tuple(labels[:d]),
        required[:, 0],
        labels[d],
        required[:, 1].copy() if weights else None,
        np.delete(np.concatenate(called), list(found)) if names else None,
        skipped_rows,
        notes,
    )


def _names_in(block: Block, column: TableColumn, kept: Bools) -> NDArray[np.object_]:
    cells = block.columns[column.index]
    assert isinstance(cells, Cells)
    return np.array([label_of(cell) for cell in cells.distinct], object)[cells.codes[kept]]


def _alike_note(features: Sequence[TableColumn], labels: list[tuple[str, ...]]) -> list[str]:
    groups = [
        f"{group} in {column.name}"
        for column, categories in zip(features, labels, strict=False)
        for group in look_alikes(categories)
    ]
    return (
        [f"These look alike but are separate categories: {'; '.join(groups[:3])}."]
        if groups
        else []
    )


def _gap_note(features: Sequence[TableColumn], values: Floats) -> list[str]:
    gaps = np.isnan(values)
    gaps &= ~gaps.all(axis=0)  # An empty column is left out, or was asked for as it is.
    if not gaps.any():
        return []
    rows = np.count_nonzero(gaps.any(axis=1))
    counts = [f"{c.name} in {n:,}" for c, n in zip(features, gaps.sum(axis=0), strict=True) if n]
    if rows == 1:
        return [f"1 row has a missing value and was kept: {listed(counts)}."]
    return [f"{rows:,} rows have missing values and were kept: {listed(counts)}."]
