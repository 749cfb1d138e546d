"""The controls for how the points were drawn, and for the points to test on."""

from explorer.data.dataset import MAX_ROWS, Dataset
from explorer.data.noise import NOISE
from explorer.data.points import Task
from explorer.document.features import has_noise
from explorer.document.scene import Scene
from explorer.plotspec.controls import Control, Note, Number, Switch, seed
from explorer.plotspec.formatting import counted


def summary(scene: Scene) -> str:
    data = scene.data
    if data.held_out and data.test is not None:
        return f"{len(data.points):,} + {len(data.test):,} test"
    return counted(len(data.points), "point")


def columns(scene: Scene) -> str:
    """Such as "2 of 30 columns". Empty for points with one or two features and no table."""
    points = scene.data.points
    count = len(points.all_columns)
    if not (scene.data.origin or count > 2 or points.spare_columns or has_noise(scene)):
        return ""
    return f"{len(points.columns):,} of {counted(count + _absent_count(scene.data), 'column')}"


def absent_columns(scene: Scene) -> str:
    count = _absent_count(scene.data)
    return f"The table has {counted(count, 'more column')}, under Choose columns." if count else ""


def _absent_count(data: Dataset) -> int:
    """How many of the table's columns the points do not hold."""
    points = data.points
    others = (points.target, points.weights, points.names)
    held = sum(c != NOISE for c in points.all_columns) + sum(each is not None for each in others)
    return max(data.origin.column_count - held, 0) if data.origin else 0


def controls(scene: Scene) -> tuple[Control, ...]:
    data = scene.data
    found: list[Control] = []
    if data.recipe:
        found += [
            Number("data.recipe.size", "Points", 2, MAX_ROWS, 50, "How many to train on"),
            Number("data.recipe.noise", "Noise", 0, 5, 0.05, "Its standard deviation", 2),
        ]
        if data.points.task is Task.CLASSIFY:
            tip = "The share of training labels made wrong; they are marked with a dot"
            found.append(
                Number("data.recipe.flipped", "Flipped labels", 0, 0.5, 0.05, tip, percent=True)
            )
        found.append(seed("data.recipe.seed", "Another seed draws other points"))
        found.append(Note("These draw the points again. Any that you placed or moved stay."))
    if data.test is None or data.held_out:
        tip = "The share of the points that is kept out of training, to measure test error on"
        found.append(Number("data.held_out", "Held out", 0, 0.9, 0.05, tip, percent=True))
    if data.test is not None:
        text = f"Show the {counted(len(data.test), 'test point')}"
        found.append(Switch("layers.test", text, "They are drawn hollow"))
    if data.truth is not None:
        found.append(Switch("layers.truth", "Show the true curve"))
    return (*found, *(Note(text) for text in (*data.notes, data.credit) if text))
