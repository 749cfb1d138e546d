"""The Columns view: a strip for each column, and a last one that places every row by the sum."""

from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from ensembles.ensemble import Combiner
from ensembles.impurity_importance import impurity_importances
from explorer.document import edits
from explorer.document.bounds import Bounds, Span
from explorer.document.projection import Projection
from explorer.document.scale import scale_of
from explorer.document.scene import Change, Scene
from explorer.methods import plane
from explorer.methods.base import Snapshot
from explorer.methods.model_marks import learner_mark
from explorer.methods.point_fit import PointFit
from explorer.panels import column_parts
from explorer.plotspec.axes import axis_of
from explorer.plotspec.formatting import brief, sub
from explorer.plotspec.marks import ColourRole, Mark, Markers, Rule, Stroke, Tints
from explorer.plotspec.plots import Axis, LegendEntry, Link, Plot, PlotGrid, Sign, Strip

_HEIGHT = Span(-0.12, 1.12)
_BELOW_AND_ABOVE = 1, 0


def columns_view(snapshot: Snapshot, fit: PointFit) -> PlotGrid:
    return _ColumnsView(snapshot, fit).grid()


class _ColumnsView:
    def __init__(self, snapshot: Snapshot, fit: PointFit) -> None:
        self.snapshot, self.scene, self.fit = snapshot, snapshot.scene, fit
        # The plane knows each point's weight and ring at this step, whatever the method.
        self.plane = fit.canvas(snapshot).plots[0]
        self.rows = column_parts.rows_shown(fit.points)
        self.colours = fit.encoding.colours if fit.classifies else _BELOW_AND_ABOVE
        self.split = fit.newest_split(snapshot)
        self.winner = int(self.split[0].feature[self.split[1]]) if self.split else -1
        learnt = fit.timeline.reached(snapshot.cursor, fit.learnt_at)
        self.shows_learner = fit.classifies and learnt > snapshot.combined
        """Whether the winner's strip is shaded by a learner that has yet to join."""

    def grid(self) -> PlotGrid:
        features, more = _page(self.snapshot, self.fit, self.winner)
        parts = [
            column_parts.part_of(self.fit, feature, self.snapshot.combined) for feature in features
        ]
        deepest = max(float(part.amount.max()) for part in parts) or 1.0
        name, scores = self.fit.best_cuts(self.snapshot, features) if self.split else ("", {})
        longest = max(scores.values(), default=0.0) or 1.0
        plots = []
        for feature, part in zip(features, parts, strict=True):
            tints = Tints(part.edges, part.favoured, part.amount / deepest, self.colours)
            score = scores.get(feature)
            strip = Strip(
                Link(self.fit.points.feature_names[feature], _on_plane(self.scene, feature)),
                lit=feature == self.winner,
                score="–" * bool(name) if score is None else brief(score),
                bar=(score or 0.0) / longest,
                more=more if feature == features[-1] else None,
            )
            plots.append(self._column(feature, tints, strip))
        plots[0] = self._with_header(plots[0], name, features)
        return PlotGrid((*plots, self._sum()), columns=1)

    def _with_header(self, plot: Plot, score_name: str, features: list[int]) -> Plot:
        kept = Sign.MARKER, Sign.HEAT, Sign.RING, Sign.HOLLOW, Sign.BEFORE
        legend = tuple(entry for entry in self.plane.legend if entry.sign is Sign.MARKER)
        if self.rows.step > 1:
            legend += (LegendEntry(f"one row in {self.rows.step:,}"),)
        if any(scale_of(self.fit.points, feature).tail is not None for feature in features):
            legend += (LegendEntry("tails gathered"),)
        subject = [entry for entry in self.plane.subject or () if entry.sign in kept]
        if self.snapshot.combined:
            how = "sliced" if self.fit.ensemble.combiner is Combiner.MEDIAN else "averaged"
            what = "own part" if self.fit.is_of_stumps else f"{how} effect"
            legend_of_tints = LegendEntry(f"shading: each column's {what}")
            if not self.fit.classifies:
                legend_of_tints = LegendEntry(what, Sign.SCALE, *_BELOW_AND_ABOVE, ("−", "+"))
            subject.insert(0, legend_of_tints)
        if self.shows_learner:
            subject.append(LegendEntry(f"lit strip: {sub('h', self.snapshot.cursor.round)}"))
        if self.fit.current_node(self.snapshot) is not None:
            subject.append(LegendEntry("in another leaf", Sign.HOLLOW))
        subject += [LegendEntry(score_name, Sign.PATCH, ColourRole.FAINT)] * bool(score_name)
        title, headline = self.plane.title, self.plane.headline
        return replace(plot, title=title, headline=headline, legend=legend, subject=tuple(subject))

    def _column(self, feature: int, tints: Tints, strip: Strip) -> Plot:
        projection = Projection.of(self.fit.points, (feature,))
        bounds = Bounds(projection.scales[0].span(), _HEIGHT)
        cuts: list[Mark] = []
        if self.split and strip.lit:
            at = projection.borders(*self.split, bounds.x)
            joined = self.snapshot.cursor.round == self.snapshot.combined
            cuts = [Rule(0, x, replace(plane.LEARNER, width=1.5 if joined else 3.0)) for x in at]
        dots = replace(
            self._dots, xy=column_parts.positions(self.fit.points, feature, self.scene.positive)
        )
        shading: Mark = tints
        if strip.lit and self.shows_learner:
            alone = replace(self.scene, axes=(feature,), selection=None)
            learner = self.fit.learner(self.snapshot.cursor.round)
            shading = learner_mark(self.fit, alone, learner, Stroke(width=0.0, opacity=0.0))
        marks = shading, *plane.gap_rules(projection.scales), dots, *cuts
        is_whole = column_parts.is_whole(self.fit.points, feature)
        axis = replace(axis_of(self.fit.points, feature), label="", whole=is_whole)
        return Plot(bounds, marks, axis, strip=strip, about=strip.name.text)

    def _sum(self) -> Plot:
        fit, x = self.fit, column_parts.sums(self.fit, self.snapshot.combined)
        marks: list[Mark] = []
        if fit.classifies:
            span = Span.around(np.array([-1, 1]) * (np.abs(x).max() or 1.0), 0.04)
            if len(fit.encoding) == 2 and x.any():
                edges = np.array([span.low, 0, span.high])
                marks.append(Tints(edges, np.arange(2), np.full(2, 0.2), self.colours))
            marks.append(Rule(0, 0.0, Stroke(width=1.5)))
        else:
            span = Span.around(np.append(fit.points.target, x), 0.04)
        strip = Strip(Link(_score_name(fit), {}))
        heights = column_parts.heights(fit.points, self.scene.positive)
        marks.append(replace(self._dots, xy=np.column_stack([x, heights])))
        return Plot(
            Bounds(span, _HEIGHT),
            tuple(marks),
            Axis(),
            strip=strip,
            note=self.plane.notice,
            weight=1.15,
            about="sum",
        )

    @cached_property
    def _dots(self) -> Markers:
        dots = next(mark for mark in reversed(self.plane.marks) if isinstance(mark, Markers))
        rows = (np.arange(len(dots.xy)) if dots.rows is None else dots.rows)[self.rows]
        arrays: dict[str, Any] = {
            k: v[self.rows] for k, v in vars(dots).items() if isinstance(v, np.ndarray)
        }
        if self.split and (node := self.fit.current_node(self.snapshot)) is not None:
            arrays["hollow"] = ~self.split[0].reaches(node, self.scene.data.points.features[rows])
        selected = plane.index_among(rows, self.scene.selection)
        arrays["rows"] = rows
        return replace(dots, **arrays, labels=(), stacks=(), selected=selected)


