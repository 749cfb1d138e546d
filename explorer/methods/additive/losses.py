"""The losses side by side, above their pseudo-residuals."""

from typing import TYPE_CHECKING

import numpy as np

from ensembles import losses
from ensembles.arrays import Floats
from explorer.document.bounds import Bounds, Span
from explorer.methods.base import Snapshot
from explorer.methods.charts import MAIN
from explorer.plotspec.end_labels import named_at_ends
from explorer.plotspec.marks import ColourRole, Dash, Line, Stroke
from explorer.plotspec.plots import Axis, LegendEntry, Plot, PlotGrid

if TYPE_CHECKING:
    from explorer.methods.additive.fit import AdditiveFit

_OTHERS = tuple(Stroke(ColourRole.MUTED, 1.5, dash) for dash in Dash)


def losses_chart(snapshot: Snapshot, fit: "AdditiveFit") -> PlotGrid:
    x = np.linspace(-3, 3, 241)
    if fit.classifies:
        y, F, axis = np.ones(len(x)), x, Axis("F, for a point of class +1")
        shown: dict[str, losses.Loss] = {
            "logistic": losses.Logistic(),
            "exponential": losses.Exponential(),
        }
    else:
        y, F, axis = x, np.zeros(len(x)), Axis("y − F")
        quantile = getattr(fit.settings, "quantile", 0.9)
        shown = {
            "squared": losses.Squared(),
            "absolute": losses.Absolute(),
            "Huber, δ = 1": losses.Huber(delta=1.0),
            f"quantile {quantile:g}": losses.Quantile(quantile),
        }
    others, own = (
        iter(_OTHERS),
        losses.Logistic if fit.ensemble.width > 1 else type(fit.additive.loss),
    )
    strokes = [MAIN if isinstance(loss, own) else next(others) for loss in shown.values()]

    def chart(title: str, heights: list[Floats], span: Span, note: str = "") -> Plot:
        lines = tuple(Line(x, *line) for line in zip(heights, strokes, strict=True))
        legend = tuple(map(LegendEntry, shown, strokes))
        bounds = Bounds(Span(-3, 3), span)
        return named_at_ends(Plot(bounds, lines, axis, Axis(), title, legend=legend, note=note))

    values = chart("The loss", [each.value(y, F) for each in shown.values()], Span(-0.2, 4))
    note = "The steeper the loss, the harder a point pulls on the next tree."
    pulls = [loss.residuals(y, F) for loss in shown.values()]
    span = Span(-0.2, 3) if fit.classifies else Span(-2.2, 2.2)
    return PlotGrid((values, chart("Pseudo-residual −∂L/∂F", pulls, span, note=note)), columns=1)
