"""Stops with text: in a file, in the window, in the presenter, in the editor and in exports."""

import json
import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from explorer.cli import main
from explorer.data.dataset import InputError
from explorer.document.scene import Layout
from explorer.export.figure import Figure
from explorer.export.formats import svg
from explorer.export.layout import Parts, contents_of, paint_page
from explorer.export.pages import every_stop
from explorer.lessons.markdown import words_of
from explorer.lessons.slide import slide_of
from explorer.render.context import pixels_of
from explorer.storage.reading import decoded
from explorer.storage.shipped_lessons import load_lesson
from explorer.storage.writing import encoded
from explorer.views.presenter.editor import Editor
from tests.explorer.files.dialogs import answering, naming
from tests.explorer.user import LEFT

STOPS = [
    {"layout": "text", "text": "# Why\n\none\n\n$$x^2$$\n\n<i>three", "reveal": True},
    {"layout": "beside", "text": "- *left*", "notes": "private", "question": "Is $x$ **big**?"},
    {"layout": "panel", "panels": ["errors", "compare"]},
    {"caption": "*a* $b$"},
]


def lesson(stops=STOPS, version=2, **keys):
    scene = {"workspace": "classify", "title": "Slides", "stops": stops, **keys}
    document = {"format": "ensemble-explorer", "version": version, "scenes": [scene]}
    return decoded(json.dumps(document).encode())


def drawing(page):
    figure = Figure(Parts(panels=True))
    paper, contents = figure.paper(page), contents_of(page.fitted(), figure.parts)
    encoding = svg(paper, [lambda context: paint_page(context, contents, figure.parts, paper.rect)])
    next(encoding)
    with pytest.raises(StopIteration) as end:
        next(encoding)
    return end.value.value.decode()


def test_a_slide_is_saved_and_not_inherited():
    document = lesson(markdown=True, stop=0, revealed=1)
    scene = decoded(encoded(document, lambda _: None)).scene
    assert (scene.markdown, scene.revealed) == (True, 1)
    for stop, given in zip(scene.stops, STOPS, strict=True):
        assert all(getattr(stop, key) == given[key] for key in given.keys() - {"panels"})
    last = scene.stops[-1]
    assert (last.layout, last.text, last.reveal, last.notes) == (Layout.PICTURE, "", False, "")


def test_an_unknown_layout_is_refused():
    complaint = "scenes[0].stops[0].layout should be 'picture', 'text', 'beside' or 'panel'"
    with pytest.raises(InputError, match=re.escape(complaint)):
        lesson([{"layout": "wide"}])


@pytest.mark.parametrize("text", ["*x* " * 1001, ">>>>> *x*", "$x$ " * 41], ids=len)
def test_a_text_beyond_the_limits_is_kept_and_shown_as_written(text):
    scene = lesson([{"layout": "text", "text": text}]).scene
    assert scene.stops[0].text == text
    assert words_of(slide_of(scene).blocks) == text[:4000].strip()


@pytest.mark.parametrize("version", [1, 2])
def test_older_captions_show_as_written(qapp, version):
    (page,) = every_stop(lesson([{"caption": ">>>>> *a* $b$"}], version))
    assert ">&gt;&gt;&gt;&gt;&gt; *a* $b$<" in drawing(page)


def test_an_export_has_a_page_for_each_press_and_no_notes(qapp):
    drawings = [drawing(page) for page in every_stop(lesson(markdown=True))]
    assert [">&lt;i&gt;three<" in each for each in drawings] == [0, 0, 1, 0, 0, 0]
    assert not any("private" in each for each in drawings)
    assert drawings[1].count("<path") > drawings[0].count("<path")
    assert "<image" not in drawings[2]


def test_revealing_a_line_moves_nothing_else(qapp):
    images = [Figure(size=(910, 480)).image(page) for page in every_stop(lesson())[:3]]
    first, second, third = map(pixels_of, images)
    for before, after in ((first, second), (second, third)):
        inked = before != before[0, 0]
        assert np.array_equal(before[inked], after[inked])
        assert (after != before).any()


