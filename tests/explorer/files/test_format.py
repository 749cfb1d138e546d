import json
import subprocess
import sys
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from explorer.data.dataset import Columns, Dataset, InputError
from explorer.data.examples.catalog import EXAMPLES, load_example
from explorer.data.holdout import hold_out
from explorer.data.points import Points
from explorer.data.readers.load import load
from explorer.document import edits
from explorer.document.scene import FitSpec, Layers, Pick, Scene, Tool, Workspace
from explorer.document.timeline import Cursor
from explorer.methods.adaboost.method import AdaBoostSettings
from explorer.methods.experiments.presets import PRESETS
from explorer.methods.opening import new_document, opening_scene, showing
from explorer.methods.registry import METHODS
from explorer.panels import view_model
from explorer.plotspec.controls import Choice, Number
from explorer.storage import read_document, write_document

FIXTURE = Path(__file__).with_name("version-1.ensemble")
QUICK = settings(derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.fixture
def path(tmp_path):
    return tmp_path / "work.ensemble"


def same(a, b):
    if isinstance(a, np.ndarray):
        return a.shape == b.shape and repr(a.tolist()) == repr(b.tolist())
    if is_dataclass(a):
        return type(a) is type(b) and all(same(v, getattr(b, k)) for k, v in vars(a).items())
    if isinstance(a, tuple):
        return type(b) is tuple and len(a) == len(b) and all(map(same, a, b))
    return a == b


def reopened(path, document):
    write_document(path, document)
    return read_document(path)


def written(path, *scenes, version=1):
    saved = {"format": "ensemble-explorer", "version": version, "scenes": scenes}
    path.write_text(json.dumps(saved))
    return read_document(path)


def test_a_version_1_file_opens_and_gives_the_textbook_rounds():
    document = read_document(FIXTURE)
    assert document.scene.cursor == Cursor(2, "vote")
    assert document.scene.data.points.features[9].tolist() == [10, 2]
    errors = view_model.fitted(document).fit.model.estimator_errors_
    assert errors == pytest.approx([3 / 10, 3 / 14, 3 / 22])


def without_spare(data):
    return replace(data, points=replace(data.points, spare=None, spare_columns=()))


@pytest.mark.parametrize("name", EXAMPLES)
def test_every_example_survives(path, name):
    data = load_example(name)
    assert same(reopened(path, showing(data, name)), showing(without_spare(data), name))


def test_every_field_but_the_transient_ones_is_written_and_survives(path):
    data = hold_out(without_spare(load_example("wine", Columns("hue", "ash", "cultivar"))), 0.25)
    change = {"adaboost.picks": (Pick(2, 1, 0.1 + 0.2, 2, 0),), "positive": 2, "probe": (1.0, 2.5)}
    change |= {"cursor": Cursor(7, "error"), "by_phase": True, "snap": True, "tool": Tool.ERASE}
    pinned = FitSpec("slow", "adaboost", AdaBoostSettings(learning_rate=0.1))
    change |= {"pinned": (pinned,), "compared": ("forest",), "tied": True, "axes": (1, 0)}
    change |= {"panels": ("errors", "r2"), "chosen_class": 1, "method": "tree"}
    change |= {f"layers.{field.name}": not field.default for field in fields(Layers)}
    scene = edits.apply_change(showing(data).scene, change)
    document = replace(new_document(scene, scene), current=1)
    busy = document.with_scene(0, replace(scene, selection=1, highlight=2))
    assert same(reopened(path, busy), document)
    saved = json.loads(path.read_bytes())["scenes"][0]
    transient = {"selection", "highlight", "trial", "page", "lit_node", "tree_view"}
    assert {f.name for f in fields(Scene)} - saved.keys() == transient
    for name in saved.keys() - {"data"}:
        if is_dataclass(value := getattr(scene, name)):
            assert saved[name].keys() == vars(value).keys()


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_the_ends_of_every_setting_survive(path, method):
    start = replace(opening_scene(method.workspaces[-1]), method=method.id)
    scenes = [start]
    for control in method.controls(start)[1]:
        if isinstance(control, Number | Choice):
            is_number = isinstance(control, Number)
            ends = (control.low, control.high) if is_number else dict(control.options)
            kind = float if is_number and control.decimals else lambda value: value
            scenes += [edits.apply_change(start, {control.path: kind(end)}) for end in ends]
    back = reopened(path, new_document(*scenes)).scenes
    for before, after in zip(scenes, back, strict=False):
        assert replace(before, data=None) == replace(after, data=None)


def test_every_set_up_of_bias_and_variance_survives(path):
    start = opening_scene(Workspace.BIAS)
    document = new_document(*(edits.apply_change(start, each.change) for each in PRESETS.values()))
    assert same(reopened(path, document), document)


@st.composite
def any_points(draw):
    classes = tuple(draw(st.lists(st.text(), max_size=10, unique=True)))
    width = draw(st.integers(1, 4))
    number = st.floats(allow_nan=False, allow_infinity=False)
    target = st.integers(0, len(classes) - 1) if classes else number
    rows = draw(
        st.lists(st.tuples(*[number | st.just(np.nan)] * width, target, st.booleans()), max_size=8)
    )
    table = np.array(rows, float).reshape(-1, width + 2)
    names = draw(st.tuples(*[st.text()] * width))
    points = Points.of(table[:, :width], table[:, width], classes, names, draw(st.text()))
    weights, row_names = np.arange(len(rows)) / 3, np.array([str(row) for row in rows], object)
    of_rows = draw(st.sampled_from([{}, {"weights": weights, "names": row_names}]))
    return replace(points, flipped=table[:, -1] > 0, **of_rows)


@settings(QUICK, max_examples=60)
@given(any_points(), st.text())
def test_any_points_survive(path, points, text):
    document = showing(Dataset(text, points, points, notes=(text,), credit=text))
    assert same(reopened(path, document), document)


def test_nothing_of_the_users_table_but_the_points_is_saved(path, tmp_path):
    table = "a,b,student,kind\n1,2,Secret,p\n3,5,Hidden,q\n2,2,Private,p\n"
    (file := tmp_path / "marks.csv").write_text(table)
    for source in (file, table):
        write_document(path, showing(load(source, Columns("a", "b", "kind"))))
        text = path.read_text("utf-8")
        assert "[3.0, 5.0, 1]" in text
        assert not [word for word in (tmp_path.name, "Secret", "student") if word in text]


def test_a_category_whose_rows_were_deleted_is_saved_without_its_name(path):
    document = showing(load("ward,kind\nSecret,p\nNorth,q\nNorth,p\nSouth,q\nSouth,p\n"))
    scene = edits.apply_change(document.scene, edits.remove_points(document.scene, 0))
    (ward,) = reopened(path, document.with_scene(0, scene)).scene.data.points.columns
    assert ward.categories == ("North", "(unused 2)", "South")


def test_a_scene_can_name_its_data_and_leave_out_the_rest(path):
    by_hand = {"data": {"example": "ten-points"}, "boosting": {"depth": 2}}
    drawn = {"data": {"example": "wave", "recipe": {"size": 12}}}
    first, second = written(path, by_hand, drawn).scenes[:2]
    assert (first.settings["adaboost"], len(first.data.points)) == (
        AdaBoostSettings(3, depth=2),
        10,
    )
    assert first.view.x.low < 1 < 10 < first.view.x.high
    assert (second.method, len(second.data.points)) == ("r2", 12)


def points(*rows, **more):
    return {"data": {"points": {"classes": ["a", "b"], "rows": rows, **more}}}


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ({"boosting": {"rounds": 10**9}}, "boosting.rounds should be from 1 to 10,000"),
        ({"bagging": {"tied": True, "trees": 0}}, "bagging.trees should be from 1"),
        ({"workspace": "regress", "boosting": {"loss": "cubic"}}, "boosting.loss should be one of"),
        (
            {"workspace": "bias-and-variance", "experiment": {"sets": 10**9}},
            "experiment.sets should be",
        ),
        ({"method": "r2"}, "method should be one of"),
        ({"panels": ["x"]}, r"panels\[0\] should be one of"),
        ({"colour": 1}, "colour is not a known key"),
        ({"versus": 2}, "versus should be from 0 to 1"),
        ({"probe": [0, float("nan")]}, "finite"),
        ({"view": {"x": {"low": 1, "high": 1}}}, "view.x should have"),
        (points([0, 0, 0], [1, 1, 2]), r"rows\[1\] should end in a class from 0 to 1"),
        (points([0, 0, 0], [1, 1]), r"rows\[1\] should hold 3 numbers, not 2"),
        (points([0, 0], flipped=[1]), "flipped should list rows that exist"),
        ({"data": {"example": "wave"}}, "does not suit"),
        ({"data": {"example": "moons", "recipe": {"size": 10**8}}}, "size must be"),
    ],
)
def test_a_wrong_value_is_named(path, scene, message):
    with pytest.raises(InputError, match=message):
        written(path, {"workspace": "classify", **scene})


