import re

import numpy as np
import pytest
from PIL import Image

from explorer.data.dataset import InputError
from explorer.data.examples.catalog import load_example
from explorer.data.points import Points
from explorer.document.scene import Workspace
from explorer.document.timeline import Cursor
from explorer.export.figure import Figure
from explorer.export.fonts import missing_glyphs
from explorer.export.formats import FORMATS
from explorer.export.layout import Parts
from explorer.export.pages import Page, every_step
from explorer.methods.base import Snapshot
from explorer.methods.opening import new_document, showing
from explorer.methods.registry import METHODS
from explorer.panels import registry, view_model
from explorer.storage import write_document
from tests.explorer.export.readers import difference, drawn, pdf_pages, svg_elements, tool, words_in
from tests.explorer.user import document_of

TEN = "--example ten-points"
PHASES = ("Fit", "Error", "Vote", "Reweight", "Normalise", "Combine")


@pytest.fixture
def pages(qapp):
    return every_step(view_model.fitted(showing(load_example("ten-points"), "ten-points")), False)


def headings(path):
    found = (
        re.search(r"Start|Round \d+(, dropped| of \d+) · \w+", page) for page in pdf_pages(path)
    )
    return [match[0] for match in found]


def test_the_default_is_the_last_round_with_its_card_on_white(export):
    words = words_in(export("a.svg", TEN))
    assert "Round 3 of 3 · Combine" in words
    assert "3/22" in words
    picture = drawn(export("a.png", TEN))
    assert picture.shape == (1200, 1920, 3)
    assert (picture[0] == 255).all()


def test_size_theme_and_card_are_as_asked(export):
    picture = drawn(export("a.png", TEN, "--size", "801x333", "--theme", "dark"))
    assert picture.shape == (333, 801, 3)
    assert picture[0].max() < 60
    words = words_in(export("a.svg", TEN, "--no-card", "--filmstrip"))
    assert "Round 3" not in words
    assert "0.42 · h₁" in words


def test_a_page_for_each_step(export):
    rounds = [f"Round {t} of 3 · Combine" for t in (1, 2, 3)]
    assert headings(export("a.pdf", TEN, "--every", "round")) == ["Start", *rounds]
    phases = [f"Round {t} of 3 · {phase}" for t in (1, 2) for phase in PHASES]
    until = export("a.pdf", f"{TEN} --every phase --round 2 --phase vote")
    assert headings(until) == ["Start", *phases[:9]]


def test_the_pages_go_on_to_a_dropped_learner(export, tmp_path):
    (tmp_path / "xor.csv").write_text("a,b,c\n0,0,p\n0,1,q\n1,0,q\n1,1,p\n")
    path = export("a.pdf", "--every phase", tmp_path / "xor.csv")
    assert headings(path) == ["Start", "Round 1, dropped · Fit", "Round 1, dropped · Error"]


def test_each_frame_of_a_gif_is_its_round(export):
    animation = export("a.gif", TEN)
    with Image.open(animation) as image:
        assert (image.n_frames, image.size, image.info["loop"]) == (4, (960, 600), 0)
    for number in (0, 3):
        still = drawn(export("a.png", f"{TEN} --size 960x600 --round {number}"))
        assert difference(drawn(animation, number + 1), still) < 4


def test_stump_regions_and_points_are_vectors(export):
    flags = "--example moons --rounds 120"
    path = export("a.svg", flags)
    assert not svg_elements(path, "image")
    assert len(svg_elements(path, "path")) >= 200
    assert len(tool("pdfimages", "-list", export("a.pdf", flags)).splitlines()) == 2  # its header


@pytest.mark.parametrize("workspace", [space for space in Workspace if space.has_points])
def test_every_panel_can_be_a_figure(export, workspace):
    example = "ten-points" if workspace is Workspace.CLASSIFY else "r2-by-hand"
    flags = f"--example {example} --no-card --point 3 --size 480x300"
    of_sums = {panel.name for id_ in ("gradient", "newton") for panel in METHODS[id_].panels}
    for name in registry.panels_of(workspace):
        method = "newton" if name in of_sums else "adaboost"
        method = "forest" if name == "features-per-split" else method
        words = words_in(export("a.svg", flags, "--panel", name, "--method", method))
        assert len(words) > 20, name
        assert "fills in once" not in words, name


