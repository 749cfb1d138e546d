"""What holds for every method in the registry, and for one that is added to it."""

import json
from dataclasses import dataclass, replace

import numpy as np
import pytest

from ensembles import DecisionTreeRegressor, Trees
from ensembles.ensemble import Combiner, Ensemble
from explorer.cli import main
from explorer.data.dataset import Dataset
from explorer.data.points import Points
from explorer.document.edits import apply_change
from explorer.document.scene import FitSpec, Workspace
from explorer.document.timeline import Cursor, Phase
from explorer.methods import plane
from explorer.methods.adaboost.method import AdaBoostSettings
from explorer.methods.base import Method
from explorer.methods.model_marks import ENSEMBLE_CURVE
from explorer.methods.opening import showing
from explorer.methods.point_fit import PointFit
from explorer.methods.questions import Question
from explorer.methods.registry import METHODS
from explorer.plotspec.controls import Number
from explorer.plotspec.marks import Line, Markers
from explorer.plotspec.plots import Caption
from explorer.storage import read_document, write_document
from tests.explorer.export.readers import words_in
from tests.explorer.user import class_at, pixels

CLASSIFY, REGRESS = Workspace.CLASSIFY, Workspace.REGRESS


class Residuals:
    """Least-squares boosting of stumps from the mean. It does not predict through `Ensemble`."""

    def __init__(self, X, y, rounds, classifies):
        self.classifies, self.stumps = classifies, []
        y = 2.0 * y - 1 if classifies else y
        self.start = y.mean()
        for _ in range(rounds):
            self.stumps.append(DecisionTreeRegressor(max_depth=1).fit(X, y - self.score(X)))
        trees = Trees.joined([stump.trees_ for stump in self.stumps])
        weights = np.full(rounds, 0.5)
        self.ensemble_ = Ensemble(trees, weights, Combiner.SUM, 2 * classifies, self.start)

    def score(self, X):
        return self.start + sum(0.5 * stump.predict(X) for stump in self.stumps)

    def predict(self, X):
        return (self.score(X) > 0).astype(int) if self.classifies else self.score(X)


class ResidualsFit(PointFit):
    def train(self, request, X, y, progress):
        return Residuals(X, y, request.settings.rounds, self.classifies)

    def caption(self, snapshot):
        return Caption(f"{snapshot.combined} stumps are added to the mean.")


@dataclass(frozen=True)
class ResidualsSettings:
    rounds: int = 6


RESIDUALS = Method(
    id="residuals",
    title="Residual fitting",
    workspaces=(CLASSIFY, REGRESS),
    questions=lambda *_: (
        Question(Phase.FIT, "the learner", "Where are the residuals?"),
        Question(Phase.COMBINE, "the ensemble", "What is the sum?"),
    ),
    settings_key="residuals",
    defaults=ResidualsSettings(),
    controls=lambda scene: ("Stumps", (Number("residuals.rounds", "Rounds", 1, 20),)),
    fit=ResidualsFit,
    flags={"rounds": "rounds"},
    layers=plane.LAYERS,
)


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(METHODS, RESIDUALS.id, RESIDUALS)


def noisy(workspace, d):
    """40 points that no small model fits. The last feature matters most, and y is far from 0."""
    rng = np.random.default_rng(1)
    X = rng.uniform(0, 10, (40, d))
    y = 100 + X[:, -1] + 0.4 * X[:, 0] + rng.normal(0, 1.5, 40)
    return Points.of(X, y > 105.5, ("no", "yes")) if workspace is CLASSIFY else Points.of(X, y)


def document_for(method, workspace, d, **change):
    document = showing(Dataset("Noisy", noisy(workspace, d)))
    shallow = {"bagging.depth": 2, "bagging.trees": 9, f"{document.scene.method}.rounds": 4}
    shallow |= {"gradient.rounds": 4, "newton.rounds": 2, "newton.depth": 1}
    change = {**shallow, "method": method, "cursor": Cursor(99), **change}
    return document.with_scene(0, apply_change(document.scene, change))


