"""The examples in the docs run, and their links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest

from explorer.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PAGES.append(ROOT / "tests" / "released" / "examples.md")


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@each(PAGES)
def test_links(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


@each([page for page in PAGES if blocks(page, "python")])
def test_python_examples(page, qapp, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec("\n".join(blocks(page, "python")), names)
    assert names.keys() - {"__builtins__"}


@each([page for page in PAGES if blocks(page, "console")])
def test_commands_succeed_and_print_what_is_shown(page, qapp, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for example in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.M)[1:]:
        command, _, shown = example.partition("\n")
        assert main(shlex.split(command)[1:]) == 0
        assert shown.strip() in capsys.readouterr().out