def test_next_and_back_go_line_by_line(open_window):
    user = open_window(lesson(markdown=True), 1024, 768)
    window = user.window

    def seen(key):
        user.press(key)
        parts = window.slide, window.canvas, window.side
        return window.slide.accessibleDescription(), *(part.isVisible() for part in parts)

    there = [seen("PgUp"), *(seen("PgDown") for _ in range(5))]
    assert there == [
        ("Why one", True, False, False),
        ("Why one x^2", True, False, False),
        ("Why one x^2 <i>three", True, False, False),
        ("left", True, True, False),
        ("", False, False, True),
        ("", False, True, True),
    ]
    assert [seen("PgUp") for _ in range(5)] == there[-2::-1]
    assert not user.session.history.done


def test_the_presenter_asks_only_after_the_last_line(open_window, present):
    user = open_window(lesson(markdown=True))
    screen = present(user)
    user.window.navigator.toggle_asking()
    user.press("PgDown", "PgDown")
    assert (screen.canvas.isVisible(), user.window.navigator.question) == (False, "")
    user.press("PgDown")
    assert words_of(user.window.lesson.words.blocks) == "Is x big?"
    user.press("PgDown")
    assert screen.canvas.isVisible()
    assert screen.canvas.x() > screen.width() * 0.4


def test_the_editor_previews_each_key_and_undoes_a_field_at_once(user):
    user.press("Ctrl+Shift+K")
    user.choose("Lessons", "Edit the lesson…")
    fields, slide = user.window.findChild(Editor).fields, user.window.slide
    QTest.keyClicks(fields.caption, "**a**")
    assert words_of(user.window.lesson.words.blocks) == "a"
    user.push(fields.markdown)
    assert words_of(user.window.lesson.words.blocks) == "**a**"
    tabs = fields.tabs.tabBar()
    QTest.mouseClick(tabs, LEFT, pos=tabs.tabRect(1).center())
    QTest.keyClick(fields.layouts, Qt.Key.Key_Down)
    user.push(fields.reveal)
    QTest.keyClicks(fields.text, "one $$x")
    assert slide.accessibleDescription() == "one $$x"
    QTest.keyClicks(fields.text, "$$")
    assert (slide.isVisible(), slide.accessibleDescription()) == (True, "one x")
    QTest.keyClicks(fields.notes, "slowly")
    stop = user.scene.stops[0]
    assert (stop.layout, stop.reveal, stop.notes) == (Layout.TEXT, True, "slowly")
    fields.text.insertPlainText("x" * 4000)
    assert "shown as written: it should have at most 4,000" in fields.remark.text()
    assert len(user.scene.stops[0].text) == 4009
    for _ in range(3):
        user.choose("Edit", user.window.commands.actions["undo"].text())
    assert (fields.text.toPlainText(), fields.notes.toPlainText()) == ("", "")
    assert user.scene.stops[0].reveal


def test_a_changed_picture_stands_without_the_text_about_it(open_window):
    user = open_window(lesson(STOPS[1:], markdown=True))
    assert user.window.slide.isVisible()
    user.press("N")
    assert (user.window.slide.isVisible(), user.window.card.isVisible()) == (False, True)
    user.press("PgUp")
    assert user.window.slide.isVisible()


@pytest.mark.parametrize("name", ["lesson-bagging", "lesson-by-hand"])
def test_flags_choose_a_picture_although_the_lesson_opens_on_a_slide(qapp, tmp_path, name):
    figure = tmp_path / "round.svg"
    assert main(["export", "--example", name, "--round", "2", "--out", str(figure)]) == 0
    assert " 2 of " in figure.read_text("utf-8")


def test_a_message_is_seen_over_a_slide_of_text(open_window):
    user = open_window(lesson())
    user.session.said.emit("Wrote a.pdf.")
    assert user.window.canvas.toast.isVisible()


def test_a_saved_copy_of_a_shipped_lesson_does_not_run_on(open_window, tmp_path):
    user = open_window(load_lesson("lesson-by-hand"))
    assert user.window.windowTitle().startswith("5. AdaBoost by hand")
    with answering(user, naming(tmp_path / "mine.ensemble")):
        user.press("Ctrl+S")
    user.press("PgUp")
    assert user.window.windowTitle().startswith("mine.ensemble")


def test_a_file_cannot_claim_to_be_a_shipped_lesson():
    claimed = {**json.loads(encoded(lesson(), lambda _: None)), "shipped": "lesson-r2"}
    with pytest.raises(InputError, match="shipped is not kept"):
        decoded(json.dumps(claimed).encode())


def test_space_on_a_slide_of_text_goes_on(open_window):
    user = open_window(lesson())
    user.press("Space")
    assert (user.scene.revealed, user.window.player.playing) == (1, False)