def error_of(predicted, points):
    if points.classes:
        return np.mean(predicted != points.target)
    return np.sqrt(np.mean((predicted - points.target) ** 2))


def shown_at(user, xy):
    """What the canvas says at these positions: the class of the colour, or the curve's height."""
    if not user.points.classes:
        (curve,) = (m for m in user.plot.marks if type(m) is Line and m.stroke == ENSEMBLE_CURVE)
        return curve.y[np.searchsorted(curve.x, xy[:, 0])]
    user.picture()
    bare = tuple(mark for mark in user.plot.marks if not isinstance(mark, Markers))
    grid = user.plot_view.grid
    user.plot_view.show_grid(replace(grid, plots=(replace(user.plot, marks=bare[:1]),)))
    user.settle()
    picture = pixels(user.plot_view)
    symbols = [class_at(picture, user.spot(*position)) for position in xy]
    user.plot_view.show_grid(grid)
    user.settle()
    return np.array([{0: 1, 1: 0}.get(symbol, np.nan) for symbol in symbols])  # "yes" is blue


def check_shown(user, xy, predicted):
    shown = shown_at(user, xy)
    known = ~np.isnan(shown)  # A pixel on the boundary has the line's colour.
    assert known.mean() > 0.8
    assert shown[known] == pytest.approx(predicted[known])


EVERY = [
    (method.id, workspace)
    for method in (*METHODS.values(), RESIDUALS)
    for workspace in method.workspaces
    if workspace.has_points
]


@pytest.mark.parametrize(("method", "workspace"), EVERY)
def test_all_that_is_shown_is_the_estimators_own(open_window, tmp_path, capsys, method, workspace):
    classifies = workspace is CLASSIFY
    chart = "errors" if classifies else "rmse"
    user = open_window(document_for(method, workspace, 1 + classifies, panels=(chart,)))
    points = user.points
    predicted = user.model.predict(points.features)
    error = error_of(predicted, points)
    assert error > 0

    figure = float(user.plot.headline.split()[-1].rstrip("%")) / (100 if classifies else 1)
    assert figure == pytest.approx(error, rel=0.005)
    training = next(mark for mark in user.panel.grid.plots[0].marks if isinstance(mark, Line))
    assert training.y[-1] == pytest.approx(error)
    check_shown(user, user.markers.xy, predicted)

    write_document(path := tmp_path / "run.ensemble", user.session.document)
    assert main(["trace", str(path), "--method", method, "--format", "json"]) == 0
    last = json.loads(capsys.readouterr().out)["rounds"][-1]
    assert last["training_error" if classifies else "training_rmse"] == pytest.approx(error)


@pytest.mark.parametrize(
    ("method", "workspace"), [each for each in EVERY if RESIDUALS.id not in each]
)
def test_the_training_error_is_weighted(open_window, method, workspace):
    classifies, weights = workspace is CLASSIFY, np.arange(40.0) % 4
    points = replace(noisy(workspace, 2), weights=weights)
    change = {"data.points": points, "panels": ("errors" if classifies else "rmse",)}
    user = open_window(document_for(method, workspace, 2, **change))
    predicted = user.model.predict(points.features)
    copies = np.arange(40).repeat(weights.astype(int))
    training = next(mark for mark in user.panel.grid.plots[0].marks if isinstance(mark, Line))
    assert training.y[-1] == pytest.approx(error_of(predicted[copies], points.take(copies)))


