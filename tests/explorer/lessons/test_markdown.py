"""Reading Markdown, and laying it out with its formulas."""

import random
from itertools import combinations

import pytest
from PySide6.QtCore import QPointF, QSize

from explorer.lessons.markdown import BlockKind, Span, blocks_of, why_not_markdown, words_of
from explorer.render.context import blank_image, painting, pixels_of
from explorer.render.formula import formula_box
from explorer.render.rich_layout import formula_errors, lay_out
from explorer.render.rich_text import fitted, paint_text
from explorer.render.theme import LIGHT


def pieces(text):
    return [(line, piece) for line in text.lines for piece in line.pieces]


def written(text):
    return " ".join(piece.span.text for _, piece in pieces(text)).replace("\xa0", " ")


def test_styles():
    (block,) = blocks_of("a **b *c*** `*d*` $e_*f_*$")
    assert [span for span in block.spans if span.text.strip()] == [
        Span("a "),
        Span("b ", bold=True),
        Span("c", bold=True, italic=True),
        Span("*d*", code=True),
        Span("e_*f_*", math=True),
    ]


def test_blocks_and_the_presses_that_reveal_them():
    blocks = blocks_of("# T\n\nso $$x$$ and\n\n3. a\n4. b\n   - c\n\n## H\n> q")
    assert [(words_of((b,)), b.step, b.marker, b.depth, b.quoted) for b in blocks] == [
        ("T", 0, "", 0, False),
        ("so", 0, "", 0, False),
        ("x", 1, "", 0, False),
        ("and", 2, "", 0, False),
        ("a", 3, "3.", 1, False),
        ("b", 4, "4.", 1, False),
        ("c", 5, "•", 2, False),
        ("H", 6, "", 0, False),
        ("q", 6, "", 0, True),
    ]
    assert blocks[2].kind is BlockKind.FORMULA


@pytest.mark.parametrize(
    "text",
    [
        "<script>alert(1)</script> <b>x</b> &amp; <!-- c -->",
        "[a](b.html) ![c](d.png) <mailto:e>",
        "[a]: b.html",
        "from $5 to $10",
        "2 * 3 * 4 and max_depth_2",
    ],
)
def test_what_stays_as_written(text):
    assert [block.spans for block in blocks_of(text)] == [(Span(text),)]


