"""The charts of Decorrelation.

Each takes the figures at the cursor, if there are any yet, and the last ones, which set its axes.
"""

from dataclasses import replace

import numpy as np

from ensembles.arrays import Floats
from ensembles.bias_variance import Comparison, Split
from explorer.model.box import Box, Span
from explorer.model.experiments import look
from explorer.model.experiments.settings import FEATURES
from explorer.model.marks import Dash, Dots, Ink, Line, Mark, Rule, Stroke, Tone
from explorer.model.picture import Axis, Key, Plot

_METHODS = ("One tree", "Bagging", "Forest", "AdaBoost.R2")
_BAGGING = Stroke(Tone.INK, 1.5, Dash.DASHED)
_PLACES = np.arange(FEATURES, dtype=np.float64)
_ACROSS = Span(-0.6, FEATURES - 0.4)
_BY_FEATURES = Axis(
    "features per split", ticks=tuple((float(k), str(k + 1)) for k in range(FEATURES))
)


def methods(now: Comparison | None, last: Comparison, features: int) -> Plot:
    marks: list[Mark] = []
    if now:
        stacks = look.Stacks(_four(now, features))
        marks += [*stacks.marks(width=0.62), *(stacks.total(k, 2) for k in range(len(_METHODS)))]
    ticks = tuple((float(k), name) for k, name in enumerate(_METHODS))
    highest = max(_four(last, features).error.max(), last.forests.error.max())
    box = Box(Span(-0.5, len(_METHODS) - 0.4), look.from_zero(highest))
    notice = "" if now else "The bars appear with the second training set."
    axes = Axis(ticks=ticks), Axis()
    return Plot(box, tuple(marks), *axes, "Squared error", legend=look.PARTS, notice=notice)


def _four(result: Comparison, features: int) -> Split:
    def of_each(part: str) -> Floats:
        forests, boosted = getattr(result.forests, part), getattr(result.boosting, part)
        return np.array([getattr(result.tree, part), *forests[[-1, features - 1]], boosted[-1]])

    return Split(of_each("bias2"), of_each("variance"))


def forests(now: Comparison | None, last: Comparison, features: int) -> Plot:
    marks: list[Mark] = []
    if now:
        stacks = look.Stacks(now.forests)
        marks += [*stacks.marks(features - 1), Rule(1, float(stacks.edges[-1, -1]), _BAGGING)]
        marks.append(replace(stacks.total(features - 1, 2), boxed=True))
    box = Box(_ACROSS, look.from_zero(last.forests.error.max(), 1.25))
    keys = (Key("Bagging", _BAGGING),)
    return Plot(box, tuple(marks), _BY_FEATURES, Axis(), "The forest's error", legend=keys)


def members(now: Comparison | None, last: Comparison, features: int) -> tuple[Plot, Plot]:
    def chart(title: str, figure: str, ink: Ink, decimals: int, up: Span) -> Plot:
        marks: tuple[Mark, ...] = ()
        headline = ""
        if now:
            values = getattr(now.likeness, figure).clip(0)
            marks = (
                Line(_PLACES, values, Stroke(ink, 2.0)),
                Dots(_PLACES, values, ink, 5.0),
                look.dot(features - 1, values[features - 1], ink, 11.0),
            )
            headline = look.figure(values[features - 1], decimals)
        return Plot(Box(_ACROSS, up), marks, _BY_FEATURES, Axis(), title, headline)

    rho, error = last.likeness.rho, last.likeness.error
    # This axis does not start at 0, so the first few sets can fall wholly outside it.
    errors = Span.around(error, 0.5)
    if (
        now
        and not errors.low <= now.likeness.error.min() <= now.likeness.error.max() <= errors.high
    ):
        errors = Span.around(np.append(error, now.likeness.error), 0.1)
    return (
        chart(
            "Correlation ρ between trees", "rho", Tone.ACCENT, 3, look.from_zero(rho.max(), 1.25)
        ),
        chart("One member's own error", "error", Tone.INK, 2, errors),
    )


def boosting(now: Comparison | None, last: Comparison) -> Plot:
    rounds = np.arange(1.0, len(last.boosting.bias2) + 1)
    marks: tuple[Mark, ...] = ()
    headline = ""
    if now:
        bias2 = now.boosting.bias2.clip(0)
        marks = (Line(rounds, bias2, look.MEAN),)
        headline = f"{look.figure(bias2[0], 2)} → {look.figure(bias2[-1], 2)}"
    box = Box(Span.around(rounds, 0.04), look.from_zero(last.boosting.bias2.max(), 1.25))
    return Plot(box, marks, Axis("round", whole=True), Axis(), "AdaBoost.R2's bias²", headline)
