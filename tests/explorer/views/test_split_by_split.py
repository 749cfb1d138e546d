"""The single tree, stepped split by split."""

from dataclasses import replace

import numpy as np
import pytest

from explorer.data.dataset import Dataset
from explorer.data.points import ColumnKind, Feature, Points
from explorer.document.edits import apply_change
from explorer.document.timeline import Cursor
from explorer.methods.opening import showing
from explorer.panels.view_model import caption, fitted
from explorer.plotspec.marks import Dots, Line
from tests.explorer.user import class_at, document_of

LINE = np.arange(1.0, 9.0), list("aaaabbab")


def entropy(labels):
    shares = np.unique(labels, return_counts=True)[1] / len(labels)
    return -shares @ np.log2(shares)


def test_the_canvas_the_card_and_the_diagram_grow_together(open_window):
    user = open_window(document_of(*LINE, method="tree", cursor=Cursor(1), panels=("diagram",)))
    assert user.position == "Tree 1 of 1"
    user.push("Split by split")
    assert user.position == "Split 1 of 3"
    # 0.954 at the root, less half of the 0.811 of the right side.
    assert "x ≤ 4.5. It parts the root into 4 and 4 points. | gain 0.549" in user.card
    assert user.plot.headline == "training error 12.5%"
    assert user.panel.grid.plots[0].headline == "2 leaves, depth 1"
    assert user.window.transport.next.text() == "Next split"
    spot = user.spot(7.2, user.scene.view.y.at(0.8))
    before = class_at(user.picture(), spot)
    user.press("Right", "Right")
    assert {before, class_at(user.picture(), spot)} == {0, 1}
    assert "x ≤ 7.5. It parts a leaf into 1 and 1 points. | gain 1" in user.card
    assert user.plot.headline == "training error 0%"
    user.push("Split by split")
    assert user.position == "Tree 1 of 1"


def test_each_candidate_cut_has_its_gain(open_window):
    change = {"method": "tree", "bagging.by_split": True, "cursor": Cursor(2)}
    user = open_window(document_of(*LINE, **change))
    user.choose("View", "Panels", "Inspect: What would each cut gain?")
    y = list("bbab")
    gains = [entropy(y) - (k * entropy(y[:k]) + (4 - k) * entropy(y[k:])) / 4 for k in (1, 2, 3)]
    for plot in (user.panel.grid.plots[0], user.window.card.view.caption.inset):
        curve, *_, taken = plot.marks
        assert isinstance(curve, Line)
        assert isinstance(taken, Dots)
        assert (curve.x.tolist(), taken.x.tolist()) == ([5.5, 6.5, 7.5], [6.5])
        assert curve.y == pytest.approx(gains)


@pytest.mark.parametrize("classes", [(), ("a", "b", "c")])
@pytest.mark.parametrize("seed", range(3))
def test_the_error_after_each_split_is_that_of_the_tree_so_far(classes, seed):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 5, (60, 3)).astype(float), rng.integers(0, 3, 60)
    X[rng.random(X.shape) < 0.1] = np.nan
    points = Points.of(X, y, classes)
    columns = (Feature("kind", ColumnKind.CATEGORY, tuple("vwxyz")), *points.columns[1:])
    points = replace(points, columns=columns, weights=rng.random(60) + 0.1 if seed else None)
    document = showing(
        Dataset("Made up", points.take(np.arange(40)), points.take(np.arange(40, 60)))
    )
    change = {"method": "tree", "bagging.by_split": True}
    fit = fitted(document.with_scene(0, apply_change(document.scene, change))).fit
    for part, errors in ((fit.points, fit.training_errors), (fit.data.test, fit.test_errors)):
        assert len(errors) == np.count_nonzero(fit.model.trees_.feature >= 0)
        for number, error in enumerate(errors, 1):
            wrong_by = fit.learner(number).predict(part.features)[0] - part.target
            losses = wrong_by != 0 if classes else wrong_by**2
            mean = np.average(losses, weights=part.weights)
            assert error == pytest.approx(mean if classes else np.sqrt(mean))


def test_a_tree_without_a_split_still_takes_its_one_step():
    change = {"method": "tree", "bagging.by_split": True, "cursor": Cursor(5)}
    snapshot = fitted(document_of([1.0, 1.0], ["a", "b"], **change))
    assert snapshot.cursor.round == 1
    assert "1 leaf, depth 0" in caption(snapshot).numbers
