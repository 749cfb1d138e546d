"""Whether the installed fonts can draw the user's names."""

from explorer.data.points import Points
from explorer.methods.plane import MAX_LABELLED
from explorer.plotspec.cells import one_line
from explorer.render.text import shaped
from explorer.render.theme import BODY


def missing_glyphs(points: Points) -> str:
    """A sentence about the first name that would be drawn as empty boxes, if any would."""
    called = () if points.names is None else points.names[:MAX_LABELLED]
    for name in (*points.feature_names, points.target_name, *points.classes, *called):
        runs, _ = shaped(one_line(name), BODY, False)
        if any(0 in run.glyphIndexes() for run in runs):
            return f"No installed font can draw “{name}”. Install one for its script, such as Noto."
    return ""
