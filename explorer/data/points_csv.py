"""Points as CSV that is safe in a spreadsheet and reads back as it was."""

from collections.abc import Iterable

import numpy as np

from ensembles.arrays import Floats
from explorer.data.labels import label_key
from explorer.data.points import SECONDS_A_DAY, ColumnKind, Feature, Points, Task
from explorer.data.readers.cells import needs_guard
from explorer.data.readers.dates import is_date
from explorer.data.readers.numerals import is_number

_FURTHEST_DAY = 1e7
"""Values beyond this, in days from 1970, are on no calendar and are written as numbers."""


def points_csv(points: Points) -> str:
    """A header, then the features and the target of each point. Save it in `CSV_ENCODING`."""
    names = [*points.feature_names, points.target_name]
    columns = list(map(_feature_cells, points.columns, points.features.T))
    if points.weights is not None:
        names.insert(-1, "sample_weight")
        columns.append(map(repr, points.weights.tolist()))
    if points.names is not None:
        names.insert(0, "point_name")
        columns.insert(0, [_cell(name, guard=False) for name in points.names])
    # A name that is a number would make the header look like data.
    header = ",".join(_cell(name, guard=is_number(name)) for name in names)
    if points.task is Task.CLASSIFY:
        columns.append(map(_labels(points.classes).__getitem__, points.class_index.tolist()))
    else:
        columns.append(map(repr, points.target.tolist()))
    return "\n".join([header, *map(",".join, zip(*columns, strict=True)), ""])


def _feature_cells(column: Feature, values: Floats) -> Iterable[str]:
    """A missing value is an empty cell."""
    known = ~np.isnan(values)
    cells = np.full(len(values), "", object)
    if column.kind is ColumnKind.CATEGORY:
        # Unguarded, categories such as 1 and 2 would come back as numbers, and others as dates.
        labels = [_cell(text, guard=is_number(text) or is_date(text)) for text in column.categories]
        cells[known] = np.array(labels, object)[values[known].astype(np.intp)]
    elif column.kind is ColumnKind.DATE and (abs(values[known]) < _FURTHEST_DAY).all():
        cells[known] = _dates(values[known])
    else:
        cells[known] = list(map(repr, values[known].tolist()))
    return cells


def _dates(days: Floats) -> list[str]:
    """ISO 8601, with the time of day and its milliseconds only if some row needs them."""
    moments = np.round(days * SECONDS_A_DAY * 1000).astype("datetime64[ms]")
    coarser = (moments.astype(f"datetime64[{unit}]") for unit in ("D", "s", "ms"))
    return list(map(str, next(each for each in coarser if (each == moments).all())))


def _labels(classes: tuple[str, ...]) -> list[str]:
    """Labels such as 1 and 1.0 are guarded, or they would be read as one class."""
    keys = [label_key(label) for label in classes]
    return [_cell(label, guard=keys.count(label_key(label)) > 1) for label in classes]


def _cell(text: str, guard: bool) -> str:
    if guard or needs_guard(text):
        text = "'" + text
    # Any separator is quoted: a spreadsheet that splits at ; must not find a formula behind it.
    plain = not any(mark in text for mark in ',;|"\t\r\n') and text == text.strip()
    plain = plain and not text.endswith("'")  # It would close a single quote.
    return text if plain else '"' + text.replace('"', '""') + '"'
