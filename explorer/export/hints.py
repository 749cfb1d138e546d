"""The window's hints, such as "Drag the probe.", which the reader of a file cannot follow."""

import re
from dataclasses import replace

from explorer.export.layout import PageContents
from explorer.plotspec.plots import PlotGrid

_HINT = re.compile(
    r"(?:^|(?<=\.) )"
    r"(?:Click (?:a|anywhere)|Press →|Drag the (?:line|probe)|Select a point|Now add another:)"
    r"(?:[ ,][^.]*)?\."
)
"""It names whole openings, because a sentence may start with a column such as "Click rate"."""


def without_hints(contents: PageContents) -> PageContents:
    return replace(
        contents,
        canvas=_grid(contents.canvas),
        caption=replace(contents.caption, sentence=_text(contents.caption.sentence)),
        panels=tuple(_grid(p) if isinstance(p, PlotGrid) else p for p in contents.panels),
    )


def _grid(grid: PlotGrid) -> PlotGrid:
    plots = (replace(p, note=_text(p.note), notice=_text(p.notice)) for p in grid.plots)
    return replace(grid, plots=tuple(plots), message=_text(grid.message))


def _text(text: str) -> str:
    return _HINT.sub("", text).strip()