SLOW = {"id": "slow", "method": "adaboost", "settings": {}}
COLOUR = {"name": "colour", "kind": "category", "categories": ["red", "blue"]}


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        ({"settings": {"adaboost": {"rounds": 0}}}, "settings.adaboost.rounds should be from 1"),
        ({"settings": {"magic": {}}}, "settings.magic is not a key of Classify"),
        ({"settings": {"gradient": {"class_loss": "hinge"}}}, "class_loss should be 'logistic'"),
        ({"settings": {"gradient": {"seed": -1}}}, "gradient.seed should be from 0"),
        ({"settings": {"newton": {"seed": 2**31}}}, "newton.seed should be from 0"),
        (
            {"workspace": "regress", "settings": {"gradient": {"quantile": 2}}},
            "quantile should be from 0.01 to 0.99",
        ),
        ({"axes": [0, 0]}, "axes should be up to 2 different features"),
        ({"compared": ["r2"]}, r"compared\[0\] should be one of"),
        ({"pinned": [SLOW, SLOW]}, r"pinned\[0\].id should be a name of its own"),
        ({"pinned": [SLOW | {"settings": {"depth": 99}}]}, r"pinned\[0\].*depth should be from"),
        (points([0, None]), r"rows\[0\] should end in a target"),
        (points([0, 0], weights=[1, 2]), "weights should have one entry for each row"),
        (points([2, 0], columns=[COLOUR]), "index of a category of colour"),
    ],
)
def test_a_wrong_value_of_format_2_is_named(path, scene, message):
    with pytest.raises(InputError, match=message):
        written(path, {"workspace": "classify", **scene}, version=2)


