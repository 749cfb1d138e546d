"""The tree diagram: what its cards say, and folding, panning and zooming it."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QRectF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.tree import DecisionTreeRegressor

from explorer.cli import main
from explorer.document.timeline import Cursor
from explorer.panels.diagram import tree_diagram
from explorer.panels.view_model import fitted
from explorer.plotspec.marks import Bars, Dots
from explorer.render.tree_layout import lay_out_tree
from tests.explorer.export.readers import difference, drawn, words_in
from tests.explorer.user import LEFT, PLAIN, document_of, move, pixels, turn

ON_THE_TREE = {"method": "tree", "cursor": Cursor(1), "panels": ("diagram",)}
LINE = np.arange(1.0, 9.0), list("aaaabbab")
"""The root cuts at 4.5, its right side at 6.5, and that one's right side at 7.5."""


def noise(n, **change):
    rng = np.random.default_rng(0)
    return document_of(rng.random((n, 2)), rng.choice(["a", "b"], n), **ON_THE_TREE | change)


def diagram_of(document):
    return tree_diagram(fitted(document)).plots[0].diagram


def every_card(diagram, node=None):
    """Each node before its left and then its right subtree."""
    yield (card := diagram.card(diagram.root if node is None else node))
    for child in card.children:
        yield from every_card(diagram, child)


def layout(user):
    return user.panel.gestures.tree_in(user.panel.plot_items[0]).layout


def shown(user):
    card = user.panel.grid.plots[0].diagram.card
    return {card(node).answer: node for node in layout(user).rects}


def spot(user, answer):
    return layout(user).on_screen(shown(user)[answer]).center().toPoint()


def click(user, at):
    QTest.mouseClick(user.panel.viewport(), LEFT, PLAIN, at)
    user.settle()


def test_the_cards_give_the_question_the_count_and_the_mix(qapp):
    cards = list(every_card(diagram_of(document_of(*LINE, **ON_THE_TREE))))
    assert [(card.answer, card.title, card.lines[0]) for card in cards] == [
        ("", "x", "8 rows"),
        ("≤ 4.5", "a", "4 rows"),
        ("> 4.5", "x", "4 rows"),
        ("≤ 6.5", "b", "2 rows"),
        ("> 6.5", "x", "2 rows"),
        ("≤ 7.5", "a", "1 row"),
        ("> 7.5", "b", "1 row"),
    ]
    assert [8 * card.share for card in cards] == [8, 4, 4, 2, 2, 1, 1]
    assert cards[2].description == "x: > 4.5. 4 rows: 25% a, 75% b. Split on x (entropy 0.811)."
    assert [share for _, share in cards[0].mix] == [5 / 8, 3 / 8]


def test_counts_and_means_are_those_of_scikit_learn(qapp):
    x, y = np.random.default_rng(1).normal(size=(2, 200))
    diagram = diagram_of(document_of(x, y, task="regress", bagging__depth=3, **ON_THE_TREE))
    peer = DecisionTreeRegressor(max_depth=3).fit(x[:, None], y).tree_
    cards, means = list(every_card(diagram)), peer.value.ravel()
    assert [int(card.lines[0].split()[0]) for card in cards] == peer.n_node_samples.tolist()
    assert [card.level for card in cards] == pytest.approx((means - means.min()) / np.ptp(means))


def test_adaboost_mixes_its_classes_by_weight(qapp):
    # The first stump is wrong only about the a at 7, which then holds half of the weight.
    root = next(every_card(diagram_of(document_of(*LINE, cursor=Cursor(2)))))
    assert [share for _, share in root.mix] == pytest.approx([1 / 2 + 4 / 14, 3 / 14])
    assert root.description.startswith("8 rows: 78.6% a, 21.4% b by weight.")


@pytest.mark.parametrize("size", [(300, 400), (360, 640), (1200, 500)])
def test_a_tree_of_thousands_of_nodes_opens_folded_to_what_can_be_read(qapp, size):
    diagram, frame = diagram_of(noise(4000)), QRectF(0, 0, *size)
    laid_out = lay_out_tree(diagram, frame)
    assert diagram.card(diagram.root).n_leaves > 1000
    assert laid_out.camera.scale >= 0.75
    cards = [laid_out.on_screen(node) for node in laid_out.rects]
    assert len(cards) >= 7
    assert all(frame.contains(card) for card in cards)
    assert not any(a.intersects(b) for a, b in combinations(cards, 2))


def test_a_click_folds_a_node_and_another_unfolds_it(open_window):
    user = open_window(document_of(*LINE, **ON_THE_TREE))
    click(user, spot(user, "> 4.5"))
    assert list(shown(user)) == ["", "≤ 4.5", "> 4.5"]
    click(user, spot(user, "> 4.5"))
    assert list(shown(user)) == ["", "≤ 4.5", "> 4.5", "≤ 6.5", "> 6.5"]
    assert not user.session.history.done
    user.push("Reset the view")
    assert len(shown(user)) == 7


