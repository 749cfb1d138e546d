"""The web page as a file: what it holds, what it leaves out, and what is refused."""

import re
from html.parser import HTMLParser

import pytest

from explorer.cli import main
from explorer.export.figure import Figure
from explorer.export.pages import every_stop
from explorer.export.web import document
from explorer.storage.shipped_lessons import load_lesson
from tests.explorer.export.readers import words_in

HINTS = re.compile(r"\b(click|press|drag)\b", re.IGNORECASE)


class Steps(HTMLParser):
    """The words of each step, with the descriptions of its pictures."""

    def __init__(self, path):
        super().__init__()
        self.words, self._inside = [], False
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        if tag == "section":
            self.words.append("")
            self._inside = True
        self.handle_data(dict(attrs).get("aria-label", ""))

    def handle_endtag(self, tag):
        self._inside &= tag != "section"

    def handle_data(self, data):
        if self._inside:
            self.words[-1] += f" {data}"


@pytest.mark.parametrize(
    ("flags", "count", "last"),
    [
        ("", 4, "Round 3 of 3 · Combine"),
        ("--every phase --round 1 --phase vote", 4, "Round 1 of 3 · Vote"),
    ],
)
def test_a_run_has_the_steps_that_were_asked_for(export, flags, count, last):
    steps = Steps(export("a.html", f"--example ten-points --filmstrip {flags}")).words
    assert len(steps) == count
    assert last in steps[-1]
    assert "A plot of x₂ against x₁" in steps[-1]
    assert not HINTS.search(" ".join(steps))


def test_the_name_of_the_table_stays_out(export, tmp_path):
    table = tmp_path / "confidential.csv"
    table.write_text("Click rate,b,kind\n1,1,p\n2,3,p\n3,2,q\n4,4,q\n")
    page = export("a.html", "", table)
    assert "confidential" not in page.read_text(encoding="utf-8")
    assert "Click rate" in Steps(page).words[-1]


@pytest.mark.parametrize(
    "flags",
    [
        "--example heart --rounds 2 --panel importance",
        "--example ten-points --panel point --canvas",
        "--example ten-points --round 0 --panel errors --canvas",
    ],
)
def test_no_figure_repeats_the_hints_of_the_window(export, flags):
    assert not HINTS.search(words_in(export("a.svg", flags)))


def refusal(flags, path, capsys):
    path.write_text("as it was")
    assert main(["export", *flags.split(), "--out", str(path)]) != 0
    assert path.read_text() == "as it was"
    return capsys.readouterr().err


def test_too_many_steps_are_refused(qapp, tmp_path, capsys):
    error = refusal("--example moons --rounds 100 --every phase", tmp_path / "a.html", capsys)
    assert "A web page holds up to 500 steps, not 601." in error


def test_too_many_bytes_are_refused(qapp, tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(document, "MAX_BYTES", 1_000)
    error = refusal("--example ten-points", tmp_path / "a.html", capsys)
    assert "the limit is 0.001 MB. Export fewer rounds." in error


def test_a_cancelled_page_is_not_written(qapp, tmp_path):
    pages = every_stop(load_lesson("lesson-by-hand"))
    steps = Figure().job(pages, tmp_path / "a.html").steps()
    next(steps)
    steps.close()
    assert not any(tmp_path.iterdir())
