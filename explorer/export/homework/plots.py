"""The squared paper of a worksheet, with the points on it. No Qt."""

import math
from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from explorer.data.phrases import sub
from explorer.document.bounds import Bounds, Span
from explorer.document.scene import Scene
from explorer.export.homework.content import is_vote
from explorer.methods import plane
from explorer.methods.model_marks import ensemble_marks, learner_mark
from explorer.methods.questions import Marked
from explorer.plotspec.formatting import minus, short
from explorer.plotspec.marks import ColourRole, Mark, Markers, Rule, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, Sign
from explorer.practice.attempt import Attempt

_GRID_LINE = Stroke(ColourRole.MUTED, 0.6, opacity=0.3)
_MAX_SQUARES = 12
_LONGEST_NAME = 8


class SquaredPaper:
    def __init__(self, problem: Attempt) -> None:
        self._problem, self._fit = problem, problem.fit
        points = self._fit.points
        self._dots = plane.plain_markers(problem.scene, points)
        names = (*points.feature_names, *[points.target_name] * (not points.classes))
        self._axes = [
            Axis(name, ticks=tuple((at, minus(f"{at:.10g}")) for at in _round_numbers(values)))
            for name, values in zip(names, self._dots.xy.T, strict=False)
        ]
        lines = [[at for at, _ in axis.ticks or ()] for axis in self._axes]
        spans = [Span(2 * at[0] - at[1], 2 * at[-1] - at[-2]) for at in lines]
        if len(lines) == 1:
            lines, spans = [*lines, [0.0]], [*spans, Span(-1, 1)]
        self._grid = [Rule(k, value, _GRID_LINE) for k, at in enumerate(lines) for value in at]
        self._scene: Scene = replace(problem.scene, view=Bounds(*spans))

    def posed(self) -> Plot:
        """The points with their names."""
        points, (x, *y) = self._fit.points, self._axes
        names = tuple(short(points.name_of(row), _LONGEST_NAME) for row in range(len(points)))
        plot = self._plot("", (), replace(self._dots, labels=names))
        return replace(plot, x=x, y=y[0] if y else None, legend=self._legend())

    def sketches(self, solved: bool) -> list[Plot]:
        """To draw on, or drawn: each stump and their vote, or else the model after each round."""
        fit, numbers = self._fit, range(1, self._problem.rounds + 1)
        line = Stroke(ColourRole.INK if fit.classifies else ColourRole.ACCENT, 1.5)

        def model(title: str, size: int) -> Plot:
            marks = ensemble_marks(fit, self._scene, size, line) if solved else ()
            return self._plot(title, marks, self._dots)

        def stump(number: int) -> Plot:
            if not solved:
                return self._plot(sub("h", number), (), self._dots)
            shading = learner_mark(fit, self._scene, fit.learner(number), line)
            return self._plot(sub("h", number), (shading,), self._weighted(number))

        if is_vote(self._problem):
            return [
                *map(stump, numbers),
                model("H" if solved else "Shade where H = +1", numbers[-1]),
            ]
        return [model(f"Sketch the model after {fit.method.unit} {t}", t) for t in numbers]

    def _plot(self, title: str, under: tuple[Mark, ...], dots: Markers) -> Plot:
        return Plot(self._scene.view, (*under, *self._grid, dots), title=title)

    def _weighted(self, number: int) -> Markers:
        """With the weights that the round starts from, and rings on its mistakes."""
        solutions = [step.solution for step in self._problem.steps if step.round == number]
        weights = np.array(solutions[0].givens[0].values, np.float64)
        wrong = [row for s in solutions if isinstance(s.answer, Marked) for row in s.answer.rows]
        ringed = np.isin(np.arange(len(weights)), wrong)
        return replace(self._dots, areas=len(weights) * weights, ringed=ringed)

    def _legend(self) -> tuple[LegendEntry, ...]:
        points = self._fit.points
        if not points.classes:
            return (plane.heat_entry(points),) * self._scene.projection.is_heat_map
        encoding = self._fit.encoding
        pairs = zip(encoding.class_indices, encoding.colours, strict=True)
        entries = [
            LegendEntry(encoding.legend_text(k, points.classes[k]), Sign.MARKER, symbol)
            for k, symbol in pairs
        ]
        return tuple(reversed(entries))


def _round_numbers(values: Floats) -> list[float]:
    """They take in the values, and are whole if the values are."""
    low, high = float(values.min()), float(values.max())
    least = max((high - low) / _MAX_SQUARES, float((values % 1 == 0).all())) or 1.0
    power = 10.0 ** math.floor(math.log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    first = math.floor(low / step)
    return [k * step for k in range(first, max(math.ceil(high / step), first + 1) + 1)]