def test_the_keys_walk_fold_and_zoom(open_window):
    user = open_window(document_of(*LINE, **ON_THE_TREE))
    user.find("More nodes").setFocus()
    for _ in range(30):
        if not user.panel.hasFocus():
            user.press("Tab")
    assert user.panel.accessibleDescription().startswith("8 rows")
    user.press("Down", "Down", "Return")
    assert list(shown(user)) == ["", "≤ 4.5", "> 4.5"]
    user.press("+", "+", "Up")
    assert user.panel.accessibleDescription().startswith("x: ≤ 4.5")
    assert layout(user).camera.scale > 1.3
    assert layout(user).frame.contains(layout(user).on_screen(user.scene.lit_node))
    user.press("F9")
    assert not any(isinstance(mark, Bars) for mark in user.plot.marks)


def test_the_wheel_zooms_about_the_mouse_and_a_drag_pans(open_window):
    user = open_window(document_of(*LINE, **ON_THE_TREE))
    view, at, before = user.scene.view, spot(user, "> 4.5"), pixels(user.panel)
    turn(user.panel.viewport(), at, 3)
    user.settle()
    assert layout(user).camera.scale == pytest.approx(0.85**-3)
    assert (spot(user, "> 4.5") - at).manhattanLength() <= 2
    QTest.mousePress(user.panel.viewport(), LEFT, PLAIN, at)
    move(user.panel.viewport(), to := at + QPoint(-40, 30), LEFT)
    QTest.mouseRelease(user.panel.viewport(), LEFT, PLAIN, to)
    user.settle()
    assert (spot(user, "> 4.5") - to).manhattanLength() <= 2
    assert (len(shown(user)), user.scene.view) == (7, view)
    assert (pixels(user.panel) != before).any()
    user.push("Reset the view")
    assert (pixels(user.panel) == before).all()


def test_the_node_under_the_mouse_is_lit_on_the_canvas(open_window):
    user = open_window(document_of(*LINE, **ON_THE_TREE))
    before = user.picture()
    move(user.panel.viewport(), spot(user, "≤ 6.5"))
    user.settle()
    (lit,) = (mark for mark in user.plot.marks if isinstance(mark, Bars))
    assert (lit.x0.tolist(), lit.x1.tolist()) == ([4.5], [6.5])
    assert (user.picture() != before).any()
    QApplication.sendEvent(user.panel, QEvent(QEvent.Type.Leave))
    user.settle()
    assert (user.picture() == before).all()


def test_the_selected_point_has_its_path_unfolded_and_lit(open_window):
    user = open_window(noise(300, tool="move"))
    folded = len(layout(user).rects)
    user.push("More nodes")
    assert len(layout(user).rects) > folded
    user.push("Reset the view")
    user.click(*user.points.features[7])
    diagram, row = user.panel.grid.plots[0].diagram, user.scene.selection
    assert set(diagram.path) <= set(layout(user).rects)
    leaf = diagram.card(diagram.path[-1])
    assert (leaf.children, leaf.title) == ((), user.points.classes[user.points.class_index[row]])
    assert layout(user).frame.contains(layout(user).on_screen(diagram.path[-1]))
    assert layout(user).camera.scale >= 0.65


@pytest.mark.parametrize("suffix", [".svg", ".pdf"])
def test_an_export_has_the_cards_as_text_and_looks_like_the_png(qapp, tmp_path, suffix):
    paths = [tmp_path / f"tree{each}" for each in (suffix, ".png")]
    for path in paths:
        flags = "--example ten-points --method tree --panel diagram --point 4 --size 960x600"
        assert main(["export", *flags.split(), "--out", str(path)]) == 0
    words = words_in(paths[0])
    assert all(text in words for text in ("10 rows", "≤ 2.5", "entropy 0.954", "point 4"))
    assert "Click" not in words
    assert difference(*map(drawn, paths)) < 40


def test_where_columns_are_hidden_the_points_of_the_lit_node_are_ringed(open_window):
    X = np.column_stack([np.arange(8) % 2, np.arange(8) % 3, LINE[0]])
    user = open_window(document_of(X, LINE[1], **ON_THE_TREE, axes=(0, 1)))
    move(user.panel.viewport(), spot(user, "> 4.5"))
    user.settle()
    (rings,) = (mark for mark in user.plot.marks if isinstance(mark, Dots))
    assert (rings.x.tolist(), rings.y.tolist()) == ([0, 1, 0, 1], [1, 2, 0, 1])


def test_a_leaf_that_was_unfolded_in_an_earlier_tree_keeps_its_place(qapp):
    diagram, frame = diagram_of(document_of(*LINE, **ON_THE_TREE)), QRectF(0, 0, 600, 600)
    whole = lay_out_tree(diagram, frame)
    with_leaves = replace(diagram.view, unfolded=frozenset(whole.rects))
    assert lay_out_tree(replace(diagram, view=with_leaves), frame).rects == whole.rects
