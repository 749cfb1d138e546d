"""The filmstrip of a fit to points: a small picture of each learner, and one of their sum."""

from dataclasses import replace
from typing import TYPE_CHECKING

from ensembles.ensemble import Combiner
from ensembles.trees.structure import Trees
from explorer.document.edits import view_of
from explorer.document.equality import same
from explorer.document.scene import Scene
from explorer.document.timeline import Cursor
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.model_marks import ensemble_marks, learner_mark
from explorer.plotspec.formatting import sub
from explorer.plotspec.marks import ColourRole, Mark, Shading, Stroke, Text
from explorer.plotspec.plots import Film, Plot, Term

if TYPE_CHECKING:
    from explorer.methods.point_fit import PointFit

_THIN = Stroke(ColourRole.INK, 1.5)
_THUMBNAIL_POINTS = 40
_MAX_KEPT = 100
_OPENINGS = {
    Combiner.VOTE: r"H=\mathrm{majority}\,(",
    Combiner.MEAN: r"H=\mathrm{mean}\,(",
    Combiner.MEDIAN: r"H=\mathrm{weighted\ median}\,(",
    Combiner.SUM: r"F=F_0+(",
}


def film(fit: "PointFit", snapshot: Snapshot) -> Film:
    scene, cursor = snapshot.scene, snapshot.cursor
    fitted = fit.timeline.reached(cursor, fit.learnt_at)
    pictures = _kept_pictures(fit, scene)

    def term(round_: int) -> Term:
        if round_ > fitted:
            return Term(sub("h", round_))
        if (picture := pictures.get(round_)) is None:
            picture = pictures[round_] = _named_thumbnail(fit, scene, fit.learner(round_))
        return fit.term(snapshot, round_, picture)

    result = None
    if snapshot.combined == cursor.round > 0:
        curve = _THIN if fit.classifies else Stroke(ColourRole.ACCENT, 2.0)
        result = _small(fit, scene, ensemble_marks(fit, scene, snapshot.combined, curve))
    combiner = fit.ensemble.combiner
    joiner, name = ("+", "F") if combiner is Combiner.SUM else (",", "H")
    return Film(_OPENINGS[combiner], cursor.round, term, result, joiner, name)


def multiplied_term(round_: int, factor: str, picture: Plot) -> Term:
    name = sub("h", round_)
    return Term(f"{factor} · {name}", picture, short_name=f"{factor} {name}")


def voting_term(round_: int, vote: str, picture: Plot) -> Term:
    name = sub("h", round_)
    return Term(f"{name}: vote {vote}", picture, short_name=f"{name}: {vote}")


def _kept_pictures(fit: "PointFit", scene: Scene) -> dict[int, Plot]:
    """By round, those made since anything but the cursor changed. A step then adds only one."""
    scene, (known, pictures) = replace(scene, cursor=Cursor()), fit.thumbnails
    if len(pictures) > _MAX_KEPT or not same(scene, known):
        fit.thumbnails = scene, (pictures := {})
    return pictures


def thumbnail(fit: "PointFit", scene: Scene, tree: Trees) -> Plot:
    return _small(fit, scene, (learner_mark(fit, scene, tree, _THIN),))


def _named_thumbnail(fit: "PointFit", scene: Scene, tree: Trees) -> Plot:
    """With many columns, a stump is shown along its own: on the plane it might be flat."""
    stump = tree.stump(0) if scene.has_many_columns and len(tree) == 1 else None
    if stump is None or stump.feature < 0:
        return fit.thumbnail(scene, tree)
    axes = (stump.feature,)
    alone = replace(scene, axes=axes, view=view_of(scene.data, axes))
    plot, name = fit.thumbnail(alone, tree), fit.points.feature_names[stump.feature]
    label = Text(plot.bounds.x.low, plot.bounds.y.high, name, ColourRole.INK, (1, -1))
    marks = (replace(m, outline=None) if isinstance(m, Shading) else m for m in plot.marks)
    return replace(plot, marks=(*marks, label))


def _small(fit: "PointFit", scene: Scene, marks: tuple[Mark, ...]) -> Plot:
    return plane.miniature(scene, marks, _THUMBNAIL_POINTS if fit.classifies else 0)
