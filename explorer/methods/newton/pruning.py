"""What λ and γ pruned: each split's gain, with and without λ, against γ."""

import numpy as np

from explorer.data.phrases import sub
from explorer.document.bounds import Bounds, Span
from explorer.document.timeline import Phase
from explorer.methods.additive import words
from explorer.methods.base import Snapshot
from explorer.methods.charts import LIMIT
from explorer.methods.newton.fit import NewtonFit
from explorer.methods.tree_walk import splits_of
from explorer.plotspec.marks import Bars, ColourRole, Dots, Mark, Rule
from explorer.plotspec.plots import Axis, LegendEntry, Plot, PlotGrid, Sign

_MAX_SPLITS, _MIN_ROWS, _ROW_PIXELS = 63, 8, 18


def what_was_pruned(snapshot: Snapshot, fit: NewtonFit) -> PlotGrid:
    if (number := fit.timeline.reached(snapshot.cursor, Phase.PRUNE)) == 0:
        return PlotGrid(message="Step to the prune phase to see which splits are kept.")
    stage, gamma = fit.stage(number), fit.settings.gamma
    grown, final = (fit.tree(trees, snapshot.scene) for trees in (stage.grown, stage.trees))
    if not len(every := splits_of(grown)):
        return PlotGrid(message=f"{sub('h', number)} grew no split, so there was none to prune.")
    survivors = splits_of(final)
    splits = every[:_MAX_SPLITS]
    kept, gains, y = (
        np.isin(splits, survivors),
        stage.gains[splits],
        -0.5 - np.arange(len(splits), dtype=np.float64),
    )
    # A node's value is −G/(H + λ) and its weight H, which gives G²/H, its score at λ = 0.
    family = np.array([grown.left[splits], grown.right[splits], splits])
    H = grown.weight[family]
    left, right, whole = (grown.value[family] * (H + fit.settings.reg_lambda)) ** 2 / np.maximum(
        H, 1e-300
    )
    unshrunk = left + right - whole
    marks: tuple[Mark, ...] = (
        *(
            Bars(0 * gains[some], gains[some], y[some] - 0.35, y[some] + 0.35, colour)
            for some, colour in ((kept, ColourRole.ACCENT), (~kept, ColourRole.FAINT))
        ),
        Dots(unshrunk, y, ColourRole.INK, hollow=True),
        Rule(0, gamma, LIMIT, high_text="γ"),
    )
    rows = max(len(splits), _MIN_ROWS)
    ticks = tuple(
        (height, words.question(fit, grown, node)) for height, node in zip(y, splits, strict=True)
    )
    legend = (
        LegendEntry("kept", Sign.PATCH, ColourRole.ACCENT),
        LegendEntry("pruned", Sign.PATCH, ColourRole.FAINT),
        LegendEntry("gain if λ were 0", Sign.HOLLOW, ColourRole.INK),
    )
    note = "From the root down. λ lowers each gain, and a weak split survives above a strong one."
    plot = Plot(
        Bounds(Span.around(np.concatenate([[0, gamma], gains, unshrunk])), Span(-rows, 0)),
        marks,
        Axis("gain"),
        Axis(ticks=ticks),
        f"The splits of {sub('h', number)}" + words.for_class(fit, snapshot.scene),
        f"{len(survivors)} of {len(every)} kept",
        legend,
        note=note,
        least_height=rows * _ROW_PIXELS,
    )
    return PlotGrid((plot,))
