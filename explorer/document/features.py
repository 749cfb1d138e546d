"""The changes that tick features in and out. A place is an index into `Points.all_columns`."""

from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any

from explorer.data.dataset import MAX_COLUMNS, InputError
from explorer.data.noise import NOISE, add_noise, remove_noise
from explorer.data.points import ColumnKind, Points
from explorer.document.edits import apply_change, show_columns, view_of, with_picks
from explorer.document.scene import Change, Pick, Scene

_Rearrange = Callable[[Points, bool], Points]
"""From points, and whether they are the test points, to the same rows with other columns."""


def using(scene: Scene, places: Collection[int]) -> Change:
    """The models use these columns, and the others wait."""
    before = scene.data.points
    if set(places) == set(before.places):
        return {}
    if not places:
        raise InputError("A model needs at least one column. Tick another before this one goes.")
    feature_at = {place: k for k, place in enumerate(sorted(places))}
    moved = {k: feature_at[place] for k, place in enumerate(before.places) if place in feature_at}
    axis_count = len(scene.projection.shown)
    if len(before.columns) == 1 and (before.classes or len(places) == 2):
        axis_count = 2
    return _rearranged(scene, lambda points, _: points.using(places), moved, axis_count)


def ticked(scene: Scene, place: int, on: bool) -> Change:
    places = set(scene.data.points.places)
    return using(scene, places | {place} if on else places - {place})


def only_shown(scene: Scene) -> Change:
    """Only the columns on the axes, so that the picture is the whole model."""
    places = scene.data.points.places
    return using(scene, [places[k] for k in scene.projection.shown])


def onto_axis(scene: Scene, axis: int, place: int) -> Change:
    """Tick a column in and show it. If the picture is the whole model, it stays so."""
    places, shown = scene.data.points.places, scene.projection.shown
    leaving = () if scene.projection.hides_columns else shown[axis : axis + 1]
    wanted = sorted({place, *places} - {places[k] for k in leaving})
    axes = [places[k] for k in shown]
    axes[axis : axis + 1] = [place]
    change = using(scene, wanted)
    return {**change, **show_columns(apply_change(scene, change), tuple(map(wanted.index, axes)))}


def all_features(scene: Scene) -> Change:
    return using(scene, range(len(scene.data.points.all_columns)))


def has_noise(scene: Scene) -> bool:
    return NOISE in scene.data.points.columns


def with_noise(scene: Scene, on: bool) -> Change:
    """Add a seeded column of noise as the last feature, or take it away."""
    points, axis_count = scene.data.points, len(scene.projection.shown)
    if on == has_noise(scene) or points.all_columns == (NOISE,):
        return {}
    real = [k for k, column in enumerate(points.columns) if column != NOISE]
    moved = {old: new for new, old in enumerate(real)}
    if on and len(real) >= MAX_COLUMNS:
        return {}
    if on:
        return _rearranged(scene, lambda each, test: add_noise(each, test=test), moved, axis_count)
    # If the noise is the only feature, the columns that wait take over.
    return _rearranged(
        scene, lambda each, _: remove_noise(each if real else each.whole()), moved, axis_count
    )


def _rearranged(
    scene: Scene, rearrange: _Rearrange, moved: dict[int, int], axis_count: int
) -> Change:
    """`moved` has the new index of each feature that stays. The rows and the selection stay too."""
    test = None if scene.data.test is None else rearrange(scene.data.test, True)
    data = replace(scene.data, points=rearrange(scene.data.points, False), test=test)

    def follow(pick: Pick) -> Pick | None:
        return replace(pick, feature=moved[pick.feature]) if pick.feature in moved else None

    def renumbered(settings: Any) -> Any:
        return with_picks(settings, follow)

    kept = tuple(moved.get(k) for k in scene.projection.shown)
    axes = _mended(kept + (None,) * (axis_count - len(kept)), data.points)
    return {
        "data": data,
        "axes": axes,
        "inspected": scene.inspected if scene.inspected in data.points.feature_names else None,
        **({} if axes == kept else {"view": view_of(data, axes), "probe": None}),
        "settings": {key: renumbered(record) for key, record in scene.settings.items()},
        "pinned": tuple(replace(run, settings=renumbered(run.settings)) for run in scene.pinned),
    }


def _mended(axes: tuple[int | None, ...], points: Points) -> tuple[int, ...]:
    """Each empty axis takes the first free feature, numbers before categories, if one is left."""
    free = [k for k in range(len(points.columns)) if k not in axes]
    candidates = iter(sorted(free, key=lambda k: points.columns[k].kind is ColumnKind.CATEGORY))
    filled = (next(candidates, None) if k is None else k for k in axes)
    return tuple(k for k in filled if k is not None)
