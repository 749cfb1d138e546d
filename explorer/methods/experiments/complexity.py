"""Complexity and Regularisation: two ways to trade bias against variance."""

from operator import attrgetter

import numpy as np

from ensembles.arrays import ROUNDING
from ensembles.bias_variance import Curve, Family, Polynomials, TradeOff, TreesByDepth, significant
from explorer.document.scene import Scene
from explorer.methods.base import Layer
from explorer.methods.experiments import settings
from explorer.methods.experiments.base import experiment
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.methods.experiments.style import figure
from explorer.methods.experiments.sweep import SweepFit
from explorer.methods.experiments.sweep_charts import Scale
from explorer.plotspec.controls import Control, Note, Number
from explorer.plotspec.plots import Axis

_SHARED = attrgetter("function", "noise", "sets", "seed")
_LAYERS = (Layer("split", "The mean fit and the error's parts"),)
_MAX_TICKS = 12


class ComplexityFit(SweepFit):
    formula = r"\mathrm{bias}^2+\mathrm{variance}+\mathrm{noise}"

    def models(self, chosen: ExperimentSettings) -> tuple[Family, Scale]:
        curve = Curve(_points(chosen), chosen.noise, chosen.function)
        if chosen.family == "tree":
            return TreesByDepth(curve, settings.DEPTHS), _whole_scale("depth", settings.DEPTHS)
        degrees = tuple(range(curve.n))
        return Polynomials(curve, degrees), _whole_scale("degree", degrees)

    def controls(self, chosen: ExperimentSettings) -> tuple[Control, ...]:
        if chosen.family == "tree":
            return settings.FAMILY, settings.DEPTH
        return (
            settings.FAMILY,
            settings.degree_slider(chosen),
            Note("Coefficients:"),
            *settings.PRESETS,
        )

    def verdict(self, level: int, now: TradeOff) -> str:
        name, texts, fault = self.scale.name, self.scale.texts, _fault(now, level)
        model = f"{name.capitalize()} {texts[level]}"
        if now.contenders == [level]:
            return f"{model} strikes the best balance between bias and variance."
        if level in now.contenders:
            rival = min(set(now.contenders) - {level}, key=lambda k: now.split.error[k])
            return f"{model} may be the best: these sets cannot tell it from {name} {texts[rival]}."
        if fault == "bias" and level < now.best:
            return f"{model} is too simple: even the mean of the fits misses the truth."
        if fault == "bias":
            return f"{model} is too flexible: even the mean of the fits strays between the points."
        if fault == "variance" and now.training_error[level] < ROUNDING:
            return f"{model} passes through every point, noise and all, so the fits scatter."
        if fault == "variance" and level > now.best:
            return f"{model} is too flexible: it follows the noise, so the fits scatter."
        return f"{model} does no better than {name} {texts[now.best]}."

    def working(self, bias2: float, variance: float) -> str:
        parts = [round(part, 3) for part in (bias2, variance, self.curve.noise**2)]
        return f"{' + '.join(map(figure, parts))} = {figure(sum(parts))}"


class RegularisationFit(SweepFit):
    formula = r"\frac{1}{n}\sum_i(y_i-h(x_i))^2+\lambda\,\|\theta\|^2"

    def models(self, chosen: ExperimentSettings) -> tuple[Family, Scale]:
        curve, penalties = Curve(chosen.points, chosen.noise, chosen.function), settings.PENALTIES
        texts = tuple(map(settings.penalty_text, penalties))
        named = {0: "0", 1e-4: "10⁻⁴", 1e-3: "10⁻³", 0.01: "0.01", 0.1: "0.1", 1: "1", 10: "10"}
        ticks = tuple((float(penalties.index(penalty)), text) for penalty, text in named.items())
        scale = Scale("penalty", "λ", penalties, texts, Axis("penalty λ", ticks=ticks))
        return Polynomials(curve, curve.n - 1, penalties), scale

    def controls(self, chosen: ExperimentSettings) -> tuple[Control, ...]:
        return (settings.PENALTY,)

    def verdict(self, level: int, now: TradeOff) -> str:
        model, degree = f"λ = {self.scale.texts[level]}", f"degree {self.curve.n - 1}"
        if level == now.best:
            return f"{model} strikes the best balance between bias and variance for {degree}."
        if level == 0:
            return f"With no penalty, {degree} passes through every point, whatever lies between."
        if level > now.best:
            return f"{model} is too strong: the fits are pulled from the truth towards a flat line."
        if _fault(now, level) == "variance":
            return f"{model} is too weak for {degree}: the fits still follow the noise."
        return f"{model} is too weak for {degree}: the fits still stray between the points."

    def working(self, bias2: float, variance: float) -> str:
        return f"bias² {figure(bias2)}, variance {figure(variance)}"


def _fault(now: TradeOff, level: int) -> str:
    """Which part of its error a model has most in excess of the best one's, if any."""
    models = [now.best, level]
    bias2 = significant(now.split, lambda split: np.diff(split.bias2[..., models])).item()
    variance = significant(now.split, lambda split: np.diff(split.variance[..., models])).item()
    if now.split.error[level] - now.split.error[now.best] <= ROUNDING:
        return ""
    return "bias" if bias2 > np.fmax(variance, 0) else "variance" if variance > 0 else ""


def _points(chosen: ExperimentSettings) -> int:
    return chosen.tree_points if chosen.family == "tree" else chosen.points


def _whole_scale(setting: str, values: tuple[int, ...]) -> Scale:
    texts = tuple(map(str, values))
    ticks = tuple((float(level), text) for level, text in enumerate(texts))
    axis = Axis(setting, ticks=ticks if len(ticks) <= _MAX_TICKS else ticks[::5])
    return Scale(setting, setting, values, texts, axis)


def _complexity_controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    chosen = settings.of(scene)
    points = settings.TREE_POINTS if chosen.family == "tree" else settings.POINTS
    data = settings.FUNCTION, settings.NOISE, points, settings.SETS, settings.SEED
    degree = Number("experiment.degree", "Polynomial degree", 0, chosen.points - 1)
    depth = Number("experiment.depth", "Tree depth", 1, max(settings.DEPTHS))
    summary = settings.summary(_points(chosen), chosen.noise)
    return summary, (*data, settings.FAMILY, degree, depth)


COMPLEXITY = experiment(
    id="complexity",
    title="Complexity",
    fit=ComplexityFit,
    controls=_complexity_controls,
    count=settings.SETS,
    depends_on=lambda chosen: (_SHARED(chosen), chosen.family, _points(chosen)),
    layers=_LAYERS,
)


def _regularisation_controls(scene: Scene) -> tuple[str, tuple[Control, ...]]:
    data = settings.FUNCTION, settings.NOISE, settings.POINTS, settings.SETS, settings.SEED
    summary = settings.summary(settings.of(scene).points, settings.of(scene).noise)
    return summary, (*data, settings.PENALTY)


REGULARISATION = experiment(
    id="regularisation",
    title="Regularisation",
    fit=RegularisationFit,
    controls=_regularisation_controls,
    count=settings.SETS,
    depends_on=lambda chosen: (_SHARED(chosen), chosen.points),
    layers=_LAYERS,
)