@pytest.mark.parametrize("workspace", [CLASSIFY, REGRESS])
def test_an_added_method_is_stepped_compared_saved_and_exported(open_window, tmp_path, workspace):
    first = "adaboost" if workspace is CLASSIFY else "r2"
    change = {"compared": (first, "residuals"), "panels": ("compare",), "cursor": Cursor()}
    user = open_window(document_for(first, workspace, 1 + (workspace is CLASSIFY), **change))
    X, y, classifies = user.points.features, user.points.target, workspace is CLASSIFY

    def headline(rounds):
        error = error_of(Residuals(X, y, rounds, classifies).predict(X), user.points)
        return f"training error {100 * error:g}%" if classifies else f"training RMSE {error:.3g}"

    (compared, _) = user.panel.grid.plots
    assert (compared.title, compared.headline) == ("Residual fitting · 6 rounds", headline(6))
    user.choose("Step", "On the canvas", "Residual fitting")
    user.set_in("Settings of Residual fitting", Rounds=3)
    for rounds in (1, 2, 3):
        user.press("Right")
        assert (user.plot.headline, user.position) == (headline(rounds), f"Round {rounds} of 3")
    check_shown(user, user.markers.xy, Residuals(X, y, 3, classifies).predict(X))
    user.press("Shift+Left")
    assert user.card == "2 stumps are added to the mean."

    write_document(path := tmp_path / "added.ensemble", user.session.document)
    assert read_document(path).scene.settings["residuals"] == ResidualsSettings(3)
    figure = tmp_path / "added.svg"
    assert main(["export", str(path), "--rounds", "5", "--round", "5", "--out", str(figure)]) == 0
    assert headline(5) in words_in(figure)


@pytest.mark.parametrize(("method", "workspace"), EVERY)
def test_a_model_of_five_columns_is_shown_on_a_slice(open_window, method, workspace):
    axes = (4, 0) if workspace is CLASSIFY else (4,)
    user = open_window(document_for(method, workspace, 5, axes=axes))
    X, model = user.points.features, user.model
    assert user.plot_view.grid.plots[-1].x.label == "x₅"
    assert user.plot.y.label == ("x₁" if len(axes) == 2 else "y")
    assert user.markers.xy[:, 0].tolist() == X[:, 4].tolist()

    def through(row):
        sliced = np.tile(row, (len(X), 1))
        sliced[:, axes] = X[:, axes]
        return model.predict(sliced)

    user.press("F")
    user.click(*user.markers.xy[7])
    assert "slice through point 8" in [entry.text for entry in user.plot.subject]
    check_shown(user, user.markers.xy, through(X[7]))


def test_the_mouse_edits_only_the_columns_on_show(open_window):
    user = open_window(document_for("adaboost", CLASSIFY, 5, axes=(4, 0), snap=True))
    X = user.points.features
    user.drag(user.markers.xy[0], (3, 7))
    assert user.points.features[0].tolist() == [7, *X[0, 1:4], 3]
    user.press("P")
    user.click(10, 10)
    assert user.points.features[-1].tolist() == [10, *np.median(X[:, 1:4], axis=0), 10]


@pytest.mark.parametrize(
    ("first", "workspace"),
    [("adaboost", CLASSIFY), ("r2", REGRESS), ("gradient", CLASSIFY), ("newton", REGRESS)],
)
def test_every_panel_and_phase_works_with_five_columns(open_window, first, workspace):
    axes = (1, 3) if workspace is CLASSIFY else (3,)
    user = open_window(document_for(first, workspace, 5, axes=axes, cursor=Cursor(1), selection=2))
    for name, action in user.window.commands.actions.items():
        if name.startswith(f"{workspace}.panel.") and action.isVisible():
            action.trigger()
            user.press("Shift+Right")
            side = user.window.side.views[0]
            assert side.table.isVisible() or side.plot_view.grid.plots, name


def test_two_runs_of_one_method_stand_side_by_side(open_window):
    pinned = FitSpec("One stump", "adaboost", AdaBoostSettings(rounds=1))
    user = open_window(document_for("adaboost", CLASSIFY, 2, pinned=(pinned,), compared=()))
    user.drag(user.markers.xy[0], (5, 5))
    fits = user.session.snapshot.fits
    assert {id_: len(fit.ensemble) for id_, fit in fits.items()} == {"adaboost": 4, "One stump": 1}
    assert all(fit.points is user.points for fit in fits.values())
    picture, chart = user.panel.grid.plots
    assert picture.title == "One stump · 1 round"
    assert [label.text for label in chart.end_labels] == ["One stump", "AdaBoost"]