def test_without_markdown_everything_does(qapp):
    text = r"# $a$ and *b* \* `c`"
    assert written(lay_out(blocks_of(text, markdown=False), 500, 16)) == text


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\frac{1}{", "a } is missing"),
        ("a}", "a { is missing"),
        (r"\left(x", r"a \right is missing"),
        ("x^", "nothing follows a ^ or _"),
        (r"\frac{a}", "a command lacks an argument, or has a wrong one"),
        (r"\alfa", r"\alfa is not a known command"),
        ("a & b", "an & or < is out of place"),
        ("5% x", r"a % must be written \%"),
        (r"\def\a{b}\a", r"\def is not supported"),
        (r"\hspace{9in}x" * 7, "its size is out of range"),
        (r"\widehat{\left(\rule{99in}{99in}\right)}", "a length in it is too large"),
        (r"\left(\rule{1em}{9999999em}\right)", "a length in it is too large"),
        ("{" * 7 + "x" + "}" * 7, "it is nested more than 6 deep"),
        ("{" * 5 + "x" * 40 + "}" * 5, "it is too long for how deeply it is nested"),
        ("x" * 601, "it has more than 600 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_formula_is_shown_as_written_with_the_cause(qapp, latex, cause):
    text = lay_out(blocks_of(f"${latex}$"), 9000, 16)
    assert written(text) == f"${latex}$ ({cause})"


def test_formulas_that_are_slow_only_together_are_not_typeset():
    deep, usual = "$" + r"\frac{a}{" * 5 + "b" + "}" * 5 + "$ ", r"$\frac{1 - e_t}{e_t}$ "
    assert "deeply nested" in why_not_markdown(deep * 40)
    assert why_not_markdown(deep * 3) == why_not_markdown(usual * 40) == ""


@pytest.mark.parametrize("inside", [r"-2\sum_t x", r"\prod_t x", r"\int_0 x", r"\underbrace{a}_b"])
def test_brackets_are_about_as_tall_as_what_they_hold(qapp, inside):
    assert formula_box(rf"\left({inside}\right)").height() < 2 * formula_box(inside).height()


@pytest.mark.parametrize("sign", ["-", r"\pm "])
def test_a_sign_is_not_spaced_as_an_operation(qapp, sign):
    """TeX puts at least 4/18 of the size, which is 21, on each side of an operation."""
    unary, binary = (formula_box(each).width() for each in (f"a={sign}bc", f"a=b{sign}c"))
    assert binary - unary >= 2 * 4 / 18 * 21


def test_a_last_word_is_not_left_alone(qapp):
    one_line = lay_out(blocks := blocks_of("word " * 12), 9000, 16).width
    last = lay_out(blocks, one_line - 5, 16).lines[1]
    assert last.pieces[0].span.text.count("word") > 1


def test_limits():
    assert not why_not_markdown("x" * 4000) + why_not_markdown("> - > - x")
    assert why_not_markdown("x" * 4001) == "should have at most 4,000 characters, not 4,001"
    for deep in ("> - > - > x", ">" * 3000):
        assert why_not_markdown(deep) == "should nest lists and quotations at most 4 deep"


def painted(text):
    image = blank_image(QSize(300, 100), LIGHT)
    with painting(image, LIGHT, 1.0) as context:
        paint_text(context, text, QPointF())
    return (pixels_of(image) & 0xFF) < 128


def test_a_formula_stands_on_the_baseline_of_its_text(qapp):
    text = lay_out(blocks_of(r"H $\mathrm{H}$"), 300, 60)
    ink, boxes = painted(text), (text.box(*each).toRect() for each in pieces(text))
    word, formula = (ink[:, box.left() : box.right()].any(1).nonzero()[0].max() for box in boxes)
    assert abs(word - formula) <= 1


def test_a_derivation_is_aligned_at_its_ampersands(qapp):
    text = lay_out(blocks_of("$$a + b &= c$$\n\nso\n\n$$&= d + e + f$$"), 600, 20)
    first, second = (piece.x for _, piece in pieces(text) if piece.span.text.startswith("="))
    assert first == pytest.approx(second)


def test_a_caption_too_long_for_its_room_shrinks_and_is_then_cut_short(qapp):
    assert 12 < fitted(blocks_of("word " * 15), 300, 42, 16).size < 16
    text = fitted(blocks_of("word " * 500), 300, 42, 16)
    assert (len(text.lines), written(text)[-1], text.size) == (2, "…", 12)


@pytest.mark.parametrize("seed", range(30))
def test_any_text_keeps_its_words_within_its_width_and_apart(qapp, seed):
    rng = random.Random(seed)
    starts = "", "# ", "- ", "12. ", "> ", "> - "
    words = "a", "weight,", "**bold one**", "*it*", "`c d`", "w" * 60, r"$\frac{a}{b}$,", "$x^$"
    words += ("$$a+b+c+d+e+f+g &= h$$", r"$\sum_i a_i+b+c+d+e+f+g$")
    lines = (rng.choice(starts) + " ".join(rng.choices(words, k=6)) for _ in range(4))
    blocks, width = blocks_of("\n\n".join(lines)), rng.randint(150, 700)
    text = lay_out(blocks, width, rng.randint(10, 24))
    boxes = [text.box(*each).adjusted(0.01, 0.01, -0.01, -0.01) for each in pieces(text)]
    assert all(box.left() >= 0 and box.right() <= width for box in boxes)
    assert all(box.top() >= 0 and box.bottom() <= text.height for box in boxes)
    assert not any(a.intersects(b) for a, b in combinations(boxes, 2))
    causes = len(formula_errors(blocks))  # each has "nothing follows", with one w
    assert written(text).count("w") == words_of(blocks).count("w") + causes
