"""The table of every point's weight in every round."""

from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from explorer.data.dataset import InputError
from explorer.document.scene import Scene
from explorer.methods.base import WAITING, FitResult, Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.registry import METHODS
from explorer.plotspec.controls import Note
from explorer.plotspec.formatting import is_short
from explorer.plotspec.plots import Column, PlotGrid, Table

MAX_POINTS, MAX_ROUNDS = 1000, 200

_tables: WeakKeyDictionary[PointFit, Table] = WeakKeyDictionary()


def has_weights(scene: Scene) -> bool:
    return "weight" in METHODS[scene.method].point_columns(scene)


def weights_table(fit: FitResult) -> Table:
    """The weights at the start and after each round. Raises InputError if there are none."""
    if not isinstance(fit, PointFit) or fit.weighed_at is None:
        raise InputError("Only discrete AdaBoost and AdaBoost.R2 have a table of weights.")
    if len(fit.points) > MAX_POINTS:
        count = f"{MAX_POINTS:,} points, and these are {len(fit.points):,}"
        raise InputError(f"The table of weights is for up to {count}.")
    if fit not in _tables:
        rounds = range(min(len(fit.ensemble), MAX_ROUNDS) + 1)
        _tables[fit] = Table((_names(fit), *(_after(fit, t) for t in rounds)), wide=True)
    return _tables[fit]


def limit_note(rounds: int) -> str:
    return f"The table of weights ends at round {MAX_ROUNDS}." if rounds > MAX_ROUNDS else ""


def weights_panel(snapshot: Snapshot) -> PlotGrid | Table:
    fit, scene = snapshot.fit, snapshot.scene
    if not isinstance(fit, PointFit) or not fit.matches(scene):
        return WAITING
    try:
        table = weights_table(fit)
    except InputError as error:
        return PlotGrid(message=str(error))
    assert fit.weighed_at
    rounds = fit.timeline.reached(snapshot.cursor, fit.weighed_at)
    return replace(
        table,
        columns=table.columns[: rounds + 2],
        controls=(Note(note),) if (note := limit_note(rounds)) else (),
        current=scene.selection,
        choose=lambda row: {"selection": row},
    )


def _names(fit: PointFit) -> Column:
    rows = np.arange(len(fit.points))
    if fit.points.names is None:
        return Column("point", "point", rows + 1)
    return Column("point", "point", rows, tuple(map(fit.points.name_of, range(len(rows)))))


def _after(fit: PointFit, t: int) -> Column:
    title, exact = f"after {t}" if t else "start", fit.exact_weights(t)
    fractions = tuple(exact[row] for row in range(len(fit.points))) if exact else ()
    column = Column(title.replace(" ", "_"), title, fit.model.sample_weights(t))
    return replace(column, exact=fractions) if all(map(is_short, fractions)) else column