@pytest.mark.parametrize(
    "data",
    [
        points([0, 0], [1, 1], columns=[COLOUR]),
        points([0, 0], [None, 1], [3, 1]),
        points([0, 0], [1, 1], weights=[1, 2], names=["A", "B"]),
    ],
)
def test_categories_gaps_and_weights_are_fitted_and_saved_again(open_window, path, data):
    document = written(path, data, version=2)
    user = open_window(document)
    assert user.model.estimator_errors_[0] == 0
    assert user.picture().std() > 0
    assert same(reopened(path, user.session.document), document)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (FIXTURE.read_bytes()[:900], "cut short"),
        (b"[" * 200_000, "damaged"),
        (b"\x89PNG\xff", "damaged"),
        (b"[1]", "not an Ensemble Explorer document"),
        (b'{"format": "ensemble-explorer", "version": 3, "new": 1}', "newer version"),
    ],
    ids=range(5),
)
def test_a_damaged_or_newer_file_is_refused(path, content, message):
    path.write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_document(path)


ODD = (None, True, -1, 0, 1, 2, 0.5, 10**30, 10**400, 1e308, "", "x", "wine", [], [[]], [0], {})


@pytest.mark.parametrize("fixture", [FIXTURE, FIXTURE.with_stem("version-2")], ids=["1", "2"])
@settings(QUICK, max_examples=150)
@given(st.randoms(use_true_random=True))
def test_any_damage_is_refused_or_can_be_shown(path, fixture, random):
    saved = json.loads(fixture.read_bytes())
    holder = saved["scenes"][0]
    while True:
        key = random.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and random.random() < 0.85):
            break
        holder = holder[key]
    holder[key] = random.choice(ODD)
    path.write_text(json.dumps(saved))
    try:
        document = read_document(path)
    except InputError as error:
        message = str(error)
    else:
        snapshot = view_model.fitted(document)
        assert view_model.canvas(snapshot).plots
        assert view_model.caption(snapshot).sentence
        return
    assert message.startswith("work.ensemble cannot be opened: ")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_leaves_the_old_file_whole(path):
    path.write_bytes(FIXTURE.read_bytes())
    script = """
import pathlib, resource, sys
from explorer.methods.opening import new_document
from explorer.storage import write_document
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
write_document(pathlib.Path(sys.argv[1]), new_document())
"""
    ended = subprocess.run([sys.executable, "-Bc", script, path], capture_output=True, text=True)
    assert "InputError: Cannot write" in ended.stderr
    assert path.read_bytes() == FIXTURE.read_bytes()
    assert list(path.parent.iterdir()) == [path]


def test_the_manuals_document_opens(path, pytestconfig):
    page = (pytestconfig.rootpath / "docs" / "documents.md").read_text("utf-8")
    path.write_text(page.split("```json")[1].split("```")[0])
    assert read_document(path).scene.data.points.classes == ("cat", "dog")


def test_a_dragged_point_stays_in_a_category(open_window, path):
    columns = [{"name": "c", "kind": "category", "categories": ["u", "v"]}, {"name": "d"}]
    data = {"points": {"classes": ["a", "b"], "columns": columns, "rows": [[0, 1, 0], [1, 2, 1]]}}
    user = open_window(written(path, {"data": data}, version=2))
    user.drag(user.markers.xy[1], (0.6, 1.5), (0.3, 1.5))
    assert reopened(path, user.session.document).scene.data.points.features[1, 0] == 0


def test_the_view_fits_the_axes_that_are_given(path):
    data = {"points": {"classes": ["a", "b"], "rows": [[0, 1, -200, 0], [1, 2, 300, 1]]}}
    stops = [{}, {"axes": [1, 2]}]
    scene = written(
        path, {"title": "t", "data": data, "axes": [2, 0], "stops": stops}, version=2
    ).scene
    assert scene.view.x.ends == pytest.approx((-250, 350))
    assert scene.stops[1].view.y.ends == pytest.approx((-270, 370))


def test_the_settings_of_another_workspace_are_refused(path):
    scene = {"data": {"example": "wave"}, "settings": {"adaboost": {"rounds": 2}}}
    with pytest.raises(InputError, match="adaboost is not a key of Regress"):
        written(path, scene, version=2)
