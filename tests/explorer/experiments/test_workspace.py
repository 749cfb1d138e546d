"""The workspace as a whole: switching, menus, long runs, documents and figures."""

import json
from dataclasses import fields

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

from explorer.data.dataset import InputError
from explorer.document.equality import same
from explorer.document.scene import Workspace
from explorer.document.timeline import Cursor
from explorer.export.figure import Figure
from explorer.export.layout import Parts
from explorer.export.pages import Page, at
from explorer.methods.experiments.presets import PRESETS
from explorer.methods.experiments.settings import ExperimentSettings
from explorer.methods.registry import methods_of
from explorer.panels import view_model
from explorer.plotspec.marks import Text
from explorer.storage.reading import decoded
from explorer.storage.writing import encoded
from tests.explorer.experiments.scenes import document_for, marks
from tests.explorer.user import wait_until

EXPERIMENTS = methods_of(Workspace.BIAS)
NAMES = [method.id for method in EXPERIMENTS]
LEAST = {
    **dict.fromkeys(("points", "sets", "members", "repeats"), 2),
    **dict.fromkeys(("noise", "problem_noise", "member_depth", "penalty"), 0),
    "tree_points": 5,
    "problem_points": 10,
    "function": "step",
}


def saved(document):
    return encoded(document, lambda _: None)


def test_every_experiment_opens_with_something_measured(at_experiment):
    user = at_experiment(repeats=10, members=8, sets=30)
    for method in EXPERIMENTS:
        user.pick("Experiment", method.title)
        caption = user.window.card.view.caption
        assert caption.heading == method.title
        assert caption.formula
        assert len(caption.numbers) == 2
        assert "?" not in user.card


def test_commands_about_points_do_nothing_here(at_experiment):
    user = at_experiment()
    before = user.scene
    user.press("Ctrl+L", "S", "E", "G", "F", "A", "H", "T", "1", "Del")
    user.wheel(0.5, 0, 2)
    assert user.scene is before
    user.click(0.5, 1)
    assert len(user.points) == 0
    offered = [a for a in user.window.commands.menus["Examples"].actions() if a.isVisible()]
    titles = [action.text() for action in offered if action.isEnabled() and action.text()]
    assert titles == ["Gallery of examples…", *(preset.title for preset in PRESETS.values())]


def test_an_example_sets_everything_up_and_can_be_undone(at_experiment):
    user = at_experiment("regularisation", step=3, seed=7)
    user.choose("Examples", "Too simple: a straight line")
    assert "Degree 1 is too simple" in user.card
    user.press("Ctrl+Z")
    assert user.position == "Set 3 of 200"
    assert (user.scene.method, user.scene.settings["experiment"].seed) == ("regularisation", 7)


def test_a_long_run_fills_in_and_a_changed_setting_cancels_it(at_experiment):
    user = at_experiment("decorrelation", step=200, repeats=2, members=100, problem_points=300)
    user.session.change({"experiment.repeats": 200})
    seen = {}

    def watch():
        run = user.session.snapshot.fit
        seen[run.settings.problem, run.timeline.rounds] = marks(user.plot, Text)[0].text
        return run.settings.problem

    wait_until(lambda: watch() and len(seen) >= 3)
    assert len(set(seen.values())) > 1
    assert user.session.scheduler.progress < 1
    QTest.keyClick(user.find("Problem", QComboBox), Qt.Key.Key_Down)
    wait_until(lambda: watch() == "friedman")
    assert ("correlated", 200) not in seen


@pytest.mark.parametrize("name", NAMES)
def test_the_smallest_settings_can_be_drawn_at_every_step(qapp, name):
    snapshot = view_model.fitted(document_for(name, **LEAST))
    pages = [Page(at(snapshot, Cursor(step))) for step in range(3)]
    figure = Figure(Parts(film=True, panels=True), (900, 600))
    pictures = [figure.image(page) for page in pages]
    assert pictures[0] != pictures[1] != pictures[2]
    for page in pages[1:]:
        caption = view_model.caption(page.snapshot)
        assert "nan" not in " ".join((caption.sentence, *caption.numbers))
        assert (
            len({len(column.values) for column in page.snapshot.fit.numbers(page.snapshot).columns})
            == 1
        )


@pytest.mark.parametrize("name", NAMES)
def test_a_saved_experiment_comes_back_as_the_same_picture(name):
    settings = {"points": 14, "degree": 12, "penalty": 0.002, "features": 7, "function": "bump"}
    document = document_for(name, 2, seed=5, sets=3, members=3, repeats=3, **settings)
    loaded = decoded(saved(document))
    assert loaded.scene.settings["experiment"] == document.scene.settings["experiment"]
    before, after = view_model.fitted(document), view_model.fitted(loaded)
    assert same(view_model.caption(before), view_model.caption(after))
    assert same(view_model.canvas(before), view_model.canvas(after))


@pytest.mark.parametrize("setting", fields(ExperimentSettings), ids=lambda setting: setting.name)
def test_a_file_cannot_put_a_setting_out_of_bounds(setting):
    given = json.loads(saved(document_for()))
    wrong = "other" if setting.type is str else -1 if setting.name == "degree" else 2**40
    given["scenes"][0]["settings"]["experiment"][setting.name] = wrong
    with pytest.raises(InputError, match=rf"experiment\.{setting.name} should be"):
        decoded(json.dumps(given).encode())