def _page(snapshot: Snapshot, fit: PointFit, winner: int) -> tuple[list[int], Link | None]:
    """The features in sight, and the way to the next page.

    Those that have mattered most so far come first, and the round's winner is on every page.
    """
    d, strips = len(fit.points.columns), snapshot.strips
    if d <= strips + 1:
        return list(range(d)), None
    grown = fit.timeline.reached(snapshot.cursor, fit.grown_at)
    so_far = impurity_importances(fit.ensemble_at(grown), d)
    ranked, pages = np.argsort(-so_far, kind="stable").tolist(), -(-d // strips)
    page = snapshot.scene.page % pages
    first = min(page * strips, d - strips)
    features = ranked[first : first + strips]
    if winner >= 0 and winner not in features:
        features[-1] = winner
    text = f"{d - first - strips:,} more ›" if page + 1 < pages else "‹ the first"
    return sorted(features), Link(text, {"page": (page + 1) % pages})


def _on_plane(scene: Scene, feature: int) -> Change:
    return edits.show_column(scene, scene.projection.axis_of(feature) or 0, feature)


def _score_name(fit: PointFit) -> str:
    if fit.classifies and len(fit.encoding) > 2:
        return "lead of its own class"
    if fit.ensemble.combiner is Combiner.SUM:
        return "the sum F"
    return "sum of the votes" if fit.classifies else "prediction"
