"""The Markdown of a lesson as blocks of styled spans. HTML, links and images stay text."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from explorer.lessons.latex import MAX_WORK, work_of

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MAX_LENGTH, MAX_FORMULAS = 4_000, 40
MAX_NESTING = 4
"""Of lists and quotations."""
_MAX_WORK_IN_ALL = 3_000
"""Of typesetting a text. A full slide of a lesson takes 200."""
_CONTAINERS = frozenset({"bullet_list", "ordered_list", "blockquote"})
_RELATION = re.compile(" ([=≤≥<>]) ")


class BlockKind(Enum):
    PARAGRAPH = auto()
    TITLE = auto()
    HEADING = auto()
    FORMULA = auto()


@dataclass(frozen=True)
class Span:
    text: str
    """A newline in it starts a new line."""
    bold: bool = False
    italic: bool = False
    code: bool = False
    math: bool = False


@dataclass(frozen=True)
class Block:
    spans: tuple[Span, ...]
    kind: BlockKind = BlockKind.PARAGRAPH
    depth: int = 0
    """How many lists it is in."""
    marker: str = ""
    """The bullet or number of the list item that it starts."""
    quoted: bool = False
    step: int = 0
    """The press that reveals it. A heading comes with the block after it."""

    @property
    def is_heading(self) -> bool:
        return self.kind in {BlockKind.TITLE, BlockKind.HEADING}


Blocks = tuple[Block, ...]


@lru_cache(maxsize=1024)
def blocks_of(text: str, markdown: bool = True) -> Blocks:
    """Without `markdown`, or beyond its limits, the text is one paragraph as written."""
    if not text.strip():
        return ()
    if not markdown or why_not_markdown(text):
        return (Block((Span(_tied(" ".join(text[:MAX_LENGTH].split()))),)),)
    blocks, step = [], 0
    for block in _blocks(_parser().parse(text)):
        blocks.append(replace(block, step=step))
        step += not block.is_heading
    return tuple(blocks)


@lru_cache(maxsize=1024)
def why_not_markdown(text: str) -> str:
    """Which limit the text is beyond, if any, as the end of a sentence about it."""
    if len(text) > MAX_LENGTH:
        return f"should have at most {MAX_LENGTH:,} characters, not {len(text):,}"
    depth, tokens = 0, _parser().parse(text) if text else []
    formulas = [span.text for block in _blocks(tokens) for span in block.spans if span.math]
    if len(formulas) > MAX_FORMULAS:
        return f"should have at most {MAX_FORMULAS} formulas"
    if sum(min(work_of(latex), MAX_WORK) for latex in formulas) > _MAX_WORK_IN_ALL:
        return "should have fewer formulas that are long or deeply nested"
    for token in tokens:
        depth += token.nesting * (_name(token) in _CONTAINERS)
        if depth > MAX_NESTING:
            return f"should nest lists and quotations at most {MAX_NESTING} deep"
    return ""


def words_of(blocks: Blocks) -> str:
    """The words without their markup, for lists and screen readers. Formulas stay LaTeX."""
    texts = ("".join(span.text for span in block.spans) for block in blocks)
    return " ".join(" ".join(texts).split())


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    rules = ["list", "heading", "blockquote", "fence", "emphasis", "backticks", "escape", "newline"]
    # As in Pandoc, the dollars of "from $5 to $10" are money.
    return (
        MarkdownIt("zero")
        .enable(rules)
        .use(
            dollarmath_plugin,
            allow_labels=False,
            allow_space=False,
            allow_digits=False,
            allow_blank_lines=False,
            double_inline=True,
        )
    )


def _name(token: "Token") -> str:
    return token.type.removesuffix("_open").removesuffix("_close")


def _blocks(tokens: Sequence["Token"]) -> Iterator[Block]:
    numbers: list[int | None] = []  # of the next item of each open list; None for bullets
    quotes, marker, kind = 0, "", BlockKind.PARAGRAPH
    for token in tokens:
        if token.type in {"bullet_list_open", "ordered_list_open"}:
            numbers.append(int(token.attrs.get("start", 1)) if token.tag == "ol" else None)
        elif token.type in {"bullet_list_close", "ordered_list_close"}:
            numbers.pop()
            marker = ""
        elif token.type == "list_item_open":
            number = numbers[-1]
            marker, numbers[-1] = ("•", None) if number is None else (f"{number}.", number + 1)
        elif _name(token) == "blockquote":
            quotes += token.nesting
        elif token.type == "heading_open":
            kind = BlockKind.TITLE if token.tag == "h1" else BlockKind.HEADING
        elif token.type == "heading_close":
            kind = BlockKind.PARAGRAPH
        for block in _contents(token, kind):
            if any(span.text.strip() for span in block.spans):
                yield replace(block, depth=len(numbers), marker=marker, quoted=quotes > 0)
                marker = ""


def _contents(token: "Token", kind: BlockKind) -> Iterator[Block]:
    """A display formula is a block of its own, even in the middle of a paragraph."""
    if token.type == "fence":
        code = token.content.rstrip().expandtabs(4).replace(" ", "\xa0")
        yield Block((Span(code, code=True),))
        return
    if token.type == "math_block" and "$$" in token.content:  # as in "$$a$$ and $$b$$"
        (token,) = _parser().parseInline(f"$${token.content}$$")
    spans: list[Span] = []
    bold = italic = 0
    for child in token.children or (token,):
        style = Span("", bold > 0, italic > 0)
        match _name(child):
            case "strong":
                bold += child.nesting
            case "em":
                italic += child.nesting
            case "text":
                spans.append(replace(style, text=_tied(child.content)))
            case "softbreak" | "hardbreak":
                spans.append(replace(style, text=" " if child.type == "softbreak" else "\n"))
            case "code_inline":
                spans.append(replace(style, text=child.content, code=True))
            case "math_inline":
                spans.append(Span(child.content, math=True))
            case "math_block" | "math_inline_double":
                yield Block(tuple(spans), kind)
                yield Block((Span(child.content.strip(), math=True),), BlockKind.FORMULA)
                spans = []
    yield Block(tuple(spans), kind)


def _tied(text: str) -> str:
    """With no-break spaces, so that "α = 0.42" stays on one line."""
    return _RELATION.sub("\xa0\\1\xa0", text)
