"""The pseudocode of one tree, Bagging and the forest."""

from explorer.document.scene import Scene
from explorer.document.timeline import Phase
from explorer.methods.base import CodeLine
from explorer.methods.boosting import FOR_EACH_ROUND


def one_tree(scene: Scene) -> tuple[CodeLine, ...]:
    answer = "commonest class" if scene.data.points.classes else "mean"
    return (
        CodeLine(r"\text{put every point in one leaf}", start=True),
        CodeLine(r"\text{while a leaf is mixed and may be split}"),
        CodeLine(r"\text{split it at the best cut}", Phase.FIT),
        CodeLine(rf"\text{{each side says its {answer}}}", Phase.FIT),
    )


def bagging(scene: Scene, *more: CodeLine) -> tuple[CodeLine, ...]:
    combiner = "majority" if scene.data.points.classes else "mean"
    return (
        FOR_EACH_ROUND,
        CodeLine(r"\text{draw }n\text{ points with replacement}", Phase.SAMPLE),
        CodeLine(r"\text{grow a tree }h_t\text{ on them}", Phase.FIT),
        *more,
        CodeLine(rf"H=\text{{{combiner}}}(h_1,\ldots,h_t)", Phase.COMBINE),
    )


def forest(scene: Scene) -> tuple[CodeLine, ...]:
    return bagging(scene, CodeLine(r"\text{splitting on }m\text{ random features}", Phase.FIT))
