"""Naming curves at their ends, in place of a legend."""

import math
from dataclasses import replace

import numpy as np

from explorer.plotspec.marks import Line, Stroke
from explorer.plotspec.plots import EndLabel, LegendEntry, Plot

_MAX_NAME, _MAX_WORD = 20, 12
"""Characters. A longer name stays in the legend."""


def named_at_ends(plot: Plot) -> Plot:
    """The plot with the short names of its curves moved from the legend to the curves' ends."""
    curves = {mark.stroke: mark for mark in plot.marks if isinstance(mark, Line)}
    labels = {
        entry: _label(entry.text, curves[entry.sign], plot)
        for entry in (*plot.legend, *(plot.subject or ()))
        if isinstance(entry.sign, Stroke) and entry.sign in curves
        if _is_short(entry.text) and _is_curve(curves[entry.sign])
    }

    def others(entries: tuple[LegendEntry, ...]) -> tuple[LegendEntry, ...]:
        return tuple(entry for entry in entries if entry not in labels)

    return replace(
        plot,
        legend=others(plot.legend),
        subject=plot.subject and others(plot.subject),
        end_labels=(*plot.end_labels, *labels.values()),
    )


def _is_short(name: str) -> bool:
    return len(name) <= _MAX_NAME and all(len(word) <= _MAX_WORD for word in name.split())


def _is_curve(line: Line) -> bool:
    """Whether it is one curve, and not many sticks or borders."""
    return not np.isnan(line.x).any()


def _label(text: str, line: Line, plot: Plot) -> EndLabel:
    known = np.flatnonzero(np.isfinite(line.y))
    if not len(known):
        return EndLabel(math.nan, text)
    x, y, span = float(line.x[known[-1]]), float(line.y[known[-1]]), plot.bounds.y
    return EndLabel(min(max(y, span.low), span.high), text, line.stroke.colour, x)
