"""A lesson's blocks as HTML. All text is escaped, and each formula is a picture."""

from dataclasses import replace
from html import escape

from explorer.export.web.pictures import TEXT_SIZE, Pictures
from explorer.lessons.markdown import Block, BlockKind, Blocks, Span
from explorer.render.rich_layout import as_written, formula_errors, is_aligned, lay_out

_UNBOUNDED = 2_000
"""A width at which no formula of a slide has to shrink."""
_TAGS = {BlockKind.TITLE: "h2", BlockKind.HEADING: "h3"}


def tag(name: str, inner: str, classes: str = "") -> str:
    """An element around HTML, or nothing around nothing."""
    attribute = f' class="{classes}"' if classes else ""
    return f"<{name}{attribute}>{inner}</{name}>" if inner else ""


def blocks_html(blocks: Blocks, pictures: Pictures, revealed: int | None = None) -> str:
    """The blocks of later presses are hidden, and keep their room so that nothing moves."""
    elements = []
    for block in blocks:
        inner = "".join(_span(span, block, blocks, pictures) for span in block.spans)
        classes = {
            "display": block.kind is BlockKind.FORMULA,
            "quoted": block.quoted,
            f"depth-{block.depth}": block.depth > 0,
            "later": revealed is not None and block.step > revealed,
        }
        marker = tag("span", block.marker, "marker")
        names = " ".join(name for name, applies in classes.items() if applies)
        elements.append(tag(_TAGS.get(block.kind, "p"), marker + inner, names))
    return "".join(elements)


def display_formula(latex: str, pictures: Pictures) -> str:
    block = Block((Span(latex, math=True),), BlockKind.FORMULA)
    return _formula(block, (), pictures) if latex else ""


def _span(span: Span, block: Block, blocks: Blocks, pictures: Pictures) -> str:
    if span.math:
        return _formula(_bare(replace(block, spans=(span,))), blocks, pictures)
    text = escape(span.text).replace("\n", "<br>")
    for name, applies in (("code", span.code), ("em", span.italic), ("strong", span.bold)):
        text = tag(name, text) if applies else text
    return text


def _formula(block: Block, blocks: Blocks, pictures: Pictures) -> str:
    """The block's one formula. Aligned ones are equally wide, and so shrink alike on a phone."""
    latex = block.spans[0].text
    if causes := formula_errors((block,)):
        written = tag("code", escape(as_written(block.spans[0], block)))
        return f"{written} {tag('em', escape(f'({causes[0]})'), 'cause')}"
    peers = tuple(_bare(b) for b in blocks if is_aligned(b)) if is_aligned(block) else ()
    text = lay_out(peers or (block,), _UNBOUNDED, TEXT_SIZE)
    pieces = next(line.pieces for line in text.lines if line.block == block)
    return pictures.formula(latex, pieces, text.width) if pieces else ""


def _bare(block: Block) -> Block:
    is_display = block.kind is BlockKind.FORMULA
    return Block(block.spans, block.kind if is_display else BlockKind.PARAGRAPH)