def test_a_table_panel_has_the_textbook_numbers_and_says_what_it_cuts(export):
    words = words_in(export("a.svg", f"{TEN} --panel rounds --no-card"))
    assert all(number in words for number in ("0.4236", "0.6496", "0.9229", "0.5162"))
    assert re.search(
        r"Rows \d+ to 50 of 50", words_in(export("a.svg", "--example moons --panel rounds"))
    )


def test_another_method_takes_the_canvas(export):
    words = words_in(export("a.svg", f"{TEN} --method forest --rounds 7 --probe 4,3"))
    assert "Random forest" in words
    assert "Tree 7 of 7" in words
    assert "(4, 3)" in words


def test_a_document_is_exported_at_its_own_step(export, tmp_path):
    document = document_of(np.arange(10), list("aaabbbaaab"), cursor=Cursor(2, "vote"))
    write_document(path := tmp_path / "mine.ensemble", document)
    assert "Round 2 of 50 · Vote" in words_in(export("a.svg", "", path))


def test_pages_may_come_from_anywhere_with_a_title_and_a_caption(pages, tmp_path):
    regression = view_model.fitted(showing(load_example("r2-by-hand"), "r2-by-hand"))
    stops = [Page(pages[1].snapshot, "One stump", "It misses three."), Page(regression, "Numbers")]
    Figure(Parts(panels=True)).job(stops, tmp_path / "a.pdf").finish()
    first, second = pdf_pages(tmp_path / "a.pdf")
    assert first.startswith("One stump It misses three.")
    assert "Random forest" in first
    assert second.startswith("Numbers")
    assert "AdaBoost.R2" in second


@pytest.mark.parametrize("name", ["a.pdf", "a.gif"])
def test_a_cancelled_or_failed_export_leaves_the_old_file(pages, tmp_path, name):
    (path := tmp_path / name).write_text("old")
    figure = Figure(size=(480, 300))
    steps = figure.job(pages, path).steps()
    next(steps)
    steps.close()
    with pytest.raises(AttributeError):
        figure.job(
            [pages[0], Page(Snapshot(pages[0].snapshot.document, {"adaboost": 1}))], path
        ).finish()
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_limits_are_checked_without_fitting():
    def unfitted(n):
        return Page(Snapshot(document_of(np.arange(n), np.arange(n) % 2), {}))

    few = Page(Snapshot(new_document(), {}))
    for pages, suffix, size, message in [
        ([unfitted(25_001)], ".svg", (960, 600), "25,000 points on a page"),
        ([unfitted(1_000)] * 1_001, ".pdf", (960, 600), "1,000,000 points over all"),
        ([few] * 2_001, ".pdf", (960, 600), "limit is 2,000"),
        ([few] * 19, ".gif", (8_000, 8_000), "holds 18 frames"),
        ([few] * 2, ".png", (960, 600), "one step"),
    ]:
        with pytest.raises(InputError, match=message):
            Figure(size=size).check(pages, FORMATS[suffix])


def test_a_name_that_no_font_has_is_said(qapp):
    assert missing_glyphs(Points.of([1], [0], ("plain",))) == ""
    unassigned = "\U000e1234x\U0003fff0"
    assert "No installed font" in missing_glyphs(Points.of([1], [0], (unassigned,)))


def test_the_font_does_not_respell_a_name_or_hide_a_sign_from_a_search(export, tmp_path):
    (tmp_path / "a.csv").write_text("3x4 a->b,kind\n1,p\n2,q\n3,p\n")
    words = words_in(export("a.pdf", "--x 1", tmp_path / "a.csv"))
    assert "3x4 a->b" in words
    assert "p = −1" in words


def test_a_formula_is_as_light_on_a_vector_page_as_in_an_image(export):
    flags = f"{TEN} --size 960x600 --zoom 1"
    image, *vectors = (
        (255 - drawn(export(f"a{suffix}", flags))[520:590, 480:710]).sum()
        for suffix in (".png", ".svg", ".pdf")
    )
    assert vectors == pytest.approx([image, image], rel=0.2)
