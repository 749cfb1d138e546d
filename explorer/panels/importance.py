"""Which columns matter? Two measures side by side, and one column's partial dependence."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from ensembles.arrays import Floats, Ints
from ensembles.importance import permutation_importance
from ensembles.impurity_importance import impurity_importances
from ensembles.parallel import thread_count
from ensembles.progress import Progress
from explorer.data.noise import NOISE
from explorer.data.samples import some_rows
from explorer.document import features
from explorer.document.bounds import Bounds
from explorer.document.scene import Change, Scene
from explorer.methods.base import WAITING, Snapshot
from explorer.methods.point_fit import PointFit
from explorer.methods.studies import NOT_MEASURED, Study, after, not_started
from explorer.panels.dependence import dependence_plot
from explorer.panels.judged import Judged, RowKind
from explorer.plotspec.controls import Button, Choice, Control, Popover
from explorer.plotspec.formatting import brief, minus, percent
from explorer.plotspec.marks import Bars, ClickRows, ColourRef, ColourRole, Mark, Text
from explorer.plotspec.plots import Axis, Plot, PlotGrid

_MAX_WHOLE, _PAGE = 15, 12
"""More columns than the first number are listed in pages of the second."""
_LONGEST_BAR = 0.42
"""Each measure is 1 wide, and its figures need the rest."""
_LEAST_ROW, _MAX_ROW = 15, 24


@dataclass(frozen=True)
class _Shuffled:
    rises: Floats | None
    """For each column, or None if no row could be judged."""
    note: str


@dataclass(frozen=True)
class _Row:
    name: str
    opens: Change
    feature: int | None = None
    """None where the row leads to another page."""


def importance_panel(snapshot: Snapshot) -> PlotGrid:
    scene, fit = snapshot.scene, snapshot.fit
    if not isinstance(fit, PointFit):
        return replace(WAITING, controls=_controls(scene))
    controls = (*_controls(scene), *Judged(fit).controls(scene))
    if not snapshot.combined:
        return PlotGrid(controls=controls, message=not_started(snapshot, fit))
    curves, _ = DEPENDENCE.result(snapshot)
    return PlotGrid((_bars(snapshot, fit), curves or Plot(Bounds.of(0, 1, 0, 1))), controls, 1)


def _ranked(fit: PointFit, size: int, inspected: str | None) -> tuple[Floats, Ints, int]:
    """The impurity importances, the features in their order, and the one that is inspected."""
    names = fit.points.feature_names
    shares = impurity_importances(fit.ensemble_at(size), len(names))
    order = np.argsort(-shares, kind="stable")
    return shares, order, names.index(inspected) if inspected in names else int(order[0])


def _bars(snapshot: Snapshot, fit: PointFit) -> Plot:
    shares, order, inspected = _ranked(fit, snapshot.combined, snapshot.scene.inspected)
    rows = _rows(fit, order.tolist(), inspected)
    shown = {place: row.feature for place, row in enumerate(rows) if row.feature is not None}
    lit = np.array([-place for place, feature in shown.items() if feature == inspected], float)
    marks: list[Mark] = [
        Bars(np.zeros(1), np.full(1, 2.0), lit - 1, lit, ColourRole.ACCENT, 0.12),
        Text(0, 0.5, "impurity", ColourRole.INK, (1, 0)),
        Text(1, 0.5, "permutation", ColourRole.INK, (1, 0)),
        ClickRows(tuple(row.opens for row in rows)),
        *_measure(0, shares, shown, _share, ColourRole.ACCENT),
    ]
    shuffled, current = PERMUTATION.result(snapshot)
    if shuffled and shuffled.rises is not None:
        colour = ColourRole.ACCENT if current else ColourRole.FAINT
        marks += _measure(1, shuffled.rises, shown, _points if fit.classifies else _rmse, colour)
    return Plot(
        Bounds.of(0, 2, -len(rows), 1),
        tuple(marks),
        y=Axis(ticks=tuple((-place - 0.5, row.name) for place, row in enumerate(rows))),
        title=fit.title,
        headline=after(fit, snapshot.combined) if current else NOT_MEASURED,
        note=snapshot.hint("Click a column to see its effect. ") + shuffled.note
        if shuffled
        else "",
        weight=(len(rows) + 1) / 7,
        least_height=_LEAST_ROW * (len(rows) + 1),
        max_height=_MAX_ROW * (len(rows) + 1),
    )


def _rows(fit: PointFit, order: list[int], inspected: int) -> list[_Row]:
    """The page of columns that has the inspected one. The noise is on every page."""
    columns = fit.points.columns
    length = len(order) if len(order) <= _MAX_WHOLE else _PAGE
    start = order.index(inspected) // length * length
    stop = start + length

    def row(feature: int) -> _Row:
        return _Row(columns[feature].name, {"inspected": columns[feature].name}, feature)

    rows = [row(feature) for feature in order[start:stop]]
    if start:
        rows.insert(0, _Row(f"{start:,} above ▴", row(order[start - length]).opens))
    if stop < len(order):
        rows.append(_Row(f"{len(order) - stop:,} more ▾", row(order[stop]).opens))
    if NOISE in columns and (noise := row(columns.index(NOISE))) not in rows:
        rows.insert(0 if order.index(columns.index(NOISE)) < start else len(rows), noise)
    return rows


def _measure(
    left: float,
    values: Floats,
    shown: dict[int, int],
    write: Callable[[float], str],
    colour: ColourRef,
) -> list[Mark]:
    """Bars and figures for the features shown, by row. A value below 0 has only its figure."""
    own, y = values[list(shown.values())], -0.5 - np.array(list(shown), float)
    ends = left + 0.05 + _LONGEST_BAR * (np.maximum(own, 0) / (np.abs(values).max() or 1.0))
    half = np.where(own > 0, 0.32, 0)
    figures = map(partial(Text, side=(1, 0)), ends, y, map(write, own))
    return [Bars(np.full(len(y), left + 0.05), ends, y - half, y + half, colour), *figures]


def _share(share: float) -> str:
    return f"{share:.0%}" if share >= 0.0095 else percent(share)


def _points(rise: float) -> str:
    return minus(f"{100 * rise:+.1f}") if abs(rise) >= 0.0005 else "0"


def _rmse(rise: float) -> str:
    return "+" * bool(rise > 0) + brief(rise, 2)


def _controls(scene: Scene) -> tuple[Control, ...]:
    on, names = features.has_noise(scene), scene.data.points.feature_names
    tip = "Add a column of random numbers, to see what a useless column scores"
    flip = partial(features.with_noise, on=not on)
    controls: list[Control] = [Button("Noise column", flip, tip, checked=on)]
    if len(names) > _MAX_WHOLE:
        options = ((None, "the highest"), *((name, name) for name in names))
        controls.append(Popover("Find", (Choice("inspected", "Column", options),), "Find a column"))
    return tuple(controls)


def _shuffle(fit: PointFit, size: int, progress: Progress) -> _Shuffled:
    judged = Judged(fit)
    rows = some_rows(len(judged.points))
    points, bags = judged.points.take(rows), None
    weights = np.ones(len(rows)) if points.weights is None else points.weights
    if judged.kind is RowKind.OUT_OF_BAG:
        bags = np.array([judged.out_of_bag(tree)[rows] for tree in range(size)])
        weights = weights * bags.any(axis=0)
    if not weights.any():
        return _Shuffled(None, f"There are no {judged.kind} rows to shuffle yet.")
    found = permutation_importance(
        fit.ensemble_at(size),
        points.features,
        fit.target(points),
        out_of_bag=False if bags is None else bags,
        sample_weight=weights,
        root=True,
        n_jobs=max(thread_count(None) - 1, 1),  # One core is left to the canvas.
        progress=progress,
    )
    error = "error (in percentage points)" if fit.classifies else "RMSE"
    sample = "a sample of " * (len(rows) < len(judged.points))
    note = f"Permutation: the {error} that shuffling adds, on {sample}{judged.named(found.n_rows)}."
    return _Shuffled(found.importances_mean, note + judged.caveat)


def _curves(
    fit: PointFit, size: int, progress: Progress, inspected: str | None, selected: int | None
) -> Plot:
    return dependence_plot(fit, size, _ranked(fit, size, inspected)[2], selected, progress)


PERMUTATION = Study("study: permutation", _shuffle)
DEPENDENCE = Study("study: dependence", _curves, lambda scene: (scene.inspected, scene.selection))
