"""`explorer.figure`, and the example notebook in a real kernel."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor

import nbformat
import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QImage
from sklearn.ensemble import RandomForestClassifier

import explorer
from explorer.cli import main
from explorer.export.png import png_of
from tests.explorer.kernel import ROOT, kernel, pictures, without_display
from tests.explorer.user import seated_at

X = [(1, 5), (2, 2), (6, 8), (7, 9), (8, 7), (3, 1), (4, 6), (6, 5), (9, 8), (10, 2)]
Y = [1] * 5 + [-1] * 5
BLUE, ORANGE = (0x0B, 0x5F, 0xA8), (0xF0, 0x86, 0x2B)

pytestmark = pytest.mark.usefixtures("qapp")


def pixels(file):
    return np.asarray(Image.open(file).convert("RGB"))


def area_of(colour, picture):
    return np.all(np.asarray(picture) == colour, axis=2).sum()


@pytest.mark.parametrize("choice", [{}, {"round": 2, "phase": "vote"}, {"panel": "votes"}])
def test_inline_and_saved_it_is_the_command_lines_picture(choice, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [f"{a},{b},{label}" for (a, b), label in zip(X, Y, strict=True)]
    (tmp_path / "ten.csv").write_text("\n".join(["x₁,x₂,y", *rows]), "utf-8")
    flags = [f"--{name}={value}" for name, value in choice.items()]
    assert main(["export", "ten.csv", "--out", "exported.png", *flags]) == 0

    figure = explorer.figure(X, Y, **choice)
    figure.save("saved.png")
    inline, shown = figure._repr_png_()
    assert np.array_equal(pixels("saved.png"), pixels("exported.png"))
    assert np.array_equal(pixels(io.BytesIO(inline)), pixels("exported.png"))
    assert pixels("saved.png").shape[1] == 2 * shown["width"]


def test_it_saves_in_every_format_of_an_export(tmp_path):
    figure = explorer.figure(X, Y, round=np.int64(2))
    assert repr(figure) == "<Figure of AdaBoost: Round 2 of 50 · Combine>"
    for suffix, start in {"svg": b"<?xml", "PDF": b"%PDF", "gif": b"GIF", "html": b"<!"}.items():
        figure.save(path := tmp_path / f"a.{suffix}")
        assert path.read_bytes().startswith(start)
    with Image.open(tmp_path / "a.gif") as animation:
        assert animation.n_frames == 3
    with pytest.raises(ValueError, match=r"one of \.png, \.svg"):
        figure.save(tmp_path / "a.jpg")


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ({"round": 51}, "^round must be from 0 to 50, not 51"),
        ({"round": -1}, "from 0 to 50, not -1"),
        ({"round": 1.5}, "a whole number from 0 to 50, not 1.5"),
        ({"phase": "loss"}, "^phase must be one of fit, error, vote, .* not “loss”"),
        ({"round": 0, "phase": "fit"}, "Give a round from 1"),
        ({"panel": 3}, "^panel must be one of compare, .* not “3”"),
        ({"panel": "diagram", "round": 0}, "^panel diagram has nothing to draw"),
    ],
)
def test_a_step_or_panel_that_does_not_exist_is_refused_with_the_choices(choice, message):
    with pytest.raises(ValueError, match=message):
        explorer.figure(X, Y, **choice)


def test_a_missing_system_library_comes_with_its_package(monkeypatch):
    monkeypatch.setitem(sys.modules, "explorer.views.application", None)
    monkeypatch.setattr("explorer.system.missing_packages", lambda window: ["libegl1"])
    with pytest.raises(RuntimeError, match=r"Qt cannot be loaded.*libegl1"):
        explorer.figure(X, Y)


def test_another_thread_is_refused():
    with ThreadPoolExecutor() as pool, pytest.raises(RuntimeError, match="thread"):
        pool.submit(explorer.figure, X, Y).result()


@pytest.mark.parametrize("width", [1, 2, 3, 4, 101])
def test_a_png_keeps_every_pixel(width):
    colours = np.random.default_rng(width).integers(0, 256, (7, width, 3), np.uint8)
    image = QImage(colours.data, width, 7, 3 * width, QImage.Format.Format_RGB888)
    png = png_of(image.convertToFormat(QImage.Format.Format_RGB32))
    assert np.array_equal(pixels(io.BytesIO(png)), colours)
    assert not QImage.fromData(png).isNull()


def test_the_window_opens_on_the_models_method():
    window = explorer.show(X, Y, model=RandomForestClassifier(7, max_depth=2), block=False)
    user = seated_at(window)
    user.press("End")
    assert (user.plot.title, user.scene.cursor.round) == ("Random forest", 7)
    window.close()


def test_the_example_notebook_runs_without_a_display(tmp_path):
    notebook = nbformat.read(ROOT / "examples" / "boosting.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    with kernel(notebook, without_display(), tmp_path) as client:
        for index, cell in enumerate(notebook.cells):
            client.execute_cell(cell, index)

    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [output.get("text") for output in outputs] == [None] * 5  # Nothing warns or prints.
    assert [output.data["text/plain"] for output in outputs if "image/png" in output.data] == [
        "<Figure of AdaBoost: Round 20 of 20 · Combine>",
        "<Figure of AdaBoost: Round 1 of 20 · Reweight>",
        "<Figure of AdaBoost: Round 20 of 20 · Combine>",
        "<Figure of Gradient boosting: Round 3 of 10 · Fit>",
    ]
    figures = [picture for cell in notebook.cells for picture in pictures(cell)]
    assert all(len(picture.getcolors(2**24)) > 200 for picture in figures)
    # Classes are blue and orange, as are a regression's points and residuals. The chart is neither.
    has_points = [min(area_of(BLUE, each), area_of(ORANGE, each)) > 1000 for each in figures]
    assert has_points == [True, True, False, True]
    assert "Round 3 of 10" in (tmp_path / "round-3.svg").read_text("utf-8")
