"""The web page in Chromium, opened from a file.

ENSEMBLE_EXPLORER_BROWSER names the browser's program, and then nothing here is skipped.
"""

import json
import os
import shutil
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from explorer.cli import main

BROWSER = os.environ.get("ENSEMBLE_EXPLORER_BROWSER") or shutil.which("chromium")
pytestmark = pytest.mark.skipif(not BROWSER, reason="Chromium is not installed")

LAPTOP = {"viewport": {"width": 1440, "height": 790}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
MARKUP = '</script><script>console.error("ran")</script><img src=x> $title'
POINTS = {"classes": ["<script>", '"></span>'], "rows": [[1, 5, 0], [2, 2, 0], [6, 1, 1]]}
STOPS = [
    {"caption": MARKUP, "notes": "For my eyes only"},
    {"caption": "At **four**.", "question": "Where is the cut?", "cursor": {"round": 1}},
    {"layout": "text", "reveal": True, "text": "First $x^2$.\n\nSecond $\\frac{<b>$."},
]
STEPS = 6
"""Three stops, a question, a second line, and the stop of the last scene."""


@pytest.fixture(scope="module")
def lesson(qapp, tmp_path_factory):
    source = tmp_path_factory.mktemp("web") / "private-name.ensemble"
    scenes = [
        {"title": "</title><script>", "markdown": True, "data": {"points": POINTS}, "stops": STOPS},
        {"title": "The end", "data": {"points": POINTS}, "stops": [{"caption": "$5 *or* $6"}]},
    ]
    source.write_text(json.dumps({"format": "ensemble-explorer", "version": 2, "scenes": scenes}))
    assert main(["export", str(source), "--out", str(source.with_suffix(".html"))]) == 0
    return source.with_suffix(".html")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=BROWSER, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens a file. The test then fails on any console message, or any request but for the file."""
    complaints, pages = [], []

    def opened(path, device=LAPTOP, address="", **options):
        def requested(request):
            if not request.url.startswith((path.as_uri(), "data:")):
                complaints.append(request.url)

        pages.append(page := browser.new_page(offline=True, **device, **options))
        page.on("request", requested)
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto(path.as_uri() + address)
        return page

    yield opened
    for page in pages:
        page.close()
    assert not complaints


def shown(page):
    return page.locator("section:visible").inner_text()


def position(page):
    return page.locator("#position").inner_text()


def swipe(page, across, down=0):
    session = page.context.new_cdp_session(page)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1), ("touchEnd", 1)):
        finger = [{"x": 180 + share * across, "y": 300 + share * down}] * (kind != "touchEnd")
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": finger})


@pytest.mark.parametrize(
    ("device", "move"),
    [
        (LAPTOP, lambda page, on: page.keyboard.press("ArrowRight" if on else "ArrowLeft")),
        (
            LAPTOP,
            lambda page, on: page.get_by_role("button", name="Next" if on else "Back").click(),
        ),
        (PHONE, lambda page, on: swipe(page, -120 if on else 120)),
    ],
    ids=["keys", "buttons", "swipes"],
)
def test_it_steps_to_its_end_and_back(visit, lesson, device, move):
    page = visit(lesson, device)
    for number in range(2, STEPS + 1):
        move(page, True)
        expect(page.locator("#position")).to_have_text(f"{number} of {STEPS}")
    assert "$5 *or* $6" in shown(page)
    assert page.get_by_role("button", name="Next").is_disabled()
    move(page, False)
    expect(page.locator("#position")).to_have_text(f"{STEPS - 1} of {STEPS}")


def test_scrolling_is_not_a_swipe(visit, lesson):
    page = visit(lesson, PHONE)
    swipe(page, -60, -200)
    assert position(page) == f"1 of {STEPS}"


def test_the_users_text_appears_literally_and_notes_do_not(visit, lesson):
    page = visit(lesson)
    assert page.title() == "</title><script>"
    assert MARKUP in shown(page)
    description = page.get_by_role("img").first.get_attribute("aria-label")
    assert all(name in description for name in POINTS["classes"])
    assert page.locator("script").count() == 1
    source = lesson.read_text(encoding="utf-8")
    assert "For my eyes only" not in source
    assert "private-name" not in source


def test_answers_and_later_lines_wait_for_their_press(visit, lesson):
    page, seen = visit(lesson), []
    for _ in range(4):
        page.keyboard.press("Space")
        seen.append(shown(page))
    question, answer, first, second = seen
    assert "Where is the cut?" in question
    assert "four" not in question
    assert "At four." in answer
    assert "First" in first
    assert "Second" not in first
    assert "Second $\\frac{<b>$ (" in second


def test_the_address_and_the_outline_lead_to_a_step(visit, lesson):
    page = visit(lesson, address="#3")
    assert position(page) == f"3 of {STEPS}"
    page.get_by_label("Outline").click()
    page.get_by_role("link", name="The end").click()
    expect(page.locator("#position")).to_have_text(f"{STEPS} of {STEPS}")
    page.keyboard.press("Home")
    page.wait_for_url("**/*#1")
    assert position(visit(lesson, address="#99")) == f"{STEPS} of {STEPS}"
    assert position(visit(lesson, address="#nonsense")) == f"1 of {STEPS}"


def test_without_scripts_the_steps_stand_one_below_the_other(visit, lesson):
    page = visit(lesson, java_script_enabled=False)
    assert page.locator("section:visible").count() == STEPS - 1


def test_the_heaviest_shipped_lesson_is_small_and_fits_both_screens(visit, export):
    path = export("a.html", "--example lesson-overfitting")
    assert path.stat().st_size < 5_000_000
    for device in (LAPTOP, PHONE):
        page, width = visit(path, device), device["viewport"]["width"]
        picture = Image.open(BytesIO(page.locator(".figure:visible").first.screenshot()))
        assert np.asarray(picture.convert("L")).std() > 5
        loaded = "document.fonts.ready.then(fonts => [...fonts].map(font => font.status))"
        assert page.evaluate(loaded) == ["loaded", "loaded"]
        for _ in range(int(position(page).split()[-1])):
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            page.keyboard.press("PageDown")
        assert page.get_by_role("button", name="Next").is_disabled()
